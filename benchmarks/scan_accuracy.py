"""Scans the test regions with the shipped models, and trains for a species with no tuning. It only reports."""

import numpy as np

from common import PROMOTERKIT, measure, run_parts
from promoterkit import api
from promoterkit.formats.annotation import read_annotation
from promoterkit.formats.archive import read_info
from promoterkit.formats.bed import read_bed
from promoterkit.formats.fasta import Record, read_fasta, write_fasta
from promoterkit.formats.regions import inside, parse_regions, spans_on
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.formats.shipped import shipped_models
from promoterkit.formats.sites import Sites, write_bed
from promoterkit.inference.peaks import spaced_best
from promoterkit.inference.window_scores import WindowScorer
from promoterkit.sequence.headers import locus_in
from promoterkit.sequence.windows import cut_windows, distance_to_nearest, mostly_known, on_one_line
from promoterkit.stats import metrics
from promoterkit.stats.call_matching import call_curve

ARABIDOPSIS = ("genomes/tair10_chr1.fa.gz", "epd/araTha1.tss.bed.gz", "chr1:20000001-", 100)
PROMID_START, PROMID_LENGTH = 44_400_000, 200_000


def judged(calls, genome, tss_path, regions, tolerance, threshold):
    known, spans = read_annotation(tss_path).tss, parse_regions([regions])
    places, scores, tss, bases = [], [], [], 0
    for number, contig in enumerate(read_fasta(genome)):
        here = spans_on(spans, contig.id, len(contig.bases))
        bases += sum(int((contig.bases[start:end] < 4).sum()) for start, end in here)
        own, true = (sites[(sites.contig == contig.id) & inside(here, sites.position)] for sites in (calls, known))
        places.append(on_one_line(own.position + (number << 33), own.strand))
        tss.append(on_one_line(true.position + (number << 33), true.strand))
        scores.append(own.score / 1000)
    curve = call_curve(*map(np.concatenate, (places, scores, tss)), tolerance)
    at, half = np.flatnonzero(curve.threshold >= threshold)[-1], np.flatnonzero(curve.recall >= 0.5)
    figures = {name: round(float(getattr(curve, name)[at]), 3) for name in ("precision", "recall", "f1")}
    return figures | {
        "tss": sum(map(len, tss)),
        "threshold": threshold,
        "best_f1": round(float(curve.f1.max()), 3),
        "false_calls_per_mb": round(curve.false_calls[at] / bases * 1e6, 2),
        "false_calls_per_mb_at_recall_half": round(curve.false_calls[half[0]] / bases * 1e6, 2) if len(half) else None,
    }


def scanned(model, data, scratch, genome, tss, regions, tolerance):
    api.scan(data / genome, model=model, regions=regions, threshold=0.02, output=scratch / "calls.bed")
    threshold = read_info(model, "model")["thresholds"]["scan"]
    return judged(read_bed(scratch / "calls.bed"), data / genome, data / tss, regions, tolerance, threshold)


def human(arguments, scratch):
    chr20 = arguments.human.resolve() / "hg19_chr20.fa"
    return scanned(shipped_models()["human"], arguments.data, scratch, chr20, "epd/hg19.tss.bed.gz", "chr20", 500)


def arabidopsis(arguments, scratch):
    return scanned(shipped_models()["arabidopsis"], arguments.data, scratch, *ARABIDOPSIS)


def yeast(arguments, scratch):
    files = "genomes/sacCer3.fa.gz", "epd/sacCer3.tss.bed.gz"
    return scanned(shipped_models()["yeast"], arguments.data, scratch, *files, "chrII chrVII chrXI chrXVI", 100)


