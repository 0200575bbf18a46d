"""The questions of a master: their cells, their marks, and where the book covers them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from coursework.course.editions import Edition
from coursework.course.handout import COVERED_IN

HEADING = re.compile(r"\s*#+ (.*)")
STATED_MARKS = re.compile(r" \([\d.]+ marks?\)$|(?P<japanese> ?[(（][\d.]+点[)）]$)", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    """A cell of the master that carries marks, and the cells that lead up to it."""

    cell: str
    column: str
    title: str  # in the assignment's language
    points: float
    is_written: bool
    cells: list[str]  # from its heading on
    comment_cells: list[str]  # where Formgrader offers a comment box
    # The book's sections, keyed by a variable's name or a phrase of a hint. "" is the default key.
    sections: dict[str, str]

    def covered_in(self, about: str = "", hint: str = "") -> str:
        """`hint` is in the master's own words."""
        keys = [key for key in self.sections if key == about or (_is_phrase(key) and key in hint)]
        return self.sections.get(next(filter(None, keys), ""), "")


def _is_phrase(key: str) -> bool:
    return " " in key or not key.isascii()  # Japanese has no spaces


def questions_in(
    cells: Mapping[str, NotebookNode], assignment: str, edition: Edition
) -> Iterator[Question]:
    title, names, boxes = "", list[str](), list[str]()
    for name, cell in cells.items():
        if is_solution(cell):
            boxes.append(name)
        elif cell.cell_type == "markdown" and (heading := HEADING.match(cell.source)):
            words = edition.markdown(f"# {COVERED_IN.sub('', heading[1])}").removeprefix("# ")
            title, names = STATED_MARKS.sub("", words), []
        names.append(name)
        if is_grade(cell):
            column = name.removeprefix(f"{assignment}-")
            yield Question(
                cell=name,
                column=column,
                title=title or column,
                points=cell.metadata.nbgrader.points,
                is_written=is_solution(cell),
                cells=names,
                comment_cells=boxes,
                sections=dict(COVERED_IN.findall("\n".join(cells[each].source for each in names))),
            )
            title, names, boxes = "", [], []


def with_marks(text: str, points: float) -> str:
    """Update the "(3 marks)" or "（3点）" at the end of a question's heading."""
    heading, newline, rest = text.partition("\n")
    english, japanese = f" ({points:g} mark{'' if points == 1 else 's'})", f"（{points:g}点）"
    heading = STATED_MARKS.sub(lambda old: japanese if old["japanese"] else english, heading)
    return heading + newline + rest
