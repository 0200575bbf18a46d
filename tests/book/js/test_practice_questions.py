"""The practice page's answers, and the mistakes that it names, worked out again in Python."""

import re
from pathlib import Path
from statistics import harmonic_mean

import numpy as np
import pytest
from sklearn.metrics import classification_report

from helpers import ConfusionMatrix, Report

PAGE = Path(__file__).parents[3] / "book" / "practice.md"
MODULES = "model/practice/topics.js model/practice/random.js"
ONE_OF_EACH = "seed => TOPICS.map(topic => ({ topic, ...makeQuestion(topic, seeded(seed)) }))"
METRICS = ["precision", "recall", "f1-score"]


@pytest.fixture(scope="module")
def questions(js):
    return [question for batch in js(MODULES, ONE_OF_EACH, range(25)) for question in batch]


def matrix_of(question):
    return ConfusionMatrix(question["matrix"]["cells"], question["matrix"]["labels"])


def sklearn_report(matrix, **options):
    truth, predicted = np.indices(matrix.cells.shape).reshape(2, -1).repeat(matrix.cells.ravel(), 1)
    return classification_report(truth, predicted, target_names=matrix.labels, **options)


def asked_for(question):
    """The row and the column of a report that the reader is asked for, from the words alone."""
    names = re.findall("“(.+?)”", question["ask"])
    if "report" in question:
        return names
    return names[-1], re.search(r"(\w+)\?", question["ask"])[1].replace("F1", "f1-score")


def mistake_value(mistake, matrix, row, column):
    """What a reader gets by doing what the diagnosis says that they did."""
    value, cases = Report(matrix).value, matrix.cells.sum()
    other = next(iter(re.findall("“(.+?)”", mistake["why"])), None)
    c = matrix.counts(positive=row) if row in matrix.labels else None
    twin = "recall" if column == "precision" else "precision"

    def top():
        return c.tp * (2 if column == "f1-score" else 1)

    ways = {
        "row onlyRecall": lambda: value(row, "recall"),
        "column onlyPrecision": lambda: value(row, "precision"),
        "accuracy micro precisionByColumns": lambda: float(matrix.accuracy),
        "upsideDown": lambda: 1 / value(row, column),
        "otherClass": lambda: value(other, column),
        "otherTwin": lambda: value(other, twin),
        "allCases": lambda: c.tp / cases,
        "rowAndColumn tpOnce": lambda: c.tp / (c.tp + c.fp + c.fn),
        "halfF1": lambda: value(row, column) / 2,
        "tpOnceBelow": lambda: 2 * c.tp / (c.tp + c.fp + c.fn),
        "wrongShare errorRate": lambda: 1 - value(row, column),
        "oneMinusOld": lambda: 1 - value(*set(matrix.labels) - {row}, column),
        "ordinaryMean": lambda: (value(row, "precision") + value(row, "recall")) / 2,
        "supportColumn": lambda: c.tp + c.fp,
        "supportDiagonal": lambda: c.tp,
        "supportTotal": lambda: cases,
        "macro meanOfF1": lambda: value("macro avg", column),
        "weighted weightedRecall": lambda: value("weighted avg", column),
        "meanOfRecall": lambda: value("macro avg", "recall"),
        "meanOfRow": lambda: harmonic_mean([value(row, "precision"), value(row, "recall")]),
        "otherColumn": lambda: value(row, re.search(r"(\w+), but", mistake["why"])[1]),
        "byClasses": lambda: value(row, column) * cases / 3,
        "byColumns": lambda: np.average(
            [value(label, column) for label in matrix.labels], weights=matrix.cells.sum(axis=0)
        ),
        "oneVsRestAccuracy": lambda: float(matrix.counts(positive=matrix.labels[0]).accuracy),
        "allMistakes": lambda: top() / (top() + cases - matrix.cells.trace()),
        "undivided": lambda: value(row, column) * (3 if row == "macro avg" else cases),
    }
    (way,) = [way for ids, way in ways.items() if mistake["id"] in ids.split()]
    return way()


