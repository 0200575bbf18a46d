"""The system's Chromium, for the tests of the site and of the grader."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

# The shell draws no window of its own, which halves the work of a visit.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. Without one, browser tests are skipped, or fail under CI=true."""
    if path := next(filter(None, map(shutil.which, BROWSERS)), None):
        return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"These tests need a browser on the PATH: one of {', '.join(BROWSERS)}.")


@pytest.fixture(scope="module")  # Playwright holds the event loop, which other tests need back
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
