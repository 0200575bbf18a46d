"""The wheel works away from the clone. .ci/check-wheel repeats this in an empty environment."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder with the wheel installed in it. Its dependencies come from this environment."""
    dist, target = tmp_path_factory.mktemp("dist"), tmp_path_factory.mktemp("installed")
    # The wheel is made from the source archive, so this checks that nothing is missing there.
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", dist, ROOT]
    subprocess.run(build, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", target]
    subprocess.run([*pip, *dist.glob("precision_recall_book-*.whl")], check=True)
    return target


@pytest.fixture
def run(installed, tmp_path):
    def run_elsewhere(*command):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run_elsewhere


@pytest.fixture
def copy_book(run, installed):
    return lambda folder: run(next(installed.glob("*/precision-recall-book*")), folder)


def contents(folder):
    files = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in files
        if not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
    }


def test_the_wheel_installs_four_packages_and_nothing_else(installed):
    names = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert names - {"bin", "Scripts"} == {
        "helpers",
        "plain_tables",
        "coursework",
        "precision_recall_book",
    }


def test_helpers_imports_from_the_wheel_without_the_heavy_libraries(run, installed):
    code = (
        "import sys, helpers; print(helpers.__file__, {'sklearn', 'matplotlib'} & {*sys.modules})"
    )
    result = run(sys.executable, "-c", code)
    assert result.stdout.strip() == f"{installed / 'helpers' / '__init__.py'} set()", result.stderr


@pytest.mark.parametrize(
    "package", ["helpers", "plain_tables", "coursework", "precision_recall_book/assess"]
)
def test_the_wheel_has_every_file_of_a_package(installed, package):
    assert contents(installed / package) == contents(ROOT / package)


def test_an_assignment_can_be_released_from_the_wheel(run, tmp_path):
    result = run(sys.executable, "-m", "coursework", "release", "hw1", "--course", "course")
    assert (tmp_path / "course/release/hw1/hw1.ipynb").is_file(), result.stderr


def test_a_student_cannot_read_the_masters_in_a_wheel(run, installed):
    master = installed / "coursework/masters/hw1.ipynb"
    code = (
        "from coursework.marking.isolation import *\n"
        "with isolation([]) as access, start_kernel(access) as kernel:\n"
        f"    for path in {str(installed / 'helpers/ratio.py')!r}, {str(master)!r}:\n"
        "        print(kernel.run(Cell(f'open({path!r})')).error or 'opened')"
    )
    result = run(sys.executable, "-c", code)
    assert result.stdout.split() == ["opened", "PermissionError"], result.stderr


def test_the_command_copies_all_of_the_book_and_no_coursework(copy_book, tmp_path):
    result = copy_book("new/my book")
    assert result.returncode == 0, result.stderr
    copy = tmp_path / "new/my book"
    names = {path.name for path in copy.iterdir()}
    assert names == {"LICENSE", "_config.yml", "_toc.yml", "book", "notebooks"}
    for folder in ("book", "notebooks"):
        assert contents(copy / folder) == contents(ROOT / folder)


def test_the_command_fills_an_empty_folder(copy_book, tmp_path):
    assert copy_book(".").returncode == 0
    assert (tmp_path / "_toc.yml").read_bytes() == (ROOT / "_toc.yml").read_bytes()


@pytest.mark.parametrize("target", [".", "_toc.yml", "_toc.yml/book"])
def test_the_command_never_writes_over_anything(copy_book, tmp_path, target):
    (tmp_path / "_toc.yml").write_bytes(b"mine")
    result = copy_book(target)
    assert result.returncode == 1
    assert result.stderr.startswith("The book was not copied")
    assert contents(tmp_path) == {"_toc.yml": b"mine"}


def test_the_book_is_not_copied_into_itself(copy_book, installed):
    target = installed / "precision_recall_book/sources/book/copy"
    assert "inside the book's own sources" in copy_book(target).stderr
    assert not target.exists()
