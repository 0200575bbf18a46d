"""Check what a reader types: the cells and classes of a matrix, and the options of a report."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers._checks.columns import is_reordered
from helpers._checks.labels import LARGEST_EXACT, Label, as_label, merge
from helpers._checks.messages import listing, warn
from helpers.words import translate

Names = Iterable[str] | Mapping[Any, str]
ZeroDivision = Literal["warn"] | float
TOTALS = ("all", "total", "totals", "sum", "合計", "総計", "計")


@dataclass(frozen=True)
class Counted:
    """Cells that helpers itself has just counted. They need no check, and no 800 MB copy."""

    cells: NDArray[np.int64]


def class_list(labels: Iterable[Any]) -> list[Label]:
    """A list of classes, in the order given."""
    given = _in_order(labels, "labels", "one or more classes")
    if pd.Series(given, dtype=object).hasnans:
        raise ValueError("labels holds a missing value (None or NaN). List only real classes.")
    given = [as_label(label, "labels") for label in given]
    if repeated := [label for label, times in Counter(given).items() if times > 1]:
        raise ValueError(f"labels holds {repeated[0]!r} more than once. List each class once.")
    return merge(given)


def cell_counts(cells: ArrayLike | Counted, labels: list[Label]) -> NDArray[np.int64]:
    """A square table of counts, which nobody else holds."""
    if isinstance(cells, Counted):
        return cells.cells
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
    check_total(given.sum(dtype=float))
    if str(labels[-1]).casefold() in TOTALS and np.array_equal(given[:-1].sum(axis=0), given[-1]):
        warn(
            translate(
                "{name} is scored as a class, but it looks like totals. Leave it out.",
                name=repr(labels[-1]),
            )
        )
    return given.astype(np.int64)


def check_total(cases: float) -> None:
    """Every total of a matrix must be exact as a float."""
    if cases >= LARGEST_EXACT:
        raise ValueError(f"cells must add up to less than {LARGEST_EXACT:,}. Check the counts.")


def number(value: Any, name: str, is_allowed: Callable[[float], bool], advice: str) -> Any:
    """A number as Python's own int or float, which cannot overflow as NumPy's small ones can."""
    value = (
        value.item() if isinstance(value, np.generic | np.ndarray) and value.size == 1 else value
    )
    if not (isinstance(value, Real | Decimal) and is_allowed(float(value))):
        raise ValueError(f"{name} is {value!r}. {advice}")
    return value


def count(value: Any, name: str) -> int:
    """A number of cases."""
    advice = "A count is a whole number, 0 or more."
    return int(number(value, name, lambda n: n >= 0 and n.is_integer(), advice))


def class_names(labels: list[Label], target_names: Names | None) -> list[str]:
    """The name that a report prints for each class."""
    plain = [str(label) for label in labels]
    if target_names is None:
        return plain
    if isinstance(target_names, Mapping):
        if unnamed := [label for label in labels if label not in target_names]:
            raise ValueError(
                translate(
                    "target_names has no name for {names}. Name every class.",
                    names=listing(unnamed),
                )
            )
        return [str(target_names[label]) for label in labels]
    names = [str(name) for name in _in_order(target_names, "target_names", "names")]
    if len(names) != len(labels):
        raise ValueError(
            translate(
                "target_names has {count} names for {size} classes ({names}). Give one name for"
                " each, or choose the classes with labels=.",
                count=len(names),
                size=len(labels),
                names=listing(labels),
            )
        )
    if names != plain and sorted(names) == sorted(plain):
        raise ValueError(
            translate(
                "target_names would swap the names of the rows, whose order is {names}. To put "
                "the rows in another order, use labels= instead.",
                names=listing(labels),
            )
        )
    if isinstance(target_names, pd.Series) and is_reordered(target_names.index, pd.Index(labels)):
        warn(
            translate(
                "The index of target_names holds the classes in another order. Names are given "
                "by position, as in scikit-learn. To give them by index, use "
                "target_names.to_dict()."
            )
        )
    return names


def decimal_places(digits: int) -> int:
    """How many decimal places a report prints."""
    if not isinstance(digits, Integral) or digits < 0:
        raise ValueError(f"digits is {digits!r}. Use a whole number, 0 or more.")
    return int(digits)


def undefined_value(zero_division: ZeroDivision) -> float:
    """The number that a report uses in place of 0/0."""
    if isinstance(zero_division, str) and zero_division == "warn":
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
                translate(
                    "The rows and columns of cells do not both match labels ({names}). Use "
                    "cells.reindex(index=labels, columns=labels, fill_value=0), or cells.to_numpy()"
                    " to ignore the headings.",
                    names=listing(labels),
                )
            )
