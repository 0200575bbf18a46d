"""The sentences, limits and patterns that Python and the book's website share."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from helpers.words.languages import Translations, chosen, translated

translate = Translations(Path(__file__).parent)
_CATALOGUE = json.loads(Path(__file__).with_name("en.json").read_text(encoding="utf-8"))
LIMITS: dict[str, float] = _CATALOGUE["limits"]
_PATTERNS = json.loads(Path(__file__).with_name("patterns.json").read_text(encoding="utf-8"))
COLUMN_NAMES: dict[str, str] = _PATTERNS["columns"]  # for lower-case letters and digits
CELLS: dict[str, str] = _PATTERNS["cells"]


def say(key: str, **values: object) -> str:
    """A sentence with its blanks filled, from `values` or from the limits.

    >>> say("review.recall.none", name="'fox'", total=50)
    "The model finds none of the 50 cases of 'fox'."
    """
    return translate.find(_CATALOGUE["sentences"][key], key).format(**LIMITS, **values)


def cases(count: float) -> str:
    """``1 case``, or ``12 cases``."""
    return say("cases.one" if count == 1 else "cases.many", count=f"{count:,.0f}")


def mention(name: str, quoted: bool = True) -> str:
    """A class in a sentence: ``'fraud'``, or ``class 1``, since a bare 1 would read as a count."""
    number = re.fullmatch(r"(class )?(-?[0-9]+(\.[0-9]+)?)", name)
    if number:
        return say("listing.class", name=number[2])
    return in_quotes(translated(name)) if quoted else translated(name)


def in_quotes(name: str) -> str:
    """``'fraud'``, or the quotation marks of the language in use."""
    text = repr(name)
    return say("listing.quoted", name=text[1:-1]) if text[0] == "'" else text


def name_advice(typed: object, choices: Iterable[object]) -> str | None:
    """What to type instead, if `typed` is only what tables and figures show for a choice."""
    for name in choices:
        if chosen.names.get(str(name)) == str(typed) != str(name):
            return translate(
                "{shown} is only a name for display. In code, write {name}.",
                shown=in_quotes(str(typed)),
                name=json.dumps(name, ensure_ascii=False),
            )
    return None
