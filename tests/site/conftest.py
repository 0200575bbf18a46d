"""The built site, and the system's Chromium to read it with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
BROWSERS = ["chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of HTML pages, built from the notebooks' stored outputs."""
    folder = tmp_path_factory.mktemp("site")
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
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
