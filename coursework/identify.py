"""Decide whose submission each one is, and who handed in nothing."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coursework.downloads import Sender
from coursework.roster import Student, squash
from coursework.submissions import Submission
from helpers.variants import plain_id


@dataclass
class Entry:
    """One row of the gradebook, before it has marks."""

    student: Student
    submission: Submission | None = None
    problem: str = ""  # why it has no marks
    notes: list[str] = field(default_factory=list)


def identify(submissions: list[Submission], roster: list[Student]) -> list[Entry]:
    """One entry for each student: the roster in its order, then everyone else."""
    listed = {plain_id(student.student_id): student for student in roster}
    entries: dict[str, Entry] = {}
    claims = defaultdict(list)  # submissions with nothing but the typed id to say whose they are
    names = Counter(squash(submission.sender.name) for submission in submissions)

    for submission in sorted(submissions, key=lambda submission: submission.batch):
        has_namesake = names[squash(submission.sender.name)] > 1
        if student := _known_student(submission, roster, has_namesake):
            entry = _entry(student, submission)
            if replaced := entries.get(plain_id(student.student_id)):
                assert replaced.submission
                entry.notes.append(f"used {submission.file} in place of {replaced.submission.file}")
            entries[plain_id(student.student_id)] = entry
        else:
            claims[plain_id(submission.typed_id)].append(submission)

    named = {s.versions[-1] for s in submissions if s.sender.system == "file"}
    named |= {entry.submission.versions[-1] for entry in entries.values() if entry.submission}
    unknown: list[Entry] = []
    for typed, claimants in claims.items():
        # A file that has since been given its proper name needs no row of its own.
        claimants = [
            s for s in claimants if s.sender.system != "unnamed" or s.versions[-1] not in named
        ]
        if typed and typed not in entries and len(claimants) == 1:
            submission = claimants[0]
            student = listed.get(typed, Student(submission.typed_id, submission.sender.name))
            entries[typed] = _entry(student, submission)
            entries[typed].notes.append("id taken from the notebook, not confirmed")
        else:
            unknown += map(_unidentified, claimants)

    for student_id, entry in entries.items():
        if roster and student_id not in listed:
            entry.notes.append("not on the roster")
    absent = {i: Entry(student, problem="nothing handed in") for i, student in listed.items()}
    return [*(absent | dict(sorted(entries.items()))).values(), *unknown]


def _entry(student: Student, submission: Submission) -> Entry:
    return Entry(student, submission, submission.problem, list(submission.notes))


def _unidentified(submission: Submission) -> Entry:
    if submission.typed_id:
        doubt = f"another submission also has the id {submission.typed_id}"
    else:
        doubt = "no id is typed in the notebook"
    remedy = "name the file after its student"
    if submission.sender.system not in ("unnamed", "file"):
        remedy = f"give a roster with {submission.sender.system}_id {submission.sender.account}"
    student = Student(submission.key, submission.sender.name or submission.file)
    return Entry(student, submission, submission.problem or f"{doubt}, so {remedy}")


def _known_student(
    submission: Submission, roster: list[Student], has_namesake: bool
) -> Student | None:
    """The student, if something other than the notebook itself says who it is."""
    sender, account = submission.sender, plain_id(submission.sender.account)
    if sender.system == "unnamed":
        return None
    same_id = [student for student in roster if plain_id(student.student_id) == account]
    if sender.system == "file":
        if same_id:
            return same_id[0]
        # A roster may arrive later, and show that the file's name was no id after all.
        misnamed = plain_id(submission.typed_id) in {plain_id(s.student_id) for s in roster}
        return None if misnamed else Student(sender.account)
    same_account = [student for student in roster if student.account == sender.account]
    same_name = [student for student in roster if not has_namesake and _same_name(student, sender)]
    # The name comes before the id, since an account number may be someone else's id by chance.
    for matches in same_account, same_name:
        if len(matches) == 1:
            return matches[0]
    if account == plain_id(submission.typed_id):
        return same_id[0] if same_id else Student(sender.account, sender.name)
    return None


def _same_name(student: Student, sender: Sender) -> bool:
    """Whether the names are the same words, starting from any of them: Ann Lee is leeann."""
    words = [squash(word) for word in re.split(r"[\s,]+", student.name) if squash(word)]
    return squash(sender.name) in {"".join(words[i:] + words[:i]) for i in range(len(words))}
