"""Scores: their thresholds, and the columns that only look like them."""

import numpy as np
import pandas as pd
import pytest

from precision_recall_book.assess import assess
from precision_recall_book.assess.cases import Cases
from precision_recall_book.assess.halves import random_half
from precision_recall_book.assess.options import Goal
from precision_recall_book.assess.thresholds import find_thresholds

pytestmark = pytest.mark.filterwarnings("error")

BOTH = {"score": ["p_weak", "p_strong"], "positive": "spam"}


def cases_of(mail, scores, groups=None):
    truth = (mail.truth == "spam").to_numpy().astype(int)
    return Cases(
        ["ham", "spam"], truth, np.ones(2000), scores={"p": scores}, positive=1, groups=groups
    )


@pytest.mark.parametrize("goal", ["recall=0.9", "precision=0.8", "cost=5", ("cost", 0.2)])
def test_each_model_gets_its_own_threshold_and_the_stronger_wins(mail, goal):
    result = assess(mail, goal=goal, **BOTH).to_dict()
    assert result["better"] == "p_strong"
    assert len(set(result["thresholds"].values())) == 2
    assert 950 < result["cases_judged"] < 1050


def test_the_figures_are_those_of_the_stated_threshold_on_the_half_that_did_not_choose(mail):
    result = assess(mail, goal="recall=0.9", **BOTH).to_dict()
    judged = mail[random_half(cases_of(mail, mail.p_weak.to_numpy())) == 0]
    flagged = judged.p_weak >= result["thresholds"]["p_weak"]
    assert result["models"]["p_weak"]["recall"]["value"] == flagged[judged.truth == "spam"].mean()


def test_the_judged_half_has_no_say_in_the_threshold(mail):
    scores, goal = mail.p_weak.to_numpy(), Goal("recall", 0.9)
    first = find_thresholds(cases_of(mail, scores), goal, [])
    second = find_thresholds(cases_of(mail, np.where(first.checking, 0.5, scores)), goal, [])
    assert first.values == second.values


def test_a_cost_threshold_is_the_cheapest_on_its_half(mail):
    cases = cases_of(mail, mail.p_weak.round(2).to_numpy())
    found = find_thresholds(cases, Goal("cost", 5), [])
    half = cases.part(1 - found.checking)

    def cost(threshold):
        flagged = half.scores["p"] >= threshold
        return 5 * (half.is_positive & ~flagged).sum() + (~half.is_positive & flagged).sum()

    assert cost(found.values["p"]) == min(map(cost, half.scores["p"]))


def test_no_group_is_in_both_halves(mail):
    groups = np.arange(2000) % 51
    half = random_half(cases_of(mail, mail.p_weak.to_numpy(), groups))
    assert pd.Series(half).groupby(groups).mean().value_counts().to_dict() == {0: 26, 1: 25}


def test_naming_a_second_model_does_not_change_the_first(mail):
    alone = assess(mail, score="p_weak", positive="spam", goal="recall=0.9").to_dict()
    paired = assess(mail, goal="recall=0.9", **BOTH).to_dict()
    assert alone["thresholds"]["p_weak"] == paired["thresholds"]["p_weak"]
    for metric, found in alone["models"]["p_weak"].items():
        assert paired["models"]["p_weak"][metric] == pytest.approx(found)


def test_the_same_order_on_another_scale_is_the_same_model(mail):
    cases = mail.assign(p_strong=np.log(mail.p_weak) * 100)
    assert "the same answer" in assess(cases, goal="recall=0.9", **BOTH).answer


def test_given_thresholds_are_judged_on_every_case(mail):
    result = assess(mail, goal="recall=0.9", threshold=[0.2, 0.6], **BOTH).to_dict()
    spam = mail[mail.truth == "spam"]
    recalls = [found["recall"]["value"] for found in result["models"].values()]
    assert recalls == [(spam.p_weak >= 0.2).mean(), (spam.p_strong >= 0.6).mean()]


def test_flagging_no_case_can_be_the_cheapest(mail):
    result = assess(mail.assign(p=0.3), score="p", positive="spam", goal="cost=0.5")
    assert result.to_dict()["thresholds"] == {"p": None}
    assert "flagging no case" in result.answer and "inf" not in result._repr_html_().split()


def test_a_precision_that_no_threshold_reaches_is_not_met(mail):
    result = assess(mail.assign(p=mail.index % 2), score="p", positive="spam", goal="precision=0.9")
    assert result.to_dict()["goal_met"] == {"p": False}


def test_with_scores_every_model_is_judged_on_one_class_against_the_rest():
    cases = pd.DataFrame(
        {"truth": list("aabbcc"), "said": list("abcbbc"), "p": [0.9, 0.6, 0, 0, 0, 0]}
    )
    models = assess(cases, predicted="said", score="p", positive="a").to_dict()["models"]
    assert [found["accuracy"]["value"] for found in models.values()] == [5 / 6, 1]


@pytest.mark.parametrize("positive", ["spam", "ham"])
@pytest.mark.parametrize("goal", [None, "recall=0.9"])
def test_the_confidence_in_each_prediction_is_refused(mail, positive, goal):
    confidence = np.maximum(mail.p_strong, 1 - mail.p_strong)
    cases = pd.DataFrame({"truth": mail.truth, "predicted": mail.strong, "score": confidence})
    with pytest.raises(ValueError, match="holds the confidence"):
        assess(cases, score="score", positive=positive, goal=goal)


def test_similarities_that_are_all_above_a_half_are_scores(mail):
    cases = mail.assign(predicted=mail.strong, cosine=0.6 + mail.p_strong / 3)
    result = assess(cases, score="cosine", positive="spam", goal="recall=0.8")
    assert result.to_dict()["goal_met"] == {"cosine": True}
