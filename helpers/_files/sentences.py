"""What is said about a file. A key names the cause, and may add a detail: ``columns.twice``."""

import json
from importlib.resources import files

from plain_tables import words

_OWN = json.loads(files("helpers.words").joinpath("files.json").read_text(encoding="utf-8"))
SENTENCES = words.SENTENCES | _OWN


class Sentence(str):
    """Text that keeps its cause, so that a caller with other options can word it again."""

    key: str
    values: dict[str, object]


def sentence(key: str, **values: object) -> Sentence:
    text = Sentence(SENTENCES[key].format(**values))
    text.key, text.values = key, values
    return text


def refusal(key: str, **values: object) -> ValueError:
    return ValueError(sentence(key, **values))
