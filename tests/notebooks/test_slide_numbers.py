"""Each number on a slide or in its notes comes from the example that the slide names."""

import re
from functools import cache
from pathlib import Path

import pytest
from sklearn.metrics import classification_report, f1_score, precision_score, recall_score

from helpers import ConfusionMatrix, Report, examples
from tests.notebooks.cells import cells_of
from tests.notebooks.test_quoted_results import faults_in, values_in

BOOK = Path(__file__).parents[2] / "book"
DECK, DATA = (BOOK / "slides.md").read_text(encoding="utf-8").split("### The data")
SLIDES = dict(re.findall(r"^#### (.*?)\n(.*?)(?=^###|\Z)", DECK, re.MULTILINE | re.DOTALL))
PATIENTS = examples.infection_scores()
FRACTION = re.compile(r"\d+/\d+")


def rows_of(text):
    """The cells of a Markdown table, without its heading."""
    lines = re.findall(r"^\| (.*) \|$", text, re.MULTILINE)
    return [line.split(" | ") for line in lines[1:]]


TABLES = {name: rows_of(text) for name, text in re.findall(r"example: (\w+) -->([^<]*)", DATA)}


def matrix_of(rows):
    return ConfusionMatrix([[*map(int, row[1:])] for row in rows], [row[0] for row in rows])


def counted(cases):
    return ConfusionMatrix.from_predictions(cases.truth, cases.predicted)


def at_threshold(threshold):
    flagged = PATIENTS.score >= threshold
    return counted(PATIENTS.assign(predicted=flagged.map({True: "infected", False: "clear"})))


def setting(slide, name):
    return "".join(re.findall(rf"<!-- slide: [^>]*\b{name}=(\S+)", slide))


@cache
def evidence(example):
    """As text: each count, total, fraction and average of an example."""
    if example == "patients":
        matrices, text = map(at_threshold, PATIENTS.score), PATIENTS.to_string()
    else:
        matrices, text = [matrix_of(TABLES[example])] if example else [], ""
    for matrix in matrices:
        text += f" {matrix.cells} {matrix.cells.sum(axis=0)} {Report(matrix, zero_division=0)}"
        for counts in map(matrix.counts, matrix.labels):
            text += f" {counts.precision} {counts.recall} {counts.f1} {counts.accuracy}"
    return text


def faults_in_slide(heading, slide):
    """`given` lists what is not a result of the example. The tests below work those out."""
    thresholds = " ".join(re.findall(r"\bat=(\S+)", slide))
    known = f"{evidence(setting(slide, 'example'))} {setting(slide, 'given')} {thresholds}"
    words = re.sub(r"^\d\. ", "", f"{heading}\n{slide}", flags=re.MULTILINE)
    strange = set(FRACTION.findall(words)) - set(FRACTION.findall(known))
    return sorted({*faults_in(words, values_in(known)), *strange})


def slide_about(words):
    [slide] = [slide for heading, slide in SLIDES.items() if words in heading]
    return slide


def right_option(words):
    slide = slide_about(words)
    options = re.findall(r"^\d\. (.*\n.*)", slide, re.MULTILINE)
    return options["ABCD".index(setting(slide, "answer"))]


def test_every_quoted_number_comes_from_the_slides_example():
    faults = {heading: faults_in_slide(heading, slide) for heading, slide in SLIDES.items()}
    assert len(faults) == DECK.count("<!-- slide:")
    assert {heading: found for heading, found in faults.items() if found} == {}


@pytest.mark.parametrize("drifted", ["0.92", "20/26", "24"])
def test_the_check_notices_a_number_that_has_drifted(drifted):
    slide = f"<!-- slide: example=people -->\n\n> It is 20/22 ≈ 0.91, and not {drifted}."
    assert faults_in_slide("A heading", slide) == [drifted]


def test_the_tables_hold_the_books_examples():
    chapter = cells_of("03")
    printed = "".join(out.get("text", "") for cell in chapter for out in cell.get("outputs", []))
    exercise = re.search(
        r"TP = (\d+), FP = (\d+), FN = (\d+) and TN = (\d+)\. The", chapter[-1].source
    )
    tp, fp, fn, tn = map(int, exercise.groups())
    people = examples.healthy_or_sick()
    careful = people.assign(predicted=["healthy", *["sick"] * 25])
    matrices = {name: matrix_of(rows) for name, rows in TABLES.items() if name != "patients"}

    assert str(matrices.pop("tumours").cells) in printed
    assert matrices.pop("payments").cells.tolist() == [[tp, fn], [fp, tn]]
    assert {name: str(matrix) for name, matrix in matrices.items()} == {
        "photos": str(matrix_of(rows_of((BOOK / "intro.md").read_text(encoding="utf-8"))[:2])),
        "people": str(counted(people)),
        "careful": str(counted(careful)),
        "flowers": str(counted(examples.iris_predictions())),
        "tickets": str(counted(examples.support_tickets())),
    }
    assert PATIENTS.reset_index().astype(str).to_numpy().tolist() == [
        [name, truth, score]
        for truth, names, scores in TABLES["patients"]
        for name, score in zip(names.split(", "), scores.split(", "), strict=True)
    ]


