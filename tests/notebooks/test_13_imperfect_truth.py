"""Chapter 13's recipes work on a reader's data, and its intervals cover the truth."""

import functools

import numpy as np
import pandas as pd
import pytest
from scipy.stats import hypergeom
from sklearn.metrics import classification_report, cohen_kappa_score, f1_score, recall_score

from helpers import Ratio

MEANING = {"Yes": 1, "no": 0, "PASS": 1, "spam": "spam", "not spam": "ham", "none": "no topic"}


@pytest.fixture
def names(names_in):
    names = names_in("13")
    names["random"].seed(0)  # so that no result depends on the order of the tests
    return names


def random_labels(columns):
    """Thirty sets of labels that share some of their answers, at different prevalences."""
    random = np.random.RandomState(0)
    for _ in range(30):
        shared = random.rand(200) < random.uniform(0.2, 0.8)
        yield shared ^ (random.rand(columns, 200) < random.uniform(0, 0.25, size=(columns, 1)))


def test_correcting_only_the_disagreements_flatters_the_model():
    for truth, labels, predicted in random_labels(3):
        rechecked = np.where(labels != predicted, truth, labels)
        assert f1_score(rechecked, predicted) >= f1_score(truth, predicted)


def test_noise_that_only_hides_positives_hurts_a_rare_class_no_more():
    def perfect_models_f1(positives):
        truth, labels = np.arange(200) < positives, np.arange(200) < positives * 9 // 10
        return f1_score(labels, truth)

    assert perfect_models_f1(20) == pytest.approx(perfect_models_f1(100))


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("Yes.", 1),
        (" NO!\r\n", 0),
        ("**PASS**", 1),
        ("`spam`", "spam"),
        ('"Not spam."', "ham"),
        ("None", "no topic"),
        ('{"reason": "no spam here", "verdict": "Not spam"}', "ham"),
        ('```json\n{"verdict": "PASS"}\n```', 1),
        (np.str_("yes"), 1),
        ('{ "verdict": "no" }', 0),
        ("<think>\nYes.\nWait, it is not.\n</think>\n\nNo", 0),
        ('<think>No?</think>\n```json\n{\n  "verdict": "yes"\n}\n```', 1),
    ],
)
def test_a_reply_is_read_through_its_decoration(names, reply, label):
    assert names["read_reply"](reply, MEANING) == label


@pytest.mark.parametrize(
    ("reply", "label"),
    [("不正解。", 0), ("「正解」", 1), ("\u3000【正解】！", 1), ("ＮＧ", 0), ("正解？", "invalid")],
)
def test_a_japanese_reply_is_read_through_its_own_punctuation(names, reply, label):
    assert names["read_reply"](reply, {"正解": 1, "不正解": 0, "NG": 0}) == label


@pytest.mark.parametrize("reply", ["The answer is incorrect.", "**Verdict:** no", "**Wrong**\n", 0])
def test_an_invalid_reply_is_read_once_it_is_listed_just_as_it_came(names, reply):
    assert names["read_reply"](reply, MEANING) == "invalid"
    assert names["read_reply"](reply, MEANING | {reply: "listed"}) == "listed"


@pytest.mark.parametrize(("verdict", "listed"), [("false", "false"), ("true", True), ("0", 0)])
def test_a_json_verdict_need_not_be_a_string(names, verdict, listed):
    assert names["read_reply"](f'{{"verdict": {verdict}}}', {listed: "listed"}) == "listed"


@pytest.mark.parametrize(
    "reply",
    [
        *["<think>\nYes", "<think>Yes</think>", "No. The right answer is:\nYes"],
        *["This is not spam", "Yes and no", "yes?", "No idea", "bypass", "I cannot help.", ""],
        *[None, np.nan, pd.NA, 1, "1", "null", '["yes"]', {"verdict": "yes"}],
        *['{"verdict": null}', '{"verdict": ["yes"]}', '{"reason": "yes"}', '{"verdict": "yes'],
    ],
)
def test_any_other_reply_is_invalid_and_is_not_guessed(names, reply):
    assert names["read_reply"](reply, MEANING) == "invalid"


