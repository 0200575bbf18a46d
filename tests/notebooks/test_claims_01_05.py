"""The general statements of chapters 1 to 5, and the counterexamples that set their limits."""

from itertools import combinations_with_replacement, permutations, product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers import ConfusionMatrix, Counts, Report
from helpers.examples import healthy_or_sick, infection_scores, infection_tests
from tests.notebooks.cells import cells_of, run_cell


def printed(chapter, code):
    """The lines, as words, that the one cell holding `code` has stored as its output."""
    cells = cells_of(f"{chapter:02}")
    [[output]] = [c.outputs for c in cells if c.cell_type == "code" and code in c.source]
    text = output.get("text") or output.data["text/plain"]
    return [line.split() for line in text.replace("[", " ").replace("]", " ").splitlines()]


def f1_column(cells):
    """The F1 of each class, then the macro and the weighted average."""
    report = Report(ConfusionMatrix(cells, ["a", "b", "c"]), zero_division=0)
    return [report.value(row, "f1-score") for row in [*"abc", "macro avg", "weighted avg"]]


def test_the_people_whom_chapter_1_names_are_as_it_says():
    people = healthy_or_sick()
    assert people.loc[4].tolist() == ["sick", "healthy"]
    assert people.loc[19].tolist() == ["sick", "sick"]


def test_chapter_2_shows_the_three_tests_side_by_side_as_fractions():
    assert printed(2, "pd.DataFrame(scores") == [
        ["accuracy", "recall", "precision"],
        ["good", "5/6", "3/3", "3/4"],
        ["flags_everyone", "3/6", "3/3", "3/6"],
        ["obvious_only", "4/6", "1/3", "1/1"],
    ]


def test_from_a_perfect_test_one_miss_lowers_f1_more_than_one_false_alarm():
    assert [line[-4:] for line in printed(2, "one_miss")] == [
        ["alarm:", "6/7", "≈", "0.86"],
        ["miss:", "4/5", "=", "0.80"],
    ]
    for positives in range(1, 50):
        miss = Counts(tp=positives - 1, fp=0, fn=1, tn=3)
        false_alarm = Counts(tp=positives, fp=1, fn=0, tn=2)
        assert miss.f1 < false_alarm.f1


def test_an_extra_flag_never_lowers_recall_and_moves_precision_either_way():
    infected = (infection_tests().truth == "infected").to_numpy()

    def scores(flags):
        return np.sum(flags & infected) / np.array([infected.sum(), flags.sum()])

    tests = [np.array(flags) for flags in product([False, True], repeat=6) if any(flags)]
    changes = [scores(t | extra) - scores(t) for t in tests for extra in np.eye(6, dtype=bool)]
    recall, precision = np.transpose(changes)
    assert recall.min() == 0
    assert precision.min() < 0 < precision.max()


@pytest.mark.parametrize("score", [metrics.precision_score, metrics.recall_score, metrics.f1_score])
def test_a_score_refuses_text_labels_and_silently_takes_class_1(score):
    people = healthy_or_sick()
    with pytest.raises(ValueError, match="pos_label=1"):
        score(people.truth, people.predicted)
    ones = (people == "sick").astype(int)
    assert score(ones.truth, ones.predicted) == score(
        people.truth, people.predicted, pos_label="sick"
    )


def test_roc_auc_silently_takes_the_label_that_sorts_last():
    patients = infection_scores()
    renamed = patients.truth.replace("clear", "well")
    assert metrics.roc_auc_score(patients.truth, patients.score) == pytest.approx(7 / 9)
    assert metrics.roc_auc_score(renamed, patients.score) == pytest.approx(2 / 9)


def test_no_two_scores_of_the_cancer_example_can_be_taken_for_each_other():
    cells = np.array(printed(3, "print(confusion_matrix"), dtype=int)
    scores = [cells.diagonal() / cells.sum(axis=axis) for axis in (0, 1)]
    assert len(set(np.round(scores, 2).flat)) == 4


