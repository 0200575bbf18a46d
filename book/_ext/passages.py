"""Give each passage an address, and list them by section for search (book/js/model/search)."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from article import edit_articles, parse
from bs4 import BeautifulSoup, Comment, NavigableString, Tag
from sphinx.application import Sphinx

HEADINGS = "h1, h2, h3, h4"
BLOCKS = f"{HEADINGS}, dt, p, li, summary, pre"
# An output is one passage, since a widget may replace its inside. So is a row of a table.
# Otherwise a passage is a smallest block of text.
PASSAGES = f".cell_output, :is(tr, :is({BLOCKS}):not(:has({BLOCKS}, tr), tr *)):not(.cell_output *)"
NOT_THE_BOOKS_WORDS = (
    "style, script, noscript, .headerlink, .toctree-wrapper, .cell summary, .field-list > dt, "
    ".site-only, .standalone, .kana-rows, .kana-row, rt, rp"
)
KINDS = {  # the first that matches. Any other passage is prose
    "code": "pre, .cell_output, dt.sig",
    "definition": ".glossary *",
    "aside": ".quick-check *, #exercises *, summary, thead *, .signpost",
    "summary": "section:has(> h1) > blockquote *",
}
ALSO_CALLED = "Also called:"
ALSO_ASKED = re.compile(r"\s*Also asked as:(.*)", re.DOTALL)
NAME_SEPARATORS = re.compile(r"[,、()（）「」]")
FRACTION = re.compile(r"[A-Z)] / ")  # a formula that is written as text


@dataclass
class Passage:
    id: str
    text: str
    kind: str
    bold: list[str]
    formula: bool


@dataclass
class Section:
    """A heading and what is under it, an entry of the glossary, or an object in the reference."""

    page: str
    title: str
    id: str
    heading: str
    kind: str
    labels: list[str] = field(default_factory=list)  # other names, which are searched but not shown
    passages: list[Passage] = field(default_factory=list)
    chapters: list[str] = field(default_factory=list)  # the pages that teach an entry's term


def give_addresses(app: Sphinx, article: BeautifulSoup) -> None:
    for number, passage in enumerate(article.select(PASSAGES), start=1):
        passage.attrs.setdefault("id", f"passage-{number}")


def listing(pages: dict[str, str], also_called: str = ALSO_CALLED) -> list[dict[str, Any]]:
    """What the search page loads, given each page's address and HTML in reading order."""
    sections: list[Section] = []
    by_address: dict[str, Section] = {}
    signposts: list[tuple[str, str]] = []
    for address, html in pages.items():
        article = parse(html).select("article.bd-article")[0]
        for element in article.select(NOT_THE_BOOKS_WORDS):
            element.extract()
        _write_out_formulas(article)
        signposts += [(urljoin(address, link), text) for link, text in _signposts(article)]
        for anchors, section in _sections(address, article, also_called):
            sections.append(section)
            by_address |= {f"{address}#{anchor}": section for anchor in anchors}
            by_address.setdefault(address, section)
    for target, text in signposts:
        if target in by_address:
            by_address[target].labels.append(text)
    return [asdict(section) for section in sections]


def _sections(page: str, article: Tag, also_called: str) -> Iterator[tuple[list[str], Section]]:
    """Each section, with the anchors that lead to it."""
    title = _text(article.select("h1")[0])
    kinds = {
        id(element): kind
        for kind, selector in reversed(KINDS.items())
        for element in article.select(selector)
    }
    found: dict[int, tuple[list[str], Section]] = {}
    for box in article.select("section, .glossary > dd, dl.py"):
        if box.name == "dd":
            section = _entry(page, title, box, also_called)
        elif box.name == "dl":
            name = str(box.select("dt")[0]["id"])
            section = Section(page, title, name, name, "api")
        else:
            heading = box.select(HEADINGS, limit=1)[0]
            section = Section(page, title, str(heading["id"]), _text(heading), "text")
            section.labels += _questions(box)
        anchors = [
            str(tag["id"]) for tag in [box, *box.find_all("span", recursive=False)] if tag.get("id")
        ]
        found[id(box)] = anchors, section
    for passage in article.select(f"[id]:not({HEADINGS}, .glossary > dt):is({PASSAGES})"):
        owner = next(found[id(box)][1] for box in passage.parents if id(box) in found)
        if text := _text(passage):
            bold = [_text(term) for term in passage.select("strong:not(.field-list *)")]
            formula = bool(passage.select("math") or FRACTION.search(text))
            kind = kinds.get(id(passage), "prose")
            owner.passages.append(Passage(str(passage["id"]), text, kind, bold, formula))
    yield from found.values()


