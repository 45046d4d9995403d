"""Held-out accuracy of the ANN-GA. Yeast MNase-seq stands in for the paper's Arabidopsis tiling array."""

import csv
import tempfile
from pathlib import Path

import numpy as np

from common import parser, record
from promoterkit.api import encode, predict, scan, train_anngga
from promoterkit.formats.archive import read_info
from promoterkit.formats.bed import read_bed
from promoterkit.sequence.windows import on_one_line
from promoterkit.stats.call_matching import call_curve
from promoterkit.stats.metrics import confusion

TEST = ["chrII", "chrVII", "chrXI", "chrXVI"]


def stages_of(model):
    rows = read_info(model, "model")["stages"]
    return [{key: round(value, 4) if isinstance(value, float) else value for key, value in row.items()} for row in rows]


def probe_accuracy(scores, tss):
    """Over every probe of the test chromosomes; one is positive inside -249..+50 of a TSS."""
    with scores.open() as lines:
        rows = [
            row
            for row in csv.DictReader(lines, delimiter="\t")
            if row["contig"].removeprefix("chr") in [name[3:] for name in TEST]
        ]
    truth = {}
    for contig, position, strand, _, _ in tss.rows():
        truth.setdefault(contig[3:], set()).update(range(position - 249 * strand, position + 51 * strand, strand))
    labels = np.array([int(row["position"]) - 1 in truth[row["contig"].removeprefix("chr")] for row in rows])
    called, covered = np.array([[row["promoter"] == "1", not row["note"]] for row in rows]).T
    every, with_signal = confusion(labels, called), confusion(labels[covered], called[covered])
    return {
        "probes": len(rows),
        "balanced_accuracy": round(float(every.recall + every.specificity) / 2, 4),
        "sensitivity": round(float(every.recall), 4),
        "specificity": round(float(every.specificity), 4),
        "balanced_accuracy_where_covered": round(float(with_signal.recall + with_signal.specificity) / 2, 4),
    }


def call_accuracy(calls, tss):
    def line(sites):
        sites = sites[np.isin(sites.contig, TEST)]
        return on_one_line(sites.position + np.array([TEST.index(name) << 32 for name in sites.contig]), sites.strand)

    called = line(read_bed(calls))
    curve = call_curve(called, np.ones(len(called)), line(tss), 100)
    return {name: round(float(getattr(curve, name)[0]), 3) for name in ("precision", "recall", "f1")}


def main():
    data = parser(__doc__).parse_args().data
    first, second = (data / "signal" / f"sacCer3_mnase_rep{n}_occupancy_10bp.bedGraph.gz" for n in (1, 2))
    genome, genes = (data / "genomes" / f"sacCer3.{kind}.gz" for kind in ("fa", "gff3"))
    tss_path = data / "epd" / "sacCer3.tss.bed.gz"
    tss, figures = read_bed(tss_path), {}
    with tempfile.TemporaryDirectory() as folder:
        dataset, model, out = (Path(folder, name) for name in ("dataset", "model", "out"))
        encode(signal=[first], tss=genes, genome=genome, preset="paper", test_regions=TEST, output=dataset)
        train_anngga(dataset, preset="paper", output=model)
        figures["paper_preset"] = stages_of(model)

        encode(signal=[first], tss=tss_path, test_regions=TEST, output=dataset)
        train_anngga(dataset, output=model)
        figures["defaults_replicate_1"] = stages_of(model)
        for name, signal in {
            "replicate_2": second,
            "replicate_2_dyads_chrII": data / "signal" / "sacCer3_mnase_rep2_dyads_chrI-IV.wig.gz",
            "other_study_75bp_bins_chrII_chrXVI": data / "formats" / "yeast_mnase_3chrom.bw",
        }.items():
            predict(signal, model=model, output=out)
            figures[f"defaults_{name}"] = probe_accuracy(out, tss)
        scan(second, model=model, output=out)
        figures["scan_replicate_2"] = call_accuracy(out, tss)
    record("anngga", figures)


if __name__ == "__main__":
    main()
