"""Numbers as text. No figure is rounded onto a goal, 0 or 100% that it does not reach."""

import math
import re
from collections.abc import Sequence

from precision_recall_book.assess.intervals import Estimate
from precision_recall_book.assess.metrics import is_rate
from precision_recall_book.assess.words import say

MOST_DECIMALS = 10
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def rounded(numbers: Sequence[float], landmarks: Sequence[float], fewest: int = 1) -> list[str]:
    """With enough decimals to keep the outer two apart, and all of them off the landmarks."""
    numbers = [round(number, MOST_DECIMALS) for number in numbers]  # 7.6499999999999995 is 7.65
    pairs = [(number, mark) for number in numbers for mark in landmarks]
    pairs.append((min(numbers), max(numbers)))
    apart = [(one, other) for one, other in pairs if abs(one - other) > 10**-MOST_DECIMALS]
    for digits in range(fewest, MOST_DECIMALS):
        if all(round(one, digits) != round(other, digits) for one, other in apart):
            break
    return [f"{number:z,.{digits}f}".replace("-", "−") for number in numbers]


def percent(share: float) -> str:
    return rounded([100 * share], (0, 100))[0] + "%"


def amount(number: float) -> str:
    """A count in each 1,000 cases, or a cost."""
    return _amounts([number])[0].removesuffix(".0")


def _amounts(numbers: list[float]) -> list[str]:
    """The first gets at least two significant digits."""
    size = abs(numbers[0]) if abs(numbers[0]) > 1e-8 else 1
    return rounded(numbers, [0], fewest=max(1 - math.floor(math.log10(size)), 0))


def level(goal: float) -> str:
    return f"{100 * goal:.10g}%"


def parts(estimate: Estimate, metric: str, goal: float = 0) -> list[str]:
    """The value, and the two ends if there are any."""
    if not (numbers := estimate.numbers):
        return [say("figure.undefined")]
    if is_rate(metric):
        return _amounts(numbers)
    return [text + "%" for text in rounded([100 * n for n in numbers], (0, 100, 100 * goal))]


def gap_parts(estimate: Estimate, metric: str) -> list[str]:
    """The same for a difference, with signs. Shares differ by percentage points."""
    if not (numbers := estimate.numbers):
        return [say("figure.undefined")]
    texts = _amounts(numbers) if is_rate(metric) else rounded([100 * n for n in numbers], [0])
    return ["+" * (number > 1e-12) + text for number, text in zip(numbers, texts, strict=True)]


def with_interval(texts: list[str]) -> str:
    value, *ends = texts
    return say("figure.with_interval", value=value, low=ends[0], high=ends[1]) if ends else value


def xml_safe(text: str) -> str:
    """One character that XML forbids would make a whole workbook unreadable."""
    return NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)
