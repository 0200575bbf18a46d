"""Labels that `read_predictions` only warns of, and that would make a decision wrong."""

import re

import numpy as np
import pandas as pd

from helpers._checks.messages import listing
from helpers._files.cells import identity, refuse_gaps, to_label, to_score
from helpers._files.rows import Rows
from helpers.words import CELLS
from precision_recall_book.assess.messages import refusal


def check_spellings(alike: list[list[str]], rows: Rows) -> None:
    """Labels that look alike are two classes if each is both true and predicted, or a letter."""
    true, *said = (set(pd.Series(column).unique()) for column in rows.classes)
    in_both = true & set().union(*said)
    for labels in alike:
        if len(labels[0]) > 1 and not in_both.issuperset(labels):
            raise refusal("spellings", names=listing(labels))


def check_truth(cells: pd.Series) -> None:
    """Among numbers, NULL or NA is a missing truth. As a class, it would spoil precision."""
    labels = set(map(to_label, cells.cat.categories))
    gaps = {label for label in labels if re.fullmatch(CELLS["maybe_missing"], label.casefold())}
    if any(np.isnan(to_score(identity(label))) for label in labels - gaps):
        gaps &= {"NULL", "\\N", "<NA>", "NaN", "nan"}  # among words, None and NA may be classes
    refuse_gaps(cells, gaps, "truth")
