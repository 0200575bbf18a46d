"""Run a student's steps from the top, and read each answer once.

An answer is read at the student's last check of its question. Whatever has no value there is read
at the end of the question, and failing that at the end of the notebook. So an answer may stand
below its check, and a name may be used again, but nobody gets two attempts.
"""

import pickle
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from coursework.checks import Answers, Check
from coursework.course.master import Master
from coursework.course.questions import Question
from coursework.intake.work import Step, Work
from coursework.kernel.answers import Answer, Found
from coursework.kernel.messages import Access, Cell, CellOutput
from coursework.marking.hidden_tests import HiddenTests
from coursework.marking.supervisor import Kernel, KernelLost, start_kernel
from coursework.notes import Kind, NotGradable

NOTEBOOK_SECONDS = 180
MAX_NOTEBOOK_OUTPUT = 10_000_000  # characters kept for the marker to see
NO_VALUE_YET = {Found.UNSET, Found.NONE, Found.NO_FUNCTION, Found.ERROR}

Code = int | str  # something that a kernel runs: the place of a step, or the name of an answer


@dataclass
class Run:
    """What happened. Steps are known by their place, and questions by their cell."""

    stopped: dict[Code, Kind]  # with the cause
    outputs: dict[int, list[CellOutput]] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)
    checks: dict[str, Check] = field(default_factory=dict)  # of the answers that count
    best: dict[str, float] = field(default_factory=dict)  # the most that any reading earned


def run_notebook(
    master: Master, work: Work, student_id: str, has_own_id: bool, access: Access
) -> Run:
    """If some code kills the kernel, run the notebook again in a new one without that code."""
    tests = HiddenTests(master, student_id, has_own_id, work.steps)
    stopped: dict[Code, Kind] = {}
    first = defaultdict[str, dict[bytes, Answer]](dict)  # first answers still count after a restart
    deadline = time.monotonic() + NOTEBOOK_SECONDS
    while True:
        with start_kernel(access) as kernel:
            attempt = _Attempt(kernel, tests, Run(stopped), first, deadline)
            try:
                return attempt.finish(master, work)
            except KernelLost as lost:
                stopped[attempt.running] = lost.cause


@dataclass
class _Attempt:
    """One run from the top."""

    kernel: Kernel
    tests: HiddenTests
    run: Run
    first: dict[str, dict[bytes, Answer]]  # each question's answers, as they were first given
    deadline: float
    running: Code = "student_id"
    room: int = MAX_NOTEBOOK_OUTPUT

    def finish(self, master: Master, work: Work) -> Run:
        tested = {q.cell: q for q in master.questions if not q.is_written}
        last_checks = {step.checks: place for place, step in enumerate(work.steps)}
        self.kernel.run(Cell(f"student_id = {work.typed_id!r}"))
        for place, step in enumerate(work.steps):
            self._take(place, step)
            following = work.steps[place + 1].question if place + 1 < len(work.steps) else None
            ended = step.question.cell if step.question and step.question != following else ""
            for cell in filter(tested.__contains__, dict.fromkeys([step.checks, ended])):
                self._read(tested[cell], counts=place >= last_checks[cell])
        for question in tested.values():
            self._read(question, counts=True)
        return self.run

    def value(self, name: str) -> Answer:
        return self._ask(name, lambda: self.kernel.value(name))

    def call(self, name: str, arguments: tuple[Any, ...]) -> Answer:
        return self._ask(name, lambda: self.kernel.call(name, arguments))

    def _take(self, place: int, step: Step) -> None:
        if not step.code or not self._may_run(place):
            return
        # Continue past an error unless the cell failed for the student too or is a check, because
        # some lines, such as Colab's set-up, fail only in the grader.
        stops_at_error = step.passed is False or bool(step.checks)
        result = self.kernel.run(Cell(step.code, step.number, stops_at_error, step.is_blank))
        self.room -= sum(len(output.text) + len(output.png) for output in result.outputs)
        self.run.outputs[place] = result.outputs if self.room > 0 else []
        if result.limit == "time":
            self.run.stopped[place] = Kind.OUT_OF_TIME
        elif result.error:
            self.run.errors[place] = result.error

    def _read(self, question: Question, counts: bool) -> None:
        """Mark the answers that count, and see whether the present values would earn more."""
        cell, checks = question.cell, self.run.checks
        if counts and (cell not in checks or checks[cell].findings):
            checks[cell] = self.tests.run(question, _FirstAnswers(self, self.first[cell]))
        if cell not in checks or checks[cell].findings:
            earned_now = self.tests.run(question, self).earned
            self.run.best[cell] = max(earned_now, self.run.best.get(cell, 0))

    def _ask(self, name: str, ask: Callable[[], Answer]) -> Answer:
        if self._may_run(name) and (answer := ask()).error != "KeyboardInterrupt":
            return answer
        self.run.stopped.setdefault(name, Kind.OUT_OF_TIME)
        return Answer(Found.ENDLESS)

    def _may_run(self, code: Code) -> bool:
        if time.monotonic() > self.deadline:
            raise NotGradable(Kind.TOO_SLOW, seconds=str(NOTEBOOK_SECONDS))
        self.running = code
        return code not in self.run.stopped


@dataclass(frozen=True)
class _FirstAnswers:
    """For each thing that a test asks, the first real answer stands."""

    kernel: Answers
    given: dict[bytes, Answer]

    def value(self, name: str) -> Answer:
        return self._first(name, lambda: self.kernel.value(name))

    def call(self, name: str, arguments: tuple[Any, ...]) -> Answer:
        return self._first((name, arguments), lambda: self.kernel.call(name, arguments))

    def _first(self, request: object, ask: Callable[[], Answer]) -> Answer:
        key = pickle.dumps(request)
        if key not in self.given or self.given[key].found in NO_VALUE_YET:
            self.given[key] = ask()
        return self.given[key]
