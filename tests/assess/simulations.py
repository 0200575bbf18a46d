"""Worlds whose long-run values are known exactly, and how often the intervals contain them.

test_coverage.py runs the quick ones, and tests/benchmarks/intervals.py runs them all.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri

from precision_recall_book.assess.cases import Cases
from precision_recall_book.assess.classes import class_rows
from precision_recall_book.assess.metrics import from_counts
from precision_recall_book.assess.models import Models, Standing
from precision_recall_book.assess.options import Goal
from precision_recall_book.assess.segments import find_gaps
from precision_recall_book.assess.thresholds import find_thresholds
from precision_recall_book.assess.verdict import decide

LEAST_COVERAGE = 0.9
MOST_FALSE_FINDINGS = 0.08
COST = Goal("cost", 20)


@dataclass(frozen=True)
class World:
    """Two equally good models. Each finds its own groups hard, which is the worst for a test."""

    name: str
    units: int  # groups, or cases if `size` is 1
    size: int = 1
    correlation: float = 0  # of a model's mistakes, or of its scores, within a group
    shares: tuple = (1, 1)  # of the classes. With two, the second is positive
    accuracy: float = 0.85  # in each class. For scores, this is the ROC AUC
    uneven: bool = False  # the sizes of groups are log-normal
    pure: bool = False  # all of a group's cases are of one class, as a patient's often are
    failing: float = 0  # the share of groups in which every case is wrong
    segments: int = 0  # of very different sizes, and with no real difference
    scores: bool = False
    goal: Goal | None = COST
    quick: bool = False

    @property
    def prevalences(self):
        return np.array(self.shares) / sum(self.shares)

    def sample(self, random):
        sizes = np.full(self.units, self.size)
        if self.uneven:
            sizes = np.ceil(sizes * random.lognormal(-0.5, 1, self.units)).astype(int)
        group = np.repeat(np.arange(self.units), sizes)

        def draw(shares):
            values = random.choice(len(shares), self.units if self.pure else len(group), p=shares)
            return values[group] if self.pure else values

        truth, make = draw(self.prevalences), self._scores if self.scores else self._predictions
        columns = {name: make(truth, group, random) for name in "ab"}
        cases = Cases(
            list(map(str, range(len(self.shares)))),
            truth,
            np.ones(len(truth)),
            **{"scores" if self.scores else "predictions": columns},
            positive=1 if len(self.shares) == 2 else None,
            groups=group if self.size > 1 else None,
        )
        if self.segments:
            shares = 1 / np.arange(1, self.segments + 1)
            names = list(map(str, range(self.segments)))
            cases = replace(cases, segments={"s": (draw(shares / shares.sum()), names)})
        return cases

    def _predictions(self, truth, group, random):
        chances = np.full(self.units, self.accuracy)
        if self.correlation == 1:
            chances = random.rand(self.units) < self.accuracy
        elif self.correlation:
            weight = 1 / self.correlation - 1
            chances = random.beta(self.accuracy * weight, (1 - self.accuracy) * weight, self.units)
        chances = chances * (random.rand(self.units) >= self.failing)
        other = (truth + random.randint(1, len(self.shares), len(truth))) % len(self.shares)
        return np.where(random.rand(len(truth)) < chances[group], truth, other)

    def _scores(self, truth, group, random):
        shared = np.sqrt(self.correlation) * random.randn(self.units)[group]
        noise = shared + np.sqrt(1 - self.correlation) * random.randn(len(truth))
        return noise + truth * np.sqrt(2) * ndtri(self.accuracy)

    def long_run(self, threshold):
        """Each metric's value on endless cases."""
        shares, accuracy = self.prevalences, self.accuracy * (1 - self.failing)
        if len(shares) > 2:
            calls = shares * accuracy + (1 - shares) * (1 - accuracy) / (len(shares) - 1)
            f1 = 2 * shares * accuracy / (shares + calls)
            found = {"accuracy": accuracy, "macro_f1": f1.mean(), "weighted_f1": shares @ f1}
            return found | {"class": (accuracy, shares[-1] * accuracy / calls[-1])}
        recall, alarms, found = accuracy, 1 - accuracy, {}
        if self.scores:
            shift = np.sqrt(2) * ndtri(accuracy)
            recall, alarms = ndtr(shift - threshold), ndtr(-threshold)
            recalls = np.linspace(0, 1, 4001)[1::2]
            fp = shares[0] * ndtr(ndtri(recalls) - shift)
            precisions = shares[1] * recalls / (shares[1] * recalls + fp)
            found = {"average_precision": precisions.mean(), "roc_auc": accuracy}
        negatives, positives = shares * 1e12
        tp, fp = positives * recall, negatives * alarms
        return found | from_counts(tp, fp, positives - tp, negatives - fp, self.goal or COST)


