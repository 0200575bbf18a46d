"""Every page, opened from disk, where a browser allows least. A few come from a server too."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

PHONE = 390
SMALL_PHONE = 360
ZOOMED_IN = 260
FIRST_RESULTS = {
    "recall": "glossary.*#term-Recall$",
    "適合率": "glossary",
    "ｚｅｒｏ＿ｄｉｖｉｓｉｏｎ": "09-misleading",
    "ValueError: pos_label=1 is not a valid label. It should be one of ['ham', 'eggs']": "/0[39]-",
}
UNFOLD = "document.querySelectorAll('article details').forEach(box => box.open = true)"
LOAD_FIGURES = """Promise.all([...document.images].filter(image => image.checkVisibility())
    .map(image => (image.loading = "eager", image.decode())))"""


def those(selector, condition):
    """A script that lists the visible elements of which `condition` is true."""
    return f"""[...document.querySelectorAll("{selector}")].filter(one => {{
        const style = getComputedStyle(one), box = one.getBoundingClientRect();
        return one.checkVisibility() && ({condition});
    }}).map(one => one.outerHTML.slice(0, 200))"""


MOVING = those(
    "html, main *",
    "parseFloat(style.transitionDuration) || style.animationName != 'none'"
    " || style.scrollBehavior == 'smooth'",
)
EMPTY_FORMULAS = those("article math", "box.width == 0")
LIGHT_SLABS = those(
    "main *",
    r"""one.matches('.only-light') || box.width * box.height > 5000
    && /^rgb\(2\d\d, 2\d\d, 2\d\d\)/.test(style.backgroundColor)""",
)
# Whatever scrolls sideways or is trimmed. A box of one pixel holds words for screen readers.
CUT_OFF = those(
    "article *",
    "style.overflowX != 'visible' && one.clientWidth > 1 && one.scrollWidth > one.clientWidth",
)
TINY_TYPE = those("article :is(pre, table, div.math math)", "parseFloat(style.fontSize) < 11")
STRETCHED_FIGURES = those(
    "article img", "Math.abs(box.height - box.width * one.naturalHeight / one.naturalWidth) > 2"
)


@pytest.fixture(params=["disk", "server"])
def base(request, site, server):
    return site.as_uri() if request.param == "disk" else server


@cache
def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def weight(page):
    """The bytes of every file that a page needs, if the reader scrolls past all its figures."""
    page.evaluate(LOAD_FIGURES)
    files = {urlsplit(request.url).path for request in page.requests()}
    assert any(name.endswith("book.js") for name in files)
    return sum(Path(url2pathname(name)).stat().st_size for name in files)


def test_page_works_on_a_light_desktop_and_a_dark_phone(visit, barriers, page_name):
    """One visit for all of this, because loading pages is most of the suite's time."""
    page = visit(page_name, color_scheme="light", reduced_motion="reduce")
    if "notebooks/" in page_name:
        picture = page.locator("article :is(img, .interactive):visible").first
        expect(picture).to_be_in_viewport(ratio=0.25)
    page.evaluate(UNFOLD)
    assert page.evaluate(MOVING) == []
    assert barriers(page) == []
    assert weight(page) < 1_000_000
    assert page.evaluate(EMPTY_FORMULAS) == []

    page.set_viewport_size({"width": PHONE, "height": 844})
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert barriers(page) == []
    assert page.evaluate(LIGHT_SLABS) == []
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(TINY_TYPE) == []
    page.evaluate(LOAD_FIGURES)
    assert page.evaluate(STRETCHED_FIGURES) == []

    page.set_viewport_size({"width": SMALL_PHONE, "height": 844})
    page.evaluate("new Promise(requestAnimationFrame)")  # the resize event comes with a frame
    assert page.evaluate(CUT_OFF) == []

    page.locator(".primary-toggle:visible").press("Enter")
    expect(page.locator("dialog[open] .bd-docs-nav a").last).to_be_visible()


def test_every_figure_is_sharp_and_has_a_dark_twin(site, page_name):
    path = site / f"{page_name}.html"
    figures = soup(path).select("article img")
    for light, dark in zip(figures[::2], figures[1::2], strict=True):
        assert light["alt"] == dark["alt"]
        day, night = (Image.open(path.parent / figure["src"]) for figure in (light, dark))
        assert day.width >= 2 * int(light["width"]) and night.size == day.size
        assert day.convert("L").getpixel((0, 0)) > 200 > 50 > night.convert("L").getpixel((0, 0))


def test_imports_and_show_stay_out_of_the_story(site, page_name):
    page = soup(site / f"{page_name}.html")
    assert page.select(".tag_setup > .cell_input") == []
    for code in page.select(".cell > .cell_input"):
        assert "plt.show()" not in code.get_text().splitlines()


def test_every_link_within_the_site_has_a_target(site, page_name):
    path = site / f"{page_name}.html"
    links = [urlsplit(tag.get("href") or tag["src"]) for tag in soup(path).select("[href], [src]")]
    local = [link for link in links if not link.scheme]
    assert local
    for link in local:
        target = (path.parent / unquote(link.path)).resolve() if link.path else path
        assert target.is_file() and target.is_relative_to(site.resolve()), link.geturl()
        if link.fragment:
            assert soup(target).find(id=unquote(link.fragment)), link.geturl()


