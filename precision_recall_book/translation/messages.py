"""A message is a piece of English that has one entry in a catalogue.

Each translate_ function in this package hands every message to `translate` and uses what comes
back. Listing the messages and translating them are therefore the same walk, and cannot disagree.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

CODE = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)
FORMULA = re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL)
WORDS_IN_FORMULA = re.compile(r"(?<=\\text\{)[^{}]*")
WORDS_IN_TAG = re.compile(r'\b(alt|aria-label|placeholder|title)="[^"]*"')
# `release` looks for these in a master. If they were translated, it would hand out a solution.
MARKERS = r"(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)|COURSE SEED"
NOT_WORDS = re.compile(rf"{MARKERS}|{FORMULA.pattern}|<!--.*?-->|</?\w[^>]*>", re.DOTALL)
CLOSING_MARKUP = re.compile(r"(?:\s|\||::|</(?:summary|div|p)>)*\Z")
# reStructuredText sees code only between spaces. An escaped space counts, and prints nothing.
CODE_IN_DOCSTRING = re.compile(r"(?P<before>[^\0-\x7f])?(``.+?``|`.+?`)(?=(?P<after>[^\0-\x7f])?)")

Kind = Literal[
    "heading", "paragraph", "row", "html", "formula", "glossary", "docstring", "plain", "code"
]


@dataclass(frozen=True)
class Message:
    english: str
    place: str  # where an author finds it: "cell c01-004", "line 12"
    kind: Kind
    key: str | None = None  # a script's name for its sentence, or "comment", "string" or "name"

    def marked(self, mark: str) -> str:
        """The English with `mark` at its end. A label, an alt text or code has no room for one."""
        if self.kind in ("plain", "code"):
            return self.english
        if self.kind == "formula":
            formula, end, label = self.english.rpartition("$$")
            return rf"{formula}\quad\text{{{mark}}}{end}{label}"
        return CLOSING_MARKUP.sub(lambda end: f" {mark}{end[0]}", self.english, count=1)


Translate = Callable[[Message], str]


def has_words(markdown: str) -> bool:
    """Whether there is anything to translate, besides numbers, symbols, tags and comments."""
    is_worded = WORDS_IN_FORMULA.search(markdown) or WORDS_IN_TAG.search(markdown)
    return bool(is_worded or re.search("[A-Za-z]", NOT_WORDS.sub("", markdown)))


def translate_docstring(name: str, lines: list[str], translate: Translate) -> list[str]:
    """One message for each paragraph that is not an example."""
    paragraphs = "\n".join(lines).split("\n\n")
    for number, paragraph in enumerate(paragraphs):
        english = paragraph.strip()
        is_code = english.startswith(">>>") or "".join(paragraphs[:number]).endswith("::")
        if english and not is_code:
            new = translate(Message(english, f"docstring of {name}", "docstring"))
            paragraphs[number] = paragraph.replace(english, CODE_IN_DOCSTRING.sub(_set_apart, new))
    return "\n\n".join(paragraphs).split("\n")


def _set_apart(code: re.Match[str]) -> str:
    before = code["before"] + "\\ " if code["before"] else ""
    return before + code[2] + ("\\ " if code["after"] else "")


def translate_sentences(sentences: dict[str, Any], translate: Translate) -> dict[str, str]:
    """One message for each sentence that a script says."""
    return {
        key: translate(Message(english, key, "plain", key))
        for key, english in sentences.items()
        if isinstance(english, str)
    }
