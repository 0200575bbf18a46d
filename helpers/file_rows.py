"""Split a file into numbered rows of text."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import pandas as pd

MAX_BYTES = 2_000_000_000
MAX_LINES = 50_000_000
TOP_LINES = 100  # the header must be among these
LONGEST_CELL = 10_000_000  # another column may hold whole documents
SEPARATORS = ",;\t|"
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
ENCODING_ADVICE = (
    'Say how it was saved with encoding=, such as "cp1252" (Western Excel), "cp932" (Japanese '
    'Excel) or "utf-16" (Unicode Text). Or save it again as CSV UTF-8 or xlsx.'
)

Row = list[str]
Rows = Iterator[tuple[int, Row]]


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, or a text file as one separator would split it."""

    name: str  # empty for a text file
    top: list[tuple[int, Row]]  # the first rows, each after the number of its last line
    rows: Callable[[int], Rows]  # from a given line on, each after the number of its first line


def open_sheets(path: Path, encoding: str) -> list[Sheet]:
    """Every place where the table could be."""
    _check_size(path.stat().st_size)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return _workbook_sheets(path)
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".parquet", ".json", ".gz", ".zip"):
        raise ValueError(f"A {path.suffix} file cannot be read. Save the table as CSV or xlsx.")
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    top = list(islice(_lines(path, encoding), TOP_LINES))
    if any("\0" in line for line in top):
        raise ValueError(f"{path.name} is not {encoding} text. {ENCODING_ADVICE}")
    return [
        Sheet("", _split_top(top, separator), partial(_split, path, encoding, separator))
        for separator in SEPARATORS
    ]


def tidy(cell: str) -> str:
    """A cell without the differences that nobody can see: spacing, and how accents are stored."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).split())


def simplify(cell: str) -> str:
    """Only the letters and digits, in lower case, so that ``Y True`` matches ``y_true``."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold())


def is_empty(row: Row) -> bool:
    """Whether a row has nothing to see."""
    return not tidy("".join(row))


def _check_size(size: int, lines: int = 0) -> None:
    if size > MAX_BYTES or lines > MAX_LINES:
        raise ValueError(
            f"The file is too large to read whole: the limits are {MAX_BYTES / 1e9:g} GB and "
            f"{MAX_LINES:,} lines. Read it in chunks with pd.read_csv(path, chunksize=1_000_000) "
            "and add up one ConfusionMatrix for each chunk, as chapter 10 shows."
        )


def _lines(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding) as file:
            yield from islice(file, MAX_LINES)
            _check_size(0, lines=MAX_LINES + bool(file.readline()))
    except (UnicodeError, LookupError):
        raise ValueError(f"{path.name} is not {encoding} text. {ENCODING_ADVICE}") from None


def _split_top(lines: list[str], separator: str) -> list[tuple[int, Row]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows = []
    with suppress(csv.Error):  # _split names the line, if this separator is the right one
        for row in reader:
            rows.append((reader.line_num, row))
    return rows


def _split(path: Path, encoding: str, separator: str, start: int) -> Rows:
    # Not pandas: it fills out a short row silently, and cannot tell which line a row came from.
    padding = re.compile(f'" +(?=[{separator}]|$)')  # strict mode refuses spaces after a quote
    lines = islice(_lines(path, encoding), start - 1, None)
    unpadded = (padding.sub('"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True)
    line = start
    try:
        for row in reader:
            yield line, row
            line = start + reader.line_num
    except csv.Error as error:
        raise ValueError(
            f"Line {line} has a quotation mark that is not closed at the end of its cell "
            f'({error}). Remove the mark, or quote the whole cell and write each " inside as "".'
        ) from None


def _workbook_sheets(path: Path) -> list[Sheet]:
    try:
        with ZipFile(path) as archive:
            _check_size(sum(part.file_size for part in archive.infolist()))
        tables = pd.read_excel(
            path, sheet_name=None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError, ParseError):
        raise ValueError(
            f"{path.name} is not an xlsx workbook, or it is damaged or has a password. "
            "Open it in a spreadsheet program and save it again as xlsx or CSV."
        ) from None
    return [
        Sheet(name, list(islice(_cells(table, 1), TOP_LINES)), partial(_cells, table))
        for name, table in tables.items()
    ]


def _cells(table: pd.DataFrame, start: int) -> Rows:
    for line, row in enumerate(table.iloc[start - 1 :].itertuples(index=False), start):
        # pandas gives NaN for every spreadsheet error, such as #DIV/0!
        yield line, ["#N/A" if pd.isna(cell) else str(cell) for cell in row]
