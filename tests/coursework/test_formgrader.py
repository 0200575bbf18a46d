"""The ledger depends on what Formgrader really writes, so this drives it in a browser."""

import json
import os
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.coursework.students import cell, gradebook_rows, hand_in, solved


@pytest.fixture
def jupyter(course, tmp_path):
    """The address and token of JupyterLab, started in the course folder as the guide says."""
    settings, token = tmp_path / "jupyter", secrets.token_hex()
    variables = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR"], str(settings))
    variables |= {"JUPYTER_TOKEN": token, "HOME": str(settings)}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=course, env=os.environ | variables) as server:
        try:
            while not any(path.stat().st_size for path in settings.glob("jpserver-*.json")):
                assert server.poll() is None
                time.sleep(0.1)
            url = json.loads(next(settings.glob("jpserver-*.json")).read_bytes())["url"]
            yield url, token
        finally:
            server.kill()


def test_marks_comments_and_resolve_reach_the_gradebook(course, tmp_path, run, browser, jupyter):
    notebook = solved(course, "hw1", "ann")
    cell(notebook, "q7").source = "No. <img src=x onerror=alert(1)>"
    hand_in(tmp_path / "in" / "ann.ipynb", notebook)
    run()
    page, (url, token) = browser.new_page(), jupyter
    page.request.get(f"{url}lab?token={token}", timeout=120_000)  # logs in
    page.set_default_timeout(120_000)

    def open_submission():
        page.goto(f"{url}formgrader/gradebook/hw1/hw1")
        page.goto(page.get_by_role("link", name="Submission #1").evaluate("link => link.href"))
        expect(page.locator("#hw1-q1")).to_have_attribute("placeholder", "2", timeout=120_000)
        page.wait_for_load_state("networkidle")

    def saved(action):
        with page.expect_response(lambda response: response.request.method == "PUT") as reply:
            action()
        assert reply.value.ok

    def type_in(box, text):
        page.fill(box, text)
        saved(page.locator(box).blur)

    open_submission()
    expect(page.get_by_text("No. <img src=x onerror=alert(1)>")).to_be_visible()
    type_in("#hw1-q7", "2.5")
    type_in("#hw1-q7-comment", "Name the class.")
    type_in("#hw1-q2", "1")
    type_in("#hw1-q1_extra_credit", "0.25")
    assert run() == {"ann": ("16.75", "graded")}
    assert gradebook_rows(course)["ann"]["comments"] == "q7: Name the class."

    cell(notebook, "q7").source = "I have changed my mind."
    hand_in(tmp_path / "in" / "ann.ipynb", notebook)
    assert run() == {"ann": ("16.75", "needs marking: q7; q7 has changed since it was marked")}
    open_submission()
    expect(page.locator("#hw1-q7")).to_have_value("2.5")
    type_in("#hw1-q7-comment", "A comment alone confirms nothing.")
    type_in("#hw1-q2", "")
    assert run() == {"ann": ("19.75", "needs marking: q7; q7 has changed since it was marked")}
    saved(page.locator(".mark-graded:visible").click)
    assert run() == {"ann": ("19.75", "graded")}
