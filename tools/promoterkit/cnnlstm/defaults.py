"""The default recipe, as it suits a dataset."""

from dataclasses import replace
from typing import Any

import numpy as np

from promoterkit.cnnlstm.settings import NOT_FOR_NEXT_BASE, SMALLEST_EPOCH, Settings
from promoterkit.formats.sequence_dataset import TRAIN, SequenceDataset
from promoterkit.formats.sequence_model import NEXT_BASE, Network
from promoterkit.sequence.synthetic import block_counts

PREDICTING_BASES = Settings(
    architecture="next-base", filters=96, pooling="average", pool=5, depth=0, lstm_units=48, dense_units=96,
    dropout=0.1, batch_size=32, learning_rate=0.008, weight_decay=0.2, shift=0, mutation=0,
)  # fmt: skip
# Against random blocks, evidence adds up all along the window, and a random base would look like a negative's.
AGAINST_BLOCKS = Settings(
    filters=64, pooling="average", pool=5, depth=1, deep_pool=3, learning_rate=0.008, shift=0, mutation=0,
    masking=0.32, crossover=1.0, inversion=0.5,
)  # fmt: skip
SMALL_SET, LARGE_SET, MOST_DRAWS = 2500, 8000, 32_768


def blocks_of(dataset: SequenceDataset) -> dict[str, int] | None:
    """The negatives' blocks, if next-base prediction suits the dataset."""
    kinds = dataset.info["kinds"][1:]
    return block_counts(kinds[0]) if len(kinds) == 1 and dataset.background is None else None


def default_settings(dataset: SequenceDataset, asked: dict[str, Any], start: Network | None) -> Settings:
    """`asked` are the user's own settings, and `start` is a network to train further."""
    if dataset.background is not None:
        return Settings()
    if not all(map(block_counts, dataset.info["kinds"][1:])):
        return Settings(shift=0)  # with no scan to serve, the exact place of a motif is worth knowing
    promoters = int(np.sum(dataset.labels & (dataset.split == TRAIN)))
    if blocks_of(dataset) and (start.predicts_bases if start else _allows_next_base(asked)):
        return _next_base_settings(promoters)
    return _classifier_settings(promoters)


def _next_base_settings(promoters: int) -> Settings:
    if promoters <= LARGE_SET:
        return replace(PREDICTING_BASES, epoch_size=_epoch_size(promoters))
    return replace(PREDICTING_BASES, filters=128, lstm_units=64, dropout=0, epoch_size=_epoch_size(2 * promoters))


def _classifier_settings(promoters: int) -> Settings:
    scarcity = min(1, (SMALL_SET / promoters) ** 0.5)
    return replace(
        AGAINST_BLOCKS,
        masking=round(AGAINST_BLOCKS.masking * scarcity, 3),
        dropout=round(AGAINST_BLOCKS.dropout * scarcity, 3),
        filters=96 if promoters > LARGE_SET else AGAINST_BLOCKS.filters,
        epoch_size=_epoch_size(8 * promoters),
    )


def _epoch_size(draws: int) -> int:
    return int(np.clip(draws, SMALLEST_EPOCH, MOST_DRAWS))


def _allows_next_base(asked: dict[str, Any]) -> bool:
    if "architecture" in asked:
        return bool(asked["architecture"] == NEXT_BASE)
    return asked.get("recipe") != "paper" and asked.keys().isdisjoint(NOT_FOR_NEXT_BASE)
