import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from dna import COMMAND, DATASET, GENOME, MODEL, random_dna, rows_in, run_watched, save_fasta
from promoterkit import api
from promoterkit.formats.sequence_dataset import VALIDATION, load_sequence_dataset
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.inference.window_scores import WindowScorer

TINY = "filters: 8\ndepth: 0\nlstm_units: 4\ndense_units: 8\nbatch_size: 32\nlearning_rate: 1e-2\n"


def toy_dataset(folder, promoters=200, negatives=200, length=60):
    """Its promoters have a TATA box."""
    boxed = [random_dna(20, seed) + "GTATAAAAGG" + random_dna(length - 30, seed + 1) for seed in range(promoters)]
    plain = [random_dna(length, [1, seed]) for seed in range(negatives)]
    api.encode(
        positives=save_fasta(folder / "p.fa", enumerate(boxed)),
        negatives=save_fasta(folder / "n.fa", enumerate(plain)),
        output=folder / "d.npz",
    )
    return folder / "d.npz"


def same_weights(first, second):
    return all(np.array_equal(array, second.weights[name]) for name, array in first.weights.items())


def test_a_killed_training_resumes_to_the_weights_of_an_unbroken_one(tmp_path):
    (tmp_path / "tiny.yaml").write_text(TINY)
    command = "train-cnnlstm", toy_dataset(tmp_path), "--settings", tmp_path / "tiny.yaml", "--epochs", 20
    command += "--threads", 1, "-o"
    messages, _, busy = run_watched(*command, tmp_path / "unbroken.npz", home=tmp_path / "home")
    assert messages.startswith("Training on the CPU, with 1 thread\n")
    assert busy < 1.1

    output = tmp_path / "out" / "resumed.npz"
    with subprocess.Popen([*COMMAND, *map(str, command), output], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "epoch 3/20" in line)
        process.kill()
    assert process.returncode == -signal.SIGKILL and not output.exists()
    messages, *_ = run_watched(*command, output, home=tmp_path / "home")
    assert messages.startswith("Resuming") and "epoch 2/20" not in messages and "epoch 20/20" in messages
    assert not list(output.parent.glob("*checkpoint*"))

    unbroken, resumed = load_sequence_model(tmp_path / "unbroken.npz"), load_sequence_model(output)
    assert [row["loss"] for row in resumed.info["history"]] == [row["loss"] for row in unbroken.info["history"]]
    assert same_weights(resumed.window, unbroken.window)
    assert resumed.info["held_out"]["test"]["mcc"] > 0.85


def test_the_seed_decides_within_one_process_too(train, tmp_path):
    dataset, settings = toy_dataset(tmp_path), TINY + "architecture: cnn\nepochs: 1"
    first, other, again = (train(dataset, settings, "--seed", seed)[0].window for seed in (1, 2, 1))
    assert same_weights(first, again) and not same_weights(first, other)


def test_the_papers_recipe_stops_early_and_keeps_its_best_epoch(train, tmp_path):
    path = toy_dataset(tmp_path, 40, 40)
    settings = "architecture: cnn\ndropout: 0\nlearning_rate: 0.02\npatience: 2\nkernels: 2"
    model, _ = train(path, settings, "--preset", "paper-tata")
    losses, dataset = [row["validation_loss"] for row in model.info["history"]], load_sequence_dataset(path)
    assert np.argmin(losses) + 3 == len(losses) < 50
    rows = dataset.split == VALIDATION
    logits = WindowScorer(model).logits(dataset.windows[rows])
    assert np.logaddexp(0, np.where(dataset.labels[rows], -logits, logits)).mean() == pytest.approx(min(losses), 1e-4)
    assert model.info["thresholds"] == {"window": 0.5}


@pytest.mark.parametrize("promoters, negatives", [(120, 6000), (6000, 120)])
def test_heavy_imbalance_still_learns_both_classes(train, tmp_path, promoters, negatives):
    model, _ = train(
        toy_dataset(tmp_path, promoters, negatives), TINY + "architecture: cnn\nepochs: 6\nepoch_size: 512"
    )
    assert min(model.info["held_out"]["test"][figure] for figure in ("recall", "specificity")) >= 0.8


