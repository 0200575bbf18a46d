"""An assignment as a student sees it after typing an id and running the cells, with no answers."""

import ast
import io
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.core.formatters import DisplayFormatter
from nbformat import NotebookNode
from nbformat.v4 import new_output

from coursework.course.files import load_notebook
from coursework.course.folder import Assignment, Course
from coursework.course.master import ID_LINE, Master, is_test, name_of
from helpers._display.names import with_names
from helpers.words.languages import speaking

STUDENT_ID = "ab123"
SEED = ""  # no course has this one, because a course that is given no seed draws its own


def example_cells(path: Path, language: str) -> list[NotebookNode]:
    """The handout's cells with their outputs. The checks are not run, since they would fail."""
    # The course is only named, so nothing is written.
    assignment = Assignment(Course(Path(), SEED), path.stem)
    master = Master(assignment, load_notebook(path), language=language)
    cells = master.handout.cells
    variables: dict[str, Any] = {}
    with speaking(language):  # the names that the handout chooses must not reach other pages
        for cell in (each for each in cells if each.cell_type == "code" and not is_test(each)):
            cell.source = ID_LINE.sub(f'student_id = "{STUDENT_ID}"', cell.source)
            try:
                cell.outputs = run(cell.source, variables)
            except Exception as error:
                raise master.refusal(master.cells[name_of(cell)], f"fails: {error!r}") from error
    return cells


def run(code: str, variables: dict[str, Any]) -> list[NotebookNode]:
    """What a notebook would show. A kernel would spend seconds on imports that the build has."""
    outputs, printed = [], io.StringIO()

    def display(*values: object) -> None:
        if text := printed.getvalue():
            outputs.append(new_output("stream", text=text))
            printed.seek(0)
            printed.truncate()
        for value in (each for each in values if each is not None):
            data = DisplayFormatter().format(value)[0]
            if isinstance(value, pd.DataFrame):  # in a kernel, use_language arranges this
                data["text/html"] = with_names(data["text/html"])
            outputs.append(new_output("display_data", data))

    statements = ast.parse(code).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    variables["display"] = display
    with redirect_stdout(printed):
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), variables)
        display(eval(ast.unparse(last), variables) if last else None)
    return outputs
