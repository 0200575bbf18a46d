"""Status notes and feedback, as data. outputs/sentences.py has the wording of each kind."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Kind(StrEnum):
    """Course folders store these names, so never rename one."""

    # Why a file cannot be graded
    NOT_A_NOTEBOOK = auto()
    OWN_ZIP = auto()
    TOO_LARGE = auto()
    UNREADABLE = auto()
    DAMAGED = auto()
    ID_LINE_TOO_LONG = auto()
    OTHER_ASSIGNMENT = auto()
    OTHER_COURSE = auto()
    LOST = auto()

    # Why a file has no owner, and what to do about it
    NAME_DOES_NOT_FIT = auto()
    NUMBER_DOES_NOT_FIT = auto()
    NAMES_ANOTHER = auto()
    CONTESTED = auto()
    NO_ID = auto()
    GIVE_EXPORT = auto()
    RENAME = auto()

    # Why a student has no marks
    NOTHING_HANDED_IN = auto()
    WHICH_FILE = auto()
    SHARED_ID = auto()
    TOO_SLOW = auto()
    TESTS_BROKE = auto()
    GRADER_FAILED = auto()

    # Why a question needs marking
    CHANGED = auto()
    MARKED_TWICE = auto()
    ABOVE_POINTS = auto()
    NOT_REPRODUCED = auto()
    OUT_OF_ORDER = auto()
    OTHER_NAMES = auto()
    TEXT_NOT_CODE = auto()
    TWO_ANSWERS = auto()
    TEXT_ELSEWHERE = auto()
    QUESTION_MISSING = auto()

    # Remarks on a row
    LATE = auto()
    DRAFT = auto()
    ID_FROM_NOTEBOOK = auto()
    ID_FROM_FILE_NAME = auto()
    NOT_ON_ROSTER = auto()
    OTHER_NAME = auto()
    UNUSABLE = auto()
    USED_IN_PLACE_OF = auto()
    ALSO_HANDED_IN = auto()
    RIVAL_FILE = auto()
    FILES_WITHOUT_OWNER = auto()
    MARKS_KEPT = auto()
    NO_ID_TYPED = auto()
    OTHER_ID = auto()
    OTHER_ID_COST_MARKS = auto()
    NOTHING_ANSWERED = auto()
    CELL_STOPPED = auto()
    ENDLESS_QUESTIONS = auto()

    # How some code failed
    RAISED = auto()
    STRAY_CHARACTER = auto()
    FULL_WIDTH_SPACE = auto()
    OUT_OF_TIME = auto()
    COULD_NOT_BE_STOPPED = auto()
    ENDED_KERNEL = auto()
    OUT_OF_MEMORY = auto()
    OUT_OF_DISK = auto()
    TOO_MANY_THREADS = auto()

    # Why an answer lost marks
    HINT = auto()  # in the master's own words
    UNANSWERED = auto()
    NOT_SET = auto()
    NOT_OWN_NUMBERS = auto()
    NOT_A_NUMBER = auto()
    PERCENTAGE = auto()
    TOO_ROUNDED = auto()
    BORROWED = auto()
    NO_FUNCTION = auto()
    RETURNS_NOTHING = auto()
    RETURNS_OTHER = auto()
    FUNCTION_RAISED = auto()
    CODE_STOPPED = auto()
    ENDLESS = auto()

    # About a file for Canvas or Moodle
    SCALED = auto()
    COLUMN_USED = auto()
    NEW_COLUMN = auto()
    WHICH_COLUMN = auto()
    NO_GRADE_COLUMN = auto()
    EXCUSED = auto()
    FINAL_COUNT = auto()
    HELD_UNCONFIRMED = auto()
    HELD_DRAFTS = auto()


@dataclass(frozen=True)
class Note:
    """One thing to say, with the details that its sentence needs."""

    kind: Kind
    details: dict[str, "str | Note"] = field(default_factory=dict, hash=False)


def note(kind: Kind, **details: str | Note) -> Note:
    return Note(kind, details)


class NotGradable(Exception):
    """One notebook cannot be graded. The others still are."""

    def __init__(self, kind: Kind, **details: str | Note) -> None:
        self.note = Note(kind, details)


class CourseError(ValueError):
    """Something that the instructor must put right before a command can run."""
