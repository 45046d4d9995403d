from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dna import mirrored, random_dna, records_in, save_bed, save_fasta, window_at
from promoterkit.formats.bases import to_bases
from promoterkit.formats.regions import Region
from promoterkit.formats.sequence_dataset import TEST, TRAIN, VALIDATION, load_sequence_dataset
from promoterkit.formats.sites import Sites
from promoterkit.sequence.headers import locus_in
from promoterkit.sequence.similarity import families
from promoterkit.sequence.splitting import SplitPlan, SplitRule


@pytest.fixture
def encode(run):
    """Encodes promoter files with block negatives, unless `n.fa` is there already."""

    def encode(*options, positives=("p.fa",)):
        if not Path("n.fa").exists():
            made = [run("make-negatives", path, "--method", "blocks").out for path in positives]
            Path("n.fa").write_text("".join(made))
        run("encode", "--positives", *positives, "--negatives", "n.fa", *options, "-o", "d.npz")
        return load_sequence_dataset(Path("d.npz"))

    return encode


def placed(contigs, each, seed=0):
    return [
        (f"{contig}_{at} {contig}:{5000 * at + 1000}:+", random_dna(300, [seed, number, at]))
        for number, contig in enumerate(contigs)
        for at in range(each)
    ]


def splits_by_prefix(dataset):
    """The splits of the promoters whose ids are the same up to the underscore."""
    found = {}
    for name, split in zip(dataset.ids[: dataset.labels.sum()], dataset.split.tolist(), strict=False):
        found.setdefault(name.split("_")[0], set()).add(split)
    return found


def shares(dataset):
    return np.bincount(dataset.split[dataset.labels], minlength=3) / dataset.labels.sum()


def assert_negatives_follow_parents(dataset):
    assert (dataset.parent[~dataset.labels] >= 0).all()
    assert np.array_equal(dataset.split[~dataset.labels], dataset.split[dataset.parent[~dataset.labels]])


CHROMOSOMES = [f"chr{number}" for number in range(1, 17)]


def test_whole_chromosomes_are_held_out(encode):
    save_fasta("p.fa", placed(CHROMOSOMES, 10))
    dataset = encode()
    assert all(len(splits) == 1 for splits in splits_by_prefix(dataset).values())
    assert shares(dataset).tolist() == [0.75, 0.125, 0.125]
    assert_negatives_follow_parents(dataset)


def test_one_chromosome_is_cut_into_long_blocks(encode):
    save_fasta("p.fa", placed(["chr1"], 960))
    dataset = encode()
    assert np.count_nonzero(np.diff(dataset.split[dataset.labels])) <= 24
    assert np.allclose(shares(dataset), [0.75, 0.125, 0.125], atol=0.02)


def test_promoters_that_overlap_by_one_base_stay_together_across_a_border(encode):
    pair = {"pair_1 chr1:2500000:+": random_dna(300, 1), "pair_2 chr1:2500100:-": random_dna(300, 2)}
    apart = {"apart chr1:2499700:+": random_dna(300, 3)}
    save_fasta("p.fa", [*placed(["chr1"], 400), *pair.items(), *apart.items()])
    dataset = encode("--test-regions", "chr1:2500050-", "--validation-regions", "chr1:1-500000")
    assert splits_by_prefix(dataset) == {"chr1": {TRAIN, VALIDATION}, "pair": {TEST}, "apart": {TRAIN}}


def test_relatives_stay_together_without_coordinates(encode):
    records = []
    for family in range(60):
        letters = random_dna(500, family)
        mutated = letters[:100] + mirrored(letters[100]) + letters[101:300]
        relatives = [letters[:300], letters[:300], mutated, letters[200:], mirrored(letters[50:350])]
        records += [(f"family{family}_{number}", relative) for number, relative in enumerate(relatives)]
    save_fasta("p.fa", records)
    dataset = encode()
    assert all(len(splits) == 1 for splits in splits_by_prefix(dataset).values())
    assert np.allclose(shares(dataset), [0.75, 0.125, 0.125], atol=0.02)
    assert_negatives_follow_parents(dataset)


