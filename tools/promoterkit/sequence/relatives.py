"""Keeps related windows in one split: neighbours, copies, and the negatives made from a promoter."""

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.contig_names import canonical
from promoterkit.formats.sequence_dataset import SequenceDataset
from promoterkit.formats.sites import Sites
from promoterkit.sequence.similarity import Links, families, first_identical
from promoterkit.sequence.splitting import SplitRule
from promoterkit.sequence.windows import window_starts

UNDECIDED = -1
Splits = NDArray[np.int64]


def overlaps(dataset: SequenceDataset, places: Sites, on_genome: NDArray[np.bool_]) -> Links:
    """Neighbouring promoters that share bases, also too few for their sequences to show it."""
    length, offset = dataset.info["window"], dataset.info["tss_offset"]
    rows = np.flatnonzero(dataset.labels & (places.strand != 0))
    contigs = np.unique([canonical(contig) for contig in places.contig[rows]], return_inverse=True)[1]
    starts = window_starts(places.position[rows], places.strand[rows], offset, length)
    order = np.lexsort((starts, contigs, on_genome[rows]))
    close = (np.diff(contigs[order]) == 0) & (np.abs(np.diff(starts[order])) < length)
    return rows[order][:-1][close], rows[order][1:][close]


def keep_relatives_together(dataset: SequenceDataset, split: Splits, rule: SplitRule, neighbours: Links) -> Splits:
    """Promoters are settled first and alone, so that other negatives give them the same splits."""
    promoters, derived = np.flatnonzero(dataset.labels), dataset.parent >= 0
    split[promoters] = deal_families(families(dataset.windows[promoters], neighbours), split[promoters], rule)
    split[derived] = split[dataset.parent[derived]]
    if len(loose := np.flatnonzero(split == UNDECIDED)):
        rows = np.append(promoters, loose)
        split[loose] = deal_families(families(dataset.windows[rows]), split[rows], rule)[len(promoters) :]
    negatives = np.flatnonzero(~dataset.labels & ~derived)
    split[negatives] = deal_families(first_identical(dataset.windows[negatives]), split[negatives], rule)
    return split


def deal_families(family: NDArray[np.int64], split: Splits, rule: SplitRule) -> Splits:
    """A family goes where its most held-out member is, so nothing held out ever trains. Unplaced ones are dealt."""
    of_family = np.full(len(family), UNDECIDED)
    np.maximum.at(of_family, family, split)
    unplaced, sizes = np.unique(family[of_family[family] == UNDECIDED], return_counts=True)
    of_family[unplaced] = rule.deal(sizes.tolist())
    return of_family[family]
