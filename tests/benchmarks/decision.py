"""Time precision-recall-report on a million rows and on ten million, with two models."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

MILLION = 1_000_000
COMMON = ["--positive", "fraud", "--segment", "region"]
WORK = {
    "Two columns of predictions": ["--predicted", "old", "new"],
    "Two columns of scores, and a goal": ["--score", "p_old", "p_new", "--goal", "recall=0.9"],
    "The same, with no groups": [
        "--score",
        "p_old",
        "p_new",
        "--goal",
        "cost=5",
        "--group",
        "none",
    ],
}


def write(path, rows):
    import numpy as np
    import pandas as pd

    random = np.random.RandomState(0)
    truth, customer = random.rand(rows) < 0.2, random.randint(rows // 100, size=rows)
    columns = {"id": [f"{row:07}" for row in range(rows)], "customer_id": customer}
    columns |= {"region": customer % 8, "truth": np.where(truth, "fraud", "honest")}
    for name, skill in [("old", 2.0), ("new", 2.2)]:
        odds = skill * (truth - 0.7) + random.randn(rows) + random.randn(rows // 100)[customer] / 2
        columns[name] = np.where(odds >= 0, "fraud", "honest")
        columns[f"p_{name}"] = 1 / (1 + np.exp(-odds))
    pd.DataFrame(columns).to_csv(path, index=False)


def run(path, options):
    """Clock time and peak memory of the whole process, with its start and its three files."""
    command = [sys.executable, "-m", "precision_recall_book.assess", path, "--out", path.parent]
    start = time.perf_counter()
    child = subprocess.Popen(
        [*command, *COMMON, *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    assert status == 0
    assert json.loads(path.with_name(f"{path.stem}-results.json").read_text())["better"]
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    print("| Work | A million rows | Memory | Under 15 s and 1 GB | Ten million | Ratio |")
    print("|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        small, large = paths = [Path(folder, f"{rows}.csv") for rows in (MILLION, 10 * MILLION)]
        for path in paths:  # in another process, because a child inherits this one's peak memory
            subprocess.run([sys.executable, __file__, path], check=True)
        for work, options in WORK.items():
            (short, memory), (long, _) = (run(path, options) for path in (small, large))
            met = "yes" if short < 15 and memory < 1000 else "**no**"
            cells = [f"{short:.1f} s", f"{memory:.0f} MB", met, f"{long:.0f} s"]
            print(f"| {work} | {' | '.join(cells)} | {long / short:.1f} |", flush=True)


if __name__ == "__main__":
    write(sys.argv[1], int(Path(sys.argv[1]).stem)) if sys.argv[1:] else main()
