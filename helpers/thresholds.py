"""From scores to decisions: the four counts at every threshold, and two summaries of them."""

import numpy as np
import pandas as pd

from helpers._checks.columns import Column
from helpers._checks.labels import Label
from helpers._checks.scores import check_scores
from helpers.words import translate


def threshold_table(y_true: Column, scores: Column, *, positive: Label) -> pd.DataFrame:
    """One row for each distinct score, from the highest down, with that score as the threshold.

    A case is predicted positive when its score is at or above the threshold, so tied cases
    move together. Every class other than `positive` is negative.

    >>> threshold_table(["sick", "well", "sick"], [0.9, 0.4, 0.4], positive="sick").round(2)
       threshold  tp  fp  fn  tn  precision  recall
    0        0.9   1   0   1   1       1.00     0.5
    1        0.4   2   1   0   0       0.67     1.0
    """
    is_positive, values = check_scores(y_true, scores, positive)
    highest_first = np.argsort(values)[::-1]
    is_positive, values = is_positive[highest_first], values[highest_first]

    # Flag the cases one at a time, and keep a running count of the right and the wrong flags.
    tp, fp = np.cumsum(is_positive), np.cumsum(~is_positive)
    # No threshold can separate tied cases, so keep the counts only after the last of them.
    is_last = np.append(values[:-1] != values[1:], True)
    thresholds, tp, fp = values[is_last], tp[is_last], fp[is_last]
    fn, tn = tp[-1] - tp, fp[-1] - fp  # the lowest threshold flags everyone

    counts = {"threshold": thresholds, "tp": tp, "fp": fp, "fn": fn, "tn": tn}
    return pd.DataFrame(counts | {"precision": tp / (tp + fp), "recall": tp / (tp + fn)})


def average_precision(y_true: Column, scores: Column, *, positive: Label) -> float:
    """The mean, over the positive cases, of the precision at the threshold that finds each.

    >>> average_precision([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3], positive=1)
    0.75
    """
    table = threshold_table(y_true, scores, positive=positive)
    newly_found = np.diff(table["tp"], prepend=0)
    return float(np.average(table["precision"], weights=newly_found))


def roc_auc(y_true: Column, scores: Column, *, positive: Label) -> float:
    """The chance that a random positive case outscores a random negative one. A tie counts half.

    >>> roc_auc([1, 0, 0, 1], [0.9, 0.7, 0.5, 0.3], positive=1)
    0.5
    """
    table = threshold_table(y_true, scores, positive=positive)
    tp, fp = np.append(0, table["tp"]), np.append(0, table["fp"])
    if fp[-1] == 0:
        raise ValueError(
            translate(
                "Every case is {name}. ROC AUC needs negative cases as well.", name=repr(positive)
            )
        )
    return float(np.trapezoid(tp / tp[-1], fp / fp[-1]))
