"""The command line. Each command imports its modules only when it runs, as they load slowly."""

import argparse
import os
import re
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path

from coursework.course import BOOK_ASSIGNMENTS
from coursework.notes import CourseError


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    # nbgrader runs alembic by name, and this environment may not have been activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        options.run(options)
    except CourseError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{place}. Mend that, and run the command again.")
    except KeyboardInterrupt:
        print("\nStopped. Run the same command again to carry on.", file=sys.stderr)
        sys.exit(130)


def _new(options: argparse.Namespace) -> None:
    from coursework.release import new

    print("Edit this master in JupyterLab:", new(options.course, options.assignment, options.seed))
    print("Then run release, which tries it and writes the students' copy.")


def _release(options: argparse.Namespace) -> None:
    from coursework.release import release

    print("Hand out this file:", release(options.course, options.assignment, options.seed))
    print("Keep the rest of the course folder private. It holds the solutions.")


def _grade(options: argparse.Namespace) -> None:
    from coursework.grade import grade

    rows = grade(
        options.course,
        options.assignment,
        options.submissions,
        options.roster,
        column=options.column,
        is_isolated=not options.no_isolation,
    )
    if any(row.unmarked for row in rows):
        print(f"\nTo mark, run `jupyter lab` in the folder {options.course}.")
        print("Choose Nbgrader, Formgrader, Manual Grading. Afterwards, run grade again.")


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

    def command(
        name: str, run: Callable[[argparse.Namespace], None], does: str, assignment: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does)
        added.set_defaults(run=run)
        added.add_argument("assignment", help=assignment)
        added.add_argument(
            "--course", type=_path, required=True, metavar="DIR", help="the course folder"
        )
        return added

    releasing = command("release", _release, "write the notebook to hand out", any_name)
    grading = command("grade", _grade, "write the gradebook, feedback and a summary", any_name)
    starting = command("new", _new, "start an assignment of your own", "a name, such as hw4")
    for each in releasing, starting:
        each.add_argument(
            "--seed", type=_seed, help="text that sets a new course's numbers (default: random)"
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
