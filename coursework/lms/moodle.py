"""All that is known of Moodle. It was read from Moodle's source, and not tried on a live one.

A grading worksheet's headings follow the user's language, but the order of its columns does not:
participant, name, identity fields, status, grade, maximum grade, and two "last modified" dates.
"""

import re
from dataclasses import replace

from coursework.lms.headings import IDS, LOGINS, NAMES, entry_from
from coursework.lms.records import NUMBER, Account, Entry, Import, Marks, Roster, Sheet
from coursework.notes import CourseError, Kind, note
from coursework.words import translate
from plain_tables import simplify

NAME = "moodle"
HAS_LASTING_NUMBERS = False  # it numbers its participants anew in each assignment
# "Full Name_123_assignsubmission_file_/name.ipynb", or the same without a folder.
FILE = re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<participant>\d+)_assignsubmission_")
BRACKETED = re.compile(r"(?P<stem>.+?) ?[(（]\D+[)）]")
ID_NUMBER = re.compile(r"(?<![a-z])id(?![a-z])|ident", re.IGNORECASE)  # IDナンバー, ID-Nummer
STATUS = ("stat", "estad", "ステータス", "状", "狀")


def account_in(path: str) -> Account | None:
    found = FILE.search(path)
    return Account(NAME, found["participant"], found["name"]) if found else None


def is_real(account: Account, typed_id: str, roster: Roster) -> bool:
    """Nobody gives a file a name like Moodle's by chance."""
    return True


def check_download(paths: list[str], roster: Roster) -> None:
    """Refuse group submissions, whose folders are named after a group in the worksheet."""
    rows = roster.export.rows.values() if roster.export else []
    groups = {simplify(cell) for row in rows for cell in row[2:]} - {""}
    groups -= {simplify(text) for s in roster.students for text in (s.student_id, s.name)}
    for path in paths:
        account = account_in(path)
        if simplify(account.name) in groups if account else "_assignsubmission_" in path:
            raise CourseError(
                translate(
                    "{path} is a group submission. Each student has their own numbers, so each "
                    "must hand in their own notebook. Turn off group submission in Moodle.",
                    path=path,
                )
            )


def entries_in(sheet: Sheet) -> dict[int, Entry] | None:
    if not _is_worksheet(sheet):
        return None
    headings = list(map(simplify, sheet.header))
    before_grade = range(1, _grade_column(sheet) or modified_column(sheet.header) or 0)
    statuses = [place for place in before_grade if headings[place].startswith(STATUS)]
    english = ["identifier", *headings[1:]]
    for place in set(before_grade) - set(statuses):
        english[place] = _in_english(sheet, place)
    entries = {}
    for line, row in sheet.rows.items():
        entry = entry_from(dict(zip(english, row, strict=False)))
        others = [
            row[place] for place in before_grade if english[place] == "otherid" and row[place]
        ]
        is_draft = any(_is_draft(row[place]) for place in statuses or before_grade[1:])
        entries[line] = replace(entry, logins=entry.logins + others, is_draft=is_draft)
    return entries


def fill_in(sheet: Sheet, marks: Marks) -> Import:
    """Moodle skips a blank grade. Its comments are left out, as a blank would replace one."""
    made, lines = Import(), list(sheet.rows.values())
    for account, mark in marks.by_account.items():
        name = re.sub(r"[_/\\]", " ", mark.student.name).strip(". ") or "Participant"
        made.feedback[f"{name}_{account}_assignsubmission_file/feedback.html"] = mark.student
    column, modified = _grade_column(sheet), modified_column(sheet.header)
    if column is None or modified is None:
        made.notes.append(note(Kind.NO_GRADE_COLUMN))
        return made
    scale = made.scale(marks.points, lines[0][column + 1])
    made.table.append([sheet.header[0], sheet.header[column], sheet.header[modified]])
    for line in lines:
        final = marks.by_account.get(re.sub(r"^\D+", "", line[0]))
        # Moodle skips a row that has changed since this date, but can read only English dates.
        # So write the worksheet's modification time in ISO format, which serves the same purpose.
        date = sheet.saved if re.search(r"\d", line[modified]) else line[modified]
        made.table.append([line[0], round(final.total * scale, 2) if final else None, date])
    return made


def modified_column(header: list[str]) -> int | None:
    """The column "Last modified (grade)". In any language, it is the second of a pair."""
    stems = [found["stem"] if (found := BRACKETED.fullmatch(name)) else "" for name in header]
    places = [
        place
        for place, stem in enumerate(stems)
        if stem == "Last modified" or (stem and stem in stems[:place] and place > 4)
    ]
    return places[-1] if places else None


def _is_worksheet(sheet: Sheet) -> bool:
    """Whether this is a grading worksheet. Raises ValueError if edits have made it unusable."""
    first, *headings = map(simplify, sheet.header)
    if modified_column(sheet.header) is None:
        return False
    advice = translate("Give Moodle's worksheet exactly as it was downloaded.")
    if "identifier" in headings:
        raise ValueError(
            translate("Identifier is no longer the first column. {advice}", advice=advice)
        )
    strays = [line for line, row in sheet.rows.items() if not re.fullmatch(r"\D+\d+", row[0])]
    if first in IDS + LOGINS or len(strays) == len(sheet.rows):
        return False
    if strays:
        raise ValueError(
            translate(
                "Line {line} has no participant number. {advice}", line=strays[0], advice=advice
            )
        )
    return True


def _in_english(sheet: Sheet, place: int) -> str:
    """The heading of a column that stands before the grade, going by what the column holds."""
    heading = simplify(sheet.header[place])
    cells = [row[place] for row in sheet.rows.values() if row[place]]
    if heading in IDS + LOGINS + NAMES:
        return heading
    if cells and all(re.fullmatch(r"\S+@\S+", cell) for cell in cells):
        return "emailaddress"
    if place == 1:  # an anonymous worksheet has a status here, which is much the same for everyone
        return "fullname" if len(set(cells)) > len(cells) / 2 else ""
    if ID_NUMBER.search(sheet.header[place]):
        return "idnumber"
    could_be_ids = len(set(cells)) == len(cells) and not any(" " in cell for cell in cells)
    return "otherid" if could_be_ids else ""


def _is_draft(status: str) -> bool:
    """Only "Draft (not submitted)" has brackets, in each language that was checked."""
    return bool(BRACKETED.fullmatch(status.partition(" - ")[0]))


def _grade_column(sheet: Sheet) -> int | None:
    """In any language, the grade comes before a maximum that everyone shares."""
    headings, lines = list(map(simplify, sheet.header)), sheet.rows.values()
    if "grade" in headings:
        return None if "scale" in headings else headings.index("grade")
    for place in reversed(range(2, modified_column(sheet.header) or 0)):
        maximums = {line[place] for line in lines}
        follows_grades = all(NUMBER.fullmatch(line[place - 1] or "0") for line in lines)
        if len(maximums) == 1 and NUMBER.fullmatch(maximums.pop()) and follows_grades:
            return place - 1
    return None
