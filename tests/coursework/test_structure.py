"""Work moves one way through the grader, and imports follow it."""

from pathlib import Path

import pytest

import coursework
from tests.helpers.test_layers import imports

PACKAGE = Path(coursework.__file__).parent
LAYERS = [
    *["words", "notes", "kernel", "checks", "course", "lms", "intake", "marking", "ledger"],
    *["outputs", "migration", "imports", "trial", "grade", "release", "commands", "__main__"],
]


def used_by(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/*.py")]
    return {name[1] for path in paths for name in imports(path) if name[0] == "coursework"}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    assert used_by(layer) <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_every_module_has_a_layer():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} == {*LAYERS, "__init__"}


def test_the_kernel_imports_nothing_else_of_the_grader():
    assert used_by("kernel") == {"kernel"}
