"""The `next-base` layer in ONNX. Positions come first in its arrays, so that a cell's values spread over long runs."""

import numpy as np

from promoterkit.formats.next_base import RANDOM_BASE_LOSS, TILTS, Layout
from promoterkit.inference.onnx_builder import Builder, Weights

BEFORE_THE_START = np.iinfo(np.int64).min


class NextBaseGraph:
    def __init__(self, graph: Builder, name: str, layout: Layout) -> None:
        self.graph, self.add, self.name, self.layout, self.layer = graph, graph.add, name, layout, layout.layer

    def likelihood_ratio(self, bases: str) -> str:
        """`[row, 1]`."""
        add, edges = self.add, self.layout.block_edges
        as_promoter, as_negative = (
            add("Mean", ahead, self._reversed(back, [0]))
            for ahead, back in zip(self._gains(bases, 0), self._gains(self._reversed(bases, [1, 2]), 1), strict=True)
        )
        running = add("Pad", add("CumSum", as_negative, 0), [1, 0, 0, 0])
        blocks = add("Sub", add("Gather", running, edges[1:]), add("Gather", running, edges[:-1]))
        tilted = add("Softplus", add("Add", add("Unsqueeze", blocks, [2]), TILTS))
        bounds = add("Sub", self.graph.total(tilted, 0), self.layout.tilt_costs)
        return add("Sub", add("Unsqueeze", self.graph.total(as_promoter, 0), [1]), add("ReduceMin", bounds, axes=[1]))

    def _gains(self, bases: str, strand: int) -> list[str]:
        """`[position, row]` for each reading."""
        add, layout, units = self.add, self.layout, self.layer["dense_units"]
        pooled, local = self._features(bases)
        places = self._weight("places.kernel")[strand].reshape(layout.cells, -1)
        base_bias = self._weight("base_places.kernel")[strand].reshape(layout.length, 1, 4)
        seen = self.graph.positions_first(bases)
        gains = []
        for constants in (np.c_[places, cues] for cues in layout.cues):
            state = self._joined(pooled, self.layer["filters"] * len(self.layer["widths"]), constants)
            state = add("Squeeze", self.graph.add_lstm(state, [f"{self.name}.forward"]), [1])
            state = self._joined(state, self.layer["lstm_units"], constants)
            scale, offset = (add("Unsqueeze", self._dense(state, part), [1]) for part in ("scale", "offset"))
            hidden = add("Relu", add("Add", add("Mul", local, scale), offset))
            hidden = add("Reshape", hidden, [layout.length + layout.overhang, -1, units])
            logits = add("Slice", add("MatMul", hidden, self._weight("base.kernel")), [0], [layout.length], [0])
            gain = add("Add", add("LogSoftmax", add("Add", logits, base_bias), axis=2), RANDOM_BASE_LOSS)
            gains.append(add("ReduceSum", add("Mul", gain, seen), [2], keepdims=0))
        return gains

    def _features(self, bases: str) -> tuple[str, str]:
        """What the LSTM reads, `[cell, row, filter]`, and what it modulates, `[cell, base, row, unit]`."""
        add, pool, branches = self.add, self.layer["pool"], []
        for branch, width in enumerate(self.layer["widths"]):
            earlier = add("Pad", bases, [0, 0, width, 0, 0, 0, self.layout.overhang - 1, 0])
            kernel, bias = self._weight(f"{branch}.kernel"), self._weight(f"{branch}.bias")
            branches.append(add("Relu", add("Conv", earlier, kernel.T[..., None], bias)))
        words = add("Concat", *branches, axis=1) if len(branches) > 1 else branches[0]
        shape = {"kernel_shape": [pool, 1], "strides": [pool, 1], "pads": [pool - 1, 0, 0, 0], "count_include_pad": 1}
        scale, bias = self.graph.scale_and_bias(self.name)
        pooled = add("Add", add("Mul", self.graph.positions_first(add("AveragePool", words, **shape)), scale), bias)
        local = add("Conv", words, self._weight("local.kernel").T[:, :, None, None], self._weight("local.bias"))
        in_cells = [self.layout.cells, pool, -1, self.layer["dense_units"]]
        return pooled, add("Reshape", self.graph.positions_first(local), in_cells)

    def _joined(self, source: str, width: int, constants: Weights) -> str:
        """Appends a cell's constants to the `width` features of every row."""
        widened = self.add("Pad", source, [0, 0, 0, 0, 0, constants.shape[1]])
        return self.add("Add", widened, np.pad(constants, ((0, 0), (width, 0)))[:, None])

    def _dense(self, source: str, part: str) -> str:
        return self.add("Add", self.add("MatMul", source, self._weight(f"{part}.kernel")), self._weight(f"{part}.bias"))

    def _reversed(self, source: str, axes: list[int]) -> str:
        return self.add("Slice", source, [-1] * len(axes), [BEFORE_THE_START] * len(axes), axes, [-1] * len(axes))

    def _weight(self, part: str) -> Weights:
        return self.graph.weights[f"{self.name}.{part}"]
