"""A student's work is found wherever they or their editor left it."""

import copy
import json

import pytest
from nbformat import v4

from coursework.course.files import load_notebook
from coursework.course.folder import Assignment
from coursework.intake.work import read_work
from coursework.notes import Kind, NotGradable
from tests.coursework.students import add_code, cell, master_of, solved


@pytest.fixture
def notebook(released):
    return solved(released, "hw1", "ann")


@pytest.fixture
def rebuilt(released):
    master = master_of(released)
    return lambda notebook, **options: read_work(master, json.dumps(notebook).encode(**options))


def code(work):
    return [step.code for step in work.steps if step.code and not step.is_blank]


def test_new_cell_ids_lines_in_lists_and_a_byte_order_mark_change_nothing(notebook, rebuilt):
    clean = rebuilt(notebook)
    for number, each in enumerate(notebook.cells):
        each.id, each.metadata = str(number), {}
        each.source = each.source.replace("\n", "\r\n").splitlines(keepends=True)
    work = rebuilt(notebook, encoding="utf-8-sig")
    assert (work.answers, code(work)) == (clean.answers, code(clean))


def test_no_solution_is_left_where_a_student_deleted_cells(released, notebook, rebuilt):
    untouched = load_notebook(Assignment.open(released, "hw1").released)
    notebook.cells = [cell(notebook, "id")]
    work = rebuilt(notebook)
    assert code(work)[1:] == code(rebuilt(untouched))
    assert not any(work.answers.values())


def test_a_blank_copy_of_an_answer_cell_is_known_to_be_blank(released, notebook, rebuilt):
    answer = cell(notebook, "q2-answer")
    blank = cell(load_notebook(Assignment.open(released, "hw1").released), "q2-answer")
    expected = code(rebuilt(notebook))
    notebook.cells.insert(notebook.cells.index(answer) + 1, copy.deepcopy(blank))
    assert code(rebuilt(notebook)) == expected


def test_added_code_runs_where_it_was_put(notebook, rebuilt):
    add_code(notebook, "q5-prompt", "def share(a, b): return a / b")
    sources = code(rebuilt(notebook))
    assert sources[sources.index("def share(a, b): return a / b") + 1].startswith("# hw1, answer 5")


def test_an_import_added_to_a_provided_cell_is_kept(notebook, rebuilt):
    cell(notebook, "setup").source += "\nimport math"
    assert code(rebuilt(notebook))[1].endswith("import math")


@pytest.mark.parametrize("offset", [0, 1])
def test_a_written_answer_in_a_new_cell_is_found(notebook, rebuilt, offset):
    provided = cell(notebook, "q7")
    provided.source = "YOUR ANSWER HERE"
    notebook.cells.insert(notebook.cells.index(provided) + offset, v4.new_markdown_cell("No."))
    assert rebuilt(notebook).answers["hw1-q7"] == "No."


def test_a_written_answer_in_a_code_cell_goes_to_the_marker(notebook, rebuilt):
    cell(notebook, "q7").source = "YOUR ANSWER HERE"
    add_code(notebook, "q7-prompt", "# No.")
    assert rebuilt(notebook).answers["hw1-q7"] == "# No."


def test_text_typed_after_a_question_is_an_answer_but_older_wording_is_not(notebook, rebuilt):
    cell(notebook, "q7").source = "YOUR ANSWER HERE"
    prompt = cell(notebook, "q7-prompt")
    prompt.source += "\n\nNo."
    assert rebuilt(notebook).answers["hw1-q7"] == "No."
    prompt.source = prompt.source.removesuffix("\n\nNo.").replace("seller", "sellr")
    assert rebuilt(notebook).answers["hw1-q7"] == ""


@pytest.mark.parametrize(
    ("source", "typed"),
    [
        ("student_id='007'", "007"),
        ('student_id: str = "x"', "x"),
        ("student_id = 12  # me", "12"),
        ("student_id = ann", ""),
    ],
)
def test_the_typed_id_is_read_without_running_anything(notebook, rebuilt, source, typed):
    cell(notebook, "id").source = source
    assert rebuilt(notebook).typed_id == typed


def test_a_notebook_from_another_course_is_refused(notebook, rebuilt):
    cell(notebook, "setup").source = cell(notebook, "setup").source.replace("tests", "last year")
    with pytest.raises(NotGradable) as refusal:
        rebuilt(notebook)
    assert refusal.value.note.kind == Kind.OTHER_COURSE


@pytest.mark.parametrize(
    "content", [[], "text", {"cells": 3}, {"cells": [None]}, {"cells": [{"source": [1]}]}]
)
def test_json_that_is_not_a_notebook_is_called_damaged(rebuilt, content):
    with pytest.raises(NotGradable) as refusal:
        rebuilt(content)
    assert refusal.value.note.kind == Kind.DAMAGED


ESSAY = "I would not agree, because most of the email that it deletes would be genuine."


def new_cell_above_the_heading(notebook):
    place = notebook.cells.index(cell(notebook, "q7-prompt"))
    notebook.cells.insert(place, v4.new_markdown_cell(ESSAY))


def raw_cell_at_the_top(notebook):
    notebook.cells.insert(0, v4.new_raw_cell(ESSAY))


def comment_in_another_answer(notebook):
    cell(notebook, "q6-answer").source += f"\n# {ESSAY}"


def string_in_a_new_code_cell(notebook):
    add_code(notebook, "q6", f'print("{ESSAY}")')


def short_comments_in_a_new_code_cell(notebook):
    add_code(notebook, "q6", "# I would not agree,\n# because most would be genuine.")


def under_another_questions_text(notebook):
    cell(notebook, "q6-prompt").source += f"\n{ESSAY}"


def at_the_end_after_moving_the_question_up(notebook):
    notebook.cells = [*notebook.cells[-2:], *notebook.cells[:-2], v4.new_markdown_cell(ESSAY)]


@pytest.mark.parametrize(
    "write",
    [
        new_cell_above_the_heading,
        raw_cell_at_the_top,
        comment_in_another_answer,
        string_in_a_new_code_cell,
        short_comments_in_a_new_code_cell,
        under_another_questions_text,
        at_the_end_after_moving_the_question_up,
    ],
)
def test_prose_in_another_place_goes_to_the_marker(notebook, rebuilt, write):
    cell(notebook, "q7").source = "YOUR ANSWER HERE"
    assert (rebuilt(notebook).answers["hw1-q7"], rebuilt(notebook).doubts) == ("", {})
    write(notebook)
    work = rebuilt(notebook)
    assert "I would not agree" in work.answers["hw1-q7"]
    assert work.doubts["hw1-q7"].kind == Kind.TEXT_ELSEWHERE
