"""Whether a table has a column of counts, and how many cases each row stands for."""

import math
import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._files.cells import HALF_WIDTH, identity, refuse, to_score
from helpers._files.header import usual
from helpers._files.sentences import refusal
from helpers.words import CELLS
from plain_tables import TOP_LINES, Row, Table, tidy


def count_candidates(table: Table, unread: Row) -> tuple[Row, bool]:
    """The columns that could hold counts, and whether their names say so."""
    if named := usual("count", unread):
        return named, True
    # The third of three columns may be a count under any name. Its first cells rule out most.
    spare = [name for name in unread if name and name not in table.sheet.no_numbers]
    is_third = len(spare) == 1 and sum(map(bool, table.names)) == 3
    is_third = is_third and not usual("never_count", spare) and len(_top(table, spare[0])) > 2
    names = spare if is_third else usual("maybe_count", spare)
    return [name for name in names if _holds_counts(_top(table, name))], False


def _top(table: Table, name: str) -> Row:
    """The first cells of a column."""
    if table.sheet.has_keys:  # the top of such a sheet holds only the names
        _, columns = next(table.columns([name], []), (0, {name: ()}))
        return list(columns[name][:TOP_LINES])
    place = table.names.index(name)
    rows = [row for line, row in table.sheet.top if line > table.line and any(row)]
    return [row[place] for row in rows if len(row) > place]


def find_counts(cells: pd.DataFrame, names: Row, is_usual: bool, labels: Row) -> str | None:
    """The column of counts, where the facts decide: each pair of labels has just one row."""
    pairs = math.prod(len(cells[label].cat.categories) for label in labels)
    if not is_usual and not 1 < len(cells) <= pairs:
        return None
    found = [name for name in names if _holds_counts(list(cells[name][:TOP_LINES]))]
    if not found:
        return None
    repeats = cells[labels].map(identity).duplicated().any()
    numbers = pd.to_numeric(cells[found[0]][:TOP_LINES].astype(object), errors="coerce")
    are_in_order = len(numbers) > 1 and (numbers.diff()[1:] == 1).all()
    if not is_usual and (repeats or are_in_order):
        return None
    if not is_usual or len(found) > 1 or repeats or (are_in_order and numbers.iloc[0] <= 1):
        raise refusal("maybe_counts", name=found[0])
    return found[0]


def _holds_counts(cells: Row) -> bool:
    """A unit or a mistyped count must not hide its column. Nor must shares of a whole."""
    counts = [text for text in map(_half_width, cells) if re.fullmatch(CELLS["like_count"], text)]
    numbers = list(map(to_score, cells))
    are_shares = abs(sum(numbers) - 1) < 0.001 and any(number % 1 for number in numbers)
    return are_shares or (2 * len(counts) > len(cells) and set(map(identity, counts)) != {"1"})


def _half_width(cell: str) -> str:
    """A Japanese keyboard gives full-width digits."""
    return tidy(cell).translate(HALF_WIDTH)


def to_counts(cells: pd.DataFrame, name: str, labels: Row) -> NDArray[np.float64]:
    """A column as whole numbers, none of which is a subtotal."""
    texts = cells[name].map(_half_width).astype(object)
    refuse(texts[~texts.str.fullmatch(CELLS["count"])], "bad_count")
    counts = texts.str.replace(",", "").to_numpy(dtype=float)
    if not counts.any():
        raise refusal("none.counted", name=name)
    for label in labels[1:]:
        _refuse_subtotals(cells[[labels[0], label]].map(identity).astype(object), counts)
    return counts


def _refuse_subtotals(pairs: pd.DataFrame, counts: NDArray[np.float64]) -> None:
    """ROLLUP adds rows with a label such as NULL, whose counts are the sums of the others."""
    labels = pd.unique(pairs.to_numpy().ravel())
    for label in labels if len(labels) > 2 else []:  # with two, counts may agree by chance
        if not re.fullmatch(CELLS["subtotal"], label.casefold()):
            continue
        has = (pairs == label).to_numpy()
        total = counts[~has.any(axis=1)].sum()
        holds_sums = counts[has.all(axis=1)].sum() == counts[has.any(axis=1)].sum() == total
        for side in (0, 1):
            signed = pd.Series(np.where(has[:, 1 - side], -counts, counts))[~has[:, side]]
            holds_sums |= not signed.groupby(pairs.iloc[~has[:, side], side].to_numpy()).sum().any()
        if total and holds_sums:
            raise refusal("subtotals", text=label)


def weights_among(cells: pd.DataFrame, unread: Row) -> Row:
    """The columns that are named as weights, or are named as counts and hold fractions."""
    tops = {name: map(to_score, cells[name][:TOP_LINES]) for name in usual("count", unread)}
    fractional = [name for name, top in tops.items() if any(value % 1 > 0 for value in top)]
    return usual("weight", unread) + fractional
