"""A threshold for each column of scores, chosen for the goal on half of the cases."""

import logging
import math
from dataclasses import dataclass, field

import numpy as np

from precision_recall_book.assess.cases import Cases, Floats
from precision_recall_book.assess.halves import random_half, redraws
from precision_recall_book.assess.measures import share
from precision_recall_book.assess.metrics import from_counts
from precision_recall_book.assess.options import Goal
from precision_recall_book.assess.scores import usual_threshold
from precision_recall_book.assess.units import Units
from precision_recall_book.assess.words import translate

MARGIN = 3  # standard errors above the goal, so that the other half can often confirm it
TAIL = 2  # found by simulation: see _Curve.moves
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Thresholds:
    values: dict[str, float]  # by column. A case is flagged if its score is at least this
    origin: str  # given, usual or chosen
    checking: Floats | None = None  # if chosen, how many of each row's cases played no part
    # For each column and metric, how it moves at thresholds that other samples might choose.
    redrawn: dict[str, dict[str, Floats]] = field(default_factory=dict)


def find_thresholds(cases: Cases, goal: Goal | None, given: list[float]) -> Thresholds:
    if given or not cases.scores:
        return Thresholds(dict(zip(cases.scores, given, strict=True)), "given")
    if not goal:
        return Thresholds({name: usual_threshold(cases, name) for name in cases.scores}, "usual")
    log.info(translate("Choosing thresholds"))
    counts = random_half(cases)
    choosing = cases.part(counts)
    curves = {name: _Curve(choosing, scores, goal) for name, scores in choosing.scores.items()}
    values = {name: curve.threshold() for name, curve in curves.items()}
    redrawn = {}
    if len(cases.scores) + len(cases.predictions) > 1:  # only a comparison needs these
        draws = [[curve.choose(draw) for curve in curves.values()] for draw in redraws(choosing)]
        for (name, curve), steps in zip(curves.items(), zip(*draws, strict=True), strict=True):
            redrawn[name] = curve.moves(list(steps))
    return Thresholds(values, "chosen", cases.counts - counts, redrawn)


class _Curve:
    """The thresholds worth trying, as steps. Step 0 flags nobody, and the last finds them all."""

    def __init__(self, cases: Cases, scores: Floats, goal: Goal) -> None:
        self.cases, self.scores, self.goal = cases, scores, goal
        self.is_positive = cases.is_positive
        # Lowering a threshold gains nothing until it reaches the score of a positive case.
        self.cuts = np.concatenate([[math.inf], np.unique(scores[self.is_positive])[::-1]])
        self.first_flagged = np.searchsorted(-self.cuts, -scores)
        self.cells = 2 * self.first_flagged + self.is_positive
        self.clumping = 1.0
        if cases.groups is not None and goal.kind != "cost":
            self.clumping = self._clumping()

    def choose(self, counts: Floats, margin: float = MARGIN) -> int:
        tp, fp = self._counts(counts)
        kind, level = self.goal
        if kind == "cost":
            return int(np.argmin(fp - level * tp))
        # Adding 1 allows for the next case, which may be a mistake.
        cases = (tp + fp if kind == "precision" else tp[-1]) + 1
        error = np.sqrt(level * (1 - level) * self.clumping / cases)
        for aim in level + np.minimum(margin * error, (1 - level) / 2), level:
            if len(steps := np.flatnonzero(tp / cases >= aim)):
                return int(steps[0] if kind == "recall" else steps[-1])
        return int(np.argmax(tp / cases))

    def threshold(self) -> float:
        """The shortest number that flags the chosen cases and no others."""
        cut = float(self.cuts[self.choose(self.cases.counts)])
        below = self.scores[self.scores < cut]
        if math.isinf(cut) or not len(below):
            return cut
        middle = cut / 2 + below.max() / 2
        roundings = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
        return next((number for number in roundings if below.max() < number <= cut), cut)

    def moves(self, steps: list[int]) -> dict[str, Floats]:
        """How far each metric is from its value at the chosen step."""
        steps = [self.choose(self.cases.counts), *steps]
        tp, fp = (counts[steps] for counts in self._counts(self.cases.counts))
        fn = self.cases.counts @ self.is_positive - tp
        metrics = from_counts(tp, fp, fn, self.cases.total - tp - fp - fn, self.goal)
        # The bootstrap cannot go past the most extreme case, so near it the moves are too small.
        beyond = min(tp[0], fp[0] if self.goal.kind == "precision" else fn[0]) / self.clumping
        stretch = math.sqrt(1 + TAIL / (beyond + 1))
        return {name: stretch * (values[1:] - values[0]) for name, values in metrics.items()}

    def _counts(self, counts: Floats) -> tuple[Floats, Floats]:
        cells = np.bincount(self.cells, counts, 2 * len(self.cuts) + 2).astype(float)
        fp, tp = cells.reshape(-1, 2)[:-1].cumsum(axis=0).T
        return tp, fp

    def _clumping(self) -> float:
        """How many cases are worth one independent case: the design effect."""
        units = Units.of(self.cases)
        flagged = self.first_flagged <= self.choose(self.cases.counts, margin=0)
        among = self.is_positive if self.goal.kind == "recall" else flagged
        found = share(units, units.totals(flagged & self.is_positive), units.totals(among))
        if_independent = found.value * (1 - found.value) * found.one_case
        return max(found.variance / if_independent, 1) if if_independent > 0 else 1
