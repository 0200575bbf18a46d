"""Tell search engines and link previews about each page. The words are in book/listings.yml."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from previews import SIZE, cover, preview_of
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from translation.book import LISTINGS, Book
from translation.editions import folder_of

from precision_recall_book.translation.messages import translate_sentences

FRONT_DOOR = "index"  # the bare address, which redirects to the first page


def site_url() -> str:
    """The address of the English edition, with a final slash. It is empty if it is not known."""
    url = os.environ.get("SITE_URL", "").strip()
    if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
        raise ConfigError(f"SITE_URL is {url!r}. Give a whole address, starting with https://.")
    return url and url.rstrip("/") + "/"


@cache
def listings(root: Path, language: str) -> dict[str, str]:
    book = Book(root)
    if language == "en":
        return book.listings
    return translate_sentences(book.listings, book.translator(language, LISTINGS))


def mismatches(book: Book) -> list[str]:
    """Where book/listings.yml and _toc.yml disagree."""
    wanted = {f"{page}.{field}" for page in book.pages for field in ("title", "description")}
    wanted.add("cover.alt")
    given = {key for key, words in book.listings.items() if words}
    missing = [f"needs {key}" for key in sorted(wanted - given)]
    return missing + [f"has {key}, which no page uses" for key in sorted(given - wanted)]


def require_listings(app: Sphinx, config: Config) -> None:
    if faults := mismatches(Book(Path(app.srcdir))):
        raise ConfigError(f"book/listings.yml {', and '.join(faults)}.")


def describe(
    app: Sphinx, name: str, template: str, page: dict[str, Any], tree: nodes.document | None
) -> None:
    """For templates/listing.html. The search page and the index of terms have no listing."""
    words = listings(Path(app.srcdir), app.config.language)
    listed = app.config.root_doc if name == FRONT_DOOR else name
    if f"{listed}.title" not in words:
        return
    path, alt = preview_of(app, name, tree) or (cover(app), words["cover.alt"])
    picture = page["pathto"](path, True)
    if site := site_url():
        edition = site + folder_of(app.config.language)
        picture = edition + path
        page["pageurl"] = f"{edition}{listed}.html"  # Sphinx makes this the canonical link
        # Search engines ignore these links unless each edition also lists itself.
        urls = {code: f"{site}{folder_of(code)}{listed}.html" for code in app.config.editions}
        page["alternates"] = urls and urls | {"x-default": urls["en"]}
    page["listing"] = {
        "title": words[f"{listed}.title"],
        "description": words[f"{listed}.description"],
        "picture": {"url": picture, "alt": alt, "size": SIZE},
    }


def front_door(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """A link preview may not follow a redirect, so this page needs the first page's tags too."""
    yield FRONT_DOOR, {}, "front-door.html"


def write_sitemap(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html" or app.config.language != "en":
        return
    site, pages = site_url(), Book(Path(app.srcdir)).pages
    folders = [folder_of(code) for code in app.config.editions or ["en"]]
    urls = [f"{site}{folder}{page}.html" for folder in folders for page in pages]
    for name in ("sitemap.xml", "robots.txt"):
        path = Path(app.outdir, name)
        path.unlink(missing_ok=True)  # an earlier build may have had an address
        if site:
            text = app.builder.templates.render(name, {"site": site, "urls": urls})
            path.write_text(text + "\n", encoding="utf-8")


def setup(app: Sphinx) -> None:
    site_url()  # refuse a bad address before the notebooks run
    app.connect("config-inited", require_listings)
    app.connect("html-page-context", describe)
    app.connect("html-collect-pages", front_door)
    app.connect("build-finished", write_sitemap)
