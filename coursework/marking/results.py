"""Turn a run into each question's automatic mark, or the reason why a person must look."""

import re
from dataclasses import dataclass, field

from coursework.checks import Check, Finding
from coursework.course.master import Master
from coursework.course.questions import Question
from coursework.intake.work import Step, Work
from coursework.marking.run import Run
from coursework.notes import Kind, Note, note
from helpers._display.typing_slips import FULL_WIDTH_SPACE, STRAY_CHARACTER

MISSING = (Kind.UNANSWERED, Kind.NO_FUNCTION)


@dataclass(frozen=True)
class QuestionResult:
    answer: str  # as the student wrote it
    score: float | None  # None for a written answer
    findings: list[Finding] = field(default_factory=list)
    doubt: Note | None = None  # why the score is not final until a marker has looked


@dataclass(frozen=True)
class NotebookResult:
    questions: dict[str, QuestionResult]  # by the cell that carries the marks
    notes: list[Note]


def result_of(master: Master, work: Work, run: Run) -> NotebookResult:
    questions = {question.cell: _result(question, work, run) for question in master.questions}
    remarks = {
        Kind.NO_ID_TYPED: master.asks_for_id and not work.typed_id,
        Kind.NOTHING_ANSWERED: not any(each.answer or each.score for each in questions.values()),
    }
    notes = [note(kind) for kind, applies in remarks.items() if applies]
    for place, step in enumerate(work.steps):
        # A check that was stopped only shows that its question's function never ends.
        if place in run.stopped and not step.checks:
            start = step.code.strip().splitlines()[0][:40]
            notes.append(note(Kind.CELL_STOPPED, start=start, cause=note(run.stopped[place])))
    return NotebookResult(questions, notes)


def _result(question: Question, work: Work, run: Run) -> QuestionResult:
    answer, doubt = work.answers[question.cell], work.doubts.get(question.cell)
    if question.is_written:
        return QuestionResult(answer, None if answer else 0, doubt=doubt)
    check = run.checks[question.cell]
    score = round(question.points * check.earned / check.possible, 2)
    if not check.findings:
        return QuestionResult(answer, question.points)
    findings = _findings(question, check, work, run)
    return QuestionResult(answer, score, findings, doubt or _doubt(question, findings, work, run))


def _doubt(question: Question, findings: list[Finding], work: Work, run: Run) -> Note | None:
    """Why the marks that were lost may not be the student's fault."""
    own = {n: s for n, s in enumerate(work.steps) if s.is_own and s.question == question}
    checks = {n: s for n, s in enumerate(work.steps) if s.checks == question.cell}
    for place, step in (own | checks).items():
        if step.passed and (failure := _failure(place, run)):
            return note(Kind.NOT_REPRODUCED, cause=failure)
    if run.best.get(question.cell, 0) > run.checks[question.cell].earned:
        return note(Kind.TWO_ANSWERS)

    last_check = max(checks)
    missing = [each for each in findings if each.note.kind in (*MISSING, Kind.NOT_SET)]
    if missing and any(step.text for step in own.values()):
        return note(Kind.TEXT_NOT_CODE)
    if missing and own and not any(_failure(place, run) for place in [*own, last_check]):
        names = (each.about or str(each.note.details.get("name", "")) for each in missing)
        return note(Kind.OTHER_NAMES, names=", ".join(filter(None, names)))
    # A cell that assigns nothing cannot have changed an answer by running early.
    order = [step.saved_number for step in own.values() if step.saved_number and "=" in step.code]
    if checks[last_check].passed and order != sorted(order):
        return note(Kind.OUT_OF_ORDER)
    return None


def _findings(question: Question, check: Check, work: Work, run: Run) -> list[Finding]:
    """Add the error behind a missing answer, if the cell that failed was meant to set it."""
    findings = check.findings
    for name in run.stopped.keys() & check.asked:
        stopped = _explained(note(run.stopped[name]))
        findings = [stopped if each.note.kind == Kind.ENDLESS else each for each in findings]
    # A later question may use the same name, so an answer can have a value that it was never given.
    checks = [place for place, step in enumerate(work.steps) if step.checks == question.cell]
    was_unset = run.errors.get(max(checks)) == "NameError"
    if not was_unset and not any(each.note.kind in MISSING for each in findings):
        return findings
    for place, step in enumerate(work.steps):
        if _gives_answer(step, question, check) and (failure := _failure(place, run)):
            return [_explained(failure), *map(_as_not_set, findings)]
    return findings


def _failure(place: int, run: Run) -> Note | None:
    if place in run.stopped:
        return note(run.stopped[place])
    if place not in run.errors:
        return None
    shown = "".join(output.text for output in run.outputs.get(place, []))
    if run.errors[place] == "SyntaxError" and (stray := STRAY_CHARACTER.search(shown)):
        if (character := chr(int(stray[2], 16))) == FULL_WIDTH_SPACE:
            return note(Kind.FULL_WIDTH_SPACE)
        return note(Kind.STRAY_CHARACTER, character=character, code=stray[1])
    return note(Kind.RAISED, error=run.errors[place])


def _explained(failure: Note) -> Finding:
    is_endless = failure.kind == Kind.OUT_OF_TIME
    return Finding(note(Kind.ENDLESS) if is_endless else note(Kind.CODE_STOPPED, cause=failure))


def _gives_answer(step: Step, question: Question, check: Check) -> bool:
    names = "|".join(map(re.escape, check.asked))
    sets_one = re.search(rf"def ({names})\b|\b({names})\b[\w, ]{{0,200}}=(?!=)", step.code)
    return step.is_own and step.question == question and bool(step.name or sets_one)


def _as_not_set(finding: Finding) -> Finding:
    is_unanswered = finding.note.kind == Kind.UNANSWERED
    return Finding(note(Kind.NOT_SET), finding.about) if is_unanswered else finding
