"""A predictions file → a DataFrame, by way of the other modules here."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from helpers._files.cells import to_scores
from helpers._files.header import Name, column
from helpers._files.layout import assign, locate
from helpers._files.rows import Columns, read_rows, wording_refusals
from helpers._files.sentences import refusal
from plain_tables import MAX_LINES, Row, Table, open_sheets


def read_predictions(
    path: str | PathLike[str],
    *,
    truth: str | int | None = None,
    predicted: str | int | list[str] | None = None,
    score: str | int | None = None,
    count: str | int | None = None,
    keep: Iterable[str | int] = (),
    combinations: bool = False,
    encoding: str = "utf-8-sig",
    quotes: bool = True,
) -> pd.DataFrame:
    """Read a text, xlsx, JSON or Parquet file as a table with one row for each case.

    Columns with usual names, such as ``y_true`` and ``y_pred``, are found without help. For a
    file with no header, give each column as a position from 0 in place of a name.

    Args:
        path: The file. Its ending gives its format.
        truth: The column of true classes.
        predicted: The column of predicted classes, or a list of columns of probabilities.
        score: A column of scores to read as well. The file then need not have predictions.
        count: A column that says how many cases each row stands for.
        keep: Other columns to carry along as text, so that ``007`` stays ``007``.
        combinations: ``True`` if a value such as ``bug|ui`` is one class, and not two labels.
        encoding: How a text file was saved, such as ``"cp1252"``, ``"cp932"`` or ``"utf-16"``.
        quotes: ``False`` if quotation marks are ordinary text, as in a tagger's output.

    Returns:
        The columns ``truth``, ``predicted`` and ``score``, where read, and then those kept.

    Raises:
        ValueError: If the file cannot be read without guessing. The message names the line or
            column, and the remedy. No case is ever dropped.
    """
    if not isinstance(path, str | PathLike):
        raise refusal("not_path", kind=type(path).__name__)
    listed: Row = []
    if isinstance(predicted, Iterable) and not isinstance(predicted, str):
        if len(set(listed := list(predicted))) < 2:
            raise refusal("columns.small_group")
        predicted = listed[0]  # enough to find the header by
    given = {"truth": truth, "predicted": predicted, "score": score, "count": count}
    named = {role: name for role, name in given.items() if name is not None}
    keep = keep if isinstance(keep, Iterable) and not isinstance(keep, str) else [keep]
    kept = [name for name in keep if name is not None]
    with wording_refusals():
        table = locate(open_sheets(Path(path).expanduser(), encoding, quotes), named, kept)
        roles, group = assign(table, named, listed)
        return _cases(table, roles, group, kept, combinations)


def _cases(
    table: Table, roles: dict[str, str], group: Row, keep: list[Name], combinations: bool
) -> pd.DataFrame:
    kept = {name: column(name, table.names, "keep") for name in keep}
    labels = [roles[role] for role in ("truth", "predicted") if role in roles]
    scores = [roles["score"]] if "score" in roles else []
    columns = Columns(labels, group, scores, list(kept.values()), roles.get("count"))
    rows = read_rows(table, columns, combinations)

    cases: dict[Name, object] = dict(zip(["truth", "predicted"], rows.classes, strict=False))
    if scores:
        cases["score"] = to_scores(rows.cells[scores[0]].astype(object))
    for key, name in kept.items():
        if key in cases:
            raise refusal("columns.taken", name=key)
        cases[key] = rows.cells[name].tolist()
    frame = pd.DataFrame(cases, copy=False)
    if rows.counts is None:
        return frame
    if rows.counts.sum() > MAX_LINES:
        raise refusal("many_cases", name=rows.count, total=rows.counts.sum(), most=MAX_LINES)
    return frame.take(np.arange(len(frame)).repeat(rows.counts.astype(int))).reset_index(drop=True)
