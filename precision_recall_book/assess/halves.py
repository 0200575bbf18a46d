"""Random parts of the cases. A group is never divided, and every run gives the same parts."""

import zlib
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import RandomState

from precision_recall_book.assess.cases import Cases, Codes, Floats
from precision_recall_book.assess.messages import refusal

TRIES = 30
EVEN_ENOUGH = 0.02
REDRAWS = 60


def random_half(cases: Cases) -> Floats:
    """How many of each row's cases are in a half that has about half of the positives."""
    draw = _sampler(cases, lambda random, counts: random.binomial(counts, 0.5), _alternate)
    sides = np.array([cases.is_positive, ~cases.is_positive], dtype=float)
    totals = sides @ cases.counts
    best, least = cases.counts, 0.5
    for _ in range(TRIES):
        half = draw()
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
    draw = _sampler(cases, RandomState.poisson, lambda random, groups: random.poisson(1, groups))
    return (draw() for _ in range(REDRAWS))


def _alternate(random: RandomState, groups: int) -> Codes:
    return random.permutation(groups) % 2


def _sampler(
    cases: Cases,
    of_cases: Callable[[RandomState, Codes], Codes],
    of_groups: Callable[[RandomState, int], Codes],
) -> Callable[[], Floats]:
    """Draws each row's count, or a weight for each group, however the file was sorted."""
    if (groups := cases.groups) is not None:
        random = RandomState(0)
        return lambda: cases.counts * of_groups(random, int(groups.max()) + 1)[groups]
    models = {**cases.predictions, **cases.scores}
    columns = [cases.counts, *(models[name] for name in sorted(models)), cases.truth]
    order = np.lexsort(columns)
    # One fixed seed would favour the same ranks in every file of this size.
    random = RandomState(zlib.crc32(np.array(columns, dtype="<f8")[:, order].tobytes()))
    counts, places = cases.counts[order].astype(np.int64), np.argsort(order)
    return lambda: of_cases(random, counts)[places].astype(float)
