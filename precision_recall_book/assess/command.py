"""The precision-recall-report command."""

import io
import logging
import sys
import textwrap
import time
from pathlib import Path
from typing import Any

from helpers.words.languages import chosen, speaking
from plain_tables.words import Sentence
from precision_recall_book.assess import assess
from precision_recall_book.assess.arguments import language_asked_for, make_parser
from precision_recall_book.assess.assessment import Assessment, output_paths
from precision_recall_book.assess.messages import reworded
from precision_recall_book.assess.words import translate
from precision_recall_book.assess.workbook import MOST_ROWS

PATIENCE = 2  # seconds before the first report of progress, and between reports
COLUMNS = ["truth", "predicted", "score", "probabilities", "group", "segment", "id", "count"]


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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console may lack a label's letters
    with speaking(language_asked_for()):
        _report()


def _report() -> None:
    parser = make_parser()
    options = vars(parser.parse_args())
    file = options.pop("file")
    if (options["truth"] or "").isdecimal():  # the file has no header
        options |= {role: _as_positions(options[role]) for role in COLUMNS}
    log, progress = logging.getLogger(__package__), _Progress()
    log.setLevel(logging.INFO)
    log.addHandler(progress)
    try:
        result = assess(file, **options)
    except (ValueError, OSError) as error:
        cause = error.args[0] if error.args else None
        parser.error(reworded(cause, as_flags=True) if isinstance(cause, Sentence) else str(error))
    except KeyboardInterrupt:
        parser.exit(130, translate("Stopped.") + "\n")
    finally:
        log.removeHandler(progress)
    _show(result, output_paths(options["out"], file.stem))


def _show(result: Assessment, paths: list[Path]) -> None:
    wraps = sys.stdout.isatty() and chosen.language == "en"  # Japanese has no spaces to break at
    for line in str(result).splitlines():
        print(textwrap.fill(line, 80, break_on_hyphens=False) if wraps else line)
    workbook, summary, results = map(str, paths)
    if (wrong := result.to_dict()["wrong_rows"]) > MOST_ROWS:
        sample = {"path": workbook, "most": MOST_ROWS, "wrong": wrong}
        workbook = translate("{path} (an even sample of {most:,} of the {wrong:,} rows)", **sample)
    print()
    print(translate("Summary:  {path}", path=summary))
    print(translate("Mistakes: {path}", path=workbook))
    print(translate("Figures:  {path}", path=results))


def _as_positions(given: Any) -> Any:
    if isinstance(given, list):
        return list(map(_as_positions, given))
    return int(given) if given and given.isdecimal() else given
