"""Make the download button of a chapter save a notebook that runs with no other file."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import nbformat
from listings import site_url
from sphinx.application import Sphinx
from translation.editions import folder_of

from precision_recall_book.hosted import imports_book, with_book_code

HOW_TO_RUN = "book/run-it-yourself"
LINK_TO_A_PAGE = re.compile(r"\[([^\[\]]*)\]\(([\w./-]+)\.(?:ipynb|md)(#[^)]*)?\)")
SITE_ONLY = re.compile(r'<div class="[^"]*site-only.*?</div>\n*', re.DOTALL)
THEMES_BUTTON = re.compile(r'(href="[^"]*_sources/[^"]*\.ipynb") target="_blank"')
# From disk, browsers ignore `download` and show the notebook as JSON. They cannot fetch it
# either, but they can load a script that holds it.
FROM_DISK = (
    "if (location.protocol === 'file:') {"
    " document.head.appendChild(document.createElement('script')).src = this.href + '.js';"
    " return false; }"
)
SAVE = """Object.assign(document.createElement("a"), {{
  download: {name},
  href: URL.createObjectURL(new Blob([{text}], {{ type: "application/x-ipynb+json" }})),
}}).click();
"""


def standing_alone(source: Path, address: str, letters: str = "") -> nbformat.NotebookNode:
    """A chapter whose links lead to the site, or are plain text if its `address` is not known."""

    def relink(link: re.Match[str]) -> str:
        words, page, section = link.groups("")
        return f"[{words}]({urljoin(address, page)}.html{section})" if address else words

    notebook = nbformat.read(source, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK_TO_A_PAGE.sub(relink, SITE_ONLY.sub("", cell.source))
    is_bare = not any(map(imports_book, notebook.cells))
    return notebook if is_bare else with_book_code(notebook, letters=letters)


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    edition = site_url() and site_url() + folder_of(app.config.language)
    pages = {name: Path(app.env.doc2path(name)) for name in app.env.found_docs}
    chapters = {name: path for name, path in pages.items() if path.suffix == ".ipynb"}
    # One font serves every chapter, because cutting it is slow.
    letters = "".join(map(_code, chapters.values()))
    for name, source in chapters.items():
        text = nbformat.writes(standing_alone(source, edition and edition + name, letters))
        script = SAVE.format(name=json.dumps(source.name), text=json.dumps(text))
        Path(app.outdir, "_sources", f"{name}.ipynb").write_text(text, encoding="utf-8")
        Path(app.outdir, "_sources", f"{name}.ipynb.js").write_text(script, encoding="utf-8")

        page = Path(app.outdir, f"{name}.html")
        html = THEMES_BUTTON.sub(rf'\1 download onclick="{FROM_DISK}"', page.read_text("utf-8"))
        page.write_text(html, encoding="utf-8")


def _code(notebook: Path) -> str:
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    return "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def link_to_steps(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: object) -> None:
    """The download menu says only ".ipynb", so add the page that says what to do with the file."""
    if context.get("page_source_suffix") != ".ipynb" or HOW_TO_RUN not in app.env.titles:
        return
    for menu in context["header_buttons"]:
        if menu.get("label") == "download-buttons":
            url, text = context["pathto"](HOW_TO_RUN), app.env.titles[HOW_TO_RUN].astext()
            link = {"type": "link", "url": url, "text": text, "icon": "fas fa-play"}
            menu["buttons"].insert(1, link)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", link_to_steps, priority=600)  # after the theme makes the menu
    app.connect("build-finished", write_downloads)
