"""How an assignment's hidden tests are written.

Tests run in the grader, which asks the student's kernel only for values and to call functions.
Course folders hold masters that call this module, so its public names and arguments never change.
"""

import math
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from types import FunctionType
from typing import Any, Protocol

from coursework.kernel.answers import MAX_ITEMS, Answer, Found, Items, Namespace, as_answer
from coursework.notes import Kind, Note, note

__all__ = ["Check", "mark_with"]

ROUNDING = 0.000501  # how far three decimals can be out
TOLERANCE = 0.0015  # F1 can double the rounding of its inputs, and is then rounded itself
GRADERS_CHECK = "__check__"  # the variable in which the grader hands its `Check` to the tests

Cases = Sequence[tuple[Any, ...]]
Synonyms = Collection[tuple[str, str]]  # texts that are the same answer, such as recall and 再現率


class Answers(Protocol):
    def value(self, name: str) -> Answer: ...
    def call(self, name: str, arguments: tuple[Any, ...]) -> Answer: ...


@dataclass(frozen=True)
class Finding:
    """Why an answer lost marks."""

    note: Note
    about: str = ""  # the names of the variables that it concerns, if any


class Check:
    """Collects one question's marks. The question's points are shared out in proportion to them.

    A hint reaches the student, so it should never quote a test case or a right answer.
    """

    def __init__(
        self,
        answers: Answers,
        numbers: Callable[[Any], Any],
        has_own_id: bool = True,
        synonyms: Synonyms = (),
    ) -> None:
        self._same = partial(_same, synonyms=synonyms)
        self._answers, self._numbers, self._has_own_id = answers, numbers, has_own_id
        self._is_forfeit = False
        self.earned = self.possible = 0.0
        self.findings: list[Finding] = []
        self.asked: list[str] = []

    def own_numbers(self, variant: Callable[[str, str], Any] | None = None) -> Any:
        """This student's `numbers`, made afresh by the master's own cell, or by `variant`."""
        if not (self._has_own_id or self._is_forfeit):
            self._is_forfeit = True
            self.findings.append(Finding(note(Kind.NOT_OWN_NUMBERS)))
        return self._numbers(variant)

    def value(
        self,
        names: str,
        right: Any,
        hint: str,
        mistakes: Mapping[str, Any] | None = None,
        marks: float = 1,
        tolerance: float | None = None,
    ) -> None:
        """Mark one variable, or several together (``"tp, fp"``).

        `mistakes` maps a hint to the wrong value that earns it. `hint` is for any other value.
        """
        variables, wanted = [name.strip() for name in names.split(",")], _right_items(right)
        self.asked += variables
        self.possible += marks
        if self._is_forfeit:
            return
        answers = [self._answers.value(name) for name in variables]
        given = [item for answer in answers for item in answer.items]
        if any(answer.found == Found.UNSET for answer in answers):
            fault = note(Kind.UNANSWERED)
        elif not all(_is_of_right_kind(answer, wanted) for answer in answers):
            fault = _hint(hint) if _has_text(wanted) else note(Kind.NOT_A_NUMBER)
        elif self._same(given, wanted, tolerance):
            self.earned += marks
            return
        elif _is_percentage(given, wanted, tolerance):
            fault = note(Kind.PERCENTAGE)
        else:
            known = [(_hint(text), as_answer(v).items) for text, v in (mistakes or {}).items()]
            known.append((note(Kind.TOO_ROUNDED), _rounded(wanted)))
            fitting = (each for each, wrong in known if self._same(given, wrong, tolerance))
            fault = next(fitting, _hint(hint))
        self.findings.append(Finding(fault, names))

    def function(
        self,
        name: str,
        right: Callable[..., Any],
        cases: Cases,
        hint: str,
        mistakes: Mapping[str, Callable[..., Any]] | None = None,
        marks: float = 1,
        edge: tuple[Cases, str] | None = None,
        tolerance: float | None = None,
    ) -> None:
        """Mark a function by comparing its results on `cases` with those of `right`.

        `edge` holds further cases and their hint. Failing only those costs one of the `marks`.
        """
        self.asked.append(name)
        self.possible += marks

        def agree(answers: list[Answer], wanted: list[Items]) -> bool:
            pairs = zip(answers, wanted, strict=True)
            return all(
                a.found == Found.ITEMS and self._same(a.items, w, tolerance) for a, w in pairs
            )

        wanted = [_right_items(right(*deepcopy(case))) for case in cases]
        answers = [self._answers.call(name, case) for case in cases]
        if not agree(answers, wanted):
            known = [
                (_hint(text), [as_answer(wrong(*deepcopy(case))).items for case in cases])
                for text, wrong in (mistakes or {}).items()
            ]
            known.append((note(Kind.TOO_ROUNDED), list(map(_rounded, wanted))))
            fault = next((n for n, wrong in known if agree(answers, wrong)), _hint(hint))
            self.findings.append(Finding(_unusable(name, answers, wanted) or fault))
            return
        if edge:
            answers = [self._answers.call(name, case) for case in edge[0]]
            if not agree(answers, [_right_items(right(*deepcopy(case))) for case in edge[0]]):
                marks = max(marks - 1, 0)
                self.findings.append(Finding(_hint(edge[1])))
        self.earned += marks

    def __repr__(self) -> str:
        # nbgrader's own tools read a bare number as partial credit.
        return f"{self.earned:g}" if self.findings else "The hidden tests give full marks."

    def _repr_markdown_(self) -> str | None:
        failed = ", ".join(dict.fromkeys(each.about for each in self.findings if each.about))
        return f"**The hidden tests refuse** {failed or 'this answer'}." if self.findings else None


