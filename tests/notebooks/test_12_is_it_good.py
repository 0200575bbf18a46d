"""Chapter 12's cells agree with scikit-learn, and its lessons hold with other seeds."""

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score, confusion_matrix, f1_score, recall_score
from sklearn.neighbors import NearestNeighbors

from helpers import Counts, wilson_interval
from tests.notebooks.cells import run_cell
from tests.notebooks.seeds import OTHER_SEEDS, with_seed

FEATURES = ["amount", "speed"]
TRADES = ["lower threshold", "class weights"]


@pytest.fixture(scope="module")
def names(names_in):
    return names_in("12")


@pytest.fixture(scope="module", params=OTHER_SEEDS)
def run(request):
    return with_seed("12", request.param)


def test_the_f1_baseline_is_scikit_learns_and_follows_the_formula(names):
    random = np.random.RandomState(0)
    for _ in range(20):
        truth, flagged = random.rand(2, 60) < random.uniform(0.2, 0.9)
        baseline = names["flag_everything"](names["count"](truth, flagged))
        dummy = DummyClassifier(strategy="constant", constant=1).fit(flagged, truth)
        assert baseline.f1 == pytest.approx(f1_score(truth, dummy.predict(flagged)))
        assert baseline.f1 == pytest.approx(2 * truth.mean() / (1 + truth.mean()))


@pytest.mark.parametrize("prevalence", [0.05, 0.5, 0.9])
def test_random_scores_have_a_precision_near_the_prevalence(names, prevalence):
    random = np.random.RandomState(0)
    truth, score = random.rand(20_000) < prevalence, random.rand(20_000)
    near = pytest.approx(prevalence, abs=0.015)
    assert names["count"](truth, score > 0.5).precision == near
    assert average_precision_score(truth, score) == near


def test_each_segment_has_the_counts_that_scikit_learn_finds(run):
    for name in ["large", "small"]:
        cases, c = run.valid[run.valid.segment == name], run.segments[name]
        assert confusion_matrix(cases.truth == "fraud", cases.flagged).tolist() == [
            [c.tn, c.fp],
            [c.fn, c.tp],
        ]


def test_a_segment_with_no_frauds_and_no_flags_has_no_recall(names):
    c = names["count"]([False] * 3, [False] * 3)
    assert (c.recall.denominator, c.specificity) == (0, 1)


def test_most_small_frauds_are_missed_and_most_large_honest_payments_are_stopped(run):
    small, large = run.segments["small"], run.segments["large"]
    assert wilson_interval(small.recall)[1] < 0.5 < wilson_interval(large.recall)[0]
    assert large.specificity < 0.5 < small.specificity


def test_weights_make_the_same_trade_as_a_lower_threshold(run):
    plain, trades = run.results.loc["plain"], run.results.loc[TRADES]
    assert (trades.recall > plain.recall + 0.5).all()
    assert (trades.precision < plain.precision).all()
    assert np.ptp(trades.recall) < 0.05
    assert np.ptp(trades.precision) < 0.02
    assert np.ptp(trades["average precision"]) < 0.01


def test_a_new_feature_raises_both_scores_and_the_curve(run):
    assert (run.results.loc["new feature"] > run.results.loc[TRADES].max()).all()


def test_boosting_the_eight_costs_its_precision_and_helps_no_other_digit(run):
    usual = run.reader.predict(run.X_valid)
    before = run.count(run.y_valid == 8, usual == 8)
    assert run.eight.recall > before.recall
    assert run.eight.precision < before.precision
    recalls = [recall_score(run.y_valid, p, average=None) for p in [usual, run.predicted]]
    assert np.flatnonzero(recalls[1] > recalls[0]).tolist() == [8]


@pytest.mark.parametrize(
    "c",
    [
        Counts(tp=35, fp=15, fn=15, tn=35),
        Counts(tp=10, fp=980, fn=0, tn=10),  # no better than guessing
        Counts(tp=62, fp=21, fn=38, tn=79),  # far better than guessing
    ],
)
def test_a_small_lead_over_the_baseline_can_be_luck(names, c):
    low, high = names["lead_over_baseline"](c)
    assert low < 0 < c.f1 - names["flag_everything"](c).f1 < high


@pytest.mark.slow
@pytest.mark.parametrize(
    "boxes",
    [(30, 11, 20, 39), (4.5, 1, 0.5, 94), (9, 980, 1, 10), (9, 1, 1, 9), (81, 6, 9, 4)],
    ids=["at the baseline", "rare", "flags nearly all", "small", "common"],
)
def test_the_interval_for_a_lead_covers_the_true_lead(names, boxes):
    """`boxes` holds the expected TP, FP, FN and TN of one test set."""
    chances = np.divide(boxes, sum(boxes))
    model, baseline = (
        f1_score([1, 0, 1, 0], flags, sample_weight=chances) for flags in ([1, 1, 0, 0], [1] * 4)
    )
    samples = np.random.RandomState(0).multinomial(round(sum(boxes)), chances, 150)
    low, high = np.transpose(
        [names["lead_over_baseline"](Counts(tp=a, fp=b, fn=c, tn=d)) for a, b, c, d in samples]
    )
    assert np.mean((low <= model - baseline) & (model - baseline <= high)) > 0.9


