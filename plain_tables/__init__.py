"""A file as people really save it → a table of text, with the line of each row.

It reads predictions for `helpers` and rosters for `coursework`, and knows nothing of either.
It is not for use outside the book, and may change.
"""

from plain_tables.formats import open_sheets
from plain_tables.records import frame_sheet
from plain_tables.sheet import MAX_LINES, TOP_LINES, Batch, Row, Sheet
from plain_tables.table import (
    NoHeaderError,
    Table,
    find_table,
    likely_names,
    numbered_table,
    open_table,
    simplify,
    tidy,
)
from plain_tables.text import QuoteError

__all__ = [
    "MAX_LINES",
    "Batch",
    "NoHeaderError",
    "QuoteError",
    "Row",
    "Sheet",
    "TOP_LINES",
    "Table",
    "find_table",
    "frame_sheet",
    "likely_names",
    "numbered_table",
    "open_sheets",
    "open_table",
    "simplify",
    "tidy",
]
