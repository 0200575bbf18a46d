"""The general statements of chapter 8, and the counterexamples that set their limits."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from helpers import Counts, Ratio, mcnemar, wilson_interval


def coverage(true_value, n):
    low, high = np.transpose([wilson_interval(Ratio(hits, n)) for hits in range(n + 1)])
    return binom.pmf(range(n + 1), n, true_value) @ ((low <= true_value) & (true_value <= high))


def test_more_cases_are_sure_to_narrow_the_interval_only_at_the_same_score():
    def width(hits, n):
        return np.ptp(wilson_interval(Ratio(hits, n)))

    assert all(width(2 * hits, 20) < width(hits, 10) for hits in range(11))
    assert width(10, 20) > width(10, 10)


def test_coverage_jumps_up_at_the_start_of_an_interval_and_drops_at_its_end():
    low, high = wilson_interval(Ratio(10, 12))
    assert coverage(low + 1e-9, 12) > coverage(low - 1e-9, 12) + 0.01
    assert coverage(high + 1e-9, 12) < coverage(high - 1e-9, 12) - 0.01


def test_six_wins_and_no_loss_are_the_fewest_that_give_evidence():
    def p_value(wins):
        return mcnemar([1] * wins, [1] * wins, [0] * wins).p_value

    assert p_value(5) == pytest.approx(2 / 32)
    assert p_value(6) == pytest.approx(2 / 64)


def test_mcnemar_compares_accuracy_on_all_cases_and_recall_on_the_positives():
    truth, everyone, nobody = np.repeat([1, 0], 50), np.ones(100, int), np.zeros(100, int)
    assert mcnemar(truth, everyone, nobody).p_value == 1
    assert mcnemar(truth[:50], everyone[:50], nobody[:50]).p_value < 1e-10


def test_the_two_deepest_dips_in_coverage_are_those_that_the_figure_marks():
    ends = [wilson_interval(Ratio(hits, 12))[1] + 1e-9 for hits in range(12)]
    *others, second, deepest = [coverage(end, 12) for end in ends]
    assert (round(deepest, 2), round(second, 2)) == (0.84, 0.89)
    assert min(others) > second
    assert coverage(1 - ends[-1], 12) == pytest.approx(deepest)


def test_with_the_same_support_precision_can_be_sure_or_unsure():
    def width(counts):
        low, high = wilson_interval(counts.precision)
        return high - low

    assert width(Counts(tp=2, fp=0, fn=198, tn=800)) > 0.6
    assert width(Counts(tp=200, fp=0, fn=0, tn=800)) < 0.02


def test_f1_can_be_worked_out_from_a_share_of_cases():
    for tp, fp, fn in product(range(1, 5), range(4), range(4)):
        j = tp / (tp + fp + fn)
        assert float(Counts(tp=tp, fp=fp, fn=fn, tn=0).f1) == pytest.approx(2 * j / (1 + j))
