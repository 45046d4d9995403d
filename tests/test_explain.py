import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from pages import read_page
from promoterkit.api import explain, extract_promoters
from promoterkit.cnnlstm.defaults import AGAINST_BLOCKS
from promoterkit.cnnlstm.settings import PAPER_PRESETS, Settings, window_network
from promoterkit.formats.bases import N, reverse_complement, to_bases, to_letters
from promoterkit.formats.sequence_dataset import TEST, TRAIN, SequenceDataset
from promoterkit.inference.core_motifs import CCAAT_BOX, GC_BOX, best_matches
from promoterkit.inference.mutations import substitution_logits
from promoterkit.inference.runtime import Runner
from promoterkit.report.explanation_plots import information
from toy_model import TATA_AT, TSS, random_windows, toy_model

WINDOWS = random_windows(np.ones(12, bool), 0)
EXPLAIN = ("explain", "--model", "model.dat")


def write_fasta(name, headers, windows):
    Path(name).write_text("".join(f">{h}\n{to_letters(w)}\n" for h, w in zip(headers, windows, strict=False)))


def read_tsv(name):
    return list(csv.DictReader(Path(name).read_text().splitlines(), delimiter="\t"))


@pytest.fixture(autouse=True)
def inputs(run):
    toy_model().save(Path("model.dat"))
    write_fasta("promoters.fa", [f"p{number}" for number in range(12)], WINDOWS)


def test_the_scan_finds_what_the_model_rests_on(run):
    write_fasta("negatives.fa", "abcdefgh", random_windows(np.zeros(8, bool), 1))
    outputs = "-o page.html --table mean.tsv --mutations all.tsv --motifs motifs.tsv --json summary.json"
    run(*EXPLAIN, "promoters.fa", "--negatives", "negatives.fa", *outputs.split(), "--heatmap-png", "heatmap.dat")
    summary, every = json.loads(Path("summary.json").read_text()), read_tsv("all.tsv")
    assert summary["positions"] == list(range(-40, 11))
    assert sorted(np.argsort(summary["importance"])[-7:] - 40) == list(range(TATA_AT, TATA_AT + 7))
    tata, *others = summary["motifs"]
    assert (tata["promoters"], tata["median_start"], tata["calls_lost"]) == (12, TATA_AT, 12)
    assert not any(each["calls_lost"] for each in others)
    assert {row["sequence"] for row in read_tsv("motifs.tsv") if row["motif"] == "TATA box"} == {"TATAAAA"}
    assert len(every) == 12 * 51 * 3
    for mean in read_tsv("mean.tsv"):
        rows = [row for row in every if (row["position"], row["base"]) == (mean["position"], mean["base"])]
        assert int(mean["promoters"]) == len(rows)
        for column in ("log_odds_change", "score_change"):
            assert float(mean[column]) == pytest.approx(np.mean([float(row[column]) for row in rows]), abs=1e-4)
    figures = read_page("page.html").figures
    assert list(figures) == ["Mutation scan", "Per-base importance", "Core motifs", "Sequence logos"]
    assert "Negatives (8)" in figures["Sequence logos"]
    assert Path("heatmap.dat").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("settings", "length"),
    [
        (Settings(), 300),
        (AGAINST_BLOCKS, 300),
        (Settings(architecture="next-base", filters=8, lstm_units=4, dense_units=8), 41),
        (PAPER_PRESETS["paper-nontata"], 251),
        (Settings(architecture="cnn", kernels=(2, 3), pool=7, depth=0), 81),
        (Settings(architecture="bilstm"), 40),
    ],
)
def test_the_quick_scan_equals_scoring_each_whole_mutant(settings, length):
    from promoterkit.cnnlstm.network import build, weights_of

    network, random = window_network(settings, length, 20, {"blocks": 5, "replaced": 3}), np.random.default_rng(0)
    shapes = {name: weights.shape for name, weights in weights_of(build(network)).items()}
    for name, shape in shapes.items():
        weights = random.normal(0, 2 / np.prod(shape[:-1] or 40) ** 0.5, shape).astype(np.float32)
        network.weights[name] = np.abs(weights) + 1 if "variance" in name else weights
    windows = WINDOWS[:2, :length].copy()
    windows[1, 7] = N
    mutants = np.tile(windows[:, None, None], (1, length, 4, 1))
    mutants[:, np.arange(length), :, np.arange(length)] = np.arange(4)
    expected = Runner(network)(mutants.reshape(-1, length)).reshape(2, length, 4)
    expected[(windows[..., None] == np.arange(4)) | (windows[..., None] == N)] = np.nan
    assert np.nanstd(expected[0]) > 0.01
    np.testing.assert_allclose(substitution_logits(network, windows, range(length), 1), expected, atol=2e-4)


def test_threads_and_neighbours_change_nothing():
    network, windows = toy_model().window, random_windows(np.ones(40, bool), 3)
    together = substitution_logits(network, windows, range(200, 230), 2)
    np.testing.assert_allclose(
        together[33:34, 5:], substitution_logits(network, windows[33:34], range(205, 230), 1), 1e-6
    )


