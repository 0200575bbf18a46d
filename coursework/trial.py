"""Before a release, grade a master's solutions and its unanswered handout to find faults."""

import copy
import re
import unicodedata

from nbgrader.utils import is_solution

from coursework.course.files import notebook_bytes
from coursework.course.master import ID_LINE, Master, is_test
from coursework.course.questions import STATED_MARKS
from coursework.intake.work import Work, read_work
from coursework.kernel.messages import Access
from coursework.lms.records import DASH
from coursework.marking.results import result_of
from coursework.marking.run import Run, run_notebook
from coursework.notes import CourseError, Kind, Note, NotGradable, note
from coursework.outputs.sentences import say, say_finding
from coursework.words import translate
from helpers.words.languages import translate_later

IDS = ["ab123", "20240007", "ann.lee@example.org"]  # solutions must not fit just one student
NOT_FOUND = ("ModuleNotFoundError", "FileNotFoundError")
ONLY_THE_NOTEBOOK = translate_later(
    "Students get only the notebook and the book's code, so put your own code and data in a "
    "Read-only cell. A library must be installed in the grader's environment."
)
MISSPELT_MARKER = re.compile(
    r"^[#=*\- ]+((begin|end)[ _]+(solution|hidden|mark)|mark(ing)? scheme).*"
    r"|^=+ *採点基準.*",
    re.IGNORECASE | re.MULTILINE,
)
COMMENT_START = re.compile(rf"<!(-|{DASH.pattern}).*")


def try_master(master: Master, access: Access) -> None:
    """Raise CourseError unless the solutions earn every mark and the handout earns none."""
    master.edition.check_blanks()
    _check_handout(master)
    _ask_about_scratch(master)
    try:
        for student_id in IDS if master.asks_for_id else IDS[:1]:
            _try_solutions(master, student_id, access)
        _try_blank(master, access)
    except NotGradable as error:
        raise _refusal(master, error.note) from None


def _check_handout(master: Master) -> None:
    """Look for signs that something private is still in the students' copy."""
    in_questions = {name for question in master.questions for name in question.cells}
    for name, text in master.given.items():
        half_width = unicodedata.normalize("NFKC", text)
        is_markdown = master.cells[name].cell_type == "markdown"
        if is_markdown and (comment := COMMENT_START.search(half_width)):
            raise master.refusal(
                master.cells[name],
                translate(
                    "would show students “{line}”. Start a comment with <!-- and end it with -->, "
                    "in half-width characters.",
                    line=comment[0],
                ),
            )
        if marker := MISSPELT_MARKER.search(half_width):
            raise master.refusal(
                master.cells[name],
                translate(
                    "would show students “{line}”. Put private lines between BEGIN and END lines "
                    "that say SOLUTION, HIDDEN TESTS or MARK SCHEME, in capitals. If this line is "
                    "meant for students, reword it.",
                    line=marker[0],
                ),
            )
        if name not in in_questions and STATED_MARKS.search(text) and text.startswith("##"):
            raise master.refusal(
                master.cells[name],
                translate(
                    "states marks, but no cell under it carries any. Give its answer or its tests "
                    "a type and points."
                ),
            )


def _ask_about_scratch(master: Master) -> None:
    """Only its author knows whether a cell with no type was meant for students."""
    if master.scratch:
        first, *others = master.scratch
        places = ", ".join(str(master.place_of(cell)) for cell in others)
        fault = translate(
            "has no type. If students should see it as it is, give it the type Read-only. If it "
            "is scratch work, delete it."
        )
        if places:
            fault += " " + translate("Other cells with no type: {places}.", places=places)
        raise master.refusal(first, fault)


def _try_solutions(master: Master, student_id: str, access: Access) -> None:
    work, run = _run(master, student_id, access, is_solved=True)
    for place, step in enumerate(work.steps):
        if cause := _failure(place, run):
            if run.errors.get(place) in NOT_FOUND:
                cause += f". {translate(ONLY_THE_NOTEBOOK)}"
            raise master.refusal(
                master.cells[step.name],
                translate("fails for the id {id}: {cause}", id=student_id, cause=cause),
            )
    results = result_of(master, work, run).questions
    for question in master.questions:
        if (result := results[question.cell]).findings:
            raise master.refusal(
                master.cells[question.cell],
                translate(
                    "gives the solution {score:g} of {points:g} for the id {id}. Mend the solution "
                    "or the test. If both are right, see that one id always gets the same numbers, "
                    "as it does with Dice. A student would be told: {told}",
                    score=result.score,
                    points=question.points,
                    id=student_id,
                    told=" ".join(say_finding(each, master.edition) for each in result.findings),
                ),
            )


def _try_blank(master: Master, access: Access) -> None:
    work, run = _run(master, IDS[0], access, is_solved=False)
    for cell, result in result_of(master, work, run).questions.items():
        if result.score:
            raise master.refusal(
                master.cells[cell],
                translate(
                    "gives {score:g} to a notebook with no answers. Put the whole answer between "
                    "### BEGIN SOLUTION and ### END SOLUTION, in an Autograded answer cell.",
                    score=result.score,
                ),
            )


def _run(master: Master, student_id: str, access: Access, is_solved: bool) -> tuple[Work, Run]:
    notebook = copy.deepcopy(master.handout)
    for cell, full in zip(notebook.cells, master.cells.values(), strict=True):
        source = full.source if is_solved and is_solution(full) else cell.source
        cell.source = ID_LINE.sub(f'student_id = "{student_id}"', source)
    work = read_work(master, notebook_bytes(notebook))
    return work, run_notebook(master, work, student_id, True, access)


def _failure(place: int, run: Run) -> str:
    """A cell's error, with its message."""
    if place in run.stopped:
        return translate("it {cause}", cause=say(note(run.stopped[place])))
    if not (error := run.errors.get(place)):
        return ""
    shown = "".join(output.text for output in run.outputs[place]).splitlines()
    return next((line for line in shown if line.startswith(error)), error)


def _refusal(master: Master, cause: Note) -> CourseError:
    if cause.kind == Kind.OTHER_ASSIGNMENT:
        return CourseError(translate("{master} has no Autograded answer cell.", master=master.path))
    if cause.kind != Kind.TESTS_BROKE:
        return CourseError(
            translate("{master} cannot be graded: {cause}.", master=master.path, cause=say(cause))
        )
    cell, error = master.cells[str(cause.details["cell"])], cause.details["error"]
    raised = f"{error}: {cause.details['message']}"
    fault = translate("fails in the grader: {error}.", error=raised)
    if error in NOT_FOUND and not is_test(cell):
        fault += f" {translate(ONLY_THE_NOTEBOOK)}"
    if error == "NameError" and is_test(cell):
        fault += " " + translate(
            "Hidden tests run outside the notebook, so they cannot use its variables or imports. "
            "Import what they need again, get the numbers with check.own_numbers(), and mark "
            "answers with check.value."
        )
    return master.refusal(cell, fault)