def mark_with(tests: FunctionType) -> Check:
    """Run a question's hidden tests. When the master is run in Jupyter, they mark its solutions."""
    variables = tests.__globals__
    check = variables.get(GRADERS_CHECK) or Check(
        Namespace(variables), lambda _: variables["numbers"]
    )
    tests(check)
    return check


def _hint(hint: str) -> Note:
    return note(Kind.HINT, text=str(hint))


def _right_items(right: Any) -> Items:
    answer = as_answer(right)
    if hasattr(right, "iloc") and len(answer.items) > 1:
        raise TypeError(
            "labels are not compared, so give a list, and state its order in the question"
        )
    if answer.found != Found.ITEMS or isinstance(right, set | frozenset):
        raise TypeError(
            f"a right answer is a number, a short text, or a list of up to {MAX_ITEMS} of those"
        )
    return answer.items


def _unusable(name: str, answers: list[Answer], wanted: list[Items]) -> Note | None:
    """What is wrong with a function whose results cannot even be compared."""
    found = {answer.found for answer in answers}
    errors = [answer.error for answer in answers if answer.found == Found.ERROR]
    if Found.NO_FUNCTION in found:
        return note(Kind.NO_FUNCTION, name=name)
    if Found.BORROWED in found:
        return note(Kind.BORROWED)
    if Found.ENDLESS in found:
        return note(Kind.ENDLESS)
    if errors:
        return note(Kind.FUNCTION_RAISED, error=errors[0])
    if found == {Found.UNSET}:
        return note(Kind.UNANSWERED)
    if found == {Found.NONE}:
        return note(Kind.RETURNS_NOTHING)
    if not any(map(_has_text, wanted)) and not all(map(_is_of_right_kind, answers, wanted)):
        return note(Kind.RETURNS_OTHER)
    return None


def _has_text(items: Items) -> bool:
    return any(isinstance(item, str) for item in items)


def _is_of_right_kind(answer: Answer, wanted: Items) -> bool:
    return answer.found == Found.ITEMS and (_has_text(wanted) or not _has_text(answer.items))


def _is_percentage(given: Items, wanted: Items, tolerance: float | None) -> bool:
    shares: Items = [item / 100 for item in given if not isinstance(item, str)]
    is_share = all(not isinstance(item, str) and 0 < item <= 1 for item in wanted)
    return is_share and _same(shares, wanted, tolerance)


def _rounded(items: Items) -> Items:
    return [item if isinstance(item, str) else round(item, 2) for item in items]


def _plain(item: float | str) -> str:
    """A text without what typing adds: capitals, full-width forms, outer spaces and 「」."""
    return unicodedata.normalize("NFKC", str(item)).strip().strip("「」『』。 ").casefold()


def _same(
    given: Items, wanted: Items, tolerance: float | None = None, synonyms: Synonyms = ()
) -> bool:
    def same(a: float | str, b: float | str) -> bool:
        if isinstance(a, str) or isinstance(b, str):
            texts = {_plain(a), _plain(b)}
            return len(texts) == 1 or any(texts == set(map(_plain, pair)) for pair in synonyms)
        # Use a tighter tolerance for a small right answer, or an answer of 0 would be accepted.
        usual = min(TOLERANCE, max(ROUNDING, abs(b) / 20))
        slack = usual if tolerance is None else tolerance
        return math.isclose(a, b, abs_tol=slack) or (math.isnan(a) and math.isnan(b))

    return len(given) == len(wanted) and all(map(same, given, wanted))
