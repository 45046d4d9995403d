"""A sequence model: its description, and each network as a list of layers with plain weight arrays."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.archive import Arrays, Info, read_archive, write_archive

Layer = dict[str, Any]

NORM_EPSILON = 1e-3
INITIATOR = "initiator"
NEXT_BASE = "next-base"


def span_text(tss_offset: int, length: int) -> str:
    """A window's first and last base, counted from the TSS."""
    return f"{-tss_offset}..{length - 1 - tss_offset}"


@dataclass
class Network:
    """Reads `length` bases with the TSS at index `tss_offset`. Weights are named `<layer number>.<part>`.

    A layer's `kind` is `conv` (parallel convolutions, pooling, ReLU), `span` (a depthwise convolution over all
    positions left), `lstm`, `dense` or, alone, `next-base`. A last linear unit, numbered `len(layers)`, gives
    the logit.
    """

    layers: list[Layer]
    length: int
    tss_offset: int
    weights: Arrays = field(default_factory=dict)

    @property
    def slides(self) -> bool:
        """Whether it is fully convolutional: given more than `length` bases, it gives a logit every `stride` bases."""
        return any(layer["kind"] == "span" for layer in self.layers)

    @property
    def predicts_bases(self) -> bool:
        return any(layer["kind"] == NEXT_BASE for layer in self.layers)

    @property
    def stride(self) -> int:
        return math.prod(layer.get("pool", 1) for layer in self.layers)

    @property
    def span(self) -> str:
        return span_text(self.tss_offset, self.length)

    def check_fit(self, dataset: Info, path: Path) -> None:
        """`path` is the file to blame."""
        if (theirs := span_text(dataset["tss_offset"], dataset["window"])) != self.span:
            raise DataError(f"{path}: the dataset spans {theirs}, but the model reads {self.span}; encode such windows")

    def initiator_logits(self, windows: NDArray[np.uint8]) -> NDArray[np.float32]:
        """What an `initiator` matrix, with a row for each base around the TSS, adds to each window's logit."""
        matrix = self.weights.get(INITIATOR, ())
        first = self.tss_offset - len(matrix) // 2
        logits = np.zeros(len(windows), np.float32)
        for place, row in enumerate(matrix, first):
            logits += row[windows[:, place]]
        return logits


@dataclass
class SequenceModel:
    """`networks` always has `window`, the CNN-LSTM. A model that can scan has more networks, and `info["scan"]`.

    `seen` has the sorted fingerprints of the promoters that it was trained or validated on.
    """

    info: Info
    networks: dict[str, Network]
    seen: NDArray[np.uint64] = field(default_factory=lambda: np.empty(0, np.uint64))

    @property
    def window(self) -> Network:
        return self.networks["window"]

    def save(self, path: Path) -> None:
        shapes = {
            name: {"layers": network.layers, "length": network.length, "tss_offset": network.tss_offset}
            for name, network in self.networks.items()
        }
        arrays = {f"{name}.{part}": net.weights[part] for name, net in self.networks.items() for part in net.weights}
        info = {**self.info, "kind": "sequence", "networks": shapes}
        write_archive(path, "model", info, arrays | {"seen": self.seen}, 2 if self.window.predicts_bases else 1)


def load_sequence_model(path: Path) -> SequenceModel:
    with read_archive(path, "model", "sequence") as (info, arrays):
        networks = {name: Network(**shape) for name, shape in info.pop("networks").items()}
        seen = arrays.pop("seen")
        for key, array in arrays.items():
            name, _, part = key.partition(".")
            networks[name].weights[part] = np.asarray_chkfinite(array, np.float32)
        if not networks["window"].weights or not 0 <= info["thresholds"]["window"] <= 1:
            raise ValueError
        return SequenceModel(info, networks, seen)
