"""Put a zip of the chapters, with all that they need to run, in the root of the site."""

import re
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from article import parse
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx.application import Sphinx

from precision_recall_book.hosted import book_files

NAME = "precision-recall-notebooks"
LIBRARIES = [
    "babel",
    "jinja2",
    "jupyterlab",
    "matplotlib",
    "matplotlib-fontja",
    "openpyxl",
    "pandas",
    "scikit-learn",
]
README = "book/_ext/zip-readme.md"
# JupyterLab asks the reader to choose a kernel for any notebook that names none.
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def chapter(source: Path) -> nbformat.NotebookNode:
    """A chapter whose links lead to the zip's copies of the other pages."""
    notebook = nbformat.read(source, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(\]\(\.\./book/[\w-]+)\.md", r"\1.ipynb", cell.source)
    return notebook


def prose_page(page: Path) -> nbformat.NotebookNode:
    """A built page as a notebook, because Jupyter would show its MyST source as raw text."""
    article = parse(page.read_text(encoding="utf-8")).select("article.bd-article")[0]
    for unusable in article.select(".headerlink, script, .standalone, .toctree-wrapper"):
        unusable.decompose()
    for notice in article.select("noscript"):  # Jupyter runs none of the site's scripts
        notice.unwrap()
    for section in article.select("section.mathjax_ignore"):
        del section["class"]
    for formula in article.select("[data-tex]"):
        formula.string = f"${formula['data-tex']}$"
    for link in article.select("a.internal"):
        link["href"] = re.sub(r"\.html(#.*)?$", ".ipynb", str(link["href"]))
    for link in article.select("a:not(.internal):not([href^=http])"):
        link.unwrap()
    text = article.decode_contents().strip().replace("\n", "&#10;")  # an empty line would end HTML
    cell = new_markdown_cell(f"<div>{text}</div>", id="page")
    return new_notebook(cells=[cell], metadata={"kernelspec": KERNEL})


def write_zip(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    with ZipFile(Path(app.outdir, f"{NAME}.zip"), "w", ZIP_DEFLATED, strict_timestamps=False) as z:
        z.write(Path(app.srcdir, "LICENSE"), f"{NAME}/LICENSE")
        # Only what the table of contents lists, so that stray files are never published.
        for name in sorted(app.env.found_docs):
            source = Path(app.env.doc2path(name))
            page = Path(app.outdir, f"{name}.html")
            notebook = chapter(source) if source.suffix == ".ipynb" else prose_page(page)
            z.writestr(f"{NAME}/{name}.ipynb", nbformat.writes(notebook))
        for name, path in book_files().items():
            z.write(path, f"{NAME}/notebooks/{name}")
        pins = "".join(f"{library}=={version(library)}\n" for library in LIBRARIES)
        z.writestr(f"{NAME}/requirements.txt", f"--prefer-binary\n{pins}")  # so no compiler
        z.write(Path(app.srcdir, README), f"{NAME}/README.md")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_zip)
