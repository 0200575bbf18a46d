"""How one model does on each class."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from precision_recall_book.assess.cases import Cases, Floats
from precision_recall_book.assess.intervals import Estimate, estimate
from precision_recall_book.assess.measures import share
from precision_recall_book.assess.units import Units

MOST_CLASSES = 100  # with intervals. Past this, only the weakest are listed
ENOUGH_CASES = 10  # to call a class the weakest


class ClassRow(NamedTuple):
    name: str
    right: int
    support: int
    predicted: int
    recall: Estimate
    precision: Estimate

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.support + self.predicted)


def class_rows(cases: Cases, units: Units, model: str) -> list[ClassRow]:
    """Every class that is ever true or predicted, from the lowest recall up."""
    truth, said, size = cases.truth, cases.predictions[model], len(cases.classes)
    right, real = units.totals_by(truth, size, said == truth), units.totals_by(truth, size)
    predicted = units.totals_by(said, size)
    hits, supports, calls = (units.copies @ table for table in (right, real, predicted))

    def part(code: int, of: csc_array, totals: Floats) -> Estimate:
        if not totals[code]:
            return Estimate(None, withheld="undefined")
        if size > MOST_CLASSES:
            return Estimate(float(hits[code] / totals[code]))
        column = of[:, [code]]
        found = right[:, [code]].toarray()[column.indices, 0]
        return estimate(
            share(units.only(column.indices), np.append(found, 0), np.append(column.data, 0))
        )

    rows = [
        ClassRow(
            name,
            right=int(hits[code]),
            support=int(supports[code]),
            predicted=int(calls[code]),
            recall=part(code, real, supports),
            precision=part(code, predicted, calls),
        )
        for code, name in enumerate(cases.classes)
        if supports[code] or calls[code]
    ]
    return sorted(rows, key=lambda row: (not row.support, row.recall.value, -row.support))


def weakest(rows: list[ClassRow]) -> ClassRow:
    """The lowest recall, but not of a tiny class if a larger one has any misses."""
    large = (row for row in rows if row.support >= ENOUGH_CASES and row.right < row.support)
    return next(large, rows[0])


def confusions(cases: Cases, model: str) -> dict[tuple[str, str], int]:
    """How many mistakes each pair of a truth and a prediction has, with the commonest first."""
    said = cases.predictions[model]
    wrong = np.flatnonzero(said != cases.truth)
    totals = pd.Series(cases.counts[wrong]).groupby([cases.truth[wrong], said[wrong]]).sum()
    totals = totals.sort_values(ascending=False, kind="stable")
    pairs = zip(totals.index, totals.tolist(), strict=True)
    return {(cases.classes[true], cases.classes[call]): int(count) for (true, call), count in pairs}
