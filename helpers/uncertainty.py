"""How far a score could be from the truth, and whether two groups or two models really differ.

All three functions assume fixed models, and test cases that are independent and representative.
"""

import math
from typing import NamedTuple

from scipy.special import bdtr as binomial_cdf
from scipy.special import ndtri as normal_quantile

from helpers._checks.arguments import number
from helpers._checks.columns import Column
from helpers._checks.labels import encode
from helpers.ratio import FScore, Ratio


def wilson_interval(ratio: Ratio, confidence: float = 0.95) -> tuple[float, float]:
    """The Wilson confidence interval for a share of cases, such as a precision or a recall.

    >>> low, high = wilson_interval(Ratio(11, 12))
    >>> print(f"{low:.3f} to {high:.3f}")
    0.646 to 0.985
    """
    _check_share(ratio)
    hits, n = int(ratio.numerator), int(ratio.denominator)  # NumPy's integers could overflow
    z = _z(confidence)
    centre = (hits + z**2 / 2) / (n + z**2)
    reach = z * math.sqrt(hits * (n - hits) / n + z**2 / 4) / (n + z**2)
    return (0.0 if hits == 0 else centre - reach), (1.0 if hits == n else centre + reach)


def difference_interval(a: Ratio, b: Ratio, confidence: float = 0.95) -> tuple[float, float]:
    """The Agresti-Caffo interval for a minus b, such as the recalls in two separate groups.

    The two ratios must count different cases. For two models on the same cases, use `mcnemar`.

    >>> low, high = difference_interval(Ratio(98, 112), Ratio(37, 51))
    >>> print(f"{low:.3f} to {high:.3f}")
    0.015 to 0.288
    """
    _check_share(a)
    _check_share(b)
    # One pretend hit and one pretend miss in each group keep the interval honest with few cases.
    n_a, n_b = int(a.denominator) + 2, int(b.denominator) + 2  # NumPy's integers could overflow
    p_a, p_b = (int(a.numerator) + 1) / n_a, (int(b.numerator) + 1) / n_b
    reach = _z(confidence) * math.sqrt(p_a * (1 - p_a) / n_a + p_b * (1 - p_b) / n_b)
    return max(-1.0, p_a - p_b - reach), min(1.0, p_a - p_b + reach)


class McNemarResult(NamedTuple):
    """The cases that only model A got right, those that only model B did, and the p-value."""

    only_a: int
    only_b: int
    p_value: float


def mcnemar(y_true: Column, predictions_a: Column, predictions_b: Column) -> McNemarResult:
    """McNemar's exact two-sided test of whether two models are right equally often.

    On all the cases it compares accuracy. On the positive cases alone it compares recall.
    A large p-value does not show that the models are equal.

    >>> mcnemar([1, 1, 0, 0], [1, 1, 0, 0], [1, 1, 1, 1])
    McNemarResult(only_a=2, only_b=0, p_value=0.5)
    """
    _, (truth, a, b) = encode(
        y_true=y_true, predictions_a=predictions_a, predictions_b=predictions_b
    )
    only_a = int(((a == truth) & (b != truth)).sum())
    only_b = int(((b == truth) & (a != truth)).sum())
    # If the models are right equally often, each of these cases is a fair coin toss between them.
    one_tail = float(binomial_cdf(min(only_a, only_b), only_a + only_b, 0.5))
    return McNemarResult(only_a, only_b, min(1.0, 2 * one_tail))


def _z(confidence: float) -> float:
    """How many standard errors an interval reaches on each side: about 1.96 for 95%."""
    advice = "Use a value between 0 and 1, such as 0.95."
    confidence = float(number(confidence, "confidence", lambda value: 0 < value < 1, advice))
    return float(normal_quantile((1 + confidence) / 2))


def _check_share(ratio: Ratio) -> None:
    if not isinstance(ratio, Ratio):
        raise ValueError(f"An interval needs the counts behind {ratio!r}. Pass Ratio(hits, cases).")
    if isinstance(ratio, FScore):
        raise ValueError(
            "An F-score is not a share of cases, so this interval does not apply. For F1, take "
            "Wilson's interval of Ratio(tp, tp + fp + fn) and turn each end j into 2 * j / (1 + j)."
        )
    if ratio.denominator == 0:
        raise ValueError(f"{ratio.fraction} has no interval: it needs at least one case.")
    hits, n = ratio.numerator, ratio.denominator
    if hits % 1 or n % 1 or not 0 <= hits <= n:
        raise ValueError(f"{ratio.fraction} is not a share of cases. Pass Ratio(hits, cases).")
