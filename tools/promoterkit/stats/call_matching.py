"""Scores calls against known TSSs. A call is right, and a TSS is found, within a tolerance on the same strand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from promoterkit.sequence.windows import distance_to_nearest
from promoterkit.stats.metrics import Scores, f1, ratio, sweep

Positions = NDArray[np.int64]


@dataclass
class CallCurve:
    """One entry for each distinct score, highest first."""

    threshold: Scores
    precision: Scores
    recall: Scores
    false_calls: Positions

    @property
    def f1(self) -> Scores:
        return f1(self.precision, self.recall)


def offsets_from_tss(calls: Positions, tss: Positions) -> Positions:
    """How far downstream of the nearest TSS each call lies. Both come from `windows.on_one_line`."""
    return distance_to_nearest(calls, np.sort(tss))


def call_curve(calls: Positions, scores: Scores, tss: Positions, tolerance: int) -> CallCurve:
    """Precision is the share of calls with a TSS in range, and recall the share of TSSs with a call in range."""
    if not len(calls):
        return CallCurve(np.ones(1), np.zeros(1), np.zeros(1), np.zeros(1, np.int64))
    thresholds, counts = sweep(np.abs(offsets_from_tss(calls, tss)) <= tolerance, scores)
    order = np.argsort(calls)
    first = np.searchsorted(calls[order], tss - tolerance)
    last = np.searchsorted(calls[order], tss + tolerance, side="right")
    in_order = np.append(scores[order], -np.inf)
    best_near = np.where(first < last, np.maximum.reduceat(in_order, np.ravel([first, last], "F"))[::2], -np.inf)
    found = len(tss) - np.searchsorted(np.sort(best_near), thresholds)
    return CallCurve(thresholds, counts.precision, ratio(found, len(tss)), counts.false_positive)
