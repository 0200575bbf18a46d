"""Chapter 8's own functions on other data, and the coverage of each interval that it teaches."""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta, binom, binomtest, fisher_exact
from sklearn.metrics import f1_score

from helpers import Counts, Ratio, mcnemar, wilson_interval
from precision_recall_book.assess import assess

TRUE_VALUES = np.linspace(0.02, 0.99, 98)
SIZES = [5, 12, 40, 150]
TRUTH = np.repeat([True, False], [12, 28])
MODEL_A = np.repeat([True, False, True, False], [11, 1, 2, 26])
MODEL_B = np.repeat([False, True, False, True], [5, 7, 22, 6])


@pytest.fixture
def book(names_in):
    names = names_in("08")
    names["random"].seed(1)
    return SimpleNamespace(**names)


def coverage(intervals, true_metric=TRUE_VALUES):
    """Exact coverage at each of TRUE_VALUES, given the interval for 0, 1, 2... hits."""
    low, high = np.transpose(intervals)
    n, metric = len(intervals) - 1, true_metric[:, None]
    chances = binom.pmf(range(n + 1), n, TRUE_VALUES[:, None])
    return (chances * ((low <= metric) & (metric <= high))).sum(axis=1)


def assert_about_95_percent(coverages):
    """Whole counts make coverage dip at a few true values, whatever the method."""
    assert 0.94 < np.mean(coverages) < 0.97
    assert np.min(coverages) > 0.84


def wilson_intervals(n):
    return np.array([wilson_interval(Ratio(hits, n)) for hits in range(n + 1)])


def f1_from_jaccard(j):
    return 2 * j / (1 + j)


@pytest.mark.parametrize("n", SIZES)
def test_wilsons_interval_covers_a_proportion(n):
    assert_about_95_percent(coverage(wilson_intervals(n)))


def test_wilsons_coverage_is_low_when_hardly_any_mistake_is_expected():
    assert coverage(wilson_intervals(12))[-1] < 0.9


@pytest.mark.parametrize("hits, n", [(0, 7), (9, 10), (3, 3), (2, 900)])
def test_scipy_gives_the_same_interval(hits, n):
    expected = binomtest(hits, n).proportion_ci(method="wilson")
    assert wilson_interval(Ratio(hits, n)) == pytest.approx(expected)


def test_f1_can_be_worked_out_from_a_proportion_of_cases(book):
    for tp, fp, fn in product(range(1, 5), range(4), range(4)):
        expected = pytest.approx(float(Counts(tp=tp, fp=fp, fn=fn, tn=0).f1))
        assert f1_from_jaccard(tp / (tp + fp + fn)) == expected
        assert book.f1(tp, fp + fn) == expected


@pytest.mark.parametrize("cases, not_tn", [(10, 0.6), (200, 0.05), (60, 0.5), (2000, 0.02)])
def test_the_f1_interval_that_wilsons_refusal_recommends_covers(cases, not_tn):
    """TP + FP + FN varies between test sets, so average over its values."""
    sizes = np.arange(1, min(cases, 80) + 1)
    each = [
        coverage(f1_from_jaccard(wilson_intervals(n)), f1_from_jaccard(TRUE_VALUES)) for n in sizes
    ]
    assert_about_95_percent(np.average(each, axis=0, weights=binom.pmf(sizes, cases, not_tn)))


@pytest.mark.parametrize("n", SIZES)
def test_the_bootstrap_covers_a_proportion_and_f1(book, n):
    draws = [book.redraw([hits, n - hits]) for hits in range(n + 1)]
    assert_about_95_percent(coverage([book.middle_95(found) for found, _ in draws]))
    f1_intervals = [book.middle_95(book.f1(*boxes)) for boxes in draws]
    assert_about_95_percent(coverage(f1_intervals, f1_from_jaccard(TRUE_VALUES)))


