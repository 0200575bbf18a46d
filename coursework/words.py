"""The grader's own sentences in other languages, from the catalogues in this folder."""

from pathlib import Path

from helpers.words.languages import Translations, chosen

translate = Translations(Path(__file__).parent)


def windows_encoding() -> str:
    """What Excel's CSV files and Explorer's zips use in the assignment's language, if known."""
    return "cp932" if chosen.language == "ja" else "utf-8"
