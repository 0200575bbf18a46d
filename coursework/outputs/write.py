"""Write every output afresh, and remove those that no longer apply."""

import io
import zipfile
from pathlib import Path

from coursework.course.files import check_writable, file_name, save
from coursework.course.folder import Assignment
from coursework.course.master import Master
from coursework.lms import SYSTEMS
from coursework.lms.records import Import, Roster
from coursework.outputs.exports import import_for
from coursework.outputs.gradebook import as_csv, as_xlsx, gradebook
from coursework.outputs.pages import feedback_notebook, feedback_page, summary_page
from coursework.outputs.rows import Row, tally
from coursework.outputs.sentences import say
from coursework.words import translate


def earlier_outputs(assignment: Assignment) -> set[Path]:
    endings = [".xlsx", ".csv", "-summary.html"]
    endings += [f"-{system}{end}" for system in SYSTEMS for end in (".csv", "-feedback.zip")]
    paths = [*map(assignment.gradebook, endings), *assignment.feedback.glob("*.html")]
    return {path for path in paths if path.exists()}


def write_outputs(
    assignment: Assignment, master: Master, rows: list[Row], roster: Roster, column: str | None
) -> list[str]:
    """Returns the lines that tell the instructor where everything is."""
    table = gradebook(master.questions, rows)
    xlsx, csv, summary = map(assignment.gradebook, (".xlsx", ".csv", "-summary.html"))
    files = {
        xlsx: as_xlsx(table, assignment.name),
        csv: as_csv(table, for_excel=True),
        summary: summary_page(master, rows),
    }
    for row in (row for row in rows if row.case.is_student):
        files[assignment.feedback / f"{file_name(row.student.key)}.html"] = feedback_page(
            master, row
        )
    lines = [
        tally(rows),
        translate("Gradebook: {xlsx} and {csv}", xlsx=xlsx, csv=csv),
        translate("Summary:   {path}", path=summary),
        translate("Feedback:  {path}", path=assignment.feedback),
    ]
    if made := import_for(roster, master, rows, column):
        uploads = {}
        if made.table:
            marks = assignment.gradebook(f"-{roster.system}.csv")
            uploads[marks] = as_csv(made.table, for_excel=False)
        if made.table or made.feedback:
            pages = assignment.gradebook(f"-{roster.system}-feedback.zip")
            uploads[pages] = _feedback_zip(made, master, rows)
        files |= uploads
        system, paths = roster.system.title(), translate(" and ").join(map(str, uploads))
        lines.append(translate("For {system}: {paths}", system=system, paths=paths).rstrip())
        lines += [f"  {say(note)}" for note in made.notes]

    earlier = earlier_outputs(assignment)
    check_writable(earlier)
    for path, data in files.items():
        save(path, data)
    for stale in earlier - set(files):
        stale.unlink()
    return lines


def _feedback_zip(made: Import, master: Master, rows: list[Row]) -> bytes:
    by_student, data = {row.student: row for row in rows}, io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, student in made.feedback.items():
            write = feedback_notebook if name.endswith(".ipynb") else feedback_page
            archive.writestr(name, write(master, by_student[student]))
    return data.getvalue()
