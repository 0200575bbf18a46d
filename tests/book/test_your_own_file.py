"""Chapter 10 runs on a reader's file when only its settings are changed."""

from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
import pytest

CHAPTER = Path(__file__).parents[2] / "notebooks/10-your-own-predictions.ipynb"
AWKWARD = [
    f"{stem} {n}" for stem in ["適合率", "$5 to $10", "_a<b", "long " * 12] for n in range(15)
]


@pytest.fixture
def run_on(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw() or plt.close("all"))
    plt.switch_backend("agg")

    def run(columns, **settings):
        pd.DataFrame(columns).to_csv(tmp_path / "mine.csv")
        cells = nbformat.read(CHAPTER, as_version=4).cells
        first, *rest = [cell.source for cell in cells if cell.cell_type == "code"]
        names = {}
        exec(first, names)
        names.update(PATH=tmp_path / "mine.csv", **settings)
        for source in rest:
            exec(source, names)
        return names["report"], capsys.readouterr().out

    return run


pytestmark = pytest.mark.filterwarnings("error")


def test_sixty_awkward_classes_with_one_never_predicted(run_on):
    report, printed = run_on({"truth": AWKWARD, "predicted": [AWKWARD[1], *AWKWARD[1:]]})
    assert report.matrix.accuracy.fraction == "59/60"
    assert "really 適合率 0, predicted 適合率 1: 1, at [0]" in printed


def test_a_perfect_model(run_on):
    _, printed = run_on({"y_true": [0, 1, 1], "y_pred": [0, 1, 1]})
    assert "0 mistakes" in printed


@pytest.mark.parametrize(("positive", "doubted"), [(1, False), (0, True)])
def test_scores_for_the_wrong_class_are_pointed_out(run_on, positive, doubted):
    columns = {"truth": [0, 0, 1, 1], "predicted": [0, 0, 0, 1], "p": [0.1, 0.2, 0.4, 0.9]}
    _, printed = run_on(columns, SCORE="p", POSITIVE=positive)
    assert ("worse than guessing" in printed) == doubted
    assert ("average precision 1.00" in printed) != doubted
