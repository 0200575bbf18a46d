"""A classification report: one row for each choice of positive class, then the averages."""

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from helpers.labels import Column, Label, class_list, listing, merge
from helpers.matrix import ConfusionMatrix
from helpers.metrics import Counts
from helpers.tables import html_table

METRICS = {"precision": "precision", "recall": "recall", "f1-score": "f1"}  # column: Counts name
COLUMNS = [*METRICS, "support"]
WHY_UNDEFINED = {
    "precision": "never predicted",
    "recall": "absent from the true labels",
    "f1-score": "neither predicted nor among the true labels",
}

Names = Iterable[str] | Mapping[Any, str]
ZeroDivision = Literal["warn"] | float


@dataclass(frozen=True)
class Row:
    """One line of a report. `cells` has no entry for a blank; an average has no `counts`."""

    name: str
    cells: dict[str, float]
    counts: Counts | None = None


class Report:
    """The figures of scikit-learn's ``classification_report``, worked out from a matrix.

    >>> report = Report(ConfusionMatrix([[20, 3], [2, 1]], ["healthy", "sick"]))
    >>> report.value("sick", "precision")
    1/4 = 0.25

    ``str(report)`` is the text that scikit-learn prints.

    Args:
        matrix: The counted cases.
        labels: The classes to show, in order. By default, all of them.
        target_names: A name for each class shown: a list, or a mapping from label to name.
        digits: How many decimal places to print.
        zero_division: What 0/0 counts as: 0, 1, or ``nan`` to leave it out of the averages.
            ``"warn"`` counts it as 0 and warns.
    """

    matrix: ConfusionMatrix  #: The matrix that every figure comes from.

    def __init__(
        self,
        matrix: ConfusionMatrix,
        labels: Iterable[Label] | None = None,
        target_names: Names | None = None,
        digits: int = 2,
        zero_division: ZeroDivision = "warn",
    ) -> None:
        if not isinstance(matrix, ConfusionMatrix):
            raise ValueError(
                "Report takes a ConfusionMatrix. "
                "To start from labels, use Report.from_predictions(y_true, y_pred)."
            )
        if not isinstance(digits, int | np.integer) or digits < 0:
            raise ValueError(f"digits is {digits!r}. Use a whole number, 0 or more.")
        self.matrix, self.digits = matrix, digits
        self._undefined = _undefined_value(zero_division)

        shown = matrix.labels if labels is None else class_list(labels)
        counts = _count_classes(matrix, shown)
        names = _class_names(shown, target_names)
        self.class_rows = [self._row(*pair) for pair in zip(names, counts, strict=True)]
        self.summary_rows = [
            self._pooled_row(counts),
            self._average_row("macro avg", weighted=False),
            self._average_row("weighted avg", weighted=True),
        ]
        if zero_division == "warn":
            _warn_of_undefined(names, counts)

    @classmethod
    def from_predictions(
        cls,
        y_true: Column,
        y_pred: Column,
        *,
        labels: Iterable[Label] | None = None,
        target_names: Names | None = None,
        digits: int = 2,
        zero_division: ZeroDivision = "warn",
    ) -> "Report":
        """Count the cases and report on them. The options are those of `Report`."""
        matrix = ConfusionMatrix.from_predictions(y_true, y_pred)
        return cls(matrix, labels, target_names, digits, zero_division)

    def value(self, row: Label, column: str) -> float:
        """One cell, unrounded. A class wins over a summary row that has the same name."""
        cells = find_row(self, row, column).cells
        if column not in cells:
            raise ValueError("That cell is blank. Accuracy is printed in the 'f1-score' column.")
        return cells[column]

    def to_frame(self) -> pd.DataFrame:
        """The printed rows, unrounded, with NaN for the blanks."""
        rows = self.class_rows + self.summary_rows
        return pd.DataFrame([row.cells for row in rows], [row.name for row in rows], COLUMNS)

    def _row(self, name: str, counts: Counts) -> Row:
        cells = {}
        for column, metric in METRICS.items():
            score = getattr(counts, metric)
            cells[column] = self._undefined if math.isnan(score) else score
        return Row(name, cells | {"support": counts.tp + counts.fn}, counts)

    def _pooled_row(self, counts: list[Counts]) -> Row:
        """The micro average: add up the counts of the classes, then divide once."""
        pooled = Counts(
            tp=sum(c.tp for c in counts),
            fp=sum(c.fp for c in counts),
            fn=sum(c.fn for c in counts),
            tn=sum(c.tn for c in counts),
        )
        accuracy = self.matrix.accuracy
        if not pooled.tp + pooled.fp == pooled.tp + pooled.fn == accuracy.denominator:
            return self._row("micro avg", pooled)
        # Every case is covered, so all three micro scores equal the accuracy. It is printed once.
        cells = self._row("accuracy", pooled).cells
        return Row("accuracy", {"f1-score": cells["recall"], "support": cells["support"]}, pooled)

    def _average_row(self, name: str, weighted: bool) -> Row:
        supports = [row.cells["support"] for row in self.class_rows]
        cells = {
            column: _mean([row.cells[column] for row in self.class_rows], supports, weighted)
            for column in METRICS
        }
        return Row(name, cells | {"support": sum(supports)})

    def _printed(self, row: Row) -> list[str]:
        scores = [f"{row.cells[c]:.{self.digits}f}" if c in row.cells else "" for c in METRICS]
        return [*scores, str(row.cells["support"])]

    def __repr__(self) -> str:
        width = max(self.digits, *(len(row.name) for row in self.class_rows + self.summary_rows))

        def line(name: str, cells: list[str]) -> str:
            return f"{name:>{width}} " + "".join(f" {cell:>9}" for cell in cells) + "\n"

        classes = "".join(line(row.name, self._printed(row)) for row in self.class_rows)
        summary = "".join(line(row.name, self._printed(row)) for row in self.summary_rows)
        return "\n".join([line("", COLUMNS), classes, summary])

    def _repr_html_(self) -> str:
        rows = [(row.name, self._printed(row)) for row in self.class_rows + self.summary_rows]
        return html_table("classification-report", "Classification report", COLUMNS, rows)


