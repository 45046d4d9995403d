"""Scores the calls of scans against known TSSs, over the part of a genome that was scanned."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from promoterkit.formats.regions import Region
from promoterkit.inference.peaks import spaced_best
from promoterkit.report.classification import thinned
from promoterkit.report.placed_sites import Calls, Placed, place_on_genome
from promoterkit.sequence.annotated_genome import AnnotatedGenome, log_left_out
from promoterkit.stats.call_matching import Positions, call_curve, offsets_from_tss
from promoterkit.stats.intervals import Figures, Weights, bootstrap, no_narrower_than, rate, share
from promoterkit.stats.metrics import Scores, f1, ratio

METRICS = {"precision": "Precision", "recall": "Recall", "f1": "F1", "false_calls_per_mb": "False calls per Mb"}
USUAL_SPACING = 200
RESAMPLED_BLOCK = 50_000
DISTANCES = (0, 5, 10, 25, 50, 100, 250, 500)
OFFSET_BINS = 51


def assess_scans(
    paths: Mapping[str, Path],
    genome: AnnotatedGenome,
    regions: Sequence[Region],
    tolerance: int,
    spacing: int | None,
    threshold: float | None,
    seed: int,
) -> dict[str, Any]:
    spacing = spacing or max(USUAL_SPACING, tolerance)
    tss, scans = Placed(genome.tss), {label: Calls(path) for label, path in paths.items()}
    megabases = place_on_genome(genome, regions, tss, list(scans.values())) / 1e6
    log_left_out(genome.left_out + tss.left_out)
    entries, notes = [], []
    for label, calls in scans.items():
        calls.conclude(genome)
        kept = spaced_best(calls.line, calls.scores, spacing)
        calls.left_out[f"within {spacing:,} bp of a better call"] = len(calls.line) - len(kept)
        figures = _assess(calls.line[kept], calls.scores[kept], tss.line, megabases, tolerance, threshold or 0, seed)
        entries.append({"label": label, **figures, "left_out": dict(+calls.left_out)})
        log_left_out(+calls.left_out, f"calls of {label}")
        if not figures["calls"]:
            notes.append(f"{label} has no call to score, so its precision is undefined.")
        elif calls.tss_on_silent_contigs > len(tss.line) / 10:
            notes.append(
                f"{label} has no call on contigs that hold {calls.tss_on_silent_contigs:,} of the TSSs. "
                "If only part of the genome was scanned, name it with --regions."
            )
        if calls.on_unannotated_contigs > len(calls.line) / 10:
            notes.append(
                f"{label} has {calls.on_unannotated_contigs:,} calls on contigs without a known TSS, and they count as "
                "false. If the annotation covers only part of the genome, name it with --regions."
            )
    return {
        "tolerance": tolerance,
        "spacing": spacing,
        "threshold": threshold,
        "megabases": megabases,
        "tss": len(tss.line),
        "tss_left_out": dict(genome.left_out + tss.left_out),
        "scans": entries,
        "notes": notes,
    }


def _assess(
    calls: Positions, scores: Scores, tss: Positions, megabases: float, tolerance: int, threshold: float, seed: int
) -> dict[str, Any]:
    called = calls[scores >= threshold]
    offsets, tss_distances = offsets_from_tss(called, tss), np.abs(offsets_from_tss(tss, called))
    right, found = np.abs(offsets) <= tolerance, tss_distances <= tolerance

    def statistic(weights: Weights) -> Figures:
        of_calls, of_tss = np.split(weights, [len(called)])
        precision, recall = ratio(of_calls @ right, of_calls.sum()), ratio(of_tss @ found, of_tss.sum())
        false_rate = of_calls @ ~right / megabases
        return {"precision": precision, "recall": recall, "f1": f1(precision, recall), "false_calls_per_mb": false_rate}

    closed_forms = {
        "precision": share(int(right.sum()), len(called)),
        "recall": share(int(found.sum()), len(tss)),
        "false_calls_per_mb": rate(int(np.sum(~right)), megabases),
    }
    blocks = np.concatenate([called, tss]) // RESAMPLED_BLOCK
    return {
        "calls": len(called),
        "right_calls": int(right.sum()),
        "found_tss": int(found.sum()),
        "metrics": no_narrower_than(bootstrap(statistic, blocks, seed), closed_forms),
        **_over_thresholds(calls, scores, tss, megabases, tolerance),
        "distance": _distances(offsets[right], tolerance),
        "by_tolerance": [
            {
                "tolerance": within,
                "precision": share(int(np.sum(np.abs(offsets) <= within)), len(called))["value"],
                "recall": float(np.mean(tss_distances <= within)),
            }
            for within in sorted({*DISTANCES, tolerance})
        ],
    }


def _over_thresholds(calls: Positions, scores: Scores, tss: Positions, megabases: float, within: int) -> dict[str, Any]:
    curve = call_curve(calls, scores, tss, within)
    false_rate = curve.false_calls / megabases
    columns = {"threshold": curve.threshold, "precision": curve.precision, "recall": curve.recall}
    best, half = int(curve.f1.argmax()), np.flatnonzero(curve.recall >= 0.5)
    return {
        "best_f1": {"value": float(curve.f1[best]), "threshold": float(curve.threshold[best]) if len(calls) else None},
        "false_calls_per_mb_at_half_recall": float(false_rate[half[0]]) if len(half) else None,
        "curve": thinned(columns | {"false_calls_per_mb": false_rate}, "recall", "false_calls_per_mb"),
    }


def _distances(offsets: Positions, tolerance: int) -> dict[str, Any]:
    """Of the right calls. The histogram's bins hold equal numbers of positions, and one is centred on the TSS."""
    width = -(-(2 * tolerance + 1) // OFFSET_BINS) | 1
    reach = (tolerance + width // 2) // width
    edges = (np.arange(-reach, reach + 2) - 0.5) * width
    return {
        "median": float(np.median(np.abs(offsets))) if len(offsets) else None,
        "edges": edges.tolist(),
        "calls": np.histogram(offsets, edges)[0].tolist(),
    }
