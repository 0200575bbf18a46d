"""The general statements of chapters 6 and 7, and the counterexamples that set their limits."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from helpers import Counts, threshold_table
from tests.notebooks.cells import CODE_BLOCK, cells_of, run_cell

INFECTED = np.array([1, 1, 1, 0, 0, 0])
SCORES = np.array([0.9, 0.6, 0.5, 0.7, 0.2, 0.1])


# Chapter 6


def test_a_lower_threshold_never_lowers_recall_and_moves_precision_either_way():
    table = threshold_table(INFECTED, SCORES, positive=1)
    assert table.recall.is_monotonic_increasing
    assert table.precision.tolist() == pytest.approx([1, 1 / 2, 2 / 3, 3 / 4, 3 / 5, 1 / 2])


def test_with_two_classes_predict_is_a_threshold_of_one_half():
    X = SCORES.reshape(-1, 1)
    model = LogisticRegression().fit(X, INFECTED)
    assert (model.predict(X) == (model.predict_proba(X)[:, 1] >= 0.5)).all()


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


@pytest.fixture(scope="module")
def six(names_in):
    return names_in("06")


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (1, 0), (1, 2), (-1, 1), ("well", "ill")])
def test_the_best_threshold_agrees_with_trying_every_one_on_small_tied_samples(six, no, yes):
    random = np.random.RandomState(0)
    for size in [1, 2, 5, 12, 30] * 3:
        real = np.append(True, random.rand(size - 1) < 0.5)
        scores = random.randint(4, size=size) + 2 * real
        tried = [(real[scores >= t].mean(), np.mean(scores[real] >= t), t) for t in set(scores)]
        best = max(row for row in tried if row[1] >= 0.6)
        truth = pd.Series(np.where(real, yes, no), index=random.permutation(size))
        found = six["best_threshold"](truth, scores.tolist(), yes, recall=0.6)
        assert (found.precision, found.recall, found.threshold) == best


def test_the_best_threshold_gives_up_no_recall_for_nothing(six):
    found = six["best_threshold"]([1] * 20 + [0] * 20, -np.arange(40), 1)
    assert (found.precision, found.recall) == (1, 1)


def test_the_best_threshold_names_a_request_that_cannot_be_met(six):
    with pytest.raises(ValueError, match="No threshold has a recall of 90"):
        six["best_threshold"](INFECTED, SCORES, 1, recall=90)
    with pytest.raises(ValueError, match="No case in y_true is 2"):
        six["best_threshold"](INFECTED, SCORES, 2)


@pytest.mark.parametrize("other", ["benign", "normal"])  # sorts before and after "malignant"
@pytest.mark.parametrize(
    "model",
    [
        GaussianNB(),
        DecisionTreeClassifier(max_depth=3, random_state=0),
        RandomForestClassifier(n_estimators=5, random_state=0),
        GradientBoostingClassifier(n_estimators=5, random_state=0),
    ],
    ids=lambda model: type(model).__name__,
)
def test_any_model_gets_the_right_column_and_predicts_at_the_chosen_threshold(six, model, other):
    X, real = make_classification(400, n_redundant=15, class_sep=2, random_state=0)
    y = np.where(real, "malignant", other)
    names = six | {"X_train": X[:200], "y_train": y[:200], "X_valid": X[200:], "y_valid": y[200:]}
    names["make_pipeline"] = lambda *steps: model
    run_cell("06", "model.fit(X_train", names)
    names["valid_scores"] = model.predict_proba(X[200:])[:, names["column"]]
    assert metrics.roc_auc_score(real[200:], names["valid_scores"]) > 0.8
    run_cell("06", "chosen = best_threshold", names)
    run_cell("06", "clinic_model = ", names)
    flagged = names["clinic_model"].predict(X[200:]) == "malignant"
    assert (flagged == (names["valid_scores"] >= names["chosen"].threshold)).all()


def test_the_exercises_can_still_use_the_column_and_the_labels(six):
    assert six["model"].classes_[six["column"]] == "malignant"
    assert len(six["y"]) == len(six["X"])


def test_the_pairs_counted_by_hand_give_roc_auc_with_ties():
    patients = pd.DataFrame({"score": [0.9, 0.5, 0.5, 0.5, 0.1]}, index=[4, 2, 0, 1, 3])
    names = {"patients": patients, "infected": pd.Series(patients.index > 1, patients.index)}
    run_cell("06", "in_order = []", names)
    area = metrics.roc_auc_score(names["infected"], patients.score)
    assert np.mean(names["in_order"]) == pytest.approx(area)


def test_with_labels_1_and_2_the_two_summaries_take_different_classes_as_positive():
    truth, scores = [1, 1, 2, 2], [0.1, 0.2, 0.8, 0.9]
    assert metrics.roc_auc_score(truth, scores) == 1
    assert metrics.average_precision_score(truth, scores) == pytest.approx(5 / 12)


def test_the_higher_average_precision_can_have_the_lower_precision_at_the_recall_needed(six):
    places = np.arange(1, 21)
    a, b = np.isin(places, [1, 2, 3, 20]), np.isin(places, [2, 3, 4, 5])
    averages = [metrics.average_precision_score(truth, -places) for truth in (a, b)]
    assert averages == pytest.approx([0.80, 0.68], abs=0.005)
    assert [six["best_threshold"](t, -places, True).precision for t in (a, b)] == [0.2, 0.8]


@pytest.mark.parametrize(
    ("positives", "recall"), [(5, 0.5), (29, 0.9), (53, 0.9), (300, 0.99), (2_000, 0.8)]
)
def test_the_margin_is_the_smallest_that_keeps_the_recall_95_times_in_100(six, positives, recall):
    """The kth highest positive score is too high when k or more lie above the true quantile."""
    asked = six["recall_to_ask_for"](positives, recall)
    found = six["best_threshold"]([1] * positives + [0], -np.arange(positives + 1), 1, asked)
    k = round(asked * positives)
    assert found.tp >= k
    assert binom.sf(k - 1, positives, recall) <= 0.05 < binom.sf(k - 2, positives, recall)


@pytest.mark.slow
def test_a_threshold_falls_short_roughly_half_of_the_time_unless_it_has_the_margin(six):
    random, truth = np.random.RandomState(0), np.arange(150) < 53
    requests = [0.9, six["recall_to_ask_for"](53)]
    # A positive's score is uniform, so a threshold above 0.1 has a true recall below 0.9.
    samples = random.rand(200, 150) - 0.5 * ~truth
    short = [
        [six["best_threshold"](truth, s, True, r).threshold > 0.1 for r in requests]
        for s in samples
    ]
    without, with_margin = np.mean(short, axis=0)
    assert 0.35 < without < 0.65
    assert with_margin <= 0.05


@pytest.mark.parametrize("positives", [0, 1, 28])
def test_too_few_positives_for_any_margin_are_refused(six, positives):
    with pytest.raises(ValueError, match=f"{positives} positives cannot show a recall of 0.9"):
        six["recall_to_ask_for"](positives)


def test_the_solution_for_a_target_precision_says_when_no_threshold_has_it(six):
    [code] = CODE_BLOCK.findall(cells_of("06")[-1].source)
    with pytest.raises(ValueError, match="No threshold has a precision"):
        exec(code, six | {"valid_scores": np.ones(len(six["y_valid"]))})


def test_the_tuner_aims_for_macro_recall_and_tries_100_thresholds():
    tuner = TunedThresholdClassifierCV(LogisticRegression())
    assert (tuner.scoring, tuner.thresholds) == ("balanced_accuracy", 100)


# Chapter 7


def test_the_cost_of_a_test_in_its_own_population_is_the_cost_of_its_mistakes(names_in):
    cost, test = names_in("07")["cost"], Counts(tp=7, fp=5, fn=3, tn=35)
    assert cost(test, infected=10, clear=40, miss_cost=4) == pytest.approx(3 * 4 + 5)
    assert cost(test, infected=10, clear=400, miss_cost=4) == pytest.approx(3 * 4 + 50)


def test_most_flags_are_false_alarms_when_eights_are_rare(names_in):
    rare = names_in("07")["rare"]
    assert metrics.precision_score(rare.truth == "eight", rare.score >= 0.5) < 0.5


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


def test_precision_falls_with_prevalence_only_if_there_are_false_alarms():
    copies = np.where(INFECTED, 1, 10)
    truth, scores = INFECTED.repeat(copies), SCORES.repeat(copies)
    assert metrics.precision_score(truth, scores >= 0.4) == 3 / 13
    assert metrics.precision_score(truth, scores >= 0.8) == 1