def _entry(page: str, title: str, definition: Tag, also_called: str) -> Section:
    """Its labels are its other names. A translation keeps the English term last, as its anchor."""
    terms = list(takewhile(lambda tag: tag.name == "dt", definition.find_previous_siblings()))[::-1]
    readings = [reading.extract() for term in terms for reading in term.select(".reading")]
    names = [_text(name) for name in [*terms, *readings]]
    # A result shows the definition alone, without the Japanese name or the links that follow it.
    for japanese in definition.select("p > [lang]:first-child"):
        names.append(_text(japanese))
        if isinstance(full_stop := japanese.next_sibling, NavigableString):
            full_stop.replace_with(full_stop.lstrip(". "))
        japanese.extract()
    links = [link.extract() for link in definition.select("a:has(.doc, .std-doc)")]
    chapters = [urljoin(page, str(link["href"])) for link in links]
    # A translation shows the English entry until it is current.
    labels = "|".join(map(re.escape, [also_called, ALSO_CALLED]))
    names += re.findall(rf"(?:{labels})(.+?)(?:。|\.(?!\w))", _text(definition))
    apart = [name.strip() for listed in names for name in NAME_SEPARATORS.split(listed)]
    distinct = [name for name in dict.fromkeys(apart) if name]
    return Section(
        page, title, str(terms[-1]["id"]), _text(terms[0]), "entry", distinct, [], chapters
    )


def _questions(section: Tag) -> Iterator[str]:
    """A comment under a heading lists what readers ask, in words that the section may not use."""
    for child in section.children:
        if isinstance(child, Comment) and (asked := ALSO_ASKED.match(child)):
            yield from (question.strip() for question in asked[1].split(";"))


def _signposts(article: Tag) -> Iterator[tuple[str, str]]:
    """A table row that ends in links, such as a symptom and its puzzle, describes their targets."""
    for row in article.select("tr:has(> td):has(a[href])"):
        first, last = row.select("td")[0], row.select("td")[-1]
        if not any(re.search(r"\w", text) for text in last.strings if not text.find_parent("a")):
            yield from ((str(link["href"]), _text(first)) for link in last.select("a[href]"))
            row["class"] = "signpost"


def _write_out_formulas(article: Tag) -> None:
    """Make formulas readable on one line, and join each to the sentence that introduces it."""
    for operator in article.select("mo"):
        if operator.get_text() in "=+−×≈<>≤≥":
            operator.string = f" {operator.get_text()} "
    for fraction in article.select("mfrac"):
        top, bottom = fraction.find_all(recursive=False)
        top.insert_after(" / ")
        for part in (top, bottom):
            if re.search("[+−×]", part.get_text()):
                part.insert_before("(")
                part.insert_after(")")
    for space in article.select("mspace"):
        space.string = " "
    for formula in article.select("div.math"):
        if sentence := formula.find_previous_sibling("p"):
            sentence.extend([" ", formula])


def _text(passage: Tag) -> str:
    if passage.name == "tr":
        return " · ".join(filter(None, map(_text, passage.select("td, th"))))
    for part in passage.select("td, th, caption, p"):
        part.append(" ")
    return " ".join(passage.get_text().split()).rstrip(",、 ")


def write_passages(app: Sphinx, error: Exception | None) -> None:
    """Reads the written pages, because a second build writes only those that changed."""
    if error or app.builder.name != "html":
        return
    pages = {
        f"{name}.html": Path(app.outdir, f"{name}.html").read_text(encoding="utf-8")
        for name in app.env.collect_relations()  # in reading order
    }
    listed = listing(pages, app.config.other_names_label)
    text = json.dumps(listed, ensure_ascii=False, separators=(",", ":"))
    packed = gzip.compress(text.encode(), mtime=0)  # or the search page would pass 1 MB
    # A script and not JSON, because a page that is opened from disk cannot fetch.
    script = f'globalThis.BOOK_PASSAGES = "{b64encode(packed).decode()}";\n'
    Path(app.outdir, "_static", "passages.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_config_value("other_names_label", ALSO_CALLED, "html")
    edit_articles(app, give_addresses, priority=900)  # when the other edits are done
    app.connect("build-finished", write_passages)
