"""Scores windows with a model's CNN-LSTM."""

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.bases import Bases
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.inference.runtime import Logits, Runner
from promoterkit.resources import ordered_map
from promoterkit.stats.calibration import sigmoid

WINDOWS_A_TASK = 512


class WindowScorer:
    def __init__(self, model: SequenceModel, threads: int = 1) -> None:
        self._runner, self._threads = Runner(model.window), threads

    def logits(self, windows: Bases) -> Logits:
        tasks = [windows[start : start + WINDOWS_A_TASK] for start in range(0, max(1, len(windows)), WINDOWS_A_TASK)]
        return np.concatenate(list(ordered_map(self._runner, tasks, min(self._threads, len(tasks)))))

    def scores(self, windows: Bases) -> NDArray[np.float64]:
        return sigmoid(self.logits(windows))
