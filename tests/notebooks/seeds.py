"""Run a chapter's own cells with other seeds, so that no lesson rests on a lucky draw."""

import contextlib
import io
import re
from types import SimpleNamespace

import pytest

from tests.notebooks.cells import cells_of

OTHER_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 5)]
SEED = re.compile(r"(?<=RandomState\()0|(?<=random_state=)0")


def with_seed(number, seed):
    """The names that a chapter defines when its seeds are replaced. Hidden drawing is skipped."""
    cells = [
        cell.source
        for cell in cells_of(number)
        if cell.cell_type == "code" and "hide-input" not in cell.metadata.get("tags", [])
    ]
    code, replaced = SEED.subn(str(seed), "\n".join(cells))
    assert replaced, "the chapter has no seed to replace"
    names = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code, names)
    return SimpleNamespace(**names)
