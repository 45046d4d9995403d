"""Negatives of real DNA, gathered in one pass over a genome."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.bases import Bases, N, pack, reverse_complement, unpack
from promoterkit.formats.sites import Sites
from promoterkit.sequence.examples import Examples
from promoterkit.sequence.headers import Locus
from promoterkit.sequence.locating import AnnotatedContig
from promoterkit.sequence.windows import cut_windows, mostly_known, near_tss, on_one_line

log = logging.getLogger(__name__)

KINDS = ("random", "gc-matched", "shifted", "opposite")
MARGIN = 150  # no negative has a known TSS this close on its own strand
FARTHEST_SHIFT = 1000
GC_BINS = 25
TILES_AT_ONCE = 1 << 15
UNKNOWN = -1

Rows = NDArray[np.void]


class Negative(NamedTuple):
    kind: str
    bases: Bases
    locus: Locus | None
    parent: int | None = None


def _rows(windows: Bases, **columns: Any) -> Rows:
    """Candidates run into millions, so they stay packed in arrays until they are written. Contigs go by number."""
    places = [("contig", "i4"), ("position", "i8"), ("strand", "i1"), ("parent", "i4")]
    packed = pack(windows)
    rows = np.empty(len(windows), [*places, ("key", "f8"), ("bin", "i1"), ("packed", "u1", packed.shape[1])])
    for name, values in ({"contig": UNKNOWN, "parent": UNKNOWN, "packed": packed} | columns).items():
        rows[name] = values
    return rows


class _Reservoir:
    """A uniform sample of a genome's windows with a quota for each GC bin: those with the smallest random keys."""

    def __init__(self, quotas: NDArray[np.int64], promoters: Examples, rng: Generator) -> None:
        self.quotas, self.rng = quotas, rng
        self.offset, self.length = promoters.tss_offset, promoters.windows.shape[1]
        self.bar = np.where(quotas > 0, 1.0, 0.0)
        self.parts, self.size = [_rows(promoters.windows[:0])], 0

    def offer(self, contig: AnnotatedContig, number: int, phase: int) -> None:
        bases = contig.record.bases[phase:]
        tiles = bases[: len(bases) - len(bases) % self.length].reshape(-1, self.length)
        for first in range(0, len(tiles) if self.quotas.any() else 0, TILES_AT_ONCE):
            batch = tiles[first : first + TILES_AT_ONCE]
            keys = self.rng.random((len(batch), 2))
            bins = _gc_bins(batch) if len(self.quotas) > 1 else np.zeros(len(batch), int)
            tile, minus = np.nonzero(keys < self.bar[bins, None])
            strands = 1 - 2 * minus
            positions = phase + (first + tile) * self.length
            positions += np.where(minus, self.length - 1 - self.offset, self.offset)
            usable = ~near_tss(positions, strands, contig.tss, contig.tss_strand, MARGIN) & (batch[tile].max(1) < N)
            columns = {"key": keys[tile, minus], "bin": bins[tile], "position": positions, "strand": strands}
            windows = cut_windows(contig.record.bases, positions[usable], strands[usable], self.offset, self.length)
            self.parts.append(_rows(windows, contig=number, **{name: each[usable] for name, each in columns.items()}))
            self.size += len(windows)
            if self.size > 1.25 * self.quotas.sum():
                self._thin(self.quotas)

    def sample(self, quotas: NDArray[np.int64]) -> Rows:
        self._thin(quotas)
        rows = np.concatenate(self.parts)
        return rows[np.lexsort((rows["key"], rows["bin"]))]

    def _thin(self, quotas: NDArray[np.int64]) -> None:
        """Lowers the bar of each bin that is over its quota, and drops what no longer passes."""
        keys, bins = (np.concatenate([part[name] for part in self.parts]) for name in ("key", "bin"))
        for number, quota in enumerate(quotas.tolist()):
            if len(own := keys[bins == number]) > quota:
                self.bar[number] = np.partition(own, quota)[quota]
        for at, part in enumerate(self.parts):
            self.parts[at] = part[part["key"] < self.bar[part["bin"]]]
        self.parts[1:] = filter(len, self.parts[1:])
        self.size = sum(map(len, self.parts))


