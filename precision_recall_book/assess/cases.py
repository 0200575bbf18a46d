"""The test cases, as arrays with one entry for each row of the file."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Codes = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Cases:
    classes: list[str]
    truth: Codes  # indices into `classes`, as predictions are
    counts: Floats  # how many cases each row stands for
    predictions: dict[str, Codes] = field(default_factory=dict)  # by the model's name
    scores: dict[str, Floats] = field(default_factory=dict)
    positive: int | None = None
    groups: Codes | None = None
    segments: dict[str, tuple[Codes, list[str]]] = field(default_factory=dict)  # with their names

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def is_positive(self) -> Flags:
        return np.asarray(self.truth == self.positive)

    @property
    def supports(self) -> Floats:
        return np.bincount(self.truth, self.counts, len(self.classes)).astype(float)

    def with_thresholds(self, thresholds: dict[str, float]) -> "Cases":
        """Each column of scores also gives predictions. With scores there are two true classes."""
        made = {
            name: np.where(self.scores[name] >= threshold, self.positive or 0, self._negative)
            for name, threshold in thresholds.items()
        }
        return replace(self, predictions=self.predictions | made)

    def part(self, counts: Floats) -> "Cases":
        """Only so many of each row's cases."""
        kept = counts > 0
        return replace(
            self,
            truth=self.truth[kept],
            counts=counts[kept],
            predictions={name: column[kept] for name, column in self.predictions.items()},
            scores={name: column[kept] for name, column in self.scores.items()},
            groups=None if self.groups is None else self.groups[kept],
            segments={name: (of[kept], values) for name, (of, values) in self.segments.items()},
        )

    @property
    def _negative(self) -> int:
        return int(self.truth[~self.is_positive][0])
