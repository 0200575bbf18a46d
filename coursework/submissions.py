"""Keep each sender's latest notebook in the course folder, so that any rerun is safe.

A submission is filed under its sender, not under a student id. A roster that arrives later can
then correct the id without losing the marks that were entered by hand.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from coursework.course import Assignment, CourseError, digest, file_name, load_json, save, save_json
from coursework.downloads import Sender, Upload
from coursework.rebuild import rebuild
from coursework.roster import Student
from helpers.variants import plain_id

NOT_AN_ID = r"untitled|homework|assignment|submission|notebook|\s|^$"


@dataclass
class Submission:
    """The notebook that counts for one sender. It is stored as submission.json."""

    sender: Sender
    file: str
    versions: list[str]  # the digest of each file received, ending with the one that counts
    batch: int = 0  # the run in which it arrived
    typed_id: str = ""
    problem: str = ""  # why it cannot be graded
    notes: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        """The sender's folder, and their student id in nbgrader's database."""
        system, account = self.sender.system, plain_id(self.sender.account)
        return file_name(account if system == "file" else f"{system}-{account}")

    def original(self, assignment: Assignment) -> Path:
        return assignment.received / self.key / f"{self.versions[-1]}.ipynb"


def stored(assignment: Assignment) -> list[Submission]:
    """Everything received so far."""
    records = map(load_json, sorted(assignment.received.glob("*/submission.json")))
    return [Submission(**record | {"sender": Sender(**record["sender"])}) for record in records]


def receive(
    assignment: Assignment, master: NotebookNode, uploads: list[Upload], roster: list[Student]
) -> Iterator[str]:
    """Store what is new in a download. Yields a line about each file that is passed over."""
    earlier = {submission.key: submission for submission in stored(assignment)}
    batch = 1 + max((submission.batch for submission in earlier.values()), default=0)
    ids = {plain_id(student.student_id) for student in roster}
    by_sender = defaultdict(list)
    for upload in uploads:
        if upload.sender.system == "file" and not upload.is_notebook:
            yield f"Passed over {upload.path}: it is not a notebook."
            continue
        submission = _inspect(upload, master)
        if _is_unnamed(submission, assignment.name, ids):
            submission.sender = Sender("unnamed", f"{upload.path} {submission.typed_id}")
        by_sender[submission.key].append((submission, upload))
    if not by_sender:
        raise CourseError("There are no notebooks there. Give the folder or zip that holds them.")

    for key, files in by_sender.items():
        submission, upload = max(files, key=_preference)
        notebooks = {other.versions[0] for other, file in files if file.is_notebook}
        if len(notebooks) > 1:
            submission.notes.append(f"{len(notebooks)} notebooks handed in, used {upload.name}")
        if old := earlier.get(key):
            if submission.versions[0] == old.versions[-1]:
                continue
            if submission.versions[0] in old.versions and not old.problem:
                yield f"Passed over {upload.path}: a later version has replaced it."
                continue
            submission.versions[:0] = old.versions
        submission.batch = batch
        if not submission.problem:
            save(submission.original(assignment), upload.read())
        save_json(assignment.received / key / "submission.json", asdict(submission))


def _inspect(upload: Upload, master: NotebookNode) -> Submission:
    submission = Submission(upload.sender, upload.name, [], notes=["late"] if upload.late else [])
    data = upload.path.encode(errors="replace")  # stands in for a file that cannot be read
    try:
        data = upload.read()
        submission.typed_id = rebuild(master, data).typed_id
    except ValueError as error:
        submission.problem = str(error)
    submission.versions.append(digest(data))
    return submission


def _is_unnamed(submission: Submission, assignment: str, roster_ids: set[str]) -> bool:
    """Whether a file's name is something like "hw1 final" rather than an id."""
    name, typed = plain_id(submission.sender.account), plain_id(submission.typed_id)
    if submission.sender.system != "file" or name == typed or name in roster_ids:
        return False
    no_id = re.search(rf"(?<![a-z\d]){assignment}(?!\d)|{NOT_AN_ID}", name)
    return bool(no_id) or typed in roster_ids


def _preference(file: tuple[Submission, Upload]) -> tuple[bool, bool, list[int]]:
    submission, upload = file
    return not submission.problem, upload.is_notebook, upload.version
