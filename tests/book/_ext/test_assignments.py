"""The {assignment} directive, in a book of one page. ../test_assignment_pages.py reads the site."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import assignments
import pytest
from example_handout import SEED, example_cells
from nbclient import NotebookClient
from nbconvert.preprocessors import CoalesceStreamsPreprocessor
from nbformat.v4 import new_code_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from coursework.course import BOOK_ASSIGNMENTS, MASTERS
from coursework.course.folder import Course
from coursework.course.master import is_test


@pytest.fixture
def master(tmp_path, monkeypatch):
    """A copy of hw1's master, which the directive reads in its place."""
    monkeypatch.setattr(assignments, "MASTERS", tmp_path)
    return Path(shutil.copy(MASTERS / "hw1.ipynb", tmp_path))


@pytest.fixture
def build(tmp_path):
    """`build()` builds what has changed, and returns the page and the warnings."""
    source, out = tmp_path / "book", tmp_path / "out"
    source.mkdir()
    settings = {"extensions": ["myst_parser", "folding", "assignments"]}

    def build_book(name="hw1"):
        if not (page := source / "index.md").exists():
            page.write_text(f"# Page\n\n```{{assignment}} {name}\n```\n")
        warnings = io.StringIO()
        with docutils_namespace():
            Sphinx(source, None, out, out, "text", settings, None, warnings).build()
        return (out / "index.txt").read_text(encoding="utf-8"), warnings.getvalue()

    return build_book


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.slow
def test_an_edit_to_a_master_shows_in_the_next_build(master, build):
    assert "Count the outcomes" in build()[0]
    edit(master, "Count the outcomes", "Tally the outcomes")
    assert "Tally the outcomes" in build()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("END SOLUTION", "END SOLUTOIN", "is not as nbgrader needs it"),
        ("ConfusionMatrix(numbers.month", "ConfusionMatrix(numbers.moth", "hw1-q2-data"),
    ],
)
def test_a_faulty_master_is_refused_and_none_of_it_is_shown(master, build, old, new, cause):
    edit(master, old, new)
    page, warnings = build()
    assert cause in warnings and "Question" not in page


@pytest.mark.slow
def test_an_unknown_name_is_refused(build):
    assert "hw9 is not one of the book's assignments (hw1, hw2, hw3)" in build("hw9")[1]


def test_no_course_can_have_the_seed_of_the_example(tmp_path):
    assert Course.open_or_plan(tmp_path, "chosen").seed == "chosen"
    assert Course.open_or_plan(tmp_path, SEED).seed != SEED


@pytest.mark.slow
def test_the_outputs_are_those_of_a_real_kernel():
    def shown(cells):
        return [[output.get("text") or output.data for output in cell.outputs] for cell in cells]

    # Japanese comes last, because the kernel keeps the language that a cell chooses.
    pages = [*((name, "en") for name in BOOK_ASSIGNMENTS), ("hw3", "ja")]
    cells = [
        cell for name, code in pages for cell in example_cells(MASTERS / f"{name}.ipynb", code)
    ]
    cells = [cell for cell in cells if cell.cell_type == "code" and not is_test(cell)]
    notebook = new_notebook(cells=[new_code_cell(cell.source) for cell in cells])
    NotebookClient(notebook, shutdown_kernel="immediate").execute()
    CoalesceStreamsPreprocessor().preprocess(notebook, {})
    assert any(shown(cells)) and shown(cells) == shown(notebook.cells)


@pytest.mark.slow
def test_the_pages_need_none_of_the_graders_isolation():
    """Windows has neither library, and Python 3.15 has no nono."""
    code = "import sys; sys.modules.update(nono_py=None, pyseccomp=None); import example_handout; "
    code += "print([name for name in sys.modules if name.startswith('coursework.kernel')])"
    path = os.pathsep.join([str(Path(assignments.__file__).parent), *sys.path])
    result = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": path}, capture_output=True
    )
    assert result.stdout.strip() == b"[]", result.stderr
