"""A file or a DataFrame, and the options → its table, and what each column is for."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import pandas as pd

from helpers._files.counts import count_candidates
from helpers._files.header import Name, Named, column, usual
from helpers._files.layout import assign, locate
from plain_tables import Batch, Row, Sheet, Table, frame_sheet, open_sheets, simplify
from precision_recall_book.assess.groups import id_columns
from precision_recall_book.assess.messages import refusal
from precision_recall_book.assess.mixtures import telling_columns
from precision_recall_book.assess.options import Options, is_declined
from precision_recall_book.assess.words import translate

Source = str | PathLike[str] | pd.DataFrame
SCORE = re.compile("y?(pred(icted)?)?(score|proba?|probability)s?|(予測)?(スコア|確率)")
WIDEST_COUNTS = 8  # columns. A wider table is not read whole to see whether it holds counts
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Roles:
    truth: str
    predicted: Row
    score: Row
    probabilities: Row
    count: str | None
    group: str | None
    segment: Row
    id: Row
    usual_ids: Row  # not named by the user, but they may be groups and they help to find a case
    own_prediction: Row  # a column of predictions that was not named, to check the scores against
    maybe_counts: Row  # they could be counts, and the user has not said that they are
    keys: Row  # if so, the other columns that the cases could have been counted by
    telling: Row  # they may show that the rows are not one test
    unused: Row  # they may be models too


def find_columns(source: Source, options: Options) -> tuple[Table, Roles]:
    sheets = _sheets(source, options)
    try:
        return _find(sheets, options)
    except ValueError:
        # A file with no predictions is still enough if it has one column of scores.
        headers = [row for sheet in sheets for _, row in sheet.top if _scores(row)]
        scores = {name for row in headers for name in _scores(row)}
        has_predictions = any(usual("predicted", row) for row in headers)
        if options.names_a_model or has_predictions or len(scores) != 1:
            raise
        return _find(sheets, replace(options, score=[*scores]))


def _find(sheets: list[Sheet], options: Options) -> tuple[Table, Roles]:
    given: dict[str, list[Name]] = {
        "truth": _at_most_one(options.truth),
        "predicted": options.predicted,
        "score": options.score,
        "probabilities": options.probabilities,
        "count": _at_most_one(options.count),
        "group": _at_most_one(options.group),
        "segment": options.segment,
        "id": options.id,
    }
    table = locate(sheets, _for_the_reader(given), [])
    named = {role: [column(name, table.names, role) for name in given[role]] for role in given}
    own = [name for role in ("truth", "predicted", "score", "count") for name in named[role]]
    if twice := [name for name in own if own.count(name) > 1]:
        raise refusal("named_twice", name=twice[0])

    found, probabilities = assign(table, _for_the_reader(given), named["probabilities"])
    if not (options.names_a_model or probabilities):
        named["predicted"] = [found["predicted"]]
    used = {found["truth"], *probabilities, *own, *named["predicted"]}
    rest = [name for name in table.names if name not in used and table.names.count(name) == 1]
    unused = [
        name for name in rest if re.search("pred|予測", simplify(name)) and not _scores([name])
    ]
    if options.goal:  # a threshold might meet it
        unused += _scores(rest) + probabilities
    unnamed = [name for name in rest if name not in named["group"] + named["segment"] + named["id"]]
    maybe_counts = [] if named["count"] else count_candidates(table, unnamed)[0]
    is_narrow = maybe_counts and len(table.names) <= WIDEST_COUNTS and not usual("weight", rest)
    return table, Roles(
        found["truth"],
        named["predicted"],
        named["score"],
        probabilities,
        count=next(iter(named["count"]), None),
        group=next(iter(named["group"]), None),
        segment=list(dict.fromkeys(named["segment"])),
        id=named["id"],
        usual_ids=id_columns(rest),
        own_prediction=usual("predicted", rest)[:1] if named["score"] else [],
        maybe_counts=maybe_counts,
        keys=[name for name in rest if name and name not in maybe_counts] if is_narrow else [],
        telling=[name for name in telling_columns(rest) if name not in named["segment"]],
        unused=[] if options.names_a_model else unused,
    )


def _scores(names: Row) -> Row:
    return [name for name in names if SCORE.fullmatch(simplify(name))]


def _at_most_one(name: Name | None) -> list[Name]:
    return [] if name is None or is_declined(name) else [name]


def _for_the_reader(given: dict[str, list[Name]]) -> Named:
    """The reader finds a header by the truth and one model. It takes no named column for those."""
    models = given["predicted"] + given["score"] + given["probabilities"]
    others = models[1:] + given["count"] + given["group"] + given["segment"] + given["id"]
    firsts = {"truth": given["truth"], "predicted": models}
    named = {role: names[0] for role, names in firsts.items() if names}
    return named | {f"other {place}": name for place, name in enumerate(others)}


def _sheets(source: Source, options: Options) -> list[Sheet]:
    if isinstance(source, pd.DataFrame):
        return [frame_sheet(source)]
    if not isinstance(source, str | PathLike):
        raise refusal("not_table", kind=type(source).__name__)
    sheets = open_sheets(Path(source).expanduser(), options.encoding, options.quotes)
    return list(map(_with_progress, sheets))


def _with_progress(sheet: Sheet) -> Sheet:
    def below(last: int, header: Row) -> Iterator[Batch]:
        for lines, rows in sheet.below(last, header):
            log.info(translate("Reading: {rows:,} rows", rows=lines[-1] if lines else 0))
            yield lines, rows

    return replace(sheet, below=below)
