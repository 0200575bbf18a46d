"""Read a chapter's cells, and run one on other data, as a reader who copies it would."""

import contextlib
import io
import re
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CODE_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)  # in a solution or a recipe


def cells_of(number):
    [path] = NOTEBOOKS.glob(f"{number}-*.ipynb")
    return nbformat.read(path, as_version=4).cells


def run_cell(number, containing, names):
    """Run the one code cell that holds `containing` in `names`, and return what it prints."""
    [code] = [
        c.source for c in cells_of(number) if c.cell_type == "code" and containing in c.source
    ]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    return printed.getvalue()
