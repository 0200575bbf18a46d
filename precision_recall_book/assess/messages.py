"""Refusals and notes, which name an option as the user would type it: truth= or --truth."""

import json
import re
from importlib.resources import files

from helpers._files import sentences
from plain_tables import words
from plain_tables.words import Sentence
from precision_recall_book.assess.words import translate

_OWN = json.loads(files(__package__).joinpath("messages.json").read_text(encoding="utf-8"))
# Some of the reader's sentences give advice that suits only read_predictions. Ours replace those.
SENTENCES: dict[str, str] = sentences.SENTENCES | _OWN
SWITCHES = {"quotes=False": "--no-quotes", "combinations=True": "--combinations"}


def sentence(key: str, **values: object) -> Sentence:
    return Sentence.fill(_template(key), key, values)


def refusal(key: str, **values: object) -> ValueError:
    return ValueError(sentence(key, **values))


def reworded(text: Sentence, *, as_flags: bool = False) -> Sentence:
    """Only the template changes, so that a user's own text is never taken for an option."""
    template = _template(text.key)
    if as_flags and text.key not in words.SENTENCES:  # those name only pandas's options
        for keyword, flag in SWITCHES.items():
            template = template.replace(keyword, flag)
        template = re.sub(r"([a-z]+|\{[a-z]+\})=(?=[ ,.)、。）])", r"--\1", template)
        template = re.sub(r"(?<=[ 、。（])([a-z]+)=(?=[\d\"{])", r"--\1 ", template)
    values = {
        name: reworded(value, as_flags=as_flags) if isinstance(value, Sentence) else value
        for name, value in text.values.items()
    }
    return Sentence.fill(template, text.key, values)


def _template(key: str) -> str:
    return translate.find(SENTENCES[key], key) if key in _OWN else sentences.template(key)
