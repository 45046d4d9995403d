import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from promoterkit.report.classification import assess, calibration, estimates
from promoterkit.stats import metrics
from promoterkit.stats.call_matching import call_curve
from promoterkit.stats.intervals import share

SCORED = st.lists(st.tuples(st.booleans(), st.integers(0, 10)), min_size=2, max_size=40)


def sample(size, seed):
    random = np.random.default_rng(seed)
    labels = random.random(size) < 0.3
    return labels, 1 / (1 + np.exp(-random.normal(2 * labels - 1)))


def reference(labels, scores, threshold):
    called = scores >= threshold
    return {
        "precision": sk.precision_score(labels, called, zero_division=0),
        "recall": sk.recall_score(labels, called),
        "specificity": sk.recall_score(~labels, ~called),
        "f1": sk.f1_score(labels, called),
        "mcc": sk.matthews_corrcoef(labels, called),
        "auroc": sk.roc_auc_score(labels, scores),
        "auprc": sk.average_precision_score(labels, scores),
    }


@settings(max_examples=15)
@given(SCORED, st.integers(0, 10))
def test_metrics_agree_with_scikit_learn_with_ties(rows, cut):
    labels, scores = np.array([row[0] for row in rows]), np.array([row[1] / 10 for row in rows])
    assume(0 < labels.sum() < len(labels))
    expected = reference(labels, scores, cut / 10)
    assert metrics.summary(labels, scores, cut / 10) == pytest.approx(expected)
    found = estimates(labels, scores, cut / 10, np.arange(len(labels)), 0)
    assert {name: found[name]["value"] or 0 for name in expected} == pytest.approx(expected)
    assert found["balanced_accuracy"]["value"] == pytest.approx(sk.balanced_accuracy_score(labels, scores >= cut / 10))


@pytest.mark.parametrize(("count", "total"), [(0, 10), (3, 10), (10, 10), (970, 1000)])
def test_share_has_wilsons_interval(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert share(count, total) == pytest.approx({"value": count / total, "low": expected.low, "high": expected.high})


def test_calibration_agrees_with_scikit_learn():
    labels, scores = sample(2000, 1)
    found = calibration(labels, scores)
    shares, means = calibration_curve(labels, scores, n_bins=10)
    assert found["brier"] == pytest.approx(sk.brier_score_loss(labels, scores))
    assert [each["score"] for each in found["bins"]] == pytest.approx(means)
    assert [each["promoter_share"]["value"] for each in found["bins"]] == pytest.approx(shares)
    assert found["error"] == pytest.approx(
        np.average(abs(shares - means), weights=[b["windows"] for b in found["bins"]])
    )


def test_intervals_are_as_wide_as_the_spread_between_samples():
    found = estimates(*sample(500, 0), 0.5, np.arange(500), 0)
    others = [metrics.summary(*sample(500, seed), 0.5) for seed in range(1, 300)]
    for name in ("mcc", "f1", "auroc", "auprc"):
        low, high = np.percentile([each[name] for each in others], [2.5, 97.5])
        assert found[name]["high"] - found[name]["low"] == pytest.approx(high - low, rel=0.3)


def test_copies_of_a_window_do_not_narrow_an_interval():
    labels, scores = sample(100, 0)
    once = estimates(labels, scores, 0.5, np.arange(100), 0)
    copied = estimates(labels.repeat(9), scores.repeat(9), 0.5, np.arange(100).repeat(9), 0)
    assert copied["mcc"] == pytest.approx(once["mcc"])


def test_a_faultless_sample_does_not_claim_certainty():
    labels = np.arange(20) < 10
    found = estimates(labels, labels * 1.0, 0.5, np.arange(20), 0)
    assert found["recall"] == pytest.approx({"value": 1, "low": 0.7225, "high": 1}, abs=1e-4)
    assert found["mcc"] == {"value": 1, "low": None, "high": None}


@pytest.mark.parametrize(("label", "defined"), [(True, "recall"), (False, "specificity")])
def test_one_class_leaves_the_other_figures_undefined(label, defined):
    found = assess(np.full(4, label), np.array([0.1, 0.2, 0.8, 0.9]), 0.5, np.arange(4), 0)["metrics"]
    assert {name: each["value"] for name, each in found.items() if each != dict.fromkeys(each)} == {defined: 0.5}


@given(st.dictionaries(st.integers(0, 200), st.integers(1, 5), min_size=1), st.sets(st.integers(0, 200), min_size=1))
def test_call_curve_agrees_with_counting_by_hand(calls, tss):
    curve = call_curve(np.array(list(calls)), np.array(list(calls.values()), float), np.array(list(tss)), 7)
    for threshold, precision, recall in zip(curve.threshold, curve.precision, curve.recall, strict=True):
        near = np.abs(np.subtract.outer([at for at in calls if calls[at] >= threshold], list(tss))) <= 7
        assert (precision, recall) == pytest.approx((near.any(1).mean(), near.any(0).mean()))
