"""The parts of the book that have a catalogue each, and the messages in them."""

import json
import re
from functools import cached_property, partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from precision_recall_book.translation.catalogue import Catalogue
from precision_recall_book.translation.markdown import translate_markdown
from precision_recall_book.translation.messages import (
    Message,
    Translate,
    translate_docstring,
    translate_sentences,
)
from precision_recall_book.translation.notebook import translate_notebook
from translation import packages

SITE = "site"  # the part for the words around the pages
LISTINGS = "listings"  # the part for what search engines show
PAGE_KINDS = [".ipynb", ".md"]
AUTODOC = re.compile(r"^```\{eval-rst\}\n(.*?)^```", re.MULTILINE | re.DOTALL)


class Book:
    """The English sources in a folder.

    A part is a page, scripts' words, a package's words, an assignment, LISTINGS or SITE.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.config = read_yaml(root / "_config.yml")
        self.toc = read_yaml(root / "_toc.yml")
        self.site_words = read_yaml(root / "book/translations/site.yml")

    @property
    def languages(self) -> dict[str, dict[str, Any]]:
        """The settings of each edition but the English one."""
        editions = self.config["sphinx"]["config"]["editions"]
        return {code: settings for code, settings in editions.items() if code != "en"}

    @property
    def pages(self) -> list[str]:
        chapters = [chapter["file"] for part in self.toc["parts"] for chapter in part["chapters"]]
        return [self.toc["root"], *chapters]

    @cached_property
    def sentences(self) -> dict[str, dict[str, Any]]:
        """What the scripts say, by part and then by key."""
        shared = json.loads(files("helpers").joinpath("words/en.json").read_text(encoding="utf-8"))
        parts = {"helpers": shared["sentences"]}
        for path in sorted(self.root.glob("book/js/words/en/*.json")):
            words = json.loads(path.read_text(encoding="utf-8"))
            parts[f"words/{path.stem}"] = {f"{path.stem}.{key}": words[key] for key in words}
        return parts

    @cached_property
    def listings(self) -> dict[str, str]:
        """The words in book/listings.yml, by keys such as "book/intro.title"."""
        entries = read_yaml(self.root / "book/listings.yml")
        return {f"{page}.{key}": text for page in entries for key, text in entries[page].items()}

    @property
    def parts(self) -> list[str]:
        """A copy of the book uses the installed packages, whose catalogues are not its to edit."""
        own = [part for part in packages.PARTS if (self.root / part.split("/")[0]).is_dir()]
        scripts = [part for part in self.sentences if part not in packages.PARTS]
        return [*self.pages, *scripts, *own, LISTINGS, SITE]

    def catalogue_path(self, language: str, part: str) -> Path:
        if part in packages.PARTS:
            return packages.catalogue_path(language, part)
        return self.root / "book" / "translations" / language / f"{part}.po"

    def catalogue(self, language: str, part: str) -> Catalogue:
        return Catalogue(self.catalogue_path(language, part))

    def stray_catalogues(self, language: str) -> list[Path]:
        """The catalogues of pages that have been renamed or removed."""
        found = set(self.root.glob(f"book/translations/{language}/**/*.po"))
        return sorted(found - {self.catalogue_path(language, part) for part in self.parts})

    def site_sentence(self, language: str, key: str) -> str:
        """The notice, the mark or a setting from book/translations/site.yml, in a language."""
        english = (self.config["sphinx"]["config"] | self.site_words)[key]
        return (
            self.catalogue(language, SITE).current(Message(english, key, "plain", key)) or english
        )

    def translator(self, language: str, part: str) -> Translate:
        """Marked English stands in for a missing translation, so an English edit always builds."""
        catalogue, mark = self.catalogue(language, part), self.site_sentence(language, "mark")
        return lambda message: catalogue.current(message) or message.marked(mark)

    def messages(self, part: str) -> list[Message]:
        """In reading order, and each only once."""
        found: dict[object, Message] = {}

        def collect(message: Message) -> str:
            return found.setdefault((message.key, message.english), message).english

        if part == SITE:
            translate_settings(self.config, self.toc, self.site_words["settings"], collect)
            translate_sentences({key: self.site_words[key] for key in ("notice", "mark")}, collect)
            translate_labels(self.site_words["labels"], collect)
            translate_page(self.root / self.site_words["readme"], collect)
        elif part == LISTINGS:
            translate_sentences(self.listings, collect)
        elif part in packages.PARTS:
            packages.visit(part, collect)
        elif part in self.sentences:
            translate_sentences(self.sentences[part], collect)
        else:
            (path,) = [path for path in self.root.glob(f"{part}.*") if path.suffix in PAGE_KINDS]
            if directives := AUTODOC.findall(translate_page(path, collect)):
                _visit_docstrings("\n".join(directives), collect)
        return list(found.values())


def read_yaml(path: Path) -> dict[str, Any]:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def translate_page(path: Path, translate: Translate, language: str = "en") -> str:
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".ipynb":
        return translate_notebook(text, translate, language)
    return translate_markdown(text, translate)


def translate_labels(labels: list[str], translate: Translate) -> dict[str, str]:
    return {label: translate(Message(label, "theme label", "plain")) for label in labels}


def translate_settings(
    config: dict[str, Any], toc: dict[str, Any], names: list[str], translate: Translate
) -> None:
    """Change, in place, the settings with these names and the captions of the contents."""
    for settings in (config, config["sphinx"]["config"]):
        words = {name: settings[name] for name in names if name in settings}
        settings.update(translate_sentences(words, translate))
    for part in toc.get("parts", []):
        part["caption"] = translate(Message(part["caption"], "caption in _toc.yml", "plain"))


def on_docstring(
    translate: Translate,
    app: Sphinx,
    kind: str,
    name: str,
    value: object,
    options: object,
    lines: list[str],
) -> None:
    lines[:] = translate_docstring(name, lines, translate)


def _visit_docstrings(directives: str, translate: Translate) -> None:
    """Only autodoc knows which docstrings a page shows, so run it on the page's directives."""
    with TemporaryDirectory() as folder, docutils_namespace():
        Path(folder, "index.rst").write_text(directives, encoding="utf-8")
        out = Path(folder, "out")
        settings = {"extensions": ["sphinx.ext.autodoc"], "autodoc_member_order": "bysource"}
        app = Sphinx(folder, None, out, out, "dummy", settings, status=None, warning=None)
        app.connect("autodoc-process-docstring", partial(on_docstring, translate))
        app.build()
