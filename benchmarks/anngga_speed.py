"""Times the training of the ANN-GA on yeast beside SciPy's least_squares followed by PyGAD."""

import contextlib
import time
from itertools import islice

import numpy as np
import pygad
from scipy.optimize import least_squares
from threadpoolctl import threadpool_limits

from common import run_parts
from promoterkit import api
from promoterkit.anngga.genetic import accuracies, evolve, variants
from promoterkit.anngga.levenberg_marquardt import steps
from promoterkit.anngga.network import initial_weights, jacobian, outputs, promoter_score, targets_of
from promoterkit.anngga.settings import PRESETS
from promoterkit.formats.signal_dataset import load_signal_dataset

SIZES, SETTINGS, STEPS, THREADS = [41, 20, 10, 2], PRESETS["paper"], 10, 2
SOLVERS = {"lm": {"method": "lm"}, "trf": {"method": "trf"}, "trf_lsmr": {"method": "trf", "tr_solver": "lsmr"}}
LONGEST_SOLVE = 25


class Stop(Exception):
    pass


def ours(start, training, validation):
    began = time.perf_counter()
    with threadpool_limits(1):
        *_, (weights, loss) = islice(steps(start, SIZES, training[0], targets_of(training[1]), 0, THREADS), STEPS)
        fitted = time.perf_counter()
        random = np.random.default_rng(1)
        list(evolve(weights, lambda each: accuracies(each, SIZES, *validation, False, THREADS), SETTINGS, random))
    return weights, loss, fitted - began, time.perf_counter() - fitted


def scipy_seconds(start, training, loss, solver):
    """Until the loss is as low as ours; None if that takes too long."""
    vectors, targets, began, reached = training[0].astype(float), targets_of(training[1]), time.perf_counter(), []

    def residuals(weights):
        errors = (outputs(weights, SIZES, vectors) - targets).ravel()
        if np.mean(errors**2) <= loss:
            reached.append(time.perf_counter() - began)
        if reached or time.perf_counter() - began > LONGEST_SOLVE:
            raise Stop
        return errors

    with threadpool_limits(THREADS), contextlib.suppress(Stop):
        least_squares(residuals, start.astype(float), lambda weights: jacobian(weights, SIZES, vectors)[1].T, **solver)
    return round(reached[0], 2) if reached else None


def pygad_seconds(weights, validation):
    def fitness(_search, solution, _index):
        scores = promoter_score(outputs(solution.astype(np.float32), SIZES, validation[0]))
        return np.mean((scores >= 0.5) == validation[1])

    began = time.perf_counter()
    pygad.GA(
        num_generations=SETTINGS.generations,
        num_parents_mating=SETTINGS.population // 2,
        fitness_func=fitness,
        initial_population=variants(weights, SETTINGS.population, SETTINGS.spread, np.random.default_rng(1)),
        parent_selection_type="rank",
        crossover_type="scattered",
        mutation_type="random",
        mutation_num_genes=round(SETTINGS.mutation_rate * len(weights)),
        random_mutation_min_val=-0.01,
        random_mutation_max_val=0.01,
        keep_elitism=SETTINGS.elite,
        random_seed=1,
        suppress_warnings=True,
    ).run()
    return time.perf_counter() - began


def beside_peers(path):
    dataset = load_signal_dataset(path)
    training, validation = ((dataset.vectors[dataset.split == n], dataset.labels[dataset.split == n]) for n in (0, 1))
    start = initial_weights(SIZES, np.random.default_rng(1))
    weights, loss, *_ = ours(start, training, validation)
    solvers = {name: scipy_seconds(start, training, loss, solver) for name, solver in SOLVERS.items()}
    best = min((name for name in solvers if solvers[name]), key=solvers.get)
    rounds = [
        (
            *ours(start, training, validation)[2:],
            scipy_seconds(start, training, loss, SOLVERS[best]),
            pygad_seconds(weights, validation),
        )
        for _ in range(5)
    ]
    fitting, evolving, peer_fitting, peer_evolving = np.median(rounds, axis=0).tolist()
    solvers[best] = peer_fitting
    return {
        "vectors": len(training[1]) + len(validation[1]),
        "loss": round(loss, 4),
        "generations": SETTINGS.generations,
        "levenberg_marquardt_seconds": round(fitting, 2),
        "genetic_algorithm_seconds": round(evolving, 2),
        "scipy_seconds": solvers,
        "pygad_seconds": round(peer_evolving, 2),
        "times_as_fast_as_best_solver_and_pygad": round((peer_fitting + peer_evolving) / (fitting + evolving), 1),
    }


def training_beside_peers(arguments, scratch):
    genome, genes = (arguments.data / "genomes" / f"sacCer3.{kind}.gz" for kind in ("fa", "gff3"))
    signal = arguments.data / "signal" / "sacCer3_mnase_rep1_occupancy_10bp.bedGraph.gz"
    api.encode(signal=signal, tss=genes, genome=genome, preset="paper", output=scratch / "dataset")
    return beside_peers(scratch / "dataset")


if __name__ == "__main__":
    run_parts(__doc__, "anngga", training_beside_peers)