@pytest.mark.parametrize("truth", [[1, 2, 2], [-1, 1, 1], ["honest", "fraud", "fraud"]])
def test_counting_refuses_labels_in_place_of_true_and_false(names, truth):
    with pytest.raises(ValueError, match="labels"):
        names["count"](truth, [False, True, True])


def test_the_scores_are_for_fraud_however_the_other_label_sorts(names):
    train = names["train"]
    renamed = train.assign(truth=train.truth.replace("honest", "accepted"))
    assert names["scores_from"](renamed) == pytest.approx(names["plain"], abs=1e-3)
    with pytest.raises(ValueError, match="not in list"):
        names["scores_from"](train.assign(truth=1 + (train.truth == "fraud")))


def test_cases_with_no_segment_are_counted_too(names):
    cases = {"truth": "fraud", "flagged": [True, False, False], "segment": ["a", None, "a"]}
    counts = names["by_segment"](pd.DataFrame(cases, index=[2, 0, 1])).values()
    assert [(c.tp, c.fn) for c in counts] == [(1, 1), (0, 1)]


def test_a_band_with_no_cases_is_left_out(names):
    bands = pd.cut([1, 2], [0, 5, 10])
    cases = pd.DataFrame({"truth": "fraud", "flagged": [True, False], "segment": bands})
    assert [(c.tp, c.fn) for c in names["by_segment"](cases).values()] == [(1, 1)]


def test_the_true_chances_have_a_gap_in_recall_too(run):
    low, _ = run.difference_interval(run.ideal["large"].recall, run.ideal["small"].recall)
    assert low > 0.3


def test_a_new_feature_has_the_best_precision_at_the_recall_needed(run):
    lines = run_cell("12", "table.recall >= 0.8", vars(run).copy()).splitlines()
    plain, weights, feature = (float(line.split()[-4]) for line in lines)
    assert plain == pytest.approx(weights, abs=0.015)
    assert feature > max(plain, weights)


def test_more_data_helps_a_little_and_then_stops_even_on_a_sorted_file(run):
    names = vars(run) | {"train": run.train.sort_values("truth")}
    lines = run_cell("12", "train.sample(", names).splitlines()
    few, more, everything = (float(line.split()[-1]) for line in lines)
    assert 0 < everything - few < 0.04
    assert more == pytest.approx(everything, abs=0.01)


def with_smote(train):
    """The training set, balanced with frauds invented between near neighbours."""
    random = np.random.RandomState(0)
    points = train.loc[train.truth == "fraud", FEATURES].to_numpy()
    needed = len(train) - 2 * len(points)
    _, nearest = NearestNeighbors(n_neighbors=5).fit(points).kneighbors()
    start = random.randint(len(points), size=needed)
    end = nearest[start, random.randint(5, size=needed)]
    invented = points[start] + random.rand(needed, 1) * (points[end] - points[start])
    return pd.concat([train, pd.DataFrame(invented, columns=FEATURES).assign(truth="fraud")])


def test_smote_reaches_almost_the_same_point_as_class_weights(run):
    c = run.count(run.valid.truth == "fraud", run.scores_from(with_smote(run.train)) >= 0.5)
    weights = run.results.loc["class weights"]
    assert c.recall == pytest.approx(weights.recall, abs=0.03)
    assert c.precision == pytest.approx(weights.precision, abs=0.02)


def test_smote_lowers_a_forests_average_precision(run):
    def average(cases):
        forest = RandomForestClassifier(n_estimators=20, min_samples_leaf=10, random_state=0)
        forest.fit(cases[FEATURES], cases.truth == "fraud")
        score = forest.predict_proba(run.valid[FEATURES])[:, 1]
        return average_precision_score(run.valid.truth == "fraud", score)

    assert average(with_smote(run.train)) < average(run.train)


def test_the_boost_goes_to_the_label_8_wherever_its_column_is(names):
    X, y = names["X_train"], names["y_train"]
    reader = names["LogisticRegression"](max_iter=1_000).fit(X[y > 4], y[y > 4])
    kept = names["y_valid"] > 4
    valid = {"X_valid": names["X_valid"][kept], "y_valid": names["y_valid"][kept]}
    boosted = names | valid | {"reader": reader}
    run_cell("12", "for boost in", boosted)
    assert boosted["eight"].recall > np.mean(
        reader.predict(valid["X_valid"])[valid["y_valid"] == 8] == 8
    )
