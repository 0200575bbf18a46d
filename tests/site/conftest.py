"""The built site, and the system's Chromium to read it with."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
ARTICLE = "article.bd-article, .bd-search-container"
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]


def read_yaml(name):
    return yaml.safe_load((ROOT / name).read_text(encoding="utf-8"))


def pytest_generate_tests(metafunc):
    """A test that takes `page_name` runs once for each page of the site."""
    if "page_name" in metafunc.fixturenames:
        toc = read_yaml("_toc.yml")
        chapters = [chapter["file"] for part in toc["parts"] for chapter in part["chapters"]]
        metafunc.parametrize("page_name", [toc["root"], *chapters, "search", "genindex"])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of HTML pages, built from the notebooks' stored outputs."""
    folder = tmp_path_factory.mktemp("site")
    config = read_yaml("_config.yml")
    config["execute"]["execute_notebooks"] = "off"
    extensions = config["sphinx"]["local_extensions"]
    extensions.update({name: str(ROOT / path) for name, path in extensions.items()})
    (folder / "_config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
    command = [shutil.which("jupyter-book", path=Path(sys.executable).parent), "build", ROOT]
    subprocess.run(
        [*command, "--config", folder / "_config.yml", "--path-output", folder], check=True
    )
    return folder / "_build" / "html"


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. Without one, browser tests are skipped, or fail under CI=true."""
    if path := next(filter(None, map(shutil.which, BROWSERS)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"The site tests need a browser on the PATH: one of {', '.join(BROWSERS)}.")


@pytest.fixture(scope="module")  # Playwright holds the event loop, which other tests need back
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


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


@pytest.fixture(scope="module")
def scripts(browser):
    """An empty page that has loaded the book's scripts, to call their functions directly."""
    page = browser.new_page()
    for name in read_yaml("_config.yml")["sphinx"]["config"]["html_js_files"]:
        page.add_script_tag(path=ROOT / "book" / "_static" / name)
    return page


@pytest.fixture(scope="session")
def barriers():
    """Lists what makes a page's article hard to use: axe's serious faults, and sideways scroll."""

    def find(page):
        # The theme gives scrolling boxes their Tab stops a moment after a change.
        page.wait_for_timeout(400)
        # Preloading would fetch the stylesheets again, which a page opened from disk cannot do.
        found = Axe().run(page, ARTICLE, {"resultTypes": ["violations"], "preload": False})
        faults = [
            f"{violation['id']}: {node['html']} {node['failureSummary']}"
            for violation in found.response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        # The theme clips some overflow, which would hide it from the page's own width.
        too_wide = """article => [document.documentElement, document.querySelector(article)]
            .some(box => box.scrollWidth > box.clientWidth)"""
        return faults + (["the page scrolls sideways"] if page.evaluate(too_wide, ARTICLE) else [])

    return find
