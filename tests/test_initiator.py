import numpy as np
import pytest

from promoterkit.cnnlstm.initiator import add_initiator
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.formats.shipped import shipped_models
from promoterkit.inference.mutant_runner import MutantRunner
from promoterkit.inference.runtime import Runner
from promoterkit.stats import metrics
from toy_model import TSS, random_windows, toy_model

LABELS = np.arange(2000) < 1000


def windows_with(initiator, seed):
    """Most promoters and some negatives have the TATA box that the toy model looks for."""
    windows = random_windows(np.random.default_rng(seed + 9).random(len(LABELS)) < np.where(LABELS, 0.8, 0.3), seed)
    if initiator:
        windows[LABELS, TSS - 1 : TSS + 1] = 1, 0
    return windows


@pytest.mark.parametrize(("exact_tss", "gain"), [(True, (0.05, 0.3)), (False, (-0.02, 0.02))])
def test_the_matrix_helps_where_tss_are_exact_and_does_no_harm_elsewhere(exact_tss, gain):
    network, (train, validation, test) = toy_model().window, (windows_with(exact_tss, seed) for seed in range(3))
    before = metrics.summary(LABELS, Runner(network)(test), 0)["auroc"]
    add_initiator(network, train[LABELS], validation, LABELS)
    assert gain[0] < metrics.summary(LABELS, Runner(network)(test), 0)["auroc"] - before < gain[1]


def test_mutants_and_stored_models_keep_the_matrix(tmp_path):
    model, windows = load_sequence_model(shipped_models()["yeast"]), windows_with(True, 0)[:4]
    plain = Runner(model.window)(windows)
    model.window.weights["initiator"] = np.random.default_rng(0).normal(size=(7, 5)).astype(np.float32)
    model.save(tmp_path / "model")
    network, span = load_sequence_model(tmp_path / "model").window, range(TSS - 5, TSS + 5)
    runner, fast = Runner(network), MutantRunner(network)(windows, span)
    assert np.abs(runner(windows) - plain).max() > 0.1
    for column, place in enumerate(span):
        mutants = windows.copy()
        mutants[:, place] ^= 2
        np.testing.assert_allclose(fast[:, column, 1], runner(mutants), atol=1e-3)
