"""The text of cells → labels and scores."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers._checks.labels import Label, merge
from helpers._checks.messages import GAP_ADVICE, listing, warn
from helpers._files.sentences import refusal, sentence
from helpers.words import CELLS, in_quotes, translate
from helpers.words.languages import translate_later
from plain_tables import tidy

THOUSANDS = r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*"
HALF_WIDTH = str.maketrans("０１２３４５６７８９＋，－．−", "0123456789+,-.-")
BOOLEANS = {"true": True, "false": False}
PLACES = {  # by what a sheet's numbers count
    "Line": translate_later("Line {number}, column {name!r}"),
    "Row": translate_later("Row {number}, column {name!r}"),
    "Record": translate_later("Record {number}, column {name!r}"),
    "Position": translate_later("Position {number}, column {name!r}"),
}


def to_classes(columns: list[pd.Series], combinations: bool) -> list[Any]:
    """The truth and any predictions as classes: numbers if every label is one, or else text."""
    found = [[to_label(text) for text in column.cat.categories] for column in columns]
    true, guessed = set(found[0]), set().union(*found[1:] or found)
    labels = true | guessed
    gaps = {label for label in labels if re.fullmatch(CELLS["gap"], label)}
    refuse_gaps(columns[0], gaps, "truth")
    for column in columns[1:]:
        refuse_gaps(column, gaps, "predicted")
    joined = {label for label in labels if _is_several(label, labels)}
    for column in columns:
        refuse_labels(column, set() if combinations else joined, "multilabel")
    # A fraction such as 4.5 is a class only if the truth and the predictions both have fractions,
    # and every one that is predicted is also true somewhere.
    fractions = set(filter(_is_like_score, labels - joined))
    for column in columns[1:]:
        refuse_labels(column, fractions - true, "score")
    if fractions.isdisjoint(guessed):
        refuse_labels(columns[0], fractions, "score")

    for column, some in zip(columns[1:], found[1:], strict=True):
        _check_in_common([columns[0], column], set(map(identity, true)), set(map(identity, some)))
    if _are_numbers(labels):
        named = {label: label for label in merge(map(_value, sum(found, [])))}  # 1 or True
        classes = [[named[_value(label)] for label in some] for some in found]
    else:
        _warn_of_doubtful(true, guessed)
        classes = [list(some) for some in found]
    return [
        pd.Series(some).array.take(np.asarray(column.cat.codes))
        for column, some in zip(columns, classes, strict=True)
    ]


def to_scores(cells: pd.Series) -> NDArray[np.float64]:
    """A column as numbers, written with decimal points, decimal commas or per cent signs."""
    texts = cells.tolist()
    scores = np.fromiter(map(to_score, texts), dtype=float)
    refuse(cells[np.isnan(scores)], "bad_score")
    if "," in "".join(texts):
        doubtful = cells.str.fullmatch(THOUSANDS)
        mark = "," if "," in "".join(cells[~doubtful].tolist()) else "."
        refuse(cells[doubtful & ~cells.str.contains(mark, regex=False)], "bad_score.thousands")
    return scores


def refuse(cells: pd.Series, key: str, **values: object) -> None:
    """Refuse the first of some cells, if there are any. They are indexed by line."""
    if len(cells):
        raise refusal(key, **first_cell(cells), **values)


def first_cell(cells: pd.Series) -> dict[str, str]:
    """Where it is and what it holds, for a sentence's blanks."""
    text, place = tidy(cells.iloc[0]), PLACES[str(cells.index.name)]
    return {
        "where": translate(place, number=cells.index[0], name=cells.name),
        "cell": in_quotes(text[:60]) if text else translate("a blank cell"),
    }


def refuse_labels(column: pd.Series, labels: set[str], key: str, **values: object) -> None:
    """Refuse the first case that has one of these labels, if any has."""
    if labels:
        texts = [text for text in column.cat.categories if to_label(text) in labels]
        refuse(column[column.isin(texts)], key, **values)


def refuse_gaps(column: pd.Series, gaps: set[str], role: str) -> None:
    key = "no_truth" if role == "truth" else "no_prediction"
    refuse_labels(column, gaps, key, advice=translate(GAP_ADVICE[role]))


def to_label(cell: str) -> str:
    """A tidy cell, with one spelling for each whole number: 1.0, 1,0, +1 and 1e+00 become 1."""
    number = _number(text := tidy(cell))
    return str(int(number)) if number is not None and number == int(number) else text


def identity(cell: str) -> str:
    """The same text for all the ways to write one class, even TRUE and 1."""
    value = _value(to_label(cell))
    return value if isinstance(value, str) else str(int(value))


def to_score(text: str) -> float:
    """A cell's number, or NaN."""
    try:
        return float(text)
    except ValueError:
        text = unicodedata.normalize("NFKC", tidy(text)).replace(",", ".").replace("−", "-")
    try:
        return float(text.removesuffix("%").rstrip() + "e-2" if text.endswith("%") else text)
    except ValueError:
        return math.nan


def _number(text: str) -> Decimal | None:
    """Codes such as 007 and 2E5 are not numbers. Nor is 1,000, which may be one or a thousand."""
    text = text.translate(HALF_WIDTH)
    return Decimal(text.replace(",", ".")) if re.fullmatch(CELLS["number"], text) else None


def _value(text: str) -> Label:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):  # a longer one would not fit in a column
        return int(text)
    return BOOLEANS.get(text.lower(), text)


def _is_several(label: str, labels: set[str]) -> bool:
    parts = re.split(CELLS["joiner"], label)
    return bool(re.fullmatch(CELLS["list"], label)) or (len(parts) > 1 and set(parts) <= labels)


def _is_like_score(text: str) -> bool:
    number = _number(text)
    return (
        bool(re.fullmatch(CELLS["percentage"], text)) if number is None else number != int(number)
    )


def _check_in_common(columns: list[pd.Series], true: set[str], guessed: set[str]) -> None:
    """Numbers that never agree are measurements, or two ways to code the classes."""
    is_constant = _are_numbers(true | guessed) and min(len(true), len(guessed)) == 1
    if true.isdisjoint(guessed) and not is_constant:
        message = sentence("nothing_shared", true=columns[0], guessed=columns[1])
        if _are_numbers(true) or _are_numbers(guessed):
            raise ValueError(message)
        warn(message)


def _are_numbers(labels: Iterable[str]) -> bool:
    return not any(isinstance(_value(label), str) for label in labels)


def _warn_of_doubtful(true: set[str], guessed: set[str]) -> None:
    labels = sorted(true | guessed)
    alike = defaultdict(list)
    for label in labels:
        key = unicodedata.normalize("NFKC", label).casefold()
        alike[re.sub(CELLS["easily_missed"], "", key)].append(label)
    if groups := [group for group in alike.values() if len(group) > 1]:
        warn(sentence("alike", names=listing(groups), groups=groups))
    gaps = {label for label in labels if re.fullmatch(CELLS["maybe_missing"], label.casefold())}
    if not _are_numbers(set(labels) - gaps):
        gaps -= true & guessed  # among words, one that both columns use is surely a class
    if gaps:
        warn(sentence("maybe_missing", names=listing(sorted(gaps))))
