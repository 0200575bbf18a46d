"""Check columns of labels, and turn them into class numbers."""

from collections.abc import Iterable
from enum import Enum

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._checks.columns import Column, check_complete, line_up, rows_error
from helpers._checks.messages import listing
from helpers.words import translate

Label = str | int | float

MAX_CLASSES = 10_000  # the matrix has a cell for every pair of classes: 800 MB at this size
BATCH = 250_000  # cases read at a time: few enough to stay in the processor's cache
LARGEST_EXACT = 2**53  # above this, a float cannot hold every whole number
IS_PANDAS_2 = pd.__version__.startswith("2.")


def encode(
    listed: list[Label] | None = None, /, **columns: Column
) -> tuple[list[Label], list[NDArray[np.intp]]]:
    """The classes, sorted or as `listed`, and each column as positions in that list.

    >>> encode(y_true=["sick", "healthy"], y_pred=["sick", "sick"])
    (['healthy', 'sick'], [array([1, 0]), array([1, 1])])
    """
    found = [_number(column, name) for name, column in line_up(**columns).items()]
    classes = sorted(merge(*(labels for _, labels in found)))
    if listed is not None:
        if unlisted := merge(listed, classes)[len(listed) :]:
            raise ValueError(
                translate(
                    "labels leaves out {names}, whose cases would be lost. List every class here. "
                    "To show only some of them, use Report(matrix, labels=...).",
                    names=listing(unlisted),
                )
            )
        classes = listed
    position = {label: number for number, label in enumerate(classes)}
    for codes, labels in found:
        _look_up([position[label] for label in labels], codes, out=codes)  # into that order
    return classes, [codes for codes, _ in found]


def merge(*groups: Iterable[Label]) -> list[Label]:
    """The distinct labels of all groups. 1, 1.0 and True are one, named as in the first group."""
    labels = list(dict.fromkeys(label for group in groups for label in group))
    texts = [label for label in labels if isinstance(label, str)]
    numbers = [label for label in labels if not isinstance(label, str)]
    if texts and numbers:
        raise ValueError(
            translate(
                "The labels mix numbers, such as {number}, with text, such as {text}. Convert "
                "them all to numbers or all to text.",
                number=repr(numbers[0]),
                text=repr(texts[0]),
            )
        )
    if len(labels) > MAX_CLASSES:
        raise _size_error(len(labels), "The data")
    return labels if texts else [_written_like(numbers[0], number) for number in numbers]


def as_label(value: object, name: str) -> Label:
    """One label as a plain Python value. `name` says where it came from, for an error."""
    if isinstance(value, np.generic) and value.dtype.kind not in "mM":  # times would become ints
        value = value.item()
    if not isinstance(value, Label):
        raise ValueError(
            translate(
                "{name} holds {value}. A label must be text or a whole number. Convert the "
                "labels first, for example with `.astype(str)`.",
                name=name,
                value=repr(value),
            )
        )
    if isinstance(value, float) and not value.is_integer():
        short = f"{value:g}"
        shown = value if float(short).is_integer() else short  # 0.9999999 must not print as 1
        raise ValueError(
            translate(
                "{name} holds values such as {value}, which look like scores rather than "
                "classes. Choose a threshold first, for example `{name} >= 0.5`.",
                name=name,
                value=shown,
            )
        )
    return value.value if isinstance(value, Enum) else value


def _number(column: pd.Series, name: str) -> tuple[NDArray[np.intp], list[Label]]:
    """Number the labels in order of arrival. Give each case's number, and the labels."""
    codes = np.empty(len(column), dtype=np.intp)
    number_of: dict[Label, int] = {}
    for start in range(0, len(column), BATCH):
        batch = slice(start, start + BATCH)
        places, distinct = _factorize(column.iloc[batch], name)
        if places.min() < 0:  # -1 marks a gap
            check_complete(column.isna().to_numpy(), name)
        # Only the few distinct values need checking, not every case.
        numbers = [number_of.setdefault(as_label(x, name), len(number_of)) for x in distinct]
        if len(number_of) > MAX_CLASSES:
            raise _size_error(column.nunique(), name)
        _look_up(numbers, places, out=codes[batch])
    return codes, list(number_of)


def _factorize(batch: pd.Series, name: str) -> tuple[NDArray[np.intp], Iterable[object]]:
    """Each case's place among the distinct values, and those values."""
    # pandas copies a text Series before counting it. The plain array inside is twice as quick.
    values = np.asarray(batch) if isinstance(batch.array, pd.arrays.StringArray) else batch
    if IS_PANDAS_2 and values.dtype == object:
        values = np.append(values, np.array([None]))  # or texts are compared only up to a NUL
    try:
        # Without the hint, pandas makes room for as many classes as there are cases.
        places, distinct = pd.factorize(values, size_hint=MAX_CLASSES)
    except TypeError:  # a list or an array in place of a label
        raise rows_error(name, batch) from None
    return places[: len(batch)], distinct


def _look_up(numbers: list[int], places: NDArray[np.intp], out: NDArray[np.intp]) -> None:
    """``out[i] = numbers[places[i]]`` for every case."""
    np.take(numbers, places, out=out, mode="clip")  # the default mode would make a copy first


def _written_like(example: float, number: float) -> Label:
    """1 as 1, 1.0 or True, to match the example, unless that would change its value."""
    whole, kind = int(number), type(example)
    return kind(whole) if abs(whole) <= LARGEST_EXACT and kind(whole) == whole else whole


def _size_error(classes: int, name: str) -> ValueError:
    return ValueError(
        f"{name} has {classes:,} different labels, and the limit is {MAX_CLASSES:,} classes. "
        "Check whether a column holds ids or scores rather than classes."
    )
