"""Shared parts of errors and warnings."""

import inspect
import warnings
from collections.abc import Sequence


def listing(values: Sequence[object], most: int = 10) -> str:
    """The first few values, for a message."""
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(repr, values[:most])) + rest


def warn(message: str) -> None:
    """Give a UserWarning that points at the reader's own line, not at a line inside `helpers`."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("helpers."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
