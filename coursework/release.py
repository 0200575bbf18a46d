"""Turn a master into the students' copy, with nbgrader's own steps."""

import json
import re
from pathlib import Path

from nbformat import NotebookNode, ValidationError
from nbgrader import preprocessors
from nbgrader.api import Gradebook

from coursework.course import Assignment, CourseError, load_notebook, save_notebook

MASTERS = Path(__file__).parent / "masters"
ASSIGNMENTS = sorted(path.stem for path in MASTERS.glob("*.ipynb"))


def release(root: Path, name: str, seed: str | None = None) -> Path:
    """Write the students' copy and return its path.

    The course keeps its own copy of the master, and only that copy is used from then on.
    """
    assignment = Assignment.create(root, name, seed)
    if not assignment.master.exists():
        master = load_notebook(MASTERS / f"{name}.ipynb")
        for cell in master.cells:
            cell.source = cell.source.replace('"COURSE SEED"', json.dumps(assignment.seed))
        save_notebook(assignment.master, master)
    with Gradebook(assignment.database) as gradebook:
        gradebook.update_or_create_assignment(name)

    notebook = load_notebook(assignment.master)
    resources = {"nbgrader": {"assignment": name, "notebook": name, "db_url": assignment.database}}
    try:
        for step in (
            preprocessors.CheckCellMetadata(),
            preprocessors.SaveCells(),
            preprocessors.LockCells(),
            preprocessors.ClearOutput(),
        ):
            step.preprocess(notebook, resources)
        save_notebook(assignment.released, for_students(notebook))
    except (RuntimeError, ValidationError) as error:
        raise CourseError(f"nbgrader cannot use {assignment.master}: {error}") from None
    return assignment.released


def for_students(notebook: NotebookNode) -> NotebookNode:
    """Take the solutions, hidden tests and mark scheme out of a master, in place."""
    for step in (
        preprocessors.ClearSolutions(code_stub={"python": ""}),  # masters have their own `...`
        preprocessors.ClearHiddenTests(),
        preprocessors.ClearMarkScheme(enforce_metadata=False),
    ):
        step.preprocess(notebook, {})
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^ +\n", "", cell.source).rstrip()
    return notebook
