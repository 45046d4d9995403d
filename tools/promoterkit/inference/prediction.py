"""Scores the records of a sequence file as they stream by."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from promoterkit.formats.fasta import Record
from promoterkit.formats.files import create_text
from promoterkit.formats.genome import read_sequences
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.formats.tables import as_text
from promoterkit.inference.runtime import Runner
from promoterkit.resources import ordered_map, progress_bar
from promoterkit.sequence.windows import mostly_known
from promoterkit.stats.calibration import sigmoid

log = logging.getLogger(__name__)

HEADER = "id\tscore\tpromoter\tposition\tnote\n"
LONGEST_RECORD = 100_000
WINDOWS_A_TASK = 1024


def predict_sequences(model: SequenceModel, source: Path, output: Path, threshold: float | None, threads: int) -> None:
    threshold = model.info["thresholds"]["window"] if threshold is None else threshold
    work = partial(_score_batch, Runner(model.window), threshold)
    notes: Counter[str] = Counter()
    with create_text(output) as out, progress_bar("Scoring", "records") as bar:
        out.write(HEADER)
        for text, batch_notes in ordered_map(work, _batches(read_sequences(source), model.window.length), threads):
            out.write(text)
            notes += batch_notes
            bar.update(batch_notes.total())
    for note, count in notes.items():
        if note:
            log.warning("%s of %s records got NA: %s", f"{count:,}", f"{notes.total():,}", note)


def _batches(records: Iterable[Record], length: int) -> Iterator[list[Record]]:
    batch, windows = [], 0
    for record in records:
        if len(record.bases) > LONGEST_RECORD:
            record = record._replace(bases=record.bases[: LONGEST_RECORD + 1].copy())
        batch.append(record)
        windows += max(1, len(record.bases) - length + 1)
        if windows >= WINDOWS_A_TASK:
            yield batch
            batch, windows = [], 0
    yield batch


def _score_batch(runner: Runner, threshold: float, records: list[Record]) -> tuple[str, Counter[str]]:
    length, offset = runner.network.length, runner.network.tss_offset
    logits, starts = np.full(len(records), -np.inf), [0] * len(records)
    exact = [row for row, record in enumerate(records) if len(record.bases) == length]
    windows = np.frombuffer(b"".join([records[row].bases.data for row in exact]), np.uint8).reshape(-1, length)
    logits[exact] = np.where(mostly_known(windows), runner(windows), -np.inf)
    for row, record in enumerate(records):
        if length < len(record.bases) <= LONGEST_RECORD:
            windows = sliding_window_view(record.bases, length)
            along = np.where(mostly_known(windows), runner(windows), -np.inf)
            starts[row], logits[row] = int(along.argmax()), along.max()
    lines, notes = [], []
    scores, scored = sigmoid(logits).round(6).tolist(), np.isfinite(logits).tolist()
    for record, score, has_score, start in zip(records, scores, scored, starts, strict=True):
        notes.append("" if has_score else _why_not(len(record.bases), length))
        verdict = f"{score:.6f}\t{int(score >= threshold)}\t{start + offset + 1}" if has_score else "NA\tNA\tNA"
        lines.append(f"{as_text(record.id)}\t{verdict}\t{notes[-1]}\n")
    return "".join(lines), Counter(notes)


def _why_not(size: int, length: int) -> str:
    if size < length:
        return f"shorter than the {length} bp window"
    return f"longer than {LONGEST_RECORD:,} bp; use scan" if size > LONGEST_RECORD else "more than a tenth is N"
