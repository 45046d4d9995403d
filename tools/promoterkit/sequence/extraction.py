"""Promoter windows from a genome and its TSSs."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from promoterkit.errors import DataError
from promoterkit.formats.bases import Bases
from promoterkit.formats.fasta import Record, write_fasta
from promoterkit.formats.sequence_model import span_text
from promoterkit.formats.sites import Sites
from promoterkit.sequence.annotated_genome import AnnotatedGenome, log_left_out
from promoterkit.sequence.headers import Locus, describe, one_word
from promoterkit.sequence.windows import cut_windows, mostly_known, window_starts

log = logging.getLogger(__name__)


@dataclass
class Promoters:
    """`sites` are in the annotation's order, under the genome's contig names."""

    sites: Sites
    windows: Bases
    start: int
    left_out: Counter[str]

    def write_fasta(self, path: Path) -> None:
        window = span_text(-self.start, self.windows.shape[1])
        records = (
            Record(one_word(name), describe(Locus(contig, position, strand), window=window), bases)
            for (contig, position, strand, name, _), bases in zip(self.sites.rows(), self.windows, strict=True)
        )
        write_fasta(path, records)


def extract(genome: AnnotatedGenome, start: int, end: int) -> Promoters:
    """The window `start..end` of every TSS that has a whole one; the others are counted by reason."""
    tss, length = genome.tss, end - start + 1
    windows, contigs = np.empty((len(tss), length), np.uint8), tss.contig.copy()
    found, whole = np.zeros(len(tss), bool), np.zeros(len(tss), bool)
    for contig, rows in genome:
        if len(rows):
            windows[rows] = cut_windows(contig.bases, tss.position[rows], tss.strand[rows], -start, length)
            starts = window_starts(tss.position[rows], tss.strand[rows], -start, length)
            found[rows], contigs[rows] = True, contig.id
            whole[rows] = (starts >= 0) & (starts + length <= len(contig.bases))
        del contig
    kept = whole & mostly_known(windows)
    left_out = genome.left_out + Counter(
        {
            "too close to the end of their contig": int((found & ~whole).sum()),
            "more than a tenth of the window is N": int((whole & ~kept).sum()),
        }
    )
    if not kept.any():
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items())
        raise DataError(f"{genome.annotation_path}: no TSS has a whole window ({reasons}); check the genome and window")
    log_left_out(left_out)
    log.info("Extracted %s promoters of %d bp", f"{kept.sum():,}", length)
    return Promoters(replace(tss, contig=contigs)[kept], windows[kept], start, left_out)
