"""Chapter 11's recipes hold on other models, labels and costs, and its lessons on other seeds."""

import itertools
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import FixedThresholdClassifier, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from tests.notebooks.cells import cells_of
from tests.notebooks.seeds import OTHER_SEEDS, with_seed

MODELS = {
    "forest": RandomForestClassifier(30, random_state=0),
    "tree": DecisionTreeClassifier(random_state=0),
    "weighted boosting": HistGradientBoostingClassifier(max_iter=20, class_weight="balanced"),
    "naive Bayes": GaussianNB(),
    "SVM": LinearSVC(),  # it has no predict_proba
}
OTHER_LABELS = [(-1, 1), (1, 2), ("honest", "fraud"), ("0", "1")]


@pytest.fixture(scope="module")
def names(names_in):
    return names_in("11")


@pytest.fixture(autouse=True)
def same_tickets_in_any_order_of_tests(names):
    names["random"].seed(1)


@pytest.fixture(scope="module", params=OTHER_SEEDS)
def run(request):
    return with_seed("11", request.param)


@pytest.fixture(scope="module")
def trained(names):
    return cache(lambda name: MODELS[name].fit(names["X_train"], names["y_train"]))


def cost_at(run, score, threshold):
    return run.cost(run.y_test, score >= threshold, miss_cost=9)


def calibration_error(run, score):
    table = run.reliability(run.y_test, score, miss_cost=9)
    gaps = abs(table["mean score"] - table["real proportion"])
    return np.average(gaps, weights=table["cases"])


def cost_on_the_test_set(names, model, miss_cost):
    flagged = model.predict_proba(names["X_test"])[:, 1] >= 1 / (1 + miss_cost)
    return names["cost"](names["y_test"], flagged, miss_cost)


def lines_that_set(pattern):
    """The chapter's own assignments to the names that match, for recipes that are not functions."""
    cells = cells_of("11")
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return "\n".join(re.findall(rf"^(?:{pattern}) = .*", code, re.MULTILINE))


def reindexed(values):
    return pd.Series(values, index=range(len(values), 0, -1))


def test_cost_prices_the_mistakes_that_scikit_learn_counts(names):
    random = np.random.RandomState(0)
    for _ in range(30):
        truth, flagged = random.rand(2, 20) < random.rand(2, 1)
        miss_cost = random.randint(1, 20)
        (_, fp), (fn, _) = confusion_matrix(truth, flagged, labels=[False, True])
        assert names["cost"](truth, flagged, miss_cost) == fp + miss_cost * fn


@pytest.mark.parametrize("kind", [list, np.int8, np.float32, reindexed, np.vstack])
def test_cost_reads_any_column_of_zeros_and_ones_by_position(names, kind):
    flagged = pd.Series(names["score"] >= 0.5)
    assert names["cost"](kind(names["fraud"]), flagged, miss_cost=4) == 21
    assert names["cost"](names["fraud"], kind(flagged.to_numpy()), miss_cost=4) == 21


@pytest.mark.parametrize("labels", [*OTHER_LABELS, (0, np.nan), (0.2, 0.7)])
def test_other_labels_are_refused_with_the_remedy(names, labels):
    fraud, score = names["fraud"], names["score"]
    other = np.take(labels, fraud.astype(int))
    for name, *columns in [
        ("cost", other, fraud),
        ("cost", fraud, other),
        ("reliability", other, score),
        ("search_threshold", other, score),
    ]:
        with pytest.raises(ValueError, match="True/False"):
            names[name](*columns, miss_cost=4)


def test_each_miss_can_have_its_own_cost(names):
    assert names["cost"]([1, 1, 0, 1], [0, 1, 1, 0], reindexed([10, 20, 40, 80])) == 91


def test_the_scorer_in_the_prose_gives_minus_the_cost_or_raises(names):
    prose = cells_of("11")[-1].source
    (typed,) = re.findall(r"`(scoring=.*?)`", prose)
    options = eval(f"dict({typed})", {"make_scorer": make_scorer, **names})
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.1)
    X, y = names["X_valid"], names["y_valid"].astype(int)
    flagged = cross_val_predict(LogisticRegression(), X, y, method="predict_proba")[:, 1] >= 0.1
    assert -cross_val_score(model, X, y, **options).sum() == names["cost"](y, flagged, 9)
    for labels in OTHER_LABELS:
        with pytest.raises(ValueError, match="True/False"):
            cross_val_score(model, X, np.take(labels, y), **options)


