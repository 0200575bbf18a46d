"""How a model does in each segment, against all the other cases."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from precision_recall_book.assess.cases import Cases, Flags
from precision_recall_book.assess.intervals import Estimate, difference, estimate
from precision_recall_book.assess.measures import share
from precision_recall_book.assess.units import Units
from precision_recall_book.assess.words import translate

log = logging.getLogger(__name__)


class Gap(NamedTuple):
    model: str
    column: str
    segment: str
    metric: str
    right: int
    cases: int
    own: Estimate
    rest: float | None
    gap: Estimate  # the segment minus the rest. All these intervals hold together


def find_gaps(cases: Cases) -> list[Gap]:
    """With a positive class, recall and specificity, which do not change with its prevalence."""
    metrics = {"accuracy": np.ones(len(cases.truth), dtype=bool)}
    if cases.positive is not None:
        metrics = {"recall": cases.is_positive, "specificity": ~cases.is_positive}
    # Of two segments, each is the rest of the other, so they make one comparison.
    sizes = [len(np.unique(codes)) for codes, _ in cases.segments.values()]
    looks = sum(1 if size == 2 else size for size in sizes) * len(metrics) * len(cases.predictions)
    return [
        gap
        for model in cases.predictions
        for column in cases.segments
        for metric, counted in metrics.items()
        for gap in _gaps(cases, model, column, metric, counted, looks)
    ]


def widest(gaps: list[Gap]) -> Gap | None:
    """The segment that is most surely behind the rest, if any clearly is."""
    behind = [gap for gap in gaps if gap.gap.sign < 0]
    return min(behind, key=lambda gap: gap.gap.high or 0, default=None)


def _gaps(
    cases: Cases, model: str, column: str, metric: str, counted: Flags, looks: int
) -> Iterator[Gap]:
    (codes, names), said = cases.segments[column], cases.predictions[model]
    is_right = said == cases.truth
    if cases.positive is not None:
        is_right = (said == cases.positive) == cases.is_positive
    units = Units.of(cases, codes, counted, is_right)
    tables = [units.totals_by(codes, len(names), flags) for flags in (counted & is_right, counted)]
    all_hits, all_sizes = (table.sum(axis=1) for table in tables)
    for code in np.unique(codes):
        progress = {"column": column, "done": code + 1, "total": len(names)}
        log.info(translate("Comparing the segments of {column}: {done} of {total}", **progress))
        hits, sizes = (table[:, [code]].toarray()[:, 0] for table in tables)
        own, rest = share(units, hits, sizes), share(units, all_hits - hits, all_sizes - sizes)
        yield Gap(
            model,
            column,
            names[code],
            metric,
            right=int(units.copies @ hits),
            cases=int(units.copies @ sizes),
            own=estimate(own),
            rest=None if rest.withheld else float(rest.value),
            gap=estimate(difference(rest, own), among=looks),
        )
