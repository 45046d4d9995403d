"""The `next-base` layer in Keras."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from promoterkit.formats.next_base import PLACE_FEATURES, RANDOM_BASE_LOSS, TILTS, Layout


class NextBaseReader:
    """Both strands and both readings share these layers."""

    def __init__(self, name: str, layout: Layout, norm: layers.Layer) -> None:
        self.layout, self.norm, layer = layout, norm, layout.layer
        self.convolutions = [
            layers.Conv1D(layer["filters"], width, activation="relu", name=f"{name}.{branch}")
            for branch, width in enumerate(layer["widths"])
        ]

        def linear(part: str, units: int, start: Any, **options: Any) -> layers.Dense:
            return layers.Dense(units, kernel_initializer=start, name=f"{name}.{part}", **options)

        small = keras.initializers.RandomNormal(0, 0.05)
        self.places = linear("places", layout.cells * PLACE_FEATURES, small, use_bias=False)
        self.lstm = layers.LSTM(layer["lstm_units"], return_sequences=True, name=f"{name}.forward")
        self.dropout = layers.Dropout(layer["state_dropout"])
        self.local = linear("local", layer["dense_units"], "glorot_uniform")
        self.scale = linear("scale", layer["dense_units"], "zeros", bias_initializer="ones")
        self.offset = linear("offset", layer["dense_units"], "glorot_uniform")
        self.base = linear("base", 4, "zeros", use_bias=False, dtype="float32")
        self.base_places = linear("base_places", layout.length * 4, "zeros", use_bias=False, dtype="float32")

    def gains(self, bases: Any, strand: Any, as_negative: Any) -> Any:
        """`[row, position]`, from one-hot bases as the strand reads, and a 0 or 1 a row for each of the others."""
        layout, pool, units = self.layout, self.layout.layer["pool"], self.layout.layer["dense_units"]
        branches = [
            convolution(ops.pad(bases, [(0, 0), (convolution.kernel_size[0], layout.overhang), (0, 0)])[:, :-1])
            for convolution in self.convolutions
        ]
        words = layers.Concatenate()(branches) if len(branches) > 1 else branches[0]
        # A cell's mean ends with its first word, which has seen none of the cell's own bases.
        pooled = layers.AveragePooling1D(pool)(ops.pad(words, [(0, 0), (pool - 1, 0), (0, 0)]))
        strand = ops.one_hot(strand, 2)
        places = ops.reshape(self.places(strand), (-1, layout.cells, PLACE_FEATURES))
        cues = ops.take(layout.cues, as_negative, axis=0)
        state = self.lstm(layers.Concatenate()([self.norm(pooled), places, cues]))
        state = self.dropout(layers.Concatenate()([state, places, cues]))
        local = ops.reshape(self.local(words), (-1, layout.cells, pool, units))
        hidden = ops.relu(local * self.scale(state)[:, :, None] + self.offset(state)[:, :, None])
        logits = self.base(ops.reshape(hidden, (-1, layout.cells * pool, units)))[:, : layout.length]
        logits += ops.reshape(self.base_places(strand), (-1, layout.length, 4))
        return ops.sum((ops.log_softmax(logits) + RANDOM_BASE_LOSS) * bases, axis=2)

    def likelihood_ratio(self, bases: Any) -> Any:
        """`[row, 1]`."""
        no, edges = ops.zeros_like(bases[:, 0, 0], "int32"), self.layout.block_edges
        opposite = ops.flip(ops.flip(bases, 1), 2)
        as_promoter, as_negative = (
            (self.gains(bases, no, reading) + ops.flip(self.gains(opposite, no + 1, reading), 1)) / np.float32(2)
            for reading in (no, no + 1)
        )
        running = ops.pad(ops.cumsum(as_negative, 1), [(0, 0), (1, 0)])
        blocks = ops.take(running, edges[1:], axis=1) - ops.take(running, edges[:-1], axis=1)
        bounds = ops.sum(ops.softplus(blocks[:, :, None] + TILTS), 1) - self.layout.tilt_costs
        return ops.sum(as_promoter, 1, keepdims=True) - ops.min(bounds, 1, keepdims=True)


def next_base_loss(real: Any, gains: Any) -> Any:
    """The cross-entropy of a real base."""
    return RANDOM_BASE_LOSS - ops.sum(gains * real) / ops.maximum(ops.sum(real), 1)
