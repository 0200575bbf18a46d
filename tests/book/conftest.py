"""The built site, and the system's Chromium to read it with."""

import re
import shutil
import subprocess
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe

ROOT = Path(__file__).parents[2]
ARTICLE = "article.bd-article, .bd-search-container"
# Contrast is most of axe's time, so it is checked once for each way that text is painted.
AXE = """async article => {
    const paint = element => {
        if (!element) return "";
        const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
        const layer = [backgroundColor, backgroundImage, opacity].join();
        return paint(element.parentElement) + (layer === "rgba(0, 0, 0, 0),none,1" ? "" : layer);
    };
    const looks = new Set();
    for (const element of document.querySelectorAll(`:is(${article}) *`)) {
        const { color, fontSize, fontWeight } = getComputedStyle(element);
        const hasWords = [...element.childNodes].some(node => /[\\p{L}\\d]/u.test(node.data ?? ""));
        const look = hasWords && element.checkVisibility()
            && [color, fontSize, fontWeight, paint(element), element.matches(":disabled")].join();
        element.toggleAttribute("data-first-look", Boolean(look) && !looks.has(look));
        looks.add(look);
    }
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-first-look]" }] });
    // Preloading would fetch the stylesheets again, which a page opened from disk cannot do.
    return (await axe.run(article, { resultTypes: ["violations"], preload: false })).violations;
}"""


def read_yaml(name):
    return yaml.safe_load((ROOT / name).read_text(encoding="utf-8"))


LANGUAGES = read_yaml("_config.yml")["sphinx"]["config"]["editions"]
EDITIONS = ["" if code == "en" else f"{code}/" for code in LANGUAGES]  # their folders in the site


def pytest_generate_tests(metafunc):
    """A test that takes `page_name` runs once for each page of each edition."""
    if "edition" in metafunc.fixturenames:
        metafunc.parametrize("edition", EDITIONS, ids=LANGUAGES, scope="module")
    if "page_name" in metafunc.fixturenames:
        toc = read_yaml("_toc.yml")
        chapters = [chapter["file"] for part in toc["parts"] for chapter in part["chapters"]]
        names = [toc["root"], *chapters, "search", "genindex"]
        metafunc.parametrize("page_name", [folder + name for folder in EDITIONS for name in names])


def preview(folder):
    """Builds the site into `folder` from the notebooks' stored outputs."""
    config = read_yaml("_config.yml")
    config["execute"]["execute_notebooks"] = "off"
    extensions = config["sphinx"]["local_extensions"]
    extensions.update({name: str(ROOT / path) for name, path in extensions.items()})
    (folder / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    command = [shutil.which("jupyter-book", path=Path(sys.executable).parent), "build", ROOT]
    subprocess.run(
        [*command, "--config", folder / "_config.yml", "--path-output", folder], check=True
    )


@pytest.fixture(scope="session")
def site(request, made_once):
    """The folder of HTML pages."""
    if built := request.config.getoption("--site"):
        return built.resolve()
    return made_once("site", preview) / "_build" / "html"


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


@pytest.fixture
def faults():
    """What has gone wrong in the pages that a test has visited."""
    return []


@pytest.fixture
def visit(browser, site, faults):
    """Opens a page of the site. A script error or a request beyond the site fails the test."""
    pages, disk = [], site.as_uri()

    def open_page(name, *, base=disk, width=1280, **options):
        def refuse(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        page = browser.new_page(viewport={"width": width, "height": 844}, **options)
        page.route(re.compile(f"^(?!{re.escape(base)}/)"), refuse)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
        pages.append(page)
        page.goto(f"{base}/{name}.html")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture(scope="session")
def barriers():
    """Lists what makes a page's article hard to use: axe's serious faults, and sideways scroll."""

    def find(page):
        # The theme gives scrolling boxes their Tab stops a moment after a change.
        page.wait_for_timeout(400)
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        faults = [
            f"{violation['id']}: {node['html']} {node['failureSummary']}"
            for violation in page.evaluate(AXE, ARTICLE)
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        # The theme clips some overflow, which would hide it from the page's own width.
        too_wide = """article => [document.documentElement, document.querySelector(article)]
            .some(box => box.scrollWidth > box.clientWidth)"""
        return faults + (["the page scrolls sideways"] if page.evaluate(too_wide, ARTICLE) else [])

    return find
