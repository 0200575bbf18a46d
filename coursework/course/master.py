"""A master is an assignment with its solutions and tests. This reads one, or says what is wrong."""

import json
import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Self

from nbformat import NotebookNode, ValidationError, from_dict, v4
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.utils import is_grade, is_locked, is_solution, is_task

from coursework.course import LANGUAGES
from coursework.course.editions import Edition, language_of, messages_in
from coursework.course.files import digest, load_notebook, notebook_bytes
from coursework.course.folder import Assignment
from coursework.course.handout import PLACEHOLDER, for_students, placeholder
from coursework.course.questions import Question, questions_in, with_marks
from coursework.notes import CourseError
from coursework.words import translate
from precision_recall_book.hosted import with_book_code, without_book_code
from precision_recall_book.translation.messages import Message

HIDDEN_TESTS = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*)END HIDDEN TESTS.*", re.MULTILINE)
ID_LINE = re.compile(r"^student_id *=.*", re.MULTILINE)
EXAMPLE_TEST = """\
### BEGIN HIDDEN TESTS
from coursework.checks import mark_with

def hidden_tests(check):
    check.value("recall", 3 / 4, "Start from the real positives.")

mark_with(hidden_tests)
### END HIDDEN TESTS"""


class Master:
    """A parsed master. `cells` and `given` (each cell's text in the handout) are keyed by name.

    A cell with no type that was never handed out is `scratch`, and no part of the assignment.
    """

    def __init__(
        self,
        assignment: Assignment,
        notebook: NotebookNode,
        earlier_releases: Sequence[NotebookNode] = (),
        language: str = "en",
    ) -> None:
        self.name, self.seed, self.path = assignment.name, assignment.course.seed, assignment.master
        self.notebook = with_seed(notebook, self.seed)
        self.editions = {each: Edition.of(assignment, each) for each in LANGUAGES}
        self.edition = self.editions[language]
        self.cells: dict[str, NotebookNode] = {}
        self.scratch: list[NotebookNode] = []
        released = [cell for release in earlier_releases for cell in release.cells]
        handout = {}
        for cell in notebook.cells:
            name, given = name_of(cell), self._checked_handout(cell)
            if is_locked(cell) or is_solution(cell) or name in map(name_of, released):
                self.cells[name], handout[name] = cell, given
            elif cell.source.strip():
                self.scratch.append(cell)
        self.questions = list(questions_in(self.cells, self.name, self.edition))
        if not self.questions:
            raise CourseError(
                translate("{master} has no question that carries marks.", master=self.path)
            )
        self._released = released
        self._stripped = v4.new_notebook()
        self._stripped.cells = list(handout.values())
        self._stripped.metadata.shown_names = notebook.metadata.get("shown_names", [])
        self.given = self._given_in(self.edition)
        kept = {k: v for k, v in notebook.metadata.items() if k in ("kernelspec", "language_info")}
        self.handout = v4.new_notebook(metadata=kept)
        self.handout.cells = [
            from_dict({**cell, "source": self.given[name]}) for name, cell in handout.items()
        ]

    @classmethod
    def load(cls, assignment: Assignment, language: str | None = None) -> Self:
        """The course's own master, which is the only one used once it exists."""
        releases = [assignment.released, *assignment.earlier_releases.glob("*.ipynb")]
        earlier = [load_notebook(path) for path in releases if path.exists()]
        language = language or language_of(assignment)
        return cls(assignment, load_notebook(assignment.master), earlier, language)

    @cached_property
    def wordings(self) -> dict[str, set[str]]:
        """A student's copy may be in any language, or have any wording that was ever handed out."""
        written = [each for each in self.editions.values() if each.data or each.language == "en"]
        handouts = [self.given, *map(self._given_in, written)]
        found = {name: {given[name].strip() for given in handouts} for name in self.cells}
        for cell in self._released:
            found.get(name_of(cell), set()).add(without_book_code(cell.source).strip())
        return found

    @cached_property
    def synonyms(self) -> set[tuple[str, str]]:
        return {pair for edition in self.editions.values() for pair in edition.synonyms()}

    @cached_property
    def version(self) -> str:
        """It changes with anything that could change a result, or the marker's view of it."""
        words = [self.edition.language, *(sorted(texts) for texts in self.wordings.values())]
        catalogues = b"".join(edition.data or b"" for edition in self.editions.values())
        return digest(notebook_bytes(self.notebook) + json.dumps(words).encode() + catalogues)

    @property
    def untranslated(self) -> list[Message]:
        """What a student or a marker may read, but the assignment's catalogue lacks."""
        if self.edition.data is None:
            return []
        with_secrets = [cell for cell in self.cells.values() if not is_solution(cell)]
        messages = messages_in(self._stripped) + messages_in(
            {"cells": with_secrets, "metadata": {}}
        )
        known = (self.seed, PLACEHOLDER)
        return self.edition.lacking(each for each in messages if each.english not in known)

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def asks_for_id(self) -> bool:
        return any(ID_LINE.search(text) for text in self.given.values())

    @property
    def solved_code(self) -> dict[str, str]:
        """Each code cell as a student might finish it: with its solution, but no hidden tests."""
        cells = {name: cell for name, cell in self.cells.items() if cell.cell_type == "code"}
        return {name: HIDDEN_TESTS.sub("", cell.source) for name, cell in cells.items()}

    def to_hand_out(self) -> NotebookNode:
        """The handout with the book's code in a folded cell, so that it runs anywhere."""
        return with_book_code(self.handout, "\n".join(self.solved_code.values()))

    def hidden_tests(self, question: Question) -> str:
        return "\n".join(HIDDEN_TESTS.findall(self.cells[question.cell].source))

    def place_of(self, cell: NotebookNode) -> int:
        return next(place for place, each in enumerate(self.notebook.cells, 1) if each is cell)

    def refusal(self, cell: NotebookNode, fault: str) -> CourseError:
        """Names a cell as an author can find it: by its place, its ID and its first line."""
        place, start = self.place_of(cell), cell.source.strip().partition("\n")[0][:50]
        return CourseError(
            translate(
                "In {master}, cell {place} ({name}, “{start}”) {fault}",
                master=self.path,
                place=place,
                name=name_of(cell),
                start=start,
                fault=fault,
            )
        )

    def _given_in(self, edition: Edition) -> dict[str, str]:
        """Translated only after the private parts are gone, so no catalogue can reveal one."""
        given = dict(zip(self.cells, edition.sources(self._stripped), strict=True))
        for question in self.questions:
            given[question.cells[0]] = with_marks(given[question.cells[0]], question.points)
        stub = placeholder(edition.language)
        return {name: text.replace(PLACEHOLDER, stub) for name, text in given.items()}

    def _checked_handout(self, cell: NotebookNode) -> NotebookNode:
        if name_of(cell) in self.cells:
            raise self.refusal(
                cell, translate("has the same ID as an earlier cell. Give it another.")
            )
        if "BEGIN SOLUTION" in cell.source and not is_solution(cell):
            raise self.refusal(
                cell, translate("holds a solution. Give it the type Autograded answer.")
            )
        if "BEGIN HIDDEN TESTS" in cell.source and not is_test(cell):
            raise self.refusal(
                cell, translate("holds hidden tests. Give it the type Autograded tests.")
            )
        try:
            _validate(cell.cell_type, json.dumps(cell.metadata))
            given = for_students(cell)
        except (RuntimeError, ValidationError) as error:
            cause = str(error).partition("\n")[0]
            raise self.refusal(
                cell, translate("is not as nbgrader needs it: {cause}", cause=cause)
            ) from None
        if is_task(cell):
            raise self.refusal(cell, translate("is a task. Make it a Manually graded answer."))
        hidden = HIDDEN_TESTS.search(cell.source)
        if is_test(cell) and not hidden:
            fault = translate("has no lines that mark its hidden tests.")
        elif hidden and "mark_with(" not in hidden[0]:
            fault = translate("carries marks, but never calls mark_with.")
        else:
            return given
        advice = translate("Write its hidden tests like this:")
        raise self.refusal(cell, f"{fault} {advice}\n\n{EXAMPLE_TEST}")


@cache
def _validate(cell_type: str, metadata: str) -> None:
    """nbgrader's own check of a cell's type, ID and points. It is slow, so it is done once."""
    cell = {"cell_type": cell_type, "metadata": json.loads(metadata), "source": ""}
    MetadataValidator().validate_cell(from_dict(cell))


def with_seed(notebook: NotebookNode, seed: str) -> NotebookNode:
    """Put a course's seed where a master asks for it, in place."""
    for cell in notebook.cells:
        cell.source = re.sub(r"""["']COURSE SEED["']""", lambda _: json.dumps(seed), cell.source)
    return notebook


def name_of(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id") or cell.id


def is_test(cell: NotebookNode) -> bool:
    return is_grade(cell) and not is_solution(cell)
