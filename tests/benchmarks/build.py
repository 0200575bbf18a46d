"""Time a cold build of the site against starting ten kernels that import the book's libraries.

Ten chapters need ten kernels, so that is the least that a build could cost.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).parents[2]
KERNELS = 10
TARGET = 2.0
IMPORTS = "import helpers, helpers.examples, helpers.plots, matplotlib.pyplot, sklearn.metrics"


def time_kernels(count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        NotebookClient(new_notebook(cells=[new_code_cell(IMPORTS)])).execute()
    return time.perf_counter() - start


def time_build() -> float:
    with TemporaryDirectory() as empty:
        options = ["--all", "-W", "--keep-going", "-n", "--quiet", "--path-output", empty]
        start = time.perf_counter()
        subprocess.run(["jupyter-book", "build", ROOT, *options], check=True, stdout=sys.stderr)
        return time.perf_counter() - start


def main() -> None:
    time_kernels(1)  # so that neither side pays for compiling modules or listing fonts
    kernels, build = time_kernels(KERNELS), time_build()
    ratio = build / kernels
    print(f"Starting {KERNELS} kernels: {kernels:.1f} s")
    print(f"Cold build: {build:.1f} s")
    print(
        f"Ratio: {ratio:.2f} (target: at most {TARGET:g}, {'met' if ratio <= TARGET else 'MISSED'})"
    )


if __name__ == "__main__":
    main()
