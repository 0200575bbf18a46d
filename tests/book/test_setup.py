"""The stylesheet's colours, the formula check, and what happens without a browser."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from helpers.palette import COLOUR, INK, TINT

BOOK = Path(__file__).parents[2] / "book"


def run_python(*arguments, **environment):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_the_site_uses_the_palette_of_the_figures():
    css = (BOOK / "_static/palette.css").read_text(encoding="utf-8")
    assert dict(re.findall(r"--([\w-]+): (#\w+);", css)) == {
        **{name.lower(): colour for name, colour in COLOUR.items()},
        **{f"{name.lower()}-tint": colour for name, colour in TINT.items()},
        "ink": INK,
    }
    icon = (BOOK / "_static/favicon.svg").read_text(encoding="utf-8")
    assert set(re.findall(r"#\w+", icon)) == set(COLOUR.values())


@pytest.mark.slow
def test_a_formula_that_cannot_be_converted_fails_a_strict_build(tmp_path):
    formulas = [r"\frac{1}{2} < 60\%", r"\nosuchcommand x", r"\begin{aligned} a &= b \end{aligned}"]
    (tmp_path / "index.rst").write_text("\n\n".join(f".. math:: {text}" for text in formulas))
    options = ["-C", "-W", "--keep-going", "-q", "-D", "extensions=mathml"]
    build = run_python(
        "sphinx", *options, tmp_path, tmp_path / "html", PYTHONPATH=str(BOOK / "_ext")
    )
    assert build.returncode != 0
    assert re.findall(r"cannot convert (\S+)", build.stderr) == [r"\nosuchcommand", "&"]


@pytest.mark.parametrize(("ci", "outcome"), [("", "1 skipped"), ("true", "1 error")])
def test_a_missing_browser_is_a_skip_at_home_and_a_failure_in_ci(tmp_path, ci, outcome):
    (tmp_path / "conftest.py").write_text("from tests.conftest import chromium")
    (tmp_path / "test_one.py").write_text("def test_one(chromium): ...")
    options = ["-ra", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
    environment = {"PATH": str(tmp_path), "PYTHONPATH": str(BOOK.parent), "CI": ci}
    run = run_python("pytest", tmp_path, *options, **environment)
    assert outcome in run.stdout
    assert "need a browser" in run.stdout
