"""Writes a scan's calls and scores in the forms that genome browsers read."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import numpy as np

from promoterkit.errors import DataError
from promoterkit.formats.fasta import Record, write_fasta
from promoterkit.formats.files import create_text
from promoterkit.formats.genome import read_genome
from promoterkit.formats.regions import Region
from promoterkit.formats.scan_piece import ScanPiece
from promoterkit.formats.sequence_model import Network
from promoterkit.formats.sites import STRAND_SIGN, Sites
from promoterkit.inference.calling import NearestGene, by_contig
from promoterkit.sequence.headers import Locus, describe
from promoterkit.sequence.windows import cut_windows

log = logging.getLogger(__name__)

MOST_BIGWIG_CONTIGS = 32_767  # pybigtools lists them in one block, whose count has 16 bits


def named_after(calls: Sites, genes: list[NearestGene]) -> Sites:
    """`GENE` for a known TSS, and `new_near_GENE` or `new` for the others."""
    names = [(f"new_near_{gene.name}" if gene.name else "new") if gene.new else gene.name for gene in genes]
    return replace(calls, name=np.array(names, object))


def write_gff3(path: Path, calls: Sites, genes: list[NearestGene] | None) -> None:
    with create_text(path) as out:
        out.write("##gff-version 3\n")
        for row, (contig, position, strand, name, score) in enumerate(calls.rows()):
            tags = {"ID": f"tss{row + 1}", "Name": name}
            if genes:
                tags["known"] = "false" if genes[row].new else "true"
                tags |= (
                    {"nearest_gene": genes[row].name, "distance": str(genes[row].distance)} if genes[row].name else {}
                )
            attributes = ";".join(f"{key}={quote(value, safe=':+|()')}" for key, value in tags.items())
            place = f"{quote(contig, safe=':^*$@!+?|')}\tpromoterkit\tTSS\t{position + 1}\t{position + 1}"
            out.write(f"{place}\t{score / 1000:.3f}\t{STRAND_SIGN[strand]}\t.\t{attributes}\n")


def write_promoters(path: Path, calls: Sites, genome: Path, window: Network) -> None:
    """In the order of the calls."""
    rows_of, windows = calls.rows_by_contig(), np.empty((len(calls), window.length), np.uint8)
    for contig in read_genome(genome):
        if (rows := rows_of.pop(contig.id, None)) is not None:
            windows[rows] = cut_windows(
                contig.bases, calls.position[rows], calls.strand[rows], window.tss_offset, window.length
            )
        del contig
    if rows_of:
        raise DataError(f"{genome}: it has no {next(iter(rows_of))}; give the genome that the pieces were scanned from")
    write_fasta(
        path,
        (
            Record(name, describe(Locus(contig, position, strand), window=window.span, score=score / 1000), bases)
            for (contig, position, strand, name, score), bases in zip(calls.rows(), windows, strict=True)
        ),
    )


def write_bigwig(path: Path, found: ScanPiece, strand: int, step: int, regions: list[Region]) -> None:
    """Each score covers `step` bases around its position. Where there is none, it is below 0.01."""
    import pybigtools

    groups = dict(by_contig(found, found.track[found.track["strand"] == strand], regions))
    groups = {contig: rows for contig, rows in groups.items() if len(rows)}
    if len(groups) > MOST_BIGWIG_CONTIGS:
        short = sorted(groups, key=found.contigs.__getitem__)[:-MOST_BIGWIG_CONTIGS]
        log.warning("Left out %s contigs, the shortest, from a bigWig: it holds no more", f"{len(short):,}")
        for contig in short:
            del groups[contig]

    def intervals() -> Iterator[tuple[str, int, int, float]]:
        for contig, rows in groups.items():
            for position, score in zip(rows["position"].tolist(), rows["score"].tolist(), strict=True):
                start = position - step // 2
                yield contig, max(0, start), min(start + step, found.contigs[contig]), score / 1000
        if not groups:  # a bigWig needs one interval
            yield max(found.contigs, key=found.contigs.__getitem__), 0, 1, 0.0

    named = path.with_suffix(".bw")  # the library tells bigWig from bigBed by the name
    pybigtools.open(str(named), "w").write(found.contigs, intervals())
    named.replace(path)
