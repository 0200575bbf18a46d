"""Which module may import which."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import helpers

PACKAGE = Path(helpers.__file__).parent
# Each module or folder imports only itself and those before it.
LAYERS = [
    *["words", "palette", "_checks", "_display", "ratio", "metrics", "averages", "matrix"],
    *["report", "thresholds", "uncertainty", "explanations", "review", "_files"],
]
# These alone may use scikit-learn, which the hand-written metrics are checked against.
EXTRAS = ["examples", "variants", "plots"]
STAGES = [
    *["sentences", "header", "cells", "probabilities", "layout", "cases"],
    *["counts", "rows", "predictions"],
]


def imports(path):
    """Every name that a file imports, in full, even inside a function."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path.name} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_downwards_and_never_its_own_oracle(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/*.py")]
    names = [name for path in paths for name in imports(path)]
    assert paths
    below = LAYERS[: LAYERS.index(layer) + 1]
    assert {name[1] for name in names if name[0] == "helpers"} <= set(below)
    libraries = {name[0] for name in names} - sys.stdlib_module_names
    assert libraries <= {"helpers", "numpy", "pandas", "scipy", "plain_tables", "babel", "IPython"}


def test_every_module_has_a_layer():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} == {*LAYERS, *EXTRAS, "__init__"}


@pytest.mark.parametrize("stage", STAGES)
def test_a_file_never_goes_back_to_an_earlier_stage(stage):
    names = imports(PACKAGE / "_files" / f"{stage}.py")
    used = {name[2] for name in names if name[:2] == ["helpers", "_files"]}
    assert used <= set(STAGES[: STAGES.index(stage)])


def test_the_table_reader_knows_nothing_of_those_who_use_it():
    paths = list((PACKAGE.parent / "plain_tables").glob("*.py"))
    libraries = {name[0] for path in paths for name in imports(path)} - sys.stdlib_module_names
    assert libraries == {"plain_tables", "pandas", "openpyxl"}


def test_helpers_never_imports_the_tools_that_use_it():
    packages = {name[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    assert "numpy" in packages and not packages & {"coursework", "precision_recall_book"}


def test_importing_helpers_loads_neither_matplotlib_nor_scikit_learn():
    command = [sys.executable, "-c", "import sys, helpers; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split())
    assert "helpers.report" in loaded
    assert not loaded & {"matplotlib", "sklearn"}
