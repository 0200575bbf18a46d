"""Whose each file is. The first rule that applies decides, and nothing else does.

docs/coursework.md prints the rules from their docstrings, and a test compares the two.
"""

from collections.abc import Callable
from dataclasses import dataclass

from coursework.intake.evidence import Evidence
from coursework.intake.senders import Sender
from coursework.lms import SYSTEMS
from coursework.lms.names import fits
from coursework.lms.records import Roster, Student
from coursework.notes import Kind, Note, note
from helpers.variants import plain_id


@dataclass(frozen=True)
class Confirmed:
    """Something outside the notebook names its owner."""

    student: Student


@dataclass(frozen=True)
class Claimed:
    """The owner is unconfirmed. The work is graded, but a claim is not enough to export it."""

    student: Student


@dataclass(frozen=True)
class Doubt:
    """The owner is unknown. The file gets its own row, which tells the instructor what to do."""

    cause: Note
    claimed: Student | None = None


Verdict = Confirmed | Claimed | Doubt


def account_number(sender: Sender, known: Evidence) -> Confirmed | None:
    """The roster lists the account's number, and the account's name does not disagree."""
    if not (account := sender.account) or not (student := known.roster.with_account(account)):
        return None
    if called := known.roster.called(account):
        return Confirmed(student) if student in called else None
    is_export = known.roster.is_export_of(account.system)
    if is_export and not fits(student.name, account.name):
        return None
    if SYSTEMS[account.system].HAS_LASTING_NUMBERS:
        return Confirmed(student)
    # The roster may be from another assignment, so the number alone is too little.
    is_anonymous = is_export and not student.name
    return Confirmed(student) if is_anonymous or known.listed(sender.typed_id) == student else None


def account_name(sender: Sender, known: Evidence) -> Confirmed | None:
    """The name fits one student and one account, and the typed id agrees or no number conflicts."""
    if not (account := sender.account) or known.has_namesake(account):
        return None
    called = known.roster.called(account)
    number_disagrees = known.roster.is_export_of(account.system) or known.roster.with_account(
        account
    )
    if len(called) == 1 and (known.listed(sender.typed_id) in called or not number_disagrees):
        return Confirmed(called[0])
    return None


def listed_file_name(sender: Sender, known: Evidence) -> Confirmed | None:
    """The file's name is an id that the roster lists."""
    student = None if sender.account else known.listed(sender.latest.stem)
    return Confirmed(student) if student else None


def name_holds_typed_id(sender: Sender, known: Evidence) -> Confirmed | None:
    """The file's name or folder holds the id typed in it, and no other student's."""
    named, typed = known.listed_in_path(sender), known.listed(sender.typed_id)
    if typed:
        return Confirmed(typed) if named == {typed} else None
    is_held = plain_id(sender.typed_id) in sender.possible_ids
    return Confirmed(Student(sender.typed_id)) if is_held and not named else None


def confirmed_file_name(sender: Sender, known: Evidence) -> Confirmed | None:
    """The file's name is an id that an earlier rule confirmed for another file."""
    others = [] if sender.account else known.owned_by(Student(sender.latest.stem))
    return Confirmed(known.owners[others[0]]) if others else None


def same_bytes(sender: Sender, known: Evidence) -> Claimed | None:
    """An identical file is confirmed for one student, and this one is not a classmate's work."""
    owners = list(known.owners_of_bytes(sender.latest.digest).values())
    if len(owners) != 1:
        return None
    # If the student whose id is typed has no other work, this may be their original, and the
    # confirmed file may be a classmate's copy of it.
    if (typed := known.listed(sender.typed_id)) and not known.owned_by(typed):
        return None
    # An account in the class may be a different student. One that is missing from the system's
    # own export is not in the class, so it can be merged with the owner without these checks.
    if sender.account and not known.is_outside_the_class(sender.account):
        systems = [each.account.system for each in known.owned_by(owners[0]) if each.account]
        if sender.account.system in systems or known.is_contested(sender, owners[0]):
            return None  # two accounts are two people
    return Claimed(owners[0])


def account_disagrees(sender: Sender, known: Evidence) -> Doubt | None:
    """The account's number, its name and the typed id point to different people."""
    if not (account := sender.account):
        return None
    called, typed = known.roster.called(account), known.listed(sender.typed_id)
    nearest = known.roster.with_account(account) or typed
    if nearest and known.roster.is_export_of(account.system):
        is_person = called or fits(nearest.name, account.name)
        kind = Kind.NUMBER_DOES_NOT_FIT if is_person else Kind.NAME_DOES_NOT_FIT
        return Doubt(note(kind, name=account.name, number=account.number))
    if called and typed and typed not in called:
        return Doubt(note(Kind.NAMES_ANOTHER, id=sender.typed_id, named=account.name))
    return None


def file_name_disagrees(sender: Sender, known: Evidence) -> Doubt | None:
    """The file's name holds one student's id, and another id is typed in it."""
    named = sorted(student.student_id for student in known.listed_in_path(sender))
    if named and sender.typed_id:
        return Doubt(note(Kind.NAMES_ANOTHER, id=sender.typed_id, named=", ".join(named)))
    return None


def uncontested_claim(sender: Sender, known: Evidence) -> Claimed | None:
    """The typed id, or else the file's name, gives a student whom no different work claims."""
    student = known.claimed_by(sender)
    return Claimed(student) if student and not known.is_contested(sender, student) else None


def copy_without_id(sender: Sender, known: Evidence) -> Claimed | None:
    """The file gives no id, but an identical file has been assigned to one student."""
    return None if known.claimed_by(sender) else same_bytes(sender, known)


def anything_else(sender: Sender, known: Evidence) -> Doubt:
    """Different work claims the same id, or the file gives no id."""
    if student := known.claimed_by(sender):
        return Doubt(note(Kind.CONTESTED, id=student.student_id), student)
    return Doubt(note(Kind.NO_ID))


RULES: list[Callable[[Sender, Evidence], Verdict | None]] = [
    account_number,
    account_name,
    listed_file_name,
    name_holds_typed_id,
    confirmed_file_name,
    same_bytes,
    account_disagrees,
    file_name_disagrees,
    uncontested_claim,
    copy_without_id,
    anything_else,
]


def decide(senders: list[Sender], roster: Roster, assignment: str) -> dict[Sender, Verdict]:
    """Each rule sees only what the rules above it decided, so the senders' order cannot matter."""
    verdicts: dict[Sender, Verdict] = {}
    for rule in RULES:
        owners = {s: v.student for s, v in verdicts.items() if not isinstance(v, Doubt)}
        known = Evidence(assignment, roster, senders, owners)
        undecided = [sender for sender in senders if sender not in verdicts]
        verdicts |= {sender: found for sender in undecided if (found := rule(sender, known))}
    return {sender: verdicts[sender] for sender in senders}
