from dataclasses import replace

import numpy as np
import pytest

from dna import DATASET
from promoterkit.cnnlstm.augmentation import recombined
from promoterkit.cnnlstm.defaults import default_settings
from promoterkit.cnnlstm.sampling import Sampler
from promoterkit.cnnlstm.settings import Settings, window_network
from promoterkit.formats.bases import N, reverse_complement
from promoterkit.formats.sequence_dataset import TRAIN, load_sequence_dataset

WINDOWS = np.random.default_rng(0).integers(0, 4, (400, 300), np.uint8)


def without_genome(*kinds):
    dataset = load_sequence_dataset(DATASET)
    kind = np.where(dataset.labels, 0, 1 + np.arange(len(dataset.kind)) % len(kinds))
    info = dataset.info | {"kinds": ["promoter", *kinds]}
    return replace(dataset, info=info, kind=kind, context=None, background=None)


@pytest.mark.parametrize(("tss_offset", "turned_bases"), [(249, 200), (60, 11), (20, 0)])
def test_an_inversion_leaves_the_core_promoter_as_it_is(tss_offset, turned_bases):
    changed = recombined(WINDOWS, tss_offset, Settings(inversion=1), np.random.default_rng(1))
    assert np.array_equal(changed[:, turned_bases:], WINDOWS[:, turned_bases:])
    assert np.array_equal(changed[:, :turned_bases], reverse_complement(WINDOWS[:, :turned_bases]))


def test_a_crossover_keeps_every_base_at_its_distance_from_the_tss():
    changed = recombined(WINDOWS, 249, Settings(crossover=0.5), np.random.default_rng(1))
    after_cut = np.logical_or.accumulate(changed != WINDOWS, axis=1)
    assert np.array_equal(changed[after_cut], np.roll(WINDOWS, 1, axis=0)[after_cut])
    assert 0.4 < after_cut.any(1).mean() < 0.6


def test_masking_says_nothing_about_the_class():
    dataset = without_genome("blocks-12-of-20")
    settings = default_settings(dataset, {"architecture": "cnn-lstm"}, None)
    network = window_network(settings, 300, 249)
    windows, labels = Sampler(dataset, TRAIN).pairs(network, 500, np.random.default_rng(1), settings)
    assert settings.masking > 0.1
    for side in (labels, ~labels):
        assert np.mean(windows[side] == N) == pytest.approx(settings.masking, abs=0.01)


def test_only_a_model_that_will_scan_learns_from_shifted_windows():
    assert default_settings(load_sequence_dataset(DATASET), {}, None) == Settings()
    for kinds in (["given"], ["permuted-blocks-12-of-20"], ["blocks-12-of-20", "random"]):
        assert default_settings(without_genome(*kinds), {}, None) == Settings(shift=0)


@pytest.mark.parametrize(
    "kinds, asked, architecture",
    [
        (["blocks-12-of-20"], {}, "next-base"),
        (["blocks-3-of-9"], {"filters": 8, "epochs": 2}, "next-base"),
        (["blocks-12-of-20"], {"depth": 1}, "cnn-lstm"),
        (["blocks-12-of-20"], {"recipe": "paper"}, "cnn-lstm"),
        (["blocks-12-of-20", "blocks-6-of-20"], {}, "cnn-lstm"),
    ],
)
def test_one_kind_of_blocks_gets_next_base_unless_a_classifier_is_asked_for(kinds, asked, architecture):
    assert default_settings(without_genome(*kinds), asked, None).architecture == architecture
