"""make creates .venv when it is missing, out of date or half installed, and at no other time."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

# Stands in for Python and for uv, so that nothing is downloaded. An installer fails while a file
# such as "uv-offline" exists, and otherwise logs the list that it was given.
PYTHON = """#!/bin/sh
for list; do :; done
case "$*" in
  "-m venv --clear .venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
  "-m pip install "*" uv=="*) cp "$0" .venv/bin/uv ;;
  "-m pip install "*) test ! -e pip-offline && echo "pip:$list" >> log ;;
  "--quiet pip install "*) test ! -e uv-offline && echo "uv:$list" >> log ;;
esac
"""
READERS, TOOLS = "uv:requirements.txt", "uv:requirements-dev.txt"


@pytest.fixture
def make(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "Makefile", tmp_path)
    (tmp_path / "requirements.txt").write_text("one\n")
    (tmp_path / "requirements-dev.txt").write_text("tool\n")
    (tmp_path / "python").write_text(PYTHON)
    (tmp_path / "python").chmod(0o755)

    def run(*arguments):
        """The lists that this run installed, or None if it failed."""
        (tmp_path / "log").write_text("")
        result = subprocess.run(["make", *arguments, "PYTHON=./python"], cwd=tmp_path)
        return None if result.returncode else (tmp_path / "log").read_text().split()

    return run


def test_the_environment_is_made_once(make, tmp_path):
    assert make("environment") == [READERS]
    (tmp_path / "requirements.txt").touch()
    assert make("environment") == []


def test_the_tools_are_added_once_and_only_when_asked_for(make):
    assert make("environment") == [READERS]
    assert make("dev-environment") == [TOOLS]
    assert make("dev-environment") == make("environment") == []


@pytest.mark.parametrize(
    "target", ["book", "lab", "refresh", "quick", "test", "lint", "pdf", "bench"]
)
def test_only_the_targets_that_use_the_tools_install_them(make, capfd, target):
    make("--dry-run", target)
    is_for_readers = target in ("book", "lab", "refresh")
    assert ("requirements-dev.txt" not in capfd.readouterr().out) == is_for_readers


def test_changed_requirements_start_from_an_empty_environment(make, tmp_path):
    make("dev-environment")
    (tmp_path / ".venv/old").touch()
    (tmp_path / "requirements.txt").write_text("two\n")
    assert make("dev-environment") == [READERS, TOOLS]
    assert not (tmp_path / ".venv/old").exists()


def test_pip_installs_where_uv_cannot(make, tmp_path):
    (tmp_path / "uv-offline").touch()
    assert make("environment") == ["pip:requirements.txt"]


def test_an_unfinished_install_is_done_again(make, tmp_path):
    (tmp_path / "uv-offline").touch()
    (tmp_path / "pip-offline").touch()
    assert make("environment") is None
    (tmp_path / "uv-offline").unlink()
    assert make("environment") == [READERS]
