"""Bring a course folder from format 1 to format 2. No other code knows format 1's shapes.

The folder is copied first. Everything is then read from that copy, and course.json says format 2
is complete only at the end, so a migration that was killed is simply done again.
"""

import itertools
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.api import MissingEntry

from coursework.course import BOOK_ASSIGNMENTS, MASTERS
from coursework.course.files import digest, load_json, load_notebook, save_json, save_notebook
from coursework.course.folder import FORMAT, Assignment, Course
from coursework.course.handout import COVERED_IN
from coursework.course.master import Master, name_of
from coursework.intake.arrivals import LIST, Arrival
from coursework.intake.downloads import MAX_NOTEBOOK_MB
from coursework.intake.roster import time_saved
from coursework.ledger.formgrader import Box, Boxes, open_database, save_boxes
from coursework.ledger.marks import ManualMark, Record, Shown
from coursework.lms.headings import IDS, LOGINS
from coursework.lms.records import Sheet
from coursework.notes import Kind, Note, note
from coursework.words import translate

COPIED = ["course.json", "gradebook.db", "source", "release", "rosters", "received", "marks"]
COPIED += ["autograded", "gradebook", "feedback"]
UNUSABLE = re.compile(r"(?P<file>.*) could not be used \((?P<problem>.*)\)")
OLD_INSTRUCTION = (
    "- Put this notebook in the book's `notebooks` folder, and open it as you open a chapter."
)

Json = dict[str, Any]


def migrate(course: Course) -> bool:
    """Returns whether there was anything to do. The course must be locked."""
    settings = load_json(course.settings, Json)
    if settings["format"] == 1:
        settings = {"format": FORMAT, "seed": course.seed, "migrating_from": _copy(course.root)}
        save_json(course.settings, settings)  # from here on, an older release refuses the folder
    if "migrating_from" not in settings:
        return False
    copy = Course(course.root / settings["migrating_from"], course.seed)
    for name in BOOK_ASSIGNMENTS:  # format 1 had no others
        if Assignment(copy, name).master.exists():
            _migrate(Assignment(copy, name), Assignment(course, name))
    save_json(course.settings, {"format": FORMAT, "seed": course.seed})
    print(
        translate(
            "The course folder now has format {format}. A copy of the old one is in {copy}.",
            format=FORMAT,
            copy=copy.root,
        )
    )
    return True


def _copy(root: Path) -> str:
    unfinished = root / ".backup.part"
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir()
    for path in (root / name for name in COPIED):
        if path.exists():
            (shutil.copytree if path.is_dir() else shutil.copy2)(path, unfinished / path.name)
    names = (f"backup-format-1{f'-{n}' if n > 1 else ''}" for n in itertools.count(1))
    return unfinished.rename(next(root / n for n in names if not (root / n).exists())).name


def _migrate(old: Assignment, new: Assignment) -> None:
    arrivals = {}
    for path in old.received.glob("*/submission.json"):
        key = path.parent.name
        has_counted = old.autograded(key).exists()
        arrivals[key] = list(_arrivals(load_json(path, Json), path.parent, has_counted))
        save_json(new.received / key / LIST, arrivals[key])
        (new.received / key / path.name).unlink(missing_ok=True)
    if old.roster.exists():
        save_json(new.roster, _sheet(old.roster))
        new.roster.with_stem(f"{new.name}-whole").unlink(missing_ok=True)
    _marks(old, new, arrivals)
    _master(new)


def _master(assignment: Assignment) -> None:
    """Take from the book's master what format 1 did not keep."""
    book = Master(assignment, load_notebook(MASTERS / f"{assignment.name}.ipynb"))
    # Students may have the book's original handout, from before the instructor edited it.
    book.handout.cells[0].source += f"\n{OLD_INSTRUCTION}"
    save_notebook(assignment.earlier_releases / "book.ipynb", book.handout)
    # Masters in format 1 have no "Covered in" comments, so copy them from the book's master.
    master = load_notebook(assignment.master)
    for cell in master.cells:
        if name_of(cell) in book.cells and not COVERED_IN.search(cell.source):
            sections = COVERED_IN.finditer(book.cells[name_of(cell)].source)
            cell.source += "".join(section[0] for section in sections)
    save_notebook(assignment.master, master)


