import shutil
from unittest import mock

import pytest

from coursework.__main__ import main
from coursework.course import BOOK_ASSIGNMENTS
from coursework.marking.isolation import isolation
from coursework.release import release
from tests.coursework.students import SEED, gradebook_rows, without_kernels


@pytest.fixture(scope="session", autouse=True)
def quick_databases():
    """nbgrader spends seconds in a subprocess to find a label that only its upgrades read."""
    with mock.patch("nbgrader.api.get_alembic_version", return_value="tests"):
        yield


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A course with every assignment handed out. Do not change it: use `course`."""
    root = tmp_path_factory.mktemp("released")
    with without_kernels():
        for name in BOOK_ASSIGNMENTS:
            release(root, name, SEED)
    return root


@pytest.fixture(scope="session")
def released_in_japanese(tmp_path_factory):
    """The same, with the same seed. Do not change it: use `japanese`."""
    root = tmp_path_factory.mktemp("japanese")
    with without_kernels():
        for name in BOOK_ASSIGNMENTS:
            release(root, name, SEED, "ja")
    return root


@pytest.fixture
def japanese(released_in_japanese, tmp_path):
    return shutil.copytree(released_in_japanese, tmp_path / "統計学　演習")


@pytest.fixture
def course(released, tmp_path):
    return shutil.copytree(released, tmp_path / "Stats [50%] é")


@pytest.fixture
def no_kernel():
    with without_kernels():
        yield


@pytest.fixture(scope="session")
def isolated():
    """What a real, isolated kernel may read."""
    with isolation([]) as access:
        yield access


@pytest.fixture
def run(course, tmp_path, no_kernel):
    """Grade from a folder in `tmp_path`. Returns each student's total and status."""

    def run(*options, folder="in", name="hw1"):
        main(["grade", name, str(tmp_path / folder), "--course", str(course), *map(str, options)])
        rows = gradebook_rows(course, name)
        return {i: (row["total"], row["status"]) for i, row in rows.items()}

    return run
