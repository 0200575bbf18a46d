"""The cases that a model gets wrong, as an Excel workbook. In CSV the id 007 would become 7."""

import logging
import re
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from precision_recall_book.assess.cases import Codes
from precision_recall_book.assess.figures import xml_safe
from precision_recall_book.assess.findings import Findings

MOST_ROWS = 20_000
LONGEST_CELL = 32_767  # Excel's limit, which counts an emoji as two
# A spreadsheet program drops a zip file's comment when it saves, so this shows an unedited file.
UNEDITED = b"Written by precision-recall-report"
log = logging.getLogger(__name__)


def write_workbook(findings: Findings, path: Path) -> None:
    cases = findings.reading.cases.with_thresholds(findings.models.thresholds.values)
    wrong = np.flatnonzero(np.any([said != cases.truth for said in cases.predictions.values()], 0))
    # Evenly spread, because the first rows of a sorted file would all be alike.
    listed = wrong[np.linspace(0, len(wrong) - 1, min(len(wrong), MOST_ROWS)).round().astype(int)]
    columns = _columns(findings, listed)

    book = Workbook(write_only=True)
    is_whole = len(listed) == len(wrong)
    sheet = book.create_sheet("Mistakes" if is_whole else f"{len(listed):,} of {len(wrong):,}")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(listed) + 1}"
    for place, (name, values) in enumerate(columns, 1):
        longest = max(len(str(value)) for value in [name, *values[:100]])
        sheet.column_dimensions[get_column_letter(place)].width = min(longest + 5, 60)
    header = [_text(sheet, name) for name, _ in columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for done, row in enumerate(zip(*(values for _, values in columns), strict=True)):
        log.info("Writing the mistakes: %d of %d", done, len(listed))
        sheet.append([_text(sheet, value) if isinstance(value, str) else value for value in row])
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
    classes = np.array(cases.classes, dtype=object)
    columns = [(str(texts.index.name).lower(), texts.index.tolist())]
    columns += [(str(name), texts[name].tolist()) for name in texts]
    columns.append((reading.truth, classes[cases.truth[rows]].tolist()))
    for name, said in cases.predictions.items():
        if name in cases.scores:
            columns.append((name, cases.scores[name][rows].tolist()))
        columns.append((name + " says" * (name in cases.scores), classes[said[rows]].tolist()))
    if len(cases.predictions) > 1:
        is_wrong = np.array(
            [said[rows] != cases.truth[rows] for said in cases.predictions.values()]
        )
        names = np.array(list(cases.predictions), dtype=object)
        columns.append(("wrong models", [", ".join(names[flags]) for flags in is_wrong.T]))
    if reading.count:
        columns.append((reading.count, cases.counts[rows].tolist()))
    if thresholds.checking is not None:
        columns.append(("cases in the checking half", thresholds.checking[rows].tolist()))
    return columns


def _text(sheet: Any, text: str) -> Any:
    """A cell that is never taken for a formula, a number or an error."""
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", xml_safe(text))  # Excel's own escapes
    cell = WriteOnlyCell(
        sheet, text.encode("utf-16")[: 2 * LONGEST_CELL].decode("utf-16", "ignore")
    )
    cell.data_type = "s"
    return cell
