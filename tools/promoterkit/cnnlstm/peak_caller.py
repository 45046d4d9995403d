"""Fits what turns a scan's candidates into calibrated calls, on the validation part of the genome."""

import numpy as np

from promoterkit.cnnlstm.mining import Loci, Territory
from promoterkit.formats.archive import Info
from promoterkit.inference.candidates import NETWORK_COLUMNS, CandidateFinder, Candidates, Evidence
from promoterkit.inference.peaks import spaced_best
from promoterkit.inference.scanner import call_scores
from promoterkit.sequence.windows import on_one_line
from promoterkit.stats.calibration import fit_logistic, fit_scale, steady_threshold
from promoterkit.stats.call_matching import CallCurve, call_curve
from promoterkit.stats.metrics import Labels

CANDIDATES_PER_TSS, FEWEST_CANDIDATES_PER_MB = 6, 150
MEAN_PENALTY, DONOR_PENALTY, OTHER_PENALTY = 0.3, 3.0, 80.0


def fit_peak_caller(finder: CandidateFinder, validation: Territory) -> tuple[Info, float, dict[str, float]] | None:
    """A model's `scan` description, threshold and figures, or None if the screen finds nothing to learn from."""
    _, heights = validation.peaks(finder.screen)
    wanted = max(
        CANDIDATES_PER_TSS * len(validation.tss.position), int(FEWEST_CANDIDATES_PER_MB * validation.megabases)
    )
    gate = float(heights[:wanted].min(initial=np.inf))
    found = find_candidates(finder, validation, gate)
    right = validation.is_right(Loci(found.position, found.strand))
    if right.all() or not right.any():
        return None
    weights, bias = _weigh(found.evidence, right)
    logits = found.evidence @ weights + bias
    # Scores are calibrated for the calls that are left once close neighbours have given way.
    calls = spaced_best(on_one_line(found.position, found.strand), logits, validation.spacing)
    slope, shift = fit_scale(logits[calls], right[calls])
    scan = {
        "tolerance": validation.tolerance,
        "spacing": validation.spacing,
        "gate": gate,
        "weights": (weights * slope).tolist(),
        "bias": bias * slope + shift,
        "screen_scale": fit_scale(found.evidence[:, 0], right),
    }
    curve = scan_curve(scan, found, validation)
    threshold = round(steady_threshold(curve.threshold, curve.f1), 3)
    return scan, threshold, scan_figures(curve, threshold, validation)


def scan_figures(curve: CallCurve, threshold: float, territory: Territory) -> dict[str, float]:
    at = np.flatnonzero(curve.threshold >= threshold)[-1:]
    figures = {name: float(getattr(curve, name)[at].sum()) for name in ("precision", "recall", "f1")}
    false_calls = float(curve.false_calls[at].sum() / territory.megabases)
    return figures | {
        "false_calls_per_mb": false_calls,
        "megabases": territory.megabases,
        "tss": len(territory.tss.position),
    }


def find_candidates(finder: CandidateFinder, territory: Territory, gate: float) -> Candidates:
    def of_chunk(start: int, end: int) -> Candidates:
        return finder.candidates(territory.bases, start, end, finder.screen_both(territory.bases, start, end), gate)

    return Candidates(*map(np.concatenate, zip(*territory.each_chunk(of_chunk), strict=True)))


def scan_curve(scan: Info, found: Candidates, territory: Territory) -> CallCurve:
    places, scores = on_one_line(found.position, found.strand), call_scores(scan, found.evidence)
    calls = spaced_best(places, scores, territory.spacing)
    return call_curve(places[calls], scores[calls], on_one_line(*territory.tss), territory.tolerance)


def _weigh(evidence: Evidence, right: Labels) -> tuple[Evidence, float]:
    """Validation has few TSSs, so weights are pulled towards the networks' plain mean plus the splice donor."""
    mean = evidence[:, :NETWORK_COLUMNS].mean(1)
    penalty = [MEAN_PENALTY, *[OTHER_PENALTY] * (evidence.shape[1] - 1), DONOR_PENALTY]
    weights, bias = fit_logistic(np.column_stack([mean, evidence]), right, penalty)
    weights[1 : 1 + NETWORK_COLUMNS] += weights[0] / NETWORK_COLUMNS
    return weights[1:], bias
