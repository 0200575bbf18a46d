"""What the instructor gets: the gradebook, a page for each student, and a class summary."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from statistics import mean

import jinja2
import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from coursework import checks
from coursework.course import Assignment, file_name, save
from coursework.marks import Mark, Question
from coursework.roster import Student
from helpers.variants import plain_id

Table = list[list[str | float | None]]

NOT_MISUNDERSTANDINGS = {checks.UNANSWERED, checks.NOT_SET, checks.NOT_OWN}
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("coursework"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: f"{value:g}" if isinstance(value, float) else value,
)


@dataclass(frozen=True)
class Answer:
    """What a student wrote for one question, and how it fared."""

    question: Question
    mark: Mark
    text: str
    hints: list[str]


@dataclass(frozen=True)
class Row:
    """One student. With a `problem` there are no answers, and no total."""

    student: Student
    answers: list[Answer]
    problem: str
    notes: list[str]

    @property
    def total(self) -> float | None:
        scores = [answer.mark.score or 0 for answer in self.answers]
        return None if self.problem else round(sum(scores), 6)

    @property
    def unmarked(self) -> list[str]:
        return [answer.question.column for answer in self.answers if answer.mark.needs_marking]

    @property
    def status(self) -> str:
        if self.problem:
            state = f"not graded: {self.problem}"
        else:
            state = f"needs marking: {', '.join(self.unmarked)}" if self.unmarked else "graded"
        changed = [a for a in self.answers if a.mark.needs_marking and a.mark.by_hand]
        notes = [f"{answer.question.column} has changed since it was marked" for answer in changed]
        return "; ".join([state, *notes, *self.notes])


def tally(rows: list[Row]) -> str:
    failed, unmarked = sum(bool(r.problem) for r in rows), sum(bool(r.unmarked) for r in rows)
    done = len(rows) - failed - unmarked
    return f"Graded: {done}. Need marking: {unmarked}. Not graded: {failed}."


def write_outputs(assignment: Assignment, questions: list[Question], rows: list[Row]) -> None:
    table = _table(questions, rows)
    shared = {"assignment": assignment.name, "points": sum(q.points for q in questions)}
    pages = {
        assignment.feedback / f"{file_name(plain_id(row.student.student_id))}.html": row
        for row in rows
    }
    for stale in set(assignment.feedback.glob("*.html")) - set(pages):
        stale.unlink()
    for path, row in pages.items():
        save(path, _page("feedback.html", row=row, **shared))
    save(assignment.gradebook("-summary.html"), _page("summary.html", **_summary(rows), **shared))
    save(assignment.gradebook(".csv"), _csv(table))
    save(assignment.gradebook(".xlsx"), _xlsx(table, assignment.name))


def _page(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")


def _summary(rows: list[Row]) -> dict[str, object]:
    graded = [row for row in rows if not row.problem]
    by_question = []
    for answers in zip(*(row.answers for row in graded), strict=True):
        scores = [answer.mark.score for answer in answers if answer.mark.score is not None]
        average = f"{mean(scores):.1f}" if scores else "–"
        by_question.append((answers[0].question, average, len(scores)))
    mistakes = Counter(mistake for row in graded for mistake in _mistakes(row))
    return {"tally": tally(rows), "questions": by_question, "mistakes": mistakes}


def _mistakes(row: Row) -> list[tuple[str, str]]:
    """Each hint once for each question, whichever variables earned it."""
    hints = [
        (answer.question.column, re.sub(r"^\w+(, \w+)*: ", "", hint))
        for answer in row.answers
        for hint in answer.hints
    ]
    return [pair for pair in dict.fromkeys(hints) if pair[1] not in NOT_MISUNDERSTANDINGS]


def _table(questions: list[Question], rows: list[Row]) -> Table:
    table: Table = [["student_id", *(q.column for q in questions), "total", "status", "name"]]
    for row in rows:
        scores = [answer.mark.score for answer in row.answers] or [None] * len(questions)
        table.append([row.student.student_id, *scores, row.total, row.status, row.student.name])
    has_names = any(row.student.name for row in rows)
    return [[_printable(cell) for cell in (line if has_names else line[:-1])] for line in table]


def _printable(cell: str | float | None) -> str | float | None:
    if isinstance(cell, str):
        return ILLEGAL_CHARACTERS_RE.sub("?", cell.encode(errors="replace").decode())
    return int(cell) if cell is not None and cell % 1 == 0 else cell


def _csv(table: Table) -> bytes:
    text = io.StringIO()
    # CSV cannot say "this is text". The apostrophe stops a spreadsheet from running a formula.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [re.sub(r"^(?=[=+@-])", "'", cell) if isinstance(cell, str) else cell for cell in line]
        for line in table
    )
    return text.getvalue().encode("utf-8-sig")  # the mark at the start tells Excel the encoding


def _xlsx(table: Table, title: str) -> bytes:
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.title, sheet.freeze_panes = title, "B2"
    for line in table:
        sheet.append(line)
    for column in sheet.columns:
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 80)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with =
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
