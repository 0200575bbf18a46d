"""Which column, if any, says that some rows belong together."""

import re

import numpy as np
import pandas as pd

from helpers._files.cells import first_cell
from plain_tables import Row, simplify, tidy
from precision_recall_book.assess.cases import Codes, Floats
from precision_recall_book.assess.intervals import FEWEST_GROUPS
from precision_recall_book.assess.messages import refusal

_SOURCES = (
    "customer|cust|client|patient|user|subject|participant|person|respondent|member|student|"
    "employee|account|household|family|speaker|author|writer|device|session|conversation|"
    "email(address)?|document|doc|video|recording|group|cluster|患者|顧客|ユーザー?|被験者|利用者|会員|グループ"
)
SOURCE = re.compile(f"({_SOURCES})(s|id|uuid|no|nbr|num|number|key|code|name|番号|名|コード)?|mrn")
CASE_ID = re.compile("(case|sample|record|example|item)?(id|uid|uuid)")
# "valid" and "paid" are not ids, so this one looks at the name as it is written.
OTHER_ID = re.compile(r".*([ _.-][Ii][Dd]|[^A-Z]I[Dd])")
NEVER = re.compile(".*(class|label|category|target|pred|model|run|fold|split|batch|version|type).*")
UNKNOWN = re.compile(r"|na|n/a|#n/a|<na>|nan|none|null|unknown|不明|\\n|\?|-", re.IGNORECASE)


def id_columns(names: Row) -> Row:
    """The columns whose names say that they identify a case, or its source."""
    return [name for name in names if _is_usual(name) or _is_other_id(name)]


def to_codes(cells: pd.Series) -> tuple[Codes, list[str]]:
    """A number for each row, and the values in order. Stray spaces make no difference."""
    codes, texts = pd.factorize(cells.to_numpy(dtype=object))
    tidied = [text if text.isascii() and text.isalnum() else tidy(text) for text in texts]
    values = sorted(set(tidied))
    code_of = {value: code for code, value in enumerate(values)}
    return np.array([code_of[text] for text in tidied])[codes], values


def named_groups(cells: pd.Series, counts: Floats) -> Codes | None:
    """The groups of a column, or None if every case has a value of its own."""
    codes, values = to_codes(cells)
    if len(blanks := cells[np.isin(codes, _unknown(values))]):
        raise refusal("groups.blank", **first_cell(blanks))
    return codes if len(values) < counts.sum() else None


def find_group(cells: pd.DataFrame, given_id: Row, segments: Row, counts: Floats) -> str | None:
    """The one column that repeats and has a usual name, or the widest if they are nested."""
    usual = [name for name in cells if _is_usual(str(name)) or name in given_id]
    others = [name for name in cells if _is_other_id(str(name)) and name not in usual]
    for names in map(str, usual), map(str, others):
        found = {}
        for name in names:
            # A few values may be only a category, unless the name says that they are people.
            fewest = FEWEST_GROUPS if name in segments or name in others else 2
            is_source = bool(SOURCE.fullmatch(simplify(name)))
            if (
                codes := _repeating(cells[name], fewest, counts if is_source else None)
            ) is not None:
                found[name] = codes
        if found:
            return _widest(found)
    return None


def _repeating(cells: pd.Series, fewest: int, counts: Floats | None) -> Codes | None:
    if counts is None and len(set(map(str.strip, cells.tolist()))) == len(cells):
        return None  # the usual id, settled quickly
    codes, values = to_codes(cells)
    sizes = np.delete(np.bincount(codes, counts), _unknown(values))
    return codes if len(sizes) >= fewest and sizes.max() > 1 else None


def _widest(columns: dict[str, Codes]) -> str:
    widest = min(columns, key=lambda name: columns[name].max())
    for name, codes in columns.items():
        if pd.Series(columns[widest]).groupby(codes).nunique().max() > 1:
            raise refusal("groups.crossed", one=widest, other=name)
    return widest


def _unknown(values: list[str]) -> list[int]:
    return [code for code, value in enumerate(values) if UNKNOWN.fullmatch(value)]


def _is_usual(name: str) -> bool:
    return bool(SOURCE.fullmatch(simplify(name)) or CASE_ID.fullmatch(simplify(name)))


def _is_other_id(name: str) -> bool:
    return bool(OTHER_ID.fullmatch(name)) and not NEVER.fullmatch(simplify(name))
