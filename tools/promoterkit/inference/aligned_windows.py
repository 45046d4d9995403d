"""Promoters lined up on their TSS, in a model's window."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from promoterkit.errors import DataError
from promoterkit.formats.bases import Bases
from promoterkit.formats.fasta import Record
from promoterkit.formats.genome import read_sequences
from promoterkit.formats.sequence_dataset import TEST, load_sequence_dataset
from promoterkit.formats.sequence_model import Network
from promoterkit.sequence.headers import WINDOW, Locus, locus_in, tss_offset_in
from promoterkit.sequence.windows import mostly_known, padded_slice

MOST_RECORDS = 1_000_000


@dataclass
class AlignedWindows:
    ids: list[str]
    loci: list[Locus | None]
    windows: Bases
    left_out: Counter[str]


def read_aligned(path: Path, network: Network, ids: Collection[str] | None = None) -> AlignedWindows:
    return _align(read_sequences(path), path, network, ids)


def read_test_split(path: Path, network: Network, ids: Collection[str] | None) -> tuple[AlignedWindows, Bases]:
    """A dataset's test promoters, and its test negatives."""
    dataset = load_sequence_dataset(path, with_genome=False)
    network.check_fit(dataset.info, path)
    rows = np.flatnonzero((dataset.split == TEST) & dataset.labels)
    if not len(rows):
        raise DataError(f"{path}: its test split has no promoter; give the promoters as FASTA")
    promoters = _align((Record(dataset.ids[row], "", dataset.windows[row]) for row in rows), path, network, ids)
    return promoters, dataset.windows[(dataset.split == TEST) & ~dataset.labels]


def _align(records: Iterable[Record], path: Path, network: Network, ids: Collection[str] | None) -> AlignedWindows:
    names, loci, bases, left_out = [], [], bytearray(), Counter[str]()
    wanted, unmet = set(ids or ()), set(ids or ())
    for record in records:
        if wanted and record.id not in wanted:
            continue
        unmet.discard(record.id)
        if WINDOW.search(record.description):
            start = tss_offset_in(record.description, len(record.bases)) - network.tss_offset
        elif len(record.bases) == network.length:
            start = 0
        else:
            left_out[f"not {network.length} bp long, and no window=START..END in the header to place the TSS"] += 1
            continue
        window = padded_slice(record.bases, start, start + network.length)
        if not mostly_known(window):
            left_out["more than a tenth of the model's window is N or missing"] += 1
            continue
        names.append(record.id)
        loci.append(locus_in(record.description))
        bases += window.data
        if len(names) > MOST_RECORDS:
            raise DataError(f"{path}: more than {MOST_RECORDS:,} records; give a sample of them")
    if unmet:
        raise DataError(f"{path}: no promoter has the id {min(unmet)!r}; check --ids")
    if not names:
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in left_out.items())
        raise DataError(f"{path}: no record can be used ({reasons}); cut windows with extract-promoters")
    return AlignedWindows(names, loci, np.frombuffer(bases, np.uint8).reshape(-1, network.length), left_out)
