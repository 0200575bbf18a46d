"""What the grader and a system exchange, in terms that are the same for every system."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from coursework.lms.names import spellings
from coursework.notes import Kind, Note, note
from helpers.variants import plain_id
from plain_tables import simplify

DASH = re.compile("[\u2010-\u2015\u2212\u30fc]")  # what a Japanese keyboard types for a hyphen
NUMBER = re.compile(r"\d+([.,]\d+)?")

Cell = str | float | None


@dataclass(frozen=True)
class Account:
    """Whom a system says that a file came from."""

    system: str
    number: str
    name: str
    upload: int = 0  # grows with each file that is uploaded, if the system says
    is_late: bool = False


@dataclass(frozen=True)
class Sheet:
    """A roster as it was given. The course folder stores this, and reads it again on each run."""

    header: list[str]
    rows: dict[int, list[str]]  # by line
    saved: str = ""  # the file's time, in ISO format


@dataclass(frozen=True)
class Entry:
    """One student's line in a roster. In each list, the first is the best."""

    ids: list[str]  # student numbers
    logins: list[str]
    name: str
    account: str = ""
    is_draft: bool = False


@dataclass(frozen=True)
class Student:
    student_id: str
    name: str = ""
    account: str = ""  # their number in the roster's system
    other_ids: list[str] = field(default_factory=list, compare=False)  # such as a login
    has_real_id: bool = field(default=True, compare=False)  # False if only a login is listed
    is_draft: bool = field(default=False, compare=False)

    @property
    def key(self) -> str:
        return plain_id(self.student_id)


@dataclass(frozen=True)
class Roster:
    """The class. `export` is its sheet, if Canvas or Moodle wrote that."""

    students: list[Student] = field(default_factory=list)
    system: str = ""  # whose accounts it lists, if that is known
    export: Sheet | None = None

    def find(self, any_id: str) -> Student | None:
        typed = plain_id(any_id)
        return self._by_id.get(typed, self._by_id.get(DASH.sub("-", typed)))

    def with_account(self, account: Account) -> Student | None:
        return self._by_account.get(account.number) if self.system in ("", account.system) else None

    def called(self, account: Account) -> list[Student]:
        """The students who have exactly this account's name."""
        return self._by_name.get(simplify(account.name), [])

    def is_export_of(self, system: str) -> bool:
        return self.export is not None and self.system == system

    @cached_property
    def _by_id(self) -> dict[str, Student | None]:
        found: dict[str, Student | None] = {}
        for student in self.students:
            for other in set(map(plain_id, student.other_ids)):
                found[other] = None if other in found else student  # a shared id is ambiguous
        return found | {student.key: student for student in self.students}

    @cached_property
    def _by_name(self) -> dict[str, list[Student]]:
        found = defaultdict(list)
        for student in self.students:
            for spelling in spellings(student.name):
                found[spelling].append(student)
        return found

    @cached_property
    def _by_account(self) -> dict[str, Student]:
        return {student.account: student for student in self.students}


@dataclass(frozen=True)
class FinalMark:
    student: Student
    total: float
    upload: Account | None  # their latest notebook in this system


@dataclass(frozen=True)
class Marks:
    """What is ready for a system."""

    assignment: str
    points: float
    by_account: dict[str, FinalMark]
    column: str | None = None  # the instructor's choice among the export's columns


@dataclass
class Import:
    """What to upload, and what the instructor should know about it."""

    table: list[list[Cell]] = field(default_factory=list)
    feedback: dict[str, Student] = field(default_factory=dict)  # by its name in the zip
    notes: list[Note] = field(default_factory=list)

    def scale(self, points: float, maximum: str) -> float:
        """What to multiply a total by, if the system's assignment is out of something else."""
        theirs = float(maximum.replace(",", ".")) if NUMBER.fullmatch(maximum) else 0
        if theirs in (0, points) or not points:
            return 1
        self.notes.append(note(Kind.SCALED, ours=f"{points:g}", theirs=f"{theirs:g}"))
        return theirs / points
