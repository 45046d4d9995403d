"""Finds where promoter windows lie in a genome. Only the sequence counts as proof, since headers can mislead."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.bases import Bases
from promoterkit.formats.contig_names import ContigIndex
from promoterkit.formats.fasta import Record
from promoterkit.formats.sites import Sites
from promoterkit.sequence.annotated_genome import AnnotatedGenome
from promoterkit.sequence.examples import Examples
from promoterkit.sequence.similarity import fingerprints
from promoterkit.sequence.windows import cut_windows

log = logging.getLogger(__name__)


@dataclass
class AnnotatedContig:
    """`tss` and `tss_strand` are every known TSS. Promoter `promoter_rows[i]` lies at `tss[promoter_tss[i]]`."""

    record: Record
    tss: NDArray[np.int64]
    tss_strand: NDArray[np.int8]
    promoter_rows: NDArray[np.int64]
    promoter_tss: NDArray[np.int64]


class ClaimedPlaces:
    """The places that headers give for windows."""

    def __init__(self, places: Sites, windows: Bases, tss_offset: int) -> None:
        self.places, self.windows, self.tss_offset = places, windows, tss_offset
        self.rows_of = places.rows_by_contig()
        self.index = ContigIndex(filter(None, self.rows_of))

    def proven_on(self, contig: Record) -> NDArray[np.int64]:
        """The rows whose sequence is at their place on this contig."""
        if not (names := self.index.matches(contig.id, contig.description)):
            return np.empty(0, np.int64)
        rows = np.concatenate([self.rows_of[name] for name in names])
        positions, strands = self.places.position[rows], self.places.strand[rows]
        there = cut_windows(contig.bases, positions, strands, self.tss_offset, self.windows.shape[1])
        return rows[(there == self.windows[rows]).all(1)]


def locate_promoters(genome: AnnotatedGenome, promoters: Examples) -> Iterator[AnnotatedContig]:
    """Tries the place in each promoter's header, and every TSS of the annotation.

    A copy of another promoter may be found again on a later contig, and then that place holds.
    """
    offset, length = promoters.tss_offset, promoters.windows.shape[1]
    claimed = ClaimedPlaces(promoters.places, promoters.windows, offset)
    rows_with: dict[int, list[int]] = {}
    for row, fingerprint in enumerate(fingerprints(promoters.windows).tolist()):
        rows_with.setdefault(fingerprint, []).append(row)
    located: set[int] = set()
    proven: set[int] = set()
    for contig, annotated in genome:
        numbers: dict[tuple[int, int], int] = {}
        here = claimed.proven_on(contig)
        claims = zip(here.tolist(), claimed.places[here].rows(), strict=True)
        found = {row: numbers.setdefault(place[1:3], len(numbers)) for row, place in claims}
        proven.update(found)
        positions, strands = genome.tss.position[annotated], genome.tss.strand[annotated]
        prints = fingerprints(cut_windows(contig.bases, positions, strands, offset, length)).tolist()
        for site, fingerprint in zip(zip(positions.tolist(), strands.tolist(), strict=True), prints, strict=True):
            number = numbers.setdefault(site, len(numbers))
            if rows := [row for row in rows_with.pop(fingerprint, ()) if row not in proven]:
                # The first copy stays at this TSS. The others move on if the sequence turns up at another.
                found |= dict.fromkeys(rows, number)
                rows_with[fingerprint] = rows[1:]
        located.update(found)
        sites = np.array(list(numbers), np.int64).reshape(-1, 2)
        yield AnnotatedContig(
            contig,
            sites[:, 0],
            sites[:, 1].astype(np.int8),
            np.array(list(found), int),
            np.array([*found.values()], int),
        )
        del contig  # or it stays in memory while the next one is read
    if not located and not genome.trust_assembly:
        raise DataError(
            f"{genome.genome_path}: none of the promoters lies at a TSS of this genome; "
            "use the genome and TSSs that they came from, or pass --trust-assembly"
        )
    if len(located) < len(promoters):
        log.info("%s of the %s promoters lie on this genome", f"{len(located):,}", f"{len(promoters):,}")