def test_an_invalid_reply_is_a_miss_and_is_no_class_in_the_averages(names):
    report = functools.partial(
        classification_report, names["really"], names["verdicts"], output_dict=True, zero_division=0
    )
    named = report(labels=["right", "wrong"])
    assert [named[label]["recall"] for label in ["right", "wrong"]] == [2 / 5, 3 / 5]
    assert named["macro avg"]["f1-score"] == pytest.approx((4 / 7 + 6 / 9) / 2)
    assert report()["macro avg"]["f1-score"] == pytest.approx((4 / 7 + 6 / 9 + 0) / 3)
    assert named["micro avg"]["recall"] == report()["accuracy"] == 5 / 10
    assert named["micro avg"]["precision"] == pytest.approx(5 / 6)


def test_the_correction_is_exact_when_recall_and_specificity_are(names):
    for truth, marked in random_labels(2):
        recall, specificity = (recall_score(truth, marked, pos_label=p) for p in [True, False])
        corrected = names["corrected_rate"](marked.mean(), recall, specificity)
        assert corrected == pytest.approx(truth.mean())


@pytest.mark.parametrize(("seen", "rate"), [(0.03, 0), (0.95, 1)])
def test_a_corrected_rate_stays_between_0_and_1(names, seen, rate):
    assert names["corrected_rate"](seen, 0.8, 0.9) == rate


@pytest.mark.parametrize("recall", [0.1, 0.05, Ratio(0, 0)])
def test_a_judge_that_is_not_shown_to_beat_guessing_is_refused(names, recall):
    with pytest.raises(ValueError, match="guessing"):
        names["corrected_rate"](0.2, recall, 0.9)


@pytest.mark.parametrize("rates", [(18, 90, 90), (18, 0.9, 0.9)])
def test_percentages_are_refused(names, rates):
    with pytest.raises(ValueError, match="not percentages"):
        names["corrected_rate"](*rates)


@pytest.mark.parametrize("flags", [20, 1_990])
def test_a_rate_that_the_judge_could_not_give_is_refused(names, flags):
    with pytest.raises(ValueError, match="No rate from 0 to 1 fits"):
        names["rate_interval"](Ratio(flags, 2_000), Ratio(80, 100), Ratio(360, 400))


def test_a_judge_little_better_than_chance_tells_us_nothing(names):
    assert names["rate_interval"](Ratio(1_000, 2_000), Ratio(27, 50), Ratio(26, 50)) == (0, 1)


def test_more_checked_right_answers_help_more_than_more_judged_answers(names):
    def width(judged=2_000, wrong=100, right=400):
        ratios = [Ratio(p * n, n) for p, n in [(0.18, judged), (0.9, wrong), (0.9, right)]]
        return np.ptp(names["rate_interval"](*ratios))

    assert width(right=1_600) < 0.9 * min(width(judged=200_000), width(wrong=10_000))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("checked", "judged", "recall", "specificity", "rate"),
    [
        pytest.param(50, 2_000, 0.9, 0.98, 0.05, id="often no false alarm"),
        pytest.param(50, 2_000, 0.9, 0.98, 0, id="no wrong answer"),
        pytest.param(50, 2_000, 0.99, 0.9, 0.99, id="nearly all wrong"),
        pytest.param(200, 2_000, 0.6, 0.55, 0.3, id="weak judge"),
        pytest.param(100, 20, 0.9, 0.9, 0.5, id="few judged"),
    ],
)
def test_the_interval_for_a_rate_covers_the_truth(
    names, checked, judged, recall, specificity, rate
):
    sizes = [judged, checked, checked]
    chances = [rate * recall + (1 - rate) * (1 - specificity), recall, specificity]
    covered = []
    for counts in np.random.RandomState(1).binomial(sizes, chances, size=(300, 3)):
        try:
            low, high = names["rate_interval"](*map(Ratio, counts, sizes))
            covered.append(low <= rate <= high)
        except ValueError:  # a refusal counts as a failure
            covered.append(False)
    assert 0.92 <= np.mean(covered) < 0.995


