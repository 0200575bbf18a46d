"""Each metric as a Statistic: its value, and the effect of every unit on it."""

import math

import numpy as np
from scipy.sparse import csc_array

from precision_recall_book.assess.cases import Flags, Floats
from precision_recall_book.assess.intervals import Statistic, blend
from precision_recall_book.assess.units import Units


def share(units: Units, hits: Floats, cases: Floats, most: Floats | None = None) -> Statistic:
    """All the units' hits, out of all their cases. `most` is the hits that each could have."""
    top, bottom = float(units.copies @ hits), float(units.copies @ cases)
    if not bottom:
        return Statistic(math.nan, units, np.zeros(len(cases)), 1, 1, 0, withheld="undefined")
    value, rest = top / bottom, bottom - cases
    effects = np.divide(hits - value * cases, rest, out=np.zeros(len(cases)), where=rest > 0)
    most = cases if most is None or not most.any() else most
    groups = _effective_groups(units, most)
    one_group = max(float(units.copies @ most) / groups, 1) / bottom
    return Statistic(value, units, effects, 1 / bottom, one_group, groups, is_share=True)


def mean_f1(
    units: Units, right: csc_array, real: csc_array, predicted: csc_array, weighted: bool = False
) -> Statistic:
    """The mean F1 of the columns that hold any case. The tables have a row for each unit."""
    cells = (real + predicted).tocoo()
    unit, column, both = cells.row, cells.col, cells.data
    hits, copies = right.tocsr()[unit, column], units.copies[unit]

    def by_class(values: Floats) -> Floats:
        return np.bincount(column, values * copies, real.shape[1]).astype(float)

    all_hits, all_both, supports = by_class(hits), by_class(both), units.copies @ real
    weights = supports if weighted else all_both > 0
    weights = weights / weights.sum()
    f1 = 2 * all_hits / np.maximum(all_both, 1)
    value, sizes = weights @ f1, real.sum(axis=1)
    # A class that only this unit holds keeps its F1, so the mean is always over the same classes.
    moves = (2 * hits - f1[column] * both) / np.maximum(all_both[column] - both, 1)
    effects = np.bincount(unit, moves * weights[column], len(units.copies)).astype(float)
    bias = -float(units.copies @ effects) * (1 - 1 / units.copies.sum())
    if weighted:  # a unit moves the weights too
        effects += real @ (f1 - value) / np.maximum(supports.sum() - sizes, 1)
        bias = 0  # a rare class, whose F1 is biased, has little weight

    # A class that is never true has an F1 of 0 in every sample.
    one_case = (supports > 0) * weights * (2 - f1) / (all_both + 1)
    involved = both - hits  # the cases that are of the class, or are said to be
    size = np.maximum(by_class(involved**2) / np.maximum(by_class(involved), 1), 1)
    squares = (moves * all_both[column]).round(6) ** 2
    evidence = by_class(squares) ** 2 / np.maximum(by_class(squares**2), np.finfo(float).tiny)
    groups = _effective_groups(units, sizes)
    # Many classes with one case mean that others have none, and the mean leaves those out.
    is_incomplete = np.count_nonzero(supports == 1) ** 2 > np.count_nonzero(supports)
    return Statistic(
        value,
        units,
        effects,
        one_case=_one_mistake(one_case),
        one_group=max(_one_mistake(one_case * size), 1 / groups),
        groups=groups,
        least_jump=_one_mistake(one_case * blend(1, size, evidence)),
        bias=bias,
        withheld="small_classes" if is_incomplete else "",
    )


def ranking(units: Units, is_positive: Flags, scores: Floats) -> dict[str, Statistic]:
    """Average precision and ROC AUC. A case's effect is the derivative by its count."""
    _, rank = np.unique(-scores, return_inverse=True)  # from the highest score down
    counts = units.cases * units.copies[units.of_row]
    positives, negatives = (np.bincount(rank, counts * of) for of in (is_positive, ~is_positive))
    tp, fp = positives.cumsum(), negatives.cumsum()
    found, precision = positives / tp[-1], tp / (tp + fp)

    def from_here_down(values: Floats) -> Floats:
        return values[::-1].cumsum()[::-1]

    average = found @ precision
    raises = (precision - average) / tp[-1] + from_here_down(found * (1 - precision) / (tp + fp))
    lowers = -from_here_down(found * precision / (tp + fp))
    beats, beaten_by = 1 - (fp - negatives / 2) / fp[-1], (tp - positives / 2) / tp[-1]
    area = found @ beats
    sides = [units.totals(is_positive), units.totals(~is_positive)]

    def statistic(value: float, if_positive: Floats, if_negative: Floats) -> Statistic:
        effects = units.totals(np.where(is_positive, if_positive[rank], if_negative[rank]))
        groups = min(_effective_groups(units, side) for side in sides)
        return Statistic(value, units, effects, 1 / min(tp[-1], fp[-1]), 1 / groups, groups)

    return {
        "average_precision": statistic(average, raises, lowers),
        "roc_auc": statistic(area, (beats - area) / tp[-1], (beaten_by - area) / fp[-1]),
    }


def _effective_groups(units: Units, sizes: Floats) -> float:
    """Kish's count, which is lower when a few groups hold most of the cases."""
    return float((units.copies @ sizes) ** 2 / (units.copies @ sizes**2))


def _one_mistake(by_class: Floats) -> float:
    """A mistake touches two classes, so at worst the two that move most easily."""
    return float(np.sort(by_class)[-2:].sum())