@pytest.mark.parametrize("counts", [[16, 0], [0, 16], [1, 1], [4000, 3]])
def test_the_bootstrap_of_two_boxes_is_the_jeffreys_interval(book, counts):
    expected = beta.ppf([0.025, 0.975], *np.add(counts, 0.5))
    assert book.middle_95(book.redraw(counts)[0]) == pytest.approx(expected, abs=0.01)


def test_pretend_cases_matter_beside_three_cases_but_little_beside_hundreds(book):
    def shift(counts):
        lows = [book.middle_95(book.redraw(counts, pretend)[0])[0] for pretend in (1e-3, 0.5)]
        return lows[0] - lows[1]

    assert shift([3, 0]) > 0.4
    assert 0 < shift([300, 0]) < 0.01


def test_the_f1_recipe_fails_for_macro_f1_of_many_small_classes(book):
    """Each class is right on 9 of its 10 cases, and raises one false alarm."""
    macro_f1 = np.mean([book.f1(*book.redraw([9, 2])) for _ in range(100)], axis=0)
    assert book.middle_95(macro_f1)[1] < book.f1(9, 2)


@pytest.mark.parametrize("a, b", [((98, 14), (37, 14)), ((45, 5), (36, 14))])
def test_a_difference_can_be_clear_although_the_intervals_overlap(book, a, b):
    assert wilson_interval(Ratio(a[0], sum(a)))[0] < wilson_interval(Ratio(b[0], sum(b)))[1]
    assert book.difference_interval(Ratio(a[0], sum(a)), Ratio(b[0], sum(b)))[0] > 0
    assert fisher_exact([a, b]).pvalue < 0.05


def test_140_positives_need_133_hits_to_show_a_recall_of_nine_tenths(book):
    assert wilson_interval(Ratio(132, 140))[0] < 0.9 <= wilson_interval(Ratio(133, 140))[0]
    assert book.chance_to_show(0.9, 0.95, 140) == pytest.approx(binom.sf(132, 140, 0.95))


def test_too_few_positives_cannot_show_that_even_a_perfect_model_meets_a_goal(book):
    assert book.chance_to_show(0.9, 1, 34) == 0
    assert book.chance_to_show(0.9, 1, 35) == 1


@pytest.mark.parametrize("goal, true_recall", [(90, 95), (90, 0.95), (0.9, 95)])
def test_a_plan_in_percentages_is_refused(book, goal, true_recall):
    with pytest.raises(ValueError, match="not percentages"):
        book.chance_to_show(goal, true_recall, 140)


def test_a_recall_nearer_to_the_goal_is_harder_to_show(book):
    chances = [book.chance_to_show(0.7, recall, 80) for recall in (0.7, 0.75, 0.8, 0.9)]
    assert chances[0] < 0.04
    assert chances == sorted(set(chances))


def test_six_wins_and_no_loss_are_the_fewest_that_give_evidence():
    def p_value(wins):
        return mcnemar([1] * wins, [1] * wins, [0] * wins).p_value

    assert p_value(5) == pytest.approx(2 / 32)
    assert p_value(6) == pytest.approx(2 / 64)


def test_mcnemar_compares_accuracy_on_all_cases_and_recall_on_the_positives():
    truth, everyone, nobody = np.repeat([1, 0], 50), np.ones(100, int), np.zeros(100, int)
    assert mcnemar(truth, everyone, nobody).p_value == 1
    assert mcnemar(truth[:50], everyone[:50], nobody[:50]).p_value < 1e-10


@pytest.mark.parametrize("yes, no", [("sick", "well"), (2, 1), (1, 2), (1, -1), (1, 0), (0, 1)])
@pytest.mark.parametrize("column", [list, np.array, lambda y: pd.Series(y, range(40, 0, -1))])
def test_compare_f1_gives_one_answer_for_any_labels_and_columns(book, yes, no, column):
    expected = book.compare_f1(TRUTH, MODEL_A, MODEL_B, positive=True)
    book.random.seed(1)
    columns = [column(np.where(y, yes, no).tolist()) for y in (TRUTH, MODEL_A, MODEL_B)]
    assert book.compare_f1(*columns, positive=yes) == pytest.approx(expected)


