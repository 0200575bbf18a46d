"""The sentences of refusals, and the patterns that the website's reader shares."""

import json
from pathlib import Path
from typing import Any

_CATALOGUE = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))
PATTERNS: dict[str, str] = _CATALOGUE["patterns"]
SENTENCES: dict[str, str] = _CATALOGUE["sentences"]


class Sentence(str):
    """Text that keeps its cause, so that a caller can word it for its own options or language."""

    key: str
    values: dict[str, Any]

    @classmethod
    def fill(cls, template: str, key: str, values: dict[str, Any]) -> "Sentence":
        text = cls(template.format(**values))
        text.key, text.values = key, values
        return text


class Names(list[str]):
    """Names for a blank, kept apart so that another language can list them in its own way."""

    def __str__(self) -> str:
        return ", ".join(map(repr, self))


def sentence(key: str, **values: object) -> Sentence:
    return Sentence.fill(SENTENCES[key], key, values)


def refusal(key: str, **values: object) -> ValueError:
    return ValueError(sentence(key, **values))
