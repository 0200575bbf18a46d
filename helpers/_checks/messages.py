"""Shared parts of errors and warnings."""

import inspect
import warnings
from collections.abc import Sequence

from helpers.words import LIMITS, in_quotes, say
from helpers.words.languages import translate_later

GAP_ADVICE = {
    "truth": translate_later(
        "Fill it in. If the truth is unknown, leave that case out and say so in your report."
    ),
    "predicted": translate_later(
        "Count it as a wrong answer: give it a label of its own, such as 'no answer' or "
        "-1. Leaving the case out would flatter the model."
    ),
}


def listing(values: Sequence[object], most: int = int(LIMITS["most_listed"])) -> str:
    """The first few values, for a message."""
    shown = (in_quotes(value) if isinstance(value, str) else repr(value) for value in values[:most])
    names, rest = say("listing.comma").join(shown), len(values) - most
    return say("listing.more", names=names, count=f"{rest:,}") if rest > 0 else names


def warn(message: str) -> None:
    """Give a UserWarning that points at the reader's own line, not at a line inside `helpers`."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("helpers."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
