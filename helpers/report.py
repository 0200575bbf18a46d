"""A classification report: one row for each choice of positive class, then the averages."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from helpers._checks.arguments import (
    Names,
    ZeroDivision,
    class_list,
    class_names,
    decimal_places,
    undefined_value,
)
from helpers._checks.columns import Column
from helpers._checks.labels import Label, merge
from helpers._checks.messages import listing, warn
from helpers._display.tables import html_table
from helpers.averages import macro_average, pooled, weighted_average
from helpers.matrix import ConfusionMatrix
from helpers.metrics import Counts
from helpers.ratio import Ratio
from helpers.words import name_advice, say, translate

METRICS = ["precision", "recall", "f1-score"]
COLUMNS = [*METRICS, "support"]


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
        self.matrix = matrix
        self.digits = decimal_places(digits)
        self._undefined = undefined_value(zero_division)

        shown = matrix.labels if labels is None else class_list(labels)
        names = class_names(shown, target_names)
        counts = _each_class_as_positive(matrix, shown)
        self.class_rows = [self._row(name, c) for name, c in zip(names, counts, strict=True)]
        self.summary_rows = [self._micro_row(pooled(counts)), *self._macro_and_weighted_rows()]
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
            raise ValueError(
                translate("That cell is blank. Accuracy is printed in the 'f1-score' column.")
            )
        return cells[column]

    def to_frame(self) -> pd.DataFrame:
        """The printed rows, unrounded, with NaN for the blanks."""
        rows = self.class_rows + self.summary_rows
        return pd.DataFrame([row.cells for row in rows], [row.name for row in rows], COLUMNS)

    def _row(self, name: str, counts: Counts) -> Row:
        cells: dict[str, float] = {}
        for column, score in scores_of(counts).items():
            cells[column] = self._undefined if math.isnan(score) else score
        cells["support"] = counts.tp + counts.fn
        return Row(name, cells, counts)

    def _micro_row(self, counts: Counts) -> Row:
        row = self._row("micro avg", counts)
        all_cases = self.matrix.accuracy.denominator
        if counts.tp + counts.fp < all_cases or counts.tp + counts.fn < all_cases:
            return row
        # Every case is covered, so all three micro scores equal the accuracy. It is printed once.
        return Row("accuracy", {"f1-score": row.cells["recall"], "support": all_cases}, counts)

    def _macro_and_weighted_rows(self) -> list[Row]:
        supports = [row.cells["support"] for row in self.class_rows]
        macro, weighted = {}, {}
        for column in METRICS:
            scores = [row.cells[column] for row in self.class_rows]
            macro[column] = macro_average(scores)
            weighted[column] = weighted_average(scores, supports)
        macro["support"] = weighted["support"] = sum(supports)
        return [Row("macro avg", macro), Row("weighted avg", weighted)]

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
        return html_table(
            "classification-report", translate("Classification report"), COLUMNS, rows
        )


def scores_of(counts: Counts) -> dict[str, Ratio]:
    """The three scores in a row of a report, by column."""
    return {"precision": counts.precision, "recall": counts.recall, "f1-score": counts.f1}


def check_report(report: Report) -> None:
    """Refuse anything else, such as the text that scikit-learn prints."""
    if not isinstance(report, Report):
        raise ValueError(
            f"This needs a Report, not a {type(report).__name__}. "
            "Make one with Report(matrix) or Report.from_predictions(y_true, y_pred)."
        )


def find_row(report: Report, name: Label, column: str) -> Row:
    """The row that holds the cell at `name` and `column`."""
    if column not in COLUMNS:
        raise ValueError(
            name_advice(column, COLUMNS)
            or translate(
                "There is no column {name}. Choose from {names}.",
                name=repr(column),
                names=listing(COLUMNS),
            )
        )
    for rows in (report.class_rows, report.summary_rows):
        found = [row for row in rows if row.name == str(name)]
        if len(found) > 1:
            raise ValueError(
                translate(
                    "{count} classes are called {name}. Give each its own name.",
                    count=len(found),
                    name=repr(name),
                )
            )
        if found:
            return found[0]
    names = [row.name for row in report.class_rows + report.summary_rows]
    raise ValueError(
        name_advice(name, names)
        or translate(
            "There is no row {name}. Choose from {names}.", name=repr(name), names=listing(names)
        )
    )


def _each_class_as_positive(matrix: ConfusionMatrix, shown: list[Label]) -> list[Counts]:
    merge(matrix.labels, shown)  # refuses labels=["1"] when the classes are numbers
    known = set(matrix.labels)
    nobody = Counts(tp=0, fp=0, fn=0, tn=int(matrix.accuracy.denominator))
    return [matrix.counts(positive=label) if label in known else nobody for label in shown]


def _warn_of_undefined(names: list[str], counts: list[Counts]) -> None:
    problems = []
    for column in METRICS:
        rows, cause = zip(names, counts, strict=True), say(f"undefined.{column}")
        if undefined := [name for name, c in rows if math.isnan(scores_of(c)[column])]:
            problems.append(
                translate(
                    "The {column} of {names} is undefined (0/0): {cause}.",
                    column=column,
                    names=listing(undefined),
                    cause=cause,
                )
            )
    if problems:
        advice = translate("It counts as 0 here. Set zero_division= to choose the value yourself.")
        warn(" ".join([*problems, advice]))
