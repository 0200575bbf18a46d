"""The site as GitHub Pages serves it: over HTTP, under the repository's name.

`visit` fails a test on any missing file, and on any request outside that folder.
"""

from playwright.sync_api import expect

FIGURE_LOADS = "image => (image.loading = 'eager', image.decode().then(() => image.naturalWidth))"


def test_a_reader_goes_from_the_bare_address_to_a_chapter_and_its_twin(visit, server, edition):
    page = visit(f"{edition}genindex", base=server)
    page.goto(f"{server}/{edition}")
    page.wait_for_url(f"{server}/{edition}book/intro.html")
    page.locator(".bd-docs-nav a[href*='04-iris']").click()
    expect(page.locator(".tag_report-explorer .interactive")).to_be_visible()
    assert page.locator("article img:visible").first.evaluate(FIGURE_LOADS) > 0

    page.locator("a.twin").first.click()
    page.wait_for_url(f"{server}/{'' if edition else 'ja/'}notebooks/04-iris-report.html")


def test_the_notebooks_download(visit, server, edition):
    page = visit(f"{edition}book/run-it-yourself", base=server)
    with page.expect_download() as started:
        page.locator("article a[href$='.zip']").click()
    assert started.value.url == f"{server}/{edition}precision-recall-notebooks.zip"
    assert started.value.path().read_bytes().startswith(b"PK")


def test_read_your_report_loads_its_own_script(visit, server, edition):
    page = visit(f"{edition}book/read-your-report", base=server)
    expect(page.locator(".reader textarea").first).to_be_visible()


def test_github_pages_is_told_to_keep_folders_that_start_with_an_underscore(site):
    assert (site / ".nojekyll").exists()
