import math

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest

from helpers import Counts, Ratio, Report, difference_interval, mcnemar, wilson_interval

count = st.integers(0, 30) | st.integers(0, 5000)


@given(count, count.map(lambda n: n + 1), st.floats(0.01, 0.9999), st.booleans())
def test_wilson_intervals_agree_with_scipy(some, others, confidence, swap):
    hits, n = (others if swap else some), some + others
    theirs = binomtest(hits, n).proportion_ci(confidence, method="wilson")
    assert wilson_interval(Ratio(hits, n), confidence) == pytest.approx(theirs, rel=1e-9)


def test_an_interval_ends_exactly_at_zero_or_one_when_its_score_does():
    assert {wilson_interval(Ratio(0, n))[0] for n in range(1, 200)} == {0}
    assert {wilson_interval(Ratio(n, n))[1] for n in range(1, 200)} == {1}


def test_numpy_counts_do_not_overflow_in_an_interval():
    as_numpy = Ratio(np.int32(100_000), np.int32(200_000))
    assert wilson_interval(as_numpy) == wilson_interval(Ratio(100_000, 200_000))


def test_the_accuracy_of_a_report_has_an_interval_although_it_is_printed_under_f1(people):
    accuracy = Report(people).value("accuracy", "f1-score")
    assert wilson_interval(accuracy) == wilson_interval(Ratio(21, 26))


@pytest.mark.parametrize(
    "ratio, message",
    [
        (0.92, "needs the counts"),
        (Ratio(0, 0), "0/0 has no interval"),
        (Ratio(3, 2), "not a share"),
        (Ratio(-1, 2), "not a share"),
        (Ratio(0.5, 2), "not a share"),
        (Ratio(1, 2.5), "not a share"),
        (Ratio(math.nan, 2), "not a share"),
        (Counts(tp=1, fp=3, fn=2, tn=20).f1, "F-score is not a share"),
        (Counts(tp=1, fp=3, fn=2, tn=20).fbeta(2), "F-score is not a share"),
    ],
)
def test_only_a_share_of_cases_has_an_interval(ratio, message):
    with pytest.raises(ValueError, match=message):
        wilson_interval(ratio)
    with pytest.raises(ValueError, match=message):
        difference_interval(ratio, Ratio(1, 2))
    with pytest.raises(ValueError, match=message):
        difference_interval(Ratio(1, 2), ratio)


@pytest.mark.parametrize("confidence", [0, 1, 95, math.nan])
def test_confidence_lies_between_zero_and_one(confidence):
    with pytest.raises(ValueError, match="such as 0.95"):
        wilson_interval(Ratio(1, 2), confidence)


@pytest.mark.parametrize("sizes", [(5, 5), (8, 8), (15, 8), (3, 40), (30, 30), (112, 51)])
def test_the_interval_for_a_difference_covers_the_true_difference(sizes):
    """Exact over every pair of counts, at true values from 0.02 to 0.98."""
    a, b = ([Ratio(hits, n) for hits in range(n + 1)] for n in sizes)
    low, high = np.moveaxis([[difference_interval(x, y) for y in b] for x in a], 2, 0)
    values = np.linspace(0.02, 0.98, 49)
    first, second = ({p: binom.pmf(range(n + 1), n, p) for p in values} for n in sizes)
    coverages = [
        first[p] @ ((low <= p - q) & (p - q <= high)) @ second[q] for p in values for q in values
    ]
    assert 0.94 < np.mean(coverages) < 0.98
    assert min(coverages) > 0.89
    assert -1 <= low.min() < high.max() <= 1


def test_small_numpy_integers_do_not_overflow_in_a_difference():
    small, other = Ratio(np.uint8(255), np.uint8(255)), Ratio(200, 255)
    assert difference_interval(small, other) == difference_interval(Ratio(255, 255), other)
    assert difference_interval(other, small) == difference_interval(other, Ratio(255, 255))


def test_the_interval_for_a_difference_agrees_with_statsmodels():
    """The value is from confint_proportions_2indep(method="agresti-caffo") in version 0.15.0."""
    interval = difference_interval(Ratio(0, 5), Ratio(3, 40), confidence=0.9)
    assert interval == pytest.approx((-0.182333, 0.277571), abs=1e-6)


@given(count, count, count)
@example(3, 3, 1)
@example(50_000, 51_000, 0)
def test_mcnemar_agrees_with_scipys_binomial_test(only_a, only_b, others):
    # The models disagree about the last kind of case too, but both are wrong.
    kinds = [["x", "x", "y"], ["x", "y", "x"], ["x", "x", "x"], ["x", "y", "z"]]
    columns = np.repeat(kinds, [only_a, only_b, 1, others], axis=0).T
    p_value = binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1
    assert mcnemar(*columns) == (only_a, only_b, pytest.approx(p_value, rel=1e-7, abs=1e-200))


@pytest.mark.parametrize(
    "predictions_b, message",
    [([1], "predictions_b has 1"), (["1", "0"], "mix numbers"), ([0.9, 0.2], "predictions_b >=")],
)
def test_mcnemar_checks_all_three_columns(predictions_b, message):
    with pytest.raises(ValueError, match=message):
        mcnemar([1, 0], [1, 1], predictions_b)
