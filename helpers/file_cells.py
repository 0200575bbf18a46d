"""Turn the text of cells into labels and scores. Each column is indexed by line number."""

import math
import re
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.file_rows import tidy
from helpers.labels import MAX_CLASSES, Label, merge
from helpers.messages import listing

# Codes such as 007 and 2E5 are not numbers. Nor is 1,000, which could be one or a thousand.
NUMBER = re.compile(r"[-+]?(?![1-9]\d*,000$)(0|[1-9]\d*|(?=[.,]\d))([.,]\d*)?([eE][-+]\d{1,3})?")
PERCENTAGE = re.compile(r"[\d.,]+ ?%")
THOUSANDS = r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*"
SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|VALUE|REF|NUM|NULL|SPILL)!)")
# Leading zeros, a last full stop, and what joins two words.
EASILY_MISSED = re.compile(r"^0+(?=\d)|\.0*$|(?<=[a-z])[ _-](?=[a-z])")
BOOLEANS = {"true": True, "false": False}
MAYBE_MISSING = {"na", "n/a", "<na>", "nan", "none", "null", "\\n", "?", "-"}


def to_labels(truth: pd.Series, predicted: pd.Series) -> pd.DataFrame:
    """Both columns as classes: numbers if every label is one, and otherwise text."""
    (true_codes, true), (guess_codes, guessed) = _distinct(truth), _distinct(predicted)
    _refuse_scores(true, guessed)
    true_values, guessed_values = [_value(x) for x in true], [_value(x) for x in guessed]
    if not any(isinstance(value, str) for value in true_values + guessed_values):
        named = {
            label: label for label in merge(true_values, guessed_values)
        }  # 1 or True, not both
        true = pd.Series([named[value] for value in true_values])
        guessed = pd.Series([named[value] for value in guessed_values])
    else:
        _check_in_common(true, guessed)
        _warn_of_doubtful(set(true), set(guessed))
    columns = {"truth": true.array.take(true_codes), "predicted": guessed.array.take(guess_codes)}
    return pd.DataFrame(columns)


def to_scores(cells: pd.Series) -> NDArray[np.float64]:
    """A column as numbers, written with decimal points, decimal commas or per cent signs."""
    texts = cells.tolist()
    scores = np.fromiter(map(_score, texts), dtype=float)
    _refuse(cells[np.isnan(scores)], "is not a number. Give every case a score.")
    if "," in "".join(texts):
        doubtful = cells.str.fullmatch(THOUSANDS)
        mark = "," if "," in "".join(cells[~doubtful].tolist()) else "."
        _refuse(
            cells[doubtful][[mark not in cell for cell in cells[doubtful]]],
            "could be in thousands or have decimals. Save the scores with decimal points only.",
        )
    return scores


def check_class_count(labels: Collection[str], name: object) -> None:
    """Refuse a column that has too many different values to be classes."""
    if len(labels) > MAX_CLASSES:
        raise ValueError(
            f"Column {name!r} has more than {MAX_CLASSES:,} different labels, which is the limit. "
            "It may hold ids or scores rather than classes. Name the right columns with truth= "
            "and predicted=, or choose a threshold to turn the scores into classes."
        )


def _refuse(cells: pd.Series, problem: str) -> None:
    if len(cells):
        cell = f"{cells.iloc[0][:60]!r}" if cells.iloc[0].strip() else "a blank cell"
        raise ValueError(f"Line {cells.index[0]}, column {cells.name!r}: {cell} {problem}")


def _distinct(cells: pd.Series) -> tuple[NDArray[np.intp], pd.Series]:
    """A code for each case, and the tidy label of each code, indexed by its first line."""
    codes, distinct = pd.factorize(cells.to_numpy())
    check_class_count(distinct, cells.name)
    first = cells.iloc[np.flatnonzero(~pd.Series(codes).duplicated())]
    _refuse(
        first[first.str.contains(r"[,;\t|].*\n.*[,;\t|]|\n.*[,;\t|].*\n")],
        "runs over several rows. Look for a stray quotation mark.",
    )
    labels = first.map(tidy).map(_plain_number)
    _refuse(
        labels[(labels == "") | labels.str.fullmatch(SPREADSHEET_ERROR)],
        "is not a class. Fill it in, or delete the row.",
    )
    return codes, labels


def _number(text: str) -> Decimal | None:
    text = text.replace("−", "-")
    is_number = text.isascii() and NUMBER.fullmatch(text)
    return Decimal(text.replace(",", ".")) if is_number else None


def _plain_number(text: str) -> str:
    """One spelling for each whole number: 1.0, 1,0, +1 and 1e+00 all become 1."""
    number = _number(text)
    return str(int(number)) if number is not None and number == int(number) else text


def _value(text: str) -> Label:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):  # a longer one would not fit in a column
        return int(text)
    return BOOLEANS.get(text.lower(), text)


def _score(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        text = unicodedata.normalize("NFKC", text).replace(",", ".").replace("−", "-").strip()
    try:
        return float(text.removesuffix("%").rstrip() + "e-2" if text.endswith("%") else text)
    except ValueError:
        return math.nan


def _is_like_score(text: str) -> bool:
    number = _number(text)
    return bool(PERCENTAGE.fullmatch(text)) if number is None else number != int(number)


def _refuse_scores(true: pd.Series, guessed: pd.Series) -> None:
    """A fraction such as 4.5 is a class only if it is both predicted and true somewhere."""
    fractions = guessed[guessed.map(_is_like_score)]
    _refuse(
        fractions[~fractions.isin(true)] if len(fractions) else true[true.map(_is_like_score)],
        "looks like a score rather than a class. Choose a threshold and add a column of classes, "
        "such as `score >= 0.5`. Then name the columns with truth=, predicted= and score=.",
    )


def _check_in_common(true: pd.Series, guessed: pd.Series) -> None:
    if not true.isin(guessed).any():
        message = (
            f"Columns {true.name!r} and {guessed.name!r} have no label in common: one holds "
            f"{true.iloc[0]!r} and the other {guessed.iloc[0]!r}. Use the same names in both."
        )
        if any(_are_numbers(labels.tolist()) for labels in (true, guessed)):
            raise ValueError(message)
        warnings.warn(message, stacklevel=4)


def _are_numbers(labels: Collection[str]) -> bool:
    return not any(isinstance(_value(label), str) for label in labels)


def _warn_of_doubtful(true: set[str], guessed: set[str]) -> None:
    labels = sorted(true | guessed)
    alike = defaultdict(list)
    for label in labels:
        key = unicodedata.normalize("NFKC", label).casefold()
        alike[EASILY_MISSED.sub("", key)].append(label)
    if groups := [group for group in alike.values() if len(group) > 1]:
        warnings.warn(
            f"These labels look alike but are kept as different classes: {listing(groups)}. "
            "If they mean the same, spell them the same in the file.",
            stacklevel=4,
        )
    gaps = {label for label in labels if label.casefold() in MAYBE_MISSING}
    if not _are_numbers(set(labels) - gaps):
        gaps -= true & guessed  # among words, one that both columns use is surely a class
    if gaps:
        warnings.warn(
            f"The label {listing(sorted(gaps))} is read as a class. "
            "If it marks a missing value, fill it in or delete those rows.",
            stacklevel=4,
        )
