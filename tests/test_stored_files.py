"""Files of every format version must keep opening and scoring the same. Never write these files anew."""

import numpy as np

from dna import DATASET, GENOME, MODEL, NEXT_BASE_MODEL, example_dna, mirrored, rows_in
from promoterkit.formats.bases import to_bases, to_letters
from promoterkit.formats.sequence_dataset import TEST, load_sequence_dataset
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.inference.window_scores import WindowScorer
from promoterkit.sequence.similarity import fingerprints


def test_the_dataset_scores_the_same():
    dataset, model = load_sequence_dataset(DATASET), load_sequence_model(MODEL)
    scores = WindowScorer(model).scores(dataset.windows[dataset.split == TEST])
    assert np.allclose(scores, np.loadtxt(MODEL.with_name("sequence_scores_v1.txt")), atol=1e-4)
    assert np.isin(fingerprints(dataset.windows[dataset.labels]), model.seen).mean() > 0.5


def test_the_next_base_model_scores_the_same():
    logits = WindowScorer(load_sequence_model(NEXT_BASE_MODEL)).logits(to_bases(example_dna()[:6000]).reshape(-1, 300))
    assert np.allclose(logits, np.loadtxt(MODEL.with_name("next_base_logits_v2.txt")), atol=1e-3)


def test_the_dataset_holds_its_genome():
    dataset = load_sequence_dataset(DATASET)
    background, letters = dataset.background, example_dna()[:200_000]
    tiles = zip(background.tile_start, background.tile_end, strict=True)
    assert "".join(to_letters(background.bases[start:end]) for start, end in tiles) == letters
    assert to_letters(dataset.context[0]) in letters + mirrored(letters)


def test_the_model_scans_the_same(run):
    calls = rows_in(run("scan", GENOME, "--model", MODEL, "--regions", "chr1:1-200000").out)
    stored = rows_in(MODEL.with_name("sequence_calls_v1.bed").read_text())
    assert [row[:4] for row in calls] == [row[:4] for row in stored]
    assert np.allclose([int(row[4]) for row in calls], [int(row[4]) for row in stored], atol=1)
