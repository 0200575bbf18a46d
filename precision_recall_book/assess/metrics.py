"""Which metrics a model gets, and what they are called."""

from dataclasses import replace

import numpy as np

from helpers.words.languages import translate_later
from precision_recall_book.assess.cases import Cases, Flags, Floats
from precision_recall_book.assess.intervals import Statistic, difference
from precision_recall_book.assess.measures import mean_f1, share
from precision_recall_book.assess.options import Goal
from precision_recall_book.assess.units import Units
from precision_recall_book.assess.words import translate

NAMES = {
    "cost_per_1000": translate_later("cost per 1,000 cases"),
    "recall": translate_later("recall"),
    "precision": translate_later("precision"),
    "specificity": translate_later("specificity"),
    "f1": translate_later("F1"),
    "misses_per_1000": translate_later("misses per 1,000 cases"),
    "false_alarms_per_1000": translate_later("false alarms per 1,000 cases"),
    "accuracy": translate_later("accuracy"),
    "macro_f1": translate_later("macro F1"),
    "weighted_f1": translate_later("weighted F1"),
    "average_precision": translate_later("average precision"),
    "roc_auc": translate_later("ROC AUC"),
}


def name_of(metric: str) -> str:
    return translate(NAMES[metric])


def is_rate(metric: str) -> bool:
    """A rate counts something bad in each 1,000 cases. The others run from 0 to a perfect 1."""
    return metric.endswith("_per_1000")


def measure(cases: Cases, units: Units, model: str, goal: Goal | None) -> dict[str, Statistic]:
    truth, predicted, size = cases.truth, cases.predictions[model], len(cases.classes)
    right, real = units.totals_by(truth, size, predicted == truth), units.totals_by(truth, size)
    tables = right, real, units.totals_by(predicted, size)
    found = {
        "accuracy": share(units, right.sum(axis=1), real.sum(axis=1)),
        "macro_f1": mean_f1(units, *tables),
        "weighted_f1": mean_f1(units, *tables, weighted=True),
    }
    if cases.positive is not None:
        tp, fp, fn, tn = _outcomes(units, cases.is_positive, predicted == cases.positive)
        everyone = tp + fp + fn + tn
        found |= {
            "recall": share(units, tp, tp + fn),
            "precision": share(units, tp, tp + fp),
            "specificity": share(units, tn, tn + fp),
            "f1": mean_f1(units, *(table[:, [cases.positive]] for table in tables)),
            "misses_per_1000": replace(share(units, fn, everyone, tp + fn), scale=1000),
            "false_alarms_per_1000": replace(share(units, fp, everyone, tn + fp), scale=1000),
        }
        if goal and goal.kind == "cost":
            found["cost_per_1000"] = _cost(units, tp, fp, fn, tn, goal.level)
    return {metric: found[metric] for metric in NAMES if metric in found}


def from_counts(tp: Floats, fp: Floats, fn: Floats, tn: Floats, goal: Goal) -> dict[str, Floats]:
    """The same metrics with no intervals, for many thresholds at once."""
    total = tp + fp + fn + tn
    f1, negative_f1 = 2 * tp / (2 * tp + fp + fn), 2 * tn / (2 * tn + fp + fn)
    return {
        "cost_per_1000": 1000 * (goal.level * fn + fp) / total,
        "recall": tp / (tp + fn),
        "precision": tp / np.maximum(tp + fp, 1),
        "specificity": tn / (tn + fp),
        "f1": f1,
        "misses_per_1000": 1000 * fn / total,
        "false_alarms_per_1000": 1000 * fp / total,
        "accuracy": (tp + tn) / total,
        "macro_f1": (f1 + negative_f1) / 2,
        "weighted_f1": ((tp + fn) * f1 + (tn + fp) * negative_f1) / total,
    }


def baseline(cases: Cases, units: Units, goal: Goal | None) -> tuple[int, Statistic]:
    """The best constant answer, and its cost if that is the goal, or else its accuracy."""
    everyone = np.ones(len(cases.truth), dtype=bool)
    if goal and goal.kind == "cost":
        outcomes = (_outcomes(units, cases.is_positive, flags) for flags in (~everyone, everyone))
        nobody, everybody = (_cost(units, *four, goal.level) for four in outcomes)
        return (0, nobody) if nobody.value <= everybody.value else (1, everybody)
    largest = int(cases.supports.argmax())
    return largest, share(units, units.totals(cases.truth == largest), units.totals(everyone))


def informedness(found: dict[str, Statistic]) -> Statistic:
    """Recall + specificity - 1, which is 0 for any way of guessing."""
    specificity = found["specificity"]
    alarms = replace(specificity, value=1 - specificity.value, effects=-specificity.effects)
    return difference(alarms, found["recall"])


def _outcomes(units: Units, real: Flags, flagged: Flags) -> tuple[Floats, Floats, Floats, Floats]:
    tp, fp = units.totals(real & flagged), units.totals(~real & flagged)
    return tp, fp, units.totals(real & ~flagged), units.totals(~real & ~flagged)


def _cost(units: Units, tp: Floats, fp: Floats, fn: Floats, tn: Floats, miss: float) -> Statistic:
    """As a share of the cost if every case were the dearer kind of mistake."""
    dearer = max(miss, 1)
    paid, most = (miss * fn + fp) / dearer, (miss * (tp + fn) + fp + tn) / dearer
    return replace(share(units, paid, tp + fp + fn + tn, most), scale=1000 * dearer, is_share=False)
