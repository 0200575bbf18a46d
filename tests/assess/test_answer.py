"""The sentences that a manager reads, and the verdict behind them."""

import numpy as np
import pandas as pd
import pytest

from precision_recall_book.assess import assess
from tests.assess.tables import counted, two_models

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "tp, fn, met, said",
    [
        (22, 16, False, "does not meet the goal of 90% recall: it finds 22 of 38"),
        (33, 5, None, "falls short of the goal of 90% recall here, though perhaps by chance"),
        (36, 2, None, "these data cannot tell whether that will hold"),
        (380, 20, True, "“predicted” meets the goal of 90% recall"),
    ],
)
def test_a_goal_is_judged_by_the_whole_interval(tp, fn, met, said):
    result = assess(counted(tp, fn, 9, 953), positive="fraud", goal="recall=0.9")
    assert said in result.answer
    assert result.to_dict()["goal_met"] == {"predicted": met}


def test_the_mistakes_are_given_for_each_thousand_cases():
    answer = assess(counted(44, 32, 18, 1906), positive="fraud").answer
    assert "In each 1,000 cases, it misses 16 of 38 “fraud” cases and raises 9 false" in answer


def test_a_figure_is_never_rounded_onto_the_goal_or_to_nothing():
    counts = counted(1, 1, 1, 1).assign(n=[89_996, 10_004, 51, 9_899_949])
    answer = assess(counts, positive="fraud", goal="recall=90%").answer
    assert "a recall of 89.996%" in answer and "raises 0.0051 false alarms" in answer


@pytest.mark.parametrize(
    "a, b, goal, better, said",
    [
        ((200, 300), (100, 150), None, "b", "“b” is the better model"),
        ((100, 150), (200, 300), None, "a", "“a” is the better model"),
        ((100, 150), (100, 150), None, None, "give the same answer for every case"),
        ((100, 150), (101, 148), None, None, "cannot tell which model is better"),
        ((50, 600), (300, 50), None, None, "depends on which mistakes matter most"),
        ((50, 600), (300, 50), "recall=0.9", "a", "“b” (70.0%) does not meet it"),
        ((50, 600), (300, 50), "precision=0.8", "b", "the better model for this goal"),
        ((10, 600), (60, 100), "recall=0.9", "b", "raises 100 fewer false alarms than “a”"),
        ((10, 600), (98, 100), "recall=0.9", None, "only “a” is shown to meet the goal"),
        ((200, 100), (400, 100), "recall=0.9", "a", "“a” comes closest"),
        ((50, 600), (300, 50), "cost=5", "a", "cost 170 with “a” and 310 with “b”"),
        ((50, 600), (300, 50), "cost=1", "b", "against 200 for flagging no case"),
        ((0, 4000), (200, 50), "recall=0.9", None, "“a” cannot be recommended"),
        ((0, 4000), (95, 50), "recall=0.9", "b", "do not show that “a” is better than guessing"),
    ],
)
def test_the_goal_decides_which_model_is_better(a, b, goal, better, said):
    result = assess(two_models(a, b), predicted=["a", "b"], positive="fraud", goal=goal)
    assert said in result.answer
    assert result.to_dict()["better"] == better


def test_the_best_of_three_must_beat_both_others():
    cases = two_models((300, 300), (100, 100))
    names = ["a", "b", "c"]
    close, far = (cases.assign(c=two_models((0, 0), c).b) for c in [(101, 100), (200, 200)])
    assert assess(close, predicted=names).to_dict()["better"] is None
    result = assess(far, predicted=names).to_dict()
    assert result["better"] == "b" and "difference" not in result


def test_high_accuracy_is_set_against_always_giving_the_commonest_answer():
    assert (
        "not clearly better than always answering “ok” (96.2%)"
        in assess(counted(5, 33, 4, 958)).answer
    )


def test_a_goal_that_is_met_by_flagging_nearly_everything_is_called_guessing():
    answer = assess(counted(100, 0, 980, 10), positive="fraud", goal="recall=0.9").answer
    assert answer.endswith("do not show that “predicted” is better than guessing.")


def test_good_scores_under_a_half_are_not_called_guessing():
    cases = pd.DataFrame({"truth": [1] * 100 + [0] * 900, "score": [0.4] * 100 + [0.1] * 900})
    text = str(assess(cases, positive=1))
    assert "guessing" not in text and "State a goal" in text and "precision is 100.0%" in text


def test_the_weakest_class_is_named_with_its_commonest_mistake():
    rows = [("a", "a")] * 90 + [("b", "b")] * 8 + [("b", "a")] * 12 + [("c", "a")]
    text = str(assess(pd.DataFrame(rows, columns=["truth", "predicted"])))
    assert (
        "finds 8 of 20 “b” cases (40.0%), and calls 12 of them “a”. Only classes with fewer" in text
    )


def test_a_segment_is_compared_with_the_rest_and_shows_specificity():
    parts = {"north": counted(90, 10, 10, 390), "east": counted(88, 12, 12, 388)}
    parts["south"] = counted(90, 10, 120, 280)
    cases = pd.concat([part.assign(region=name) for name, part in parts.items()])
    result = assess(cases, positive="fraud", segment="region")
    assert "Its specificity is 70.0% there and 97.2% elsewhere" in str(result)
    behind = [s for s in result.to_dict()["segments"] if s["difference"]["high"] < 0]
    assert [(s["segment"], s["metric"]) for s in behind] == [("south", "specificity")]


def test_a_gap_is_found_although_the_two_intervals_overlap():
    cases = pd.concat([counted(98, 14, 0, 0).assign(s="x"), counted(37, 14, 0, 0).assign(s="y")])
    x, y = assess(cases, segment="s").to_dict()["segments"]
    assert x["low"] < y["high"] and y["difference"]["high"] < 0


def test_two_hundred_segments_with_no_real_gap_give_no_finding(mail):
    cases = mail.assign(shop=np.random.RandomState(0).randint(200, size=2000))
    result = assess(cases, predicted="weak", positive="spam", segment="shop")
    assert "do not show that “weak” does worse" in result._repr_html_()


def test_neither_of_two_level_models_is_said_to_lead():
    truth = ["a", "b"] * 50
    wrong_at_start, wrong_at_end = ["b", *truth[1:]], [*truth[:-1], "a"]
    cases = pd.DataFrame({"truth": truth, "p": wrong_at_start, "q": wrong_at_end})
    answer = assess(cases, predicted=["p", "q"]).answer
    assert "“p” is level with “q” in accuracy" in answer and "leads" not in answer
