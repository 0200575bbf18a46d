"""Each student's own numbers, for the assignments.

A student's machine and the grader's must agree, perhaps years and many releases apart. So the
numbers come from a hash, never from a library's random generator, and **no function here may ever
return different numbers**. An assignment that needs other numbers gets a new function.

Each part is drawn again until the right answers differ from the likely wrong ones.
"""

import hashlib
import itertools
import json
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from helpers.words import translate

Item = TypeVar("Item")
Cells = list[list[int]]  # a confusion matrix, with the truth in rows


def plain_id(student_id: object) -> str:
    """An id without the differences that typing adds: case, outer spaces, full-width letters.

    >>> plain_id(" Ｓ007 ")
    's007'
    """
    return unicodedata.normalize("NFKC", str(student_id)).strip().casefold()


class Dice:
    """Whole numbers that depend only on the seed, the assignment and the student's id."""

    def __init__(self, seed: str, assignment: str, student_id: object) -> None:
        if not plain_id(student_id):
            raise ValueError(
                translate("Type your student id between the quotes above, and run that cell.")
            )
        self._key = [seed, assignment, plain_id(student_id)]
        self._rolls = itertools.count()

    def roll(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        digest = hashlib.sha256(json.dumps([*self._key, next(self._rolls)]).encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        """The same items in a new order."""
        return sorted(items, key=lambda _: self.roll(0, 2**64))


class Hw1(NamedTuple):
    """A spam filter: a short list of emails, and a month's matrix (genuine, spam)."""

    truth: list[str]
    predicted: list[str]
    month: Cells


def hw1(seed: str, student_id: object) -> Hw1:
    """One student's numbers for the first assignment."""
    dice = Dice(seed, "hw1", student_id)
    while True:
        counts = [dice.roll(3, 10), dice.roll(1, 7), dice.roll(1, 7), dice.roll(6, 15)]
        if len(set(counts)) == 4 and sum(counts) <= 30:
            break
    pairs = [("spam", "spam"), ("genuine", "spam"), ("spam", "genuine"), ("genuine", "genuine")]
    emails = dice.shuffled([pair for pair, n in zip(pairs, counts, strict=True) for _ in range(n)])
    while True:
        tp, fp, fn, tn = dice.roll(15, 60), dice.roll(30, 99), dice.roll(8, 50), dice.roll(200, 600)
        total = tp + fp + fn + tn
        precision, recall = tp / (tp + fp), tp / (tp + fn)
        spam = [precision, recall, 2 * tp / (2 * tp + fp + fn), (precision + recall) / 2]
        genuine = [tn / (tn + fn), tn / (tn + fp), (tp + tn) / total, (tn + fp) / total]
        if fp > max(tp, fn) and _apart(*spam, *genuine, tp / total):
            return Hw1([t for t, _ in emails], [p for _, p in emails], [[tn, fp], [fn, tp]])


class Hw2(NamedTuple):
    """A help desk: a matrix (billing, delivery, fraud), and one class's row of another report."""

    cells: Cells
    row_precision: float
    row_recall: float
    row_support: int


def hw2(seed: str, student_id: object) -> Hw2:
    """One student's numbers for the second assignment."""
    dice = Dice(seed, "hw2", student_id)
    while True:
        cells = [
            [dice.roll(90, 220), dice.roll(4, 25), dice.roll(1, 6)],
            [dice.roll(3, 18), dice.roll(35, 90), dice.roll(1, 5)],
            [dice.roll(5, 14), dice.roll(2, 9), dice.roll(3, 9)],
        ]
        hits = [cells[k][k] for k in range(3)]
        really, flagged = list(map(sum, cells)), list(map(sum, zip(*cells, strict=True)))
        precision = [hits[k] / flagged[k] for k in range(3)]
        recall = [hits[k] / really[k] for k in range(3)]
        f1 = [2 * hits[k] / (flagged[k] + really[k]) for k in range(3)]
        p, r, f = (_mean(scores, [1, 1, 1]) for scores in (precision, recall, f1))
        if (
            recall[2] < 0.45
            and really[1] != flagged[1]
            and _apart(precision[2], recall[2], f1[2], (precision[2] + recall[2]) / 2)
            and _apart(p, r, f, 2 * p * r / (p + r), gap=0.003)
            and _apart(p, _mean(precision, really), sum(hits) / sum(really), gap=0.003)
        ):
            break
    while True:
        # With so few cases, two decimal places leave only one set of counts.
        tp, fp, fn = dice.roll(12, 30), dice.roll(2, 14), dice.roll(2, 14)
        if len({tp, fp, fn}) == 3:
            return Hw2(cells, round(tp / (tp + fp), 2), round(tp / (tp + fn), 2), tp + fn)


class Hw3(NamedTuple):
    """Fault detection: scored parts, a year's production, a trial, and a colleague's matrix."""

    truth: list[str]
    scores: list[float]
    threshold: float
    parts: int
    faulty_per_thousand: int
    recall_percent: int
    specificity_percent: int
    miss_cost: int
    trial: Cells  # model A's matrix (good, faulty)
    both_right: int
    only_a: int
    only_b: int
    both_wrong: int
    colleague: Cells  # with the truth in columns, by mistake


def hw3(seed: str, student_id: object) -> Hw3:
    """One student's numbers for the third assignment."""
    dice = Dice(seed, "hw3", student_id)
    truth, scores, threshold = _scored_parts(dice)
    year = 100_000, dice.roll(4, 15), dice.roll(80, 91), dice.roll(93, 98), dice.roll(20, 60)
    while True:
        tp, fp, fn, tn = dice.roll(14, 40), dice.roll(6, 20), dice.roll(3, 12), dice.roll(120, 200)
        if fp >= fn + 3:
            break
    only_b = dice.roll(3, 8)
    only_a = only_b + dice.roll(1, 4)  # too close for McNemar's test to separate the models
    paired = tp + tn - only_a, only_a, only_b, fp + fn - only_b
    colleague = [[dice.roll(300, 500), dice.roll(20, 45)], [dice.roll(2, 9), dice.roll(25, 60)]]
    return Hw3(truth, scores, threshold, *year, [[tn, fp], [fn, tp]], *paired, colleague)


def _scored_parts(dice: Dice) -> tuple[list[str], list[float], float]:
    """Fourteen parts from the highest score down, and a threshold that is a faulty one's score."""
    scores = [n / 100 for n in sorted(dice.shuffled(range(5, 98))[:14], reverse=True)]
    while True:
        faulty = dice.roll(5, 8)
        top = dice.shuffled(["faulty"] * faulty + ["good"] * (12 - faulty))
        ranks = [rank for rank, truth in enumerate(top, start=1) if truth == "faulty"]
        found = dice.roll(2, faulty - 2)
        flagged = ranks[found - 1]
        precisions = [n / rank for n, rank in enumerate(ranks, start=1)]
        everywhere = [top[:rank].count("faulty") / rank for rank in range(1, 13)]
        every_part = _mean([*everywhere, faulty / 13, faulty / 14], [1] * 14)
        if (
            ranks[0] == 1
            and _apart(found / flagged, found / faulty, (found - 1) / (flagged - 1))
            and _apart(_mean(precisions, [1] * faulty), every_part)
        ):
            return [*top, "good", "good"], scores, scores[flagged - 1]


def _mean(values: Sequence[float], weights: Sequence[int]) -> float:
    total = 0.0
    for value, weight in zip(values, weights, strict=True):
        total += value * weight  # not sum(), whose rounding differs between versions of Python
    return total / sum(weights)


def _apart(*values: float, gap: float = 0.005) -> bool:
    return all(high - low > gap for low, high in itertools.pairwise(sorted(values)))
