"""The Japanese site is the English one's twin. test_pages.py opens both in a browser."""

import ast
import json
import re
from functools import cache
from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup, NavigableString
from playwright.sync_api import expect
from translation.book import Book

BOOK = Book(Path(__file__).parents[2])
JAPANESE = re.compile("[ぁ-んァ-ン一-龥]")
NOT_PROSE = "pre, code, math, script, style, textarea, .cell_output, .sig"
REPORT = re.compile(r" +precision +recall +f1-score +support\n.*?weighted avg[ .\d]*", re.DOTALL)
CHOICE_OF_LANGUAGE = re.compile(
    r"\nfrom helpers import translated, use_language\n\nuse_language\(.*?[\"}]\)", re.DOTALL
)
SHOWN_ON = {f"book/hw{n}": [f"coursework/masters/hw{n}", "coursework"] for n in (1, 2, 3)}
FIRST_CHAPTER = "notebooks/01-healthy-or-sick"
ZIP = "precision-recall-notebooks"


@cache
def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(params=BOOK.pages)
def part(request):
    return request.param


@pytest.fixture
def twins(part, site):
    return [folder / f"{part}.html" for folder in (site, site / "ja")]


def prose(path):
    """The pieces of text that a reader meets, apart from code and its output."""
    page = read(path)
    code = {id(text) for part in page.select(NOT_PROSE) for text in part.find_all(string=True)}
    texts = [text for text in page.body.strings if id(text) not in code]
    names = ["alt", "title", "aria-label"]
    return texts + [tag[name] for name in names for tag in page.select(f"[{name}]:not(.reference)")]


def test_each_page_has_its_language_and_links_to_its_twin(twins):
    assert [read(path).html["lang"] for path in twins] == ["en", "ja"]
    for path, twin in (twins, reversed(twins)):
        link = read(path).select_one(f"a.twin[hreflang={read(twin).html['lang']}]")
        assert urljoin(path.as_uri(), link["href"]) == twin.as_uri()


def without_words(code):
    """What code computes: its syntax, less the text of its strings and the choice of language."""

    class Blank(ast.NodeTransformer):
        def visit_Constant(self, node):
            return ast.Constant("") if isinstance(node.value, str) else node

        def visit_JoinedStr(self, node):
            blanks = [each.value for each in node.values if isinstance(each, ast.FormattedValue)]
            names = {re.sub(r"^translated\((.*)\)$", r"\1", ast.unparse(b)) for b in blanks}
            return ast.Constant(sorted(names))

    return ast.dump(Blank().visit(ast.parse(CHOICE_OF_LANGUAGE.sub("", code))))


def test_twins_have_the_same_anchors_folds_outputs_and_reports(twins):
    def shared(path):
        article = read(path).select_one("article.bd-article")
        return (
            [section["id"] for section in article.select("section")],
            [details.get("class") for details in article.select("details")],
            [len(cell.select(".output, img, table")) for cell in article.select(".cell_output")],
            [text for pre in article.select("pre") for text in REPORT.findall(pre.get_text())],
        )

    assert shared(twins[1]) == shared(twins[0])


def test_a_japanese_chapter_draws_its_own_figures(site):
    def figures(folder):
        images = read(folder / f"{FIRST_CHAPTER}.html").select("article img")
        return {(folder / "notebooks" / image["src"]).read_bytes() for image in images}

    assert figures(site / "ja") and not figures(site / "ja") & figures(site)


def test_no_markup_shows(twins):
    assert [text for path in twins for text in prose(path) if re.search(r"\*\*|`", text)] == []


def test_no_english_is_left_on_a_japanese_page(part, twins, needs_translation):
    """This finds words that reach a page without passing through a catalogue."""
    needs_translation(part, "site", *SHOWN_ON.get(part, []))

    def sentence(text):  # another program's button is quoted in English, within a Japanese one
        paragraph = isinstance(text, NavigableString) and text.find_parent("p")
        return paragraph.get_text() if paragraph else text

    texts = prose(twins[1])
    left = [text for text in texts if not JAPANESE.search(sentence(text))]
    assert [text for text in left if re.search(r"[A-Za-z]+( [a-z]+){5}", text)] == []
    labels = read(twins[1]).select("[aria-label], button[title], .headerlink, .cell_input summary")
    said = [tag.get("aria-label") or tag.get("title") or tag.get_text() for tag in labels]
    assert [label for label in said if not JAPANESE.search(label)] == []


