"""Everything that the summary and the JSON file report."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from helpers._checks.messages import listing
from precision_recall_book.assess.cases import Codes
from precision_recall_book.assess.classes import ClassRow, class_rows
from precision_recall_book.assess.intervals import Estimate
from precision_recall_book.assess.messages import sentence
from precision_recall_book.assess.models import Models, Standing
from precision_recall_book.assess.options import Options
from precision_recall_book.assess.reading import Reading
from precision_recall_book.assess.segments import Gap, find_gaps
from precision_recall_book.assess.thresholds import find_thresholds
from precision_recall_book.assess.verdict import Verdict, decide
from precision_recall_book.assess.words import shown


@dataclass(frozen=True)
class Findings:
    source: str
    reading: Reading
    models: Models
    verdict: Verdict
    pair: tuple[str, ...]  # the two models that `difference` is about, in the order given
    difference: dict[str, Estimate]
    classes: dict[str, list[ClassRow]]  # by model
    gaps: list[Gap]

    @classmethod
    def of(cls, source: str, reading: Reading, options: Options) -> "Findings":
        thresholds = find_thresholds(reading.cases, options.goal, options.threshold)
        models = Models(reading.cases, thresholds, options.goal)
        verdict = decide(models)
        pair = tuple(name for name in models.names if name in (verdict.leader, verdict.rival))
        return cls(
            source,
            reading,
            models,
            verdict,
            pair,
            difference=models.differences(*pair) if len(pair) == 2 else {},
            classes={name: class_rows(models.cases, models.units, name) for name in models.names},
            gaps=find_gaps(models.cases),
        )

    @property
    def positive(self) -> str | None:
        cases = self.models.cases
        return None if cases.positive is None else cases.classes[cases.positive]

    @cached_property
    def wrong_rows(self) -> Codes:
        """The rows that any model gets wrong, in both halves if there are two."""
        cases = self.reading.cases.with_thresholds(self.models.thresholds.values)
        mistakes = [said != cases.truth for said in cases.predictions.values()]
        return np.flatnonzero(np.any(mistakes, axis=0))

    def positive_row(self, model: str) -> ClassRow:
        return next(row for row in self.classes[model] if row.name == self.positive)

    @property
    def notes(self) -> list[str]:
        """What is odd about the file."""
        strays = {name: self.models.strays(name) for name in self.models.names}
        true = {
            self.reading.cases.classes[code] for code in self.reading.cases.supports.nonzero()[0]
        }
        return self.reading.notes + [
            str(sentence("strays", model=shown(name), names=listing(never)))
            for name, labels in strays.items()
            if (never := [label for label in labels if label not in true])
        ]

    @property
    def withheld(self) -> dict[str, list[str]]:
        """For each reason to give no interval, the metrics that it applies to."""
        reasons: dict[str, dict[str, None]] = {}
        for estimates in [*self.models.estimates.values(), self.difference]:
            for metric, estimate in estimates.items():
                if estimate.withheld:
                    reasons.setdefault(estimate.withheld, {})[metric] = None
        return {str(sentence(f"withheld.{key}")): list(found) for key, found in reasons.items()}

    def to_dict(self) -> dict[str, Any]:
        models, thresholds = self.models, self.models.thresholds.values
        met = {Standing.MET: True, Standing.MISSED: False}
        found: dict[str, Any] = {
            "source": self.source,
            "cases": self.reading.cases.total,
            "cases_judged": models.cases.total,
            "group": self.reading.group if models.units.groups else None,
            "groups_judged": models.units.groups or None,
            "positive": self.positive,
            "goal": models.goal._asdict() if models.goal else None,
            "goal_met": {name: met.get(models.standing(name)) for name in models.names},
            "better": self.verdict.leader if self.verdict.kind == "better" else None,
            "thresholds": {k: v if math.isfinite(v) else None for k, v in thresholds.items()},
            "models": {name: _plain(estimates) for name, estimates in models.estimates.items()},
        }
        if len(models.names) == 2:
            found["compared"] = list(self.pair)
            found["difference"] = _plain(self.difference)
        return found | {
            "withheld": [{"metrics": v, "reason": k} for k, v in self.withheld.items()],
            "notes": self.notes,
            "wrong_rows": len(self.wrong_rows),
            "classes": {
                name: {row.name: _plain_class(row) for row in rows}
                for name, rows in self.classes.items()
            },
            "segments": list(map(_plain_gap, self.gaps)),
        }


def _plain(estimates: dict[str, Estimate]) -> dict[str, Any]:
    return {metric: estimate.to_dict() for metric, estimate in estimates.items()}


def _plain_class(row: ClassRow) -> dict[str, Any]:
    return {"support": row.support} | _plain({"recall": row.recall, "precision": row.precision})


def _plain_gap(gap: Gap) -> dict[str, Any]:
    names = {"model": gap.model, "column": gap.column, "segment": gap.segment, "metric": gap.metric}
    return names | {"cases": gap.cases} | gap.own.to_dict() | {"difference": gap.gap.to_dict()}