def test_tracks_point_at_the_motif_on_both_strands():
    genome = to_letters(np.concatenate([WINDOWS[0], reverse_complement(WINDOWS[0])]))
    Path("genome.fa").write_text(f">chr1\n{genome}\n")
    Path("tss.bed").write_text("chr1\t350\t351\tminus\t0\t-\nchr1\t249\t250\tplus\t0\t+\nchr1\t249\t250\ttwin\t0\t+\n")
    extract_promoters(genome="genome.fa", tss="tss.bed", output="promoters.fa")
    explain("promoters.fa", model="model.dat", track="track", motif_track="motifs")
    rows = [line.split("\t") for line in Path("track").read_text().splitlines()]
    assert [int(row[1]) for row in rows] == [*range(209, 260), *range(340, 391)]
    assert "".join(genome[int(row[1])] for row in rows if float(row[3]) > 1) == "TATAAAA" + "TTTTATA"
    assert [row[3] for row in rows] == [row[3] for row in reversed(rows)]
    boxes = [line.split("\t") for line in Path("motifs").read_text().splitlines() if "TATA_box" in line]
    assert [(genome[int(row[1]) : int(row[2])], row[5]) for row in boxes] == [("TATAAAA", "+")] * 2 + [("TTTTATA", "-")]


@pytest.mark.parametrize(("motif", "site", "core"), [(CCAAT_BOX, "ACTAGCCAATCA", 5), (GC_BOX, "AGGGGGCGGGGCTG", 3)])
def test_boxes_are_found_on_either_strand(motif, site, core):
    windows, site = np.zeros((3, 300), np.uint8), to_bases(site)
    windows[0, 150 : 150 + len(site)], windows[2, 150 : 150 + len(site)] = site, reverse_complement(site)
    found = best_matches(motif, windows, TSS)
    assert (found.row.tolist(), found.strand.tolist()) == ([0, 2], [1, -1])
    assert found.start.tolist() == [150 + core, 150 + len(site) - core - len(motif.core)]
    assert found.bits[0] == pytest.approx(found.bits[1])


def test_information_in_bits():
    bases = np.array([to_bases(row) for row in ("AAAN", "AACN", "ATGN", "NTTN")])
    assert information(bases).tolist() == [[2, 0, 0, 0], [0.5, 0, 0, 0.5], [0] * 4, [0] * 4]


def test_records_of_other_lengths_are_placed_by_their_header_or_counted():
    expected = explain("promoters.fa", model="model.dat", ids="p0", json="summary.json")
    wide = np.concatenate([WINDOWS[1][:250], WINDOWS[0], WINDOWS[2][:50]])
    others = [wide, wide[:0], wide[:50], wide[:299], np.full(300, N, np.uint8)]
    write_fasta("mixed.fa", ["wide window=-499..100", *"abcde"], [wide, *others])
    found = explain("mixed.fa", model="model.dat", json="summary.json")
    assert [note[:20] for note in found["notes"]] == ["Left out 4 promoters", "Left out 1 promoters"]
    assert found | {"notes": []} == expected


def test_a_dataset_gives_its_test_split():
    kind, split = np.arange(12, dtype=np.int32) // 8, np.array([TEST, TRAIN] * 6, np.uint8)
    info = {"window": 300, "tss_offset": TSS, "kinds": ["promoter", "random"]}
    SequenceDataset(info, WINDOWS, list("abcdefghijkl"), kind, np.full(12, -1), split).save(Path("data.dat"))
    assert explain("data.dat", model="model.dat", motifs="motifs.tsv")["negatives"] == 2
    assert {row["id"] for row in read_tsv("motifs.tsv")} == set("aceg")


def test_an_id_stays_text_in_a_whole_window_explanation():
    name = '=<script>"$\\frac$"&'
    write_fasta("odd.fa", [name], WINDOWS)
    summary = explain("odd.fa", model="model.dat", start=-999, end=999, output="page", motifs="tsv", heatmap_svg="svg")
    assert summary["positions"] == list(range(-249, 51))
    assert name in read_page("page").text
    assert name in "".join(ElementTree.parse("svg").getroot().itertext())
    assert read_tsv("tsv")[0]["id"] == "'" + name


def test_a_page_is_drawn_quietly_without_a_home():
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "MPL"))}
    command = [sys.executable, "-m", "promoterkit", *EXPLAIN, "promoters.fa", "-o", "page.html"]
    done = subprocess.run(command, env=kept | {"HOME": "/dev/null/home"}, capture_output=True, text=True, check=True)
    assert not done.stderr
    assert len(read_page("page.html").figures) == 4


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--track t", 1, "coordinates"),
        ("--ids p1 nobody", 1, "'nobody'"),
        ("--start 5 --end -5", 2, "holds no base"),
        ("--sites promoters.fa", 2, "reads sequence"),
    ],
)
def test_refusals(refused, options, code, message):
    assert message in refused(*EXPLAIN, "promoters.fa", "-o", "page.html", *options.split(), code=code)
