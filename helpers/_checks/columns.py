"""Check that lists, arrays or Series each hold one value for every case."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._checks.messages import GAP_ADVICE, warn
from helpers.words import translate

Column = Any  # one value for each case: a list, a NumPy array or a pandas Series


def line_up(**columns: Column) -> dict[str, pd.Series]:
    """The columns as Series, once it is clear that they can describe the same cases."""
    series = {name: _as_series(column, name) for name, column in columns.items()}
    lengths = {len(column) for column in series.values()}
    if len(lengths) > 1 or lengths == {0}:
        sizes = translate(" and ").join(
            translate("{name} has {count}", name=name, count=len(column))
            for name, column in series.items()
        )
        raise ValueError(
            translate("Give one value for each case, and at least one case: {sizes}.", sizes=sizes)
        )
    indexed = [name for name in columns if isinstance(columns[name], pd.Series | pd.DataFrame)]
    for first, second in combinations(indexed, 2):
        if is_reordered(series[first].index, series[second].index):
            warn(
                translate(
                    "These Series have the same index in different orders. Cases are paired by "
                    "position, as in scikit-learn. To pair them by index, use "
                    "{second}.reindex({first}.index).",
                    first=first,
                    second=second,
                )
            )
            break
    return series


def is_reordered(first: pd.Index, second: pd.Index) -> bool:
    """Whether two indexes hold the same keys in different orders."""
    if first.equals(second):
        return False
    return first.to_flat_index().symmetric_difference(second.to_flat_index(), sort=False).empty


def check_complete(missing: NDArray[np.bool_], name: str) -> None:
    """Refuse a column with gaps: dropping those cases quietly would change every score."""
    if missing.any():
        advice = translate(GAP_ADVICE["truth" if name == "y_true" else "predicted"])
        if name == "scores":
            advice = translate("Give every case a score.")
        raise ValueError(
            translate(
                "{name} has {count} missing (None or NaN), the first at position {position}. "
                "{advice}",
                name=name,
                count=format(missing.sum(), ","),
                position=missing.argmax(),
                advice=advice,
            )
        )


def rows_error(name: str, rows: Any) -> ValueError:
    """The error for a table where a column is needed."""
    single = f"use `np.argmax({name}, axis=1)`."
    several = "use scikit-learn, which scores each class separately (see chapter 16)."
    try:
        table = np.array(list(rows), dtype=float, ndmin=2)
    except (TypeError, ValueError):
        table = np.full((1, 1), np.nan)
    if name == "scores":
        remedy = "Keep only the positive class's column, for example `scores[:, 1]`."
    elif np.isin(table, [0, 1]).all() and (table.sum(axis=-1) != 1).any():
        remedy = f"Some rows have several 1s or none. For such multilabel data, {several}"
    else:
        remedy = (
            f"If each case has exactly one class, and each class a column, {single} "
            f"If a case can have several classes (multilabel), {several}"
        )
    return ValueError(f"{name} has a row of values for each case, not one value. {remedy}")


def _as_series(column: Column, name: str) -> pd.Series:
    if isinstance(column, pd.Series):
        return column
    if isinstance(column, pd.DataFrame) and column.shape[1] == 1:
        return column.iloc[:, 0]
    if isinstance(column, np.ma.MaskedArray):
        column = np.ma.filled(column.astype(object), np.nan)  # a masked value is a missing one
    # dtype=object stops NumPy from turning a list such as [1, "a"] into text.
    array = np.asarray(column, dtype=None if hasattr(column, "dtype") else object)
    if array.ndim == 0 or isinstance(column, Mapping):
        raise ValueError(f"{name} is a {type(column).__name__}. Give a list, array or Series.")
    if array.size != len(array):
        raise rows_error(name, array)
    kind = object if array.dtype == object else None  # or pandas would guess a type, and may fail
    return pd.Series(array.reshape(len(array)), dtype=kind, copy=False)
