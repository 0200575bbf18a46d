"""Explain Python's error for a full-width digit, bracket or space, which is hard to see."""

import re
from typing import Any

from helpers.words import translate

# In Python's message. These ranges hold what a Japanese keyboard types in place of ASCII.
STRAY_CHARACTER = re.compile(r"invalid .*character .*?(U\+([23F][0-9A-F]{3}))\b")


def explain_stray_character(result: Any) -> None:
    """IPython calls this after each cell."""
    error = result and result.error_before_exec
    if isinstance(error, SyntaxError) and (stray := STRAY_CHARACTER.search(error.msg)):
        advice = translate(
            "Line {line} has the character “{character}”, which Python does not accept. In code, "
            "type digits, signs and spaces as half-width characters.",
            line=error.lineno,
            character=chr(int(stray[2], 16)),
        )
        print(advice)
