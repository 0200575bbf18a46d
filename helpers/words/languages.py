"""Which language the book's code speaks, and how a package finds its words in that language."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


@dataclass
class Choice:
    language: str = "en"
    names: Mapping[str, str] = field(default_factory=dict)  # such as {"sick": "病気"}


chosen = Choice()


def languages() -> list[str]:
    """English, and each language that has a catalogue in this folder."""
    return ["en", *sorted(path.stem for path in Path(__file__).parent.glob("*.po"))]


def choose(language: str, names: Mapping[str, str]) -> None:
    if language not in languages():
        raise ValueError(f"There is no language {language!r}. Choose from {languages()}.")
    chosen.language, chosen.names = language, names


@contextmanager
def speaking(language: str, names: Mapping[str, str] | None = None) -> Iterator[None]:
    """Use a language for one piece of work, and then go back to the one before."""
    before = chosen.language, chosen.names
    if names is None:
        names = chosen.names if language == chosen.language else {}
    choose(language, names)
    try:
        yield
    finally:
        choose(*before)


def translated(name: object) -> str:
    """What to show for a class or a column: its entry in `use_language`'s names, or itself.

    >>> translated("sick")
    'sick'
    """
    return chosen.names.get(str(name), str(name))


@dataclass(frozen=True)
class Translations:
    """The catalogues in a folder, such as ja.po. English stands in for what they lack.

    Name it `translate`, because the catalogues list the calls that have that name.
    """

    folder: Path

    def __call__(self, english: str, /, **values: object) -> str:
        """The sentence in the chosen language, with its blanks filled."""
        return self.find(english).format(**values)

    def find(self, english: str, key: str | None = None) -> str:
        """The same, unfilled. A sentence from a JSON file is listed under its `key`."""
        return _entries(self.folder, chosen.language).get((key, english), english)


@cache
def _entries(folder: Path, language: str) -> dict[tuple[object, object], str]:
    path = folder / f"{language}.po"
    if not path.exists():
        return {}
    from babel.messages.pofile import read_po  # here, because English never needs it

    entries = read_po(path.read_text(encoding="utf-8-sig").split("\n"))
    return {(e.context, e.id): str(e.string) for e in entries if e.string and not e.fuzzy}


def translate_later(english: str) -> str:
    """Lists a constant's sentence in the catalogues. It is translated where it is used."""
    return english
