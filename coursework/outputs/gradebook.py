"""The gradebook, and any table as a CSV or xlsx file in which text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

import openpyxl

from coursework.course.questions import Question
from coursework.lms.records import Cell
from coursework.outputs.rows import Row

NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")

Table = Sequence[Sequence[Cell]]


def gradebook(questions: list[Question], rows: list[Row]) -> Table:
    columns: list[list[Cell]] = [["student_id", *(row.student.student_id for row in rows)]]
    for number, question in enumerate(questions):
        scores = [row.answers[number].mark.score if row.answers else None for row in rows]
        columns.append([question.column, *scores])
    columns += [["total", *(row.total for row in rows)], ["status", *(row.status for row in rows)]]
    optional = {"name": [row.student.name for row in rows], "comments": list(map(_comments, rows))}
    columns += [[heading, *cells] for heading, cells in optional.items() if any(cells)]
    return list(zip(*columns, strict=True))


def _comments(row: Row) -> str:
    return "\n".join(f"{a.question.column}: {said}" for a in row.answers for said in a.comments)


def as_csv(table: Table, for_excel: bool) -> bytes:
    text = io.StringIO()
    # CSV cannot say "this is text". The apostrophe stops a spreadsheet from running a formula.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if for_excel else csv.QUOTE_MINIMAL).writerows(
        [re.sub(r"^(?=[=+@]|-.)", "'", cell) if isinstance(cell, str) else cell for cell in line]
        for line in _printable(table)
    )
    # The byte order mark tells Excel the encoding.
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def as_xlsx(table: Table, title: str) -> bytes:
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.title, sheet.freeze_panes = title, "B2"
    for line in _printable(table):
        sheet.append(line)
    for column in sheet.columns:
        longest = max(_width(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(longest + 3, 80)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with =
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def _printable(table: Table) -> Table:
    def plain(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return NOT_IN_XML.sub("?", cell)
        return int(cell) if cell is not None and cell % 1 == 0 else cell

    return [list(map(plain, line)) for line in table]
