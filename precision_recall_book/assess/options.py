"""What the user asked for, checked before the file is opened."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from helpers._files.cells import to_score
from helpers._files.header import Name
from precision_recall_book.assess.messages import refusal

MOST_MODELS = 8
HIGHEST_COST = 1e9
GOAL = re.compile(r"(recall|precision|cost|再現率|適合率|コスト)\s*(?:>?=|:)\s*(.+)")
JAPANESE_GOALS = {"再現率": "recall", "適合率": "precision", "コスト": "cost"}

Names = Name | Iterable[Name] | None


class Goal(NamedTuple):
    kind: str  # recall, precision or cost
    level: float  # the least that will do, or how many false alarms cost as much as one miss

    @classmethod
    def parse(cls, given: str | tuple[str, float]) -> "Goal":
        if isinstance(given, tuple | list) and "=" in str(given):
            raise refusal("goal.several")
        text = "=".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
        found = GOAL.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
        if not found or re.fullmatch(r"[1-9]\d*,\d{3}", found[2]):  # a thousand, or one?
            raise refusal("goal", given=text)
        goal = cls(JAPANESE_GOALS.get(found[1], found[1]), to_score(found[2]))
        least, most = (1 / HIGHEST_COST, HIGHEST_COST) if goal.kind == "cost" else (0, 1)
        if not least < goal.level <= most:
            raise refusal("goal", given=text)
        return goal


@dataclass(frozen=True)
class Options:
    truth: Name | None
    predicted: list[Name]
    score: list[Name]
    probabilities: list[Name]
    positive: object
    group: Name | None
    segment: list[Name]
    id: list[Name]
    count: Name | None
    goal: Goal | None
    threshold: list[float]  # empty, or one for each column of scores
    combinations: bool
    encoding: str
    quotes: bool

    @property
    def names_a_model(self) -> bool:
        return bool(self.predicted or self.score or self.probabilities)

    def __post_init__(self) -> None:
        if len(self.predicted) + len(self.score) + bool(self.probabilities) > MOST_MODELS:
            raise refusal("many_models", most=MOST_MODELS)
        if len(self.probabilities) == 1:
            raise refusal("one_probability")
        for role, name in [("truth", self.truth), ("group", self.group), ("count", self.count)]:
            if isinstance(name, list | tuple):
                raise refusal("one_column", role=role)


def as_list(names: Names) -> list[Name]:
    if names is None:
        return []
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]


def is_declined(name: Name | None) -> bool:
    """Whether the user said that no column has this role."""
    return name is False or (isinstance(name, str) and name.lower() == "none")


def to_thresholds(given: float | Iterable[float] | None, columns: int) -> list[float]:
    """One threshold for each column of scores. A single one serves them all."""
    if given is None:
        return []
    texts = map(str, given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    numbers = list(map(to_score, texts or [str(given)]))
    if not columns:
        raise refusal("threshold.no_scores")
    if any(map(math.isnan, numbers)) or len(numbers) not in (1, columns):
        raise refusal("threshold")
    return numbers * (columns // len(numbers))
