"""Make a notebook carry the book's code, so that it runs on a host such as Colab after one upload.

The site does this to each chapter's download, and `release` to each assignment. The grader takes
the code out again.
"""

import base64
import copy
import inspect
import json
import re
import zlib
from pathlib import Path

from nbformat import NotebookNode, v4

import helpers
import plain_tables
from precision_recall_book.loader import load_book_code

PACKAGES = ["helpers", "plain_tables", "precision_recall_book"]
SUFFIXES = [".py", ".json", ".html", ".svg", ".po"]
IMPORTS_BOOK = re.compile(rf"^\s*(from|import) .*\b({'|'.join(PACKAGES)})\b", re.MULTILINE)

TITLE = "#@title Load the book's code (run this cell first)"
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # in Colab, and in JupyterLab
# Python's own "No module named 'helpers'" would send a student to install a stranger's package.
REMINDER = """\
try:  # a reminder, in case you skipped the folded cell
    __import__("helpers.ratio")
except ImportError:
    raise ImportError("First run the folded cell above, “Load the book's code”.") from None

"""
# Students' handouts are recognised by these lines, even if commented out, so never change one.
TITLE_OR_CALL = re.compile(r"(# ?)*(@title Load the book's code.*|load_book_code\(\)\s*)$")
START = re.compile(r'^[# \t]*(def load_book_code\(|packed_book_code = ")', re.MULTILINE)
END = """print("Ready. The book's code is in", folder)"""
# Indented, empty, or a piece of the packed code after a stray press of Enter.
INSIDE = re.compile(r'(# ?)?(  |\t|\s*$|[A-Za-z0-9+/=]*"$|[A-Za-z0-9+/]{80})')
OWN_CALL = re.compile(r"^(\s*)load_book_code\(\)(?=\s*(;|#|$))")


def book_files(with_assess: bool = True) -> dict[str, Path]:
    """The files that notebooks import, by their names on the import path."""
    tool = Path(__file__).parent
    folders = {Path(str(each.__file__)).parent: each.__name__ for each in (helpers, plain_tables)}
    files = {}
    if with_assess:  # but not the book's sources, which an installed copy has beside it
        files[f"{tool.name}/__init__.py"] = tool / "__init__.py"
        folders[tool / "assess"] = f"{tool.name}/assess"
    for folder, name in folders.items():
        for path in folder.rglob("*"):
            inner = path.relative_to(folder)
            if path.suffix in SUFFIXES and not any(part.startswith(".") for part in inner.parts):
                files[f"{name}/{inner.as_posix()}"] = path
    return dict(sorted(files.items()))


def imports_book(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(IMPORTS_BOOK.search(cell.source))


def with_book_code(notebook: NotebookNode, solutions: str = "") -> NotebookNode:
    """A copy with a folded cell that holds the packages which it, or its `solutions`, may need."""
    notebook = copy.deepcopy(notebook)
    texts = [solutions, *(cell.source for cell in notebook.cells)]
    source = _loader(with_assess=any("precision_recall_book" in text for text in texts))
    if first := next(filter(imports_book, notebook.cells), None):
        # A cell magic must stay on the first line, and an opening comment is often a title.
        first.source = re.sub(r"\A((%%|#).*\n)*", lambda top: top[0] + REMINDER, first.source)
    place = [cell.cell_type for cell in notebook.cells].index("code")
    notebook.cells.insert(place, v4.new_code_cell(source, id="book-code", metadata=FOLDED))
    return notebook


def without_book_code(source: str) -> str:
    """A cell's text without what `with_book_code` added, but with whatever a student added.

    It goes by lines, because a student may have copied, merged, split or commented out the cell.
    A line that only mentions the cell is the student's own.
    """
    kept = []
    is_inside = END in source and not START.search(source)  # the second half of a split cell
    for line in source.replace(REMINDER, "").split("\n"):
        is_inside = bool(START.match(line) or (is_inside and INSIDE.match(line)))
        if not (is_inside or TITLE_OR_CALL.match(line)):
            kept.append(OWN_CALL.sub(r"\1pass", line))  # its block may need a statement
    return "\n".join(kept)


def _loader(with_assess: bool) -> str:
    files = {name: path.read_text("utf-8") for name, path in book_files(with_assess).items()}
    packed = base64.b64encode(zlib.compress(json.dumps(files).encode(), 9)).decode()
    function = inspect.getsource(load_book_code).replace("PACKED", packed)
    return f"{TITLE}\n{function}\n\nload_book_code()"
