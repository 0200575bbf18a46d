"""Which marks may go back to Canvas or Moodle."""

from coursework.course.master import Master
from coursework.lms import SYSTEMS
from coursework.lms.records import Account, FinalMark, Import, Marks, Roster
from coursework.notes import Kind, note
from coursework.outputs.rows import Row


def import_for(
    roster: Roster, master: Master, rows: list[Row], column: str | None
) -> Import | None:
    """Only a final mark goes in, for submitted work whose owner the export confirms."""
    if roster.export is None:
        return None
    system = SYSTEMS[roster.system]
    final, held = {}, {Kind.HELD_UNCONFIRMED: list[str](), Kind.HELD_DRAFTS: []}
    for row in (row for row in rows if row.is_final):
        student, accounts = row.student, _accounts(row, roster.system)
        own = [account for account in accounts if account.number == student.account]
        # Moodle renumbers participants in each assignment, so a different number means that the
        # worksheet is from another assignment.
        is_theirs = row.case.is_confirmed and (own == accounts or system.HAS_LASTING_NUMBERS)
        if row.case.is_draft:
            held[Kind.HELD_DRAFTS].append(student.student_id)
        elif is_theirs and roster.find(student.key):
            final[student.account] = FinalMark(student, row.total or 0, next(iter(own), None))
        else:
            held[Kind.HELD_UNCONFIRMED].append(student.student_id)
    marks = Marks(master.name, master.points, final, column)
    made: Import = system.fill_in(roster.export, marks)
    counts = {"final": str(len(final)), "listed": str(len(roster.students))}
    made.notes.append(note(Kind.FINAL_COUNT, **counts))
    made.notes += [note(kind, ids=", ".join(ids)) for kind, ids in held.items() if ids]
    return made


def _accounts(row: Row, system: str) -> list[Account]:
    """The accounts in a system from which this student handed in a notebook that can be read."""
    accounts = [sender.account for sender in row.case.senders if not sender.latest.problem]
    return [account for account in accounts if account and account.system == system]
