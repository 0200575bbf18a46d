"""What every format becomes: numbered rows of text, read a few at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TextIO

from plain_tables.words import refusal, sentence

MAX_BYTES = 2_000_000_000
MAX_LINES = 50_000_000
TOP_LINES = 100  # the header must be among these
BATCH = 256  # rows handled at a time: too few to wake Python's garbage collector
BLOCK = 2**16  # characters read at a time

Row = list[str]
Batch = tuple[Sequence[int], list[Row]]  # some rows, after the line that each starts on


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, a file of records, or text as one separator splits it."""

    top: list[tuple[int, Row]]  # the first rows, each after the number of its last line
    below: Callable[[int, Row], Iterator[Batch]]  # the rows under a given line and header
    name: str = ""  # in a workbook
    positions: Sequence[int] = ()  # of the columns in a workbook, whose empty ones are left out
    separator: str = ""  # in text
    unit: str = "Line"  # what the numbers count
    has_keys: bool = False  # cells are found by name, so `below` can be given part of the header
    no_fractions: Sequence[str] = ()  # columns whose type rules them out as probabilities
    no_numbers: Sequence[str] = ()  # and those that it rules out as counts too


def check_size(size: int = 0, lines: int = 0) -> None:
    if size > MAX_BYTES or lines > MAX_LINES:
        raise refusal("large_file", gigabytes=MAX_BYTES / 1e9, lines=MAX_LINES)


def batches(rows: Iterator[tuple[int, Row]]) -> Iterator[Batch]:
    while batch := list(islice(rows, BATCH)):
        check_size(lines=batch[-1][0])
        yield [line for line, _ in batch], [row for _, row in batch]


@contextmanager
def if_damaged(key: str, path: Path) -> Iterator[None]:
    """A library may raise any kind of error on a damaged file."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:
        raise refusal(key, name=path.name, cause=str(error) or repr(error)) from error


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    try:
        with path.open(encoding=encoding) as file:
            if "\0" in file.readline(BLOCK):
                raise UnicodeError
            file.seek(0)
            yield file
    except (UnicodeError, LookupError):
        expected = "UTF-8" if encoding == "utf-8-sig" else encoding
        raise UnicodeError(sentence("encoding", name=path.name, encoding=expected)) from None
