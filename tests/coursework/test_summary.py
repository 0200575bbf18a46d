"""The summary says what to teach again."""

import json
import re
from pathlib import Path

from coursework.course import BOOK_ASSIGNMENTS
from coursework.notes import Kind
from coursework.outputs.sentences import SENTENCES
from tests.coursework.students import cell, hand_in, master_of, solved

CHAPTERS = Path(__file__).parents[2] / "notebooks"


def test_the_commonest_mistake_comes_first_with_its_section(course, tmp_path, run):
    swap = "genuine_precision, genuine_recall = genuine_recall, genuine_precision"
    percent = "genuine_precision *= 100; genuine_recall *= 100"
    for student_id, slip in {"s1": swap, "s2": percent, "s3": percent}.items():
        notebook = solved(course, "hw1", student_id)
        cell(notebook, "q3-answer").source += f"\n{slip}"
        hand_in(tmp_path / "in" / f"{student_id}.ipynb", notebook)
    run()
    page = (course / "gradebook/hw1-summary.html").read_text(encoding="utf-8")
    assert re.search("<h2>(.*)</h2>", page)[1] == "Question 3. The other class"
    first, second, _ = re.findall(
        r">(\d)</td><td>.*?: (.*?)(?:<small>Covered in: (.*)</small>)?</td>", page
    )
    assert first == ("2", "Give a share between 0 and 1, not a percentage.", "")
    assert (second[0], second[2]) == ("1", "Chapter 2, “Precision vs recall: which is which?”")


def test_an_error_in_code_is_counted_but_is_no_lesson(course, tmp_path, run):
    notebook = solved(course, "hw1", "s1")
    cell(notebook, "q6-answer").source = "def three_scores(): pass"
    hand_in(tmp_path / "in" / "s1.ipynb", notebook)
    run()
    page = (course / "gradebook/hw1-summary.html").read_text(encoding="utf-8")
    assert "Code that did not run: 1." in page
    assert "TypeError" not in page


def test_blank_essays_alone_give_no_mean_while_others_wait(course, tmp_path, run):
    for student_id, essay in {"s1": "", "s2": "I would not agree."}.items():
        notebook = solved(course, "hw1", student_id)
        cell(notebook, "q7").source = essay
        hand_in(tmp_path / "in" / f"{student_id}.ipynb", notebook)
    run()
    page = (course / "gradebook/hw1-summary.html").read_text(encoding="utf-8")
    assert "Not marked yet." in page.rpartition("<h2>Question 7")[2]


def test_every_question_has_a_section_and_every_section_exists(released):
    for master in (master_of(released, name) for name in BOOK_ASSIGNMENTS):
        for question in master.questions:
            assert question.covered_in()
            for key, section in question.sections.items():
                assert key in master.hidden_tests(question)
                chapter, heading = re.fullmatch(r"Chapter (\d+), “(.*)”", section).groups()
                path = next(CHAPTERS.glob(f"{int(chapter):02}-*.ipynb"))
                cells = json.loads(path.read_bytes())["cells"]
                assert f"## {heading}" in [line.strip() for c in cells for line in c["source"]]


def test_every_kind_of_note_has_a_sentence():
    assert set(SENTENCES) == set(Kind)


def test_the_pages_fit_a_phone(course, tmp_path, run, browser):
    notebook = solved(course, "hw3", "s1")
    cell(notebook, "q1-answer").source += "\nprecision = recall = highest_threshold = ap = 0.01"
    cell(notebook, "q7").source = "word" * 100
    hand_in(tmp_path / "in" / "s1.ipynb", notebook)
    run(name="hw3")
    page = browser.new_page(viewport={"width": 320, "height": 600})
    for path in "gradebook/hw3-summary.html", "feedback/hw3/s1.html":
        page.goto((course / path).as_uri())
        assert "highest_threshold" in page.inner_text("main")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
