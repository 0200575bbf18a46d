"""Name a section of the book as the edition in the language in use names it."""

import re
from functools import cache

from coursework.words import translate
from helpers.words.languages import chosen
from precision_recall_book.copy_book import book_sources
from precision_recall_book.translation.catalogue import Catalogue
from precision_recall_book.translation.messages import Message

SECTION = re.compile(r"Chapter (?P<number>\d+)(, [“\"](?P<heading>.*)[”\"])?")


def section_name(section: str) -> str:
    """A master's `Covered in`. The heading comes from the chapter's own catalogue."""
    found = SECTION.fullmatch(section)
    if chosen.language == "en" or not found:
        return section
    number, heading = int(found["number"]), found["heading"]
    if not heading:
        return translate("Chapter {number}", number=number)
    chapter = _chapter(chosen.language, number)
    heading = (chapter and chapter.current(Message(heading, "", "heading"))) or heading
    return translate("Chapter {number}, “{heading}”", number=number, heading=heading)


@cache
def _chapter(language: str, number: int) -> Catalogue | None:
    folder = book_sources() / "book" / "translations" / language / "notebooks"
    return next(map(Catalogue, folder.glob(f"{number:02}-*.po")), None)