def test_a_loss_that_turns_nan_gets_one_line_and_leaves_nothing(refused, tmp_path):
    Path("wild.yaml").write_text("architecture: cnn\nlearning_rate: 1e9")
    line = refused("train-cnnlstm", toy_dataset(tmp_path), "--settings", "wild.yaml", "-o", "m.npz")
    assert "NaN" in line and "learning_rate" in line


def test_starting_from_a_scanning_model_without_a_genome(train, tmp_path):
    start = load_sequence_model(MODEL)
    model, messages = train(toy_dataset(tmp_path, length=300), "epochs: 1\nfilters: 99", "--init", MODEL)
    assert "will not scan" in messages and set(model.networks) == {"window"}
    assert model.window.layers == start.window.layers
    assert model.info["settings"]["filters"] == start.info["settings"]["filters"]
    first = [each.window.weights["0.0.kernel"].ravel() for each in (start, model)]
    assert 0.95 < np.corrcoef(first)[0, 1] < 1
    assert set(start.seen) < set(model.seen)


def test_starting_from_a_scanning_model_with_a_genome_gives_one_that_scans(train, run):
    model, messages = train(DATASET, "epochs: 1\nmining_rounds: 0", "--init", MODEL)
    assert "has seen" in messages
    assert "mined" in model.info["negatives"] and {"scan_validation", "scan_test"} <= set(model.info["held_out"])
    assert not same_weights(model.networks["screen"], load_sequence_model(MODEL).networks["screen"])
    assert len(rows_in(run("scan", GENOME, "--model", "m.npz", "--regions", "chr1:1-200000").out)) > 10


def test_a_start_with_another_window_is_refused(refused, tmp_path):
    assert "reads -249..50" in refused("train-cnnlstm", toy_dataset(tmp_path), "--init", MODEL, "-o", "m.npz")


def test_ten_promoters_and_one_class_are_refused_before_training(tmp_path):
    with pytest.raises(api.DataError, match="10 promoters are too few"):
        toy_dataset(tmp_path, promoters=10)
    with pytest.raises(api.DataError, match="would have no negatives"):
        toy_dataset(tmp_path, negatives=1)
    with pytest.raises(api.UsageError, match="--negatives"):
        api.encode(positives=tmp_path / "p.fa", output=tmp_path / "d.npz")


@pytest.mark.parametrize(
    "text, words",
    [
        ("filter: 8", "no setting 'filter'"),
        ("filters: many", "filters takes a whole number"),
        ("filters: 8.5", "filters takes a whole number"),
        ("filters: [8, 16]", "filters takes a whole number"),
        ("filters:", "has no value"),
        ("kernels: []", "has no value"),
        ("dropout: 1", "from 0 to 0.9"),
        ("dropout: .nan", "from 0 to 0.9"),
        ("architecture: transformer", "one of cnn-lstm"),
        ("filters: [8", "not valid YAML"),
        ("filters:8", "holds no settings"),
        ("", "holds no settings"),
        ("epochs: 2024-13-45", "not valid YAML"),
        ("pool: 20\ndepth: 4", "leaves nothing"),
    ],
)
def test_faulty_settings_are_refused_before_any_epoch(run, text, words):
    Path("settings.yaml").write_text(text)
    messages = run("train-cnnlstm", DATASET, "--settings", "settings.yaml", "-o", "m.npz", code=1).err
    assert words in messages.splitlines()[-1] and "epoch 1" not in messages


def test_a_motif_that_differs_only_in_its_exact_place_is_learned(train, tmp_path):
    def boxed(place, seeds):
        return enumerate(random_dna(place, [0, n]) + "GTATAAAAGG" + random_dna(50 - place, [1, n]) for n in seeds)

    positives = save_fasta(tmp_path / "p.fa", boxed(20, range(300)))
    negatives = save_fasta(tmp_path / "n.fa", boxed(21, range(300, 600)))
    api.encode(positives=positives, negatives=negatives, output=tmp_path / "d.npz")
    model, _ = train(tmp_path / "d.npz", TINY + "architecture: cnn\nepochs: 4")
    assert model.info["held_out"]["test"]["mcc"] > 0.9
