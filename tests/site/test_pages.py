"""Every page, opened from disk on a desktop and from a server's sub-path on a phone."""

from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

PHONE = 390
SMALL_PHONE = 320
UNFOLD = "document.querySelectorAll('article details').forEach(box => box.open = true)"
BYTES_LOADED = """["navigation", "resource"].flatMap(kind => performance.getEntriesByType(kind))
    .reduce((total, entry) => total + entry.decodedBodySize, 0)"""


@pytest.fixture(scope="module")
def server(site):
    """The site's address on a local server, under a sub-path as on GitHub Pages."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=site.parent)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}/{site.name}"
        http.shutdown()


@pytest.fixture(params=["disk", "server"])
def base(request, site, server):
    return site.as_uri() if request.param == "disk" else server


@cache
def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_page_works_from_disk_on_a_light_desktop(visit, barriers, page_name):
    page = visit(page_name, color_scheme="light")
    page.evaluate(UNFOLD)
    assert barriers(page) == []
    for formula in page.locator("article .math").all():
        assert formula.locator("math").bounding_box()["width"] > 0


def test_page_works_from_a_server_on_a_dark_phone(visit, server, barriers, page_name):
    page = visit(page_name, base=server, width=PHONE, color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.evaluate(UNFOLD)
    assert barriers(page) == []
    assert 0 < page.evaluate(BYTES_LOADED) <= 1_500_000

    page.locator(".primary-toggle:visible").press("Enter")
    expect(page.locator("dialog[open]").get_by_role("link", name="Glossary")).to_be_visible()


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


@pytest.mark.parametrize(("words", "found"), [("macro avg", "05-averages"), ("適合率", "glossary")])
def test_search_finds(visit, base, words, found):
    page = visit("book/intro", base=base)
    page.keyboard.press("Control+k")
    page.locator("dialog[open] input[type=search]").fill(words)
    page.keyboard.press("Enter")
    expect(page.locator(f"#search-results a[href*='{found}.html']").first).to_be_visible()


@pytest.mark.parametrize("scripts_on", [True, False])
def test_quick_checks_and_solutions_open_by_keyboard(visit, scripts_on):
    page = visit("notebooks/01-healthy-or-sick", java_script_enabled=scripts_on)
    for kind in (".quick-check details", "details.solution"):
        box = page.locator(kind).first
        expect(box.locator("p").first).to_be_hidden()
        box.locator("summary").press("Enter")
        expect(box.locator("p").first).to_be_visible()
        expect(box).to_have_css("border-top-style", "solid")  # the theme's colours are defined


def test_a_printed_report_shows_all_its_columns_on_a_phone(visit):
    page = visit("notebooks/04-iris-report", width=PHONE)
    report = page.locator(".cell_output pre", has_text="weighted avg").first
    expect(report).to_be_visible()
    assert report.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_a_report_wider_than_the_screen_scrolls_in_its_own_box_by_keyboard(visit):
    page = visit("notebooks/04-iris-report", width=SMALL_PHONE)
    report = page.locator(".cell_output pre", has_text="weighted avg").first
    expect(report).to_have_attribute("tabindex", "0")
    report.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=report.element_handle())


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


def test_github_pages_is_told_to_keep_folders_that_start_with_an_underscore(site):
    assert (site / ".nojekyll").exists()


def test_a_request_beyond_the_site_is_noticed(visit, faults, server):
    page = visit("genindex", base=server)
    beyond = f"{server}-elsewhere/picture.png"
    page.evaluate("address => fetch(address).catch(() => {})", beyond)
    assert f"outside request: {beyond}" in faults
    page.close()
    faults.clear()