def likely_samples(positives, size, checked):
    """Each count that an audit of one group can find, with its chance, unless that is tiny."""
    chances = hypergeom.pmf(np.arange(checked + 1), size, positives, checked)
    return [(Ratio(k, checked), chance) for k, chance in enumerate(chances) if chance > 5e-4]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flagged", "passed"),  # each is (positives, size, checked)
    [
        pytest.param((100, 500, 50), (100, 500, 500), id="low precision, every pass checked"),
        pytest.param((40, 200, 50), (40, 500, 450), id="low precision, most passes checked"),
        pytest.param((160, 200, 200), (240, 8_000, 100), id="every flag checked"),
        pytest.param((198, 200, 20), (80, 8_000, 100), id="often no miss found"),
        pytest.param((20, 1_000, 30), (400, 1_000, 30), id="often no TP found"),
    ],
)
def test_the_interval_for_an_audit_covers_the_truth(names, flagged, passed):
    recall, coverage = flagged[0] / (flagged[0] + passed[0]), 0
    for in_flagged, first in likely_samples(*flagged):
        for in_passed, second in likely_samples(*passed):
            low, high = names["audit_interval"](in_flagged, flagged[1], in_passed, passed[1])
            coverage += first * second * (low <= recall <= high)
    assert 0.92 <= coverage < 0.995


def test_an_audit_of_every_case_leaves_no_doubt(names):
    assert names["audit_interval"](Ratio(30, 50), 50, Ratio(10, 200), 200) == (0.75, 0.75)


def test_an_audit_that_finds_no_miss_allows_both_a_perfect_and_a_poor_recall(names):
    low, high = names["audit_interval"](Ratio(60, 100), 500, Ratio(0, 200), 10**7)
    assert low < 0.01
    assert high == 1


def test_an_audit_that_finds_no_tp_allows_a_recall_of_0(names):
    assert names["audit_interval"](Ratio(0, 20), 10**6, Ratio(5, 100), 1_000)[0] == 0


@pytest.mark.parametrize(
    ("audit", "cause"),
    [
        ((Ratio(0, 50), 200, Ratio(0, 100), 8_000), "no positive"),
        ((Ratio(40, 50), 40, Ratio(2, 100), 8_000), "More cases were checked"),
    ],
)
def test_an_audit_with_no_answer_is_refused(names, audit, cause):
    with pytest.raises(ValueError, match=cause):
        names["audit_interval"](*audit)


def shuffled_index(values, dtype=None):
    return pd.Series(values, np.random.RandomState(0).permutation(len(values)), dtype)


@pytest.mark.parametrize("classes", [("a", "b"), (1, 2), (1, -1), (1, 0), (True, False)])
@pytest.mark.parametrize(
    "column", [list, np.array, shuffled_index, functools.partial(shuffled_index, dtype="category")]
)
def test_a_weighted_audit_gives_the_metrics_of_the_cases_it_stands_for(names, classes, column):
    def cases(*counts):
        yes, no = classes
        pairs = np.repeat([(yes, yes), (no, yes), (yes, no), (no, no)], counts, axis=0)
        return [column(values) for values in pairs.T.tolist()]

    checked, everything = cases(4, 1, 1, 9), cases(12, 3, 20, 180)
    weights = names["audit_weights"](checked[1], pd.Series(everything[1]).value_counts())
    assert recall_score(*checked, pos_label=classes[0], sample_weight=weights) == 12 / 32
    kappa = cohen_kappa_score(*checked, sample_weight=weights)
    assert kappa == pytest.approx(cohen_kappa_score(*everything))


def test_invalid_replies_are_one_more_group_in_an_audit(names):
    sizes = {"wrong": 10, "right": 90, "invalid": 4}
    weights = names["audit_weights"](["right", "invalid", "wrong", "right"], sizes)
    assert weights == [45, 4, 10, 45]


@pytest.mark.parametrize("predicted", [["a", "a"], ["a", "b", "c"], ["a", "b", None], []])
def test_a_group_with_no_size_or_no_checked_case_is_refused(names, predicted):
    with pytest.raises(ValueError, match="Every group needs"):
        names["audit_weights"](predicted, {"a": 10, "b": 90})
