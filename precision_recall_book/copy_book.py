"""The precision-recall-book command, which copies the book's sources into a new folder."""

import argparse
import shutil
from pathlib import Path

PARTS = ["LICENSE", "_config.yml", "_toc.yml", "book", "notebooks"]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="precision-recall-book",
        description="Copy the book's notebooks and pages into a folder, to run, change or build.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    folder = parser.parse_args().folder
    try:
        _copy_book(folder)
    except OSError as error:
        parser.exit(1, f"The book was not copied: {error}\n")
    print(f"The book is in {folder}.")
    print(f'Run the chapters:  jupyter lab "{folder / "notebooks"}"')
    print(f'Build the site:    jupyter-book build "{folder}"  (needs the [book] extra)')


def _copy_book(folder: Path) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise FileExistsError(f"{folder} is already in use. Choose a new or empty folder.")
    sources = book_sources()
    if any(folder.resolve().is_relative_to(sources / part) for part in PARTS):
        raise OSError(f"{folder} is inside the book's own sources. Choose a folder elsewhere.")
    folder.mkdir(parents=True, exist_ok=True)
    leftovers = shutil.ignore_patterns(".*", "__pycache__")
    for part in PARTS:
        if (sources / part).is_dir():
            shutil.copytree(sources / part, folder / part, ignore=leftovers)
        else:
            shutil.copyfile(sources / part, folder / part)


def book_sources() -> Path:
    """A wheel carries the sources inside this package. In a clone they are beside it."""
    package = Path(__file__).resolve().parent
    return package / "sources" if (package / "sources").is_dir() else package.parent