@given(st.integers(0, 10**6), st.integers(0, 200), st.booleans())
def test_windows_that_share_a_third_are_one_family_and_strangers_are_not(seed, shift, other_strand):
    letters = random_dna(500, seed)
    shifted = letters[shift : shift + 300]
    rows = [letters[:300], random_dna(300, seed + 1), mirrored(shifted) if other_strand else shifted]
    assert families(np.array([to_bases(row) for row in rows])).tolist() == [0, 1, 0]


def test_a_copy_of_a_test_promoter_never_trains(encode):
    records = placed(CHROMOSOMES, 5)
    copies = [(f"copy_{contig} {contig}:900000:-", records[0][1]) for contig in CHROMOSOMES] + [("copy", records[0][1])]
    save_fasta("p.fa", records + copies)
    assert splits_by_prefix(encode("--test-regions", "1"))["copy"] == {TEST}


@pytest.mark.parametrize("with_places", [True, False])
def test_a_copy_is_found_in_the_test_region_of_a_genome(encode, with_places):
    genome = {name: random_dna(200_000, seed) for seed, name in enumerate(["chr1", "chr2"])}
    genome["chr2"] = genome["chr1"][:2000] + genome["chr2"][2000:]
    sites = [(contig, at, "+") for contig in genome for at in range(1000, 199_000, 4000)]
    records = [
        (f"{'copy' if at == 1000 else contig}_{at}" + f" {contig}:{at + 1}:+" * with_places, genome[contig], at)
        for contig, at, _ in sites
    ]
    save_fasta("p.fa", [(header, window_at(letters, at, "+")) for header, letters, at in records])
    inputs = "--genome", save_fasta("g.fa", genome), "--tss", save_bed("t.bed", sites)
    dataset = encode(*inputs, "--test-regions", "chr2")
    assert splits_by_prefix(dataset) == {"copy": {TEST}, "chr1": {TRAIN, VALIDATION}, "chr2": {TEST}}


def test_negatives_follow_their_parents_after_these_are_renamed(encode):
    records = placed(CHROMOSOMES, 5)
    save_fasta("p.fa", records)
    before = encode()
    save_fasta("p.fa", [(f"new{header}", letters) for header, letters in records])
    assert_negatives_follow_parents(after := encode())
    assert np.array_equal(before.split, after.split)


def test_genomic_negatives_keep_their_split_when_the_genome_has_other_names(run, encode):
    letters, sites = random_dna(600_000, 1), [("chr1", at, "+") for at in range(1000, 599_000, 6000)]
    inputs = "--genome", save_fasta("g.fa", {"chr1": letters}), "--tss", save_bed("t.bed", sites)
    run("extract-promoters", *inputs, "-o", "p.fa")
    run("make-negatives", "p.fa", *inputs, "-o", "n.fa")
    before = encode(*inputs)
    save_fasta("g.fa", {"1": letters})
    assert np.array_equal(encode(*inputs).split, before.split)


def test_pooled_species_each_have_every_split_and_share_no_promoter(encode):
    first, second = placed(CHROMOSOMES, 8, seed=1), placed(CHROMOSOMES, 8, seed=2)
    second[:8] = [(header, letters) for (header, _), (_, letters) in zip(second[:8], first[::16], strict=True)]
    dataset = encode(positives=[save_fasta("first.fa", first), save_fasta("second.fa", second)])
    assert set(dataset.split[:128]) == set(dataset.split[128:256]) == {TRAIN, VALIDATION, TEST}
    assert np.array_equal(dataset.split[:128:16], dataset.split[128:136])
    assert_negatives_follow_parents(dataset)


@pytest.mark.parametrize("split", ["chromosomes", "random"])
def test_five_folds_test_each_row_once_and_the_next_fold_validates(encode, split):
    save_fasta("p.fa", placed(CHROMOSOMES[:15], 6))
    folds = np.array([encode("--fold", fold, "--split", split).split for fold in range(1, 6)])
    assert ((folds == TEST).sum(0) == 1).all()
    assert np.array_equal(folds == VALIDATION, np.roll(folds, -1, axis=0) == TEST)
    assert ((folds == TRAIN).mean(1) == 0.6).all()


