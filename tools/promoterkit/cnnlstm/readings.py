"""Examples for next-base prediction: promoters and block negatives, each read along one strand."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from promoterkit.formats.bases import Bases, N, reverse_complement
from promoterkit.formats.sequence_model import Layer
from promoterkit.sequence.synthetic import randomise_blocks

Flags = NDArray[np.int32]
Readings = tuple[tuple[Bases, Flags, Flags], NDArray[np.bool_]]

NEGATIVE_SHARE = 0.375


def draw_readings(promoters: Bases, layer: Layer, rng: Generator) -> Readings:
    """The bases, the strand and whether it is a negative; and which of the bases are worth predicting."""
    opposite, negative = rng.random((2, len(promoters), 1)) < np.reshape([0.5, NEGATIVE_SHARE], (2, 1, 1))
    negatives, random = randomise_blocks(promoters, layer["blocks"], layer["replaced"], rng)
    bases, real = np.where(negative, negatives, promoters), (promoters != N) & ~(negative & random)
    bases, real = np.where(opposite, reverse_complement(bases), bases), np.where(opposite, real[:, ::-1], real)
    return (bases, opposite.ravel().astype(np.int32), negative.ravel().astype(np.int32)), real
