from pathlib import Path

import numpy as np
import pytest

from dna import GENOME, MODEL, NEXT_BASE_MODEL, example_dna, rows_in, run_watched, save_fasta
from promoterkit.formats.bases import to_bases
from promoterkit.formats.sequence_model import load_sequence_model
from promoterkit.inference.runtime import Runner

DNA = example_dna()


def windows(count):
    return [(f"w{number}", DNA[300 * number : 300 * number + 300]) for number in range(count)]


@pytest.fixture
def predict(run):
    def predict(records, *options):
        header, *rows = rows_in(run("predict", save_fasta("in.fa", records), "--model", MODEL, *options).out)
        assert header == ["id", "score", "promoter", "position", "note"]
        return rows

    return predict


def test_a_score_does_not_depend_on_neighbours_order_or_threads(predict):
    records = windows(2500)
    rows = predict(records, "--threads", 1)
    assert len({row[1] for row in rows}) > 2000
    order = np.random.default_rng(1).permutation(2500)[:1777]
    assert predict([records[at] for at in order], "--threads", 3) == [rows[at] for at in order]
    assert [predict([record])[0] for record in records[:5]] == rows[:5]


@pytest.mark.parametrize("size", [1, 2, 3, 5, 31, 33])
@pytest.mark.parametrize("model", [MODEL, NEXT_BASE_MODEL], ids=lambda path: path.stem)
def test_logits_are_the_same_to_the_bit_in_any_batch(model, size):
    runner, rows = Runner(load_sequence_model(model).window), to_bases(DNA[:30_000]).reshape(-1, 300)
    assert np.array_equal(np.concatenate([runner(rows[at : at + size]) for at in range(0, 100, size)]), runner(rows))


def test_a_long_record_gets_its_best_window_among_records_of_any_length(predict):
    letters = DNA[3000:4000]
    alone = predict([("w", letters[at : at + 300]) for at in range(701)])
    best = max(range(701), key=lambda at: float(alone[at][1]))
    records = {"none": "", "long": letters, "short": letters[:299], "exact": letters[:300], "huge": DNA[:100_001]}
    rows = predict(records | {"masked": "N" * 31 + letters[31:300], "nearly": "N" * 30 + letters[30:300]})
    assert rows[1] == ["long", *alone[best][1:3], str(best + 250), ""]
    assert rows[3] == ["exact", *alone[0][1:]]
    assert [row[0] for row in rows if row[1:4] == ["NA"] * 3 and row[4]] == ["none", "short", "huge", "masked"]


def test_the_verdict_follows_the_printed_score_and_the_threshold(predict):
    own = load_sequence_model(MODEL).info["thresholds"]["window"]
    rows = predict(windows(500))
    assert {(float(row[1]) >= own, row[2]) for row in rows} == {(True, "1"), (False, "0")}
    rows = predict(windows(500), "--threshold", given := rows[7][1])
    assert all(row[2] == str(int(float(row[1]) >= float(given))) for row in rows)


@pytest.mark.parametrize("tool", ["predict", "scan"])
def test_no_tensorflow_nothing_in_the_home_folder_and_one_thread(tmp_path, tool):
    source = save_fasta(tmp_path / "in.fa", windows(6000)) if tool == "predict" else GENOME
    command = tool, source, "--model", MODEL, "--threads", 1, "-o", tmp_path / "out"
    _, modules, busy = run_watched(*command, home=tmp_path / "home")
    assert "onnxruntime" in modules and not {"tensorflow", "keras"} & set(modules)
    assert busy < 1.1
    assert Path(tmp_path / "out").stat().st_size > 1000
