"""Run one rebuilt notebook, in a kernel and an empty folder of its own."""

import json
import logging
import os
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from coursework import checks
from coursework.rebuild import is_test, name_of

CELL_SECONDS = 10
IMPORT_SECONDS = 30  # a first import can be slow, through no fault of the student
MAX_TIMEOUTS = 5
MAX_CELL_OUTPUT = 200_000  # characters kept for the marker to see


class NotRun(Exception):
    """The notebook could not be run to its end. The message says why."""


@dataclass(frozen=True)
class Result:
    """What one question's hidden tests found."""

    marks: float
    hints: list[str]
    timed_out: bool  # which a busy machine can cause, so the next run tries again


def execute(
    notebook: NotebookNode, seed: str, student_id: str, own_numbers: bool
) -> dict[str, Result]:
    """Fill in the notebook's outputs, and return a result for each test cell."""
    context = {"seed": seed, "student_id": student_id, "own_numbers": own_numbers}
    environment = os.environ | {
        checks.CONTEXT: json.dumps(context),
        "PIP_NO_INDEX": "1",  # a forgotten "%pip install" must not change the others' libraries
    }
    runner = _Runner(notebook)
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    results = {}
    errors: list[str] = []  # since the last question
    timeouts = 0
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        runner.setup_kernel(cwd=folder, env=environment, **silent),
    ):
        for index, cell in enumerate(notebook.cells):
            error = runner.run(cell, index)
            errors += [error] if error else []
            timeouts += error == "CellTimeoutError"
            if timeouts > MAX_TIMEOUTS:
                raise NotRun(f"more than {MAX_TIMEOUTS} cells did not finish")
            if is_test(cell):
                results[name_of(cell)], errors = _result(cell, errors), []
    return results


def _result(cell: NotebookNode, errors: list[str]) -> Result:
    """Only what a test reports counts, so a warning or a stray print costs nothing."""
    shown = [output.get("data", {}) for output in cell.outputs]
    reports = [data[checks.RESULT] for data in shown if checks.RESULT in data]
    timed_out = "CellTimeoutError" in errors
    if not reports and not timed_out:
        raise NotRun(f"the tests of {name_of(cell)} broke ({', '.join(errors) or 'no result'})")
    marks, hints = (reports[-1]["marks"], list(reports[-1]["hints"])) if reports else (0, [])
    points = cell.metadata.nbgrader.points
    if timed_out:
        hints = [checks.ENDLESS]
    elif errors and marks < points:
        # An error also keeps good answers in its cell from being read.
        hints = [hint.replace(checks.UNANSWERED, checks.NOT_SET) for hint in hints]
        hints.insert(0, f"One of your cells stopped with {errors[0]}.")
    cell.outputs = [v4.new_output("stream", text="\n".join([f"{marks} of {points}", *hints]))]
    return Result(min(marks, points), hints, timed_out)


class _Runner(Execute):
    def __init__(self, notebook: NotebookNode) -> None:
        super().__init__(
            timeout_func=_seconds,
            iopub_timeout=CELL_SECONDS,  # how long an interrupted cell has to stop
            shutdown_kernel="immediate",
            record_timing=False,
            log=logging.Logger("nbclient", logging.CRITICAL),
        )
        self.nb = notebook
        self._shown: Counter[int] = Counter()
        self._error = ""

    def create_kernel_manager(self) -> AsyncKernelManager:
        # With no folders to search, "python3" is this Python and not one that the user installed.
        return AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))

    def run(self, cell: NotebookNode, index: int) -> str:
        """Run a cell, and return the name of its error if it has one."""
        self._error = ""
        try:
            self.execute_cell(cell, index)
        except DeadKernelError:
            raise NotRun("the kernel died") from None
        except CellTimeoutError:
            raise NotRun("a cell did not finish and could not be stopped") from None
        return self._error

    def on_cell_executed(self, **event: Any) -> None:
        self._error = event["execute_reply"]["content"].get("ename", "")

    def output(self, outputs: list[NotebookNode], message: Any, *where: Any) -> Any:
        """Keep text and pictures, up to a limit. HTML would run in the marker's page."""
        content, cell = message["content"], where[-1]
        if "data" in content:
            kept = ("text/plain", "image/png", checks.RESULT)
            content["data"] = {kind: data for kind, data in content["data"].items() if kind in kept}
        self._shown[cell] += len(str(content))
        if self._shown[cell] > MAX_CELL_OUTPUT and checks.RESULT not in content.get("data", {}):
            return None
        return super().output(outputs, message, *where)


def _seconds(cell: NotebookNode) -> int:
    return IMPORT_SECONDS if "import " in cell.source and not is_test(cell) else CELL_SECONDS
