"""Scores single-base mutants quickly: convolutions are redone only around the changed base."""

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.bases import Bases, N
from promoterkit.formats.sequence_model import Network
from promoterkit.inference.onnx_graph import to_onnx_halves
from promoterkit.inference.runtime import Logits, open_session

Features = NDArray[np.float32]
OTHER_BASES = np.array([1, 2, 3], np.uint8)  # a base XOR each of these


class MutantRunner:
    """For a network whose convolutions are padded, as a window network's are. One thread a call, like `Runner`."""

    def __init__(self, network: Network) -> None:
        self._front, self._back = map(open_session, to_onnx_halves(network))
        self._initiator_logits = network.initiator_logits
        self._reach, self._stride = 0, 1
        for layer in network.layers:
            if layer["kind"] == "conv":
                self._reach += max(layer["widths"]) // 2 * self._stride
                self._stride *= layer["pool"]

    def __call__(self, windows: Bases, span: range) -> Logits:
        """`[window, place in span, k]`, with the base there XORed by `OTHER_BASES[k]`."""
        mutants = windows.repeat(3, 0)
        original = self._features(windows).repeat(3, 3)
        features, cells = original.copy(), original.shape[2]
        stride, margin = self._stride, -(-self._reach // self._stride)
        logits = np.empty((len(windows), len(span), 3), np.float32)
        for column, place in enumerate(span):
            first, stop = max(0, (place - self._reach) // stride), min(cells, (place + self._reach) // stride + 1)
            start = max(0, first - margin)
            # Bases after the last whole cell still reach into it.
            crop = mutants[:, start * stride : (stop + margin) * stride if stop + margin < cells else None]
            mutants[:, place] = np.minimum(mutants[:, place] ^ np.tile(OTHER_BASES, len(windows)), N)
            if first < stop:
                features[:, :, first:stop] = self._features(crop)[:, :, first - start : stop - start]
            (changed,) = self._back.run(None, {"features": features})
            logits[:, column] = (changed.ravel() + self._initiator_logits(mutants)).reshape(-1, 3)
            mutants[:, place] = windows[:, place].repeat(3)
            features[:, :, first:stop] = original[:, :, first:stop]
        return logits

    def _features(self, bases: Bases) -> Features:
        """`[1, channel, cell, row]`."""
        return self._front.run(None, {"codes": bases})[0]
