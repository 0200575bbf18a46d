import shutil

import pytest

from coursework.release import ASSIGNMENTS, release
from tests.grading.students import SEED


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """A course with every assignment handed out. Do not change it: use `course`."""
    root = tmp_path_factory.mktemp("released")
    for name in ASSIGNMENTS:
        release(root, name, SEED)
    return root


@pytest.fixture
def course(released, tmp_path):
    return shutil.copytree(released, tmp_path / "Stats [50%] é")
