"""Put a student's work into a fresh copy of the master.

Only the text of their cells is taken. So a cell that is deleted, duplicated or stripped of its
metadata costs nothing, and no test can be edited.
"""

import copy
import html
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader.utils import is_grade, is_solution

from coursework.release import for_students

HIDDEN_TESTS = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*)END HIDDEN TESTS.*", re.MULTILINE)
TYPED_ID = re.compile(r"""^student_id\s*=\s*(?:"(.*?)"|'(.*?)'|(\d+))""", re.MULTILINE)
SEED = re.compile(r"""variants\.\w+\(\s*["'](.*?)["'],""")


@dataclass(frozen=True)
class Work:
    """A notebook that is ready to run, and what the student put in it."""

    notebook: NotebookNode
    typed_id: str
    answers: dict[str, str]  # by the cell that carries the marks; "" if left as handed out
    seeds: set[str]  # the course's own, and any other that the student's copy came with


@dataclass(frozen=True)
class Handed:
    """What is used of a cell that was handed in."""

    kind: str
    source: str
    ids: list[str]


def name_of(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id") or cell.id


def is_test(cell: NotebookNode) -> bool:
    return is_grade(cell) and not is_solution(cell)


def rebuild(master: NotebookNode, data: bytes) -> Work:
    """Raises ValueError, with the reason, if `data` is not this assignment's notebook."""
    blank = for_students(copy.deepcopy(master))
    own, added = _match(_read_cells(data), blank.cells)
    if not any(own[name_of(cell)] for cell in blank.cells if is_solution(cell)):
        raise ValueError("the notebook is not this assignment")

    notebook = v4.new_notebook(metadata=master.metadata, cells=[*map(_new_cell, added[""])])
    answers: dict[str, str] = {}
    work: list[Handed] = []  # since the question's heading
    for full, given in zip(copy.deepcopy(master.cells), blank.cells, strict=True):
        name = name_of(full)
        changed = [cell for cell in own[name] if cell.source.strip() not in ("", given.source)]
        extra = added[name]
        if is_test(full):
            hidden = HIDDEN_TESTS.search(full.source)
            full.source = hidden[0] if hidden else full.source
        elif is_grade(full):
            # People also write their answer in a new cell above or below the one provided.
            work, extra = work + changed + extra, []
            full.source = _as_text("\n\n".join(cell.source for cell in work))
        elif is_solution(full):
            work += changed
            full.source = changed[0].source if changed else given.source
            extra = [Handed("code", cell.source, []) for cell in changed[1:]] + extra
        else:
            extra = changed + extra  # such as an import added to a cell that was provided
            if full.cell_type == "markdown" and full.source.startswith("#"):
                # Only text typed after a question is an answer. It may just have been reworded.
                typed = [c.source.partition(given.source)[2].strip() for c in changed]
                work = [Handed("markdown", text, []) for text in typed if text]
        if is_grade(full):
            answers[name], work = "\n\n".join(cell.source for cell in work), []
        else:
            work += added[name]
        notebook.cells += [full, *map(_new_cell, extra)]
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return Work(notebook, _typed_id(code), answers, set(SEED.findall(code)))


def _read_cells(data: bytes) -> list[Handed]:
    try:
        cells = json.loads(data)["cells"]
        return [Handed(cell["cell_type"], _text(cell["source"]), _ids(cell)) for cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("the file is damaged or is not a notebook") from None


def _text(source: str | list[str]) -> str:
    return "".join(source).replace("\r\n", "\n").encode(errors="replace").decode()


def _ids(cell: dict[str, Any]) -> list[str]:
    grading = (cell.get("metadata") or {}).get("nbgrader") or {}
    return [str(cell.get("id")), str(grading.get("grade_id"))]


def _first_line(source: str) -> str:
    return source.strip().partition("\n")[0].strip()


def _match(
    handed: list[Handed], given: list[NotebookNode]
) -> tuple[dict[str, list[Handed]], dict[str, list[Handed]]]:
    """For each cell given out: the student's copies of it, and the cells added after it."""
    # Some editors and tools rewrite ids and metadata. The first line outlives them.
    names = {
        clue: name_of(cell)
        for cell in given
        for clue in (cell.id, name_of(cell), _first_line(cell.source))
        if clue != "YOUR ANSWER HERE"  # the same in every assignment
    }
    own, added, place = defaultdict(list), defaultdict(list), ""
    for cell in handed:
        clues = [clue for clue in (*cell.ids, _first_line(cell.source)) if clue in names]
        if clues:
            place = names[clues[0]]
            own[place].append(cell)
        elif cell.source.strip() not in ("", "YOUR ANSWER HERE"):
            added[place].append(cell)
    return own, added


def _new_cell(cell: Handed) -> NotebookNode:
    if cell.kind == "code":
        return v4.new_code_cell(cell.source)
    return v4.new_markdown_cell(_as_text(cell.source))


def _as_text(markdown: str) -> str:
    """Show the marker exactly what a student typed, and let none of it become HTML."""
    style = "white-space: pre-wrap; word-break: normal; font: inherit"
    return f'<pre style="{style}">{html.escape(markdown)}</pre>' if markdown else ""


def _typed_id(code: str) -> str:
    typed = ["".join(groups).strip() for groups in TYPED_ID.findall(code)]
    return next(filter(None, reversed(typed)), "")
