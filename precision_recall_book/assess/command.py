"""The precision-recall-report command."""

import argparse
import io
import logging
import sys
import textwrap
import time
from pathlib import Path
from typing import Any, NoReturn

from plain_tables.words import Sentence
from precision_recall_book.assess import assess
from precision_recall_book.assess.assessment import output_paths
from precision_recall_book.assess.messages import reworded
from precision_recall_book.assess.workbook import MOST_ROWS

PATIENCE = 2  # seconds before the first report of progress, and between reports
COLUMNS = ["truth", "predicted", "score", "probabilities", "group", "segment", "id", "count"]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.endswith("required: FILE"):  # an option with several columns may have taken it
            message = "Give the file first, and the options after it. See --help."
        self.exit(2, f"{self.prog}: {message}\n")


class _Once(argparse.Action):
    """argparse would let a second --goal silently replace the first."""

    def __call__(self, parser: Any, namespace: Any, value: Any, option: str | None = None) -> None:
        if getattr(namespace, self.dest) is not self.default:
            parser.error(f"{option} can be given only once.")
        setattr(namespace, self.dest, value)


class _Progress(logging.Handler):
    """Quick work shows nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.last = time.monotonic()

    def emit(self, record: logging.LogRecord) -> None:
        if time.monotonic() - self.last >= PATIENCE:
            print(f"{record.getMessage()} ...", file=sys.stderr, flush=True)
            self.last = time.monotonic()


def main() -> None:
    parser = _parser()
    options = vars(parser.parse_args())
    file = options.pop("file")
    if (options["truth"] or "").isdecimal():  # the file has no header
        options |= {role: _as_positions(options[role]) for role in COLUMNS}
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console may lack a label's letters
    log, progress = logging.getLogger(__package__), _Progress()
    log.setLevel(logging.INFO)
    log.addHandler(progress)
    try:
        result = assess(file, **options)
    except (ValueError, OSError) as error:
        cause = error.args[0] if error.args else None
        parser.error(reworded(cause, as_flags=True) if isinstance(cause, Sentence) else str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped.\n")
    finally:
        log.removeHandler(progress)
    workbook, summary, results = output_paths(options["out"], file.stem)
    wrong = result.to_dict()["wrong_rows"]
    part = f" (an even sample of {MOST_ROWS:,} of the {wrong:,} rows)" * (wrong > MOST_ROWS)
    for line in str(result).splitlines():
        print(textwrap.fill(line, 80, break_on_hyphens=False) if sys.stdout.isatty() else line)
    print(f"\nSummary:  {summary}\nMistakes: {workbook}{part}\nFigures:  {results}")


def _as_positions(given: Any) -> Any:
    if isinstance(given, list):
        return list(map(_as_positions, given))
    return int(given) if given and given.isdecimal() else given


def _parser() -> _Parser:
    parser = _Parser(
        prog="precision-recall-report",
        usage="%(prog)s FILE [options]",
        description="From a file of predictions to a decision: whether the goal is met, which "
        "model is better, and the mistakes to expect. It writes an HTML summary, a workbook of "
        "the mistakes and a JSON file.",
        epilog="Example: %(prog)s payments.csv --score old new --positive fraud --goal recall=0.9",
    )
    parser.register("action", None, _Once)
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="CSV, TSV, xlsx, JSON or Parquet")
    add("--positive", metavar="LABEL", help="the class to find; scores and goals need it")
    add("--goal", help="recall=0.9, precision=0.8, or cost=5 if a miss costs 5 false alarms")
    add("--out", metavar="DIR", default=".", help="where to write (default: the current folder)")

    about = "Usual names are found without help. With no header, give positions from 0."
    add = parser.add_argument_group("columns", about).add_argument
    several: dict[str, Any] = {"metavar": "C", "nargs": "+", "action": "extend"}
    add("--truth", metavar="C", help="the true class")
    add("--predicted", **several, help="the predicted class: a column for each model")
    add("--score", **several, help="the score for the positive class: a column for each model")
    add("--probabilities", **several, help="one model's probabilities: a column for each class")
    add("--group", metavar="C", help="rows that belong together, such as a patient's; or none")
    add("--segment", **several, help="compare each value, such as a country, with the rest")
    add("--id", **several, help="copy to the workbook; a repeated id is a group")
    add("--count", metavar="C", help="how many cases each row stands for; or none")

    add = parser.add_argument_group("reading").add_argument
    add("--threshold", metavar="T", nargs="+", action="extend", help="flag scores of T or more")
    add("--encoding", default="utf-8-sig", help="such as cp1252, cp932 or utf-16")
    add("--no-quotes", dest="quotes", action="store_false", help="quotation marks are plain text")
    add("--combinations", action="store_true", help="a value such as bug|ui is one class")
    return parser
