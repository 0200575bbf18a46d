"""What all tests share. It is here, above tests/, to reach the notebooks and doctests too."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock


def pytest_addoption(parser):
    parser.addoption("--site", type=Path, help="test this built site, and do not build one")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make quick` leaves out whatever needs a kernel, a browser or a build."""
    for item in items:
        if item.path.suffix == ".ipynb" or {"site", "chromium"} & {
            *getattr(item, "fixturenames", [])
        }:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """The imported libraries are here to stay, so spare the garbage collector their objects."""
    gc.freeze()


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """`made_once(name, make)` gives a folder that `make(folder)` filled, once for all workers."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def folder_of(name, make):
        folder, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                done.touch()
        return folder

    return folder_of
