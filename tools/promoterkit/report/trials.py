"""Sequence and signal datasets behind one face: labelled rows that a model scores, and which of them it has seen."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga.scoring import score_vectors
from promoterkit.errors import DataError
from promoterkit.formats.sequence_dataset import load_sequence_dataset
from promoterkit.formats.sequence_model import SequenceModel, load_sequence_model
from promoterkit.formats.signal_dataset import load_signal_dataset
from promoterkit.formats.signal_model import SignalModel, load_signal_model
from promoterkit.sequence.similarity import seen_by
from promoterkit.stats.metrics import Labels, Scores

Rows = NDArray[np.int64]


class SequenceTrial:
    """`groups` ties each negative to the promoter that it was made from. Folds share their `data_sha256`."""

    load_model = staticmethod(load_sequence_model)

    def __init__(self, path: Path) -> None:
        self.path, self._data = path, load_sequence_dataset(path, with_genome=False)
        self.info, self.labels, self.split = self._data.info, self._data.labels, self._data.split
        self.groups = np.where(self._data.parent >= 0, self._data.parent, np.arange(len(self.labels)))
        self.data_sha256 = hashlib.sha256(repr(self.info["sources"]).encode()).hexdigest()

    def check(self, model: SequenceModel) -> None:
        model.window.check_fit(self.info, self.path)

    def scores(self, model: SequenceModel, rows: Rows, threads: int) -> Scores:
        from promoterkit.inference.window_scores import WindowScorer

        return WindowScorer(model, threads).scores(self._data.windows[rows])

    def seen(self, model: SequenceModel, rows: Rows) -> Labels:
        """Rows that the model has seen, and the negatives made from them."""
        known = seen_by(model, self._data.windows[rows])
        return known | np.isin(self.groups[rows], rows[known])

    def doubt(self, model: SequenceModel) -> str:
        """Why the test split may not be held out, even without the rows that are `seen`."""
        return "" if len(model.seen) else "does not record what it was trained on"

    def kinds_of_negative(self, rows: Rows) -> dict[str, Labels]:
        kind = self._data.kind[rows]
        return {self.info["kinds"][number]: kind == number for number in np.unique(kind[kind > 0])}


class SignalTrial:
    """`groups` are runs of rows, since neighbouring probes share nearly all their values."""

    load_model = staticmethod(load_signal_model)

    def __init__(self, path: Path) -> None:
        self.path, self._data = path, load_signal_dataset(path)
        self.info, self.labels, self.split = self._data.info, self._data.labels, self._data.split
        self.groups = np.arange(len(self.labels)) // self.info["probes"]
        self.data_sha256 = hashlib.sha256(repr(self.info["data"]).encode()).hexdigest()

    def check(self, model: SignalModel) -> None:
        ours, theirs = (self.info["probes"], self.info["probe_spacing"]), (model.sizes[0], model.probe_spacing)
        if ours != theirs:
            raise DataError(
                f"{self.path}: it has {ours[0]} probes {ours[1]} bp apart, unlike the model; "
                f"encode it with --probes {theirs[0]} --probe-spacing {theirs[1]}"
            )

    def scores(self, model: SignalModel, rows: Rows, threads: int) -> Scores:
        return score_vectors(model, self._data.vectors[rows])

    def seen(self, model: SignalModel, rows: Rows) -> Labels:
        return np.zeros(len(rows), bool)

    def doubt(self, model: SignalModel) -> str:
        """Another replicate has other values, so places are compared, not vectors."""
        theirs = model.info["contigs"]
        shared = [name for name in self.info["contigs"]["test"] if name in theirs["train"] + theirs["validation"]]
        if not shared or model.info["split_sha256"] == self.info["split_sha256"]:
            return ""
        return f"was trained or validated on contigs of this test split ({', '.join(shared[:5])})"

    def kinds_of_negative(self, rows: Rows) -> dict[str, Labels]:
        return {}


TRIALS: dict[str, Any] = {"sequence": SequenceTrial, "signal": SignalTrial}
