"""95% confidence intervals. An estimate is `{"value", "low", "high"}`, with None for what the data cannot tell."""

from collections.abc import Callable, Collection, Mapping

import numpy as np
from numpy.typing import NDArray

Estimate = dict[str, float | None]
Weights = NDArray[np.int64]
Figures = dict[str, float]

Z = 1.959964
FEWEST_RESAMPLES, MOST_RESAMPLES, ROW_BUDGET = 200, 1000, 20_000_000


def share(count: int, total: int) -> Estimate:
    """A proportion with Wilson's interval."""
    if not total:
        return {"value": None, "low": None, "high": None}
    middle = (count + Z**2 / 2) / (total + Z**2)
    half = Z * (count * (total - count) / total + Z**2 / 4) ** 0.5 / (total + Z**2)
    return {
        "value": count / total,
        "low": middle - half if count else 0.0,
        "high": middle + half if count < total else 1.0,
    }


def rate(count: int, extent: float) -> Estimate:
    """A count for each unit of `extent`, with the Poisson score interval."""
    middle, half = count + Z**2 / 2, Z * (count + Z**2 / 4) ** 0.5
    return {
        "value": count / extent,
        "low": (middle - half) / extent if count else 0.0,
        "high": (middle + half) / extent,
    }


def bootstrap(statistic: Callable[[Weights], Figures], groups: NDArray[np.int64], seed: int) -> dict[str, Estimate]:
    """Percentile intervals. Rows of one group are not independent, so they are drawn together.

    `statistic` is told how often each row was drawn, and gives NaN for a figure that is then undefined.
    """
    names, group_of = np.unique(groups, return_inverse=True)
    random = np.random.default_rng(seed)
    resamples = [
        statistic(np.bincount(random.integers(len(names), size=len(names)), minlength=len(names))[group_of])
        for _ in range(np.clip(ROW_BUDGET // len(groups), FEWEST_RESAMPLES, MOST_RESAMPLES))
    ]
    figures = statistic(np.ones(len(groups), np.int64))
    return {name: _estimate(value, [each[name] for each in resamples]) for name, value in figures.items()}


def no_narrower_than(estimates: Mapping[str, Estimate], closed_forms: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """Resampling is too sure when a count is small, and the closed forms are when rows depend on each other."""
    widened = dict(estimates)
    for name, closed in closed_forms.items():
        ends = [end for each in (estimates[name], closed) for end in (each["low"], each["high"]) if end is not None]
        widened[name] = {"value": closed["value"], "low": min(ends, default=None), "high": max(ends, default=None)}
    return widened


def _estimate(value: float, resampled: Collection[float]) -> Estimate:
    defined = [each for each in resampled if not np.isnan(each)]
    low, high = np.percentile(defined, [2.5, 97.5]).tolist() if defined else (0, 0)
    # A faultless sample resamples to itself, which says nothing about the next one.
    if np.isnan(value) or np.isclose(low, high):
        low = high = None
    return {"value": None if np.isnan(value) else float(value), "low": low, "high": high}
