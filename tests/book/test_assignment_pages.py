"""The site shows each assignment as a student gets it, and none of what a student must not see."""

import gzip
import re
from base64 import b64decode
from functools import cache
from html import unescape
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from coursework.course import BOOK_ASSIGNMENTS, LANGUAGES, MASTERS
from coursework.course.editions import Edition
from helpers import variants
from precision_recall_book.translation.notebook import translate_notebook

ROOT = Path(__file__).parents[2]
SECRET = re.compile(
    r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*?END \1|<!--.*?-->", re.DOTALL
)  # not the grader's own patterns, so that a fault in those is noticed
TEXT_FILES = {".html", ".js", ".json", ".md", ".ipynb", ".py", ".txt", ".xml", ".po", ".yml"}
SHORTEST = 20  # bytes of letters and digits. A shorter line, such as `marks=2,`, gives nothing away
TAG = re.compile(r"</?[a-z][^<>\n]*>")
NOT_LETTERS = bytes(byte for byte in range(128) if not bytes([byte]).isalnum() and byte != 10)


def plain(text):
    """Only the letters and digits of each line, so that no markup or quoting can hide a match."""
    return unescape(TAG.sub("", text)).encode().translate(None, NOT_LETTERS)


def distinct_lines(texts):
    lines = {line for text in texts for line in text.split("\n") if '"image/png"' not in line[:30]}
    return plain("\n".join(lines))


@cache
def master_cells(name, language="en"):
    edition = Edition.read(language, MASTERS / f"{name}.{language}.po")
    text = translate_notebook((MASTERS / f"{name}.ipynb").read_text("utf-8"), edition)
    return nbformat.reads(text, as_version=4).cells


def secret_and_given(cell):
    if cell.cell_type == "markdown" and cell.metadata.nbgrader.solution:
        return re.sub(r"\. |。", "\n", cell.source), ""  # a model answer
    secret = "\n".join(found[0] for found in SECRET.finditer(cell.source))
    hints = [text for text in re.findall(r'"(.*?)"', secret) if not text.isascii()]
    return "\n".join([secret, *hints]), SECRET.sub("", cell.source)  # a catalogue has them bare


@pytest.fixture(scope="module")
def secrets():
    """The lines of the masters that are in no student's copy."""
    masters = [master_cells(*each) for each in product(BOOK_ASSIGNMENTS, LANGUAGES)]
    parts = [secret_and_given(cell) for cells in masters for cell in cells]
    secret, given = map(distinct_lines, zip(*parts, strict=True))
    return {line for line in secret.split() if len(line) >= SHORTEST and line not in given}


def found_in(texts, secrets):
    text = distinct_lines(texts)
    return {line for line in secrets if line in text}


def published(site):
    """The text of every file in the site, and of what is packed in the zips and for search."""
    for path in site.rglob("*"):
        if path.name == "passages.js":
            yield gzip.decompress(b64decode(path.read_text().split('"')[1])).decode()
        elif path.suffix == ".zip":
            with ZipFile(path) as archive:
                yield from (archive.read(name).decode() for name in archive.namelist())
        elif path.suffix in TEXT_FILES:
            yield path.read_text(encoding="utf-8")


def test_each_kind_of_secret_would_be_noticed(secrets):
    for name, language in product(BOOK_ASSIGNMENTS, LANGUAGES):
        sources = [cell.source for cell in master_cells(name, language)]
        for kind in ("BEGIN SOLUTION", "BEGIN HIDDEN TESTS", "BEGIN MARK SCHEME", "Covered in"):
            assert found_in([source for source in sources if kind in source], secrets), kind
        assert found_in(sources[-1:], secrets), "the model answer"


def test_a_japanese_hint_would_be_noticed(secrets, needs_translation):
    needs_translation("coursework/masters/hw1")
    hint = Edition.read("ja", MASTERS / "hw1.ja.po").hint("Precision and recall are swapped.")
    assert not hint.isascii() and found_in([f"<li>{hint}</li>"], secrets)


def test_no_secret_is_anywhere_in_the_site(site, secrets):
    pages = [path for name in BOOK_ASSIGNMENTS for path in site.rglob(f"{name}.*")]
    assert pages and found_in((path.read_text("utf-8") for path in pages), secrets) == set()

    # Elsewhere, a line may be the book's own: a chapter teaches what a hidden test then uses.
    folders = ["notebooks", "book/js", "book/translations", "helpers", "precision_recall_book"]
    sources = [*ROOT.glob("book/*"), *(path for f in folders for path in ROOT.glob(f"{f}/**/*"))]
    own = [p for p in sources if p.suffix in TEXT_FILES and p.stem not in BOOK_ASSIGNMENTS]
    suspects = found_in(published(site), secrets)
    assert suspects == found_in((path.read_text("utf-8") for path in own), suspects)


@pytest.mark.parametrize("name", BOOK_ASSIGNMENTS)
def test_a_page_has_every_cell_and_lists_every_question(site, edition, name):
    page = BeautifulSoup((site / f"{edition}book/{name}.html").read_text("utf-8"), "html.parser")
    (body,) = page.select(".assignment.standalone")
    cells = master_cells(name, page.html["lang"])
    code = [cell.source.partition("\n")[0] for cell in cells if cell.cell_type == "code"]
    assert [pre.text.partition("\n")[0] for pre in body.select(".cell_input pre")] == code
    assert len(body.select(".answer")) == sum(cell.metadata.nbgrader.solution for cell in cells)
    assert len(body.select(".cell_output")) == 1 + sum(cell.id.endswith("-data") for cell in cells)

    questions = [found[1] for cell in cells if (found := re.match("## (.*)", cell.source))]
    links = page.select(".bd-sidebar-secondary .toc-h3 > a")
    assert [link.text for link in links] == questions
    assert [link["href"] for link in links] == [f"#{box['id']}" for box in body.select("section")]


def test_hiding_the_code_keeps_the_numbers_and_the_answer_cells(visit):
    page = visit("book/hw1")
    expect(page.locator(".page-toc a:visible", has_text="Question 7")).to_be_visible()
    page.get_by_role("button", name="Hide code").click()
    expect(
        page.locator(".assignment .cell:not(.answer) > :not(.cell_output):visible")
    ).to_have_count(0)
    expect(page.locator(".assignment .answer:visible")).to_have_count(8)
    expect(page.locator(".answer pre", has_text="spam_f1 = ...")).to_be_visible()
    month = page.locator(".assignment table:visible", has_text="Rows: truth").locator("tbody td")
    expect(month).to_have_text([str(n) for row in variants.hw1("", "ab123").month for n in row])
