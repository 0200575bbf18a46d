"""The command's options and its help."""

import argparse
import re
from pathlib import Path
from typing import Any, NoReturn

from helpers.words.languages import languages, translate_later
from precision_recall_book.assess.words import translate

PROGRAM = "precision-recall-report"
COMPLAINTS = [  # argparse's own, which it has only in English
    translate_later("unrecognized arguments: {0}"),
    translate_later("ambiguous option: {0} could match {1}"),
    translate_later("argument {0}: expected one argument"),
    translate_later("argument {0}: expected at least one argument"),
]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.endswith("required: FILE"):  # an option with several columns may have taken it
            message = translate("Give the file first, and the options after it. See --help.")
        for english in COMPLAINTS:
            if found := re.fullmatch(english.format("(.*)", "(.*)"), message):
                message = translate.find(english).format(*found.groups())
        self.exit(2, f"{self.prog}: {message}\n")


class _Once(argparse.Action):
    """argparse would let a second --goal silently replace the first."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option: str | None = None) -> None:
        if getattr(namespace, self.dest) is not self.default:
            parser.error(translate("{option} can be given only once.", option=option))
        setattr(namespace, self.dest, value)


def language_asked_for() -> str:
    """It is read before the other options, because their help and their refusals are in it."""
    parser = _Parser(prog=PROGRAM, add_help=False)
    parser.add_argument("--language", choices=languages(), default="en")
    return parser.parse_known_args()[0].language


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog=PROGRAM,
        usage=translate("%(prog)s FILE [options]"),
        description=translate(
            "From a file of predictions to a decision: whether the goal is met, which "
            "model is better, and the mistakes to expect. It writes an HTML summary, a workbook of "
            "the mistakes and a JSON file."
        ),
        epilog=translate(
            "Example: %(prog)s payments.csv --score old new --positive fraud --goal recall=0.9"
        ),
        add_help=False,
    )
    parser.register("action", None, _Once)
    add = parser.add_argument_group(translate("positional arguments")).add_argument
    add("file", metavar="FILE", type=Path, help=translate("CSV, TSV, xlsx, JSON or Parquet"))

    add = parser.add_argument_group(translate("options")).add_argument
    add("-h", "--help", action="help", help=translate("show this help message and exit"))
    add(
        "--positive", metavar="LABEL", help=translate("the class to find; scores and goals need it")
    )
    add(
        "--goal",
        help=translate("recall=0.9, precision=0.8, or cost=5 if a miss costs 5 false alarms"),
    )
    add(
        "--out",
        metavar="DIR",
        default=".",
        help=translate("where to write (default: the current folder)"),
    )
    add("--language", choices=languages(), help=translate("of the summary and the messages"))

    about = translate("Usual names are found without help. With no header, give positions from 0.")
    add = parser.add_argument_group(translate("columns"), about).add_argument
    several: dict[str, Any] = {"metavar": "C", "nargs": "+", "action": "extend"}
    add("--truth", metavar="C", help=translate("the true class"))
    add("--predicted", **several, help=translate("the predicted class: a column for each model"))
    add(
        "--score",
        **several,
        help=translate("the score for the positive class: a column for each model"),
    )
    add(
        "--probabilities",
        **several,
        help=translate("one model's probabilities: a column for each class"),
    )
    add(
        "--group",
        metavar="C",
        help=translate("rows that belong together, such as a patient's; or none"),
    )
    add(
        "--segment",
        **several,
        help=translate("compare each value, such as a country, with the rest"),
    )
    add("--id", **several, help=translate("copy to the workbook; a repeated id is a group"))
    add("--count", metavar="C", help=translate("how many cases each row stands for; or none"))

    add = parser.add_argument_group(translate("reading")).add_argument
    add(
        "--threshold",
        metavar="T",
        nargs="+",
        action="extend",
        help=translate("flag scores of T or more"),
    )
    add("--encoding", default="utf-8-sig", help=translate("such as cp1252, cp932 or utf-16"))
    add(
        "--no-quotes",
        dest="quotes",
        action="store_false",
        help=translate("quotation marks are plain text"),
    )
    add(
        "--combinations", action="store_true", help=translate("a value such as bug|ui is one class")
    )
    return parser
