"""Read the cells of a handed-in notebook, and recognise those that were handed out."""

import difflib
import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from coursework.course import LANGUAGES
from coursework.course.handout import placeholder
from coursework.course.master import Master
from coursework.notes import Kind, NotGradable
from precision_recall_book.hosted import without_book_code

UNTOUCHED = {"", *map(placeholder, LANGUAGES)}  # what a written answer holds until it is written


@dataclass(frozen=True)
class HandedCell:
    """The parts of a submitted cell that the grader uses."""

    is_code: bool
    source: str
    ids: tuple[str, ...] = ()
    passed: bool | None = None  # in the saved notebook; None if it shows no sign of having run
    saved_number: int = 0  # its execution count in the saved notebook
    is_counted: bool = False  # a run from the top gives it an execution count


def read_cells(data: bytes) -> list[HandedCell]:
    try:
        return [_handed(cell) for cell in json.loads(data)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NotGradable(Kind.DAMAGED) from None


def _handed(cell: dict[str, Any]) -> HandedCell:
    source = "".join(cell["source"]).replace("\r\n", "\n").encode(errors="replace").decode()
    metadata = cell.get("metadata") or {}
    grading = metadata.get("nbgrader") or {}
    outputs = [output.get("output_type") for output in cell.get("outputs") or []]
    number = count if isinstance(count := cell.get("execution_count"), int) else 0
    passed = "error" not in outputs if outputs or number else None
    # Colab moves a cell's id into its metadata.
    ids = str(cell.get("id") or metadata.get("id")), str(grading.get("grade_id"))
    is_code = cell["cell_type"] == "code"
    is_counted = is_code and bool(source.strip())
    # The grader has its own copy of the book's code, so the handout's is neither run nor shown.
    return HandedCell(is_code, without_book_code(source), ids, passed, number, is_counted)


def originals(master: Master, cells: list[HandedCell]) -> dict[int, str]:
    """Map cell indices to the master's cell names. Of duplicates, only the best match is named."""
    by_id = {each: name for name, cell in master.cells.items() for each in (cell.id, name)}
    likeness = defaultdict(list)
    for place, cell in enumerate(cells):
        clues = [*map(by_id.get, cell.ids), lookalike(master, cell)]
        if known := [(rank, name) for rank, name in enumerate(clues) if name]:
            rank, name = known[0]
            likeness[name].append((rank, place))
    return {min(candidates)[1]: name for name, candidates in likeness.items()}


def lookalike(master: Master, cell: HandedCell) -> str:
    """The name of the master's cell with the same first line, for editors that rewrite ids."""
    return _by_first_line(master).get(_first_line(cell.source), "")


def typed_into(master: Master, name: str, source: str) -> str:
    """The text that a student added to a cell, ignoring lines that nearly match the handout."""
    given = {line.strip() for text in master.wordings[name] for line in text.splitlines()} - {""}
    typed = []
    for line in map(str.strip, source.splitlines()):
        if start := max(filter(line.startswith, given), key=len, default=""):
            typed.append(line.removeprefix(start).strip())
        elif not difflib.get_close_matches(line, given, cutoff=0.8):
            typed.append(line)
    return "\n".join(filter(None, typed))


@cache
def _by_first_line(master: Master) -> dict[str, str]:
    pairs = {(_first_line(text), name) for name, texts in master.wordings.items() for text in texts}
    uses = Counter(line for line, _ in pairs)
    return {line: name for line, name in pairs if uses[line] == 1 and line not in UNTOUCHED}


def _first_line(source: str) -> str:
    return source.strip().partition("\n")[0].strip()
