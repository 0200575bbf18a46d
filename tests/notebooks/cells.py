"""Run one of a chapter's cells on other data, as a reader who copies it would."""

import contextlib
import io

import nbformat

from tests.notebooks.seeds import NOTEBOOKS


def run_cell(number, containing, names):
    """Run the one code cell that holds `containing` in `names`, and return what it prints."""
    [path] = NOTEBOOKS.glob(f"{number}-*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    [code] = [c.source for c in cells if c.cell_type == "code" and containing in c.source]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    return printed.getvalue()
