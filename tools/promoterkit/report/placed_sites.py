"""Lays known TSSs and calls on one line, and counts those that lie outside what was scanned."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from promoterkit.errors import DataError
from promoterkit.formats.bases import N
from promoterkit.formats.bed import read_bed
from promoterkit.formats.contig_names import ContigIndex
from promoterkit.formats.fasta import Record
from promoterkit.formats.regions import Region, inside, spans_on
from promoterkit.formats.sites import Sites
from promoterkit.sequence.annotated_genome import AnnotatedGenome
from promoterkit.sequence.windows import on_one_line
from promoterkit.stats.call_matching import Positions
from promoterkit.stats.metrics import Scores

CONTIG_GAP = 10**7
COUNTED_AT_ONCE = 1 << 24


@dataclass
class Placed:
    """Sites as the genome is walked: those that count get a place on one line, with the contigs laid end to end."""

    sites: Sites
    left_out: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.place = np.full(len(self.sites), -1, np.int64)

    def add(self, rows: Positions, spans: list[tuple[int, int]], origin: int) -> int:
        counted = rows[inside(spans, self.sites.position[rows])]
        self.place[counted] = origin + self.sites.position[counted]
        self.left_out["outside the regions"] += len(rows) - len(counted)
        return len(counted)

    @property
    def line(self) -> Positions:
        return on_one_line(self.place, self.sites.strand)[self.place >= 0]


class Calls(Placed):
    def __init__(self, path: Path) -> None:
        super().__init__(read_bed(path))
        self.path, self.unmet = path, self.sites.rows_by_contig()
        self.index = ContigIndex(self.unmet)
        self.tss_on_silent_contigs = self.on_unannotated_contigs = 0

    def add_contig(self, contig: Record, spans: list[tuple[int, int]], origin: int, tss_count: int) -> None:
        names = self.index.matches(contig.id, contig.description)
        rows = np.concatenate([np.empty(0, np.int64), *(self.unmet.pop(name) for name in names if name in self.unmet)])
        on_contig = rows[self.sites.position[rows] < len(contig.bases)]
        self.left_out["beyond the end of their contig"] += len(rows) - len(on_contig)
        count = self.add(on_contig, spans, origin)
        self.tss_on_silent_contigs += 0 if count else tss_count
        self.on_unannotated_contigs += 0 if tss_count else count

    def conclude(self, genome: AnnotatedGenome) -> None:
        self.left_out["on a contig that the genome lacks"] = lost = sum(map(len, self.unmet.values()))
        if lost == len(self.sites) > 0:
            raise DataError(
                f"{self.path}: none of its contigs (such as {self.sites.contig[0]!r}) is in {genome.genome_path}; "
                "give the genome that was scanned"
            )
        if (beyond := self.left_out["beyond the end of their contig"]) and not genome.trust_assembly:
            raise DataError(
                f"{self.path}: {beyond:,} calls lie beyond the end of their contig in {genome.genome_path}; "
                "give the genome that was scanned, or pass --trust-assembly"
            )

    @property
    def scores(self) -> Scores:
        """BED's scores run to 1000, but some programs write a probability there."""
        column = self.sites.score
        probabilities = column.max(initial=0) <= 1 and (column % 1).any()
        return column[self.place >= 0] / (1 if probabilities else 1000)


def place_on_genome(genome: AnnotatedGenome, regions: Sequence[Region], tss: Placed, scans: list[Calls]) -> int:
    """Places the TSSs and calls, and counts the bases that are not N."""
    known = origin = 0
    index, unmet = ContigIndex(region.contig for region in regions), {region.contig for region in regions}
    for contig, rows in genome:
        names = index.matches(contig.id, contig.description)
        here = [region._replace(contig=contig.id) for region in regions if region.contig in names]
        spans = spans_on(here if regions else [Region(contig.id)], contig.id, len(contig.bases))
        unmet -= set(names)
        for start, end in spans:
            for at in range(start, end, COUNTED_AT_ONCE):
                known += int(np.count_nonzero(contig.bases[at : min(end, at + COUNTED_AT_ONCE)] != N))
        tss_count = tss.add(rows, spans, origin)
        for calls in scans:
            calls.add_contig(contig, spans, origin, tss_count)
        origin += len(contig.bases) + CONTIG_GAP
        del contig  # or it stays in memory while the next one is read
    if unmet:
        raise DataError(f"{genome.genome_path}: it has no contig {min(unmet)!r}; check --regions")
    if not known or not len(tss.line):
        raise DataError(f"{genome.annotation_path}: no TSS lies in the sequence to be scored; check --regions")
    return known
