"""The values are scikit-learn's, and the intervals are neither missing nor needlessly wide."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, ttest_rel
from sklearn import metrics

from precision_recall_book.assess import assess
from precision_recall_book.assess.metrics import from_counts
from precision_recall_book.assess.options import Goal
from tests.assess.tables import counted

pytestmark = pytest.mark.filterwarnings("error")


def values(result, model="predicted"):
    return {metric: found["value"] for metric, found in result.to_dict()["models"][model].items()}


def noisy(classes, cases, accuracy=0.8, seed=0):
    random = np.random.RandomState(seed)
    truth = np.arange(cases) % classes
    said = np.where(random.rand(cases) < accuracy, truth, random.randint(classes, size=cases))
    return pd.DataFrame({"truth": truth, "predicted": said})


@pytest.mark.parametrize("seed", range(5))
def test_averages_equal_scikit_learns_with_uneven_and_stray_classes(seed):
    cases = noisy(7, 300, seed=seed).sample(90, random_state=seed).query("truth != 6")
    pair = cases.truth, cases.predicted
    assert values(assess(cases)) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(*pair),
            "macro_f1": metrics.f1_score(*pair, average="macro"),
            "weighted_f1": metrics.f1_score(*pair, average="weighted"),
        }
    )


def test_scores_with_ties_give_scikit_learns_figures(mail):
    cases = mail.assign(p=mail.p_weak.round(1))
    found, is_spam = values(assess(cases, score="p", positive="spam"), "p"), mail.truth == "spam"
    assert found["average_precision"] == pytest.approx(
        metrics.average_precision_score(is_spam, cases.p)
    )
    assert found["roc_auc"] == pytest.approx(metrics.roc_auc_score(is_spam, cases.p))
    assert found["precision"] == pytest.approx(metrics.precision_score(is_spam, cases.p >= 0.5))
    assert found["f1"] == pytest.approx(metrics.f1_score(is_spam, cases.p >= 0.5))


def test_both_ways_to_work_out_the_metrics_of_four_counts_agree():
    found = values(assess(counted(22, 16, 9, 953), positive="fraud", goal="cost=5"))
    assert found == pytest.approx(from_counts(22, 9, 16, 953, Goal("cost", 5)))
    assert [found["misses_per_1000"], found["cost_per_1000"]] == pytest.approx([16, 89])


def test_a_share_of_independent_cases_has_wilsons_interval():
    recall = assess(counted(22, 16, 9, 953), positive="fraud").to_dict()["models"]["predicted"][
        "recall"
    ]
    assert [recall["low"], recall["high"]] == pytest.approx(
        binomtest(22, 38).proportion_ci(method="wilson")
    )


def test_a_difference_by_group_is_close_to_the_paired_t_interval_of_the_groups():
    random, customer = np.random.RandomState(0), np.repeat(np.arange(200), 10)
    cases = pd.DataFrame({"customer": customer, "truth": customer % 2})
    for name in "ab":
        is_right = random.rand(2000) < random.beta(4, 1, 200)[customer]
        cases[name] = np.where(is_right, cases.truth, 1 - cases.truth)
    means = cases[["a", "b"]].eq(cases.truth, axis=0).groupby(customer).mean()
    gap = assess(cases, predicted=["a", "b"]).to_dict()["difference"]["accuracy"]
    assert gap["value"] == pytest.approx(means.b.mean() - means.a.mean())
    expected = ttest_rel(means.b, means.a).confidence_interval()
    assert [gap["low"], gap["high"]] == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("accuracy", [0, 0.8, 1])
@pytest.mark.parametrize("classes", [2, 30])
@pytest.mark.parametrize("in_blocks", [False, True])
def test_thirty_groups_and_thirty_cases_a_class_always_give_intervals(accuracy, classes, in_blocks):
    cases = noisy(classes, 30 * classes, accuracy).sort_values("truth")
    rows = np.arange(len(cases))
    cases["patient"] = rows // classes if in_blocks else rows % 30
    result = assess(cases, positive=1).to_dict()
    assert result["groups_judged"] == 30
    for found in result["models"]["predicted"].values():
        assert found["low"] <= found["value"] <= found["high"] > found["low"]


def test_with_few_groups_intervals_are_withheld_with_the_reason():
    result = assess(noisy(2, 700).assign(patient=np.arange(700) % 7))
    assert result.to_dict()["models"]["predicted"]["accuracy"]["low"] is None
    assert "fewer than 8 groups" in str(result)


def test_macro_f1_has_no_interval_if_most_classes_have_one_case():
    result = assess(noisy(80, 100)).to_dict()
    assert result["models"]["predicted"]["macro_f1"]["low"] is None
    assert result["models"]["predicted"]["accuracy"]["low"] is not None
    assert "just one case" in result["withheld"][0]["reason"]


def test_one_stray_answer_does_not_make_a_model_clearly_worse(mail):
    cases = mail.assign(other=["no answer", *mail.weak[1:]])
    result = assess(cases, predicted=["weak", "other"]).to_dict()
    assert result["difference"]["macro_f1"]["high"] is None and result["better"] is None
    assert "'no answer'" in result["notes"][0]


@pytest.mark.parametrize("keys", [["truth", "weak"], ["user", "truth", "weak"]])
def test_counts_give_the_figures_of_the_rows_that_they_stand_for(mail, keys):
    rows = mail.assign(user=mail.index % 50)[keys]
    options = {"predicted": "weak", "positive": "spam"}
    whole = assess(rows, **options).to_dict()["models"]["weak"]
    short = assess(rows.value_counts().reset_index(), count="count", **options).to_dict()
    for metric, found in whole.items():
        assert short["models"]["weak"][metric] == pytest.approx(found)


def test_billions_of_counted_cases_are_never_made_into_rows():
    counts = counted(1, 1, 1, 1).assign(n=[9 * 10**9, 10**9, 10**9, 89 * 10**9])
    assert values(assess(counts, positive="fraud"))["recall"] == 0.9
