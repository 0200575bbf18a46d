"""Random parts of the cases. A group is never divided, and every run gives the same parts."""

from collections.abc import Iterator

import numpy as np

from precision_recall_book.assess.cases import Cases, Codes, Floats
from precision_recall_book.assess.messages import refusal

TRIES = 30
EVEN_ENOUGH = 0.02
REDRAWS = 60


def random_half(cases: Cases) -> Floats:
    """How many of each row's cases are in a half that has about half of the positives."""
    random = np.random.RandomState(0)
    sides = np.array([cases.is_positive, ~cases.is_positive], dtype=float)
    totals = sides @ cases.counts
    order = _order(cases) if cases.groups is None else None
    best, least = cases.counts, 0.5
    for _ in range(TRIES):
        if cases.groups is None:
            half = np.empty(len(cases.counts))
            half[order] = random.binomial(cases.counts[order].astype(np.int64), 0.5)
        else:
            half = cases.counts * (random.permutation(cases.groups.max() + 1) % 2)[cases.groups]
        if (unevenness := abs(sides @ half / totals - 0.5).max()) < least:
            best, least = half, unevenness
        if least <= EVEN_ENOUGH:
            break
    if least == 0.5:
        units = "cases" if cases.groups is None else "groups"
        raise refusal("cannot_split", units=units, positive=cases.classes[cases.positive or 0])
    return best


def redraws(cases: Cases) -> Iterator[Floats]:
    """The counts of other samples like this one: the bootstrap, with Poisson weights."""
    random = np.random.RandomState(0)
    order = _order(cases) if cases.groups is None else None
    for _ in range(REDRAWS):
        if cases.groups is None:
            counts = np.empty(len(cases.counts))
            counts[order] = random.poisson(cases.counts[order])
            yield counts
        else:
            yield cases.counts * random.poisson(1, cases.groups.max() + 1)[cases.groups]


def _order(cases: Cases) -> Codes:
    """An order of the rows that does not depend on how the file was sorted."""
    columns = {**cases.predictions, **cases.scores}
    return np.lexsort([cases.counts, *(columns[name] for name in sorted(columns)), cases.truth])
