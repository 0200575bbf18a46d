"""What is said about a file. A key names the cause, and may add a detail: ``columns.twice``."""

import json
from importlib.resources import files
from typing import Any

from plain_tables import words

_OWN = json.loads(files("helpers.words").joinpath("files.json").read_text(encoding="utf-8"))
SENTENCES = words.SENTENCES | _OWN


class Sentence(str):
    """Text that keeps its cause, so that a caller with other options can word it again."""

    key: str
    values: dict[str, Any]

    @classmethod
    def fill(cls, template: str, key: str, values: dict[str, Any]) -> "Sentence":
        text = cls(template.format(**values))
        text.key, text.values = key, values
        return text


def sentence(key: str, **values: object) -> Sentence:
    return Sentence.fill(SENTENCES[key], key, values)


def refusal(key: str, **values: object) -> ValueError:
    return ValueError(sentence(key, **values))
