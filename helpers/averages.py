"""Three ways to turn one score for each class into one score for all of them.

NumPy does the adding, as in scikit-learn: any other order of adding rounds some ties differently.
"""

import math

import numpy as np

from helpers.metrics import Counts


def macro_average(scores: list[float]) -> float:
    """The ordinary mean: every class counts the same. A score of ``nan`` is left out.

    >>> macro_average([1.0, 0.5, math.nan])
    0.75
    """
    return math.nan if np.isnan(scores).all() else float(np.nanmean(scores))


def weighted_average(scores: list[float], supports: list[float]) -> float:
    """Every class counts in proportion to its support. A score of ``nan`` is left out.

    >>> weighted_average([1.0, 0.5], supports=[90, 10])
    0.95
    """
    defined = ~np.isnan(scores)
    values, weights = np.array(scores)[defined], np.array(supports)[defined]
    if not weights.any():  # no class outweighs another
        return macro_average(values.tolist())
    return float(np.average(values, weights=weights))


def pooled(classes: list[Counts]) -> Counts:
    """The counts of all the classes, added up. Their scores are the micro averages.

    >>> healthy = Counts(tp=20, fp=2, fn=3, tn=1)
    >>> pooled([healthy, healthy.flipped()]).precision
    21/26 ≈ 0.81
    """
    return Counts(
        tp=sum(counts.tp for counts in classes),
        fp=sum(counts.fp for counts in classes),
        fn=sum(counts.fn for counts in classes),
        tn=sum(counts.tn for counts in classes),
    )
