"""The cases that a model gets wrong, as an Excel workbook. In CSV the id 007 would become 7."""

import logging
import re
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from helpers.words.languages import translate_later
from precision_recall_book.assess.cases import Codes
from precision_recall_book.assess.figures import xml_safe
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.words import say, shown, translate, width

MOST_ROWS = 20_000
LONGEST_CELL = 32_767  # Excel's limit, which counts an emoji as two
# A spreadsheet program drops a zip file's comment when it saves, so this shows an unedited file.
UNEDITED = b"Written by precision-recall-report"
UNITS = {  # what the first column's numbers count
    "Line": translate_later("line"),
    "Row": translate_later("row"),
    "Record": translate_later("record"),
    "Position": translate_later("position"),
}
log = logging.getLogger(__name__)


def write_workbook(findings: Findings, path: Path) -> None:
    wrong = findings.wrong_rows
    # Evenly spread, because the first rows of a sorted file would all be alike.
    listed = wrong[np.linspace(0, len(wrong) - 1, min(len(wrong), MOST_ROWS)).round().astype(int)]
    columns = _columns(findings, listed)

    book = Workbook(write_only=True)
    is_whole = len(listed) == len(wrong)
    part = translate("{part:,} of {whole:,}", part=len(listed), whole=len(wrong))
    sheet = book.create_sheet(translate("Mistakes") if is_whole else part)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(listed) + 1}"
    for place, (name, values) in enumerate(columns, 1):
        longest = max(width(str(value)) for value in [name, *values[:100]])
        sheet.column_dimensions[get_column_letter(place)].width = min(longest + 5, 60)
    header = [_as_text(sheet, _cleaned(name)) for name, _ in columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for done, row in enumerate(zip(*(values for _, values in columns), strict=True)):
        log.info(translate("Writing the mistakes: {done}%", done=100 * done // len(listed)))
        sheet.append([_cell(sheet, value) for value in row])
    book.save(path)
    with ZipFile(path, "a") as archive:
        archive.comment = UNEDITED


def was_edited(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment != UNEDITED
    except BadZipFile:
        return True


def _columns(findings: Findings, rows: Codes) -> list[tuple[str, list[Any]]]:
    reading, thresholds = findings.reading, findings.models.thresholds
    cases, texts = reading.cases.with_thresholds(thresholds.values), reading.texts.iloc[rows]
    classes = np.array(list(map(shown, cases.classes)), dtype=object)
    columns = [(translate(UNITS[str(texts.index.name)]), texts.index.tolist())]
    columns += [(str(name), texts[name].tolist()) for name in texts]
    columns.append((reading.truth, classes[cases.truth[rows]].tolist()))
    for name, said in cases.predictions.items():
        if name in cases.scores:
            columns.append((name, cases.scores[name][rows].tolist()))
        heading = translate("{model} says", model=name) if name in cases.scores else shown(name)
        columns.append((heading, classes[said[rows]].tolist()))
    if len(cases.predictions) > 1:
        is_wrong = np.array(
            [said[rows] != cases.truth[rows] for said in cases.predictions.values()]
        )
        names = np.array(list(map(shown, cases.predictions)), dtype=object)
        wrong = [say("list.comma").join(names[flags]) for flags in is_wrong.T]
        columns.append((translate("wrong models"), wrong))
    if reading.count:
        columns.append((reading.count, cases.counts[rows].tolist()))
    if thresholds.checking is not None:
        judged = thresholds.checking[rows] / cases.counts[rows]
        uses = {0: translate("choose the threshold"), 1: translate("judge the threshold")}
        both = translate("choose and judge the threshold")
        columns.append((translate("used to"), [uses.get(share, both) for share in judged]))
    return columns


def _cell(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _cleaned(value)
    return _as_text(sheet, text) if text.startswith(("=", "#")) else text


def _as_text(sheet: Any, text: str) -> Any:
    """openpyxl would take =1+1 for a formula, and #N/A for an error."""
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    return cell


@lru_cache(maxsize=1024)
def _cleaned(text: str) -> str:
    """Excel reads _x0041_ as the letter A unless its first underscore is escaped."""
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", xml_safe(text))
    return text.encode("utf-16")[: 2 * LONGEST_CELL].decode("utf-16", "ignore")
