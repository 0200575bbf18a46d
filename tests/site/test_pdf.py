"""The PDF holds the whole book, unfolded, with nothing cut off."""

import os
import re
import runpy
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
PRINTED_WIDTH = 643  # A4 less its margins, 170 mm, in CSS pixels


@pytest.fixture(scope="module")
def printed(site, browser, tmp_path_factory):
    """The PDF, and the browser's page that it was printed from."""
    pdf = tmp_path_factory.mktemp("pdf") / "book.pdf"
    page = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 900})
    runpy.run_path(ROOT / "tools/print_pdf.py")["print_book"](page, site, pdf)
    page.emulate_media(media="print")
    return pdf, page


@pytest.fixture(scope="module")
def sheets(printed):
    """The text on each sheet of paper, without its number."""
    if not shutil.which("pdftotext") and os.environ.get("CI") != "true":
        pytest.skip("Reading the PDF needs pdftotext, from Poppler.")
    text = subprocess.check_output(["pdftotext", "-raw", printed[0], "-"], encoding="utf-8")
    return [sheet.removeprefix(f"{n}\n") for n, sheet in enumerate(text.split("\f"), 1)]


def squeezed(text):
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", text))


def from_site(site, selector):
    pages = sorted([*site.glob("notebooks/*.html"), *site.glob("book/*.html")])
    soups = [BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in pages]
    return [found.get_text() for soup in soups for found in soup.select(f"article {selector}")]


def test_the_contents_give_the_sheet_on_which_each_page_starts(site, sheets):
    entries = re.findall(r"^(.+) (\d+)$", sheets[0], flags=re.MULTILINE)
    assert len(entries) == len(from_site(site, "h1"))
    for title, number in entries:
        assert squeezed(sheets[int(number) - 1]).startswith(squeezed(title))


@pytest.mark.parametrize("selector", ["pre", ":is(.solution, .quick-check) p:not(:has(math))"])
def test_all_code_and_every_folded_answer_is_on_paper(site, sheets, selector):
    paper = squeezed("".join(sheets))
    texts = from_site(site, selector)
    assert len(texts) > 100
    assert [text for text in texts if squeezed(text) not in paper] == []


def test_the_cheat_sheet_fits_on_one_sheet(sheets):
    start, end = re.search(r"^Cheat sheet (\d+)\n.+ (\d+)$", sheets[0], re.MULTILINE).groups()
    assert int(end) - int(start) == 1


def test_japanese_is_printed_and_formulas_are_typeset(printed, sheets):
    assert "適合率" in squeezed("".join(sheets))
    assert "\\frac" not in "".join(sheets)
    assert printed[1].locator("math mfrac").first.bounding_box()["height"] > 20


def test_nothing_is_wider_than_the_paper(printed):
    too_wide = printed[1].eval_on_selector_all(
        "article :is(pre, pre *, table, img, math, code)",
        """(all, width) => all.filter(one => one.getBoundingClientRect().right > width + 1)
                              .map(one => one.outerHTML.slice(0, 200))""",
        PRINTED_WIDTH,
    )
    assert too_wide == []


def test_every_picture_is_loaded(printed):
    widths = printed[1].eval_on_selector_all("img", "all => all.map(one => one.naturalWidth)")
    assert widths and all(widths)


def test_links_stay_inside_the_book_or_go_to_the_web(printed):
    pdf, page = printed
    links = page.eval_on_selector_all("a[href^='#']", "all => all.map(one => one.hash.slice(1))")
    assert links and set(links) <= set(
        page.eval_on_selector_all("[id]", "all => all.map(one => one.id)")
    )
    assert b"file://" not in pdf.read_bytes()
