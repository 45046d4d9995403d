"""What a stored `next-base` layer means, for the Keras model and the ONNX graph alike.

The layer reads a strand and predicts each base from those before it: once as a promoter, and once as the kept part of
a block negative. A base's *gain* is the log of its predicted probability over a random base's, averaged over both
strands. The layer gives the log likelihood of the first reading less that of the second, up to a constant.

The second is a sum over every choice of kept blocks. Its saddle-point form stands in for it: the least, over all
tilts, of the sum of softplus(a block's gain + tilt), less the tilt times the number of kept blocks.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.sequence_model import Layer

PLACE_FEATURES = 16
TILTS = np.linspace(-4, 4, 9, dtype=np.float32)
RANDOM_BASE_LOSS = np.log(np.float32(4))


@dataclass(frozen=True)
class Layout:
    """The window in cells of `pool` bases, one for each step of the LSTM, and in the negatives' blocks."""

    layer: Layer
    length: int

    @property
    def cells(self) -> int:
        return -(-self.length // int(self.layer["pool"]))

    @property
    def overhang(self) -> int:
        """The bases that the last cell lacks."""
        return -self.length % int(self.layer["pool"])

    @property
    def block_edges(self) -> NDArray[np.int64]:
        return -(-np.arange(self.layer["blocks"] + 1) * self.length // int(self.layer["blocks"]))

    @property
    def tilt_costs(self) -> NDArray[np.float32]:
        return TILTS * np.float32(max(0, self.layer["blocks"] - self.layer["replaced"]))

    @property
    def cues(self) -> NDArray[np.float32]:
        """`[as a negative, cell, cue]`: which of the readings this is, and where in its block the cell starts."""
        angle = 2 * np.pi * np.arange(self.cells) * self.layer["pool"] * self.layer["blocks"] / self.length
        return np.array(
            [np.c_[np.full(self.cells, sign), np.cos(angle), np.sin(angle)] for sign in (-1, 1)], np.float32
        )
