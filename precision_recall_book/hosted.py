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
from functools import cache
from pathlib import Path

from nbformat import NotebookNode, v4

import helpers
import plain_tables
from precision_recall_book.font import embedded_font
from precision_recall_book.loader import load_book_code
from precision_recall_book.translation.catalogue import Catalogue
from precision_recall_book.translation.code import translate_code
from precision_recall_book.translation.messages import Message, Translate

PACKAGES = ["helpers", "plain_tables", "precision_recall_book"]
SUFFIXES = [".py", ".json", ".html", ".svg", ".po"]
IMPORTS_BOOK = re.compile(rf"^\s*(from|import) .*\b({'|'.join(PACKAGES)})\b", re.MULTILINE)

CHOSEN_LANGUAGE = re.compile(r'^use_language\("(\w+)"', re.MULTILINE)
DRAWS = re.compile(r"\b(matplotlib|plots)\b")
FONT = "helpers/plots/embedded.ttf"

TITLE = "Load the book's code (run this cell first)"
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}  # in Colab, and in JupyterLab
# Python's own "No module named 'helpers'" would send a student to install a stranger's package.
REMINDER = """\
try:  # a reminder, in case you skipped the folded cell
    __import__("helpers.ratio")
except ImportError:
    raise ImportError("First run the folded cell above, “Load the book's code”.") from None

"""
# Students' handouts are recognised by these lines, even if commented out, so never change one.
# Only their comments and strings may differ, as they do in a translation.
TITLE_OR_CALL = re.compile(
    r"(# ?)*(@title (Load the book's code.*|.* load_book_code\s*)|load_book_code\(\)\s*)$"
)
ANY_REMINDER = re.compile(
    r'try:  # .*\n    __import__\("helpers.ratio"\)\nexcept ImportError:\n    raise .*\n\n'
)
START = re.compile(r'^[# \t]*(def load_book_code\(|packed_book_code = ")', re.MULTILINE)
END = re.compile(r"""^(# ?)?    print\(".*", folder\)$""", re.MULTILINE)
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


def with_book_code(notebook: NotebookNode, solutions: str = "", letters: str = "") -> NotebookNode:
    """A copy with a folded cell that holds the packages which it, or its `solutions`, may need.

    The cell speaks the language that the notebook chooses. For Japanese figures it also holds a
    font, with the letters in the notebook's code and any other `letters`.
    """
    notebook = copy.deepcopy(notebook)
    text = "\n".join([solutions, *(cell.source for cell in notebook.cells)])
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    language = chosen[1] if (chosen := CHOSEN_LANGUAGE.search(code)) else "en"
    is_drawn = language == "ja" and bool(DRAWS.search(code + solutions))
    drawn = frozenset(code + solutions + letters if is_drawn else "")
    catalogue = Catalogue(Path(__file__).with_name(f"hosted.{language}.po"))
    source, reminder = cell_texts(lambda message: catalogue.current(message) or message.english)
    source = source.replace("PACKED", _packed("precision_recall_book" in text, drawn))
    if first := next(filter(imports_book, notebook.cells), None):
        # A cell magic must stay on the first line, and an opening comment is often a title.
        first.source = re.sub(r"\A((%%|#).*\n)*", lambda top: top[0] + reminder, first.source)
    place = [cell.cell_type for cell in notebook.cells].index("code")
    notebook.cells.insert(place, v4.new_code_cell(source, id="book-code", metadata=FOLDED))
    return notebook


def without_book_code(source: str) -> str:
    """A cell's text without what `with_book_code` added, but with whatever a student added.

    It goes by lines, because a student may have copied, merged, split or commented out the cell.
    A line that only mentions the cell is the student's own.
    """
    kept = []
    # The second half of a split cell has the function's end, but not its start.
    is_inside = bool(END.search(source)) and not START.search(source)
    for line in ANY_REMINDER.sub("", source).split("\n"):
        is_inside = bool(START.match(line) or (is_inside and INSIDE.match(line)))
        if not (is_inside or TITLE_OR_CALL.match(line)):
            kept.append(OWN_CALL.sub(r"\1pass", line))  # its block may need a statement
    return "\n".join(kept)


def cell_texts(translate: Translate) -> tuple[str, str]:
    """The folded cell, without what it carries, and the reminder."""
    title = translate(Message(TITLE, "the cell's title", "plain"))
    title += "" if title == TITLE else " load_book_code"  # by which the grader knows it
    function = translate_code(inspect.getsource(load_book_code), translate, "loader.py")
    source = f"#@title {title}\n{function}\n\nload_book_code()"
    return source, translate_code(REMINDER, translate, "the reminder")


def _packed(with_assess: bool, letters: frozenset[str]) -> str:
    texts = {name: path.read_text("utf-8") for name, path in book_files(with_assess).items()}
    fonts = {FONT: _font(letters | set(texts["helpers/words/ja.po"]))} if letters else {}
    return base64.b64encode(zlib.compress(json.dumps([texts, fonts]).encode())).decode()


@cache
def _font(letters: frozenset[str]) -> str:
    return base64.b64encode(embedded_font("".join(letters))).decode()
