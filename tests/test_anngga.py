import csv
import gzip
import subprocess
import sys
from pathlib import Path

import numpy as np
import pybigtools
import pytest

import affymetrix_files as affy
from promoterkit.anngga import encoding
from promoterkit.anngga.importance import offset_importance
from promoterkit.anngga.scoring import score_vectors
from promoterkit.anngga.signal import SignalFiles
from promoterkit.cli import main
from promoterkit.formats.archive import read_info, write_archive
from promoterkit.formats.bed import read_bed
from promoterkit.formats.signal_dataset import load_signal_dataset
from promoterkit.formats.signal_model import load_signal_model
from simulated_signal import LENGTH, bedgraph_lines, occupancy, save, tss_lines, tss_of

DATA = Path(__file__).parent / "data"
QUICK = ["--epochs", "10", "--generations", "5", "--hidden", "8", "4"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A signal, its TSSs, their dataset with chr6 as the test part, and a model."""
    folder = tmp_path_factory.mktemp("anngga")
    signal, tss = save(folder / "signal", bedgraph_lines()), save(folder / "tss", tss_lines())
    save(folder / "chr6", bedgraph_lines(["chr6"]))
    for command in (
        ["encode", "--signal", signal, "--tss", tss, "--test-regions", "chr6", "-o", folder / "dataset"],
        ["train-anngga", folder / "dataset", *QUICK, "--table", folder / "table", "-o", folder / "model"],
    ):
        assert main(list(map(str, command))) == 0
    return folder


def table_of(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def balanced_accuracy(rows):
    positions, strands = tss_of("chr6")
    offsets = (np.array([int(row["position"]) - 1 for row in rows])[:, None] - positions) * strands
    truth, called = ((offsets >= -249) & (offsets <= 50)).any(1), np.array([row["promoter"] == "1" for row in rows])
    return (called[truth].mean() + (~called[~truth]).mean()) / 2


def test_the_dataset_is_balanced_and_holds_out_the_test_region(files):
    dataset = load_signal_dataset(files / "dataset")
    assert dataset.vectors.shape[1] == 41
    assert [dataset.labels[dataset.split == split].mean() for split in range(3)] == [0.5] * 3
    assert dataset.info["contigs"]["test"] == ["6"]
    assert dataset.info["contigs"]["train"] == list("12345")
    profile = dataset.info["tss_profile"]
    assert [profile["offset"][extreme(profile["mean"])] for extreme in (np.argmin, np.argmax)] == pytest.approx(
        [-100, 120], abs=35
    )


def test_splits_of_one_chromosome_share_no_value(run, files):
    run("encode", "--signal", files / "chr6", "--tss", files / "tss", "--max-vectors", 600, "-o", "dataset")
    dataset = load_signal_dataset("dataset")
    assert 590 <= len(dataset.labels) <= 600
    assert set(dataset.split) == {0, 1, 2}
    # The stretches hold every cell that a vector may be centred on; the 42 cells at each border are not among them.
    borders = (LENGTH // 35 + 1 - np.sum(~np.isnan(dataset.stretches.values))) / 42
    assert borders == round(borders) >= 2


def test_a_sample_of_a_large_signal_is_topped_up_with_tss(run, files, monkeypatch):
    monkeypatch.setattr(encoding, "STRETCH_CELLS", 50)
    monkeypatch.setattr(encoding, "MOST_STRETCH_CELLS", 50)
    run("encode", "--signal", files / "signal", "--tss", files / "tss", "--fold", 2, "-o", "dataset")
    stretches = load_signal_dataset("dataset").stretches
    assert 100 <= np.sum(stretches.split[stretches.tss // 35] == 0) <= 101


def test_training_reports_both_stages_on_three_splits(files):
    info, rows = read_info(files / "model", "model"), table_of((files / "table").read_text())
    assert [(row["stage"], row["split"]) for row in rows] == [
        (stage, split)
        for stage in ("levenberg-marquardt", "genetic algorithm")
        for split in ("train", "validation", "test")
    ]
    assert float(rows[4]["accuracy"]) == pytest.approx(info["fitness"][-1]["best"], abs=0.002)
    assert float(rows[4]["accuracy"]) >= float(rows[1]["accuracy"])
    assert float(rows[5]["accuracy"]) > 0.9
    assert len(info["fitness"]) == 6


def test_neither_threads_nor_the_test_part_change_the_model(run, files):
    dataset = load_signal_dataset(files / "dataset")
    dataset.vectors[dataset.split == 2] *= -1
    dataset.stretches.values[dataset.stretches.split == 2] *= -1
    dataset.save(Path("spoilt"))
    run("train-anngga", "spoilt", *QUICK, "--threads", 1, "-o", "model")
    again, first = load_signal_model("model"), load_signal_model(files / "model")
    np.testing.assert_array_equal([again.weights, again.placer], [first.weights, first.placer])
    assert again.info["thresholds"] == first.info["thresholds"]
    assert again.info["held_out"]["test"]["mcc"] < 0.3


@pytest.mark.parametrize(("width", "depth"), [(25, 1), (10, 0.01), (75, 40)])
def test_a_model_works_on_another_sample(run, files, width, depth):
    signal = save(Path("other"), bedgraph_lines(["chr6"], sample=1, width=width, depth=depth))
    rows = table_of(run("predict", "--model", files / "model", signal).out)
    assert [row["id"] for row in rows[:2]] == ["chr6:18", "chr6:53"]
    assert len(rows) == LENGTH // 35 + 1
    assert balanced_accuracy(rows) > 0.9


def test_a_probe_table_is_scored_at_its_own_probes(run, files):
    probes = [line.split() for line in bedgraph_lines(["chr6"], width=40)]
    signal = save(Path("probes"), [f"6,{int(start) + 20},{value}\n" for _, start, _, value in probes])
    rows = table_of(run("predict", "--model", files / "model", signal).out)
    assert [int(row["position"]) for row in rows] == list(range(20, LENGTH, 40))
    assert balanced_accuracy(rows) > 0.9


def test_sites_are_scored_in_order_or_say_why_not(run, files):
    lines = bedgraph_lines(["chr6"])
    lines[2000:2200], lines[4000:4200] = ["chr6\t50000\t55000\t0\n"] + [""] * 199, []
    promoter = int(tss_of("chr6")[0][3] - 100 * tss_of("chr6")[1][3])
    sites = [("chrUn", 5, "a", "."), ("6", promoter, "=1+1", "."), ("chr6", promoter + 1000, "b", "+")]
    sites += [
        ("chr6", promoter, "b", "-"),
        ("chr6", 52_000, "c", "."),
        ("chr6", 102_000, "d", "."),
        ("6", 10**9, "e", "."),
    ]
    save(Path("sites"), [f"{contig}\t{at}\t{at + 1}\t{name}\t0\t{strand}\n" for contig, at, name, strand in sites])
    result = run("predict", "--model", files / "model", save(Path("signal"), lines), "--sites", "sites")
    rows = table_of(result.out)
    assert [(row["id"], row["promoter"], row["note"]) for row in rows] == [
        ("a", "NA", "contig not in the signal"),
        ("'=1+1", "1", ""),
        ("b", "0", ""),
        ("b", "1", ""),
        ("c", "0", "no coverage"),
        ("d", "NA", "too little signal"),
        ("e", "NA", "too little signal"),
    ]
    assert rows[1]["score"] == rows[3]["score"]
    assert "2 of 7 rows got NA: too little signal" in result.err


def test_a_score_depends_on_neither_direction_nor_neighbours(files):
    model, vectors = load_signal_model(files / "model"), load_signal_dataset(files / "dataset").vectors
    scores = score_vectors(model, vectors)
    np.testing.assert_array_equal(score_vectors(model, vectors[:, ::-1]), scores)
    np.testing.assert_allclose(score_vectors(model, vectors[777:778]), scores[777], atol=1e-6)


def test_scan_finds_each_tss_on_its_strand(run, files):
    run("scan", "--model", files / "model", files / "chr6", "-o", "calls")
    calls, (positions, strands) = read_bed(Path("calls")), tss_of("chr6")
    right = (np.abs(calls.position[:, None] - positions) <= 100) & (calls.strand[:, None] == strands)
    assert min(right.any(0).mean(), right.any(1).mean()) > 0.85
    assert list(calls.position) == sorted(calls.position)
    assert calls.score.mean() / 1000 == pytest.approx(right.any(1).mean(), abs=0.15)
    run("scan", "--model", files / "model", files / "chr6", "--threshold", 0, "-o", "all")
    every = read_bed(Path("all"))
    assert len(every) > 3 * len(calls)
    assert all(np.diff(every.position[every.strand == strand]).min() >= 200 for strand in (1, -1))


def test_scan_writes_regions_genes_and_tracks(run, refused, files):
    scan = "scan", "--model", files / "model", files / "signal"
    whole = [line.split("\t") for line in run(*scan).out.splitlines()]
    options = "--regions", "6:50001-", "--annotation", files / "tss", "--gff3", "gff3", "--minus-bigwig", "minus.bw"
    part = [line.split("\t") for line in run(*scan, *options).out.splitlines()]
    assert [row[:3] + row[4:] for row in part] == [
        row[:3] + row[4:] for row in whole if row[0] == "chr6" and int(row[1]) >= 50_000
    ]
    assert np.mean([row[3].startswith("chr6_") for row in part]) > 0.85
    assert Path("gff3").read_text().count("\tTSS\t") == len(part)
    _, start, end, _, score, _ = next(row for row in part if row[5] == "-")
    ((*_, value),) = pybigtools.open("minus.bw").records("chr6", int(start), int(end))
    assert value == pytest.approx(int(score) / 1000)
    assert "no contig '9'" in refused(*scan, "--regions", "chr9")
    assert "leave out" in refused(*scan, "--fasta", "out", code=2)


def test_an_array_goes_from_cel_files_to_calls_on_the_new_assembly(run, refused, files):
    random = np.random.default_rng(0)
    genome, starts = "".join(random.choice(list("ACGT"), LENGTH)), np.arange(700, 140_700, 35)
    probes = [(n % 80, n // 80, genome[start : start + 25], start - 700) for n, start in enumerate(starts)]
    affinity = np.exp(random.normal(6, 0.7, (50, 80)))
    Path("array.bpmap").write_bytes(affy.bpmap({("At", "chr6"): probes}))
    Path("nucleosomal.CEL.gz").write_bytes(
        gzip.compress(affy.binary_cel(affinity * occupancy("chr6")[starts + 12].reshape(50, 80)))
    )
    Path("genomic.CEL.gz").write_bytes(gzip.compress(affy.text_cel(affinity)))
    save(Path("new.fa"), [">chr6\n", genome])
    save(Path("new.bed"), tss_lines()[-74:])
    array = "nucleosomal.CEL.gz", "--control", "genomic.CEL.gz", "--bpmap", "array.bpmap"
    run("encode", "--signal", *array, "--genome", "new.fa", "--tss", "new.bed", "-o", "array.npz")
    run("train-anngga", "array.npz", *QUICK, "-o", "model")
    for model in ("model", files / "model"):
        assert balanced_accuracy(table_of(run("predict", *array, "--genome", "new.fa", "--model", model).out)) > 0.9
    assert balanced_accuracy(table_of(run("predict", *array, "--model", "model").out)) < 0.6
    run("scan", *array, "--genome", "new.fa", "--model", files / "model", "-o", "calls")
    assert np.median(np.abs(read_bed(Path("calls")).position[:, None] - tss_of("chr6")[0]).min(1)) < 35
    assert "--bpmap" in refused("predict", "nucleosomal.CEL.gz", "--model", "model")


def test_offsets_near_the_site_matter_most(files):
    model = load_signal_model(files / "model")
    for sites in (None, files / "tss"):
        offsets, importance = offset_importance(model, SignalFiles([files / "chr6"]), sites)
        assert list(offsets) == list(range(-700, 701, 35))
        assert importance[np.abs(offsets) <= 250].mean() > 1.5 * importance[np.abs(offsets) > 400].mean()


@pytest.mark.parametrize(
    ("shift", "evidence"),
    [
        (lambda contig: 700, "only when they are moved by -700 bp"),
        (lambda contig: np.random.default_rng(1).integers(0, LENGTH, 74) - tss_of(contig)[0], "is flat"),
    ],
)
def test_another_assembly_is_refused_with_the_evidence(run, refused, files, shift, evidence):
    command = "encode", "--signal", files / "signal", "--tss", save(Path("moved"), tss_lines(shift)), "-o", "dataset"
    assert evidence in refused(*command)
    run(*command, "--trust-assembly")


@pytest.mark.parametrize(
    ("shift", "evidence"),
    [
        (lambda at: 2000 * (at > 150_000), "regions the TSSs fit only when moved"),
        (lambda at: at * (at > 80_000) // 99, "quarter|flat"),
    ],
)
def test_assemblies_that_part_along_the_way_are_refused(refused, shared, shift, evidence):
    tss = read_bed(shared / "epd" / "sacCer3.tss.bed.gz")
    places = tss.position + shift(tss.position) * (
        1 if "regions" not in evidence else np.isin(tss.contig, ["chrIV", "chrXV"])
    )
    save(
        Path("moved"),
        [
            f"{c}\t{at}\t{at + 1}\t.\t0\t{'+' if s > 0 else '-'}\n"
            for c, at, s in zip(tss.contig, places, tss.strand, strict=True)
        ],
    )
    signal = shared / "signal" / "sacCer3_mnase_rep1_occupancy_10bp.bedGraph.gz"
    message = refused("encode", "--signal", signal, "--tss", "moved", "-o", "dataset")
    assert any(part in message for part in evidence.split("|"))


def test_contig_lengths_give_another_assembly_away(refused, files):
    rows = [(contig, int(a), int(b), float(v)) for contig, a, b, v in map(str.split, bedgraph_lines(["chr6"]))]
    pybigtools.open("signal.bw", "w").write({"chr6": LENGTH + 9}, iter(rows))
    save(Path("genes"), [f"##gff-version 3\n##sequence-region 6 1 {LENGTH}\n6\t.\tgene\t9\t99\t.\t+\t.\tID=a\n"])
    message = refused("encode", "--signal", "signal.bw", "--tss", "genes", "-o", "dataset")
    assert "chr6 is 150,009 bp in the signal, but 150,000" in message


def test_what_cannot_be_encoded_or_trained_is_refused(refused, files):
    encode = "encode", "--signal", files / "chr6", "-o", "dataset", "--tss"
    assert "only 10 TSSs" in refused(*encode, save(Path("ten"), tss_lines()[-10:]))
    assert "none of its contigs" in refused(*encode, save(Path("first"), tss_lines()[:10]))
    assert "must be odd" in refused(*encode, files / "tss", "--probes", 40, code=2)
    assert "needs --genome" in refused(*encode, files / "tss", "--preset", "paper", code=2)
    assert "train" in refused(*encode, files / "tss", "--test-regions", "chr6", code=1)
    assert "limit is 6,000" in refused("train-anngga", files / "dataset", "--hidden", 200, 200, "-o", "m", code=2)
    dataset = load_signal_dataset(files / "dataset")
    dataset.labels[:] = True
    dataset.save(Path("one class"))
    assert "lacks one of the classes" in refused("train-anngga", "one class", "-o", "m")


@pytest.mark.parametrize("tool", ["predict", "scan"])
def test_a_model_of_the_other_kind_is_refused(refused, files, tool):
    write_archive(Path("other"), "model", {"kind": "sequence"}, {})
    assert "use a model from train-anngga" in refused(tool, "--model", "other", files / "chr6", "-o", "out")
    sequence = save(Path("sequence"), [">a\n", "ACGT" * 100])
    assert "the model reads a signal" in refused(tool, "--model", files / "model", sequence, "-o", "out")


def test_a_damaged_model_is_refused(refused, files):
    model = load_signal_model(files / "model")
    write_archive(
        Path("model"),
        "model",
        model.info,
        {"centre": model.centre, "weights": model.weights[1:], "placer": model.placer},
    )
    assert "not a promoterkit model" in refused("predict", "--model", "model", files / "chr6")


def test_scoring_a_signal_imports_no_heavy_library(files, tmp_path):
    code = (
        "import sys; from promoterkit.cli import main\n"
        "for tool in 'predict', 'scan': assert main([tool, *sys.argv[1:]]) == 0\n"
        "print({'scipy', 'onnxruntime', 'onnx', 'tensorflow', 'pandas'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, "--model", files / "model", files / "chr6", "-o", tmp_path / "out"]
    assert subprocess.check_output(command, text=True) == "set()\n"


def test_the_papers_preset_on_yeast(run, shared):
    signal = shared / "signal" / "sacCer3_mnase_rep1_occupancy_10bp.bedGraph.gz"
    genome, genes = (shared / "genomes" / f"sacCer3.{kind}.gz" for kind in ("fa", "gff3"))
    result = run("encode", "--signal", signal, "--genome", genome, "--tss", genes, "--preset", "paper", "-o", "dataset")
    assert "50 to train and validate" in result.err
    dataset = load_signal_dataset("dataset")
    assert np.bincount(dataset.split)[:2] == pytest.approx([1797, 1195], rel=0.06)
    run("train-anngga", "dataset", "--preset", "paper", "-o", "model")
    model = load_signal_model("model")
    assert model.sizes == [41, 20, 10, 2]
    np.testing.assert_allclose(model.centre, dataset.vectors[dataset.split == 0].mean(0), atol=1e-5)
    assert model.info["stages"][-1]["accuracy"] > 0.6536


def test_files_of_format_version_1_still_open_and_score_the_same(run):
    model, dataset = (
        load_signal_model(DATA / "signal_model_v1.npz"),
        load_signal_dataset(DATA / "signal_dataset_v1.npz"),
    )
    stored = model.info["stages"][-1]
    called = score_vectors(model, dataset.vectors[dataset.split == 2]) >= 0.5
    assert np.mean(called == dataset.labels[dataset.split == 2]) == stored["accuracy"]
    signal = Path(__file__).parent.parent / "examples" / "signal.bedGraph.gz"
    rows = table_of(run("predict", "--model", DATA / "signal_model_v1.npz", signal).out)
    assert [float(row["score"]) for row in rows[100:140:8]] == pytest.approx(
        [0.9251, 0.0995, 0.3207, 0.0496, 0.8891], abs=2e-4
    )
    run("train-anngga", DATA / "signal_dataset_v1.npz", *QUICK, "-o", "model")
