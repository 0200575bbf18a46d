"""Grade a download: store what is new, run what has changed, and write every output afresh."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Gradebook

from coursework import checks
from coursework.course import (
    Assignment,
    CourseError,
    digest,
    load_json,
    load_notebook,
    save_json,
    save_notebook,
)
from coursework.downloads import open_download
from coursework.execute import NotRun, execute
from coursework.identify import Entry, identify
from coursework.marks import Question, has_marks, marked_cells, questions, read_marks, write_marks
from coursework.outputs import Answer, Row, write_outputs
from coursework.rebuild import rebuild
from coursework.roster import Student, read_roster
from coursework.submissions import Submission, receive, stored
from helpers.variants import plain_id


def grade(root: Path, name: str, download: Path, roster_file: Path | None = None) -> list[Row]:
    """Print progress, and return the rows of the gradebook."""
    assignment = Assignment.open(root, name)
    master = load_notebook(assignment.master)
    _check_apart(assignment, download)
    roster = _roster(assignment, roster_file)
    with open_download(download) as uploads:
        for line in receive(assignment, master, uploads, roster):
            print(line)

    entries, asked = identify(stored(assignment), roster), questions(master, name)
    rows = []
    with Gradebook(assignment.database) as gradebook:
        if {question.cell for question in asked} != marked_cells(gradebook, name):
            raise CourseError(f"The marks do not fit {assignment.master}. Run release again.")
        for number, entry in enumerate(entries, start=1):
            row = _row(assignment, master, asked, gradebook, entry)
            print(f"[{number}/{len(entries)}] {row.student.student_id}: {row.status}", flush=True)
            rows.append(row)
    write_outputs(assignment, asked, rows)
    return rows


def _check_apart(assignment: Assignment, download: Path) -> None:
    root, download = assignment.root.resolve(), download.resolve()
    ours = [root / folder for folder in ("source", "received", "autograded", "feedback")]
    if root.is_relative_to(download) or any(map(download.is_relative_to, ours)):
        raise CourseError(
            f"{download} overlaps the course's own files. Put the submissions in a separate folder."
        )


def _roster(assignment: Assignment, file: Path | None) -> list[Student]:
    """The roster given now, or else the last one, so that a rerun means the same people."""
    if file:
        save_json(assignment.roster, [asdict(student) for student in read_roster(file)])
    if not assignment.roster.exists():
        return []
    return [Student(**fields) for fields in load_json(assignment.roster)]


def _row(
    assignment: Assignment,
    master: NotebookNode,
    asked: list[Question],
    gradebook: Gradebook,
    entry: Entry,
) -> Row:
    submission, problem = entry.submission, entry.problem
    if submission and not problem:
        try:
            outcome = _outcome(assignment, master, gradebook, submission, entry.student)
        except NotRun as error:
            problem = str(error)
        except Exception as error:  # whatever one notebook causes, the others are still graded
            gradebook.db.rollback()
            problem = f"the grader failed ({type(error).__name__}: {error})"
        else:
            marks = read_marks(gradebook, assignment.name, submission.key, asked)
            answers = [
                Answer(q, mark, outcome["answers"][q.cell], outcome["hints"].get(q.cell, []))
                for q, mark in zip(asked, marks, strict=True)
            ]
            endless = [a.question.column for a in answers if checks.ENDLESS in a.hints]
            notes = [f"did not finish: {', '.join(endless)}"] if endless else []
            return Row(entry.student, answers, "", entry.notes + outcome["notes"] + notes)
    return Row(entry.student, [], problem, entry.notes)


def _outcome(
    assignment: Assignment,
    master: NotebookNode,
    gradebook: Gradebook,
    submission: Submission,
    student: Student,
) -> dict[str, Any]:
    """A submission's answers, hints and notes. It runs only if they could have changed."""
    path = assignment.autograded(submission.key)
    before = load_notebook(path).metadata.get("coursework", {}) if path.exists() else {}
    inputs = [digest(assignment.master.read_bytes()), submission.versions[-1], asdict(student)]
    if before.get("inputs") == inputs and has_marks(gradebook, assignment.name, submission.key):
        return before

    original = submission.original(assignment).read_bytes()
    work = rebuild(master, original)
    if len(work.seeds) > 1:
        raise NotRun("the notebook was released from another course folder, with other numbers")
    own_numbers = plain_id(work.typed_id) in ("", plain_id(student.student_id))
    results = execute(work.notebook, assignment.seed, student.student_id, own_numbers)
    doubts = {
        f"the notebook has the id {work.typed_id}, so no marks for its numbers": not own_numbers,
        "no id is typed in the notebook": not work.typed_id,
        "no question is answered": not any(work.answers.values()),
    }
    outcome = {
        "inputs": None if any(result.timed_out for result in results.values()) else inputs,
        "answers": work.answers,
        "hints": {cell: result.hints for cell, result in results.items()},
        "notes": [note for note, applies in doubts.items() if applies],
    }
    # A written answer has no score until someone marks it, unless it is empty.
    scores: dict[str, float | None] = {c: None if text else 0 for c, text in work.answers.items()}
    scores |= {cell: result.marks for cell, result in results.items()}
    changed = {c for c, text in work.answers.items() if text != before.get("answers", {}).get(c)}
    write_marks(gradebook, assignment.name, submission.key, student, scores, changed)
    # Saved last: until this file is there, a rerun does all of the above again.
    work.notebook.metadata["coursework"] = outcome
    save_notebook(path, work.notebook)
    return outcome