def genomic_negatives(
    promoters: Examples, contigs: Iterable[AnnotatedContig], total: int, only_random: bool, rng: Generator
) -> Iterator[Negative]:
    """A quarter of each of `KINDS`. Random windows make up for any kind that runs short."""
    share = 0 if only_random else total // len(KINDS)
    length, offset = promoters.windows.shape[1], promoters.tss_offset
    gc_bins = rng.choice(_gc_bins(promoters.windows), share)
    matched = _Reservoir(np.bincount(gc_bins, minlength=GC_BINS + 1), promoters, rng)
    random = _Reservoir(np.array([total]), promoters, rng)
    shifted, names = [_rows(promoters.windows[:0])], list[str]()
    opposite = _Opposites(promoters)
    tries = 2 * -(-share // len(promoters))
    for contig in contigs:  # `enumerate` would hold on to each contig while the next one is read
        names.append(contig.record.id)
        if len(contig.tss):  # a contig without one may be unannotated, and full of promoters
            random.offer(contig, len(names) - 1, phase=0)
            matched.offer(contig, len(names) - 1, phase=length // 2)
        if len(contig.promoter_rows):
            shifted.append(_shifted(contig, len(names) - 1, tries, offset, length, rng))
            opposite.place(contig, len(names) - 1)
        del contig
    chosen = [matched.sample(matched.quotas)]
    for pool in (np.concatenate(shifted), opposite.rows[opposite.usable]):
        chosen.append(pool[np.sort(rng.permutation(len(pool))[:share])])
    others = sum(map(len, chosen))
    if (held := random.size + others) < total:
        ratio = random.size * 100 // len(promoters) / 100
        remedy = f"--ratio {ratio:g} or a larger genome" if ratio else "a larger genome, or --method dinucleotide"
        raise DataError(f"the genome holds only {held:,} of the {total:,} negatives asked for; use {remedy}")
    if (short := 3 * share - others) > 0:
        log.info("Random windows stand in for %s negatives of the kinds that ran short", f"{short:,}")
    return _one_by_one([random.sample(np.array([total - others])), *chosen], names, length)


def _one_by_one(of_kinds: list[Rows], contigs: list[str], length: int) -> Iterator[Negative]:
    for kind, rows in zip(KINDS, of_kinds, strict=True):
        for batch in np.array_split(rows, 1 + len(rows) // TILES_AT_ONCE):
            columns = (batch[name].tolist() for name in ("contig", "position", "strand", "parent"))
            for bases, contig, position, strand, parent in zip(unpack(batch["packed"], length), *columns, strict=True):
                locus = None if contig == UNKNOWN else Locus(contigs[contig], position, strand)
                yield Negative(kind, bases, locus, None if parent == UNKNOWN else parent)


def _shifted(contig: AnnotatedContig, number: int, tries: int, offset: int, length: int, rng: Generator) -> Rows:
    parents, anchors = np.tile(contig.promoter_rows, tries), np.tile(contig.promoter_tss, tries)
    shifts = rng.integers(MARGIN + 1, FARTHEST_SHIFT + 1, len(anchors)) * rng.choice([-1, 1], len(anchors))
    positions, strands = contig.tss[anchors] + shifts, contig.tss_strand[anchors]
    _, distinct = np.unique(on_one_line(positions, strands), return_index=True)
    parents, positions, strands = parents[distinct], positions[distinct], strands[distinct]
    windows = cut_windows(contig.record.bases, positions, strands, offset, length)
    usable = mostly_known(windows) & ~near_tss(positions, strands, contig.tss, contig.tss_strand, MARGIN)
    usable &= (positions >= 0) & (positions < len(contig.record.bases))
    return _rows(windows, contig=number, position=positions, strand=strands, parent=parents)[usable]


class _Opposites:
    """Each promoter's other strand. It is not `usable` where that is a promoter too."""

    def __init__(self, promoters: Examples) -> None:
        self.shift = promoters.windows.shape[1] - 1 - 2 * promoters.tss_offset
        self.rows = _rows(reverse_complement(promoters.windows), parent=np.arange(len(promoters)))
        self.usable = ~self._divergent(promoters.places)

    def place(self, contig: AnnotatedContig, number: int) -> None:
        rows, strands = contig.promoter_rows, -contig.tss_strand[contig.promoter_tss].astype(int)
        positions = contig.tss[contig.promoter_tss] - strands * self.shift
        self.usable[rows] &= ~near_tss(positions, strands, contig.tss, contig.tss_strand, MARGIN)
        for name, values in (("contig", number), ("position", positions), ("strand", strands)):
            self.rows[name][rows] = values

    def _divergent(self, places: Sites) -> NDArray[np.bool_]:
        """By the headers, which needs no genome."""
        positions, strands = places.position.copy(), places.strand.astype(int)
        for number, rows in enumerate(places.rows_by_contig().values()):
            positions[rows] += number * 2**33
        return (strands != 0) & near_tss(positions + strands * self.shift, -strands, positions, places.strand, MARGIN)


def _gc_bins(windows: Bases) -> NDArray[np.int64]:
    strong = (windows - np.uint8(1) < 2).view(np.uint8).sum(1, dtype=np.uint16)
    return strong.astype(np.int64) * GC_BINS // windows.shape[1]
