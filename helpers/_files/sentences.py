"""What is said about a file. A key names the cause, and may add a detail: ``columns.twice``."""

import json
from importlib.resources import files

from helpers._checks.messages import listing
from helpers.words import translate
from plain_tables import words
from plain_tables.words import Names, Sentence

_OWN = json.loads(files("helpers.words").joinpath("files.json").read_text(encoding="utf-8"))
SENTENCES = words.SENTENCES | _OWN


def template(key: str) -> str:
    return translate.find(SENTENCES[key], key)


def sentence(key: str, **values: object) -> Sentence:
    return Sentence.fill(template(key), key, values)


def refusal(key: str, **values: object) -> ValueError:
    return ValueError(sentence(key, **values))


def message_of(error: Exception) -> str:
    """An error's message in the chosen language. `plain_tables` itself knows only English."""
    said = error.args[0] if error.args else None
    if not isinstance(said, Sentence):
        return str(error)
    return _in_language(said) if said.key in words.SENTENCES else said


def _in_language(said: Sentence) -> Sentence:
    values = dict(said.values)
    for name, value in said.values.items():
        if isinstance(value, Sentence):
            values[name] = _in_language(value)
        elif isinstance(value, Names):
            values[name] = listing(value, most=len(value))
    return sentence(said.key, **values)
