"""Every figure that the report gives for one model on one set of labelled windows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from promoterkit.stats.intervals import Estimate, Figures, Weights, bootstrap, no_narrower_than, share
from promoterkit.stats.metrics import Confusion, Labels, Scores, auprc, auroc, confusion, sweep

METRICS = {
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "balanced_accuracy": "Balanced accuracy",
    "f1": "F1",
    "mcc": "MCC",
    "auroc": "AUROC",
    "auprc": "AUPRC",
}
CALIBRATION_BINS = 10
CURVE_POINTS = 300


def assess(labels: Labels, scores: Scores, threshold: float, groups: NDArray[np.int64], seed: int) -> dict[str, Any]:
    counts = confusion(labels, scores >= threshold)
    thresholds, curve = sweep(labels, scores)
    curves = {"threshold": thresholds, "recall": curve.recall, "precision": curve.precision}
    return {
        "promoters": int(labels.sum()),
        "negatives": int((~labels).sum()),
        "metrics": estimates(labels, scores, threshold, groups, seed),
        "confusion": counts._asdict(),
        "calibration": calibration(labels, scores),
        "curve": thinned(curves | {"false_call_rate": 1 - curve.specificity}, "recall", "false_call_rate"),
    }


def estimates(
    labels: Labels, scores: Scores, threshold: float, groups: NDArray[np.int64], seed: int
) -> dict[str, Estimate]:
    distinct, rank = np.unique(-scores, return_inverse=True)
    cell, called = rank * 2 + labels, int(np.sum(-distinct >= threshold))

    def statistic(weights: Weights) -> Figures:
        false, true = np.bincount(cell + 2, weights, 2 * len(distinct) + 2).reshape(-1, 2).cumsum(0).T
        curve = Confusion(true, false, true[-1] - true, false[-1] - false)
        at = Confusion(*(count[called] for count in curve))
        both = true[-1] and false[-1]
        return {
            "precision": at.precision if true[called] + false[called] else np.nan,
            "recall": at.recall if true[-1] else np.nan,
            "specificity": at.specificity if false[-1] else np.nan,
            "balanced_accuracy": (at.recall + at.specificity) / 2 if both else np.nan,
            "f1": at.f1 if both else np.nan,
            "mcc": at.mcc if both else np.nan,
            "auroc": auroc(curve) if both else np.nan,
            "auprc": auprc(curve) if both else np.nan,
        }

    tp, fp, fn, tn = confusion(labels, scores >= threshold)
    shares = {
        "precision": share(tp, tp + fp) if tp + fn and tn + fp else share(0, 0),
        "recall": share(tp, tp + fn),
        "specificity": share(tn, tn + fp),
    }
    return no_narrower_than(bootstrap(statistic, groups, seed), shares)


def calibration(labels: Labels, scores: Scores) -> dict[str, Any]:
    """`error` is the expected calibration error over bins of equal width."""
    bin_of = np.minimum((scores * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    windows, promoters, score_sums = (
        np.bincount(bin_of, weights, CALIBRATION_BINS) for weights in (None, labels, scores)
    )
    return {
        "brier": float(np.mean((scores - labels) ** 2)),
        "error": float(np.abs(score_sums - promoters).sum() / len(scores)),
        "promoters": promoters.astype(int).tolist(),
        "negatives": (windows - promoters).astype(int).tolist(),
        "bins": [
            {"windows": int(count), "score": float(total / count), "promoter_share": share(int(true), int(count))}
            for count, true, total in zip(windows, promoters, score_sums, strict=True)
            if count
        ],
    }


def thinned(curve: Mapping[str, NDArray[Any]], *axes: str) -> dict[str, list[float]]:
    """The curve's columns at points evenly spaced along `axes`, which must not fall."""
    travelled = sum(curve[axis] / (curve[axis][-1] or 1) for axis in axes)
    steps = np.searchsorted(travelled, np.linspace(0, np.max(travelled), CURVE_POINTS))
    rows = np.unique(np.append(steps, np.size(travelled) - 1))
    return {name: column[rows].astype(float).round(6).tolist() for name, column in curve.items()}
