"""Keep the translations in step with the English. See docs/translation.md."""

import argparse
import sys
from pathlib import Path

from translation.book import Book
from translation.drift import Problem, problems, stray_files

from precision_recall_book.translation.catalogue import DamagedCatalogue

COMMANDS = {
    "update": "put the current English in the catalogues, and keep outdated text as a draft",
    "status": "count what is left to do in each part",
    "check": "list what is still in English, and fail if a translation is wrong",
}


def main(book: Book, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    meanings = "; ".join(f"{name}: {meaning}" for name, meaning in COMMANDS.items())
    parser.add_argument("command", choices=COMMANDS, help=meanings)
    parser.add_argument("part", nargs="?", default="", help="a piece of a name: 06, glossary")
    parser.add_argument("--strict", action="store_true", help="fail if anything is left to do")
    options = parser.parse_intermixed_args(arguments)
    wanted = Path(options.part).as_posix().split(".")[0]  # so a file's path will do
    parts = [part for part in book.parts if wanted in part or wanted.endswith(f"/{part}")]
    parts = [wanted] if wanted in parts else parts
    if not parts:
        parser.error(f"No part is called {options.part}. Choose from: {', '.join(book.parts)}")

    left: list[Problem] = []
    for language in book.languages:
        for part in parts:
            if options.command == "update":
                book.catalogue(language, part).update(book.messages(part))
            found = problems(book, language, part)
            left += found
            if options.command == "check":
                show(language, found)
            elif found:
                path = book.catalogue_path(language, part).relative_to(book.root)
                print(f"{len(found):4} in {path}")
        if not options.part:
            strays = stray_files(book, language)
            left += strays
            show(language, strays)

    wrong = sum(problem.is_wrong for problem in left)
    summary = f"{wrong} wrong, and {len(left) - wrong} waiting for a translator."
    print(summary if left else "Every translation is current.")
    has_failed = bool(left) if options.strict else wrong > 0
    return int(has_failed and options.command != "update")


def show(language: str, found: list[Problem]) -> None:
    for problem in found:
        state = "WRONG" if problem.is_wrong else "waiting"
        print(f"{state:7} {language}: {problem.place}: {problem.reason}")


if __name__ == "__main__":
    try:
        sys.exit(main(Book(Path(__file__).resolve().parents[2]), sys.argv[1:]))
    except DamagedCatalogue as error:
        sys.exit(str(error))
