"""Run a master's hidden tests, in the grader's own process."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from itertools import takewhile
from typing import Any

from nbgrader.utils import is_grade, is_solution

from coursework.checks import GRADERS_CHECK, Answers, Check
from coursework.course.master import Master
from coursework.course.questions import Question
from coursework.intake.work import Step
from coursework.marking.supervisor import KernelLost
from coursework.notes import Kind, NotGradable
from helpers.words.languages import speaking

SETS_NUMBERS = re.compile(r"^numbers\b[^=\n]*=", re.MULTILINE)
MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


class HiddenTests:
    """The tests for one student. Only the master's code runs here, and never the student's."""

    def __init__(
        self, master: Master, student_id: str, has_own_id: bool, steps: Sequence[Step] = ()
    ) -> None:
        self._master, self._student_id, self._has_own_id = master, student_id, has_own_id
        self._students_copy = {step.name: step.code for step in steps}

    def run(self, question: Question, answers: Answers) -> Check:
        numbers = partial(self._numbers, question)
        check = Check(answers, numbers, self._has_own_id, self._master.synonyms)
        # A translated set-up cell chooses a language, which must not outlast the tests.
        with _blaming(question.cell), redirect_stdout(io.StringIO()), speaking("en"):
            exec(self._master.hidden_tests(question), {GRADERS_CHECK: check})
            if not check.possible:
                raise ValueError("its tests call neither check.value nor check.function")
        return check

    def _numbers(self, question: Question, variant: Callable[[str, str], Any] | None) -> Any:
        """Run the cells that students are given, as far as the last that sets `numbers`."""
        if variant:
            return variant(self._master.seed, self._student_id)
        given = self._given_before(question)
        while given and not SETS_NUMBERS.search(given[-1][1]):
            given.pop()
        if not given:
            raise ValueError("own_numbers needs a Read-only cell above it that sets `numbers`")
        variables: dict[str, Any] = {"display": print}
        for name, code in given:
            variables["student_id"] = self._student_id
            with _blaming(name):
                exec(MAGIC.sub("", code), variables)
        return variables["numbers"]

    def _given_before(self, question: Question) -> list[tuple[str, str]]:
        cells = takewhile(lambda pair: pair[0] != question.cell, self._master.cells.items())
        return [
            (name, self._as_released(name))
            for name, cell in cells
            if cell.cell_type == "code" and not (is_solution(cell) or is_grade(cell))
        ]

    def _as_released(self, name: str) -> str:
        """The version of a cell that this student was given, so later edits keep their numbers.

        The student's text only selects one of the released versions, and is never run here.
        """
        theirs = self._students_copy.get(name, "")
        lines = set(theirs.splitlines())  # they may have added some
        held = sorted(
            text for text in self._master.wordings[name] if set(text.splitlines()) <= lines
        )
        return max(
            held, key=lambda text: (len(text), text in theirs), default=self._master.given[name]
        )


@contextmanager
def _blaming(cell: str) -> Iterator[None]:
    try:
        yield
    except (KernelLost, NotGradable):
        raise
    except Exception as error:
        # The error's own message could quote a right answer, so only `release` shows it.
        name = type(error).__name__
        raise NotGradable(Kind.TESTS_BROKE, cell=cell, error=name, message=str(error)) from None
