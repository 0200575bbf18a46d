"""Run the site's downloads and a released assignment on a host that has nothing of the book's.

check-floors makes that host. Usage: try_hosted.py HOST_PYTHON SITE [--all]
"""

import re
import sys
import tempfile
from pathlib import Path
from unittest import mock

import nbformat
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from coursework.course import BOOK_ASSIGNMENTS
from coursework.grade import grade
from coursework.release import release
from precision_recall_book.hosted import imports_book
from tests.coursework.students import as_colab_saves, gradebook_rows, hand_in, solved

HOST, SITE, EVERYTHING = Path(sys.argv[1]).absolute(), Path(sys.argv[2]), "--all" in sys.argv
IS_BARE = """from importlib.util import find_spec
assert not any(map(find_spec, ["helpers", "coursework", "matplotlib_fontja", "nbgrader"]))"""
# Run it yourself once showed these lines, so readers have them in their own notebooks.
FROM_THE_ZIP = f"""import shutil, sys
shutil.unpack_archive({str(SITE.absolute() / "precision-recall-notebooks.zip")!r})
sys.path.insert(0, "precision-recall-notebooks/notebooks")
import helpers.plots, precision_recall_book.assess"""
NO_JAPANESE_FONT = """from matplotlib.font_manager import fontManager
fontManager.ttflist = [font for font in fontManager.ttflist if "DejaVu" in font.name]"""
IMPORT = re.compile(r"^(?:from \S+ import \([^)]*\)|from \S+ import .*|import .*)", re.MULTILINE)


class Host(AsyncKernelManager):
    # With -E, the kernel cannot find the book through PYTHONPATH.
    kernel_spec = KernelSpec(argv=[str(HOST), "-Em", "ipykernel", "-f", "{connection_file}"])


def run(notebook: NotebookNode) -> NotebookNode:
    """Run all the cells in a new kernel and an empty folder. A warning is a failure too."""
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, kernel_manager_class=Host).execute(cwd=folder)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    warnings = [output.text for output in outputs if output.get("name") == "stderr"]
    assert not warnings, warnings
    return notebook


def try_imports(chapters: list[NotebookNode]) -> None:
    """One kernel for all the chapters whose folded cells are the same."""
    imports: dict[str, list[str]] = {}
    for chapter in chapters:
        loader = next((cell.source for cell in chapter.cells if cell.id == "book-code"), "")
        assert loader or not any(map(imports_book, chapter.cells))
        code = "\n".join(cell.source for cell in chapter.cells if cell.cell_type == "code")
        imports.setdefault(loader, []).extend(IMPORT.findall(code))
    for loader, lines in imports.items():
        run(new_notebook(cells=list(map(new_code_cell, [IS_BARE, loader, "\n".join(lines)]))))


def try_assignment(name: str, folder: Path) -> None:
    course = folder / "course"
    with mock.patch("nbgrader.api.get_alembic_version", return_value="tests"):  # saves seconds
        release(course, name)
        saved = as_colab_saves(run(solved(course, name, "ab123")))
        grade(course, name, hand_in(folder / name / "ab123.ipynb", saved))
    row = gradebook_rows(course, name)["ab123"]
    assert (row["total"], row["status"]) == ("17", "needs marking: q7"), row


paths = sorted(SITE.glob("_sources/*/*.ipynb"))
chapters = {path.stem: nbformat.read(path, as_version=4) for path in paths}
try_imports(list(chapters.values()))
run(new_notebook(cells=[new_code_cell(FROM_THE_ZIP)]))
for name in chapters if EVERYTHING else ["10-your-own-predictions"]:
    run(chapters[name])
    print(name, "runs.", flush=True)
for name in chapters if EVERYTHING else ["08-how-sure"]:
    (path,) = SITE.glob(f"ja/_sources/*/{name}.ipynb")
    chapter = nbformat.read(path, as_version=4)
    chapter.cells.insert(0, new_code_cell(NO_JAPANESE_FONT))  # a missing letter would warn
    run(chapter)
    print(name, "runs in Japanese.", flush=True)
with tempfile.TemporaryDirectory() as scratch:
    for name in BOOK_ASSIGNMENTS if EVERYTHING else ["hw3"]:
        try_assignment(name, Path(scratch))
print("The downloads run on a bare host, and an assignment from there grades in full.")
