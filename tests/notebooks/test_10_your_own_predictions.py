"""Chapter 10's cell for the reader's file, its recipes, and its claims on other data."""

import re
from pathlib import Path

import pandas as pd
import pytest

from helpers import Ratio, difference_interval
from helpers.examples import card_payments
from precision_recall_book.assess import assess
from tests.notebooks.cells import cells_of

ROOT = Path(__file__).parents[2]


def recall(cases, **options):
    return assess(cases, positive="fraud", **options).to_dict()["models"]["predicted"]["recall"]


def test_only_the_path_needs_changing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"truth": [0, 0, 1, 1], "predicted": [0, 0, 0, 1]}).to_csv("mine.csv")
    (cell,) = (cell for cell in cells_of("10") if "parameters" in cell.metadata.get("tags", []))
    shown = []
    exec(cell.source.replace("None", '"mine.csv"', 1), {"assess": assess, "display": shown.append})
    assert "3 of 4 cases right" in shown[0].answer
    assert len(list(Path("results").iterdir())) == 3


@pytest.mark.parametrize("yes, no", [("sick", "well"), (2, 1), (1, -1), (True, False)])
def test_the_line_that_saves_a_file_pairs_cases_by_position(tmp_path, monkeypatch, yes, no):
    """A split shuffles the index of y_test, while a new column of predictions counts from 0."""
    monkeypatch.chdir(tmp_path)
    recipe = re.search(r"`(pd\.DataFrame.*?)`", "".join(cell.source for cell in cells_of("10")))[1]
    labels = [yes, yes, no, no]
    y_test, y_pred = pd.Series(labels, index=[3, 2, 1, 0]), pd.Series(labels)
    eval(recipe, {"pd": pd, "y_test": y_test, "y_pred": y_pred})
    assert "finds 2 of 2" in assess("predictions.csv", positive=yes).answer


def test_a_gap_that_assess_does_not_show_can_pass_chapter_8s_single_comparison():
    rows = [("city", 1, 1, 98), ("city", 1, 0, 14), ("village", 1, 1, 37), ("village", 1, 0, 14)]
    rows += [("city", 0, 0, 100), ("village", 0, 0, 100)]
    cases = pd.DataFrame(rows, columns=["place", "truth", "predicted", "n"])
    assert "do not show" in str(assess(cases, positive=1, segment="place", count="n"))
    assert difference_interval(Ratio(98, 112), Ratio(37, 51))[0] > 0


def test_the_recipe_for_joining_two_files_loses_no_case():
    page = (ROOT / "book/reference.md").read_text(encoding="utf-8")
    recipe = re.search(r"`(first\.merge.*?)`", page)[1]
    first = pd.DataFrame({"id": ["1", "2", "3"], "truth": list("aab"), "predicted": list("abb")})
    names = ["predicted_x", "predicted_y"]
    joined = eval(recipe, {"first": first, "second": first[::-1]})
    assert "same answer" in assess(joined, predicted=names).answer
    with pytest.raises(ValueError, match="predicted_y.*not a prediction"):
        assess(eval(recipe, {"first": first, "second": first[:2]}), predicted=names)


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_ignoring_customers_about_halves_the_interval_on_other_seeds(seed):
    by_customer, by_payment = (recall(card_payments(seed), group=g) for g in (None, "none"))
    widths = [found["high"] - found["low"] for found in (by_payment, by_customer)]
    assert 0.4 < widths[0] / widths[1] < 0.65