def test_every_number_is_scikit_learns_and_every_mistake_is_what_it_is_called(questions):
    numeric = [q for q in questions if q["form"] != "choice" and "matrix" in q]
    assert len(numeric) == 15 * 25
    for question in numeric:
        matrix, (row, column) = matrix_of(question), asked_for(question)
        figures = sklearn_report(matrix, output_dict=True)[row]
        expected = figures if row == "accuracy" else figures[column]
        assert question["right"]["values"][0] == pytest.approx(expected)
        for mistake in question["mistakes"]:
            expected = mistake_value(mistake, matrix, row, column)
            assert mistake["values"][0] == pytest.approx(expected), mistake["why"]


def test_a_report_is_shown_as_scikit_learn_prints_it(questions):
    reports = [question for question in questions if "report" in question]
    assert reports
    for question in reports:
        rows, hidden = question["report"]["rows"], question["report"]
        shown = " ".join(" ".join([row["name"], *row["printed"].values()]) for row in rows)
        assert shown.split() == sklearn_report(matrix_of(question)).split()[4:]
        assert [hidden["row"], hidden["column"]] == asked_for(question)


def test_an_average_of_the_rounded_figures_is_accepted_too(questions):
    averages = [q for q in questions if "report" in q and q["report"]["row"].endswith("avg")]
    assert {asked_for(question)[1] for question in averages} == set(METRICS)
    for question in averages:
        row, column = asked_for(question)
        classes = [each["printed"] for each in question["report"]["rows"][:3]]
        weights = [int(each["support"]) for each in classes] if row == "weighted avg" else None
        expected = np.average([float(each[column]) for each in classes], weights=weights)
        assert question["right"]["values"][1] == pytest.approx(expected)


def test_f1_from_a_rounded_precision_and_recall_is_accepted_too(questions):
    asked = [question for question in questions if question["topic"].endswith(".f1")]
    assert len(asked) == 3 * 25
    for question in asked:
        figures = sklearn_report(matrix_of(question), output_dict=True)[asked_for(question)[0]]
        expected = harmonic_mean(round(figures[metric], 2) for metric in ("precision", "recall"))
        assert question["right"]["values"][1] == pytest.approx(expected)


def test_an_outcome_is_the_one_that_helpers_counts(questions):
    outcomes = [q for q in questions if q["topic"] in ("outcome.name", "flip.outcome")]
    assert {question["right"]["id"] for question in outcomes} == {"tp", "fp", "fn", "tn"}
    for question in outcomes:
        positive = re.findall("“(.+?)”", question["ask"])[-1]
        assert getattr(matrix_of(question).counts(positive=positive), question["right"]["id"]) == 1


def test_the_questions_for_paper_have_the_right_solutions():
    page = PAGE.read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\w+) \| ([\d |]+) \|$", page, re.MULTILINE)
    beams, animals = (
        ConfusionMatrix([[int(n) for n in cells.split("|")] for _, cells in part], dict(part))
        for part in (rows[:2], rows[2:])
    )
    printed = re.sub(r"\||---", " ", re.search(r"\| report (.*?)\n\n", page, re.DOTALL)[1])
    pattern = re.escape(" ".join(printed.split())).replace(r"\?", r"\S+")
    assert re.fullmatch(pattern, " ".join(sklearn_report(animals).split()))

    cracked, report = beams.counts(positive="cracked"), Report(animals)
    solutions = dict(re.findall(r"^(\d+)\. (.*)", page.split("<summary>")[1], re.MULTILINE))
    expected = {
        "2": [cracked.precision, f"have {float(cracked.recall):.2f}"],
        "3": [cracked.recall, f"have {float(cracked.accuracy):.2f}"],
        "4": [cracked.f1],
        "6": [cracked.flipped().precision, f"have {1 - float(cracked.precision):.2f}"],
        "7": [animals.counts(positive="dog").recall],
        "8": [f"= {report.value('fox', 'support'):.0f}.", f"have {animals.cells[:, 2].sum()},"],
        "9": [
            f"≈ {report.value('macro avg', 'recall'):.2f}",
            f"have {report.value('weighted avg', 'recall'):.2f}",
        ],
    }
    for number, figures in expected.items():
        assert all(str(figure) in solutions[number] for figure in figures), figures
