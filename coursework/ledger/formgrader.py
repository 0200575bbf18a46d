"""The adapter to nbgrader's database, where Formgrader saves what a marker types.

`update_ledger` copies changes from the database into the ledger, and `show` writes the database
from the ledger. To tell what has changed, a table of our own remembers what each box last held.
"""

import copy
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from nbgrader.api import Gradebook, MissingEntry, SubmittedNotebook
from nbgrader.preprocessors import SaveCells
from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from coursework.course.files import as_json, file_name, from_json, load_json, save_json
from coursework.course.folder import Assignment
from coursework.course.master import Master
from coursework.course.questions import Question
from coursework.ledger.marks import ManualMark, Record, Shown, Standing
from coursework.lms.records import Student
from coursework.notes import CourseError
from coursework.words import translate

# Use lookalikes in names: one Formgrader page escapes these twice, and another not at all.
AS_TEXT = str.maketrans("<>&'\"", "‹›＆’”")


@dataclass(frozen=True)
class Box:
    """One question of one row in Formgrader, as it was last read or written."""

    manual: ManualMark
    needs_marking: bool
    shown: Shown
    indices: list[int]  # of its records in the ledger


Boxes = dict[str, dict[str, Box]]  # by row, and then by question


def row_key(student: Student) -> str:
    """A student's id in the database, and their folder in autograded/."""
    return file_name(student.key)


@contextmanager
def open_database(assignment: Assignment) -> Iterator[Gradebook]:
    try:
        with Gradebook(assignment.course.database_url) as book:
            yield book
    except DatabaseError as error:
        raise CourseError(
            translate(
                "{database} cannot be used: {cause}.",
                database=assignment.course.database,
                cause=error.orig,
            )
        ) from None


def register(assignment: Assignment, master: Master) -> None:
    """Tell Formgrader which cells have boxes."""
    name = assignment.name
    places = {"assignment": name, "notebook": name, "db_url": assignment.course.database_url}
    with open_database(assignment) as book:
        book.update_or_create_assignment(name)
        try:
            saver = SaveCells(log=logging.Logger("nbgrader", logging.CRITICAL))
            saver.preprocess(copy.deepcopy(master.notebook), {"nbgrader": places})
        except RuntimeError:
            raise CourseError(
                translate(
                    "Grading of {name} has begun, so its cells can be edited, but not added, "
                    "removed or given another ID or type. Undo that change in {master}.",
                    name=name,
                    master=assignment.master,
                )
            ) from None


def load_boxes(book: Gradebook, assignment: str) -> Boxes:
    _make_table(book)
    query = text("SELECT boxes FROM coursework_boxes WHERE assignment = :assignment")
    return from_json(book.db.scalar(query, {"assignment": assignment}) or "{}", Boxes)


def save_boxes(book: Gradebook, assignment: str, boxes: Boxes) -> None:
    """Commit our copy of the boxes in the same transaction as any changes to nbgrader's tables."""
    _make_table(book)
    command = text("REPLACE INTO coursework_boxes VALUES (:assignment, :boxes)")
    book.db.execute(command, {"assignment": assignment, "boxes": as_json(boxes)})
    book.db.commit()


def _make_table(book: Gradebook) -> None:
    columns = "assignment TEXT PRIMARY KEY, boxes TEXT"
    book.db.execute(text(f"CREATE TABLE IF NOT EXISTS coursework_boxes ({columns})"))


