"""Marks in nbgrader's database, where its marking page reads and writes them."""

import html
import re
from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.utils import is_grade, is_solution

from coursework.rebuild import name_of
from coursework.roster import Student


@dataclass(frozen=True)
class Question:
    """A cell of the master that carries marks."""

    cell: str
    column: str
    title: str
    points: float
    answer_cells: list[str]


@dataclass(frozen=True)
class Mark:
    """One student's standing on one question."""

    score: float | None
    needs_marking: bool
    by_hand: bool
    comments: list[str]


def questions(master: NotebookNode, assignment: str) -> list[Question]:
    """The questions in order. Each takes its title from the last heading above it."""
    found, title, answer_cells = [], "", list[str]()
    for cell in master.cells:
        name = name_of(cell)
        if is_solution(cell):
            answer_cells.append(name)
        elif cell.cell_type == "markdown" and (heading := re.match(r"#+ (.*)", cell.source)):
            title = re.sub(r" \(\d+ marks?\)$", "", heading[1])
        if is_grade(cell):
            column = name.removeprefix(f"{assignment}-")
            found.append(Question(name, column, title, cell.metadata.nbgrader.points, answer_cells))
            answer_cells = []
    return found


def marked_cells(gradebook: Gradebook, assignment: str) -> set[str]:
    """The cells for which release has made room in the database."""
    try:
        return {cell.name for cell in gradebook.find_notebook(assignment, assignment).grade_cells}
    except MissingEntry:
        return set()


def has_marks(gradebook: Gradebook, assignment: str, key: str) -> bool:
    try:
        grades = gradebook.find_submission_notebook(assignment, assignment, key).grades
    except MissingEntry:
        return False
    return any(grade.auto_score is not None for grade in grades)


def write_marks(
    gradebook: Gradebook,
    assignment: str,
    key: str,
    student: Student,
    scores: dict[str, float | None],
    changed: set[str],
) -> None:
    """Record the automatic scores. A mark by hand stays, to be checked if its answer `changed`."""
    # nbgrader's page does not escape these, and shows them only when it has both.
    shown_id, name = html.escape(student.student_id), html.escape(student.name or key)
    gradebook.update_or_create_student(key, last_name=shown_id, first_name=name)
    with gradebook.db.no_autoflush:  # otherwise SQLAlchemy warns about nbgrader's code
        submission = gradebook.update_or_create_submission(assignment, key)
    for grade in submission.notebooks[0].grades:
        grade.auto_score = scores[grade.name]
        if grade.manual_score is None:
            grade.needs_manual_grade = grade.auto_score is None
        elif grade.name in changed:
            grade.needs_manual_grade = True
    gradebook.db.commit()


def read_marks(
    gradebook: Gradebook, assignment: str, key: str, questions: list[Question]
) -> list[Mark]:
    notebook = gradebook.find_submission_notebook(assignment, assignment, key)
    grades = {grade.name: grade for grade in notebook.grades}
    comments = {comment.name: comment.manual_comment for comment in notebook.comments}
    marks = []
    for question in questions:
        grade = grades[question.cell]
        by_hand = grade.manual_score is not None
        score = grade.score if by_hand or grade.auto_score is not None else None
        said = [comments[cell] for cell in question.answer_cells if comments.get(cell)]
        marks.append(Mark(score, grade.needs_manual_grade, by_hand, said))
    return marks
