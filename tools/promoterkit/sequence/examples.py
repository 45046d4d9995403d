"""Labelled windows of one length, read from FASTA files or `sequence,label` tables."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.bases import NOT_DNA, Bases, to_bases
from promoterkit.formats.fasta import Record, read_fasta
from promoterkit.formats.sites import Sites
from promoterkit.formats.tables import read_table
from promoterkit.sequence.headers import places_in, tss_offset_in
from promoterkit.sequence.similarity import fingerprints
from promoterkit.sequence.windows import mostly_known

log = logging.getLogger(__name__)

SHORTEST_WINDOW, LONGEST_WINDOW = 40, 10_001
MOST_WINDOWS = 10_000_000
COLUMNS = {"sequence": ("sequence", "seq", "dna", "text"), "label": ("label", "class", "promoter", "target", "y")}
LABELS = dict.fromkeys(("1", "1.0", "1,0", "true", "yes", "positive", "promoter"), True) | dict.fromkeys(
    ("0", "0.0", "0,0", "-1", "false", "no", "negative", "non-promoter"), False
)


@dataclass
class Examples:
    ids: list[str]
    descriptions: list[str]
    windows: Bases

    def __len__(self) -> int:
        return len(self.ids)

    def where(self, keep: NDArray[np.bool_]) -> "Examples":
        if keep.all():
            return self
        return Examples(list(compress(self.ids, keep)), list(compress(self.descriptions, keep)), self.windows[keep])

    @property
    def places(self) -> Sites:
        return places_in(self.descriptions)

    @property
    def handles(self) -> list[str]:
        """What a negative calls its parent. Ids may repeat or be empty, so the sequence's fingerprint is added."""
        return [f"{name}~{mark:016x}" for name, mark in zip(self.ids, fingerprints(self.windows).tolist(), strict=True)]

    def rows_of(self, handles: Iterable[str]) -> list[int]:
        """-1 for one that is not here. The fingerprint is enough if the ids have been changed."""
        rows = {key: row for row, handle in enumerate(self.handles) for key in (handle[-16:], handle)}
        return [rows.get(handle, rows.get(handle[-16:], -1)) for handle in handles]

    @property
    def tss_offset(self) -> int:
        return tss_offset_in(self.descriptions[0], self.windows.shape[1])


def joined(parts: Sequence[Examples]) -> Examples:
    if len(parts) == 1:
        return parts[0]
    return Examples(
        [name for part in parts for name in part.ids],
        [description for part in parts for description in part.descriptions],
        np.concatenate([part.windows for part in parts]),
    )


def read_examples(paths: Sequence[Path], length: int | None = None) -> Examples:
    """The records of the given length, or else of the first file's commonest. The others are counted."""
    parts = []
    for path in paths:
        parts.append(_usable(path, read_fasta(path), length))
        length = parts[0].windows.shape[1]
    return joined(parts)


def read_promoters(paths: Sequence[Path]) -> Examples:
    promoters = read_examples(paths)
    length = promoters.windows.shape[1]
    if len(offsets := {tss_offset_in(description, length) for description in promoters.descriptions}) > 1:
        starts = " and ".join(str(-offset) for offset in sorted(offsets)[:2])
        raise DataError(f"{paths[-1]}: the promoters' windows start at {starts}; extract them all with one window")
    return promoters


def read_labelled(path: Path, length: int | None = None) -> tuple[Examples, Examples]:
    """A table's promoters and its negatives."""
    records: dict[bool, list[Record]] = {True: [], False: []}
    for number, row in read_table(path, COLUMNS):
        bases, label = to_bases(row["sequence"]), LABELS.get(row["label"].lower())
        if label is None:
            raise DataError(f"{path}, line {number}: the label is {row['label']!r}; use 1 for a promoter, else 0")
        if NOT_DNA in bases:
            raise DataError(f"{path}, line {number}: the sequence holds a character that is not DNA; remove it")
        records[label].append(Record(" ".join(row.get("id", "").split()) or f"line{number}", "", bases))
    if not all(records.values()):
        raise DataError(f"{path}: both labels are needed; add rows labelled {0 if records[True] else 1}")
    promoters = _usable(path, records[True], length)
    return promoters, _usable(path, records[False], promoters.windows.shape[1])


def _usable(path: Path, source: Iterable[Record], length: int | None) -> Examples:
    by_length: defaultdict[int, tuple[list[str], list[str], bytearray]] = defaultdict(lambda: ([], [], bytearray()))
    total = 0
    for total, record in enumerate(source, 1):
        if total > MOST_WINDOWS:
            raise DataError(f"{path}: more than {MOST_WINDOWS:,} sequences; use a sample of them")
        ids, descriptions, bases = by_length[len(record.bases)]
        ids.append(record.id)
        descriptions.append(record.description)
        if len(record.bases) <= LONGEST_WINDOW:
            bases += record.bases.data
    length = length or max(by_length, key=lambda size: len(by_length[size][0]))
    if not SHORTEST_WINDOW <= length <= LONGEST_WINDOW:
        raise DataError(
            f"{path}: windows must be {SHORTEST_WINDOW} to {LONGEST_WINDOW:,} bp long; make them with extract-promoters"
        )
    ids, descriptions, bases = by_length[length]
    if len(ids) * 2 < total:
        other = next(size for size in by_length if size != length)
        raise DataError(
            f"{path}: most sequences are not {length} bp long ({by_length[other][0][0]!r} has {other:,}); "
            "cut them all to one window"
        )
    examples = Examples(ids, descriptions, np.frombuffer(bases, np.uint8).reshape(-1, length))
    examples = examples.where(mostly_known(examples.windows))
    if not len(examples):
        raise DataError(f"{path}: every sequence is more than a tenth N; give sequences that are not hard-masked")
    for count, reason in (
        (total - len(ids), f"not {length} bp long"),
        (len(ids) - len(examples), "more than a tenth is N"),
    ):
        if count:
            log.info("Left out %s sequences of %s: %s", f"{count:,}", path, reason)
    return examples
