"""A mark by hand stays with its student, and is flagged when what it judged has changed."""

import html
import re
import shutil
from itertools import count
from pathlib import Path

import pytest
from nbformat import v4

from coursework.course.files import load_notebook
from coursework.ledger import formgrader as adapter
from coursework.release import release
from tests.coursework.students import (
    as_saved,
    cell,
    contents,
    editing,
    feedback,
    formgrader,
    gradebook_rows,
    hand_in,
    mark_by_hand,
    solved,
)

MARKED = {"ab123": ("20", "graded")}


@pytest.fixture
def marked(course, tmp_path, run):
    """The file of one student, whose written answer has a mark and a comment."""
    path = hand_in(tmp_path / "in" / "ab123_hw1.ipynb", solved(course, "hw1", "ab123"))
    run()
    mark_by_hand(course, "ab123", 3, "Say **which** class: 2*TP/(2*TP+FP+FN) <b>")
    return path


def test_the_same_work_keeps_its_marks_however_it_arrives(course, tmp_path, run, marked):
    shutil.make_archive(tmp_path / "all", "zip", tmp_path, "in")
    assert run(folder=marked) == run(folder="all.zip") == MARKED
    for name in "ab123", "leeann_501_9001_hw1", "final version":
        rows = run(folder=shutil.copy(marked, tmp_path / f"{name}.ipynb"))
        assert {i: (total, status.split(";")[0]) for i, (total, status) in rows.items()} == MARKED
        with formgrader(course) as shown:
            assert {i: row.score for i, row in shown.items()} == {"ab123": 20}
    assert rows["ab123"][1] == "graded; also handed in as final version.ipynb"
    assert gradebook_rows(course)["ab123"]["comments"].startswith("q7: Say **which** class")
    assert "<strong>which</strong> class: 2*TP/(2*TP+FP+FN) &lt;b&gt;" in feedback(course, "ab123")


def test_a_damaged_late_file_leaves_the_marks_with_a_note(run, marked):
    marked.write_bytes(marked.read_bytes()[:900])
    total, status = run()["ab123"]
    assert total == "20"
    assert status.startswith("graded; ab123_hw1.ipynb could not be used (the file is damaged")


def test_lowering_a_questions_points_flags_its_marks(course, run, marked):
    with editing(course) as master:
        cell(master, "q7").metadata.nbgrader.points = 2
    assert run()["ab123"][1] == "needs marking: q7; q7 has changed since it was marked"
    mark_by_hand(course, "ab123", 2)
    assert run() == {"ab123": ("19", "graded")}


def test_marks_restored_after_an_id_slip_agree_everywhere(course, tmp_path, run):
    (tmp_path / "roster.csv").write_text("student_id\nab123")
    hand_in(tmp_path / "in" / "ab123.ipynb", solved(course, "hw1", "ab132"))
    total, status = run("--roster", tmp_path / "roster.csv")["ab123"]
    assert total == "6" and "no marks for its numbers in q1, q2, q3, q4" in status
    for question, score in {"q1": 2, "q2": 2, "q3": 2, "q4": 3, "q7": 3}.items():
        mark_by_hand(course, "ab123", score, question=question)
    assert run() == {"ab123": ("18", "graded; the notebook has the id ab132")}
    assert "is not yours" not in html.unescape(feedback(course, "ab123"))

    hand_in(tmp_path / "in" / "ab123.ipynb", solved(course, "hw1", "ab123"))
    total, status = run()["ab123"]
    assert total == "18" and "q2 has changed since it was marked" in status
    mark_by_hand(course, "ab123", None, question="q2")
    total, status = run()["ab123"]
    assert total == "20" and "q2" not in status


def test_formgrader_is_given_names_that_need_no_escaping(course, tmp_path, run):
    (tmp_path / "roster.csv").write_text("student_id,name\nab123,Bo O'Brien <b>")
    hand_in(tmp_path / "in" / "ab123.ipynb", solved(course, "hw1", "ab123"))
    run("--roster", tmp_path / "roster.csv")
    with formgrader(course) as rows:
        assert rows["ab123"].student.first_name == "Bo O’Brien ‹b›"


def test_a_gradebook_that_excel_has_locked_changes_nothing(course, run, marked, monkeypatch):
    def open_unless_locked(path, mode="r", *arguments, unlocked=Path.open, **options):
        if path.suffix == ".xlsx" and mode != "rb":
            raise PermissionError
        return unlocked(path, mode, *arguments, **options)

    before = contents(course)
    monkeypatch.setattr(Path, "open", open_unless_locked)
    with pytest.raises(SystemExit, match="hw1.xlsx cannot be replaced.*close it"):
        run()
    assert contents(course) == before


