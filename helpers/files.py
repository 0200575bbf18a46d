"""A predictions file → a DataFrame.

file_rows.py splits the file into rows, file_header.py finds the columns, this file collects
the cases, and file_cells.py turns their text into labels and scores.
"""

import re
import warnings
from array import array
from os import PathLike
from pathlib import Path
from sys import intern

import numpy as np
import pandas as pd

from helpers.file_cells import check_class_count, to_labels, to_scores
from helpers.file_header import Header, find_header
from helpers.file_rows import Row, is_empty, open_sheets, simplify, tidy

TOTAL = re.compile(r"(grand|sub)?totals?|sum|count|mean|average|accuracy|合計|総計|平均")
COUNT = re.compile(r"n|counts?|cases|freq|frequency|件数")


def read_predictions(
    path: str | PathLike[str],
    *,
    truth: str | None = None,
    predicted: str | None = None,
    score: str | None = None,
    encoding: str = "utf-8-sig",
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file that has a header, then one row for each case.

    Columns with usual names, such as ``y_true`` and ``y_pred`` or ``Actual`` and
    ``Prediction``, are found without help. A title, empty rows, repeated headers, other columns
    and stray spaces are ignored. In a workbook, exactly one sheet must have the columns.

    ``1``, ``1.0`` and ``TRUE`` are one class. ``NA`` and ``None`` are classes too. Labels that
    only look alike, such as ``S`` and ``s`` or ``007`` and ``7``, stay apart, with a warning.

    Args:
        path: The file. Text may be separated by commas, semicolons, tabs or ``|``.
        truth: The name of the column of true classes.
        predicted: The name of the column of predicted classes.
        score: The name of a column of scores to read as well. Decimal commas are accepted.
        encoding: How a text file was saved, such as ``"cp1252"``, ``"cp932"`` or ``"utf-16"``.

    Returns:
        The columns ``truth`` and ``predicted``, and ``score`` if it was asked for.

    Raises:
        ValueError: If the file cannot be read without guessing. The message names the line or
            column, and the remedy. No case is ever dropped.
    """
    sheets = open_sheets(Path(path).expanduser(), encoding)
    header = find_header(sheets, truth, predicted, score)
    cells = _collect(header)
    cases = to_labels(cells[0], cells[1])
    if score is not None:
        cases["score"] = to_scores(cells[2])
    _warn_of_counts(header, cases)
    return cases


def _collect(header: Header) -> list[pd.Series]:
    """The text of each wanted column, named as in the header and indexed by line number."""
    at_truth, at_guess = header.places["truth"], header.places["predicted"]
    at_score = header.places.get("score")
    lines, truths, guesses, scores = array("q"), [], [], []
    seen: set[str] = set()
    first: Row = []
    width = len(header.row)
    for line, row in header.sheet.rows(header.next_line):
        # Most rows need no check: they have the usual length and a prediction seen before.
        if not (0 < len(row) == len(first) and row[at_guess] in seen) or any(row[width:]):
            if is_empty(row) or header.is_repeated(line, row):
                continue
            first = first or row
            header.check_length(line, row, usual=len(first))
            if tidy(row[at_guess]):
                seen.add(row[at_guess])
            check_class_count(seen, header.names[at_guess])
        last = row
        lines.append(line)
        truths.append(intern(row[at_truth]))  # so that equal labels share their memory
        guesses.append(intern(row[at_guess]))
        if at_score is not None:
            scores.append(row[at_score])
    if not lines:
        raise ValueError("The file has a header but no cases. Add one row for each case.")
    _refuse_total(lines[-1], last, first, truths[:-1] + guesses[:-1])
    header.check_title(labels=seen.union(truths))
    index = pd.Index(np.asarray(lines))
    columns = {"truth": truths, "predicted": guesses, "score": scores}
    return [
        pd.Series(columns[role], index, dtype=object, name=header.names[place])
        for role, place in header.places.items()
    ]


def _refuse_total(line: int, last: Row, first: Row, earlier_labels: list[str]) -> None:
    for cell in last:
        if TOTAL.fullmatch(simplify(cell)) and cell not in first and cell not in earlier_labels:
            raise ValueError(
                f"Line {line} holds {cell.strip()!r}, so it looks like a summary and not a case. "
                "Delete it. If it is a case, make it the first one."
            )


def _warn_of_counts(header: Header, cases: pd.DataFrame) -> None:
    counts = [name for name in header.names if COUNT.fullmatch(simplify(name))]
    if counts and not cases.duplicated(["truth", "predicted"]).any():
        warnings.warn(
            f"Each row is read as one case, but column {counts[0]!r} may hold a count of cases. "
            "If so, put those counts in a ConfusionMatrix instead, as chapter 10 shows.",
            stacklevel=3,
        )
