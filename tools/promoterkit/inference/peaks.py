"""Peaks of a score along one strand."""

from bisect import bisect, insort

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from promoterkit.stats.metrics import Scores


def moving_mean(track: Scores, reach: int) -> Scores:
    """Each value depends on its own neighbourhood alone, to the bit, so chunking cannot change it."""
    padded = np.pad(track, reach, mode="edge")
    return sum(padded[at : at + len(track)] for at in range(2 * reach + 1)) / (2 * reach + 1)  # type: ignore[return-value]


def local_maxima(track: Scores, reach: int, floor: float) -> NDArray[np.int64]:
    """Places at or above `floor` that are the first highest within `reach` on either side."""
    places = np.flatnonzero(track >= floor)
    around = sliding_window_view(np.pad(track, reach, constant_values=-np.inf), 2 * reach + 1)
    return places[around[places].argmax(1) == reach]


def spaced_best(positions: NDArray[np.int64], scores: Scores, spacing: int) -> NDArray[np.int64]:
    """Rows taken best first, each at least `spacing` from those already taken. Ties go to the lower position."""
    order = np.argsort(positions, kind="stable")
    kept = []
    for cluster in np.split(order, np.flatnonzero(np.diff(positions[order]) >= spacing) + 1):
        taken: list[int] = []
        for row in cluster[np.argsort(-scores[cluster], kind="stable")].tolist():
            at = bisect(taken, position := int(positions[row]))
            if all(abs(position - other) >= spacing for other in taken[max(0, at - 1) : at + 1]):
                insort(taken, position)
                kept.append(row)
    return np.sort(np.array(kept, np.int64))
