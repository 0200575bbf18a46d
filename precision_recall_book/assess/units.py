"""The things that are independent of each other: groups if there are any, and otherwise cases."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from precision_recall_book.assess.cases import Cases, Codes, Flags, Floats


@dataclass(frozen=True)
class Units:
    """With groups, each unit is a group. Without, it is one case, which may have many copies."""

    of_row: Codes  # the unit that each row belongs to
    cases: Floats  # how many cases each row gives its unit
    copies: Floats  # how many times each unit occurs
    groups: int = 0  # how many there are in all, or 0 if the cases are independent

    @classmethod
    def of(cls, cases: Cases, *columns: Codes | Flags) -> "Units":
        """Independent cases that agree in all these columns are copies of one unit."""
        if cases.groups is not None:
            of_row, present = pd.factorize(cases.groups)
            return cls(of_row, cases.counts, np.ones(len(present)), len(present))
        kinds = np.zeros(len(cases.counts), dtype=np.int64)
        for column in columns:
            kinds = pd.factorize(kinds * (int(column.max()) + 1) + column)[0]
        is_first = ~pd.Series(kinds).duplicated().to_numpy()
        return cls(kinds, is_first.astype(float), np.bincount(kinds, cases.counts).astype(float))

    @classmethod
    def of_rows(cls, counts: Floats) -> "Units":
        """Every case is independent, and is a copy only of those in its own row."""
        return cls(np.arange(len(counts)), np.ones(len(counts)), counts)

    def only(self, some: Codes) -> "Units":
        """Some of the units, and then one that stands for all the rest, which have no cases.

        It is for a share whose totals are already known. The rest still count in the jackknife.
        """
        kept = self.copies[some]
        return replace(self, copies=np.append(kept, self.copies.sum() - kept.sum()))

    def totals(self, values: Floats | Flags) -> Floats:
        """For each unit, the sum over its cases."""
        return np.bincount(self.of_row, values * self.cases, len(self.copies)).astype(float)

    def totals_by(self, keys: Codes, size: int, values: Flags | bool = True) -> csc_array:
        """The same, with a column for each key, such as a class or a segment."""
        cases = values * self.cases
        used = cases > 0
        return csc_array((cases[used], (self.of_row[used], keys[used])), (len(self.copies), size))
