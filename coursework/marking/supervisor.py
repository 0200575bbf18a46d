"""The grader's end of a kernel: start it in an empty folder, watch its limits, and end it."""

import builtins
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import psutil

from coursework.course.files import from_json
from coursework.kernel.answers import Answer
from coursework.kernel.messages import DISK_MB, MAX_THREADS, MEMORY_MB, Access, Cell, CellResult
from coursework.notes import CourseError, Kind

CELL_SECONDS = 10
IMPORT_SECONDS = 30  # a first import can be slow, through no fault of the student
STOP_SECONDS = 5  # how long interrupted code has to stop
START_SECONDS = 120
WATCH_SECONDS = 0.05
MAX_REPLY_BYTES = 4_000_000
BLOCK_BYTES = 4096  # the least that a file takes on a disk

START = "import sys; sys.path[:] = sys.argv[1:]; import coursework.kernel.serve as k; k.serve()"
NEEDED_TO_START = ["SYSTEMROOT", "LD_LIBRARY_PATH"]  # by some installations of Python
SETTINGS = {
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",  # without isolation, a forgotten %pip must not change the libraries
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}

Reply = TypeVar("Reply", Answer, CellResult)


class KernelLost(Exception):
    """Some code ended the kernel, or had to be ended with it."""

    def __init__(self, cause: Kind) -> None:
        self.cause = cause


class KernelFailed(CourseError):
    """A kernel did not start, which is never a student's doing."""


@contextmanager
def start_kernel(access: Access) -> Iterator["Kernel"]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ThreadPoolExecutor(1) as messenger,
    ):
        kernel = Kernel(Path(folder), messenger)
        try:
            kernel.begin(access)
            yield kernel
        finally:
            kernel.end()


class Kernel:
    """A kernel's process. A student's code can forge its replies, so they are validated."""

    def __init__(self, folder: Path, messenger: ThreadPoolExecutor) -> None:
        self._folder, self._messenger = folder, messenger
        variables = {name: os.environ[name] for name in NEEDED_TO_START if name in os.environ}
        variables |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], str(folder)) | SETTINGS
        # The current folder could hold a student's file with the name of a library.
        path = [entry for entry in sys.path if Path(entry).resolve() != Path.cwd()]
        self._process = psutil.Popen(
            [sys.executable, "-s", "-B", "-c", START, str(Path(__file__).parents[2]), *path],
            cwd=folder,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # so that it has no terminal
        )

    def begin(self, access: Access) -> None:
        try:
            self._exchange(access, START_SECONDS)
        except KernelLost:
            self._kill()
            said = self._process.stderr.read().decode(errors="replace").strip().splitlines()
            raise KernelFailed(
                f"Python did not start ({said[-1] if said else 'no reply'})."
            ) from None

    def end(self) -> None:
        self._kill()
        for pipe in self._process.stdin, self._process.stdout, self._process.stderr:
            with suppress(OSError):  # a request may be left unsent
                pipe.close()

    def run(self, cell: Cell) -> CellResult:
        seconds = IMPORT_SECONDS if "import " in cell.code else CELL_SECONDS
        result = self._ask(CellResult, "run", (cell,), seconds)
        if result.limit in ("memory", "disk"):  # restart, to free the space for later cells
            raise KernelLost(Kind.OUT_OF_MEMORY if result.limit == "memory" else Kind.OUT_OF_DISK)
        return result

    def value(self, name: str) -> Answer:
        return self._ask(Answer, "value", (name,), CELL_SECONDS)

    def call(self, name: str, arguments: tuple[Any, ...]) -> Answer:
        return self._ask(Answer, "call", (name, arguments), CELL_SECONDS)

    def _ask(self, shape: type[Reply], action: str, arguments: object, seconds: int) -> Reply:
        line = self._exchange((action, arguments, seconds), seconds + STOP_SECONDS)
        try:
            reply = from_json(line, shape)
        except (ValueError, RecursionError):
            raise KernelLost(Kind.ENDED_KERNEL) from None
        # An error's name reaches the feedback, so it must not be able to carry a hidden test case.
        is_known = not reply.error or reply.error in vars(builtins)
        return reply if is_known else replace(reply, error="Exception")

    def _exchange(self, request: object, seconds: float) -> bytes:
        deadline = time.monotonic() + seconds
        sending = self._messenger.submit(self._send, pickle.dumps(request))
        while not wait([sending], WATCH_SECONDS).done:
            self._check_limits()
            if time.monotonic() > deadline:
                raise KernelLost(Kind.COULD_NOT_BE_STOPPED)
        self._check_limits()
        if not sending.result():
            raise KernelLost(Kind.ENDED_KERNEL)
        return sending.result()

    def _send(self, request: bytes) -> bytes:
        with suppress(OSError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
        return self._process.stdout.readline(MAX_REPLY_BYTES)

    def _check_limits(self) -> None:
        with suppress(psutil.Error):  # it has just ended
            if self._process.memory_info().rss > MEMORY_MB * 10**6:
                raise KernelLost(Kind.OUT_OF_MEMORY)
            if self._process.num_threads() > MAX_THREADS:
                raise KernelLost(Kind.TOO_MANY_THREADS)
        if _bytes_in(self._folder) > DISK_MB * 10**6:
            raise KernelLost(Kind.OUT_OF_DISK)

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for process in [*self._process.children(recursive=True), self._process]:
                process.kill()
        self._process.wait()


def _bytes_in(folder: Path) -> float:
    """A folder that cannot be measured counts as too large."""
    total, waiting = 0, [str(folder)]
    while waiting:
        try:
            for entry in list(os.scandir(waiting.pop())):
                total += max(entry.stat(follow_symlinks=False).st_size, BLOCK_BYTES)
                waiting += [entry.path] if entry.is_dir(follow_symlinks=False) else []
        except FileNotFoundError:
            continue
        except OSError:
            return float("inf")
    return total