def test_only_the_japanese_first_page_says_who_translated_it(site, needs_translation):
    needs_translation("site")
    assert "母語とする人の確認は受けていません" in read(site / "ja/book/intro.html").get_text()
    assert "native speaker" not in read(site / "book/intro.html").get_text()


def test_the_japanese_zip_has_japanese_text_around_the_same_code(site):
    def cells(archive, name, kind):
        found = json.loads(archive.read(name))["cells"]
        return ["".join(cell["source"]) for cell in found if cell["cell_type"] == kind]

    with ZipFile(site / f"{ZIP}.zip") as english, ZipFile(site / f"ja/{ZIP}.zip") as japanese:
        assert japanese.namelist() == english.namelist()
        for name in english.namelist():
            if name.endswith(".ipynb"):
                twins = [cells(archive, name, "code") for archive in (english, japanese)]
                for code, twin in zip(*twins, strict=True):
                    assert without_words(twin) == without_words(code), name
                assert JAPANESE.search(cells(japanese, name, "markdown")[0]), name
            elif name.endswith("README.md"):
                assert JAPANESE.search(japanese.read(name).decode())
            else:
                assert japanese.read(name) == english.read(name)


def test_search_finds_a_word_inside_a_sentence_and_lands_on_it(visit, needs_translation):
    needs_translation(FIRST_CHAPTER, "book/glossary", "words/search")
    page = visit("ja/search")
    field = page.locator(".bd-search-container input")
    for term, ending in [("しきい値", "とは？"), ("適合率", "って何ですか")]:
        field.fill(term + ending)
        expect(page.locator("#search-results a").first).to_have_attribute(
            "href", re.compile("glossary")
        )
        expect(page.locator("#search-results a").first).to_have_text(term)
    field.fill("健康証明書")
    field.press("Enter")
    results = page.locator("#search-results")
    results.get_by_text("か所で見つかりました").wait_for()
    results.locator("a[href*='01-healthy']").first.click()
    mark = page.locator(".found-passage mark").first
    assert mark.inner_text() == "健康証明書"
    assert "/ja/notebooks/" in page.url


def test_the_twin_opens_at_the_same_section(visit):
    page = visit("notebooks/01-healthy-or-sick", width=390)
    page.evaluate("location.hash = 'how-to-calculate-f1'")
    link = page.get_by_role("link", name="日本語")
    expect(link).to_be_in_viewport(ratio=1)
    link.click()
    expect(page.locator("html:lang(ja) #how-to-calculate-f1:target")).to_be_in_viewport()


def test_a_widget_speaks_japanese_and_works_by_keyboard(visit, needs_translation):
    needs_translation(*BOOK.sentences)
    widget = visit("ja/notebooks/01-healthy-or-sick").locator(".change-verdicts")
    expect(widget.get_by_role("button", name="いつも「健康」")).to_be_visible()
    widget.get_by_role("button", name="19").press("Enter")
    expect(widget).to_contain_text("26人中20人")
    assert re.findall(r"\b[a-z]{3,}", widget.inner_text(), re.ASCII) == []


def test_a_matrix_from_a_japanese_keyboard_is_explained_in_japanese(visit, needs_translation):
    needs_translation(*BOOK.sentences)
    reader = visit("ja/book/read-your-report").locator(".reader")
    reader.locator("textarea").first.fill("「「２０、３」、「２、１」」")
    reader.get_by_role("button", name="説明する").press("Enter")
    expect(reader.locator(".taken")).to_contain_text("26件")
    expect(reader.locator(".findings")).to_contain_text("正解率は21/26")
