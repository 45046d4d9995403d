"""Logistic regression, and the choice of a threshold."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from promoterkit.stats.metrics import Labels, Scores

NEAR_BEST = 0.985


def sigmoid(logits: ArrayLike) -> NDArray[np.float64]:
    return np.exp(-np.logaddexp(0, -np.asarray(logits, np.float64)))


def fit_logistic(features: Scores, labels: Labels, penalty: ArrayLike = 1.0) -> tuple[NDArray[np.float64], float]:
    """Weights and bias by Newton's method, with a ridge penalty on the weights of the standardised features."""
    mean, spread = features.mean(0, dtype=float), features.std(0, dtype=float) + 1e-9
    design = np.column_stack([(features - mean) / spread, np.ones(len(features))])
    ridge = np.append(np.broadcast_to(penalty, mean.shape), 1e-2)
    weights = np.zeros(design.shape[1])
    for _ in range(50):
        chance = sigmoid(design @ weights)
        curvature = (design.T * (chance * (1 - chance))) @ design + np.diag(ridge)
        step = np.linalg.solve(curvature, design.T @ (labels - chance) - ridge * weights)
        weights += step / max(1, np.abs(step).max())
    return weights[:-1] / spread, float(weights[-1] - (weights[:-1] / spread) @ mean)


def fit_scale(logits: Scores, labels: Labels) -> tuple[float, float]:
    """Platt's slope and bias. The slope stays positive, so the order of scores is kept."""
    (slope,), bias = fit_logistic(logits[:, None], labels, 0.1)
    return (float(slope), bias) if slope > 0 else (1.0, 0.0)


def steady_threshold(thresholds: Scores, merit: Scores) -> float:
    """The middle of the thresholds that do nearly best, which moves less between samples than the very best."""
    near = thresholds[merit >= merit.max() - (1 - NEAR_BEST) * abs(merit.max())]
    return float((near.min() + near.max()) / 2)
