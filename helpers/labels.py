"""Check columns of labels, and turn them into class numbers."""

from collections.abc import Iterable
from enum import Enum

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.columns import Column, check_complete, line_up, rows_error
from helpers.messages import listing as listing

Label = str | int | float

MAX_CLASSES = 10_000  # the matrix has a cell for every pair of classes: 800 MB at this size
LARGEST_EXACT = 2**53  # above this, a float cannot hold every whole number


def encode(**columns: Column) -> tuple[list[Label], list[NDArray[np.intp]]]:
    """The sorted classes, and each column as positions in that list.

    >>> encode(y_true=["sick", "healthy"], y_pred=["sick", "sick"])
    (['healthy', 'sick'], [array([1, 0]), array([1, 1])])
    """
    found = [_factorize(column, name) for name, column in line_up(**columns).items()]
    classes = sorted(merge(*(labels for _, labels in found)))
    position = {label: number for number, label in enumerate(classes)}
    for codes, labels in found:
        # Renumber to the shared order. With mode="clip", NumPy does that without making a copy.
        np.take([position[label] for label in labels], codes, out=codes, mode="clip")
    return classes, [codes for codes, _ in found]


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
    return labels if texts else [_written_like(numbers[0], number) for number in numbers]


def as_label(value: object, name: str) -> Label:
    """One label as a plain Python value. `name` says where it came from, for an error."""
    if isinstance(value, np.generic):
        value = value.item()
    if not isinstance(value, Label):
        raise ValueError(
            f"{name} holds {value!r}. A label must be text or a whole number. "
            "Convert the labels first, for example with `.astype(str)`."
        )
    if isinstance(value, float) and not value.is_integer():
        short = f"{value:g}"
        shown = value if float(short).is_integer() else short  # 0.9999999 must not print as 1
        raise ValueError(
            f"{name} holds values such as {shown}, which look like scores rather than classes. "
            f"Choose a threshold first, for example `{name} >= 0.5`."
        )
    return value.value if isinstance(value, Enum) else value


def _factorize(column: pd.Series, name: str) -> tuple[NDArray[np.intp], list[Label]]:
    """The column's distinct labels in order of arrival, and each case's position among them."""
    # pandas copies a text Series before counting it. The plain array inside is twice as quick.
    values = np.asarray(column) if isinstance(column.array, pd.arrays.StringArray) else column
    try:
        # Without the hint, pandas makes room for as many classes as there are cases.
        codes, distinct = pd.factorize(values, size_hint=MAX_CLASSES)
    except TypeError:  # a list or an array in place of a label
        raise rows_error(name) from None
    check_complete(codes < 0, name)
    # Only the few distinct values need checking, not every case.
    labels = [as_label(value, name) for value in distinct[:MAX_CLASSES]]
    _check_size(len(distinct), name)
    return codes, labels


def _written_like(example: float, number: float) -> Label:
    """1 as 1, 1.0 or True, to match the example, unless that would change its value."""
    whole, kind = int(number), type(example)
    return kind(whole) if abs(whole) <= LARGEST_EXACT and kind(whole) == whole else whole


def _check_size(classes: int, name: str) -> None:
    if classes > MAX_CLASSES:
        raise ValueError(
            f"{name} has {classes:,} different labels, and the limit is {MAX_CLASSES:,} classes. "
            "Check whether a column holds ids or scores rather than classes."
        )
