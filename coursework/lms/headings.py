"""The usual headings of a class list. They are compared by their letters and digits alone."""

import re

from coursework.lms.records import Entry
from plain_tables import simplify

# In each list, the first that is filled in is used.
IDS = ["studentid", "studentnumber", "studentno", "sisuserid", "idnumber"]
LOGINS = ["sisloginid", "username", "emailaddress", "email"]
ACCOUNTS = {"canvasid": "canvas", "moodleid": "moodle", "identifier": "moodle", "id": ""}
NAMES = ["name", "fullname", "studentname", "student"]
FIRST_NAMES = ["firstname", "givenname", "forename", "first"]
LAST_NAMES = ["lastname", "surname", "familyname", "last"]
# Each Japanese heading, its English, and the headings that would give the same thing first.
JAPANESE = {
    "学籍番号": ("studentid", [*IDS, "id"]),
    "学生番号": ("studentid", [*IDS, "id"]),
    "メールアドレス": ("email", LOGINS),
    "氏名": ("name", NAMES),
    "名前": ("name", NAMES),
}


def in_english(header: list[str]) -> list[str]:
    """A class list's headings, simplified."""
    headings = list(map(simplify, header))
    for japanese, (english, rivals) in JAPANESE.items():
        if japanese in headings and set(headings).isdisjoint(rivals):
            headings[headings.index(japanese)] = english
    return headings


def entry_from(cells: dict[str, str]) -> Entry:
    """One line of a roster, given as its cells by heading."""

    def filled(headings: list[str]) -> list[str]:
        # A spreadsheet may have added ".0" to a whole number.
        return [re.sub(r"^(\d+)[.,]0$", r"\1", cells[h]) for h in headings if cells.get(h)]

    logins = filled(LOGINS)
    logins += [login.partition("@")[0] for login in logins] + filled(["identifier"])
    parts = filled(FIRST_NAMES)[:1] + filled(LAST_NAMES)[:1] or filled(["姓", "名"])
    name = " ".join(parts if len(parts) == 2 else filled(NAMES)[:1] or parts)
    account = "".join(filled(list(ACCOUNTS))[:1])
    number = re.sub(r"^\D+(?=\d+$)", "", account)  # as in "Participant 81"
    return Entry(filled(IDS), logins, "" if name == account else name, number)
