"""Run a command, and tell the instructor how it went, in the assignment's language."""

import sys
from argparse import Namespace

from coursework.course.editions import language_of
from coursework.course.folder import Assignment, Course
from coursework.grade import grade
from coursework.notes import CourseError
from coursework.release import new, release
from coursework.words import translate
from helpers.words.languages import speaking


def run(options: Namespace) -> None:
    with speaking(options.language or _stored_language(options)):
        try:
            {"new": _new, "release": _release, "grade": _grade}[options.command](options)
        except CourseError as error:
            sys.exit(translate("Error: {error}", error=error))
        except OSError as error:
            cause = f"{error.strerror or error}" + (f": {error.filename}" if error.filename else "")
            sys.exit(
                translate("Error: {cause}. Mend that, and run the command again.", cause=cause)
            )
        except KeyboardInterrupt:
            stopped = translate("Stopped. Run the same command again to carry on.")
            print(f"\n{stopped}", file=sys.stderr)
            sys.exit(130)


def _stored_language(options: Namespace) -> str:
    try:
        return language_of(Assignment(Course.open(options.course), options.assignment))
    except (CourseError, OSError):  # the command says so itself, if it matters
        return "en"


def _new(options: Namespace) -> None:
    path = new(options.course, options.assignment, options.seed, options.language)
    print(translate("Edit this master in JupyterLab: {path}", path=path))
    print(translate("Then run release, which tries it and writes the students' copy."))


def _release(options: Namespace) -> None:
    path = release(options.course, options.assignment, options.seed, options.language)
    print(translate("Hand out this file: {path}", path=path))
    print(translate("Keep the rest of the course folder private. It holds the solutions."))


def _grade(options: Namespace) -> None:
    rows = grade(
        options.course,
        options.assignment,
        options.submissions,
        options.roster,
        column=options.column,
        is_isolated=not options.no_isolation,
    )
    if any(row.unmarked for row in rows):
        print()
        print(
            translate("To mark, run `jupyter lab` in the folder {folder}.", folder=options.course)
        )
        print(
            translate("Choose Nbgrader, Formgrader, Manual Grading. Afterwards, run grade again.")
        )
