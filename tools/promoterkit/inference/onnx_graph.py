"""Writes a network as an ONNX graph, in the form that ONNX Runtime runs fastest."""

import numpy as np
from onnx import GraphProto, TensorProto, helper

from promoterkit.formats.next_base import Layout
from promoterkit.formats.sequence_model import NEXT_BASE, Layer, Network
from promoterkit.inference.next_base_graph import NextBaseGraph
from promoterkit.inference.onnx_builder import Builder

CHANNELS = np.arange(4, dtype=np.uint8).reshape(4, 1, 1)


def to_onnx(network: Network) -> bytes:
    """Takes one-hot `bases` of shape (rows, 4, 1, length)."""
    graph = _Graph(network)
    graph.add_layers(network.layers)
    return _serialised(graph.finished("bases", TensorProto.FLOAT, ["rows", 4, 1, "length"]))


def to_batched_onnx(network: Network) -> bytes:
    """Takes base codes as `batches` of shape (batches, rows, 1, 1, length), and runs one batch after another.

    With that loop in Python, threads would wait for the interpreter between batches.
    """
    graph = _Graph(network)
    codes = graph.add("Cast", "codes", to=TensorProto.INT32)
    graph.add("Cast", graph.add("Equal", codes, CHANNELS.astype(np.int32)), to=TensorProto.FLOAT)
    graph.add_layers(network.layers)
    shape: list[str | int] = ["rows", 1, 1, "length"]
    loop = Builder({}, "loop")
    loop.add("Scan", "batches", body=graph.finished("codes", TensorProto.UINT8, shape), num_scan_inputs=1)
    return _serialised(loop.finished("batches", TensorProto.UINT8, ["batches", *shape]))


def _serialised(graph: GraphProto) -> bytes:
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()


class _Graph(Builder):
    """Convolutions are 2-D, as only those get the fast kernels."""

    def __init__(self, network: Network) -> None:
        super().__init__(network.weights, "bases")
        self.slides, self.length, self.layout = network.slides, network.length, "channels first"

    def add_layers(self, layers: list[Layer]) -> None:
        kinds = {
            "conv": self.conv,
            "span": self.span,
            "lstm": self.lstm,
            "dense": self.dense,
            NEXT_BASE: self.next_base,
        }
        for number, layer in enumerate(layers):
            kinds[layer["kind"]](number, layer)
        self.head(len(layers))

    def conv(self, number: int, layer: Layer) -> None:
        source, pool, branches = self.top, layer["pool"], []
        for branch, width in enumerate(layer["widths"]):
            name = f"{number}.{branch}"
            kernel, (scale, bias) = self.weights[f"{name}.kernel"], self.scale_and_bias(name)
            pads = [0, (width - 1) // 2, 0, width // 2] if layer["same"] else [0] * 4
            self.add("Relu", self.add("Conv", source, (kernel * scale).T[:, :, None, :], bias, pads=pads))
            if pool > 1:
                operator = "AveragePool" if layer["average"] else "MaxPool"
                self.add(operator, self.top, kernel_shape=[1, pool], strides=[1, pool])
            branches.append(self.top)
        if len(branches) > 1:
            self.add("Concat", *branches, axis=1)

    def span(self, number: int, _: Layer) -> None:
        scale, bias = self.scale_and_bias(str(number))
        kernel = self.weights[f"{number}.kernel"] * scale
        self.add("Relu", self.add("Conv", self.top, kernel.T[:, None, None, :], bias, group=len(bias)))

    def lstm(self, number: int, layer: Layer) -> None:
        steps = self.add("Transpose", self.add("Squeeze", self.top, [2]), perm=[2, 0, 1])
        self.add_lstm(steps, [f"{number}.forward", f"{number}.backward"][: 1 + layer["both"]])
        self.add("Transpose", self.top, perm=[2, 0, 1, 3])
        self.layout = "positions first"

    def dense(self, number: int, layer: Layer) -> None:
        kernel = self.weights[f"{number}.kernel"]
        if layer["means"]:
            # The channels' means are linear in the flattened positions, so their weights fold into those.
            means = self.weights[f"{number}.means.kernel"]
            positions = len(kernel) // len(means)
            kernel = kernel + np.tile(means, (positions, 1)) / np.float32(positions)
        self.add("Relu", self.add("Gemm", self._flattened(), kernel, self.weights[f"{number}.bias"]))

    def next_base(self, number: int, layer: Layer) -> None:
        NextBaseGraph(self, str(number), Layout(layer, self.length)).likelihood_ratio(self.top)
        self.layout = "positions first"

    def head(self, number: int) -> None:
        kernel, bias = self.weights[f"{number}.kernel"], self.weights[f"{number}.bias"]
        if self.slides:
            self.add("Flatten", self.add("Conv", self.top, kernel.T[:, :, None, None], bias))
        else:
            # A product and a sum give the same bits at any batch size, which a one-column Gemm does not.
            self.add("Add", self.add("ReduceSum", self.add("Mul", self._flattened(), kernel.T), [1]), bias)

    def _flattened(self) -> str:
        if self.layout == "channels first":
            self.add("Transpose", self.top, perm=[0, 2, 3, 1])
        self.layout = "positions first"
        return self.add("Flatten", self.top)