def test_on_calibrated_scores_no_choice_of_groups_beats_the_formula(names):
    random = np.random.RandomState(0)
    for _ in range(50):
        frauds = random.randint(11, size=4)
        fp_cost, fn_cost = random.randint(1, 10, size=2)
        totals = {
            flags: np.where(flags, (10 - frauds) * fp_cost, frauds * fn_cost).sum()
            for flags in itertools.product([False, True], repeat=4)
        }
        chosen = frauds / 10 >= names["cheapest_threshold"](fp_cost, fn_cost)
        assert totals[tuple(chosen)] == min(totals.values())


def test_the_forty_payments_are_those_of_the_table(names):
    for group in names["groups"].itertuples():
        frauds = names["fraud"][names["score"] == group.score]
        assert (len(frauds), frauds.sum()) == (10, group.frauds)


def test_reliability_keeps_tied_scores_together_and_flags_those_on_the_threshold(names):
    table = names["reliability"](reindexed(names["fraud"]), list(names["score"]), miss_cost=9)
    assert list(table.index) == [3, 4, 5]
    assert table.to_numpy() == pytest.approx(
        np.array([[0.1, 0.1, 10], [0.3, 0.3, 10], [0.75, 0.75, 20]])
    )


@pytest.mark.parametrize("miss_cost", [1 / 9, 1, 9, 49, 199])
def test_reliability_shows_an_error_that_lies_only_beside_the_threshold(names, miss_cost):
    """A small group is flagged but holds no fraud, and its neighbours are calibrated."""
    low, wrong, high = 1 / (1 + miss_cost * np.array([5, 0.9, 0.2]))
    score = np.repeat([low, wrong, high], [9_000, 100, 900])
    truth = (np.random.RandomState(0).rand(10_000) < score) & (score != wrong)
    table = names["reliability"](truth, score, miss_cost)
    assert list(table.loc[3]) == pytest.approx([wrong, 0, 100])
    assert table["cases"].sum() == 10_000


@pytest.mark.slow
@pytest.mark.parametrize(("miss_cost", "cases"), [(1, 500), (9, 300), (49, 2_000)])
def test_calibrate_is_nearly_as_cheap_as_the_best_option(names, trained, miss_cost, cases):
    """The choice rests on a sample, so it is held closer on average than for any one model."""
    X, y, ratios = names["X_valid"][:cases], names["y_valid"][:cases], []
    for model in map(trained, MODELS):
        options = [
            CalibratedClassifierCV(FrozenEstimator(model), method=method).fit(X, y)
            for method in ["sigmoid", "isotonic"]
        ] + [model] * hasattr(model, "predict_proba")
        best = min(cost_on_the_test_set(names, option, miss_cost) for option in options)
        chosen = names["calibrate"](model, X, y, miss_cost)
        ratios.append(cost_on_the_test_set(names, chosen, miss_cost) / best)
    assert np.mean(ratios) < 1.05
    assert max(ratios) < 1.25


@pytest.mark.slow
def test_the_forest_of_exercise_3_is_kept_because_the_sigmoid_flags_every_payment(names):
    forest = RandomForestClassifier(random_state=0).fit(names["X_train"], names["y_train"])
    X, y = names["X_valid"], names["y_valid"]
    sigmoid = names["corrections"](forest)["sigmoid"].fit(X, y)
    assert sigmoid.predict_proba(names["X_test"])[:, 1].min() > 1 / 50
    chosen = names["calibrate"](forest, X, y, miss_cost=49)
    assert np.array_equal(chosen.predict_proba(X), forest.predict_proba(X))


