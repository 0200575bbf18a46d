"""make creates .venv when it is missing, out of date or half installed, and at no other time."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

# Stands in for Python, so that nothing is downloaded. Its pip fails while "offline" exists.
PYTHON = """#!/bin/sh
case "$*" in
  "-m venv --clear .venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
  "-m pip install "*) echo install >> log; test ! -e offline ;;
esac
"""


@pytest.fixture
def make(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "Makefile", tmp_path)
    (tmp_path / "requirements.txt").write_text("one\n")
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)

    def run():
        """Whether make succeeded, and how many installs have been started so far."""
        result = subprocess.run(["make", "environment", "PYTHON=./python"], cwd=tmp_path)
        return result.returncode == 0, (tmp_path / "log").read_text().count("install")

    return run


def test_the_environment_is_made_once(make, tmp_path):
    assert make() == (True, 1)
    (tmp_path / "requirements.txt").touch()
    assert make() == (True, 1)


def test_changed_requirements_start_from_an_empty_environment(make, tmp_path):
    make()
    (tmp_path / ".venv/old").touch()
    (tmp_path / "requirements.txt").write_text("two\n")
    assert make() == (True, 2)
    assert not (tmp_path / ".venv/old").exists()


def test_an_unfinished_install_is_done_again(make, tmp_path):
    (tmp_path / "offline").touch()
    assert make() == (False, 1)
    (tmp_path / "offline").unlink()
    assert make() == (True, 2)
