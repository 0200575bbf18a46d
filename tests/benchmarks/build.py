"""Time cold builds of the site, in English alone and in every edition, against starting kernels.

Each chapter needs a kernel that imports the book's libraries, so no build could cost less.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

ROOT = Path(__file__).parents[2]
KERNELS = len([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("book/*.ipynb")])
IMPORTS = "import helpers, helpers.examples, helpers.plots, matplotlib.pyplot, sklearn.metrics"


def time_kernels(count: int) -> float:
    start = time.perf_counter()
    for _ in range(count):
        NotebookClient(new_notebook(cells=[new_code_cell(IMPORTS)])).execute()
    return time.perf_counter() - start


def time_build(*, english_only: bool) -> float:
    environment = os.environ | {"ENGLISH_ONLY": "1" if english_only else ""}
    with TemporaryDirectory() as empty:
        options = ["--all", "-W", "--keep-going", "-n", "--quiet", "--path-output", empty]
        command = ["jupyter-book", "build", ROOT, *options]
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=sys.stderr, env=environment)
        seconds = time.perf_counter() - start
        assert Path(empty, "_build/html/ja/index.html").exists() != english_only
        return seconds


def compare(name: str, ratio: float, target: float) -> None:
    verdict = "met" if ratio <= target else "MISSED"
    print(f"{name}: {ratio:.2f} (target: at most {target:g}, {verdict})")


def main() -> None:
    time_kernels(1)  # so that neither side pays for compiling modules or listing fonts
    kernels = time_kernels(KERNELS)
    english, both = time_build(english_only=True), time_build(english_only=False)
    print(f"Starting {KERNELS} kernels: {kernels:.1f} s")
    print(f"Cold build, English alone: {english:.1f} s")
    print(f"Cold build, both editions: {both:.1f} s")
    compare("English alone, against the kernels", english / kernels, 2)
    compare("Both editions, against the kernels", both / kernels, 2)
    compare("Both editions, against English alone", both / english, 1.5)


if __name__ == "__main__":
    main()