def mouse(arguments, scratch):
    """Mouse chr2 promoters, which neither model has seen, against Depicter's mouse test negatives."""
    files = [arguments.data / "promoters" / f"mouse_{name}.fa.gz" for name in ("tata", "nontata_partial")]
    records = [record for path in files for record in read_fasta(path)]
    windows = [each.bases for each in records if (locus := locus_in(each.description)) and locus.contig == "chr2"]
    promoters = len(windows)
    for name in ("tata", "nontata"):
        windows += [
            each.bases for each in read_fasta(arguments.data / f"negatives/depicter_mouse_{name}.neg_test.fa.gz")
        ]
    figures = {"promoters": promoters, "negatives": len(windows) - promoters}
    for name in ("human", "mouse"):
        model = load_sequence_model(shipped_models()[name])
        scores = WindowScorer(model).scores(np.stack(windows))
        found = metrics.summary(np.arange(len(windows)) < promoters, scores, model.info["thresholds"]["window"])
        figures[f"{name} model"] = {key: round(value, 3) for key, value in found.items()}
    return figures


def own_species(arguments, scratch):
    """The default chain on the first 12 Mb of Arabidopsis chr1."""
    bases = next(read_fasta(arguments.data / ARABIDOPSIS[0])).bases
    tss = read_annotation(arguments.data / ARABIDOPSIS[1]).tss
    tss = tss[tss.contig == "chr1"]
    files = {"genome": scratch / "genome.fa", "tss": scratch / "tss.bed"}
    write_fasta(files["genome"], [Record("chr1", "", bases[:12_000_000])])
    write_bed(files["tss"], tss[tss.position < 12_000_000])
    api.extract_promoters(**files, output=scratch / "p.fa")
    api.make_negatives(scratch / "p.fa", **files, output=scratch / "n.fa")
    api.encode(positives=scratch / "p.fa", negatives=scratch / "n.fa", **files, output=scratch / "dataset")
    cost = measure(PROMOTERKIT, "train-cnnlstm", scratch / "dataset", "-o", scratch / "model")
    model, test, rng = load_sequence_model(scratch / "model"), tss[tss.position >= 20_000_000], np.random.default_rng(0)
    places = rng.integers(20_000_000, len(bases) - 300, 40_000)
    places = places[np.abs(distance_to_nearest(places, np.sort(tss.position))) > 500]
    far = cut_windows(bases, places, rng.choice([-1, 1], len(places)), 249, 300)
    scorer, threshold = WindowScorer(model, 2), model.info["thresholds"]["window"]
    true, false = (
        scorer.scores(cut_windows(bases, test.position, test.strand, 249, 300)),
        scorer.scores(far[mostly_known(far)]),
    )
    return {
        "promoters": int((tss.position < 12_000_000).sum()),
        "training": cost._asdict(),
        "recall_at_3_percent": round(float((true > np.quantile(false, 0.97)).mean()), 3),
        "recall_at_own_threshold": round(float((true >= threshold).mean()), 3),
        "far_windows_called": round(float((false >= threshold).mean()), 4),
        "scan": scanned(scratch / "model", arguments.data, scratch, *ARABIDOPSIS),
    }


def promid(arguments, scratch):
    """PromID on a gene-rich piece of chr20, timed as a whole command, and the human model on the same piece."""
    chr20, known = arguments.human / "hg19_chr20.fa", arguments.data / "epd/hg19.tss.bed.gz"
    piece = next(read_fasta(chr20)).bases[PROMID_START : PROMID_START + PROMID_LENGTH]
    write_fasta(scratch / "piece.fa", [Record("chr20", "", piece)])
    cost = measure(arguments.promid, "-I", scratch / "piece.fa", "-O", scratch / "promid.bed")
    rows = [line.split("\t") for line in (scratch / "promid.bed").read_text().splitlines()]
    calls = Sites.from_rows(
        ("chr20", PROMID_START + int(row[6]), -1 if row[5] == "-" else 1, "", 1000 * float(row[4])) for row in rows
    )
    calls = calls[spaced_best(on_one_line(calls.position, calls.strand), calls.score, 500)]
    region = f"chr20:{PROMID_START + 1}-{PROMID_START + PROMID_LENGTH}"
    return {
        "region": region,
        "promid": cost._asdict() | judged(calls, chr20, known, region, 500, 0),
        "promoterkit": scanned(shipped_models()["human"], arguments.data, scratch, chr20.resolve(), known, region, 500),
    }


if __name__ == "__main__":
    run_parts(__doc__, "scan_accuracy", human, arabidopsis, yeast, mouse, own_species, promid)
