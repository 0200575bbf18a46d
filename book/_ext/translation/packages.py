"""The parts whose catalogues travel inside a Python package, because they are used as it runs."""

import json
from importlib.resources import files
from pathlib import Path

from babel.messages.extract import extract_from_file

from precision_recall_book.hosted import cell_texts
from precision_recall_book.translation.messages import Message, Translate, translate_sentences
from precision_recall_book.translation.notebook import translate_notebook

# Each part is a package. These are its folder of catalogues, and its JSON files of sentences.
PACKAGES: dict[str, tuple[str, list[str]]] = {
    "helpers": (
        "helpers/words",
        ["helpers/words/en.json", "helpers/words/files.json", "plain_tables/words.json"],
    ),
    "precision_recall_book/assess": (
        "precision_recall_book/assess",
        [f"precision_recall_book/assess/{name}.json" for name in ("sentences", "messages")],
    ),
    "coursework": ("coursework", []),
}
# A master's catalogue holds its solutions and hints, so it must never go under book/.
MASTERS = [f"coursework/masters/{name}" for name in ("hw1", "hw2", "hw3", "template")]
HOSTED = "precision_recall_book/hosted"  # the folded cell that carries the book's code
PARTS = [*PACKAGES, *MASTERS, HOSTED]
READERS = {".py": "python", ".html": "jinja2", ".svg": "jinja2"}
# The second only marks a sentence in a constant, which is translated where it is used.
CALLS = {"translate": None, "translate_later": None}


def catalogue_path(language: str, part: str) -> Path:
    if part in PACKAGES:
        return _path(PACKAGES[part][0]) / f"{language}.po"
    return _path(f"{part}.{language}.po")


def visit(part: str, translate: Translate) -> None:
    """Hand each of a part's messages to `translate`."""
    if part in MASTERS:
        translate_notebook(_path(f"{part}.ipynb").read_text(encoding="utf-8"), translate)
    elif part == HOSTED:
        cell_texts(translate)
    else:
        _visit_package(part, translate)


def _visit_package(part: str, translate: Translate) -> None:
    for name in PACKAGES[part][1]:
        sentences = json.loads(_path(name).read_text(encoding="utf-8"))
        translate_sentences(sentences.get("sentences", sentences), translate)
    for path in sorted(path for path in _path(part).rglob("*") if path.suffix in READERS):
        place = path.relative_to(_path(part)).as_posix()
        for _, english, _, _ in extract_from_file(READERS[path.suffix], path, CALLS):
            translate(Message(str(english), place, "plain"))


def _path(name: str) -> Path:
    package, _, rest = name.partition("/")
    return Path(str(files(package)), rest)
