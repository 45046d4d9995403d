"""What follows from starting a training from another model."""

import logging
from pathlib import Path

from promoterkit.cnnlstm.settings import CONVOLUTIONS, Settings
from promoterkit.formats.archive import Info
from promoterkit.formats.sequence_dataset import TRAIN, SequenceDataset
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.sequence.similarity import seen_by

log = logging.getLogger(__name__)

WINDOW_SHAPE = ("architecture", *CONVOLUTIONS, "lstm_units", "dense_units", "dropout")
SCAN_SHAPE = ("screen_filters", "context_filters")


def check_start(start: SequenceModel, path: Path, dataset: SequenceDataset) -> None:
    start.window.check_fit(dataset.info, path)
    held_out = dataset.windows[dataset.labels & (dataset.split != TRAIN)]
    if seen := int(seen_by(start, held_out).sum()):
        share = f"{seen:,} of the {len(held_out):,}"
        log.warning("The starting model has seen %s held-out promoters, which flatters the figures", share)
    if "scan" in start.info and dataset.background is None:
        log.warning("The dataset has no genome, so unlike the starting model this one will not scan")


def inherited_settings(start: SequenceModel) -> Info:
    """The layers come with the weights, whatever the new settings say of them."""
    names = WINDOW_SHAPE + (SCAN_SHAPE if "scan" in start.info else ())
    return {name: start.info["settings"].get(name, getattr(Settings, name)) for name in names}
