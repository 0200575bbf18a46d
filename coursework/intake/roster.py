"""Read the class list: a spreadsheet of one's own, or Canvas's or Moodle's export."""

import re
from datetime import UTC, datetime
from pathlib import Path

from coursework.course.files import load_json
from coursework.course.folder import Assignment
from coursework.lms import SYSTEMS, moodle
from coursework.lms.headings import (
    ACCOUNTS,
    FIRST_NAMES,
    IDS,
    LAST_NAMES,
    LOGINS,
    NAMES,
    entry_from,
    in_english,
)
from coursework.lms.records import Entry, Roster, Sheet, Student
from coursework.notes import CourseError
from coursework.words import translate
from helpers._files.sentences import message_of
from plain_tables import NoHeaderError, open_table, simplify, tidy


def read_sheet(path: Path) -> Sheet:
    """A CSV, TSV or xlsx file, which is refused unless it is a sound roster."""
    if not path.is_file():
        raise CourseError(translate("There is no file called {path}.", path=path))
    try:
        table = open_table(path, _id_columns)
        rows = {line: list(map(tidy, row)) for line, row in table.rows()}
        sheet = Sheet(table.names, rows, time_saved(path))
        roster_from(sheet)
        return sheet
    except NoHeaderError:
        problem = translate("There is no column of ids. Give that column the heading student_id.")
    except ValueError as error:
        problem = message_of(error)
    raise CourseError(problem if problem.startswith(path.name) else f"{path}: {problem}")


def time_saved(path: Path) -> str:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")


def stored_roster(assignment: Assignment) -> Roster:
    """The last roster given, so that a rerun means the same people."""
    path = assignment.roster
    return roster_from(load_json(path, Sheet)) if path.exists() else Roster()


def roster_from(sheet: Sheet) -> Roster:
    headings = in_english(sheet.header)
    for name in [*IDS, *ACCOUNTS, *NAMES, *FIRST_NAMES, *LAST_NAMES]:
        if headings.count(name) > 1:
            raise ValueError(
                translate(
                    "There are two columns called {heading}.",
                    heading=sheet.header[headings.index(name)],
                )
            )
    for name, system in SYSTEMS.items():
        if (entries := system.entries_in(sheet)) is not None:
            return Roster(_students(entries), name, sheet)
    if "id" in headings and not set(headings) & set(IDS):
        headings[headings.index("id")] = "studentid"
    entries = {n: entry_from(dict(zip(headings, r, strict=False))) for n, r in sheet.rows.items()}
    return Roster(_students(entries), next((s for h, s in ACCOUNTS.items() if h in headings), ""))


def _id_columns(row: list[str]) -> dict[str, int]:
    headings = in_english(row)
    found = {h: headings.index(h) for h in [*IDS, *LOGINS, "id", "identifier"] if h in headings}
    return found or ({"identifier": 0} if moodle.modified_column(row) else {})


def _students(entries: dict[int, Entry]) -> list[Student]:
    by_id: dict[str, Student] = {}
    by_account: dict[str, Student] = {}
    for line, entry in entries.items():
        student_id, *others = entry.ids + entry.logins or [""]
        student = Student(
            student_id, entry.name, entry.account, others, bool(entry.ids), entry.is_draft
        )
        if not simplify(student_id):  # a dash is no id either
            raise ValueError(
                translate(
                    "Line {line} has no student id. Fill it in, or delete the row.", line=line
                )
            )
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id, re.IGNORECASE):
            raise ValueError(
                translate(
                    "Line {line}: a spreadsheet has rounded the id to {id}. Export the roster "
                    "again, and format that column as text.",
                    line=line,
                    id=student_id,
                )
            )
        if by_id.setdefault(student.key, student) != student:
            raise ValueError(
                translate(
                    "Line {line} repeats the id {id}. Keep only one row.", line=line, id=student_id
                )
            )
        if student.account and by_account.setdefault(student.account, student) != student:
            raise ValueError(
                translate(
                    "Line {line} repeats the account {account}. Keep only one.",
                    line=line,
                    account=student.account,
                )
            )
    if not by_id:
        raise ValueError(translate("There are headings but no students."))
    return list(by_id.values())
