"""What a master's students must import, compared with what a handout carries and a host has."""

import ast
import contextlib
import sys

from IPython.core.inputtransformer2 import TransformerManager

from coursework.course.master import Master
from coursework.words import translate
from precision_recall_book.hosted import PACKAGES, without_book_code

# The libraries that the book itself expects a hosted notebook to have.
ON_A_HOST = {"IPython", "babel", "jinja2", "numpy", "openpyxl", "pandas", "scipy", "sklearn"}
ON_A_HOST |= {"matplotlib", "matplotlib_inline", "mpl_toolkits"}


def check_imports(master: Master) -> None:
    """Refuse a cell that could never run for a student, or that `release` adds by itself."""
    for cell in master.notebook.cells:
        if without_book_code(cell.source) != cell.source:
            raise master.refusal(
                cell,
                translate(
                    "has lines that release adds by itself: the folded cell “Load the book's "
                    "code”, or the reminder to run it. Delete those lines."
                ),
            )
    for name, code in master.solved_code.items():
        if "coursework" in _imported(code):
            raise master.refusal(
                master.cells[name],
                translate(
                    "imports coursework, which students never get, because it holds the "
                    "solutions. Move the import below ### BEGIN HIDDEN TESTS."
                ),
            )


def not_carried(master: Master) -> list[str]:
    """The libraries that students need, which neither the handout nor every host has."""
    imported = {name for code in master.solved_code.values() for name in _imported(code)}
    return sorted(imported - {*PACKAGES, *ON_A_HOST, *sys.stdlib_module_names})


def _imported(code: str) -> set[str]:
    names = []
    with contextlib.suppress(SyntaxError):  # the trial reports that, with its cause
        for node in ast.walk(ast.parse(TransformerManager().transform_cell(code))):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return {name.partition(".")[0] for name in names}
