"""Writes a network as an ONNX graph, in the form that ONNX Runtime runs fastest."""

from itertools import takewhile

import numpy as np
from onnx import GraphProto, TensorProto, helper

from promoterkit.formats.next_base import Layout
from promoterkit.formats.sequence_model import NEXT_BASE, Layer, Network
from promoterkit.inference.next_base_graph import NextBaseGraph
from promoterkit.inference.onnx_builder import Builder

CHANNELS = np.arange(4, dtype=np.int32).reshape(1, 4, 1, 1)
CODES = ["rows", "length"]


def to_onnx(network: Network) -> bytes:
    """Takes `batches` of base codes, `[batch, row, position]`, and runs one after another.

    With that loop in Python, threads would wait for the interpreter between batches.
    """
    graph, loop = _Graph(network, "codes"), Builder({}, "batches")
    graph.front()
    graph.back()
    loop.add("Scan", "batches", body=graph.finished(TensorProto.UINT8, CODES), num_scan_inputs=1)
    return _serialised(loop.finished(TensorProto.UINT8, ["batches", *CODES]))


def to_onnx_halves(network: Network) -> tuple[bytes, bytes]:
    """A window network from `codes` to the `features` after its convolutions, and from those to its logits."""
    front, back = _Graph(network, "codes"), _Graph(network, "features")
    front.front()
    back.back()
    # A convolution gets its fast kernel only if the number of channels is known.
    features: list[str | int] = [1, "channels" if front.convolutions else 4, "cells", "rows"]
    halves = front.finished(TensorProto.UINT8, CODES), back.finished(TensorProto.FLOAT, features)
    return _serialised(halves[0]), _serialised(halves[1])


def _serialised(graph: GraphProto) -> bytes:
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()


class _Graph(Builder):
    """Convolutions are 2-D, as only those get the fast kernels, which run along the last axis.

    A network that slides has few long rows, as `[row, channel, 1, position]`. A window network has
    `[1, channel, position, row]`: no padding interrupts the kernels, and the LSTM's order is close at hand.
    """

    def __init__(self, network: Network, source: str) -> None:
        super().__init__(network.weights, source)
        self.network, self.slides, self.layout = network, network.slides, "channels first"
        self.convolutions = len(list(takewhile(lambda layer: layer["kind"] == "conv", network.layers)))

    def front(self) -> None:
        codes = self.add("Unsqueeze", self.top, [1, 2]) if self.slides else self.add("Transpose", self.top)
        is_base = self.add("Equal", self.add("Cast", codes, to=TensorProto.INT32), CHANNELS)
        self.add("Cast", is_base, to=TensorProto.FLOAT)
        for number, layer in enumerate(self.network.layers[: self.convolutions]):
            self.conv(number, layer)

    def back(self) -> None:
        kinds = {
            "conv": self.conv,
            "span": self.span,
            "lstm": self.lstm,
            "dense": self.dense,
            NEXT_BASE: self.next_base,
        }
        for number, layer in enumerate(self.network.layers[self.convolutions :], self.convolutions):
            kinds[layer["kind"]](number, layer)
        self.head(len(self.network.layers))

    def conv(self, number: int, layer: Layer) -> None:
        source, pool, branches = self.top, layer["pool"], []
        for branch, width in enumerate(layer["widths"]):
            name = f"{number}.{branch}"
            kernel, (scale, bias) = self.weights[f"{name}.kernel"], self.scale_and_bias(name)
            pads = self._along((width - 1) // 2, 0) + self._along(width // 2, 0) if layer["same"] else [0] * 4
            kernel = (kernel * scale).T.reshape(len(bias), -1, *self._along(width, 1))
            self.add("Relu", self.add("Conv", source, kernel, bias, pads=pads))
            if pool > 1:
                operator = "AveragePool" if layer["average"] else "MaxPool"
                self.add(operator, self.top, kernel_shape=self._along(pool, 1), strides=self._along(pool, 1))
            branches.append(self.top)
        if len(branches) > 1:
            self.add("Concat", *branches, axis=1)

    def span(self, number: int, _: Layer) -> None:
        scale, bias = self.scale_and_bias(str(number))
        kernel = self.weights[f"{number}.kernel"] * scale
        self.add("Relu", self.add("Conv", self.top, kernel.T[:, None, None, :], bias, group=len(bias)))

    def lstm(self, number: int, layer: Layer) -> None:
        self.add_lstm(self.positions_first(self.top), [f"{number}.forward", f"{number}.backward"][: 1 + layer["both"]])
        self.add("Transpose", self.top, perm=[2, 0, 1, 3])
        self.layout = "rows first"

    def dense(self, number: int, layer: Layer) -> None:
        kernel = self.weights[f"{number}.kernel"]
        if layer["means"]:
            # The channels' means are linear in the flattened positions, so their weights fold into those.
            means = self.weights[f"{number}.means.kernel"]
            positions = len(kernel) // len(means)
            kernel = kernel + np.tile(means, (positions, 1)) / np.float32(positions)
        self.add("Relu", self.add("Gemm", self._flattened(), kernel, self.weights[f"{number}.bias"]))

    def next_base(self, number: int, layer: Layer) -> None:
        NextBaseGraph(self, str(number), Layout(layer, self.network.length)).likelihood_ratio(self.top)
        self.layout = "rows first"

    def head(self, number: int) -> None:
        kernel, bias = self.weights[f"{number}.kernel"], self.weights[f"{number}.bias"]
        if self.slides:
            self.add("Flatten", self.add("Conv", self.top, kernel.T[:, :, None, None], bias))
        else:
            # A product and a sum give the same bits at any batch size, which a one-column Gemm does not.
            self.add("Add", self.total(self.add("Mul", self._flattened(), kernel.T), 1), bias)

    def _along(self, positions: int, across: int) -> list[int]:
        return [across, positions] if self.slides else [positions, across]

    def _flattened(self) -> str:
        if self.layout == "channels first":
            self.add("Transpose", self.positions_first(self.top), perm=[1, 0, 2])
        self.layout = "rows first"
        return self.add("Flatten", self.top)
