"""One split's share of a dataset's genome, and the false calls that a screen makes there."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from promoterkit.formats.bases import N
from promoterkit.formats.sequence_dataset import Background
from promoterkit.inference.runtime import Logits, Runner
from promoterkit.inference.screening import SILENT, Positions, screen_strand
from promoterkit.resources import ordered_map
from promoterkit.sequence.windows import cut_windows, mostly_known, near_tss

Result = TypeVar("Result")

CHUNK = 250_000
SPARSE_TSS_PER_MB = 40


class Loci(NamedTuple):
    position: Positions
    strand: NDArray[np.int8]

    @staticmethod
    def joined(parts: "list[Loci]") -> "Loci":
        return Loci(*map(np.concatenate, zip(Loci(np.empty(0, int), np.empty(0, np.int8)), *parts, strict=True)))


def tolerance_and_spacing(background: Background) -> tuple[int, int]:
    """How near a TSS a call is right, and how far apart calls stay. Large genomes have broad promoters."""
    megabases = (background.tile_end - background.tile_start).sum() / 1e6
    return (500, 500) if len(background.tss) / megabases < SPARSE_TSS_PER_MB else (100, 200)


class Territory:
    def __init__(self, background: Background, split: int, threads: int) -> None:
        self.bases, self.threads = background.bases, threads
        self.starts, self.ends = (
            bound[background.tile_split == split] for bound in (background.tile_start, background.tile_end)
        )
        self.tolerance, self.spacing = tolerance_and_spacing(background)
        self.all_tss = Loci(background.tss, background.tss_strand)
        inside = np.searchsorted(np.ravel([self.starts, self.ends], "F"), background.tss, side="right") % 2 == 1
        self.tss = Loci(background.tss[inside], background.tss_strand[inside])
        self.megabases = sum(self.each_chunk(lambda start, end: np.count_nonzero(self.bases[start:end] < N))) / 1e6

    def each_chunk(self, work: Callable[[int, int], Result]) -> Iterator[Result]:
        tiles = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        chunks = ((at, min(at + CHUNK, end)) for start, end in tiles for at in range(start, end, CHUNK))
        return ordered_map(lambda chunk: work(*chunk), chunks, self.threads)

    def is_right(self, loci: Loci, margin: int = 0) -> NDArray[np.bool_]:
        return near_tss(*loci, *self.all_tss, self.tolerance + margin)

    def random_loci(self, count: int, rng: Generator) -> Loci:
        ends = np.cumsum(self.ends - self.starts)
        places = rng.integers(0, ends[-1], 2 * count)
        tiles = np.searchsorted(ends, places, side="right")
        loci = Loci(self.ends[tiles] - (ends[tiles] - places), rng.choice(np.array([-1, 1], np.int8), len(places)))
        rows = np.argsort(self.is_right(loci) | (self.bases[loci.position] == N), kind="stable")[:count]
        return Loci(loci.position[rows], loci.strand[rows])

    def peaks(self, screen: Runner) -> tuple[Loci, Logits]:
        """Every peak of the screen, highest first."""

        def of_chunk(start: int, end: int) -> list[tuple[Positions, NDArray[np.int8], Logits]]:
            found = []
            for strand in (1, -1):
                screened = screen_strand(screen, self.bases, start, end, strand)
                steps = screened.peaks(SILENT / 2, start, end)
                found.append(
                    (screened.positions_of(steps), np.full(len(steps), strand, np.int8), screened.smoothed[steps])
                )
            return found

        parts = [part for found in self.each_chunk(of_chunk) for part in found]
        positions, strands, heights = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(-heights, kind="stable")
        return Loci(positions[order], strands[order]), heights[order]

    def false_calls(self, screen: Runner, count: int) -> Loci:
        loci, _ = self.peaks(screen)
        rows = np.flatnonzero(~self.is_right(loci, margin=50))[:count]
        windows = cut_windows(
            self.bases, loci.position[rows], loci.strand[rows], screen.network.tss_offset, screen.network.length
        )
        rows = rows[mostly_known(windows)]
        return Loci(loci.position[rows], loci.strand[rows])
