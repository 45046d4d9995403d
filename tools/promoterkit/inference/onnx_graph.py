"""Writes a network as an ONNX graph, in the form that ONNX Runtime runs fastest."""

import numpy as np
from onnx import TensorProto, helper

from promoterkit.formats.next_base import Layout
from promoterkit.formats.sequence_model import NEXT_BASE, Layer, Network
from promoterkit.inference.next_base_graph import NextBaseGraph
from promoterkit.inference.onnx_builder import Builder


def to_onnx(network: Network) -> bytes:
    """Takes one-hot `bases` of shape (rows, 4, 1, length). Convolutions are 2-D, as only those get the fast kernels."""
    graph = _Graph(network)
    kinds = {
        "conv": graph.conv,
        "span": graph.span,
        "lstm": graph.lstm,
        "dense": graph.dense,
        NEXT_BASE: graph.next_base,
    }
    for number, layer in enumerate(network.layers):
        kinds[layer["kind"]](number, layer)
    graph.head(len(network.layers))
    bases = helper.make_tensor_value_info("bases", TensorProto.FLOAT, ["rows", 4, 1, "length"])
    logits = helper.make_tensor_value_info(graph.top, TensorProto.FLOAT, None)
    body = helper.make_graph(graph.nodes, "promoterkit", [bases], [logits], graph.constants)
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()


class _Graph(Builder):
    def __init__(self, network: Network) -> None:
        super().__init__(network.weights)
        self.slides, self.length, self.layout = network.slides, network.length, "channels first"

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
