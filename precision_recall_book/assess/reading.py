"""A file or a DataFrame → its cases, through the same reader as `read_predictions`."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from helpers._checks.messages import listing
from helpers._files.cells import identity, to_scores
from helpers._files.rows import Columns, Rows, read_rows, wording_refusals
from helpers.words import name_advice
from plain_tables.words import Sentence
from precision_recall_book.assess.cases import Cases, Codes, Floats
from precision_recall_book.assess.columns import Roles, Source, find_columns
from precision_recall_book.assess.groups import find_group, named_groups, to_codes
from precision_recall_book.assess.labels import check_spellings, check_truth
from precision_recall_book.assess.messages import refusal, reworded, sentence
from precision_recall_book.assess.mixtures import check_mixture, check_not_grouped
from precision_recall_book.assess.options import Options, is_declined
from precision_recall_book.assess.scores import check_scores
from precision_recall_book.assess.words import made_up

MOST_SEGMENTS = 1_000
MOST_CASES = 10**12
LIKELIEST = made_up("name.likeliest")  # the name of a model that is given as probabilities


@dataclass(frozen=True)
class Reading:
    cases: Cases
    truth: str  # the names of three columns
    group: str | None
    count: str | None
    texts: pd.DataFrame  # ids, groups and segments as they were written, indexed by line
    notes: list[str]


def read_cases(source: Source, options: Options) -> Reading:
    roles, rows, notes = _read(source, options)
    cells = rows.cells
    check_truth(cells[roles.truth])
    if roles.keys and not (rows.count or is_declined(options.count)):
        check_not_grouped(
            cells.drop(columns=roles.maybe_counts, errors="ignore"), roles.maybe_counts
        )
    counts = np.ones(len(cells)) if rows.counts is None else rows.counts
    if counts.sum() > MOST_CASES:
        raise refusal("too_many_cases", name=rows.count, most=MOST_CASES)
    classes, (truth, *predictions) = _to_codes(rows.classes)
    cases = Cases(
        classes,
        truth,
        counts,
        predictions=dict(zip([*roles.predicted, LIKELIEST], predictions, strict=False)),
        scores={name: _finite(to_scores(cells[name].astype(object))) for name in roles.score},
        segments={name: _segments(cells[name]) for name in roles.segment},
    )
    for name in roles.telling:
        check_mixture(cases, cells[name])
    cases = replace(cases, positive=_positive(cases, options))
    if cases.scores:
        check_scores(cases, cells[roles.predicted + roles.own_prediction])
        cases = _as_two_classes(cases)

    group = roles.group
    if not group and not is_declined(options.group):
        ids = list(dict.fromkeys(roles.id[:1] + roles.usual_ids))
        group = find_group(cells[ids], roles.id[:1], roles.segment, counts)
    if group:
        cases = replace(cases, groups=named_groups(cells[group], counts))
    return Reading(cases, roles.truth, group, rows.count, cells[_texts(roles)], notes)


def _read(source: Source, options: Options) -> tuple[Roles, Rows, list[str]]:
    """The reader's refusals and warnings come out in this tool's words."""
    try:
        with wording_refusals(), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            table, roles = find_columns(source, options)
            labels = [roles.truth, *roles.predicted]
            texts = _texts(roles) + roles.own_prediction + roles.telling + roles.keys
            if is_declined(options.count):  # the reader never takes a text for a count
                texts += roles.maybe_counts
            columns = Columns(labels, roles.probabilities, roles.score, texts, roles.count)
            rows = read_rows(table, columns, options.combinations)
    except ValueError as error:
        if error.args and isinstance(error.args[0], Sentence):
            raise ValueError(reworded(error.args[0])) from None
        raise
    said = [arg for doubt in caught for arg in getattr(doubt.message, "args", [])]
    notes = [reworded(text) for text in said if isinstance(text, Sentence)]
    for note in notes:
        if note.key == "nothing_shared":
            raise ValueError(note)
        if note.key == "alike":
            check_spellings(note.values["groups"], rows)
    if roles.unused:
        notes.append(sentence("unused", names=listing(roles.unused)))
    return roles, rows, list(map(str, notes))


def _texts(roles: Roles) -> list[str]:
    group = [roles.group] if roles.group else []
    return list(dict.fromkeys(roles.id + group + roles.usual_ids + roles.segment))


def _to_codes(columns: list[Any]) -> tuple[list[str], list[Codes]]:
    factors = [pd.factorize(pd.Series(column)) for column in columns]
    classes = sorted({label for _, labels in factors for label in labels.tolist()})
    place = {label: code for code, label in enumerate(classes)}
    codes = [np.array([place[label] for label in labels])[of] for of, labels in factors]
    return list(map(str, classes)), codes


def _finite(scores: Floats) -> Floats:
    """The logarithm of a probability of 0 is infinite. Only its place in the order matters."""
    finite = scores[np.isfinite(scores)]
    return np.nan_to_num(scores, neginf=finite.min(initial=0) - 1, posinf=finite.max(initial=0) + 1)


def _segments(cells: pd.Series) -> tuple[Codes, list[str]]:
    codes, values = to_codes(cells)
    if len(values) > MOST_SEGMENTS:
        raise refusal("many_segments", name=cells.name, count=len(values), most=MOST_SEGMENTS)
    return codes, [value or made_up("name.blank") for value in values]


def _positive(cases: Cases, options: Options) -> int | None:
    true = {cases.classes[code]: int(code) for code in np.flatnonzero(cases.supports)}
    names = listing(list(true), most=20)
    if options.positive is None:
        if cases.scores or options.goal:
            key = "positive.for_scores" if cases.scores else "positive.for_goal"
            raise refusal(key, names=names)
        return None
    given = str(options.positive)
    alike = [name for name in true if identity(name) == identity(given)]
    if not alike:
        if advice := name_advice(given, true):
            raise ValueError(advice)
        raise refusal("positive.absent", given=given, names=names)
    if len(true) == 1:
        raise refusal("positive.only", given=given)
    return true[given if given in true else alike[0]]


def _as_two_classes(cases: Cases) -> Cases:
    """One column of scores can only tell its class from the rest, so every model is judged so."""
    if np.count_nonzero(cases.supports) == 2 or cases.positive is None:
        return cases
    name, positive = cases.classes[cases.positive], cases.positive
    return replace(
        cases,
        classes=[made_up("name.rest", name=name), name],
        truth=cases.is_positive.astype(int),
        predictions={
            key: (said == positive).astype(int) for key, said in cases.predictions.items()
        },
        positive=1,
    )