def simulate(world, samples):
    """For each metric its coverage, for each kind of finding how often it is false, and the
    share of macro F1's intervals that are withheld."""
    random = np.random.RandomState(0)
    covered, false, withheld = defaultdict(list), defaultdict(list), []
    while len(withheld) < samples:
        cases = world.sample(random)
        goal = None if cases.positive is None else world.goal
        if cases.positive and not cases.supports.all():
            continue  # it would be refused, for lack of the positive class
        models = Models(cases, find_thresholds(cases, goal, []), goal)
        true = world.long_run(models.thresholds.values.get("a"))
        pairs = {metric: (found, true[metric]) for metric, found in models.estimates["a"].items()}
        if 2 < len(cases.classes) <= 10 and cases.supports[-1]:
            rows = class_rows(cases, models.units, "a")
            (rarest,) = (row for row in rows if row.name == cases.classes[-1])
            pairs["a class's recall"] = rarest.recall, true["class"][0]
            pairs["a class's precision"] = rarest.precision, true["class"][1]
        for metric, (found, value) in pairs.items():
            if found.low is not None:
                covered[metric].append(found.low - 1e-9 <= value <= found.high + 1e-9)
        for metric, gap in models.differences("a", "b").items():
            false[metric].append(gap.sign != 0)
        verdict = decide(models)
        false["verdict"].append(bool(verdict.wins or verdict.losses))
        if goal and goal.kind != "cost":
            wrong = Standing.MISSED if true[goal.kind] >= goal.level else Standing.MET
            false["goal"].append(models.standing("a") == wrong)
        if world.segments:
            false["segments"].append(any(gap.gap.sign for gap in find_gaps(models.cases)))
        withheld.append(models.estimates["a"]["macro_f1"].low is None)
    # Under a tenth of the samples are too few to measure by.
    coverage = {name: np.mean(hits) for name, hits in covered.items() if len(hits) >= samples / 10}
    return coverage, {name: np.mean(found) for name, found in false.items()}, np.mean(withheld)


def long_tail(classes):
    return tuple(1 / rank for rank in range(1, classes + 1))


