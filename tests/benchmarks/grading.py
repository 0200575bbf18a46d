"""Time `python -m coursework grade` beside plain `nbgrader autograde`, on the same class.

python tests/benchmarks/grading.py [--submissions N]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nbgrader.api import Gradebook

from coursework.release import release
from tests.coursework.students import SEED, cell, gradebook_rows, hand_in, solved

TARGET = 1

NBGRADER_CONFIG = "c.ClearMarkScheme.enforce_metadata = False"


def timed(folder: Path, *command: str) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=200, metavar="N")
    ids = [f"s{number:04}" for number in range(parser.parse_args().submissions)]

    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        ours, plain = root / "ours", root / "plain"
        release(ours, "hw1", SEED)
        shutil.copytree(ours / "source", plain / "source")
        (plain / "nbgrader_config.py").write_text(NBGRADER_CONFIG)
        timed(plain, "nbgrader", "generate_assignment", "hw1")
        for number, student_id in enumerate(ids):
            notebook = solved(ours, "hw1", student_id)
            if number % 3 == 0:
                cell(notebook, "q3-answer").source += "\ngenuine_recall = genuine_precision"
            hand_in(root / "download" / f"{student_id}.ipynb", notebook)
            for each in notebook.cells:
                each.metadata.nbgrader.checksum = ""  # nbgrader fills in the real one
            hand_in(plain / "submitted" / student_id / "hw1" / "hw1.ipynb", notebook)

        print(f"Grading {len(ids)} submissions of hw1, twice.", flush=True)
        command = ("coursework", "grade", "hw1", "download", "--course", "ours")
        our_time = timed(root, *command)
        plain_time = timed(plain, "nbgrader", "autograde", "hw1")
        rerun_time = timed(root, *command)

        totals = {i: float(row["total"]) for i, row in gradebook_rows(ours).items()}
        with Gradebook(f"sqlite:///{plain / 'gradebook.db'}") as gradebook:
            if totals != {s.student_id: s.score for s in gradebook.assignment_submissions("hw1")}:
                sys.exit("The two graders disagree, so their times cannot be compared.")

    for name, seconds in (
        ("python -m coursework grade", our_time),
        ("nbgrader autograde", plain_time),
        ("grade again, nothing new", rerun_time),
    ):
        print(f"{name:28}{seconds:7.1f} s  ({seconds / len(ids):.2f} s each)")
    print(f"Ratio to nbgrader: {our_time / plain_time:.2f} (target: at most {TARGET})")


if __name__ == "__main__":
    main()
