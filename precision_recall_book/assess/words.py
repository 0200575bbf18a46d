"""The summary's sentences in the chosen language, and the names and lists that fill them."""

import json
from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from unicodedata import east_asian_width

from helpers.words.languages import Translations, translated
from plain_tables.words import Sentence

translate = Translations(Path(__file__).parent)
_SENTENCES = json.loads(Path(__file__).with_name("sentences.json").read_text(encoding="utf-8"))


def say(key: str, /, **values: object) -> str:
    """A sentence with its blanks filled. Whole numbers get their commas."""
    texts = {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}
    return translate.find(_SENTENCES[key], key).format(**texts)


def counted(number: str | int, key: str, **values: object) -> str:
    return say(f"{key}.one" if str(number) == "1" else f"{key}.many", count=number, **values)


def paragraph(sentences: Sequence[str]) -> str:
    """Japanese has no spaces between sentences."""
    texts = [text for text in sentences if text] or [""]
    return reduce(lambda first, next: say("sentences.two", first=first, next=next), texts)


def as_one(sentences: Sequence[str]) -> str:
    """English joins them with semicolons."""
    return reduce(
        lambda one, next: say("sentences.as_one", first=clause(one), next=next), sentences
    )


def clause(sentence: str) -> str:
    """For English to go on after a comma. Japanese keeps its 。 and starts a new sentence."""
    return sentence.removesuffix(".")


def joined(items: Sequence[str], *, are_figures: bool = False) -> str:
    """English always ends a list with "and". Japanese has と only between two names."""
    *others, last = items
    key = "list.figures" if are_figures else "list.two" if len(items) == 2 else "list.many"
    return say(key, others=say("list.comma").join(others), last=last) if others else last


def made_up(key: str, **names: str) -> Sentence:
    """A name that the user did not give. It is English, as a key for programs, until `shown`."""
    return Sentence.fill(_SENTENCES[key], key, names)


def shown(name: str) -> str:
    """A class, a column or a segment, as a person should read it."""
    if isinstance(name, Sentence):
        return say(name.key, **{blank: shown(inner) for blank, inner in name.values.items()})
    return translated(name)


def quoted(name: str) -> str:
    return say("name.quoted", name=shortened(name, 60))


def shortened(name: str, most: int) -> str:
    """The middle goes, because similar names often differ at one end."""
    text = shown(name)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def width(text: str) -> int:
    """A Japanese character is as wide as two letters."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