@pytest.mark.parametrize(
    ("load", "positives", "miss_cost"),
    [(load_breast_cancer, [0], 49), (load_digits, [1, 3, 5, 7, 9], 1)],
)
def test_calibrate_beats_the_default_sigmoid_on_real_data(names, load, positives, miss_cost):
    X, labels = load(return_X_y=True)
    y = np.isin(labels, positives)
    train, valid, test = np.array_split(np.random.RandomState(1).permutation(len(y)), 3)
    model = GaussianNB().fit(X[train], y[train])

    def cost_of(option):
        flagged = option.predict_proba(X[test])[:, 1] >= 1 / (1 + miss_cost)
        return names["cost"](y[test], flagged, miss_cost)

    default = CalibratedClassifierCV(FrozenEstimator(model)).fit(X[valid], y[valid])
    chosen = names["calibrate"](model, X[valid], y[valid], miss_cost)
    assert cost_of(chosen) < 0.8 * min(cost_of(default), cost_of(model))


def test_a_correction_that_saves_nothing_is_not_kept(names):
    X, y = np.arange(40).reshape(-1, 1) // 20, np.arange(40) >= 20
    model = LogisticRegression().fit(X, y)
    chosen = names["calibrate"](model, X, y, miss_cost=1)
    assert np.array_equal(chosen.predict_proba(X), model.predict_proba(X))


@pytest.mark.parametrize("frauds", [0, 1, 9, 95])
def test_calibrate_refuses_too_few_cases_of_either_class(names, frauds):
    with pytest.raises(ValueError, match="cases of each class"):
        names["calibrate"](names["weighted"], names["X_valid"][:100], np.arange(100) < frauds, 9)


def test_no_correction_is_judged_on_the_cases_that_it_learnt_from(names, monkeypatch):
    learnt_from, fit = {}, CalibratedClassifierCV.fit
    predict, judged = CalibratedClassifierCV.predict_proba, []

    def noting_fit(self, X, y):
        learnt_from[self] = set(X[:, 0])
        return fit(self, X, y)

    def checking_predict(self, X):
        assert learnt_from[self].isdisjoint(X[:, 0])
        judged.extend(X[:, 0])
        return predict(self, X)

    monkeypatch.setattr(CalibratedClassifierCV, "fit", noting_fit)
    monkeypatch.setattr(CalibratedClassifierCV, "predict_proba", checking_predict)
    names["calibrate"](names["weighted"], names["X_valid"], names["y_valid"], miss_cost=9)
    assert len(judged) == 2 * len(names["X_valid"])


def test_calibrate_takes_a_data_frame_and_zeros_and_ones(names):
    X, y = pd.DataFrame(names["X_valid"]), reindexed(names["y_valid"].astype(int))
    model = LogisticRegression(class_weight="balanced")
    model.fit(names["X_train"], names["y_train"].astype(int))
    score = names["calibrate"](model, X, y, miss_cost=9).predict_proba(names["X_test"])[:, 1]
    assert score == pytest.approx(names["calibrated_score"])


@pytest.mark.parametrize("labels", OTHER_LABELS)
def test_calibrate_refuses_a_model_whose_positive_class_is_unknown(names, labels):
    model = GaussianNB().fit(names["X_train"], np.take(labels, names["y_train"].astype(int)))
    with pytest.raises(ValueError, match="True/False"):
        names["calibrate"](model, names["X_valid"], names["y_valid"], miss_cost=9)


@pytest.mark.parametrize("kind", [list, np.float32, reindexed])
@pytest.mark.parametrize("budget", [0, 1, 20, 25, 40, 100])
def test_a_budget_flags_that_many_and_passes_no_higher_score(names, budget, kind):
    score = names["score"]
    flagged = names["highest"](kind(score), budget)
    assert flagged.sum() == min(budget, 40)
    assert score[flagged].min(initial=1) >= score[~flagged].max(initial=0)


@pytest.mark.parametrize("order", [1, -1], ids=["frauds first", "frauds last"])
def test_a_constant_score_gains_nothing_from_a_sorted_file(names, order):
    truth = (np.arange(1_000) < 50)[::order]
    found = [truth[names["highest"](np.ones(1_000), 50)].sum() for _ in range(30)]
    assert np.mean(found) == pytest.approx(2.5, abs=1)


def test_a_ticket_never_overturns_the_smallest_difference_in_score(names):
    score = np.repeat([1, np.nextafter(1, 0)], 50)
    assert names["highest"](score, 50)[:50].all()


