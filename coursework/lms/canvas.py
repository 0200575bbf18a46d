"""All that is known of Canvas. It was read from Canvas's source, and not tried on a live one."""

import re
import unicodedata
from dataclasses import replace

from coursework.lms.headings import entry_from
from coursework.lms.records import NUMBER, Account, Cell, Entry, Import, Marks, Roster, Sheet
from coursework.notes import CourseError, Kind, note
from coursework.words import translate
from plain_tables import simplify, tidy

NAME = "canvas"
HAS_LASTING_NUMBERS = True
# "lastfirst_LATE_123_45678_name.ipynb", where 123 is the user and 45678 is the upload.
FILE = re.compile(
    r"(?:^|/)(?P<name>[^/]*?)_(?P<late>(?i:late)_)?"
    r"(?!20\d\d_\d\d_)(?P<user>\d+)_(?P<upload>\d{1,20})_[^/]+$"  # but not a date
)
ANONYMOUS_FILE = re.compile(r"(^|/)(LATE_)?anon_(LATE_)?[^_/]+_\d+_[^/]+$")
ASSIGNMENT_COLUMN = re.compile(r"(?P<title>.*?) ?[(（](?P<number>\d+)[)）]")
IDENTITY = {
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
}


def account_in(path: str) -> Account | None:
    if found := FILE.search(path):
        upload, is_late = int(found["upload"]), bool(found["late"])
        return Account(NAME, found["user"], found["name"], upload, is_late)
    return None


def is_real(account: Account, typed_id: str, roster: Roster) -> bool:
    """Names such as ab123_26_12_final and STAT_101_20240007_hw1 only look like Canvas's."""
    if roster.with_account(account):
        return True
    is_other_system = roster.export and roster.system != NAME
    is_name = not re.search(r"[\d_ ]", account.name)
    return is_name and not is_other_system and str(account.upload) != typed_id.lstrip("0")


def check_download(paths: list[str], roster: Roster) -> None:
    if anonymous := next(filter(ANONYMOUS_FILE.search, paths), None):
        raise CourseError(
            translate(
                "{path} is from an anonymous Canvas download, which does not say whose each file "
                "is. Turn off anonymous grading, and download the submissions again.",
                path=anonymous,
            )
        )


def entries_in(sheet: Sheet) -> dict[int, Entry] | None:
    headings = list(map(simplify, sheet.header))
    starts_as_usual = "sisloginid" in headings or headings[:2] == ["student", "id"]
    if not ({"id", "section"} <= set(headings) and starts_as_usual):
        return None
    entries = {}
    for line, row in sheet.rows.items():
        entry = entry_from(dict(zip(headings, row, strict=False)))
        is_test = simplify(entry.name) in ("studenttest", "teststudent") and not entry.ids
        if is_test:
            continue
        if entry.ids or entry.logins:
            entries[line] = entry
        elif entry.account:  # rows such as Points Possible have no account number
            entries[line] = replace(entry, logins=[entry.account])
    return entries


def fill_in(sheet: Sheet, marks: Marks) -> Import:
    """Only one column of marks is written, so that no other assignment's can be overwritten."""
    made, header, lines = Import(), sheet.header, list(sheet.rows.values())
    candidates = columns_for(header, marks.assignment, marks.column)
    if len(candidates) > 1:
        titles = ", ".join(f"“{header[place]}”" for place in candidates)
        return Import(notes=[note(Kind.WHICH_COLUMN, titles=titles, first=header[candidates[0]])])
    column = candidates[0] if candidates else None
    title = marks.assignment if column is None else header[column]
    made.notes.append(note(Kind.NEW_COLUMN if column is None else Kind.COLUMN_USED, title=title))
    identity = [place for place, name in enumerate(header) if simplify(name) in IDENTITY]
    account = list(map(simplify, header)).index("id")

    def add(line: list[str], cell: Cell) -> None:
        made.table.append([*(line[place] for place in identity), cell])

    add(header, title)
    # Find the Points Possible row by its empty ID, so that its label does not matter.
    others = [line[column] for line in lines if column is not None and not line[account]]
    maximum = next(filter(NUMBER.fullmatch, others), "").replace(",", ".")
    add(["Points Possible"] + [""] * len(header), maximum or marks.points)
    scale = made.scale(marks.points, maximum)
    # A student without a final mark has no line, because Canvas reads a blank as "remove it".
    for line in lines:
        if not (final := marks.by_account.get(entry_from({"id": line[account]}).account)):
            continue
        if column is not None and line[column].upper() == "EX":
            made.notes.append(note(Kind.EXCUSED, id=final.student.student_id))
            continue
        add(line, round(final.total * scale, 2))
        if final.upload and final.upload.upload:
            made.feedback[_feedback_name(final.upload)] = final.student
    return made


def columns_for(header: list[str], assignment: str, chosen: str | None) -> list[int]:
    """The columns that could be an assignment's: "hw1 (77)", or failing that "HW 1: spam (77)"."""
    columns = {n: ASSIGNMENT_COLUMN.fullmatch(name) for n, name in enumerate(header)}
    if chosen is not None:
        places = [n for n, c in columns.items() if c and tidy(chosen) in (c[0], *c.groups())]
        if not places:
            raise CourseError(
                translate("Canvas's export has no assignment called {title}.", title=chosen)
            )
        return places
    titles = {n: _plain(column["title"]) for n, column in columns.items() if column}
    parts = re.findall(r"\d+|[^\W\d_]+", _plain(assignment))
    name = r"[\W_]*".join(rf"0*{int(part)}" if part.isdecimal() else part for part in parts)
    exact = [n for n, title in titles.items() if re.fullmatch(name, title)]
    # Japanese has no spaces, so only a Latin letter or a digit can continue the name.
    within = rf"(?<![a-z\d]){name}(?![a-z\d])"
    return exact or [n for n, title in titles.items() if re.search(within, title)]


def _plain(title: str) -> str:
    return unicodedata.normalize("NFKC", title).casefold()


def _feedback_name(upload: Account) -> str:
    """Canvas takes the first two numbers as the user and the upload.

    It shows the file under the name of that upload, so the feedback must be a notebook too.
    """
    name = re.sub(r"[\W\d_]", "", upload.name) or "student"
    return f"{name}_{upload.number}_{upload.upload}_feedback.ipynb"
