"""An assignment's language, and the words of its master in that language.

A course keeps one master, in the words of its author, and a catalogue beside it. Hidden tests run
untranslated, so the language cannot change a mark.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, generate_po
from nbformat import NotebookNode

from coursework.course import BOOK_ASSIGNMENTS, LANGUAGES, MASTERS
from coursework.course.files import load_json, save, save_json
from coursework.course.folder import Assignment
from coursework.notes import CourseError
from coursework.words import translate
from helpers.words.languages import speaking, translate_later
from precision_recall_book.translation.catalogue import Catalogue, DamagedCatalogue
from precision_recall_book.translation.markdown import translate_markdown
from precision_recall_book.translation.messages import Message
from precision_recall_book.translation.notebook import translate_notebook

JAPANESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
# The code in an f-string's blank. A translation may wrap it in translated(), and pad it.
BLANK = re.compile(r"\{\{|\{(?:translated\(([^{}]*)\)|([^{}:]*))(?::[^{}]*)?\}")
# A question may ask for one of these as text, and a student may then give it in either language.
CHOICES = [
    *[translate_later("precision"), translate_later("recall"), translate_later("accuracy")],
    *[translate_later("specificity"), translate_later("positive"), translate_later("negative")],
    *[translate_later("yes"), translate_later("no")],
]


@dataclass(frozen=True)
class Settings:
    language: str = "en"


def language_of(assignment: Assignment) -> str:
    """The language that `new` or `release` was last given."""
    path = assignment.settings
    language = load_json(path, Settings).language if path.exists() else "en"
    if language not in LANGUAGES:
        raise CourseError(
            f"{path} names the language {language}, which this version of the book lacks. "
            f"Run release with --language and one of these: {', '.join(LANGUAGES)}."
        )
    return language


def save_language(assignment: Assignment, language: str) -> None:
    if language != "en" or assignment.settings.exists():
        save_json(assignment.settings, asdict(Settings(language)))


@dataclass(frozen=True)
class Edition:
    """One language's catalogue for a master. The master's own words stand in for what it lacks."""

    language: str
    path: Path = field(compare=False)
    data: bytes | None  # equal catalogues are parsed and applied only once

    @classmethod
    def read(cls, language: str, path: Path) -> Self:
        edition = cls(language, path, path.read_bytes() if path.exists() else None)
        _catalogue(edition)  # so that a damaged one is refused before anything is done
        return edition

    @classmethod
    def of(cls, assignment: Assignment, language: str) -> Self:
        """From the course's own catalogue, or from the book's until `release` has copied it."""
        path = assignment.catalogue(language)
        if assignment.name in BOOK_ASSIGNMENTS and not path.exists():
            path = MASTERS / path.name
        return cls.read(language, path)

    def __call__(self, message: Message) -> str:
        return _catalogue(self).current(message) or message.english

    def hint(self, text: str) -> str:
        return self(Message(text, "", "code", "string"))

    def markdown(self, text: str) -> str:
        return text if self.data is None else _markdown(self, text)

    def sources(self, notebook: NotebookNode) -> list[str]:
        """The text of each cell. One of them gains the call that makes `helpers` speak it too."""
        if self.language == "en":
            return [cell.source for cell in notebook.cells]
        return _sources(self, json.dumps(notebook))

    def synonyms(self) -> list[tuple[str, str]]:
        """Each text that could be an answer, with its translation."""
        with speaking(self.language):
            pairs = [(choice, translate(choice)) for choice in CHOICES]
        entries = [each for each in _catalogue(self).entries if each.context in ("name", "string")]
        return pairs + [(str(e.id), str(e.string)) for e in entries if e.string and not e.fuzzy]

    def check_blanks(self) -> None:
        """A blank is code, so a translation that changes one hides a number or breaks a cell."""
        for entry in _catalogue(self).entries:
            if entry.context == "string" and entry.string and not entry.fuzzy:
                blanks = _blanks(str(entry.id))
                if blanks and blanks != _blanks(str(entry.string)):
                    raise CourseError(
                        translate(
                            "{path}, line {line}: the translation must have these, exactly as "
                            "they are, and no other braces: {blanks}",
                            path=self.path,
                            line=entry.lineno,
                            blanks=" ".join(f"{{{blank}}}" for blank in sorted(blanks)),
                        )
                    )

    def lacking(self, messages: Iterable[Message]) -> list[Message]:
        """Those that stay in English. An instructor may have typed Japanese into the master."""
        unique = {(each.key, each.english): each for each in messages}.values()
        waiting = [each for each in unique if not _catalogue(self).current(each)]
        return [each for each in waiting if not JAPANESE.search(each.english)]

    def keep(self, assignment: Assignment, lacking: Iterable[Message]) -> None:
        """Save it in the course, with an empty entry added for each message that has none."""
        if self.data is None:
            return
        added = Catalog()
        for each in lacking:
            if _catalogue(self).entries.get(each.english, each.key) is None:
                added.add(each.english, "", auto_comments=[each.place], context=each.key)
        entries = "".join(generate_po(added, omit_header=True, width=0)).encode()
        if entries or self.path != assignment.catalogue(self.language):
            save(assignment.catalogue(self.language), self.data + (entries and b"\n" + entries))


def messages_in(notebook: Mapping[str, Any]) -> list[Message]:
    found = []

    def collect(message: Message) -> str:
        found.append(message)
        return message.english

    translate_notebook(json.dumps(notebook), collect)
    return found


def _blanks(text: str) -> set[str]:
    return {wrapped or bare for wrapped, bare in BLANK.findall(text)} - {""}


@cache
def _catalogue(edition: Edition) -> Catalogue:
    try:
        return Catalogue(edition.path)
    except DamagedCatalogue as error:
        if error.line is None:
            problem = translate("{path} must be saved as UTF-8.", path=edition.path)
        else:
            problem = translate(
                '{path}, line {line}: expected msgid "…" or msgstr "…", with both quotes on one '
                r"line. Inside them, write \" for a quote.",
                path=edition.path,
                line=error.line,
            )
        raise CourseError(problem) from None
    except PoFileError as error:
        raise CourseError(f"{edition.path}: {error}") from None


@cache
def _markdown(edition: Edition, text: str) -> str:
    return translate_markdown(text, edition)


@cache
def _sources(edition: Edition, notebook: str) -> list[str]:
    cells = json.loads(translate_notebook(notebook, edition, edition.language))["cells"]
    return ["".join(cell["source"]) for cell in cells]