def test_a_missing_score_is_refused(names):
    with pytest.raises(ValueError, match="NaN"):
        names["highest"]([0.2, np.nan, 0.7], 1)


@pytest.mark.parametrize("name", ["forest", "tree", "naive Bayes"])
def test_the_budget_threshold_keeps_to_the_budget_whatever_the_ties(names, trained, name):
    score = trained(name).predict_proba(names["X_test"])[:, 1]
    flags = []
    for earlier in score.reshape(5, 2_000):
        scope = names | {"valid_plain": earlier, "plain_score": score}
        exec(lines_that_set("limit|flags"), scope)
        flags.append(scope["flags"])
    assert np.mean(flags) == pytest.approx(100, abs=25)


def test_the_budget_thresholds_error_returns_every_day(names):
    random = np.random.RandomState(1)
    for _ in range(10):
        X, _ = names["make_payments"](10_000, random)
        assert (names["plain"].predict_proba(X)[:, 1] >= names["limit"][0]).sum() > 100


def test_no_choice_within_the_budget_beats_the_highest_savings(names):
    recipe = lines_that_set("saving|by_saving")
    choices = np.array(list(itertools.product([False, True], repeat=6)))
    random = np.random.RandomState(0)
    for budget in [1, 2, 3, 6] * 10:
        chance, amount = random.rand(6) ** 2, random.lognormal(1, 1.5, size=6)
        scope = names | {"calibrated_score": chance, "amount": amount}
        exec(recipe.replace("budget=100", f"budget={budget}"), scope)
        expected = np.where(choices, 1 - chance, chance * amount).sum(axis=1)
        expected[choices.sum(axis=1) > budget] = np.inf
        assert list(scope["by_saving"]) == list(choices[expected.argmin()])


def test_the_search_finds_the_cheapest_threshold_even_if_it_flags_nothing(names):
    random, found = np.random.RandomState(0), []
    for miss_cost in [0.1, 1, 4, 49, reindexed(random.lognormal(size=12))] * 10:
        truth, score = np.append(True, random.rand(11) < 0.3), random.randint(-2, 3, size=12)
        found.append(names["search_threshold"](list(truth), reindexed(score), miss_cost))
        costs = {t: names["cost"](truth, score >= t, miss_cost) for t in [*score, np.inf]}
        assert costs[found[-1]] == pytest.approx(min(costs.values()))
    assert {-2, np.inf} <= set(found)


def test_the_formula_beats_one_half_which_beats_both_baselines(run):
    formula, half, none, everything = (cost_at(run, run.plain_score, t) for t in [0.1, 0.5, 2, 0])
    assert formula < half < none < everything


def test_the_formula_on_weighted_scores_is_worse_than_flagging_nothing(run):
    assert cost_at(run, run.weighted_score, 0.1) > cost_at(run, run.weighted_score, 2)


def test_weights_spoil_calibration_and_calibrating_restores_it(run):
    assert calibration_error(run, run.weighted_score) > 0.2
    assert calibration_error(run, run.plain_score) < 0.02
    assert calibration_error(run, run.calibrated_score) < 0.02


def test_weights_that_undo_undersampling_improve_calibration(run):
    kept = run.y_train | (np.arange(len(run.y_train)) % 10 == 0)

    def error_with(class_weight):
        model = LogisticRegression(class_weight=class_weight)
        model.fit(run.X_train[kept], run.y_train[kept])
        return calibration_error(run, model.predict_proba(run.X_test)[:, 1])

    assert error_with(None) > 0.1
    assert error_with({False: 10, True: 1}) < 0.03


def test_calibrating_and_searching_cost_about_the_same_as_the_plain_model(run):
    about_the_same = pytest.approx(cost_at(run, run.plain_score, 0.1), rel=0.1)
    assert cost_at(run, run.calibrated_score, 0.1) == about_the_same
    assert cost_at(run, run.weighted_score, run.searched) == about_the_same


def test_the_budget_threshold_flags_roughly_the_budget(run):
    assert 50 <= run.flags <= 160


def test_ranking_by_saving_is_cheaper_than_ranking_by_score(run):
    assert run.cost(run.y_test, run.by_saving, run.amount) < run.cost(
        run.y_test, run.by_score, run.amount
    )
