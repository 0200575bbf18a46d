"""Put a zip of the chapters, with all that they need to run, in the root of the site."""

from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx

import helpers

NAME = "precision-recall-notebooks"
LIBRARIES = ["jupyterlab", "matplotlib", "matplotlib-fontja", "openpyxl", "pandas", "scikit-learn"]
README = """\
# Precision, Recall and F1: the notebooks

You need Python 3.11 or later. Open a terminal in this folder.

On Linux or macOS:

    python3 -m venv .venv
    .venv/bin/python -m pip install -r requirements.txt
    .venv/bin/python -m jupyterlab

On Windows:

    py -m venv .venv
    .venv\\Scripts\\python -m pip install -r requirements.txt
    .venv\\Scripts\\python -m jupyterlab

Next time, only the last line is needed.

The chapters import the `helpers` folder that lies beside them. Keep your own notebooks, and any
assignment, in the `notebooks` folder too. The `book` folder has the pages that chapters link to.
"""


def write_zip(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    book, package = Path(app.srcdir), Path(helpers.__file__).parent
    # Only what the table of contents lists, so that stray files are never published.
    pages = [Path(app.env.doc2path(name)) for name in sorted(app.env.found_docs)]
    with ZipFile(Path(app.outdir, f"{NAME}.zip"), "w", ZIP_DEFLATED, strict_timestamps=False) as z:
        for path in [book / "LICENSE", *pages]:
            z.write(path, Path(NAME, path.relative_to(book)))
        for path in sorted(package.rglob("[!.]*.py")):
            if ".ipynb_checkpoints" not in path.parts:
                z.write(path, Path(NAME, "notebooks", path.relative_to(package.parent)))
        pins = "".join(f"{library}=={version(library)}\n" for library in LIBRARIES)
        z.writestr(f"{NAME}/requirements.txt", pins)
        z.writestr(f"{NAME}/README.md", README)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_zip)
