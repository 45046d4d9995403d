"""Scores single-base mutants quickly: convolutions are redone only around the changed base."""

from collections.abc import Callable, Sequence

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper

from promoterkit.formats.bases import Bases, N
from promoterkit.formats.sequence_model import Network
from promoterkit.inference.onnx_graph import CHANNELS, to_onnx
from promoterkit.inference.runtime import Logits, open_session

Features = NDArray[np.float32]
OTHER_BASES = np.array([1, 2, 3], np.uint8)  # a base XOR each of these
END_OF_CONVOLUTIONS = ("Squeeze", "Transpose")


class MutantRunner:
    """For a network whose convolutions are padded, as a window network's are. One thread a call, like `Runner`."""

    def __init__(self, network: Network) -> None:
        model = onnx.load_from_string(to_onnx(network))
        nodes = list(model.graph.node)
        cut = next(number for number, node in enumerate(nodes) if node.op_type in END_OF_CONVOLUTIONS)
        features = nodes[cut].input[0]
        self._front = _part(model, nodes[:cut], "bases", features)
        self._back = _part(model, nodes[cut:], features, model.graph.output[0].name)
        self._initiator_logits = network.initiator_logits
        self._reach, self._stride = 0, 1
        for layer in network.layers:
            if layer["kind"] == "conv":
                self._reach += max(layer["widths"]) // 2 * self._stride
                self._stride *= layer["pool"]

    def __call__(self, windows: Bases, span: range) -> Logits:
        """`[window, place in span, k]`, with the base there XORed by `OTHER_BASES[k]`."""
        mutants = windows.repeat(3, 0)
        original = self._features(windows).repeat(3, 0)
        features, cells = original.copy(), original.shape[-1]
        stride, margin = self._stride, -(-self._reach // self._stride)
        logits = np.empty((len(windows), len(span), 3), np.float32)
        for column, place in enumerate(span):
            first, stop = max(0, (place - self._reach) // stride), min(cells, (place + self._reach) // stride + 1)
            start = max(0, first - margin)
            # Bases after the last whole cell still reach into it.
            crop = mutants[:, start * stride : (stop + margin) * stride if stop + margin < cells else None]
            mutants[:, place] = np.minimum(mutants[:, place] ^ np.tile(OTHER_BASES, len(windows)), N)
            if first < stop:
                features[..., first:stop] = self._features(crop)[..., first - start : stop - start]
            logits[:, column] = (self._back(features).ravel() + self._initiator_logits(mutants)).reshape(-1, 3)
            mutants[:, place] = windows[:, place].repeat(3)
            features[..., first:stop] = original[..., first:stop]
        return logits

    def _features(self, bases: Bases) -> Features:
        return self._front((bases[:, None, None, :] == CHANNELS).astype(np.float32))


def _part(
    model: onnx.ModelProto, nodes: Sequence[onnx.NodeProto], source: str, result: str
) -> Callable[[Features], Features]:
    if not nodes:
        return lambda values: values
    used = {name for node in nodes for name in node.input}
    # The convolutions get their fast kernels only if the number of channels is known.
    inputs = [
        helper.make_tensor_value_info(source, onnx.TensorProto.FLOAT, [None, 4 if source == "bases" else None, 1, None])
    ]
    outputs = [helper.make_tensor_value_info(result, onnx.TensorProto.FLOAT, None)]
    graph = helper.make_graph(nodes, "part", inputs, outputs, [c for c in model.graph.initializer if c.name in used])
    part = helper.make_model(graph, opset_imports=model.opset_import, ir_version=model.ir_version)
    session = open_session(part.SerializeToString())
    return lambda values: session.run(None, {source: values})[0]
