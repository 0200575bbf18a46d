"""One case for each student: their files, the one that counts, and what to remark on."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from coursework.intake.arrivals import File
from coursework.intake.downloads import is_notebook
from coursework.intake.ownership import Claimed, Confirmed, Doubt, decide
from coursework.intake.senders import Sender, senders_of
from coursework.intake.versions import in_order, ranks, tied_with_last
from coursework.lms import moodle
from coursework.lms.names import fits
from coursework.lms.records import Roster, Student
from coursework.notes import Kind, Note, note
from coursework.words import translate
from helpers.variants import plain_id


@dataclass(frozen=True)
class Case:
    """One row of the gradebook, before it has marks."""

    student: Student
    senders: list[Sender] = field(default_factory=list)
    used: File | None = None
    problem: Note | None = None  # why it gets no marks
    notes: list[Note] = field(default_factory=list)
    is_confirmed: bool = False  # the `used` file is confirmed as this student's
    is_draft: bool = False
    has_own_id: bool = True  # False if the id typed in the notebook is not this student's
    is_student: bool = True  # False for the row of a file whose owner is in doubt

    @property
    def files(self) -> list[File]:
        return [file for sender in self.senders for file in sender.files]


def cases_of(files: list[File], roster: Roster, assignment: str) -> list[Case]:
    """The roster's students, then any others, and then the files that have no owner."""
    students = {student.key: student for student in roster.students}
    owned = defaultdict[str, dict[Sender, Confirmed | Claimed]](dict)
    doubts = {}
    for sender, verdict in decide(senders_of(files, roster), roster, assignment).items():
        if isinstance(verdict, Doubt):
            doubts[sender] = verdict
        else:
            owned[verdict.student.key][sender] = verdict
    for key in sorted(owned.keys() - students.keys()):
        students[key] = max((v.student for v in owned[key].values()), key=lambda s: bool(s.name))

    contested = {doubt.claimed.key for doubt in doubts.values() if doubt.claimed}
    cases = []
    for key, student in students.items():
        remarks = {
            Kind.RIVAL_FILE: owned[key] and key in contested,
            Kind.FILES_WITHOUT_OWNER: doubts and not owned[key],
            Kind.NOT_ON_ROSTER: roster.students and not roster.find(key),
        }
        case = _case(student, owned[key])
        notes = list(dict.fromkeys(case.notes))  # a file may have come by several routes
        notes += [note(kind) for kind, applies in remarks.items() if applies]
        cases.append(replace(case, notes=notes))
    typed = Counter(plain_id(case.used.typed_id) for case in cases if case.used)
    cases = [_with_typed_id_checked(case, roster, typed) for case in cases]
    labels = Counter(map(_label, doubts))
    for sender, doubt in doubts.items():
        label = _label(sender) if labels[_label(sender)] == 1 else _label_of_file(sender.latest)
        cases.append(_waiting(label, sender, doubt, roster))
    return cases


def _case(student: Student, verdicts: dict[Sender, Confirmed | Claimed]) -> Case:
    if not verdicts:
        return Case(student, problem=note(Kind.NOTHING_HANDED_IN))
    files = in_order(file for sender in verdicts for file in sender.files)
    used = files[-1]
    if tied := tied_with_last(files):
        paths = translate(" and ").join(file.path for file in [*tied, used])
        return Case(student, list(verdicts), used, note(Kind.WHICH_FILE, files=paths))
    routes = [s for s in verdicts if any(file.digest == used.digest for file in s.files)]
    is_confirmed = any(isinstance(verdicts[sender], Confirmed) for sender in routes)
    is_draft = student.is_draft and all(
        s.account and s.account.system == moodle.NAME for s in routes
    )
    notes = [note(Kind.DRAFT)] if is_draft else []
    if not (is_confirmed or used.problem):
        notes.append(note(Kind.ID_FROM_NOTEBOOK if used.typed_id else Kind.ID_FROM_FILE_NAME))
    for sender in routes:
        notes += _on_route(student, sender, is_confirmed and isinstance(verdicts[sender], Claimed))
    notes += _on_other_files(list(verdicts), used)
    return Case(student, list(verdicts), used, used.problem, notes, is_confirmed, is_draft)


def _on_route(student: Student, sender: Sender, is_unconfirmed_copy: bool) -> Iterator[Note]:
    if sender.account and sender.account.is_late:
        yield note(Kind.LATE)
    if sender.account and not fits(student.name, sender.account.name):
        yield note(Kind.OTHER_NAME, name=sender.account.name)
    if is_unconfirmed_copy and not sender.account and not sender.latest.problem:
        yield note(Kind.ALSO_HANDED_IN, file=sender.latest.name)


def _on_other_files(senders: list[Sender], used: File) -> Iterator[Note]:
    """Notes on the files that were not used.

    A sender's older versions need no note. Another sender's latest file does, and so do a file
    from the same run as `used` and an unusable notebook that is at least as new.
    """
    ranked = ranks(file for sender in senders for file in sender.files)
    passed_over = []
    for sender in senders:
        for file in (file for file in sender.files if file.digest != used.digest):
            runs_later = ranked[file].run - ranked[used].run
            # A PDF beside the notebook is no fault.
            if file.problem and runs_later >= (0 if is_notebook(file.path) else 1):
                yield note(Kind.UNUSABLE, file=file.name, cause=file.problem)
            elif not file.problem and (file is sender.latest or runs_later == 0):
                passed_over += [file.path] if file.path != used.path else []
    if passed_over:
        yield note(Kind.USED_IN_PLACE_OF, used=used.path, others=", ".join(passed_over))


def _with_typed_id_checked(case: Case, roster: Roster, typed_ids: Counter[str]) -> Case:
    """A student's numbers come from the id that they typed, so it must be theirs."""
    typed = case.used.typed_id if case.used else ""
    listed = roster.find(typed)
    if case.problem or listed == case.student or plain_id(typed) in ("", case.student.key):
        return case
    if case.student.has_real_id or listed:
        return replace(case, has_own_id=False)
    if typed_ids[plain_id(typed)] > 1:
        return replace(case, problem=note(Kind.SHARED_ID, id=typed))
    return case


def _label(sender: Sender) -> str:
    """The text in the student_id column for a file whose owner is in doubt."""
    account = sender.account
    return f"{account.system}-{account.number}" if account else _label_of_file(sender.latest)


def _label_of_file(file: File) -> str:
    return f"{file.path} ({file.typed_id})" if file.typed_id else file.path


def _waiting(label: str, sender: Sender, doubt: Doubt, roster: Roster) -> Case:
    file, account = sender.latest, sender.account
    student = Student(label, account.name if account else "")
    if account and not roster.is_export_of(account.system):
        system = account.system.title()
        problem = note(Kind.GIVE_EXPORT, cause=doubt.cause, system=system, folder=file.folder)
    else:
        problem = note(Kind.RENAME, cause=doubt.cause, folder=file.folder)
    return Case(student, [sender], file, file.problem or problem, is_student=False)
