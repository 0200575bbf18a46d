"""The grader's own sentences in other languages, from the catalogues in this folder."""

from pathlib import Path

from helpers.words.languages import Translations

translate = Translations(Path(__file__).parent)