def find_row(report: Report, name: Label, column: str) -> Row:
    """The row that holds the cell at `name` and `column`."""
    if column not in COLUMNS:
        raise ValueError(f"There is no column {column!r}. Choose from {listing(COLUMNS)}.")
    rows = report.class_rows + report.summary_rows
    for row in rows:
        if row.name == str(name):
            return row
    raise ValueError(f"There is no row {name!r}. Choose from {listing([r.name for r in rows])}.")


def _mean(scores: Sequence[float], supports: Sequence[float], weighted: bool) -> float:
    # NumPy does the adding, as in scikit-learn: any other order rounds some ties differently.
    values, weights = np.array(scores, dtype=float), np.array(supports)
    kept = ~np.isnan(values)
    if weighted and weights[kept].any():
        return float(np.average(values[kept], weights=weights[kept]))
    return float(np.nanmean(values)) if kept.any() else math.nan


def _count_classes(matrix: ConfusionMatrix, shown: list[Label]) -> list[Counts]:
    merge(matrix.labels, shown)  # refuses labels=["1"] when the classes are numbers
    known = set(matrix.labels)
    nobody = Counts(tp=0, fp=0, fn=0, tn=int(matrix.accuracy.denominator))
    return [matrix.counts(positive=label) if label in known else nobody for label in shown]


def _class_names(labels: list[Label], target_names: Names | None) -> list[str]:
    plain = [str(label) for label in labels]
    if target_names is None:
        return plain
    if isinstance(target_names, Mapping):
        if unnamed := [label for label in labels if label not in target_names]:
            raise ValueError(f"target_names has no name for {listing(unnamed)}. Name every class.")
        return [str(target_names[label]) for label in labels]
    names = [str(name) for name in target_names]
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
    return names


def _undefined_value(zero_division: ZeroDivision) -> float:
    if zero_division == "warn":
        return 0.0
    if zero_division in (0, 1) or (isinstance(zero_division, float) and math.isnan(zero_division)):
        return float(zero_division)
    raise ValueError(f"zero_division is {zero_division!r}. Use 'warn', 0, 1 or float('nan').")


def _warn_of_undefined(names: list[str], counts: list[Counts]) -> None:
    problems = []
    for column, metric in METRICS.items():
        rows = zip(names, counts, strict=True)
        if undefined := [name for name, c in rows if math.isnan(getattr(c, metric))]:
            cause = WHY_UNDEFINED[column]
            problems.append(f"The {column} of {listing(undefined)} is undefined (0/0): {cause}.")
    if problems:
        advice = "It counts as 0 here. Set zero_division= to choose the value yourself."
        warnings.warn(" ".join([*problems, advice]), stacklevel=3)