def test_no_formula_is_left_as_latex(site, page_name):
    article = soup(site / f"{page_name}.html").select_one("main")
    assert [math.text for math in article.select("math") if set(math.text) & set("\\&")] == []
    # Markdown is not read inside a <summary>, so a formula or `code` there would show raw.
    assert [tag.text for tag in article.select("summary") if set(tag.text) & set("$`")] == []


def test_a_fraction_is_drawn_with_its_numerator_on_top(visit):
    fraction = visit("notebooks/01-healthy-or-sick").locator("div.math mfrac").first
    top, bottom = (part.bounding_box() for part in fraction.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]


def test_the_front_door_leads_to_the_introduction(visit, base):
    visit("index", base=base).wait_for_url(f"{base}/book/intro.html")


def test_a_search_leads_to_the_passage_unfolded_and_highlighted(visit, base):
    message = "mix of unknown and binary targets"
    page = visit("book/intro", base=base, width=PHONE)
    page.keyboard.press("Control+k")
    page.locator("dialog[open] input[type=search]").fill(message)
    page.keyboard.press("Enter")
    results = page.locator("#search-results li", has=page.locator("p mark", has_text=message))
    results.locator("a[href*='09-misleading']").first.click()
    found = page.locator("details[open] .found-passage mark").first
    expect(found).to_have_text(message)
    expect(found).to_be_in_viewport()

    page.go_back()
    field = page.locator(".bd-search-container input")
    expect(field).to_have_value(message)
    for query, first in FIRST_RESULTS.items():
        field.fill(query)
        expect(page.locator("#search-results a").first).to_have_attribute("href", re.compile(first))


def test_the_list_of_results_works_by_keyboard_and_shows_markup_as_text(visit, barriers):
    page = visit("search", width=PHONE, color_scheme="dark")
    field, links = page.locator(".bd-search-container input"), page.locator("#search-results a")
    field.fill("<img src=x> recall")
    expect(page.locator("#search-results img")).to_have_count(0)
    field.fill("qqqq")
    expect(page.get_by_role("status")).to_contain_text("No passage has these words")
    field.fill("recall")
    page.get_by_role("button", name="Show more").press("Enter")
    expect(links).to_have_count(40)
    expect(links.nth(20)).to_be_focused()
    assert barriers(page) == []


def test_words_are_highlighted_across_the_colours_of_code(visit):
    page = visit("search")
    page.locator(".bd-search-container input").fill("from sklearn.metrics import")
    page.locator("#search-results a").first.click()
    marks = page.locator(".found-passage mark")
    expect(marks.first).to_be_in_viewport()
    assert "".join(marks.all_text_contents()).startswith("from sklearn.metrics import")


def test_an_optional_section_opens_for_a_link_and_for_printing(visit):
    page = visit("notebooks/08-how-sure")
    opened = page.locator(".optional[open]")
    expect(opened).to_have_count(0)
    page.locator(".page-toc a:visible", has_text="Optional:").first.click()
    expect(opened.locator("> summary")).to_be_in_viewport()
    page.reload()
    expect(opened.locator("> summary")).to_be_in_viewport()

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".optional:not([open])")).to_have_count(0)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(opened).to_have_count(1)


@pytest.mark.parametrize("scripts_on", [True, False])
def test_quick_checks_and_solutions_open_by_keyboard(visit, scripts_on):
    page = visit("notebooks/01-healthy-or-sick", java_script_enabled=scripts_on)
    for kind in (".quick-check details", "details.solution"):
        box = page.locator(kind).first
        expect(box.locator("p").first).to_be_hidden()
        box.locator("summary").press("Enter")
        expect(box.locator("p").first).to_be_visible()
        expect(box).to_have_css("border-top-style", "solid")  # the theme's colours are defined


def test_a_report_fits_a_phone_and_when_zoomed_in_scrolls_under_its_row_names(visit):
    page = visit("notebooks/04-iris-report", width=PHONE)
    report = page.locator(".cell_output pre", has_text="weighted avg").first
    expect(report).to_be_visible()
    assert report.evaluate("box => box.scrollWidth - box.clientWidth") == 0

    page.set_viewport_size({"width": ZOOMED_IN, "height": 844})
    name = report.locator(".row-name").last
    expect(report).to_have_attribute("tabindex", "0")
    before = name.bounding_box()["x"]
    report.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 15", arg=report.element_handle())
    assert name.text_content() == "weighted avg"
    assert name.bounding_box()["x"] == pytest.approx(before, abs=1)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("04-iris-report", ".tag_report-explorer table.classification-report"),
        ("06-thresholds", ".tag_threshold-slider table.dataframe"),
        ("07-rare-positives", ".tag_prevalence-slider table.counts"),
    ],
)
def test_with_scripts_off_a_figure_leaves_its_table(visit, name, table):
    page = visit(f"notebooks/{name}", java_script_enabled=False)
    expect(page.locator(table).first).to_be_visible()


def test_one_faint_word_among_many_is_noticed(visit, barriers):
    page = visit("book/cheat-sheet")
    page.locator("article li strong").last.evaluate("word => word.style.color = 'silver'")
    assert [fault.split(":")[0] for fault in barriers(page)] == ["color-contrast"]


def test_a_request_beyond_the_site_is_noticed(visit, faults, server):
    page = visit("genindex", base=server)
    beyond = f"{server}-elsewhere/picture.png"
    page.evaluate("address => fetch(address).catch(() => {})", beyond)
    assert f"outside request: {beyond}" in faults
    page.close()
    faults.clear()
