"""The general statements of chapters 6 and 7, and the counterexamples that set their limits."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV

from helpers import Counts, threshold_table

INFECTED = np.array([1, 1, 1, 0, 0, 0])
SCORES = np.array([0.9, 0.6, 0.5, 0.7, 0.2, 0.1])


# Chapter 6


def test_a_lower_threshold_never_lowers_recall_and_moves_precision_either_way():
    table = threshold_table(INFECTED, SCORES, positive=1)
    assert table.recall.is_monotonic_increasing
    assert table.precision.tolist() == pytest.approx([1, 1 / 2, 2 / 3, 3 / 4, 3 / 5, 1 / 2])


def test_with_two_classes_predict_is_a_threshold_of_one_half_and_a_tie_goes_to_the_first():
    X = SCORES.reshape(-1, 1)
    model = LogisticRegression().fit(X, INFECTED)
    assert (model.predict(X) == (model.predict_proba(X)[:, 1] >= 0.5)).all()
    undecided = LogisticRegression().fit([[0], [0]], ["a", "b"])
    assert undecided.predict_proba([[0]]).tolist() == [[0.5, 0.5]]
    assert undecided.predict([[0]]).tolist() == ["a"]


def test_with_three_classes_the_highest_score_can_beat_every_threshold():
    truth, scores = [2, 0], np.array([[0.3, 0.3, 0.4], [0.5, 0.05, 0.45]])
    table = threshold_table(truth, scores[:, 2], positive=2)
    assert scores.argmax(axis=1).tolist() == truth
    assert table.precision.max() == 1 / 2


@pytest.mark.parametrize("beta", [0.5, 1, 2])
def test_what_a_miss_costs_in_false_alarms_depends_on_the_counts_and_not_on_beta_alone(beta):
    def score(tp, fp, fn):
        return float(Counts(tp=tp, fp=fp, fn=fn, tn=9).fbeta(beta))

    def price(tp, fp, fn):
        start = score(tp, fp, fn)
        return (start - score(tp - 1, fp, fn + 1)) / (start - score(tp, fp + 1, fn))

    prices = [price(3, 0, 0), price(3, 9, 9)]
    assert prices[1] > 2 * prices[0]
    assert not np.isclose(prices, [[beta], [beta**2]]).any()


def test_squaring_the_scores_changes_neither_curve():
    plain, squared = (threshold_table(INFECTED, s, positive=1) for s in (SCORES, SCORES**2))
    assert plain.drop(columns="threshold").equals(squared.drop(columns="threshold"))


def test_a_negative_at_the_bottom_raises_roc_auc_and_leaves_average_precision():
    five, six = (INFECTED[:5], SCORES[:5]), (INFECTED, SCORES)
    assert metrics.average_precision_score(*five) == metrics.average_precision_score(*six)
    assert metrics.roc_auc_score(*five) == pytest.approx(4 / 6)
    assert metrics.roc_auc_score(*six) == pytest.approx(7 / 9)


def test_the_tuner_aims_for_balanced_accuracy_and_recall_alone_flags_everyone():
    X = SCORES.reshape(-1, 1)
    model = LogisticRegression().fit(X, INFECTED)
    tuner = TunedThresholdClassifierCV(model, cv="prefit", refit=False)
    assert tuner.scoring == "balanced_accuracy"
    assert tuner.set_params(scoring="recall").fit(X, INFECTED).predict(X).all()


# Chapter 7


@pytest.mark.parametrize(
    ("metric", "given", "falls"),
    [
        (metrics.recall_score, SCORES >= 0.4, False),
        (metrics.balanced_accuracy_score, SCORES >= 0.4, False),
        (metrics.roc_auc_score, SCORES, False),
        (metrics.precision_score, SCORES >= 0.4, True),
        (metrics.f1_score, SCORES >= 0.4, True),
        (metrics.matthews_corrcoef, SCORES >= 0.4, True),
        (metrics.average_precision_score, SCORES, True),
    ],
)
def test_which_metrics_fall_when_each_negative_is_copied_ten_times(metric, given, falls):
    copies = np.where(INFECTED, 1, 10)
    change = metric(INFECTED.repeat(copies), given.repeat(copies)) - metric(INFECTED, given)
    assert change < -0.1 if falls else change == pytest.approx(0)


def test_random_scores_give_an_average_precision_near_the_prevalence_only_with_many_positives():
    random = np.random.RandomState(0)

    def mean_over_prevalence(positives, cases):
        truth = np.arange(cases) < positives
        draws = [metrics.average_precision_score(truth, random.rand(cases)) for _ in range(30)]
        return np.mean(draws) / truth.mean()

    assert mean_over_prevalence(200, 2000) == pytest.approx(1, abs=0.1)
    assert mean_over_prevalence(1, 2000) > 2


@pytest.mark.parametrize("answer", [0, 1])
def test_one_answer_for_everyone_has_balanced_accuracy_one_half_and_no_correlation(answer):
    truth, predicted = [1] + [0] * 9, [answer] * 10
    assert metrics.balanced_accuracy_score(truth, predicted) == 1 / 2
    assert metrics.matthews_corrcoef(truth, predicted) == 0


def test_balanced_weights_move_the_score_of_four_alike_cases_from_a_quarter_to_three_quarters():
    X, y = [[1]] * 4 + [[0]] * 16, [1, 0, 0, 0] + [1] + [0] * 15
    for weights, score in [(None, 1 / 4), ("balanced", 3 / 4)]:
        model = LogisticRegression(C=1e6, class_weight=weights).fit(X, y)
        assert model.predict_proba([[1]])[0, 1] == pytest.approx(score, abs=0.01)


def test_precision_falls_with_prevalence_only_if_there_are_false_alarms():
    copies = np.where(INFECTED, 1, 10)
    truth, scores = INFECTED.repeat(copies), SCORES.repeat(copies)
    assert metrics.precision_score(truth, scores >= 0.4) == 3 / 13
    assert metrics.precision_score(truth, scores >= 0.8) == 1
