"""The default recipe, as it suits a dataset."""

from dataclasses import replace

import numpy as np

from promoterkit.cnnlstm.settings import SMALLEST_EPOCH, Settings
from promoterkit.formats.sequence_dataset import TRAIN, SequenceDataset

# Against random blocks, evidence adds up all along the window, and a random base would look like a negative's.
AGAINST_BLOCKS = Settings(
    filters=64, pooling="average", pool=5, depth=1, deep_pool=3, learning_rate=0.008, shift=0, mutation=0,
    masking=0.32, crossover=1.0, inversion=0.5,
)  # fmt: skip
SMALL_SET, LARGE_SET, LARGE_SET_FILTERS = 2500, 8000, 96
DRAWS_A_PROMOTER, MOST_DRAWS = 8, 32_768


def default_settings(dataset: SequenceDataset) -> Settings:
    if dataset.background is not None:
        return Settings()
    if not all(kind.startswith("blocks-") for kind in dataset.info["kinds"][1:]):
        return Settings(shift=0)  # with no scan to serve, the exact place of a motif is worth knowing
    promoters = int(np.sum(dataset.labels & (dataset.split == TRAIN)))
    scarcity = min(1, (SMALL_SET / promoters) ** 0.5)
    return replace(
        AGAINST_BLOCKS,
        masking=round(AGAINST_BLOCKS.masking * scarcity, 3),
        dropout=round(AGAINST_BLOCKS.dropout * scarcity, 3),
        filters=LARGE_SET_FILTERS if promoters > LARGE_SET else AGAINST_BLOCKS.filters,
        epoch_size=int(np.clip(DRAWS_A_PROMOTER * promoters, SMALLEST_EPOCH, MOST_DRAWS)),
    )
