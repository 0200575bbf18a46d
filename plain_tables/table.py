"""Sheets → the one table that a file holds: a header, and rows that fit it.

Predictions and rosters are both read this way. Nothing here knows what the columns mean.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from plain_tables.formats import open_sheets
from plain_tables.sheet import Row, Sheet
from plain_tables.words import PATTERNS, Names, refusal

INVISIBLE = re.compile(PATTERNS["invisible"])

# Where a row has the names that the caller needs. It is empty if the row is not a header.
FindColumns = Callable[[Row], Mapping[str, object]]
Columns = dict[str, Sequence[str]]  # some cells of each column, by its name


class NoHeaderError(ValueError):
    """No row has the names that were needed."""


@dataclass(frozen=True)
class Table:
    """A header, and the rows under it."""

    sheet: Sheet
    line: int  # where the header ends, or 0 if it is not a line of the file
    header: Row
    find_columns: FindColumns

    @cached_property
    def names(self) -> list[str]:
        """The names of the columns, as far as the last one that has a name."""
        names = [tidy(cell) for cell in self.header]
        return names[: max(place for place, name in enumerate(names, 1) if name)]

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Each row with its line, for a small table whose last cells may be left out."""
        width = len(self.header)
        for lines, rows in self.sheet.below(self.line, self.header):
            for line, row in zip(lines, rows, strict=True):
                if self._is_entry(line, row):
                    self._check_length(line, row, fits=is_empty(row[len(self.names) :]))
                    yield line, (row + [""] * width)[:width]

    def columns(self, filled: Row, others: Row) -> Iterator[tuple[Sequence[int], Columns]]:
        """Some lines and their cells, column by column, for a large table whose rows are whole.

        `filled` have no blanks, and the first has few different values. `others` are also needed.
        """
        if self.sheet.has_keys:  # records need no checks, so no other column is read
            keys = {name: self.header[self.names.index(name)] for name in filled + others}
            for lines, rows in self.sheet.below(self.line, list(keys.values())):
                yield lines, dict(zip(keys, zip(*rows, strict=True), strict=True))
            return
        seen: set[str] = set()  # a row with one of these is neither empty nor a header
        usual, key = 0, self.names.index(filled[0])
        for lines, rows in self.sheet.below(self.line, self.header):
            try:
                columns: list[Sequence[str]] = list(zip(*rows, strict=True))
            except ValueError:
                columns = []
            spare = columns[len(self.header) :]
            is_usual = 0 < len(columns) == usual and not any(map(any, spare))
            if not (is_usual and seen.issuperset(columns[key])):
                kept = {}
                for line, row in zip(lines, rows, strict=True):
                    if (0 < len(row) == usual and row[key] in seen) or self._is_entry(line, row):
                        usual = usual or len(row)
                        self._check_length(line, row, self._is_whole(row, usual, filled))
                        seen.update([row[key]] if tidy(row[key]) else [])
                        kept[line] = row
                lines, columns = list(kept), list(zip(*kept.values(), strict=False))
            if lines:
                yield lines, dict(zip(self.names, columns, strict=False))

    def _is_entry(self, line: int, row: Row) -> bool:
        """False for an empty row, and for this header again, as when files are joined."""
        if is_empty(row):
            return False
        found = self.find_columns(row)
        if found and found != self.find_columns(self.header):
            raise refusal("second_header", line=line)
        return not found

    def _is_whole(self, row: Row, usual: int, filled: Row) -> bool:
        named = len(self.names)
        if len(row) == usual >= named:
            return is_empty(row[len(self.header) :])
        # A spare separator is harmless, unless the last column is one that may be blank.
        return len(row) >= named and is_empty(row[named:]) and self.names[-1] in filled

    def _check_length(self, line: int, row: Row, fits: bool) -> None:
        if self.sheet.separator and not fits:  # only in text can cells slip into other columns
            key = "uneven" if self.line else "uneven.no_header"
            raise refusal(key, line=line, cells=len(row), columns=len(self.names))


def open_table(path: Path, find_columns: FindColumns) -> Table:
    """The table of a file that needs no options."""
    if table := find_table(open_sheets(path), find_columns):
        return table
    raise NoHeaderError("No row has the needed columns.")


def find_table(sheets: list[Sheet], find_columns: FindColumns) -> Table | None:
    """The table whose header has the needed columns, on any sheet and with any separator."""
    tables = [table for sheet in sheets if (table := _first_table(sheet, find_columns))]
    return min(_on_one_sheet(tables), key=_doubts, default=None)


def numbered_table(sheets: list[Sheet]) -> Table:
    """The table of a file with no header. Its columns are named by position: 0, 1, 2..."""
    tables = [
        Table(sheet, 0, list(map(str, sheet.positions or range(len(rows[0])))), lambda row: {})
        for sheet in sheets
        if (rows := _filled_rows(sheet)) and len(rows[0]) > 1
    ]
    if not tables:
        raise refusal("no_table")
    return min(_on_one_sheet(tables), key=_unevenness)


def likely_names(sheets: list[Sheet]) -> Row:
    """With no known name to go by, the header is the first row that is about as full as any."""
    guesses = []
    for sheet in sheets:
        rows = [list(filter(None, map(tidy, row))) for row in _filled_rows(sheet)]
        typical = sorted(map(len, rows))[len(rows) // 2] if rows else 0
        guesses.append(next((row for row in rows if len(row) >= max(2, typical - 1)), []))
    return max(guesses[:-1], key=len, default=[]) or guesses[-1]  # spaces last


def tidy(cell: str) -> str:
    """A cell without the differences that nobody can see: spacing, and how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).split())


def simplify(cell: str) -> str:
    """Only the letters and digits, in lower case, so that ``Y True`` matches ``y_true``."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", tidy(cell)).casefold())


def is_empty(row: Row) -> bool:
    """Whether a row has nothing to see, or is a rule, a fence, or SQL's footer or prompt."""
    return not any(cell and not re.fullmatch(PATTERNS["rule"], cell) for cell in map(tidy, row))


def _on_one_sheet(tables: list[Table]) -> list[Table]:
    if len(tables) > 1 and tables[0].sheet.name:
        raise refusal("several_sheets", names=Names(table.sheet.name for table in tables))
    return tables


def _filled_rows(sheet: Sheet) -> list[Row]:
    return [row for _, row in sheet.top if not is_empty(row)]


def _unevenness(table: Table) -> tuple[int, bool, bool]:
    """Reasons to prefer another separator. Spaces and commas also occur in words and numbers."""
    uneven = sum(len(row) != len(table.header) for row in _filled_rows(table.sheet))
    return uneven, table.sheet.separator == " ", table.sheet.separator == ","


def _first_table(sheet: Sheet, find_columns: FindColumns) -> Table | None:
    rows = [(line, row) for line, row in sheet.top if not is_empty(row)]
    for (line, row), (_, following) in zip(rows, [*rows[1:], (0, [])], strict=False):
        if find_columns(row) and not find_columns(following):  # or it is a title
            return Table(sheet, line, row, find_columns)
    return None


def _doubts(table: Table) -> tuple[bool, bool, int, int]:
    """Reasons to prefer another separator. A title such as "Actual, predicted" has no table."""
    below = (row for line, row in table.sheet.top if line > table.line and not is_empty(row))
    has_no_table = len(next(below, [])) < len(table.names)
    return has_no_table, table.sheet.separator == " ", table.line, -len(table.names)
