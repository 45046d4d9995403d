"""Statistics of a binary classifier. A ratio with nothing under the line is 0."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.bool_]
Scores = NDArray[np.floating[Any]]


class Confusion(NamedTuple):
    """Counts, or arrays of counts."""

    true_positive: Any
    false_positive: Any
    false_negative: Any
    true_negative: Any

    @property
    def precision(self) -> Any:
        return ratio(self.true_positive, self.true_positive + self.false_positive)

    @property
    def recall(self) -> Any:
        return ratio(self.true_positive, self.true_positive + self.false_negative)

    @property
    def specificity(self) -> Any:
        return ratio(self.true_negative, self.true_negative + self.false_positive)

    @property
    def f1(self) -> Any:
        return f1(self.precision, self.recall)

    @property
    def mcc(self) -> Any:
        tp, fp, fn, tn = (np.asarray(count, float) for count in self)
        return ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


def ratio(above: Any, below: Any) -> Any:
    return above / np.where(below == 0, np.inf, below)


def f1(precision: Any, recall: Any) -> Any:
    return ratio(2 * precision * recall, precision + recall)


def confusion(labels: Labels, called: Labels) -> Confusion:
    return Confusion(*(int(np.sum(truth & call)) for call in (called, ~called) for truth in (labels, ~labels)))


def sweep(labels: Labels, scores: Scores) -> tuple[Scores, Confusion]:
    """Each distinct score, highest first, and the counts when everything at or above it is called."""
    order = np.argsort(-scores, kind="stable")
    last_of_ties = np.flatnonzero(np.append(np.diff(scores[order]) != 0, True))
    true = np.cumsum(labels[order])[last_of_ties]
    false = last_of_ties + 1 - true
    return scores[order][last_of_ties], Confusion(true, false, true[-1] - true, false[-1] - false)


def auroc(counts: Confusion) -> float:
    """From the counts of a `sweep`."""
    return float(np.trapezoid(np.append(0, counts.recall), np.append(0, 1 - counts.specificity)))


def auprc(counts: Confusion) -> float:
    """Average precision, from the counts of a `sweep`."""
    return float(np.sum(np.diff(counts.recall, prepend=0) * counts.precision))


def summary(labels: Labels, scores: Scores, threshold: float) -> dict[str, float]:
    at_threshold, (_, curve) = confusion(labels, scores >= threshold), sweep(labels, scores)
    figures = {name: float(getattr(at_threshold, name)) for name in ("precision", "recall", "specificity", "f1", "mcc")}
    return figures | {"auroc": auroc(curve), "auprc": auprc(curve)}
