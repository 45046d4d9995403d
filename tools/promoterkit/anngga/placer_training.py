"""Trains the network that places TSSs, and turns its peaks into probabilities."""

import logging
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga.levenberg_marquardt import Labelled, fit
from promoterkit.anngga.scanning import CALL_SPACING, TOLERANCE, peaks_of, placer_logits, probability
from promoterkit.anngga.settings import Settings
from promoterkit.anngga.signal import Positions, cut_vectors
from promoterkit.formats.sequence_dataset import SPLITS, TEST, TRAIN, VALIDATION
from promoterkit.formats.signal_dataset import SignalDataset, Stretches, Vectors
from promoterkit.sequence.windows import on_one_line
from promoterkit.stats.calibration import fit_scale, steady_threshold
from promoterkit.stats.call_matching import call_curve, offsets_from_tss

log = logging.getLogger(__name__)

MOST_VECTORS = 20_000
JITTER = 35
NEAR = 600


class Placer(NamedTuple):
    weights: Vectors
    threshold: float
    scan: dict[str, Any]
    held_out: dict[str, Any]


def train_placer(
    dataset: SignalDataset, sizes: list[int], settings: Settings, random: np.random.Generator, threads: int
) -> Placer:
    stretches, spacing = dataset.stretches, dataset.info["probe_spacing"]
    counts = (min(MOST_VECTORS, max(200, int(np.sum(dataset.split == split)))) for split in (TRAIN, VALIDATION))
    training, validation = (_examples(stretches, split, n, spacing, sizes[0], random) for split, n in enumerate(counts))
    weights, _ = fit(
        sizes, training, validation, replace(settings, weight_decay=Settings.weight_decay), random, threads
    )

    calls = {}
    for split in (VALIDATION, TEST):
        values = np.where(stretches.split == split, stretches.values, np.nan)
        positions, strands, logits = peaks_of(placer_logits(weights, sizes, values, spacing, threads), spacing)
        calls[split] = on_one_line(positions, strands), logits, on_one_line(*_tss_in(stretches, split, spacing))
    line, logits, tss = calls[VALIDATION]
    calibration = list(fit_scale(logits, np.abs(offsets_from_tss(line, tss)) <= TOLERANCE))
    curve = call_curve(line, probability(logits, calibration), tss, TOLERANCE)
    threshold = steady_threshold(curve.threshold, curve.f1)

    held_out = {}
    for split, (line, logits, tss) in calls.items():
        if len(tss):
            called = probability(logits, calibration) >= threshold
            at = call_curve(line[called], np.ones(called.sum()), tss, TOLERANCE)
            figures = {name: float(getattr(at, name)[0]) for name in ("precision", "recall", "f1")}
            held_out[f"scan_{SPLITS[split]}"] = figures | {"tss": len(tss)}
            log.info(f"Scan of the {SPLITS[split]} part: " + ", ".join(f"{k} {v:.3f}" for k, v in figures.items()))
    scan = {"tolerance": TOLERANCE, "spacing": CALL_SPACING, "calibration": calibration}
    return Placer(weights, threshold, scan, held_out)


def _tss_in(stretches: Stretches, split: int, spacing: int) -> tuple[Positions, NDArray[np.int8]]:
    rows = stretches.split[stretches.tss // spacing] == split
    return stretches.tss[rows], stretches.tss_strand[rows]


def _examples(
    stretches: Stretches, split: int, count: int, spacing: int, probes: int, random: np.random.Generator
) -> Labelled:
    """A third each: TSSs, places near one on either strand, and places anywhere. All read 5' to 3'."""
    third = count // 3
    tss, tss_strand = _tss_in(stretches, split, spacing)
    chosen = random.integers(len(tss), size=2 * third)
    reach = np.repeat([JITTER, NEAR], third)
    anywhere = random.choice(np.flatnonzero(stretches.split == split), third) * spacing
    positions = np.concatenate([tss[chosen] + random.integers(-reach, reach + 1), anywhere])
    positions[2 * third :] += random.integers(spacing, size=third)
    strands = np.concatenate([tss_strand[chosen[:third]], random.choice(np.array([1, -1], np.int8), 2 * third)])
    labels = np.arange(3 * third) < third
    distance = np.abs(offsets_from_tss(on_one_line(positions, strands), on_one_line(tss, tss_strand)))
    vectors, usable = cut_vectors(stretches.values, positions, spacing, probes)
    vectors[strands < 0] = vectors[strands < 0, ::-1]
    keep = usable & (labels | (distance > TOLERANCE))
    return vectors[keep], labels[keep]
