"""Whether a column of scores is for the positive class, and the threshold to use if none is set."""

import math

import numpy as np
import pandas as pd

from helpers._files.cells import identity
from precision_recall_book.assess.cases import Cases, Flags, Floats
from precision_recall_book.assess.measures import ranking
from precision_recall_book.assess.messages import refusal
from precision_recall_book.assess.units import Units

USUAL_THRESHOLD = 0.5


def check_scores(cases: Cases, predictions: pd.DataFrame) -> None:
    """Refuse the two common mix-ups: the confidence, and the scores of another class."""
    positive, is_positive = cases.classes[cases.positive or 0], cases.is_positive
    for name, scores in cases.scores.items():
        # The largest of K probabilities is never under 1/K. One class's probability often is.
        if scores.min() >= 1 / np.count_nonzero(cases.supports) - 0.005 and scores.max() <= 1:
            for column, cells in predictions.items():
                others = [cell for cell in cells.unique() if identity(cell) != identity(positive)]
                if _is_confidence(cases, scores, cells.isin(others).to_numpy()):
                    values = {"name": name, "positive": positive, "predicted": column}
                    raise refusal("scores.confidence", **values)
        area = _area(cases.counts, is_positive, scores)
        sides = cases.counts @ is_positive, cases.counts @ ~is_positive
        by_chance = math.sqrt(sum(1 / side for side in sides) / 12)  # Mann and Whitney's spread
        if area < 0.5 - max(3 * by_chance, 0.1):
            raise refusal("scores.reversed", name=name, positive=positive, area=area)


def usual_threshold(cases: Cases, name: str) -> float:
    low, high = cases.scores[name].min(), cases.scores[name].max()
    if low < 0 or high > 1:
        raise refusal("threshold.needed", name=name, low=low, high=high)
    if low >= USUAL_THRESHOLD:
        raise refusal("threshold.flags_all", name=name, positive=cases.classes[cases.positive or 0])
    return USUAL_THRESHOLD


def _is_confidence(cases: Cases, scores: Floats, is_unflagged: Flags) -> bool:
    """Among unflagged cases, a miss has a higher score than the rest, but a lower confidence."""
    if not is_unflagged.any() or np.median(scores[is_unflagged]) <= 0.5:
        return False
    is_missed = cases.is_positive[is_unflagged]
    if is_missed.all() or not is_missed.any():
        return bool(scores[is_unflagged].max() > np.median(scores[cases.is_positive]))
    return _area(cases.counts[is_unflagged], is_missed, scores[is_unflagged]) < 0.5


def _area(counts: Floats, is_positive: Flags, scores: Floats) -> float:
    return ranking(Units.of_rows(counts), is_positive, scores)["roc_auc"].value
