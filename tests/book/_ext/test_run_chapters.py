"""A build shows what a chapter prints today, and stops at a chapter that fails."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

pytestmark = pytest.mark.slow
EXTENSIONS = Path(__file__).parents[3] / "book/_ext"


def build(folder, code):
    cell = new_code_cell(code, outputs=[new_output("stream", text="stale output")])
    nbformat.write(new_notebook(cells=[cell]), folder / "index.ipynb")
    options = ["-C", "-q", "-Dextensions=myst_nb,run_chapters", "-Dnb_execution_mode=force"]
    command = [sys.executable, "-m", "sphinx", *options, folder, folder / "site" / "html"]
    environment = os.environ | {"PYTHONPATH": str(EXTENSIONS)}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_chapter_runs_once_in_its_own_folder_and_replaces_its_stored_output(tmp_path):
    in_two_pieces = "print(12 * 2, end='', flush=True); print(34 * 2)"
    built = build(tmp_path, f"open('runs.txt', 'a').write('x'); {in_two_pieces}")
    assert (built.returncode, built.stderr) == (0, "")
    page = (tmp_path / "site/html/index.html").read_text(encoding="utf-8")
    assert "2468" in page and "stale output" not in page
    assert (tmp_path / "runs.txt").read_text() == "x"


def test_a_failing_chapter_is_named_and_fails_the_build(tmp_path):
    failed = build(tmp_path, "1 / 0")
    assert failed.returncode != 0
    assert "index did not run" in failed.stderr and "ZeroDivisionError" in failed.stderr
