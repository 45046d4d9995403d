from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy.special import logsumexp

from dna import DATASET, GENES, GENOME, MODEL, NEXT_BASE_MODEL, example_dna
from promoterkit import api
from promoterkit.cnnlstm.checkpoint import Checkpoint
from promoterkit.cnnlstm.readings import NEGATIVE_SHARE, draw_readings
from promoterkit.cnnlstm.settings import Settings, window_network
from promoterkit.formats.archive import read_info
from promoterkit.formats.bases import N, reverse_complement, to_bases
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.inference.runtime import Runner

TINY = "filters: 16\nlstm_units: 8\ndense_units: 16\n"


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    """The example's promoters against block negatives, by the number of blocks replaced."""
    folder = tmp_path_factory.mktemp("blocks")
    api.extract_promoters(genome=GENOME, tss=GENES, output=folder / "p.fa")
    for replaced in (12, 16):
        api.make_negatives(folder / "p.fa", method="blocks", replaced=replaced, output=folder / "n.fa")
        api.encode(positives=folder / "p.fa", negatives=folder / "n.fa", output=folder / f"{replaced}.npz")
    return {replaced: folder / f"{replaced}.npz" for replaced in (12, 16)}


def random_reader(twins, length, pool, blocks, replaced, spread):
    settings = Settings(architecture="next-base", kernels=(3,), filters=6, pool=pool, lstm_units=4, dense_units=6)
    network = window_network(settings, length, 20, {"blocks": blocks, "replaced": replaced})
    reader, rng = twins.build_reader(network), np.random.default_rng(0)
    for variable in reader.trainable_variables:
        variable.assign(rng.normal(0, spread, variable.shape))

    def gains(bases, strand, as_negative):
        return np.array(reader((bases, *(np.full(len(bases), flag, np.int32) for flag in (strand, as_negative)))))

    return replace(network, weights=twins.weights_of(reader) | twins.PLAIN_HEAD), gains


@pytest.mark.parametrize("pool", [1, 4, 5])
def test_no_prediction_sees_its_own_base_or_a_later_one(twins, pool):
    _, gains = random_reader(twins, 41, pool, 5, 3, spread=0.6)
    rng = np.random.default_rng(1)
    windows = rng.integers(0, 4, (41, 4, 41), np.uint8)
    for place in range(41):
        windows[place, :, :place], windows[place, :, place] = windows[place, 0, :place], range(4)
    chances = np.exp(np.diagonal(gains(windows.reshape(-1, 41), 1, 1).reshape(41, 4, 41), axis1=0, axis2=2)) / 4
    assert chances.std() > 0.05
    assert np.allclose(chances.sum(0), 1, atol=1e-5)


@pytest.mark.parametrize("blocks, replaced", [(10, 6), (7, 2), (6, 6)])
def test_the_score_follows_the_sum_over_every_choice_of_kept_blocks(twins, blocks, replaced):
    network, gains = random_reader(twins, 53, 5, blocks, replaced, spread=0.3)
    windows = np.random.default_rng(1).integers(0, 4, (60, 53), np.uint8)
    as_promoter, as_negative = (
        (gains(windows, 0, reading) + gains(reverse_complement(windows), 1, reading)[:, ::-1]) / 2 for reading in (0, 1)
    )
    block = np.arange(53) * blocks // 53
    choices = [as_negative[:, np.isin(block, kept)].sum(1) for kept in combinations(range(blocks), blocks - replaced)]
    exact = as_promoter.sum(1) - logsumexp(choices, axis=0)
    assert np.std(Runner(network)(windows) - exact) < 0.1 * exact.std()


def test_only_a_promoters_own_known_bases_are_predicted():
    rng = np.random.default_rng(0)
    promoters = rng.integers(0, 5, (2000, 300), np.uint8)
    (bases, opposite, negative), real = draw_readings(promoters, {"blocks": 20, "replaced": 12}, rng)
    own = np.where(opposite[:, None], reverse_complement(promoters), promoters)
    assert np.array_equal(bases[real], own[real]) and N not in bases[real]
    assert np.array_equal(real[negative == 0], own[negative == 0] != N)
    assert set(real[negative == 1].reshape(-1, 20, 15).any(2).sum(1)) == {8}
    assert (opposite.mean(), negative.mean()) == pytest.approx((0.5, NEGATIVE_SHARE), abs=0.03)


def test_block_negatives_train_a_next_base_model_that_resumes_exactly(train, datasets, monkeypatch):
    unbroken, _ = train(datasets[12], TINY + "epochs: 3")
    assert unbroken.window.predicts_bases and read_info(Path("m.npz"), "model")["format_version"] == 2
    assert unbroken.info["history"][-1]["validation_loss"] < np.log(4) - 0.05
    assert unbroken.info["held_out"]["test"]["auroc"] > 0.95

    def save_and_stop(*args, save=Checkpoint.save, **parts):
        save(*args, **parts)
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Checkpoint, "save", save_and_stop)
        train(datasets[12], TINY + "epochs: 3")
    assert list(Path().glob(".*checkpoint*"))
    resumed = train(datasets[12], TINY + "epochs: 3")[0].window.weights
    assert all(np.array_equal(array, resumed[name]) for name, array in unbroken.window.weights.items())


def test_a_start_learns_the_new_datasets_blocks(train, datasets):
    model, _ = train(datasets[16], "epochs: 1", "--init", NEXT_BASE_MODEL)
    assert model.window.layers == [load_sequence_model(NEXT_BASE_MODEL).window.layers[0] | {"replaced": 16}]
    assert model.info["held_out"]["test"]["auroc"] > 0.95


def test_a_start_on_real_dna_learns_to_tell_the_classes_apart(train, run):
    before = Runner(load_sequence_model(NEXT_BASE_MODEL).window)
    model, _ = train(DATASET, "epochs: 2\nmining_rounds: 0\nbatch_size: 32", "--init", NEXT_BASE_MODEL)
    assert model.window.predicts_bases and model.info["settings"]["architecture"] == "next-base"
    genome = to_bases(example_dna()[300_000:390_000]).reshape(-1, 300)
    assert np.mean(Runner(model.window)(genome) > 0) < 0.5 < np.mean(before(genome) > 0)


def test_a_classifier_as_a_start_stays_one(train, datasets):
    model, _ = train(datasets[12], "epochs: 1", "--init", MODEL)
    assert not model.window.predicts_bases and read_info(Path("m.npz"), "model")["format_version"] == 1


def test_other_negatives_and_the_papers_recipe_are_refused(refused, datasets):
    Path("settings.yaml").write_text("architecture: next-base")
    for arguments in ([DATASET], [datasets[12], "--preset", "paper-tata"]):
        assert "another architecture" in refused("train-cnnlstm", *arguments, "--settings", "settings.yaml", "-o", "m")


def test_mixed_precision_gives_about_the_same_scores(twins):
    import keras

    network, rows = load_sequence_model(NEXT_BASE_MODEL).window, to_bases(example_dna()[:1200]).reshape(-1, 300)
    keras.config.set_dtype_policy("mixed_float16")
    try:
        logits = np.ravel(twins.build(network)(rows))
    finally:
        keras.config.set_dtype_policy("float32")
    assert np.allclose(logits, Runner(network)(rows), atol=0.1)
