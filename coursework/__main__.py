"""The command line. The commands load slowly, so they are imported only once it is read."""

import argparse
import os
import re
import sys
import sysconfig
from pathlib import Path

from coursework.course import BOOK_ASSIGNMENTS, LANGUAGES


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    # nbgrader runs alembic by name, and this environment may not have been activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        from coursework.commands import run
    except KeyboardInterrupt:
        sys.exit(130)
    run(options)


def _path(text: str) -> Path:
    """Windows leaves a ~ as it is, and so does any shell inside quotes."""
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own fails on an unknown user)


def _seed(text: str) -> str:
    if not re.fullmatch(r"[\w .-]+", text, re.ASCII):
        raise argparse.ArgumentTypeError("use only a to z, digits, spaces, dots and hyphens")
    return text


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m coursework", description="Hand out assignments and grade them."
    )
    commands = parser.add_subparsers(required=True)
    any_name = f"{', '.join(BOOK_ASSIGNMENTS)}, or one of your own"

    def command(name: str, does: str, assignment: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does)
        added.set_defaults(command=name, language=None)
        added.add_argument("assignment", help=assignment)
        added.add_argument(
            "--course", type=_path, required=True, metavar="DIR", help="the course folder"
        )
        return added

    releasing = command("release", "write the notebook to hand out", any_name)
    grading = command("grade", "write the gradebook, feedback and a summary", any_name)
    starting = command("new", "start an assignment of your own", "a name, such as hw4")
    for each in releasing, starting:
        each.add_argument(
            "--seed", type=_seed, help="text that sets a new course's numbers (default: random)"
        )
        each.add_argument(
            "--language",
            choices=LANGUAGES,
            help="of the assignment and its feedback (default: the one that it has, or en)",
        )
    grading.add_argument(
        "submissions",
        type=_path,
        help="a folder of <id>.ipynb files, or a Canvas or Moodle download as a folder or zip",
    )
    grading.add_argument(
        "--roster",
        type=_path,
        metavar="FILE",
        help="Canvas's gradebook export, Moodle's grading worksheet, or a class list (CSV, xlsx)",
    )
    grading.add_argument(
        "--column", metavar="TITLE", help="the assignment in Canvas's export that gets the marks"
    )
    grading.add_argument(
        "--no-isolation",
        action="store_true",
        help="run student code with all of your rights: only for work that you trust",
    )
    return parser


if __name__ == "__main__":
    # A name that the terminal cannot show must not stop the batch.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main()
