"""Count the cases once. Everything in a report comes from this table."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers._checks.arguments import Counted, cell_counts, check_total, class_list
from helpers._checks.columns import Column
from helpers._checks.labels import Label, encode, merge
from helpers._checks.messages import listing
from helpers._display.tables import html_table
from helpers.metrics import Counts
from helpers.ratio import Ratio
from helpers.words import name_advice, translate

MAX_SHOWN = 60  # a table with more classes than this would slow a notebook and help nobody


class ConfusionMatrix:
    """How many cases of each true class (rows) received each prediction (columns).

    >>> matrix = ConfusionMatrix([[20, 3], [2, 1]], ["healthy", "sick"])
    >>> matrix.counts(positive="sick")
    Counts(tp=1, fp=3, fn=2, tn=20)

    Matrices add, class by class, so data can be counted one batch at a time.

    >>> (matrix + ConfusionMatrix([[5]], ["sick"])).cells.tolist()
    [[20, 3], [2, 6]]
    """

    cells: NDArray[np.int64]  #: The counts, with the truth in rows. Read-only.
    labels: list[Label]  #: The classes, in the order of the rows and of the columns.

    def __init__(self, cells: ArrayLike | Counted, labels: Iterable[Label]) -> None:
        self.labels = class_list(labels)
        self.cells = cell_counts(cells, self.labels)
        self.cells.flags.writeable = False  # a changed cell would not match the totals below
        self._position = {label: number for number, label in enumerate(self.labels)}
        self._row_totals = self.cells.sum(axis=1)  # how many cases really are in each class
        self._column_totals = self.cells.sum(axis=0)  # how many were predicted to be
        self._total = int(self._row_totals.sum())

    @classmethod
    def from_predictions(
        cls, y_true: Column, y_pred: Column, *, labels: Iterable[Label] | None = None
    ) -> "ConfusionMatrix":
        """Count each pair of truth and prediction. Labels are sorted, as in scikit-learn.

        >>> ConfusionMatrix.from_predictions(["b", "a", "a"], ["b", "a", "b"]).cells.tolist()
        [[1, 1], [0, 1]]

        `labels` lists all the classes in order, so that one with no case here keeps its row.
        """
        listed = None if labels is None else class_list(labels)
        classes, (rows, columns) = encode(listed, y_true=y_true, y_pred=y_pred)
        size = len(classes)
        # Number the cells in reading order, and count how many cases fall in each.
        cell_numbers = rows * size + columns
        cells = np.bincount(cell_numbers, minlength=size * size).reshape(size, size)
        return cls(Counted(cells), classes)

    def counts(self, positive: Label) -> Counts:
        """Fold the matrix into four counts: `positive` against all the other classes."""
        if not isinstance(positive, Hashable) or positive not in self._position:
            raise ValueError(
                name_advice(positive, self.labels)
                or translate(
                    "There is no class {name}. Choose from {names}.",
                    name=repr(positive),
                    names=listing(self.labels),
                )
            )
        i = self._position[positive]
        tp = int(self.cells[i, i])
        fp = int(self._column_totals[i]) - tp  # the rest of its column
        fn = int(self._row_totals[i]) - tp  # the rest of its row
        return Counts(tp=tp, fp=fp, fn=fn, tn=self._total - tp - fp - fn)

    @property
    def accuracy(self) -> Ratio:
        """The share of cases on the diagonal. It needs no positive class."""
        return Ratio(int(self.cells.trace()), self._total)

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        check_total(self._total + other._total)
        labels = merge(self.labels, other.labels)
        if len(labels) > len(self.labels):
            labels.sort()  # a new class has no place in the old order
        position = {label: number for number, label in enumerate(labels)}
        cells = np.zeros((len(labels), len(labels)), dtype=np.int64)
        for matrix in (self, other):
            places = [position[label] for label in matrix.labels]
            cells[np.ix_(places, places)] += matrix.cells  # those rows and those columns
        return ConfusionMatrix(Counted(cells), labels)

    def __radd__(self, other: int) -> "ConfusionMatrix":
        return self if other == 0 else NotImplemented  # sum() starts from 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and np.array_equal(self.cells, other.cells)

    def __repr__(self) -> str:
        names = [str(label) for label in self.labels]
        table = pd.DataFrame(self.cells, index=names, columns=names)
        table = table.rename_axis(index="truth", columns="predicted")
        return table.to_string(max_rows=MAX_SHOWN, max_cols=MAX_SHOWN)

    def _repr_html_(self) -> str | None:
        if len(self.labels) > MAX_SHOWN:
            return None  # the notebook then shows the shortened text
        names = [str(label) for label in self.labels]
        rows = [(name, list(map(str, row))) for name, row in zip(names, self.cells, strict=True)]
        caption = translate("Rows: truth. Columns: prediction.")
        return html_table("confusion-matrix", caption, names, rows)