class Formgrader:
    """One assignment's rows."""

    def __init__(self, assignment: Assignment, questions: list[Question], book: Gradebook) -> None:
        self._assignment, self._questions, self._book = assignment, questions, book
        try:
            self._notebook = book.find_notebook(assignment.name, assignment.name)
            cells = {cell.name for cell in self._notebook.grade_cells}
            cells |= {cell.name for cell in self._notebook.solution_cells}
        except MissingEntry:
            cells = set()
        if not {cell for q in questions for cell in [q.cell, *q.comment_cells]} <= cells:
            raise CourseError(
                translate(
                    "The marks do not fit {master}. Run release again.", master=assignment.master
                )
            )
        self._boxes = load_boxes(book, assignment.name)

    def update_ledger(self) -> list[Record]:
        """Add whatever has been typed to the ledger, and return all of it."""
        path = self._assignment.ledger
        ledger = load_json(path, list[Record]) if path.exists() else []
        boxes = [box for row in self._boxes.values() for box in row.values()]
        if any(index >= len(ledger) for box in boxes for index in box.indices):
            raise CourseError(
                translate("{path} has lost marks that were given by hand. Restore it.", path=path)
            )
        self._book.db.expire_all()
        for key, row in self._rows().items():
            for question in self._questions:
                if box := self._boxes.get(key, {}).get(question.cell):
                    self._boxes[key][question.cell] = _collected(box, row, question, ledger)
        # In this order, an interruption can record a change twice, but cannot lose it.
        if ledger:
            save_json(path, ledger)
        save_boxes(self._book, self._assignment.name, self._boxes)
        return ledger

    def show(self, marks: dict[Student, list[Standing]]) -> None:
        """Make Formgrader show these students, and no others."""
        name, keys, rows = self._assignment.name, set(map(row_key, marks)), self._rows()
        self._boxes = {key: self._boxes[key] for key in self._boxes.keys() & rows.keys() & keys}
        save_boxes(self._book, name, self._boxes)
        for key in rows.keys() - keys:
            shutil.rmtree(self._assignment.autograded(key).parent, ignore_errors=True)
            self._book.remove_submission(name, key)
        for key in sorted(keys - rows.keys()):
            self._book.update_or_create_student(key)
            with self._book.db.no_autoflush:  # otherwise SQLAlchemy warns about nbgrader's code
                rows[key] = self._book.update_or_create_submission(name, key).notebooks[0]
        points = {question.cell: question.points for question in self._questions}
        for cell in self._notebook.grade_cells:
            cell.max_score = points.get(cell.name, 0)
        for student, standings in marks.items():
            self._fill(rows[row_key(student)], student, standings)
        save_boxes(self._book, name, self._boxes)

    def _fill(self, row: SubmittedNotebook, student: Student, standings: list[Standing]) -> None:
        person, boxes = row.assignment.student, self._boxes.setdefault(row_key(student), {})
        person.last_name = student.student_id.translate(AS_TEXT)
        person.first_name = (student.name or person.id).translate(AS_TEXT)  # its pages need one
        grades, comments = {g.name: g for g in row.grades}, {c.name: c for c in row.comments}
        for question, mark in zip(self._questions, standings, strict=True):
            box = Box(mark.manual, mark.needs_marking, mark.shown, mark.indices)
            # A box that needs no change is left alone, because someone may be typing in it.
            if box != boxes.get(question.cell):
                boxes[question.cell], grade = box, grades[question.cell]
                grade.auto_score, grade.needs_manual_grade = box.shown.automatic, box.needs_marking
                grade.manual_score, grade.extra_credit = box.manual.score, box.manual.extra
                for cell in question.comment_cells:
                    comments[cell].manual_comment = box.manual.comments.get(cell)

    def _rows(self) -> dict[str, SubmittedNotebook]:
        return {row.assignment.student_id: row for row in self._notebook.submissions}


def _collected(box: Box, row: SubmittedNotebook, question: Question, ledger: list[Record]) -> Box:
    """A box as it is now. If a marker has changed it, the ledger gains a record."""
    grade = next(grade for grade in row.grades if grade.name == question.cell)
    comments = {
        comment.name: comment.manual_comment
        for comment in row.comments
        if comment.name in question.comment_cells and comment.manual_comment
    }
    manual = ManualMark(grade.manual_score, grade.extra_credit, comments)
    is_resolved = box.needs_marking and not grade.needs_manual_grade
    if manual == box.manual and not is_resolved:
        return box
    is_flagged = grade.needs_manual_grade and manual.score is not None
    record = Record(question.cell, manual, box.shown, box.indices, is_flagged)
    ledger.append(record)
    return Box(manual, grade.needs_manual_grade, box.shown, [len(ledger) - 1])
