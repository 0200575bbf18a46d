import contextlib
import functools
import io
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

from tests.notebooks.cells import cells_of

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(ROOT.glob("notebooks/*.ipynb"))


@pytest.fixture(params=CHAPTERS, ids=lambda path: path.stem)
def chapter(request):
    return nbformat.read(request.param, as_version=4)


@pytest.fixture(params=[*CHAPTERS, *ROOT.glob("book/*.ipynb")], ids=lambda path: path.stem)
def notebook(request):
    """A chapter, or another page that is executed."""
    return nbformat.read(request.param, as_version=4)


@pytest.fixture(scope="session")
def names_in():
    """`names_in("11")` runs that chapter's code cells once, with no kernel, and gives its names."""

    @functools.cache
    def run(number):
        names = {"display": print}
        plt.switch_backend("agg")
        for cell in cells_of(number):
            if cell.cell_type == "code":
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(cell.source, names)
                plt.close("all")
        return names

    return run
