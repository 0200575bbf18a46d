"""Random parts of the cases. A group is never divided, and every run gives the same parts."""

import zlib
from collections.abc import Iterator

import numpy as np

from precision_recall_book.assess.cases import Cases, Floats
from precision_recall_book.assess.messages import refusal

TRIES = 30
EVEN_ENOUGH = 0.02
REDRAWS = 60


def random_half(cases: Cases) -> Floats:
    """How many of each row's cases are in a half that has about half of the positives."""
    # One fixed seed would favour the same rows in every sorted file. The models play no part in
    # it, so naming a second model does not change the first one's result.
    seed = zlib.crc32(cases.is_positive.tobytes()) if cases.groups is None else 0
    random = np.random.RandomState(seed)
    sides = np.array([cases.is_positive, ~cases.is_positive], dtype=float)
    totals = sides @ cases.counts
    best, least = cases.counts, 0.5
    for _ in range(TRIES):
        if cases.groups is None:
            half = random.binomial(cases.counts.astype(np.int64), 0.5).astype(float)
        else:
            half = cases.counts * (random.permutation(cases.groups.max() + 1) % 2)[cases.groups]
        if (unevenness := abs(sides @ half / totals - 0.5).max()) < least:
            best, least = half, unevenness
        if least <= EVEN_ENOUGH:
            break
    if least == 0.5:
        key = "cannot_split" if cases.groups is None else "cannot_split.groups"
        raise refusal(key, positive=cases.classes[cases.positive or 0])
    return best


def redraws(cases: Cases) -> Iterator[Floats]:
    """The counts of other samples like this one: the bootstrap, with Poisson weights."""
    random = np.random.RandomState(0)
    for _ in range(REDRAWS):
        if cases.groups is None:
            yield random.poisson(cases.counts).astype(float)
        else:
            yield cases.counts * random.poisson(1, cases.groups.max() + 1)[cases.groups]
