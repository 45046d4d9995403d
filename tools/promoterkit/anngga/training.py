"""Trains an ANN-GA model: Levenberg-Marquardt, the genetic algorithm, and then the network that places TSSs."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga.genetic import accuracies, evolve
from promoterkit.anngga.levenberg_marquardt import Labelled, fit
from promoterkit.anngga.network import promoter_score, targets_of
from promoterkit.anngga.placer_training import train_placer
from promoterkit.anngga.scoring import batched_outputs
from promoterkit.anngga.settings import Settings
from promoterkit.errors import DataError, UsageError
from promoterkit.formats.files import sha256
from promoterkit.formats.sequence_dataset import SPLITS, TEST, TRAIN, VALIDATION
from promoterkit.formats.signal_dataset import SignalDataset, Vectors, load_signal_dataset
from promoterkit.formats.signal_model import SignalModel, weight_count
from promoterkit.resources import progress_bar
from promoterkit.stats.metrics import confusion, summary

log = logging.getLogger(__name__)

MOST_WEIGHTS = 6000  # each step solves a dense system of this size
THRESHOLD = 0.5
STAGES = ("levenberg-marquardt", "genetic algorithm")
FROM_DATASET = ("organism", "probe_spacing", "tss_profile", "contigs", "split_sha256")


def train(path: Path, settings: Settings, seed: int, threads: int) -> SignalModel:
    dataset = load_signal_dataset(path)
    sizes = [dataset.info["probes"], *settings.hidden, 2]
    _check(path, dataset, sizes, settings)
    random = np.random.default_rng(seed)
    centre = dataset.vectors[dataset.split == TRAIN].mean(axis=0, dtype=float).astype(np.float32)
    centre = (centre + centre[::-1]) / 2 if settings.mirrored else centre
    parts = [(dataset.vectors[rows] - centre, dataset.labels[rows]) for rows in dataset.split == np.c_[: len(SPLITS)]]

    shown = [
        _half_reversed(parts[split], random) if settings.mirrored else parts[split] for split in (TRAIN, VALIDATION)
    ]
    fitted, history = fit(sizes, shown[TRAIN], shown[VALIDATION], settings, random, threads)
    weights, fitness = _tune(fitted, sizes, parts[VALIDATION], settings, random, threads)
    stages, held_out = [], {}
    for stage, network in zip(STAGES, (fitted, weights), strict=True):
        for split, (vectors, labels) in zip(SPLITS, parts, strict=True):
            if len(labels):
                output = batched_outputs(network, sizes, vectors, settings.mirrored)
                stages.append({"stage": stage, "split": split, **stage_figures(output, labels)})
                if network is weights and split != SPLITS[TRAIN]:
                    held_out[split] = summary(labels, promoter_score(output), THRESHOLD)
    _log_stages(stages)

    placer = train_placer(dataset, sizes, settings, random, threads)
    info = {key: dataset.info[key] for key in FROM_DATASET} | {
        "sizes": sizes,
        "mirrored": settings.mirrored,
        "negatives": ["other probes"],
        "thresholds": {"window": THRESHOLD, "scan": placer.threshold},
        "scan": placer.scan,
        "held_out": held_out | placer.held_out,
        "history": history,
        "fitness": fitness,
        "stages": stages,
        "settings": asdict(settings),
        "seed": seed,
        "data": {"dataset": sha256(path)},
    }
    return SignalModel(info, centre, weights, placer.weights)


def stage_figures(output: Vectors, labels: NDArray[np.bool_]) -> dict[str, float]:
    """Membership is the distance to the other class's target over the sum of both, for correct vectors."""
    called = promoter_score(output) >= THRESHOLD
    counts = confusion(labels, called)
    to_own, to_other = (np.linalg.norm(output - targets_of(each), axis=0) for each in (labels, ~labels))
    membership = (to_other / (to_own + to_other))[called == labels]
    return {
        "accuracy": float(np.mean(called == labels)),
        "sensitivity": float(counts.recall),
        "specificity": float(counts.specificity),
        "membership": float(membership.mean()) if len(membership) else 0.0,
    }


def _check(path: Path, dataset: SignalDataset, sizes: list[int], settings: Settings) -> None:
    if weight_count(sizes) > MOST_WEIGHTS:
        raise UsageError(
            f"a network of {'-'.join(map(str, sizes))} units has {weight_count(sizes):,} weights, and the limit is "
            f"{MOST_WEIGHTS:,}; choose smaller --hidden layers"
        )
    if settings.elite > settings.population:
        raise UsageError("--elite cannot be larger than --population")
    tss_splits = dataset.stretches.split[dataset.stretches.tss // dataset.info["probe_spacing"]]
    for split in (TRAIN, VALIDATION):
        if len(np.unique(dataset.labels[dataset.split == split])) < 2 or split not in tss_splits:
            raise DataError(f"{path}: its {SPLITS[split]} part lacks one of the classes; encode it with more TSSs")
    if not np.any(dataset.split == TEST):
        log.warning("The dataset has no test part, so none of the figures is held out")


def _half_reversed(part: Labelled, random: np.random.Generator) -> Labelled:
    vectors, labels = part
    return np.where(random.random((len(labels), 1)) < 0.5, vectors[:, ::-1], vectors), labels


def _tune(
    fitted: Vectors,
    sizes: list[int],
    validation: Labelled,
    settings: Settings,
    random: np.random.Generator,
    threads: int,
) -> tuple[Vectors, list[dict[str, Any]]]:
    if not settings.generations:
        return fitted, []
    records: list[dict[str, Any]] = []
    with progress_bar("Genetic algorithm", "generation", settings.generations + 1) as progress:
        for population, fitness in evolve(
            fitted, lambda each: accuracies(each, sizes, *validation, settings.mirrored, threads), settings, random
        ):
            best = population[0]
            records.append({"generation": len(records), "best": float(fitness[0]), "mean": float(fitness.mean())})
            progress.update()
    return best, records


def _log_stages(stages: list[dict[str, Any]]) -> None:
    for row in [{key: key for key in stages[0]}, *stages]:
        stage, split, *figures = (f"{cell:.2%}" if isinstance(cell, float) else cell for cell in row.values())
        log.info(f"{stage:<21}{split:<11}" + "".join(f"{figure:>13}" for figure in figures))