def test_the_puzzle_is_the_real_iris_report():
    flowers = examples.iris_predictions()
    assert classification_report(flowers.truth, flowers.predicted) in slide_about("Why does one")


def test_each_table_on_a_slide_has_its_numbers_under_the_right_names():
    people, payments = matrix_of(TABLES["people"]), matrix_of(TABLES["payments"])
    for name, *scores in rows_of(slide_about("only accuracy stays")):
        assert scores == [str(getattr(people.counts(one), name.lower())) for one in people.labels]
    for name, *scores in rows_of(slide_about("find each precision")):
        counts = payments.counts(name)
        assert scores == [counts.precision.fraction, counts.recall.fraction]

    tickets = examples.support_tickets()
    report = classification_report(tickets.truth, tickets.predicted, output_dict=True)
    for name, support, f1 in rows_of(slide_about("much larger")):
        assert [int(support), f1] == [report[name]["support"], f"{report[name]['f1-score']:.2f}"]
    averages = [report[f"{kind} avg"]["f1-score"] for kind in ("weighted", "macro")]
    quoted = "accuracy is {:.2f}, weighted F1 is {:.2f} and macro F1 is {:.2f}"
    assert quoted.format(report["accuracy"], *averages) in slide_about("would you report")
    assert report["security"]["recall"] == 0


def test_the_small_counts_and_the_given_numbers_are_right():
    cats = matrix_of(TABLES["photos"]).counts("cat")
    assert f"{cats.tp} times in {cats.tp + cats.fp}" in slide_about("two questions")
    assert f"{cats.tp} of the {cats.tp + cats.fn}" in slide_about("two questions")
    baseline = counted(examples.healthy_or_sick().assign(predicted="healthy")).counts("healthy")
    assert f"rule scores {baseline.accuracy}" in slide_about("high accuracy")
    careful = matrix_of(TABLES["careful"]).counts("healthy")
    assert f"mean is {(careful.precision + careful.recall) / 2:.2f}" in slide_about("ordinary mean")
    assert f"F1 is {float(careful.f1):.2f}" in slide_about("ordinary mean")


def test_no_vote_is_given_away_by_the_length_or_the_place_of_its_answer():
    votes = {heading: slide for heading, slide in SLIDES.items() if setting(slide, "answer")}
    for heading, slide in votes.items():
        lengths = [len(option) for option in re.findall(r"^\d\. (.*)", slide, re.MULTILINE)]
        assert lengths.pop("ABCD".index(setting(slide, "answer"))) <= max(lengths), heading
    for plans in ({""}, {"", "90"}):
        letters = [
            setting(one, "answer") for one in votes.values() if setting(one, "plan") in plans
        ]
        assert not re.search(r"(.)\1\1", "".join(letters))


def test_each_vote_with_data_has_the_answer_that_scikit_learn_gives():
    people, flowers = examples.healthy_or_sick(), examples.iris_predictions()
    assert (people.truth == "healthy").sum() > (people.truth == people.predicted).sum()
    assert right_option("more people right").startswith("A rule")
    doctors = precision_score(people.truth, people.predicted, pos_label="sick")
    assert right_option("A doctor makes").startswith(f"{doctors:.2f}")

    def falls(cases, case, predicted):
        changed = cases.predicted.mask(cases.index == case, predicted)
        return [
            f"{name}'s {metric}"
            for name in sorted(set(cases.truth))
            for metric, score in [("precision", precision_score), ("recall", recall_score)]
            if score(cases.truth == name, changed == name, zero_division=0)
            < score(cases.truth == name, cases.predicted == name)
        ]

    assert [one for one in falls(people, 19, "healthy") if "healthy" in one] == [
        "healthy's precision"
    ]
    assert right_option("one more sick person").startswith("Precision, but not")
    fallen = falls(flowers, flowers.truth.eq("setosa").idxmax(), "versicolor")
    assert right_option("one setosa").lower().startswith(" and ".join(fallen))

    tickets = examples.support_tickets()
    f1 = {
        kind: f1_score(tickets.truth, tickets.predicted, average=kind)
        for kind in ("macro", "weighted")
    }
    assert right_option("Which average").lower().startswith(max(f1, key=f1.get))
    before, after = (at_threshold(at).counts("infected").precision for at in (0.7, 0.6))
    assert after > before
    assert f"{before.fraction} becomes {after.fraction}" in right_option("We lower")
    dogs = matrix_of(TABLES["photos"]).counts("dog")
    assert right_option("recall for dogs").startswith(dogs.recall.fraction)