def _arrivals(submission: Json, folder: Path, has_counted: bool) -> Iterator[Arrival]:
    """Format 1 kept a sender's versions in order, but the name and run of only the last."""
    sender, file, run = submission["sender"], submission["file"], submission["batch"]
    system, account, name = sender["system"], sender["account"], sender["name"]
    prefix = f"{name}_{account}_assignsubmission_file/" if system == "moodle" else ""
    path = prefix + file
    if system == "unnamed":
        path = account.removesuffix(submission["typed_id"]).removesuffix(" ")
    earlier_path = f"{name}_{account}_0_earlier.ipynb" if system == "canvas" else path

    *earlier, latest = submission["versions"]
    kept = [v for v in dict.fromkeys(earlier) if v != latest and (folder / f"{v}.ipynb").exists()]
    for place, version in enumerate(kept):
        yield Arrival(earlier_path, version, place - len(kept))
    # Among files that came together, the one that was graded stays the chosen one.
    yield Arrival(path, latest, run, _problem(submission["problem"], file), is_alone=has_counted)
    for unusable in filter(None, map(UNUSABLE.fullmatch, submission["notes"])):
        path, problem = prefix + unusable["file"], _problem(unusable["problem"], unusable["file"])
        yield Arrival(path, digest(path.encode()), run, problem)


def _problem(sentence: str, file: str) -> Note | None:
    known = {
        "is damaged": note(Kind.DAMAGED),
        "is a zip": note(Kind.OWN_ZIP, file=file),
        "is not a notebook": note(Kind.NOT_A_NOTEBOOK, file=file),
        "is larger": note(Kind.TOO_LARGE, limit=str(MAX_NOTEBOOK_MB)),
        "not this assignment": note(Kind.OTHER_ASSIGNMENT),
        "another course": note(Kind.OTHER_COURSE),
        "could not be read": note(Kind.UNREADABLE, error=sentence.rpartition("(")[2].rstrip(")")),
    }
    return next((found for words, found in known.items() if words in sentence), None)


def _sheet(path: Path) -> Sheet:
    """The export if it was kept, and otherwise a class list with the same students."""
    students, system = load_json(path, list[Json]), ""
    whole_path = path.with_stem(f"{path.stem}-whole")
    whole = load_json(whole_path, Json) if whole_path.exists() else {"students": []}
    if [{field: s[field] for field in students[0]} for s in whole["students"]] == students:
        students, system = whole["students"], whole["system"]
        if whole["export"]:
            header, *rows = whole["export"]
            return Sheet(header, dict(enumerate(rows, 2)), time_saved(whole_path))

    header = ["name", f"{system}id", *IDS, *LOGINS]
    lines = [_cells(student, system) for student in students]
    rows = [[cells.get(heading, "") for heading in header] for cells in lines]
    return Sheet(header, dict(enumerate(rows, 2)))


def _cells(student: Json, system: str) -> dict[str, str]:
    """A student's line in a class list, by heading."""
    ids = list(dict.fromkeys([student["student_id"], *student.get("other_ids", [])]))
    id_headings = IDS + LOGINS if student.get("has_real_id", True) else LOGINS
    cells = dict(zip(id_headings, ids, strict=False))
    return cells | {"name": student["name"], f"{system}id": student["account"]}


def _marks(old: Assignment, new: Assignment, arrivals: dict[str, list[Arrival]]) -> None:
    """Marks that are only in the database stay there, and the next run collects them."""

    def shown(record: Json) -> Shown:
        seen = record["judged"] or {"version": "", "answer": "", "automatic": None, "points": 0}
        files = sorted(arrivals.get(record["key"], []), key=lambda a: (not a.unread, a.run))
        latest = files[-1] if files else Arrival("", "", 0)
        marked = next((file for file in files if file.digest == seen["version"]), latest)
        return Shown(
            record["student"],
            marked.path,
            seen["version"] or marked.digest,
            seen["answer"],
            seen["automatic"],
            seen["points"],
        )

    ledger = load_json(old.ledger, Json) if old.ledger.exists() else {"given": [], "shown": []}
    records = [
        Record(r["question"], ManualMark(**r["hand"]), shown(r), r["replaces"], not r["judged"])
        for r in ledger["given"]
    ]
    save_json(new.ledger, records)
    boxes: Boxes = {}
    with open_database(new) as book:
        try:
            rows = book.notebook_submissions(new.name, new.name)
        except MissingEntry:
            rows = []
        for r in [*(each for row in rows for each in _unrecorded(old, row)), *ledger["shown"]]:
            box = Box(ManualMark(**r["hand"]), r["waiting"], shown(r), r["replaces"])
            boxes.setdefault(r["key"], {})[r["question"]] = box
        save_boxes(book, new.name, boxes)


def _unrecorded(old: Assignment, row: Any) -> Iterator[Json]:
    """For a course with no ledger, read what the marker saw from the autograded notebook."""
    key = row.assignment.student_id
    path = old.autograded(key)
    outcome = load_json(path, Json)["metadata"].get("coursework") if path.exists() else None
    for grade in row.grades:
        judged = outcome and {
            "version": outcome.get("version") or (outcome["inputs"] or ["", ""])[1],
            "answer": digest(outcome["answers"].get(grade.name, "").strip().encode()),
            "automatic": grade.auto_score,
            "points": grade.max_score,
        }
        place = {"key": key, "student": "", "question": grade.name}
        yield place | {"hand": {}, "judged": judged, "replaces": [], "waiting": False}
