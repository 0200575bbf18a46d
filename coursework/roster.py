"""Read the class list, as a spreadsheet, Canvas or Moodle saves it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import openpyxl

from coursework.course import CourseError
from helpers.variants import plain_id

# Headings, compared by their letters and digits alone. The first that is present is used.
ID_HEADINGS = ["studentid", "studentnumber", "studentno", "sisuserid", "idnumber", "id"]
ACCOUNT_HEADINGS = ["canvasid", "moodleid", "identifier", "id"]
NAME_HEADINGS = ["name", "fullname", "studentname", "student"]
FIRST_HEADINGS = ["firstname", "givenname", "forename", "first"]
LAST_HEADINGS = ["lastname", "surname", "familyname", "last"]
NOT_STUDENTS = ["pointspossible", "studenttest"]  # rows that Canvas adds to its export

Rows = list[tuple[int, list[str]]]  # each row with its line number


@dataclass(frozen=True)
class Student:
    """One row of the roster. `account` is the number that Canvas or Moodle uses."""

    student_id: str
    name: str = ""
    account: str = ""


def squash(text: str) -> str:
    """Only the letters and digits of a heading or a name, in lower case."""
    return re.sub(r"[\W_]", "", plain_id(text))


def read_roster(path: Path) -> list[Student]:
    """The students in a CSV, TSV or xlsx file, in its order."""
    students: dict[str, Student] = {}
    accounts: set[str] = set()
    for line, student in _students(path):
        where = f"{path}, line {line}"
        if not squash(student.student_id):  # a dash or a ruled line is no id either
            raise CourseError(f"{where} has no student id. Fill it in, or delete the row.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.student_id, re.IGNORECASE):
            raise CourseError(
                f"{where}: a spreadsheet has rounded the id to {student.student_id}. "
                "Export the roster again, and format that column as text."
            )
        if students.setdefault(plain_id(student.student_id), student) != student:
            raise CourseError(f"{where} repeats the id {student.student_id}. Keep only one row.")
        if "\n" in student.student_id + student.name:
            raise CourseError(f"{where} ends an id or name of several lines. Is a quote missing?")
        if student.account in accounts and students[plain_id(student.student_id)] is student:
            raise CourseError(f"{where} repeats the account {student.account}. Keep only one row.")
        accounts |= {student.account} - {""}
    if not students:
        raise CourseError(f"{path} has headings but no students.")
    return list(students.values())


def _students(path: Path) -> Iterator[tuple[int, Student]]:
    (_, header), *rows = _table(path)
    while not header[-1]:
        header.pop()
    headings = [squash(heading) for heading in header]

    def column(names: list[str], taken: int | None = None) -> int | None:
        for name in names:
            if headings.count(name) > 1:
                raise CourseError(f"{path} has two columns called {header[headings.index(name)]}.")
            if name in headings and headings.index(name) != taken:
                return headings.index(name)
        return None

    ids = column(ID_HEADINGS)
    columns = [ids, column(ACCOUNT_HEADINGS, taken=ids)]
    columns += map(column, (NAME_HEADINGS, FIRST_HEADINGS, LAST_HEADINGS))
    for line, row in rows:
        if any(row[len(header) :]):
            raise CourseError(
                f"{path}, line {line} has more cells than there are headings. "
                'Put quotes around a name that has a comma, like "Smith, Jr.".'
            )
        cells = dict(enumerate(row))
        student_id, account, name, first, last = (
            "" if i is None else cells.get(i, "") for i in columns
        )
        if [squash(cell) for cell in row[: len(header)]] == headings:
            continue  # two lists joined together
        if not student_id and squash(name) in ["", *NOT_STUDENTS] and "sisuserid" in headings:
            continue
        name = f"{first} {last}".strip() if first and last else name or last or first
        yield line, Student(_whole(student_id), name, _whole(account).removeprefix("Participant "))


def _plain(cell: str) -> str:
    """A cell without outer spaces, or the no-break spaces that come from copying a web page."""
    return re.sub("[\u00a0\u2007\u202f]", " ", cell).strip()


def _whole(text: str) -> str:
    """Undo the ``.0`` that a table adds to a whole number."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", text)


def _table(path: Path) -> Rows:
    """The header and the rows under it. Empty rows and any title above are left out."""
    tables = []
    for reading in _sheets(path) if path.suffix.lower() == ".xlsx" else _texts(path):
        rows = [(line, list(map(_plain, row))) for line, row in reading]
        rows = [(line, row) for line, row in rows if any(row)]
        starts = [i for i, (_, row) in enumerate(rows) if set(map(squash, row)) & set(ID_HEADINGS)]
        if starts:
            tables.append(rows[starts[0] :])
    if not tables:
        raise CourseError(f"{path} has no column of ids. Give that column the heading student_id.")
    if path.suffix.lower() == ".xlsx" and len(tables) > 1:
        raise CourseError(f"{path} has ids on more than one sheet. Save the right one by itself.")
    return max(tables, key=lambda table: len(table[0][1]))


def _texts(path: Path) -> Iterator[Rows]:
    """The file split by each usual separator. Only the right one finds the headings."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        for separator in ",;\t":
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            yield [(reader.line_num, row) for row in reader]
    except (UnicodeDecodeError, csv.Error):
        raise CourseError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8" or xlsx.') from None


def _sheets(path: Path) -> Iterator[Rows]:
    try:
        workbook = openpyxl.load_workbook(path, data_only=True)
    except (zipfile.BadZipFile, KeyError):
        raise CourseError(f"{path} is not an xlsx workbook. Save it again as one.") from None
    for sheet in workbook.worksheets:
        yield [(row[0].row, [_shown(cell) for cell in row]) for row in sheet.iter_rows()]


def _shown(cell: openpyxl.cell.Cell) -> str:
    """A cell as the spreadsheet shows it: the number 7 in the format 000 is the id 007."""
    text = "" if cell.value is None else str(cell.value)
    padded = cell.data_type == "n" and text and set(cell.number_format) == {"0"}
    return text.zfill(len(cell.number_format)) if padded else text
