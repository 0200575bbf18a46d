"""Read a student's notebook as the steps that they ran, in their order.

The master supplies the questions, the tests and any deleted cell, so no hidden test can be
edited and lost metadata costs nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from nbgrader.utils import is_solution

from coursework.course.master import Master, is_test
from coursework.course.questions import Question
from coursework.intake.cells import (
    UNTOUCHED,
    HandedCell,
    lookalike,
    originals,
    read_cells,
    typed_into,
)
from coursework.intake.typed_id import typed_id
from coursework.notes import Kind, Note, NotGradable, note

# A dozen words in a row, or a sentence of Japanese: an answer typed into a code cell.
PROSE = re.compile(
    r"(?:\b[\w'’%]{1,30}[,.;:]?(?: |\s{0,9}#\s{0,9})){12}|[\u3001-\u30ff\u4e00-\u9fff]{20}"
)


@dataclass(frozen=True)
class Step:
    """One cell of the notebook as it is graded."""

    question: Question | None  # under whose heading it stands
    name: str = ""  # the master's cell whose place it takes
    code: str = ""  # to run
    text: str = ""  # to read
    is_own: bool = False  # the student wrote it
    is_blank: bool = False  # an answer cell as it was handed out
    checks: str = ""  # the question whose check it is
    number: int | None = None  # its execution count when the notebook is run from the top
    passed: bool | None = None  # in the student's saved notebook
    saved_number: int = 0  # its execution count in the saved notebook


@dataclass(frozen=True)
class Work:
    """What a student handed in. Questions are known by the cell that carries their marks."""

    steps: list[Step]
    typed_id: str
    answers: dict[str, str] = field(default_factory=dict)  # "" if left as handed out
    doubts: dict[str, Note] = field(default_factory=dict)  # why an empty answer needs a marker


def read_work(master: Master, data: bytes) -> Work:
    """Raises NotGradable if `data` is not this course's assignment."""
    cells = read_cells(data)
    names = originals(master, cells)
    if not any(is_solution(master.cells[name]) for name in names.values()):
        raise NotGradable(Kind.OTHER_ASSIGNMENT)
    steps = list(_steps(master, cells, names))
    work = Work(steps, typed_id(master, ((step.code, bool(step.checks)) for step in steps)))
    for question in master.questions:
        answer = _answer(question, steps)
        if question.is_written and not answer and (answer := _stray_prose(master, steps)):
            work.doubts[question.cell] = note(Kind.TEXT_ELSEWHERE)
        elif not answer and set(question.cells).isdisjoint(names.values()):
            work.doubts[question.cell] = note(Kind.QUESTION_MISSING)
        work.answers[question.cell] = answer
    return work


def _steps(master: Master, cells: list[HandedCell], names: dict[int, str]) -> Iterator[Step]:
    questions = {name: question for question in master.questions for name in question.cells}
    question, numbers = None, count(1)
    for name, cell in _with_deleted_cells(master, cells, names):
        if name:
            question = questions.get(name)
        step = _provided(master, question, name, cell) if name else _added(master, question, cell)
        number = next(numbers) if cell.is_counted else None
        yield replace(step, number=number, passed=cell.passed, saved_number=cell.saved_number)


def _with_deleted_cells(
    master: Master, cells: list[HandedCell], names: dict[int, str]
) -> Iterator[tuple[str, HandedCell]]:
    """Each cell with its name, if it has one. A deleted cell comes back empty, in its place."""
    deleted_after, previous = defaultdict(list), ""
    for name in master.cells:
        if name in names.values():
            previous = name
        else:
            deleted_after[previous].append((name, HandedCell(False, "")))
    yield from deleted_after.pop("", [])
    for place, cell in enumerate(cells):
        name = names.get(place, "")
        yield name, cell
        yield from deleted_after[name]


def _provided(master: Master, question: Question | None, name: str, cell: HandedCell) -> Step:
    """A cell that was handed out. One that was deleted or emptied comes back as it was."""
    full, source = master.cells[name], cell.source.strip()
    changed = "" if source in ("", *master.wordings[name]) else cell.source
    if full.cell_type != "code":
        text = changed if is_solution(full) else typed_into(master, name, changed)
        return Step(question, name, text=text, is_own=bool(text))
    code = cell.source if source else master.given[name]
    if is_solution(full):
        text = "" if cell.is_code else changed  # they may have changed the cell's type
        return Step(question, name, code, text, is_own=bool(changed), is_blank=not changed)
    return Step(question, name, code, checks=name if is_test(full) else "")


def _added(master: Master, question: Question | None, cell: HandedCell) -> Step:
    source, name = cell.source.strip(), lookalike(master, cell)
    is_copy = bool(name) and source in master.wordings[name]
    if source in UNTOUCHED or (is_copy and not cell.is_code):
        return Step(question)
    if not cell.is_code:
        return Step(question, text=cell.source, is_own=True)
    if name and is_test(master.cells[name]):
        return Step(question, code=cell.source, checks=name)
    is_blank = is_copy and is_solution(master.cells[name])
    return Step(question, code=cell.source, is_own=not is_copy, is_blank=is_blank)


def _answer(question: Question, steps: list[Step]) -> str:
    own = [step for step in steps if step.is_own and step.question == question]
    prose = [step.text for step in own if step.text and question.is_written]
    return "\n\n".join(prose or (step.code or step.text for step in own))


def _stray_prose(master: Master, steps: list[Step]) -> str:
    """Whatever the student wrote in words, outside the written questions."""
    found = []
    for step in (step for step in steps if not (step.question and step.question.is_written)):
        if step.name:
            code = typed_into(master, step.name, step.code)
        else:
            code = step.code if step.is_own else ""
        found.append(step.text or (code if _is_prose(code) else ""))
    return "\n\n".join(filter(None, found))


def _is_prose(code: str) -> bool:
    is_all_comments = all(
        line.lstrip().startswith("#") for line in filter(str.strip, code.splitlines())
    )
    return is_all_comments or bool(PROSE.search(code))
