"""While a translated edition builds: the parts of it that are not in its source files."""

import json
import re
from functools import cache, partial
from pathlib import Path

from article import edit_articles
from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from precision_recall_book.translation.messages import Message, translate_sentences
from translation import kana_order
from translation.book import SITE, Book, on_docstring, translate_labels
from translation.editions import ANCHORS

LABELS = {"*.html": r'\w="', "copybutton.js": "': '"}  # in these files, a label follows this
PASSAGES = ["h1", "h2", "h3", "h4", "p", "li", "dd", "summary"]


def translated_sentences(app: Sphinx) -> dict[str, str]:
    """What the scripts say in this edition, where it is not English."""
    if app.config.language == "en":
        return {}
    book = Book(Path(app.srcdir))
    sentences: dict[str, str] = {}
    for part, english in book.sentences.items():
        sentences |= translate_sentences(english, book.translator(app.config.language, part))
    return sentences


def keep_english_anchors(app: Sphinx, tree: nodes.document) -> None:
    """So that a link to a section is the same in every edition."""
    anchors = json.loads(Path(app.srcdir, ANCHORS).read_text(encoding="utf-8"))[app.env.docname]
    for section, ids in zip(tree.findall(nodes.section), anchors, strict=False):
        section["ids"] = ids
        tree.ids.update(dict.fromkeys(ids, section))


def show_marks(mark: str, app: Sphinx, article: BeautifulSoup) -> None:
    """Make each mark small, and tell screen readers that the passage before it is English."""
    for text in article.find_all(string=re.compile(re.escape(mark))):
        if passage := text.find_parent("tr") or text.find_parent(PASSAGES):
            passage["lang"] = "en"
        before, _, after = str(text).partition(mark)
        attributes = {"class": "untranslated", "lang": app.config.language}
        text.replace_with(before, article.new_tag("small", attrs=attributes, string=mark), after)


def relabel_theme(app: Sphinx, error: Exception | None) -> None:
    """The theme has labels that its own catalogues lack, and some that it never looks up."""
    if error:
        return
    book = Book(Path(app.srcdir))
    labels = translate_labels(book.site_words["labels"], book.translator(app.config.language, SITE))
    for pattern, before in LABELS.items():
        label = re.compile(f"""(?<={before})({"|".join(map(re.escape, labels))})(?=["'])""")
        for path in Path(app.outdir).rglob(pattern):
            text = label.sub(lambda found: labels[found[0]], path.read_text(encoding="utf-8"))
            path.write_text(text, encoding="utf-8")


def _start(app: Sphinx, config: Config) -> None:
    if config.language == "en":
        return
    book = Book(Path(app.srcdir))
    translator = cache(partial(book.translator, config.language))

    def translate(message: Message) -> str:
        return translator(app.env.docname)(message)

    # A low priority goes first: before anything else reads the docstring, or notes the ids.
    app.connect("autodoc-process-docstring", partial(on_docstring, translate), priority=50)
    app.connect("doctree-read", keep_english_anchors, priority=50)
    edit_articles(app, partial(show_marks, book.site_sentence(config.language, "mark")))
    app.connect("build-finished", relabel_theme)
    if config.language == "ja":
        kana_order.connect(app)


def connect(app: Sphinx) -> None:
    app.connect("config-inited", _start)
