"""A statistic → its interval. docs/assess.md gives the reasons, and the measured coverage.

The spread comes from the jackknife: how far the value moves when each unit is left out. That sees
only the mistakes that happened, so each interval also allows for a few that happened not to.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.special import betaincinv, ndtri, stdtrit

from precision_recall_book.assess.cases import Floats
from precision_recall_book.assess.units import Units

CONFIDENCE = 0.95
FEWEST_GROUPS = 8
DOUBT = 3  # with this many groups as evidence, trust what they show and the worst case equally


class Estimate(NamedTuple):
    value: float | None  # None for 0/0
    low: float | None = None
    high: float | None = None
    withheld: str = ""  # why there is no interval, as a key of messages.json

    @property
    def numbers(self) -> list[float]:
        return [number for number in (self.value, self.low, self.high) if number is not None]

    @property
    def sign(self) -> int:
        """For a difference: 1 or -1 if the interval is all on one side of 0, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)

    def to_dict(self) -> dict[str, float | None]:
        return {"value": self.value, "low": self.low, "high": self.high}


@dataclass(frozen=True)
class Statistic:
    """A value, and what is needed to say how sure it is."""

    value: float  # NaN for 0/0
    units: Units
    effects: Floats  # for each unit, the value minus the value without that unit
    one_case: float  # how far one case can move the value
    one_group: float  # how far a whole group can
    groups: float  # how many groups of equal size would hold as much evidence
    limits: tuple[float, float] = (0, 1)
    least_jump: float = 0  # for a part of the value that has less evidence than the whole
    bias: float = 0
    scale: float = 1  # what a value of 1 is reported as, such as 1,000
    is_share: bool = False
    withheld: str = ""

    @property
    def variance(self) -> float:
        copies = self.units.copies
        centred = self.effects - np.average(self.effects, weights=copies)
        return float(copies @ centred**2 * (1 - 1 / copies.sum()))

    @property
    def evidence(self) -> float:
        """How many units make up the variance. If mistakes are rare, it is those that have any."""
        squares = (self.effects / self.one_case).round(6) ** 2
        total = self.units.copies @ squares
        return float(total**2 / (self.units.copies @ squares**2)) if total else 0

    @property
    def unseen_jump(self) -> float:
        """How far a unit with mistakes might move the value, had the sample held one more."""
        return max(self.least_jump, blend(self.one_case, self.one_group, self.evidence))


def blend(seen: Any, worst: Any, evidence: Any) -> Any:
    """With no evidence, assume that a group's cases fail together. With much, go by the data."""
    return seen + (worst - seen) / (1 + (evidence / DOUBT) ** 2)


def difference(first: Statistic, second: Statistic) -> Statistic:
    """The second minus the first. They share their units, so what they have in common cancels."""
    reach = first.limits[1] - first.limits[0]
    paired = Statistic(
        second.value - first.value,
        first.units,
        second.effects - first.effects,
        one_case=max(first.one_case, second.one_case),
        one_group=max(first.one_group, second.one_group),
        groups=min(first.groups, second.groups),
        limits=(-reach, reach),
        bias=second.bias - first.bias,
        scale=first.scale,
        withheld=first.withheld or second.withheld,
    )
    if paired.withheld:
        return paired
    return replace(paired, least_jump=max(first.unseen_jump, second.unseen_jump))


def estimate(statistic: Statistic, *, among: int = 1, extra_variance: float = 0) -> Estimate:
    """The value and its interval, which is widened to hold together with `among` - 1 others."""
    value, scale, groups = float(statistic.value), statistic.scale, statistic.units.groups
    if math.isnan(value):
        return Estimate(None, withheld="undefined")
    if withheld := "few_groups" if 0 < groups < FEWEST_GROUPS else statistic.withheld:
        return Estimate(value * scale, withheld=withheld)
    tail = (1 - CONFIDENCE) / 2 / among  # Bonferroni's correction
    z = -ndtri(tail)
    t = -stdtrit(max(statistic.groups - 1, 1), tail) if groups else z
    if statistic.is_share and not groups:
        low, high = _wilson(value, 1 / statistic.one_case, tail)
    else:
        low, high = _jackknife(statistic, z, t, extra_variance / scale**2)
    if statistic.is_share and groups:
        lowest, highest = _wilson(value, _least_worth(statistic, z / t), tail)
        low, high = max(low, lowest), min(high, highest)
    numbers = np.clip([value, min(low, value), max(high, value)], *statistic.limits)
    return Estimate(*(numbers * scale).tolist())


def _jackknife(statistic: Statistic, z: float, t: float, extra: float) -> tuple[float, float]:
    """The value without its bias, and t standard errors each way, with two allowances."""
    copies, effects = statistic.units.copies, statistic.effects
    squares = copies @ effects**2
    skew = copies @ effects**3 / squares if squares else 0
    # At 95% this adds about two jumps, as Agresti and Coull add two cases to a share.
    variance = statistic.variance + extra + z**2 / 2 * statistic.unseen_jump**2
    # More of the rare jumps would also mean more variance, so their side reaches further.
    leans = np.array([max(-skew, 0), max(skew, 0)]) * t**2 / 2
    down, up = leans + np.sqrt(leans**2 + t**2 * variance)
    centre = statistic.value - statistic.bias
    return centre - down, centre + up


def _least_worth(share: Statistic, shrink: float) -> float:
    """As independent cases, groups are worth one each, unless their spread shows even less."""
    spread, variance = share.value * (1 - share.value), share.variance
    seen = shrink**2 * spread / variance if spread and variance else math.inf
    return min(1 / share.one_group, seen)


def _wilson(share: float, cases: float, tail: float) -> tuple[float, float]:
    """Wilson's interval. SciPy's needs whole numbers, and `cases` may be an effective size."""
    z, hits, misses = -ndtri(tail), share * cases, (1 - share) * cases
    centre = (hits + z**2 / 2) / (cases + z**2)
    reach = z * math.sqrt(hits * misses / cases + z**2 / 4) / (cases + z**2)
    low, high = centre - reach, centre + reach
    # After one to three rare events Wilson's nearer end is too near, so take the exact one.
    if 0 < hits < 3.5:
        low = min(low, betaincinv(hits, misses + 1, tail))
    if 0 < misses < 3.5:
        high = max(high, betaincinv(hits + 1, misses, 1 - tail))
    return low, high
