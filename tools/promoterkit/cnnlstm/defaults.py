"""The default recipe, as it suits a dataset."""

from dataclasses import replace

import numpy as np

from promoterkit.cnnlstm.settings import Settings
from promoterkit.formats.sequence_dataset import TRAIN, SequenceDataset

# Against random blocks, evidence adds up all along the window, and a random base would look like a negative's.
AGAINST_BLOCKS = Settings(
    filters=96, pooling="average", pool=5, depth=1, deep_pool=3, learning_rate=0.008, shift=0, mutation=0,
    crossover=0.8, inversion=0.5,
)  # fmt: skip
LARGEST_EPOCH = 32_768
SMALL_SET, MOST_MASKED = 2500, 0.22


def default_settings(dataset: SequenceDataset) -> Settings:
    if dataset.background is not None:
        return Settings()
    if not all(kind.startswith("blocks-") for kind in dataset.info["kinds"][1:]):
        return Settings(shift=0)  # with no scan to serve, the exact place of a motif is worth knowing
    promoters = int(np.sum(dataset.labels & (dataset.split == TRAIN)))
    scarcity = min(1, (SMALL_SET / promoters) ** 0.5)
    return replace(
        AGAINST_BLOCKS,
        masking=round(MOST_MASKED * scarcity, 3),
        dropout=round(AGAINST_BLOCKS.dropout * scarcity, 3),
        epoch_size=LARGEST_EPOCH if 4 * promoters > LARGEST_EPOCH else 0,
    )
