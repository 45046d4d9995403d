"""Every tool's input in three sizes. Genomes are copies of a piece of Arabidopsis, each with 8% changed."""

import gzip
import tarfile
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from promoterkit import api
from promoterkit.download.epd_collections import find_collection
from promoterkit.download.geo import supplement_folder
from promoterkit.formats.annotation import read_annotation
from promoterkit.formats.fasta import Record, read_fasta, write_fasta
from promoterkit.formats.shipped import shipped_models
from promoterkit.formats.sites import Sites, write_bed
from variants import spread_variants, write_vcf

START = 2_000_000  # the bundled example ends here
SIGNAL = "signal/sacCer3_mnase_rep2_occupancy_10bp.bedGraph.gz"


class Size(NamedTuple):
    """`organism` and `series` are the names under which the stand-in for the download sites serves it."""

    bases: int
    copies: int
    scanned_copies: int
    records: int
    variants: int
    explained: int
    vectors: int
    signal_copies: int
    archived_files: int
    grid_points: int
    organism: str
    series: str


SIZES = {
    "small": Size(1_000_000, 1, 1, 100, 100, 10, 1000, 0, 1, 2, "yeast", "GSE1"),
    "usual": Size(12_000_000, 11, 2, 40_000, 10_000, 1000, 10_000, 1, 10, 100, "worm", "GSE2"),
    "large": Size(12_000_000, 110, 20, 400_000, 100_000, 10_000, 100_000, 10, 100, 1000, "maize", "GSE3"),
}


class Workload(NamedTuple):
    """`options` are the tool's, without its output. `mode` is the choice on its Galaxy form."""

    tool: str
    input: str
    options: dict[str, Any]
    mode: str = ""


def workloads(size: Size, data: Path, folder: Path, mirror: Path) -> dict[str, Workload]:
    folder.mkdir(exist_ok=True)
    model = shipped_models()["arabidopsis"]
    return {
        **_from_a_genome(size, data, folder, mirror, model),
        **_from_a_signal(size, data, folder, mirror),
        "models": Workload("models", "one model", {"model": model}),
        "expand-grid": Workload("expand-grid", f"{size.grid_points:,} points", {"grid": _grid(size, folder)}),
    }


def _from_a_genome(size: Size, data: Path, folder: Path, mirror: Path, model: Path) -> dict[str, Workload]:
    genome, tss, scanned, promoters, negatives, dataset, windows_only, records, explained, vcf, chr1 = (
        folder / name
        for name in (
            *("genome.fa", "tss.bed", "scanned.fa", "promoters.fa", "negatives.fa", "dataset.npz"),
            *("windows.npz", "records.fa", "explained.fa", "variants.vcf", "chr1.fa"),
        )
    )
    bases = next(read_fasta(data / "genomes/tair10_chr1.fa.gz")).bases[START : START + size.bases]
    known = read_annotation(data / "epd/araTha1.tss.bed.gz").tss
    known = known[(known.contig == "chr1") & (known.position >= START) & (known.position < START + size.bases)]
    sites = Sites.from_rows(
        (f"chr{copy + 1}", position - START, *rest)
        for copy in range(size.copies)
        for _, position, *rest in known.rows()
    )
    write_bed(tss, sites)
    write_fasta(genome, (Record(f"chr{copy + 1}", "", _mutated(bases, copy)) for copy in range(size.copies)))
    write_fasta(scanned, islice(read_fasta(genome), size.scanned_copies))
    write_fasta(chr1, [Record("chr1", "", bases)])
    write_vcf(vcf, spread_variants(bases, size.variants))
    annotated = {"genome": genome, "tss": tss}
    classes = {"positives": [promoters], "negatives": [negatives]}
    api.extract_promoters(**annotated, output=promoters)
    api.make_negatives(promoters, **annotated, output=negatives)
    api.encode(**classes, **annotated, output=dataset)
    api.encode(**classes, output=windows_only)
    write_fasta(records, islice(read_fasta(negatives), size.records))
    write_fasta(explained, islice(read_fasta(promoters), size.explained))
    collection = find_collection(size.organism)
    _served(mirror, collection.tss.path).symlink_to(tss)
    _served(mirror, collection.genome.path).symlink_to(genome)
    both = f"{len(sites):,} promoters, {size.copies * size.bases // 10**6:,} Mb"
    windows = f"{len(sites):,} promoters"
    loads = [
        Workload("fetch-epd", both, {"organism": size.organism}),
        Workload("extract-promoters", both, annotated),
        Workload("make-negatives", both, {"promoters": promoters, **annotated}, "genomic"),
        Workload("encode", both, classes | annotated, "genome"),
        Workload("train-cnnlstm", f"{windows}, 2 epochs", {"dataset": windows_only, "epochs": 2}),
        Workload("evaluate", windows, {"model": [model], "dataset": [dataset]}, "models"),
        Workload("predict", f"{size.records:,} records", {"input": records, "model": model}, "sequences"),
        Workload(
            "scan", f"{size.scanned_copies * size.bases // 10**6} Mb", {"input": scanned, "model": model}, "genome"
        ),
        Workload("explain", f"{size.explained:,} promoters", {"input": explained, "model": model}, "sequence"),
        Workload("score-variants", f"{size.variants:,} variants", {"variants": vcf, "model": model, "genome": chr1}),
    ]
    return {load.tool: load for load in loads}


def _from_a_signal(size: Size, data: Path, folder: Path, mirror: Path) -> dict[str, Workload]:
    signal, dataset, model = (folder / name for name in ("signal.bedgraph", "signal.npz", "anngga.npz"))
    yeast = {"signal": [data / SIGNAL], "tss": data / "epd/sacCer3.tss.bed.gz"}
    # Yeast has fewer than 50,000 promoter probes at the usual 35 bp.
    api.encode(**yeast, probe_spacing=25, max_vectors=size.vectors, output=dataset)
    api.train_anngga(dataset, epochs=1, generations=0, output=model)
    lines = gzip.decompress((data / SIGNAL).read_bytes()).splitlines(keepends=True)
    lines = [line for line in lines if line.startswith(b"chr" if size.signal_copies else b"chrIII\t")]
    with signal.open("wb") as out:
        for copy in range(size.signal_copies or 1):
            out.writelines(b"copy%d_" % copy + line for line in lines)
    with tarfile.open(_served(mirror, f"{supplement_folder(size.series)}{size.series}_RAW.tar"), "w") as archive:
        for number in range(size.archived_files):
            archive.add(data / SIGNAL, f"GSM{number + 1}.bedGraph.gz")
    rows = f"{len(lines) * (size.signal_copies or 1):,} bedGraph rows"
    return {
        "fetch-geo": Workload("fetch-geo", f"{5 * size.archived_files} MB", {"accession": size.series}),
        "train-anngga": Workload("train-anngga", f"{size.vectors:,} vectors", {"dataset": dataset}),
        "predict, signal": Workload("predict", rows, {"input": signal, "model": model}, "signal"),
    }


def _mutated(bases, seed):
    random = np.random.default_rng(seed)
    bases, places = bases.copy(), random.integers(0, len(bases), len(bases) // 9)
    bases[places] = random.integers(0, 4, len(places))
    return bases


def _grid(size: Size, folder: Path) -> Path:
    axes = {"dropout": [0.1, 0.2], "filters": list(range(1, size.grid_points // 2 + 1))}
    (folder / "grid.yaml").write_text(yaml.safe_dump(axes))
    return folder / "grid.yaml"


def _served(mirror: Path, address: str) -> Path:
    path = mirror / address
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    return path
