"""Seeded property tests, and the system's Chromium for the tests of the site and of the grader."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

try:
    from hypothesis import settings
    from playwright.sync_api import sync_playwright
except ModuleNotFoundError as error:
    raise pytest.UsageError(
        f"These tests need {error.name}. Run `make test`, or install requirements-dev.txt."
    ) from None

# The same examples on every run, and no time limit that a busy machine could trip.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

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


@pytest.fixture(scope="session")
def needs_translation():
    """Skips a test that reads the Japanese of parts that are waiting for a translator."""
    from translation.book import Book  # here, because it imports Sphinx
    from translation.drift import problems

    is_waiting = cache(lambda part: bool(problems(Book(Path(__file__).parents[1]), "ja", part)))

    def skip_if_waiting(*parts):
        if waiting := [part for part in parts if is_waiting(part)]:
            pytest.skip(f"Waiting for a translator: {', '.join(waiting)}")

    return skip_if_waiting
