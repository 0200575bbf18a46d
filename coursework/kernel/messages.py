"""What the grader and a kernel send each other, beside an `answers.Answer`.

Requests are pickled. Replies are JSON, because the grader must never unpickle a student's bytes.
"""

from dataclasses import dataclass, field
from typing import Literal

MEMORY_MB = 1000
DISK_MB = 100
MAX_THREADS = 50
MAX_CELL_OUTPUT = 200_000  # characters kept for the marker to see


@dataclass(frozen=True)
class Access:
    """Where a kernel imports from, and what it may read. `readable` is None without isolation."""

    import_path: list[str]
    readable: list[str] | None


@dataclass(frozen=True)
class Cell:
    code: str
    number: int | None = None  # the 7 of Out[7]
    stops_at_error: bool = False  # otherwise a statement that fails is skipped
    keeps_values: bool = False  # restore existing variables, so a blank answer cell erases none


@dataclass(frozen=True)
class CellOutput:
    """Only text and pictures are kept, because HTML would run in the marker's page."""

    text: str = ""
    png: str = ""


@dataclass(frozen=True)
class CellResult:
    outputs: list[CellOutput] = field(default_factory=list)
    error: str = ""  # the name of the first exception
    limit: Literal["", "time", "memory", "disk"] = ""  # that the cell ran into
