"""Refuse a file whose rows are not the cases of one test, and would be misread as if they were."""

import re

import pandas as pd

from helpers._checks.messages import listing
from plain_tables import Row, simplify
from precision_recall_book.assess.cases import Cases
from precision_recall_book.assess.groups import to_codes
from precision_recall_book.assess.messages import refusal

SPLIT = re.compile(
    "(data)?(split|set|subset|partition|stage|phase)(name)?|(データ)?(分割|区分|種別|セット)"
)
MODEL = re.compile("(model|classifier|algorithm|system|method)(name|id|version)?|モデル名?")
TRAINING = re.compile("train(ing)?(set|data)?|(学習|訓練)(用|データ)?")


def telling_columns(names: Row) -> Row:
    return [name for name in names if any(p.fullmatch(simplify(name)) for p in (SPLIT, MODEL))]


def check_not_grouped(keys: pd.DataFrame, maybe_counts: Row) -> None:
    """GROUP BY leaves each combination once, although every single column has repeats."""
    has_repeats = all(cells.duplicated().any() for _, cells in keys.items())
    if has_repeats and not keys.duplicated().any():
        raise refusal("maybe_counts", name=maybe_counts[0])


def check_mixture(cases: Cases, cells: pd.Series) -> None:
    codes, values = to_codes(cells)
    if len(values) == 1:
        return
    name = simplify(str(cells.name))
    if SPLIT.fullmatch(name) and any(TRAINING.fullmatch(simplify(value)) for value in values):
        raise refusal("mixed.training", name=cells.name, names=listing(values))
    # A feature may be called "model" too, but its values would not all have the same cases.
    supports = pd.Series(cases.counts).groupby([cases.truth, codes]).sum()
    is_even = supports.groupby(level=0).agg(["size", "nunique"]).eq([len(values), 1]).all(axis=None)
    if is_even and MODEL.fullmatch(name):
        raise refusal("mixed.models", name=cells.name, names=listing(values))
