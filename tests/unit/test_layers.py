"""Which module may import which."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import helpers

PACKAGE = Path(helpers.__file__).parent
# The hand-written metrics. Each module imports only those before it.
CORE = [
    *["palette", "tables", "messages", "ratio", "metrics", "averages"],
    *["columns", "labels", "arguments", "matrix", "report", "explanations", "review"],
    *["thresholds", "uncertainty"],
]


def imports(path):
    """Every name that a file imports, in full, even inside a function."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path.name} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("module", CORE)
def test_the_core_imports_downwards_and_never_its_own_oracle(module):
    names = list(imports(PACKAGE / f"{module}.py"))
    assert {name[1] for name in names if name[0] == "helpers"} <= set(CORE[: CORE.index(module)])
    libraries = {name[0] for name in names} - sys.stdlib_module_names
    assert libraries <= {"helpers", "numpy", "pandas", "scipy"}


def test_helpers_never_imports_coursework():
    packages = {name[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    assert "numpy" in packages and "coursework" not in packages


def test_importing_helpers_loads_neither_matplotlib_nor_scikit_learn():
    command = [sys.executable, "-c", "import sys, helpers; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split())
    assert "helpers.report" in loaded
    assert not loaded & {"matplotlib", "sklearn"}


def test_every_released_name_is_kept():
    released = {
        *["Ratio", "Counts", "ConfusionMatrix", "Report", "explain", "second_look"],
        *["threshold_table", "average_precision", "roc_auc", "wilson_interval", "mcnemar"],
        *["read_predictions", "show_problems"],
    }
    assert released <= set(helpers.__all__) <= set(dir(helpers))