def test_compare_f1_closes_in_on_scikit_learns_difference_for_one_of_many_classes(book):
    truth = book.random.randint(4, size=20_000)
    a, b = (np.where(book.random.rand(20_000) < skill, truth, 2) for skill in (0.9, 0.6))
    f1_a, f1_b = (f1_score(truth, y, average=None)[2] for y in (a, b))
    low, high = book.compare_f1(truth, a, b, positive=2)
    assert f1_a - f1_b - 0.02 < low < f1_a - f1_b < high < f1_a - f1_b + 0.02


def test_two_models_that_made_no_mistake_may_still_differ(book):
    low, high = book.compare_f1(TRUTH, TRUTH, TRUTH, positive=True)
    assert low < -0.05 and high > 0.05


def test_a_model_that_finds_nothing_is_clearly_worse(book):
    low, high = book.compare_f1(TRUTH, MODEL_A, np.zeros(40, bool), positive=True)
    assert 0 < low < f1_score(TRUTH, MODEL_A) < high


@pytest.mark.parametrize(
    "y_b, positive, cause",
    [
        (MODEL_B, "sick", "sick"),
        (np.linspace(0.01, 0.99, 40), True, "scores"),
        (MODEL_B[:-1], True, "39"),
        (np.where(MODEL_B, "yes", "no"), True, "text"),
    ],
)
def test_compare_f1_refuses_what_it_cannot_count(book, y_b, positive, cause):
    with pytest.raises(ValueError, match=cause):
        book.compare_f1(TRUTH, MODEL_A, y_b, positive)


@pytest.mark.slow
@pytest.mark.parametrize(
    "cases, chances",  # the chances of the chapter's eight boxes, in its order
    [
        (20, [32, 8, 8, 2, 2, 8, 8, 32]),  # small, with equal models
        (200, [36, 4, 4, 6, 5, 5, 5, 935]),  # ten positives, with models that mostly agree
        (60, [490, 5, 5, 0, 0, 5, 5, 490]),  # hardly any mistakes
        (100, [99, 0, 1, 0, 1, 0, 899, 0]),  # almost perfect, against flagging everything
    ],
)
def test_the_paired_bootstrap_covers_the_difference_in_f1(book, cases, chances):
    boxes, chances = np.array(book.boxes), np.divide(chances, sum(chances))
    f1_a, f1_b = (f1_score(boxes[:, 0], boxes[:, m], sample_weight=chances) for m in (1, 2))
    caught = []
    for _ in range(100):
        drawn = boxes[book.random.choice(8, cases, p=chances)]
        low, high = book.compare_f1(*drawn.T, positive=True)
        caught.append(low <= f1_a - f1_b <= high)
    assert np.mean(caught) >= 0.88


@pytest.mark.slow
def test_photographs_of_one_patient_fool_mcnemar_but_not_assess(book):
    test_sets = [book.draw_photos() for _ in range(300)]
    assert np.mean([mcnemar(t.truth, t.A, t.B).p_value < 0.05 for t in test_sets]) > 1 / 3
    results = [assess(t, predicted=["A", "B"], group="patient").to_dict() for t in test_sets[:80]]
    differences = [result["difference"]["accuracy"] for result in results]
    accuracies = [result["models"]["A"]["accuracy"] for result in results]
    assert np.mean([found["low"] <= 0 <= found["high"] for found in differences]) >= 0.9
    assert np.mean([found["low"] <= 0.8 <= found["high"] for found in accuracies]) >= 0.9


def test_assess_gives_one_models_intervals_by_patient(book):
    result = assess(book.draw_photos(), predicted="A", group="patient", positive=True).to_dict()
    assert result["groups_judged"] == 30
    for metric in ("precision", "recall", "f1", "macro_f1"):
        found = result["models"]["A"][metric]
        assert found["low"] < found["value"] < found["high"]
