"""Beside the English site, build each other edition from a translated copy of the sources."""

import atexit
import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from docutils import nodes
from nbformat import NotebookNode
from run_chapters import result
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError

from translation.book import SITE, Book, read_yaml, translate_page, translate_settings
from translation.drift import other_numbers

ANCHORS = "anchors.json"
JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def choose_editions(app: Sphinx, config: Config) -> None:
    if os.environ.get("ENGLISH_ONLY"):
        config.editions = {}


def folder_of(language: str) -> str:
    """English is at the site's root, and each other edition is in a folder."""
    return "" if language == "en" else f"{language}/"


def link_twins(app: Sphinx, name: str, template: str, page: dict[str, Any], tree: object) -> None:
    """For templates/editions.html."""
    root = "../" * (name.count("/") + (app.config.language != "en"))
    page["twins"] = [
        (code, edition["name"], f"{root}{folder_of(code)}{name}.html")
        for code, edition in app.config.editions.items()
        if code != app.config.language
    ]


def translated_chapters(app: Sphinx, name: str) -> dict[str, str]:
    """A notebook in each other language, for run_chapters.py to run."""
    book, path = Book(Path(app.srcdir)), Path(app.env.doc2path(name))
    return {
        language: translate_page(path, book.translator(language, name), language)
        for language in _other_languages(app)
    }


def check_numbers(app: Sphinx, name: str, english: NotebookNode, twin: NotebookNode) -> None:
    """A string that was data, and not words, could change a result when it is translated."""
    for cells in zip(english.cells, twin.cells, strict=True):
        if numbers := other_numbers(*map(_printed, cells)):
            raise ExtensionError(
                f"{name}, cell {cells[0].id}: only one edition prints {sorted(numbers)}. "
                "Look for a string that its catalogue translates, but that the code computes with."
            )


def _printed(cell: NotebookNode) -> str:
    outputs = [each for each in cell.get("outputs", []) if "image/png" not in each.get("data", {})]
    return "\n".join(each.get("text") or each.data.get("text/plain", "") for each in outputs)


def _other_languages(app: Sphinx) -> list[str]:
    if app.builder.name != "html" or app.config.language != "en":
        return []
    return [code for code in app.config.editions if code != "en"]


def start_editions(app: Sphinx, env: object) -> None:
    """The notebooks have run, so the other editions can build while the English one is written."""
    for language in _other_languages(app):
        tree, site = Path(app.outdir).with_name(language), Path(app.outdir, language)
        for old in (tree, site):
            shutil.rmtree(old, ignore_errors=True)
        write_sources(app, language, tree)
        options = ["-W", "--keep-going"] if app.warningiserror or app.keep_going else []
        options += ["-n"] if app.config.nitpicky else []
        command = [*JUPYTER_BOOK, "build", str(tree), "--quiet", *options]
        # Warnings go to stderr. The rest would only announce a folder that is about to move.
        build = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        atexit.register(build.kill)  # if the English build fails
        # Last, because the other extensions treat every page in the site as English.
        app.connect("build-finished", partial(finish_edition, build, tree, site), priority=950)


def finish_edition(
    build: subprocess.Popen[bytes], tree: Path, site: Path, app: Sphinx, error: Exception | None
) -> None:
    if error:
        return
    if build.wait():
        raise ExtensionError(f"The {site.name} edition did not build. Its sources are in {tree}")
    shutil.move(tree / "_build" / "html", site)


def write_sources(app: Sphinx, language: str, tree: Path) -> None:
    """A whole book, whose notebooks have already run, each after its English twin."""
    book = Book(Path(app.srcdir))
    for folder in {page.split("/")[0] for page in book.pages}:
        shutil.copytree(book.root / folder, tree / folder, ignore=shutil.ignore_patterns(".*"))
    shutil.copy(book.root / "LICENSE", tree)

    for page in app.env.found_docs:
        path = Path(app.env.doc2path(page, base=False))
        if path.suffix == ".ipynb":
            _write(tree / path, result(page, language))
        else:
            _write(tree / path, translate_page(tree / path, book.translator(language, page)))

    translate = book.translator(language, SITE)
    readme = book.site_words["readme"]
    _write(tree / readme, translate_page(book.root / readme, translate))
    notice = book.site_sentence(language, "notice")
    front = tree / app.env.doc2path(app.config.root_doc, base=False)
    _write(front, f"{front.read_text(encoding='utf-8').rstrip()}\n\n> {notice}\n")

    config, toc = book.config, read_yaml(book.root / app.config.external_toc_path)
    translate_settings(config, toc, book.site_words["settings"], translate)
    config["execute"]["execute_notebooks"] = "off"
    # The search page does not use Sphinx's index, so spare the time that splitting words takes.
    config["sphinx"]["config"] |= {"language": language, "html_search_language": "en"}
    _write(tree / "_config.yml", yaml.safe_dump(config, sort_keys=False))
    _write(tree / "_toc.yml", yaml.safe_dump(toc))
    anchors = {
        page: [section["ids"] for section in app.env.get_doctree(page).findall(nodes.section)]
        for page in app.env.found_docs
    }
    _write(tree / ANCHORS, json.dumps(anchors))


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8")


def connect(app: Sphinx) -> None:
    app.connect("config-inited", choose_editions)
    app.connect("html-page-context", link_twins)
    app.connect("chapter-twins", translated_chapters)
    app.connect("twin-finished", check_numbers)
    app.connect("env-updated", start_editions)
