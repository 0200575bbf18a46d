"""The general statements of chapter 9, and the counterexamples that set their limits."""

import re
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

PUZZLES = Path(__file__).parents[2] / "notebooks/09-misleading-reports.ipynb"


@pytest.fixture(scope="module")
def puzzles():
    return nbformat.read(PUZZLES, as_version=4).cells


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_the_index_of_symptoms_quotes_messages_that_its_puzzles_print(puzzles):
    printed, puzzle = defaultdict(str), None
    for cell in puzzles:
        puzzle = (re.findall(r'id="(puzzle-\d+)"', cell.source) or [puzzle])[-1]
        printed[puzzle] += "".join(output.get("text", "") for output in cell.get("outputs", []))
    messages = re.findall(r"^\| `([^`]+)` \|(.*)", prose(puzzles), re.MULTILINE)
    assert len(messages) > 20
    for message, links in messages:
        linked = re.findall(r"#(puzzle-\d+)", links)
        assert linked
        assert all(message in printed[puzzle] for puzzle in linked), message


def test_the_index_of_symptoms_leads_to_every_puzzle_by_its_own_number(puzzles):
    text = prose(puzzles)
    anchors = re.findall(r'Puzzle (\d+)\. .*\n\n<div id="puzzle-(\d+)">', text)
    links = re.findall(r'<a href="#puzzle-(\d+)">(\d+)</a>', text)
    numbers = [(str(n), str(n)) for n in range(1, len(anchors) + 1)]
    assert len(anchors) >= 24
    assert anchors == numbers
    assert set(links) == set(numbers)


def test_the_cure_for_one_hot_rows_names_the_axis(puzzles):
    calls = re.findall(r"argmax\((.*?)\)", prose(puzzles))
    assert calls
    assert all("axis=1" in arguments for arguments in calls)


def test_scoring_f1_prefers_a_model_that_finds_no_case_of_class_0():
    y = np.repeat([0, 1], [2, 8])
    settings = {"constant": [0, 1]}

    def winner(scoring):
        search = GridSearchCV(DummyClassifier(strategy="constant"), settings, scoring=scoring, cv=2)
        return search.fit(y.reshape(-1, 1), y).best_params_["constant"]

    assert winner("f1") == 1
    assert winner(metrics.make_scorer(metrics.f1_score, pos_label=0)) == 0


def test_the_setting_that_puzzle_19_first_chooses_finds_fewer_cancers():
    X, y = load_breast_cancer(return_X_y=True)

    def found(weights):
        model = make_pipeline(StandardScaler(), LogisticRegression(class_weight=weights))
        return metrics.recall_score(y, model.fit(X[:, [4]], y).predict(X[:, [4]]), pos_label=0)

    assert found(None) < found("balanced") - 0.2


def test_the_mean_f1_of_batches_can_be_too_low_or_too_high():
    def error(truth, predicted):
        batches = zip(np.reshape(truth, (2, -1)), np.reshape(predicted, (2, -1)), strict=True)
        mean = np.mean([metrics.f1_score(*batch) for batch in batches])
        return mean - metrics.f1_score(truth, predicted)

    assert error([1, 1, 1, 0], [1, 1, 0, 0]) == pytest.approx(1 / 2 - 4 / 5)
    assert error([1, 1, 1, 1, 0, 0], [0, 0, 0, 1, 0, 0]) == pytest.approx(1 / 2 - 2 / 5)


def test_labels_leaves_a_prediction_on_padding_as_a_false_positive_and_a_mask_does_not():
    truth, predicted = np.array([1, 2, 0]), np.array([1, 2, 1])
    real = truth != 0
    assert metrics.precision_score(truth, predicted, labels=[1, 2], average="micro") == 2 / 3
    assert metrics.precision_score(truth[real], predicted[real], average="micro") == 1


def test_sample_weights_enter_the_support_that_the_weighted_average_uses():
    score = metrics.precision_score(
        [0, 0, 1], [0, 1, 1], sample_weight=[0.1, 0.2, 1], average="weighted"
    )
    assert score == pytest.approx(np.average([1, 1 / 1.2], weights=[0.3, 1]))


def test_shuffling_leaves_precision_at_the_share_of_the_class_and_recall_at_the_share_flagged():
    truth, orders = [1, 0, 0, 0], list(permutations([1, 1, 1, 0]))
    assert np.mean([metrics.precision_score(truth, o) for o in orders]) == pytest.approx(1 / 4)
    assert np.mean([metrics.recall_score(truth, o) for o in orders]) == pytest.approx(3 / 4)


def test_roc_auc_needs_column_1_even_if_the_class_of_interest_is_0():
    truth, scores = [0, 1], np.array([[0.8, 0.2], [0.3, 0.7]])
    assert [metrics.roc_auc_score(truth, column) for column in scores.T] == [0, 1]


def test_a_cure_prints_the_same_after_the_whole_chapter_as_after_its_own_puzzle(puzzles, capsys):
    names, in_place = {}, {}

    def printed_by(code, names):
        capsys.readouterr()
        exec(code, names)
        return capsys.readouterr().out

    plt.switch_backend("agg")
    for cell in puzzles:
        if cell.cell_type == "code":
            exec(cell.source, names)
        for cure in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL):
            in_place[cure] = printed_by(cure, dict(names))
    plt.close("all")
    assert len(in_place) >= 10
    assert {cure: printed_by(cure, names) for cure in in_place} == in_place
