"""Every model's metrics, and the differences between models."""

import logging
from dataclasses import replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from precision_recall_book.assess.cases import Cases
from precision_recall_book.assess.intervals import Estimate, difference, estimate
from precision_recall_book.assess.measures import ranking
from precision_recall_book.assess.metrics import baseline, informedness, measure
from precision_recall_book.assess.options import Goal
from precision_recall_book.assess.thresholds import Thresholds
from precision_recall_book.assess.units import Units
from precision_recall_book.assess.words import shown, translate

log = logging.getLogger(__name__)


class Standing(IntEnum):
    """Where a model's interval lies, against the level that the goal sets."""

    MISSED = 0
    UNDER = 1  # on these cases, but perhaps by luck
    NO_LEVEL = 2
    OVER = 3
    MET = 4


class Models:
    """`cases` are those that the models are judged on: all, or the half that chose no threshold."""

    def __init__(self, everyone: Cases, thresholds: Thresholds, goal: Goal | None) -> None:
        self.thresholds, self.goal = thresholds, goal
        cases = everyone.with_thresholds(thresholds.values)
        self.cases = cases if thresholds.checking is None else cases.part(thresholds.checking)
        self.names = list(cases.predictions)
        self.units = Units.of(self.cases, self.cases.truth, *self.cases.predictions.values())
        self.statistics = {}
        for name in self.names:
            log.info(translate("Measuring {model}", model=shown(name)))
            self.statistics[name] = measure(self.cases, self.units, name, goal)
        if everyone.scores:  # their order needs no threshold, so every case can test it
            units = Units.of_rows(cases.counts) if cases.groups is None else Units.of(cases)
            for name, scores in everyone.scores.items():
                self.statistics[name] |= ranking(units, everyone.is_positive, scores)

    @cached_property
    def estimates(self) -> dict[str, dict[str, Estimate]]:
        return {
            name: {metric: estimate(statistic) for metric, statistic in found.items()}
            for name, found in self.statistics.items()
        }

    def differences(self, first: str, second: str) -> dict[str, Estimate]:
        shared = [metric for metric in self.statistics[first] if metric in self.statistics[second]]
        return {metric: self.difference(first, second, metric) for metric in shared}

    def difference(self, first: str, second: str, metric: str, among: int = 1) -> Estimate:
        """The second minus the first. The intervals of all pairs of models hold together."""
        paired = difference(self.statistics[first][metric], self.statistics[second][metric])
        if metric == "macro_f1" and self.strays(first) != self.strays(second):
            paired = replace(paired, withheld="other_classes")
        # A model must not win only because its threshold happened to be chosen better.
        one, other = (self.thresholds.redrawn.get(name, {}) for name in (first, second))
        luck = float(np.mean((other.get(metric, 0) - one.get(metric, 0)) ** 2))
        pairs = len(self.names) * (len(self.names) - 1) // 2
        return estimate(paired, among=among * pairs, extra_variance=luck)

    def standing(self, name: str) -> Standing:
        if not self.goal or self.goal.kind == "cost":
            return Standing.NO_LEVEL
        value, low, high, _ = self.estimates[name][self.goal.kind]
        if value is None or (high is not None and high < self.goal.level):
            return Standing.MISSED
        if low is not None and low >= self.goal.level:
            return Standing.MET
        return Standing.OVER if value >= self.goal.level else Standing.UNDER

    def against_baseline(self, name: str) -> tuple[int, float, Estimate]:
        """The best constant answer, its cost or accuracy, and the model's minus that."""
        answer, constant = baseline(self.cases, self.units, self.goal)
        own = self.statistics[name].get("cost_per_1000") or self.statistics[name]["accuracy"]
        return answer, constant.value * constant.scale, estimate(difference(constant, own))

    def may_be_guessing(self, name: str) -> bool:
        """Whether the data fail to show that its answers tell the positive class from the rest."""
        if self.cases.positive is None:
            return False
        if name in self.cases.scores and self.thresholds.origin != "given":
            area = self.estimates[name]["roc_auc"]  # a poor threshold would not be its fault
            return area.low is not None and area.low <= 0.5
        gap = estimate(informedness(self.statistics[name]))
        return gap.low is not None and gap.low <= 0

    def strays(self, name: str) -> list[str]:
        """The model's answers that are never true."""
        said = np.bincount(self.cases.predictions[name], minlength=len(self.cases.classes))
        codes = np.flatnonzero((said > 0) & (self.cases.supports == 0))
        return [self.cases.classes[code] for code in codes]
