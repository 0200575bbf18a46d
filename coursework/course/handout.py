"""Turn a master into the students' copy, with nbgrader's own steps."""

import copy
import logging
import re

from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.utils import is_solution

from coursework.words import translate
from helpers.words.languages import speaking, translate_later

# <!-- Covered in: Chapter 1 --> is for a question. "Covered in (recall):" is for some of its hints.
COVERED_IN = re.compile(
    r"\s*<!-- *Covered in *(?:[(（](.*?)[)）])?[:：] *(.*?) *-->", re.IGNORECASE
)
PLACEHOLDER = translate_later("YOUR ANSWER HERE")  # nbgrader puts this in a written answer's cell
COMMENT = re.compile(r"\s*<!--.*?-->", re.DOTALL)
_SILENT = logging.Logger("nbgrader", logging.CRITICAL)  # nbgrader also raises what it logs
_STEPS = [
    preprocessors.LockCells(),
    preprocessors.ClearOutput(),
    # No stub is needed, because a master has its own `...` outside the solution.
    preprocessors.ClearSolutions(code_stub={"python": ""}, log=_SILENT),
    preprocessors.ClearHiddenTests(),
    preprocessors.ClearMarkScheme(enforce_metadata=False),
]


def placeholder(language: str) -> str:
    with speaking(language):
        return translate(PLACEHOLDER)


def for_students(cell: NotebookNode) -> NotebookNode:
    """A cell without its solution, hidden tests, mark scheme and comments.

    Raises RuntimeError if one of those is badly marked.
    """
    given = copy.deepcopy(cell)
    for step in _STEPS:
        step.preprocess_cell(given, {"language": "python"}, 0)
    if is_solution(given):
        given.pop("attachments", None)  # pictures in a model answer
    if given.cell_type == "markdown":
        given.source = COMMENT.sub("", given.source)
    given.source = re.sub(r"(?m)^ +\n", "", given.source).rstrip()
    return given
