"""Check columns of labels, and turn them into class numbers."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Label = str | int | float
Column = Any  # one value for each case: a list, a NumPy array or a pandas Series

MAX_CLASSES = 10_000  # the matrix has a cell for every pair of classes: 800 MB at this size


def encode(**columns: Column) -> tuple[list[Label], list[NDArray[np.intp]]]:
    """The sorted classes, and each column as positions in that list.

    >>> encode(y_true=["sick", "healthy"], y_pred=["sick", "sick"])
    (['healthy', 'sick'], [array([1, 0]), array([1, 1])])
    """
    found = [_factorize(column, name) for name, column in line_up(**columns).items()]
    classes = sorted(merge(*(labels for _, labels in found)))
    position = {label: number for number, label in enumerate(classes)}
    return classes, [np.take([position[x] for x in labels], codes) for codes, labels in found]


def line_up(**columns: Column) -> dict[str, pd.Series]:
    """The columns as Series, once it is clear that they can describe the same cases."""
    series = {name: _as_series(column, name) for name, column in columns.items()}
    lengths = {len(column) for column in series.values()}
    if len(lengths) > 1 or lengths == {0}:
        sizes = " and ".join(f"{name} has {len(column)}" for name, column in series.items())
        raise ValueError(f"Give one value for each case, and at least one case: {sizes}.")
    indexes = [column.index for column in columns.values() if isinstance(column, pd.Series)]
    if any(_is_reordered(indexes[0], index) for index in indexes[1:]):
        warnings.warn(
            "These Series have the same index in different orders. Cases are paired by position, "
            "as in scikit-learn. To pair them by index, use y_pred.reindex(y_true.index).",
            stacklevel=4,
        )
    return series


def merge(*groups: Iterable[Label]) -> list[Label]:
    """The distinct labels of all groups. 1, 1.0 and True are one, named as in the first group."""
    labels = list(dict.fromkeys(label for group in groups for label in group))
    texts = [label for label in labels if isinstance(label, str)]
    numbers = [label for label in labels if not isinstance(label, str)]
    if texts and numbers:
        raise ValueError(
            f"The labels mix numbers, such as {numbers[0]!r}, with text, such as {texts[0]!r}. "
            "Convert them all to numbers or all to text."
        )
    _check_size(len(labels), "The data")
    kind = type(labels[0])
    return labels if texts else [kind(x) if kind(x) == x else x for x in numbers]


def class_list(labels: Iterable[Any]) -> list[Label]:
    """Check a list of classes that was written by hand, and keep its order."""
    if isinstance(labels, str) or not (given := [_as_label(x, "labels") for x in labels]):
        raise ValueError(f"labels must be a list of one or more classes, not {labels!r}.")
    classes = merge(given)
    if len(classes) < len(given):
        repeated = next(label for label in classes if given.count(label) > 1)
        raise ValueError(f"labels holds {repeated!r} more than once. List each class once.")
    return classes


def listing(values: Sequence[object], most: int = 10) -> str:
    """The first few values, for a message."""
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(repr, values[:most])) + rest


def check_complete(missing: NDArray[np.bool_], name: str) -> None:
    """Refuse a column with gaps: dropping those cases quietly would change every score."""
    if missing.any():
        raise ValueError(
            f"{name} has {missing.sum():,} missing (None or NaN), the first at position "
            f"{missing.argmax()}. Fill them in, or remove those cases from every column."
        )


def _as_series(column: Column, name: str) -> pd.Series:
    if isinstance(column, pd.Series):
        return column
    # dtype=object stops NumPy from turning a list such as [1, "a"] into text.
    array = np.asanyarray(column, dtype=None if hasattr(column, "dtype") else object)
    if array.ndim == 0:
        raise ValueError(f"{name} is a {type(column).__name__}. Give a list, array or Series.")
    if array.size != len(array):
        raise _rows_error(name)
    return pd.Series(array.reshape(len(array)), copy=False)


def _is_reordered(first: pd.Index, second: pd.Index) -> bool:
    return not first.equals(second) and first.symmetric_difference(second, sort=False).empty


def _factorize(column: pd.Series, name: str) -> tuple[NDArray[np.intp], list[Label]]:
    # One pass finds the distinct values. Only those few need checking, not every case.
    try:
        codes, distinct = pd.factorize(column)
    except TypeError:
        raise _rows_error(name) from None
    check_complete(codes < 0, name)
    labels = [_as_label(value, name) for value in distinct[:MAX_CLASSES]]
    _check_size(len(distinct), name)
    return codes, labels


def _as_label(value: object, name: str) -> Label:
    if isinstance(value, np.generic):
        value = value.item()
    if not isinstance(value, Label):
        raise ValueError(f"{name} holds {value!r}. A label must be text or a whole number.")
    if isinstance(value, float) and not value.is_integer():
        raise ValueError(
            f"{name} holds values such as {value:g}, which look like scores rather than classes. "
            f"Choose a threshold first, for example `{name} >= 0.5`."
        )
    return value


def _check_size(classes: int, name: str) -> None:
    if classes > MAX_CLASSES:
        raise ValueError(
            f"{name} has {classes:,} different labels, and the limit is {MAX_CLASSES:,} classes. "
            "Check whether a column holds ids or scores rather than classes."
        )


def _rows_error(name: str) -> ValueError:
    if name == "scores":
        remedy = "Keep only the positive class's column, for example `scores[:, 1]`."
    else:
        remedy = f"For one-hot or probability rows, use `np.argmax({name}, axis=1)`."
    return ValueError(f"{name} has a row of values for each case, not one value. {remedy}")
