"""A table, and what its columns are for → its rows. `read_predictions` and `assess` share this."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._checks.messages import listing, warn
from helpers._files.cases import check_header, read_cells
from helpers._files.cells import to_classes
from helpers._files.counts import count_candidates, find_counts, to_counts, weights_among
from helpers._files.probabilities import check_classes, likeliest
from helpers._files.sentences import message_of, refusal, sentence
from helpers.words import translate
from plain_tables import QuoteError, Row, Table
from plain_tables.words import Sentence


@dataclass(frozen=True)
class Columns:
    """The names of the columns to read."""

    labels: Row  # the truth, then any predictions
    probabilities: Row  # one for each class: together they give one more prediction
    scores: Row
    texts: Row
    count: str | None  # if None, a column that surely holds counts is used


@dataclass(frozen=True)
class Rows:
    classes: list[Any]  # an array for the truth, and one for each prediction
    cells: pd.DataFrame  # the text of the needed columns, indexed by line
    count: str | None  # the column of counts, if there is one
    counts: NDArray[np.float64] | None


def read_rows(table: Table, columns: Columns, combinations: bool) -> Rows:
    """Every row that stands for a case, or for several."""
    labels, group, texts = columns.labels, columns.probabilities, columns.texts
    filled = [*columns.scores, columns.count] if columns.count else columns.scores
    unread = [name for name in table.names if name not in {*labels, *group, *filled, *texts}]
    maybe_counts, is_usual = count_candidates(table, unread)

    cells = read_cells(table, labels, filled, texts + maybe_counts)
    check_header(table, cells[labels])
    if group:
        labels = [*labels, translate("largest of {names}", names=listing(group))]
        cells[labels[-1]] = pd.Categorical(likeliest(table, labels[0], group))
    counts = None
    if count := columns.count or find_counts(cells, maybe_counts, is_usual, labels):
        counts = to_counts(cells, count, labels)
        cells, counts = cells[counts > 0].copy(), counts[counts > 0]
        for label in labels:  # one whose rows all count 0 is not a class
            cells[label] = cells[label].cat.remove_unused_categories()
    if group:
        check_classes(cells[labels[0]], group)
    classes = to_classes([cells[name] for name in labels], combinations)
    for name in weights_among(cells, [name for name in unread if name != count]):
        warn(sentence("weights", name=name))
    return Rows(classes, cells, count, counts)


@contextmanager
def wording_refusals() -> Iterator[None]:
    """Translate what `plain_tables` refuses, and name the option if one is the remedy."""
    try:
        yield
    except (UnicodeError, QuoteError) as error:
        key = "stray_quote.option" if isinstance(error, QuoteError) else "encoding.option"
        raise refusal(key, problem=message_of(error)) from None
    except (ValueError, FileNotFoundError) as error:
        if error.args and isinstance(error.args[0], Sentence):
            error.args = (message_of(error),)
        raise
