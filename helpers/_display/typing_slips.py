"""Explain two slips that Python and pandas cannot: a full-width character, and a shown name."""

import re
from numbers import Real
from typing import Any

import pandas as pd

from helpers.words import name_advice, translate
from helpers.words.languages import chosen

# In Python's message. These ranges hold what a Japanese keyboard types in place of ASCII.
STRAY_CHARACTER = re.compile(r"invalid .*character .*?(U\+([23F][0-9A-F]{3}))\b")
FULL_WIDTH_SPACE = "\u3000"


def explain_stray_character(result: Any) -> None:
    """IPython calls this after each cell."""
    error = result and result.error_before_exec
    if isinstance(error, SyntaxError) and (stray := STRAY_CHARACTER.search(error.msg)):
        if (character := chr(int(stray[2], 16))) == FULL_WIDTH_SPACE:
            print(
                translate(
                    "Line {line} has a full-width space. Type a half-width one.", line=error.lineno
                )
            )
            return
        advice = translate(
            "Line {line} has the character “{character}”, which Python does not accept. In code, "
            "type digits, signs and spaces as half-width characters.",
            line=error.lineno,
            character=character,
        )
        print(advice)


def explain_shown_name(result: Any) -> None:
    """After a cell that failed or found nothing, say if it used a name that is only for display."""
    if not result or not (result.error_in_exec or _is_nothing(result.result)):
        return
    error, code = str(result.error_in_exec or ""), result.info.raw_cell
    for shown in dict.fromkeys(chosen.names.values()):
        name = re.escape(shown)
        # As in KeyError: '実際' or pos_label=病気. The book's own errors hold the advice.
        is_blamed = shown in code and re.search(rf"(^|['= ]){name}([' ]|$)", error)
        is_compared_or_stored = re.search(rf"""(==|\] *=) *["']{name}["']""", code)
        if (is_blamed or is_compared_or_stored) and (advice := name_advice(shown, chosen.names)):
            print(advice)


def _is_nothing(value: object) -> bool:
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.empty
    return isinstance(value, Real) and value == 0
