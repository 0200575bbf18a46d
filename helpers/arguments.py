"""Check what a reader types: the cells and classes of a matrix, and the options of a report."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.columns import is_reordered
from helpers.labels import LARGEST_EXACT, Label, as_label, merge
from helpers.messages import listing, warn

Names = Iterable[str] | Mapping[Any, str]
ZeroDivision = Literal["warn"] | float


def class_list(labels: Iterable[Any]) -> list[Label]:
    """A list of classes, in the order given."""
    given = _in_order(labels, "labels", "one or more classes")
    if pd.Series(given, dtype=object).hasnans:
        raise ValueError("labels holds a missing value (None or NaN). List only real classes.")
    given = [as_label(label, "labels") for label in given]
    if repeated := [label for label, times in Counter(given).items() if times > 1]:
        raise ValueError(f"labels holds {repeated[0]!r} more than once. List each class once.")
    return merge(given)


def cell_counts(cells: ArrayLike, labels: list[Label]) -> NDArray[np.int64]:
    """A read-only copy of a square table of counts."""
    size = len(labels)
    needed = f"{size} labels need {size} rows of {size} counts"
    if isinstance(cells, pd.DataFrame):
        _check_headings(cells, labels)
        cells = cells.to_numpy(dtype=float, na_value=np.nan)
    try:
        given = np.asarray(cells)
    except ValueError:
        raise ValueError(f"cells has rows of different lengths, but {needed}.") from None
    if given.shape != (size, size):
        raise ValueError(f"cells has shape {given.shape}, but {needed}.")
    kind = given.dtype.kind
    whole = kind in "iu" or (kind == "f" and np.isfinite(given).all() and (given % 1 == 0).all())
    if not whole or given.min() < 0 or np.ma.is_masked(cells):
        raise ValueError("cells must hold counts of cases: whole numbers, 0 or more, not shares.")
    if given.sum(dtype=float) >= LARGEST_EXACT:
        raise ValueError(f"cells must add up to less than {LARGEST_EXACT:,}. Check the counts.")
    counts = given.astype(np.int64)
    counts.flags.writeable = False  # the totals are worked out once, so the cells must not change
    return counts


def class_names(labels: list[Label], target_names: Names | None) -> list[str]:
    """The name that a report prints for each class."""
    plain = [str(label) for label in labels]
    if target_names is None:
        return plain
    if isinstance(target_names, Mapping):
        if unnamed := [label for label in labels if label not in target_names]:
            raise ValueError(f"target_names has no name for {listing(unnamed)}. Name every class.")
        return [str(target_names[label]) for label in labels]
    names = [str(name) for name in _in_order(target_names, "target_names", "names")]
    if len(names) != len(labels):
        raise ValueError(
            f"target_names has {len(names)} names for {len(labels)} classes ({listing(labels)}). "
            "Give one name for each, or choose the classes with labels=."
        )
    if names != plain and sorted(names) == sorted(plain):
        raise ValueError(
            f"target_names would swap the names of the rows, whose order is {listing(labels)}. "
            "To put the rows in another order, use labels= instead."
        )
    if isinstance(target_names, pd.Series) and is_reordered(target_names.index, pd.Index(labels)):
        warn(
            "The index of target_names holds the classes in another order. Names are given by "
            "position, as in scikit-learn. To give them by index, use target_names.to_dict()."
        )
    return names


def decimal_places(digits: int) -> int:
    """How many decimal places a report prints."""
    if not isinstance(digits, Integral) or digits < 0:
        raise ValueError(f"digits is {digits!r}. Use a whole number, 0 or more.")
    return int(digits)


def undefined_value(zero_division: ZeroDivision) -> float:
    """The number that a report uses in place of 0/0."""
    if zero_division == "warn":
        return 0.0
    if isinstance(zero_division, Real) and (zero_division in (0, 1) or math.isnan(zero_division)):
        return float(zero_division)
    raise ValueError(f"zero_division is {zero_division!r}. Use 'warn', 0, 1 or float('nan').")


def _in_order(values: Iterable[Any], name: str, what: str) -> list[Any]:
    if isinstance(values, set | frozenset):
        raise ValueError(f"{name} is a set, which has no order. Give a list of {what}.")
    is_list = np.iterable(values) and not isinstance(values, str | bytes)
    if not is_list or not (given := list(values)):
        raise ValueError(f"{name} must be a list of {what}, not {values!r}.")
    return given


def _check_headings(table: pd.DataFrame, labels: list[Label]) -> None:
    # pd.crosstab leaves out a class that one side lacks, which moves counts off the diagonal.
    for first, second in combinations([list(table.index), list(table.columns), labels], 2):
        if first != second and set(first) & set(second):
            raise ValueError(
                f"The rows and columns of cells do not both match labels ({listing(labels)}). "
                "Use cells.reindex(index=labels, columns=labels, fill_value=0), "
                "or cells.to_numpy() to ignore the headings."
            )