def test_the_promoters_splits_depend_on_the_seed_and_not_on_the_negatives(encode):
    save_fasta("p.fa", placed(CHROMOSOMES, 5))
    first, other_seed = encode().split[:80], encode("--seed", 2).split[:80]
    save_fasta("n.fa", [("n", random_dna(300, seed)) for seed in range(300)])
    assert np.array_equal(encode().split[:80], first)
    assert not np.array_equal(other_seed, first)


def test_regions_are_held_out_to_the_base(encode, refused):
    save_fasta("p.fa", placed(["chr1", "chr2"], 30))
    dataset = encode("--test-regions", "chr1:6000-16000", "--validation-regions", "2:6001-")
    assert dataset.split[:60].tolist() == [TRAIN, *[TEST] * 3, *[TRAIN] * 28, *[VALIDATION] * 28]
    classes = "--positives", "p.fa", "--negatives", "n.fa", "-o", "other.npz"
    assert "no promoter lies on chr3" in refused("encode", *classes, "--test-regions", "chr3")
    assert "train split" in refused("encode", *classes, "--test-regions", "chr1", "--validation-regions", "chr2")


@given(st.lists(st.integers(0, 10**6), min_size=1, max_size=40), st.integers(0, 10**6), st.integers(0, 99))
def test_the_genomes_pieces_have_the_splits_of_the_places_in_them(positions, border, seed):
    rule = SplitRule(seed, test_regions=[Region("chr1", border, border + 70_000)])
    plan = SplitPlan.balancing(Sites.from_rows(("1", position, 1, "", 0) for position in positions), rule)
    starts, ends, splits = np.array(list(plan.pieces("chr1", 0, 2 * 10**6))).T
    assert [0, *ends] == [*starts, 2 * 10**6]
    places = np.concatenate([starts, ends - 1, positions])
    assert np.array_equal(plan.on_contig("1", places), splits[np.searchsorted(starts, places, "right") - 1])


def test_given_splits_stay_and_a_leak_in_them_is_reported(run):
    def table(name, seeds):
        Path(name).write_text("sequence,label\n" + "".join(f"{random_dna(70, seed)},{seed % 2}\n" for seed in seeds))
        return name

    tables = "--table", table("train.csv", range(80)), "--test-table", table("test.csv", range(78, 98))
    assert "2 sequences also occur" in run("encode", *tables, "-o", "two.npz").err
    assert np.bincount(load_sequence_dataset(Path("two.npz")).split).tolist() == [70, 10, 20]
    run("encode", *tables, "--validation-table", table("dev.csv", range(200, 206)), "-o", "three.npz")
    dataset = load_sequence_dataset(Path("three.npz"))
    assert np.bincount(dataset.split).tolist() == [80, 6, 20]
    validating = dataset.windows[dataset.labels & (dataset.split == VALIDATION)]
    assert np.array_equal(validating, [to_bases(random_dna(70, seed)) for seed in (201, 203, 205)])


def test_the_human_set_splits_evenly_and_shares_no_promoter(encode, shared):
    files = [shared / f"promoters/human_{kind}.fa.gz" for kind in ("tata", "nontata")]
    dataset = encode(positives=files)
    assert np.allclose(shares(dataset), [0.75, 0.125, 0.125], atol=0.015)
    assert np.bincount(families(dataset.windows[dataset.labels])).max() < 100
    assert_negatives_follow_parents(dataset)
    of_sequence, of_chromosome = {}, {}
    for (_, header, letters), split in zip([*records_in(files[0]), *records_in(files[1])], dataset.split, strict=False):
        assert of_sequence.setdefault(letters, split) == split
        of_chromosome.setdefault(locus_in(header).contig if header else "", []).append(split)
    moved = sum(len(splits) - np.bincount(splits).max() for splits in of_chromosome.values())
    assert moved < 0.01 * len(of_sequence)