@pytest.mark.parametrize(("points", "right", "half_wrong"), [(8, "21", "17"), (2, "15", "14")])
def test_marks_follow_a_questions_points(course, tmp_path, run, points, right, half_wrong):
    hand_in(tmp_path / "in" / "ann.ipynb", solved(course, "hw1", "ann"))
    notebook = solved(course, "hw1", "bo")
    cell(notebook, "q2-answer").source += "\naccuracy = spam_f1 = 0.001"
    hand_in(tmp_path / "in" / "bo.ipynb", notebook)
    run()
    with editing(course) as master:
        cell(master, "q2").metadata.nbgrader.points = points
    assert f"Four scores ({points} marks)" in release(course, "hw1").read_text("utf-8")
    assert [total for total, _ in run().values()] == [right, half_wrong]


def test_shortening_a_question_adds_nothing_to_any_answer(course, tmp_path, run):
    blank = solved(course, "hw1", "bo")
    cell(blank, "q7").source = "YOUR ANSWER HERE"
    hand_in(tmp_path / "in" / "bo.ipynb", blank)
    hand_in(tmp_path / "in" / "ann.ipynb", solved(course, "hw1", "ann"))
    for _ in range(2):
        with editing(course) as master:
            prompt = cell(master, "q7-prompt")
            last_point = re.findall(r"\n\d\. You .*", prompt.source)[-1]
            prompt.source = prompt.source.replace(last_point, "")
        release(course, "hw1")
    assert run() == {"ann": ("17", "needs marking: q7"), "bo": ("17", "graded")}
    assert "You make a recommendation" not in feedback(course, "ann")


def test_prose_in_the_wrong_place_is_shown_and_never_a_final_zero(course, tmp_path, run):
    notebook = solved(course, "hw1", "ann")
    cell(notebook, "q7").source = "YOUR ANSWER HERE"
    notebook.cells.insert(-2, v4.new_markdown_cell("I would not."))
    hand_in(tmp_path / "in" / "ann.ipynb", notebook)
    assert run()["ann"][1].startswith("needs marking: q7; q7 has no answer under its heading")
    assert "I would not." in load_notebook(course / "autograded/ann/hw1/hw1.ipynb").cells[-1].source
    mark_by_hand(course, "ann", 1)
    assert run() == {"ann": ("18", "graded")}


def test_a_mark_by_hand_settles_what_could_not_be_reproduced(course, tmp_path, run):
    notebook = solved(course, "hw1", "ann")
    cell(notebook, "q3-answer").source = "genuine_precision = genuine_recall = deleted_later"
    hand_in(tmp_path / "in" / "ann.ipynb", as_saved(notebook))
    assert run()["ann"][1].startswith("needs marking: q3, q7; q3 worked in the saved notebook")
    mark_by_hand(course, "ann", 2, question="q3")
    assert run() == {"ann": ("17", "needs marking: q7")}


def test_marks_outlive_the_database(course, run, marked):
    run()
    (course / "gradebook.db").unlink()
    release(course, "hw1")
    assert run() == MARKED


def test_a_lost_ledger_is_refused_and_no_mark_is_wiped(course, run, marked):
    run()
    (course / "marks/hw1.json").unlink()
    with pytest.raises(SystemExit, match="has lost marks"):
        run()
    with formgrader(course) as rows:
        assert rows["ab123"].score == 20


@pytest.mark.parametrize("saves_before", range(4))
def test_an_interruption_at_any_save_loses_no_mark(course, run, marked, monkeypatch, saves_before):
    saves, save = count(), adapter.save_boxes

    def interrupted(*arguments):
        if next(saves) == saves_before:
            raise KeyboardInterrupt
        save(*arguments)

    monkeypatch.setattr(adapter, "save_boxes", interrupted)
    with pytest.raises(SystemExit, match="130"):
        run()
    assert run() == MARKED
    assert feedback(course, "ab123").count("<strong>which</strong>") == 1


def test_a_mark_typed_while_the_database_is_rewritten_is_kept(course, run, marked, monkeypatch):
    show = adapter.Formgrader.show

    def typing_first(self, marks):
        mark_by_hand(course, "ab123", 1)
        show(self, marks)

    with monkeypatch.context() as patch:
        patch.setattr(adapter.Formgrader, "show", typing_first)
        run()
    assert run() == {"ab123": ("18", "graded")}


def test_a_mark_follows_work_that_was_first_given_the_wrong_name(course, tmp_path, run):
    (tmp_path / "roster.csv").write_text("student_id\nann\nbo")
    hand_in(tmp_path / "in/ann.ipynb", bos := solved(course, "hw1", "bo"))
    run("--roster", tmp_path / "roster.csv")
    mark_by_hand(course, "ann", 3)
    shutil.rmtree(course / "received/hw1/ann-bo")
    hand_in(tmp_path / "in/ann.ipynb", solved(course, "hw1", "ann"))
    hand_in(tmp_path / "in/bo.ipynb", bos)
    assert run() == {"ann": ("17", "needs marking: q7"), "bo": ("20", "graded")}


def test_a_mark_above_the_points_is_not_final(course, run, marked):
    mark_by_hand(course, "ab123", 30)
    assert run()["ab123"][1] == "needs marking: q7; q7 has a mark above its points"
