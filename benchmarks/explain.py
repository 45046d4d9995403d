"""The mutation scan: where it finds the largest drop in human TATA promoters, and its speed beside stock Keras."""

import csv
import time
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from common import PROMOTERKIT, measure, run_parts
from promoterkit.api import explain
from promoterkit.formats.fasta import Record, read_fasta, write_fasta
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.formats.shipped import shipped_models
from promoterkit.sequence.headers import locus_in

START, END = -40, 10
TIMED_PROMOTERS = 3000
MODEL = shipped_models()["human"]


def tata_promoters(arguments) -> list[Record]:
    return list(read_fasta(arguments.data / "promoters" / "human_tata.fa.gz"))


def largest_drops(arguments, scratch: Path) -> dict[str, Any]:
    promoters = tata_promoters(arguments)
    held_out = [each for each in promoters if (locus := locus_in(each.description)) and locus.contig == "chr20"]
    write_fasta(scratch / "chr20.fa", held_out)
    summary = explain(scratch / "chr20.fa", model=MODEL, table=scratch / "scan.tsv")
    rows = list(csv.DictReader((scratch / "scan.tsv").read_text().splitlines(), delimiter="\t"))
    figures: dict[str, Any] = {"promoters": len(held_out), "notes": summary["notes"]}
    for column in ("log_odds_change", "score_change"):
        lowest = sorted(rows, key=lambda row: float(row[column]))[:5]
        figures[column] = [f"{row['position']} to {row['base']}: {float(row[column]):.3f}" for row in lowest]
    return figures | {"most_important_position": summary["positions"][int(np.argmax(summary["importance"]))]}


def speed(arguments, scratch: Path) -> dict[str, Any]:
    """The whole command, against Keras's `predict` alone on mutants that are already in memory."""
    from promoterkit.cnnlstm.network import build

    promoters = tata_promoters(arguments)
    write_fasta(scratch / "timed.fa", islice(promoters, TIMED_PROMOTERS))
    ours = measure(PROMOTERKIT, "explain", "--model", MODEL, scratch / "timed.fa", "--table", scratch / "scan.tsv")
    network = load_sequence_model(MODEL).window
    places = np.arange(START, END + 1).repeat(3) + network.tss_offset
    mutants = np.stack([each.bases for each in promoters[:TIMED_PROMOTERS]])[:, None].repeat(len(places), 1)
    mutants[:, np.arange(len(places)), places] ^= np.resize(np.uint8([1, 2, 3]), len(places))
    mutants = np.minimum(mutants, 4).reshape(-1, network.length)
    keras_model = build(network)
    keras_model.predict(mutants[:1024], batch_size=512, verbose=0)
    start = time.perf_counter()
    keras_model.predict(mutants, batch_size=512, verbose=0)
    seconds = time.perf_counter() - start
    return {
        "mutants": len(mutants),
        "explain": ours._asdict(),
        "keras_seconds": round(seconds, 2),
        "times_faster": round(seconds / ours.seconds, 2),
    }


if __name__ == "__main__":
    run_parts(__doc__, "explain", largest_drops, speed)
