"""Collects the nodes of an ONNX graph, and turns Keras's weights into ONNX's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from promoterkit.formats.archive import Arrays
from promoterkit.formats.sequence_model import NORM_EPSILON

Weights = NDArray[np.float32]
KERAS_TO_ONNX_GATES = [0, 3, 1, 2]


class Builder:
    """`top` names the output of the last node, and at first the graph's input, `source`."""

    def __init__(self, weights: Arrays, source: str) -> None:
        self.weights, self.source, self.top = weights, source, source
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: ArrayLike, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value), f"constant{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        self.top = f"{self.source}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [self.top], **attributes))
        return self.top

    def finished(self, element_type: int, shape: Sequence[str | int]) -> GraphProto:
        inputs = [helper.make_tensor_value_info(self.source, element_type, shape)]
        outputs = [helper.make_tensor_value_info(self.top, TensorProto.FLOAT, None)]
        return helper.make_graph(self.nodes, self.source, inputs, outputs, self.constants)

    def positions_first(self, source: str) -> str:
        """From `[1, channel, position, row]` to `[position, row, channel]`."""
        return self.add("Squeeze", self.add("Transpose", source, perm=[0, 2, 3, 1]), [0])

    def total(self, source: str, axis: int) -> str:
        """Adds in order. `ReduceSum`'s order, and so its last bit, depends on where in the batch a row lies."""
        return self.add("Gather", self.add("CumSum", source, axis), -1, axis=axis)

    def add_lstm(self, steps: str, names: Sequence[str]) -> str:
        """From `[step, row, feature]` to `[step, direction, row, unit]`. A second name is the backward direction's."""

        def stacked(part: str) -> Weights:
            gates = [np.split(self.weights[f"{name}.{part}"].T, 4) for name in names]
            return np.array([np.concatenate([way[gate] for gate in KERAS_TO_ONNX_GATES]) for way in gates])

        kernel, recurrent, bias = map(stacked, ("kernel", "recurrent_kernel", "bias"))
        direction = "bidirectional" if len(names) > 1 else "forward"
        both_biases = np.hstack([bias, np.zeros_like(bias)])
        return self.add(
            "LSTM", steps, kernel, recurrent, both_biases, hidden_size=recurrent.shape[2], direction=direction
        )

    def scale_and_bias(self, name: str) -> tuple[Weights, Weights]:
        """Folds any batch normalisation into the layer before it. It has no learned scale, so this one is positive."""
        if f"{name}.bias" in self.weights:
            return np.ones(1, np.float32), self.weights[f"{name}.bias"]
        beta, mean, variance = (
            self.weights[f"{name}.norm.{part}"] for part in ("beta", "moving_mean", "moving_variance")
        )
        scale = np.reciprocal(np.sqrt(variance + np.float32(NORM_EPSILON)))
        return scale, beta - mean * scale