RECALL, PRECISION = Goal("recall", 0.9), Goal("precision", 0.8)
WORLDS = [
    World("20 cases", 20),
    World("200 cases", 200, goal=None),
    World("10 positives in 200", 200, shares=(19, 1), quick=True),
    World("40 positives in 4,000", 4000, shares=(99, 1), accuracy=0.98),
    World("60 cases, accuracy 0.99", 60, accuracy=0.99, quick=True),
    World("1,000 cases, accuracy 0.998", 1000, accuracy=0.998),
    World("2,000 cases, accuracy 0.5", 2000, accuracy=0.5, goal=None),
    World("3 classes, 90 cases, accuracy 0.98", 90, shares=(1,) * 3, accuracy=0.98),
    World("3 classes, one with 3 cases in 300", 300, shares=(50, 49, 1), accuracy=0.95),
    World("30 long-tailed classes, 300 cases", 300, shares=long_tail(30), quick=True),
    World("30 long-tailed classes, accuracy 0.99", 600, shares=long_tail(30), accuracy=0.99),
    World("100 long-tailed classes, 300 cases", 300, shares=long_tail(100)),
    World("50 classes × 5 cases", 250, shares=(1,) * 50, accuracy=0.8, quick=True),
    World("50 classes × 5, accuracy 0.4", 250, shares=(1,) * 50, accuracy=0.4),
    World("300 classes × 30", 9000, shares=(1,) * 300, accuracy=0.8),
    World("1,000 classes × 5", 5000, shares=(1,) * 1000, accuracy=0.9),
    World("50 groups × 20, correlation 0.3", 50, 20, 0.3, goal=None, quick=True),
    World("8 groups × 50, correlation 0.3", 8, 50, 0.3),
    World("30 groups × 20, no correlation", 30, 20),
    World("30 groups × 20, correlation 0.8", 30, 20, 0.8),
    World("30 groups × 10 copies of a case", 30, 10, 1, pure=True),
    World("30 uneven groups, correlation 0.3", 30, 20, 0.3, uneven=True),
    World("30 groups × 20, accuracy 0.99, correlation 0.3", 30, 20, 0.3, accuracy=0.99, quick=True),
    World("100 groups × 20, accuracy 0.99, correlation 0.1", 100, 20, 0.1, accuracy=0.99),
    World("300 groups × 2, correlation 0.5", 300, 2, 0.5),
    World("60 groups × 20, 6 of them positive", 60, 20, 0.3, shares=(9, 1), pure=True),
    World("500 groups × 10, 25 of them positive", 500, 10, 0.05, (19, 1), 0.93, pure=True),
    World("50 groups × 20, 3% positive", 50, 20, 0.3, shares=(97, 3), accuracy=0.95),
    World("40 groups × 25, 10 classes", 40, 25, 0.3, shares=long_tail(10)),
    World("60 groups × 10, each of one of 5 classes", 60, 10, 0.5, shares=(1,) * 5, pure=True),
    World("30 groups × 20, 5 classes, accuracy 0.99", 30, 20, 0.3, (1,) * 5, accuracy=0.99),
    World("2 segments, 200 cases", 200, segments=2),
    World("20 segments, 1,000 cases", 1000, shares=(1,) * 3, segments=20, quick=True),
    World("50 segments, 2,000 cases, accuracy 0.99", 2000, accuracy=0.99, segments=50),
    World("10 segments of 100 groups", 100, 10, 0.3, pure=True, segments=10),
    World("Scores, 100 cases, recall 0.9", 100, scores=True, goal=RECALL, quick=True),
    World("Scores, 2,000 cases, recall 0.9", 2000, shares=(9, 1), scores=True, goal=RECALL),
    World("Scores, 2,000 cases, precision 0.8", 2000, shares=(4, 1), scores=True, goal=PRECISION),
    World("Scores, 20,000 cases, recall 0.9", 20000, shares=(4, 1), scores=True, goal=RECALL),
    World("Scores, 1,000 cases, recall 0.99", 1000, scores=True, goal=Goal("recall", 0.99)),
    World("Scores, 30 positives in 1,500, cost 20", 1500, shares=(49, 1), scores=True),
    World("Scores, 200 cases, ROC AUC 0.995", 200, accuracy=0.995, scores=True, goal=RECALL),
    World("Scores, 60 groups × 10, recall 0.9", 60, 10, 0.4, scores=True, goal=RECALL, quick=True),
    World("Scores, 30 groups × 20 of one class", 30, 20, 0.5, pure=True, scores=True, goal=RECALL),
]
# No interval can allow for a kind of group that the sample does not hold, and still be of use.
BEYOND_THE_METHOD = [
    World(f"{units} groups × 20, 1 in 40 wholly wrong", units, 20, accuracy=0.95, failing=0.025)
    for units in (30, 200)
]