def test_micro_and_weighted_recall_equal_accuracy_only_with_one_label_for_each_case():
    def scores(truth, predicted):
        recalls = [metrics.recall_score(truth, predicted, average=a) for a in ("micro", "weighted")]
        return [*recalls, metrics.accuracy_score(truth, predicted)]

    assert scores([*"aabc"], [*"abbc"]) == pytest.approx([3 / 4] * 3)
    assert scores([[1, 1], [0, 1]], [[1, 0], [0, 1]]) == pytest.approx([2 / 3, 2 / 3, 1 / 2])


def test_a_gap_between_the_averages_is_a_gap_between_a_large_class_and_a_small_one():
    random = np.random.RandomState(0)
    for cells in random.randint(0, 6, (100, 3, 3)) * random.randint(1, 20, (100, 3, 1)):
        *scores, macro, weighted = f1_column(cells)
        large = cells.sum(axis=1) > cells.sum() / 3
        gaps = np.subtract.outer(np.compress(large, scores), np.compress(~large, scores))
        assert (gaps * np.sign(weighted - macro)).max() >= abs(weighted - macro)


def test_the_smallest_class_can_be_perfect_while_macro_is_far_below_weighted():
    *_, smallest, macro, weighted = f1_column([[90, 0, 0], [8, 0, 0], [0, 0, 2]])
    assert smallest == 1
    assert weighted - macro > 0.2


def test_a_misspelt_prediction_gets_a_row_with_no_support_and_pulls_macro_down():
    truth, predicted = ["cat"] * 10 + ["dog"] * 10, ["cat"] * 10 + ["dog"] * 9 + ["dgo"]
    report = metrics.classification_report(truth, predicted, output_dict=True, zero_division=0)
    assert report["dgo"]["support"] == 0
    assert report["weighted avg"]["f1-score"] - report["macro avg"]["f1-score"] > 0.3


def test_weighted_f1_does_not_count_every_message_the_same():
    """Either correction in chapter 5's second exercise adds one right answer."""
    *_, question_corrected = f1_column([[88, 2, 0], [5, 3, 0], [1, 1, 0]])
    *_, security_corrected = f1_column([[87, 2, 1], [5, 3, 0], [0, 1, 1]])
    assert (round(question_corrected, 3), round(security_corrected, 3)) == (0.895, 0.905)


def test_with_labels_1_and_2_the_default_silently_takes_class_1():
    assert metrics.recall_score([1, 1, 2], [1, 2, 2]) == 1 / 2


@pytest.mark.parametrize("truth", [(0, 0, 1, 1), (0, 0, 0, 0, 1), (0, 0, 0, 1, 2), (0, 0, 1, 1, 2)])
def test_the_best_guessing_has_a_macro_f1_of_one_over_the_number_of_classes(truth):
    """Exact: every mix of answers, averaged over every order in which it could be given."""
    sizes = np.bincount(truth)
    classes = np.arange(len(sizes))
    real = np.equal.outer(truth, classes)
    f1 = {}
    for mix in combinations_with_replacement(classes.tolist(), len(truth)):
        said = np.equal.outer(list(permutations(mix)), classes)
        f1[mix] = np.mean(2 * (said & real).sum(axis=1) / (said.sum(axis=1) + sizes), axis=0)
    assert f1[truth] == pytest.approx(sizes / len(truth))
    assert max(each.mean() for each in f1.values()) == pytest.approx(1 / len(sizes))
    assert f1[(0,) * len(truth)].mean() < 1 / len(sizes)
    assert max(each @ sizes for each in f1.values()) <= sizes.max() + 1e-9  # weighted F1


@pytest.mark.parametrize(
    "truth",
    [
        ["b", "a", "b", "b"],
        [2, 1, 2, 2],
        pd.Series([1, -1, 1, 1], index=[3, 0, 2, 1]),
        pd.Series(pd.Categorical([*"babb"], categories=[*"abc"])),
    ],
)
def test_chapter_5s_baselines_count_only_the_classes_that_occur(truth):
    output = run_cell(
        "05", "baseline for macro F1", {"np": np, "tickets": SimpleNamespace(truth=truth)}
    )
    assert output == "baseline for accuracy 0.75\nbaseline for macro F1 0.50\n"
