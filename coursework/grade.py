"""Grade a download: store what is new, run what has changed, and write every output afresh."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from coursework.course.editions import language_of
from coursework.course.files import check_writable, from_json, save_json, save_notebook
from coursework.course.folder import Assignment
from coursework.course.master import Master
from coursework.intake import arrivals
from coursework.intake.arrivals import File
from coursework.intake.cases import Case, cases_of
from coursework.intake.downloads import is_notebook, open_download
from coursework.intake.roster import read_sheet, roster_from, stored_roster
from coursework.intake.work import read_work
from coursework.kernel.messages import Access
from coursework.ledger.formgrader import Formgrader, open_database, row_key
from coursework.ledger.marks import records_by_case
from coursework.lms import SYSTEMS, canvas
from coursework.lms.records import Roster
from coursework.marking.isolation import isolation, unconfined
from coursework.marking.results import NotebookResult, result_of
from coursework.marking.run import run_notebook
from coursework.migration import migrate
from coursework.notes import CourseError, Kind, Note, NotGradable, note
from coursework.outputs.for_marker import for_marker
from coursework.outputs.rows import Row, row_for
from coursework.outputs.write import earlier_outputs, write_outputs
from coursework.words import translate
from helpers.words.languages import speaking

RULES = 6  # increase this to invalidate cached results when a notebook could earn other marks


@dataclass(frozen=True)
class SavedResult:
    inputs: str  # all that the result depends on
    result: NotebookResult


def grade(
    root: Path,
    name: str,
    download: Path,
    roster_file: Path | None = None,
    *,
    column: str | None = None,
    is_isolated: bool = True,
) -> list[Row]:
    """Print progress, and return the rows of the gradebook."""
    with ExitStack() as stack:
        # Validate the inputs first, so that nothing from a refused download is stored.
        assignment = Assignment.open(root, name)
        stack.enter_context(speaking(language_of(assignment)))
        master = Master.load(assignment)
        _check_apart(root, download)
        check_writable(earlier_outputs(assignment))
        sheet = read_sheet(roster_file) if roster_file else None
        everything = stack.enter_context(open_download(download))
        submissions = arrivals.submissions_in(everything)
        files = arrivals.inspect(submissions, master)
        access = stack.enter_context(isolation([root, download])) if is_isolated else unconfined()
        stack.enter_context(assignment.course.locked())
        if migrate(assignment.course):
            master = Master.load(assignment)
        roster = roster_from(sheet) if sheet else stored_roster(assignment)
        _check_against(roster, [each.path for each in everything], name, column)
        book = stack.enter_context(open_database(assignment))
        formgrader = Formgrader(assignment, master.questions, book)

        arrivals.store(assignment, submissions, files, is_alone=is_notebook(download.name))
        if sheet:
            save_json(assignment.roster, sheet)
        cases = cases_of(arrivals.received(assignment, master), roster, name)
        for line in _passed_over([each.path for each in everything], files, cases):
            print(line)

        formgrader.update_ledger()  # before the notebooks that were marked are replaced
        results = [_result(assignment, master, case, access) for case in cases]
        ledger = formgrader.update_ledger()  # marking may have gone on meanwhile
        records = records_by_case(ledger, cases)
        rows = [
            row_for(case, result, master.questions, own)
            for case, result, own in zip(cases, results, records, strict=True)
        ]
        formgrader.show({r.student: [a.mark for a in r.answers] for r in rows if not r.problem})

        for number, row in enumerate(rows, start=1):
            print(_printable(f"[{number}/{len(rows)}] {row.student.student_id}: {row.status}"))
        print("", *write_outputs(assignment, master, rows, roster, column), sep="\n")
    return rows


def _check_apart(root: Path, download: Path) -> None:
    root, download = root.resolve(), download.resolve()
    ours = [root / folder for folder in ("source", "received", "autograded", "feedback")]
    if root.is_relative_to(download) or any(map(download.is_relative_to, ours)):
        raise CourseError(
            translate(
                "{path} overlaps the course's own files. Put the submissions in a separate folder.",
                path=download,
            )
        )


def _check_against(roster: Roster, paths: list[str], name: str, column: str | None) -> None:
    for system in SYSTEMS.values():
        system.check_download(paths, roster)
    if column is not None:
        if roster.export is None or roster.system != canvas.NAME:
            raise CourseError(
                translate("--column chooses a column of Canvas's export. Give that as --roster.")
            )
        canvas.columns_for(roster.export.header, name, column)


def _passed_over(paths: list[str], files: list[File], cases: list[Case]) -> Iterator[str]:
    for path in sorted(set(paths) - {file.path for file in files}):
        yield _printable(translate("Passed over {path}: it is not a notebook.", path=path))
    counted = {case.used.digest for case in cases if case.used}
    counted |= {file.digest for case in cases if case.problem for file in case.files}
    for file in files:
        if not file.problem and file.digest not in counted:
            yield _printable(
                translate("Passed over {path}: another version counts.", path=file.path)
            )


def _printable(line: str) -> str:
    """Replace control characters, since an id or a file name could hold terminal escape codes."""
    return "".join(each if each.isprintable() or each == "\u3000" else "?" for each in line)


def _result(
    assignment: Assignment, master: Master, case: Case, access: Access
) -> NotebookResult | Note:
    """A case's automatic marks, cached if possible, or a note on why it cannot be graded."""
    if case.problem or not case.used:
        return case.problem or note(Kind.NOTHING_HANDED_IN)
    key, student_id = row_key(case.student), case.used.typed_id or case.student.student_id
    is_isolated = access.readable is not None
    inputs = str(
        [RULES, master.version, case.used.digest, student_id, case.has_own_id, is_isolated]
    )
    if assignment.autograded(key).exists() and (saved := _saved(assignment.result(key), inputs)):
        return saved

    print(
        _printable(translate("Running the notebook of {id}", id=case.student.student_id)),
        flush=True,
    )
    try:
        work = read_work(master, arrivals.bytes_of(assignment, case.used))
        run = run_notebook(master, work, student_id, case.has_own_id, access)
        result = result_of(master, work, run)
        notebook = for_marker(master, work, run, result)
    except NotGradable as error:
        return error.note
    except (CourseError, OSError):  # the machine's fault, such as a full disk
        raise
    except Exception as error:  # whatever one notebook causes, the others are still graded
        return note(Kind.GRADER_FAILED, error=type(error).__name__)
    assignment.result(key).unlink(missing_ok=True)
    save_notebook(assignment.autograded(key), notebook)
    if not run.stopped:  # a busy machine can cause a timeout, so do not cache such a result
        save_json(assignment.result(key), SavedResult(inputs, result))
    return result


def _saved(path: Path, inputs: str) -> NotebookResult | None:
    try:
        saved = from_json(path.read_bytes(), SavedResult)
    except (FileNotFoundError, ValueError):
        return None
    return saved.result if saved.inputs == inputs else None
