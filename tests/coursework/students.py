"""Made-up students, for the tests and the benchmark."""

import ast
import contextlib
import csv
import io
import json
import re
from unittest import mock

import nbformat
from nbgrader.api import Gradebook

from coursework.course import MASTERS
from coursework.course.editions import Edition
from coursework.course.files import file_name, load_notebook, save_notebook
from coursework.course.folder import Assignment
from coursework.course.master import Master, is_test
from coursework.intake.cells import UNTOUCHED
from coursework.kernel.answers import Namespace
from coursework.kernel.messages import Access, CellOutput, CellResult
from coursework.marking.hidden_tests import HiddenTests
from coursework.outputs.sentences import say_finding
from helpers.words.languages import speaking

SEED = "tests"
ENGLISH = Edition.read("en", MASTERS / "none")


def cell(notebook, ending):
    return next(cell for cell in notebook.cells if cell.id.endswith(f"-{ending}"))


def own_cells(notebook):
    """A handout's cells, apart from the one that carries the book's code."""
    return [cell for cell in notebook.cells if cell.id != "book-code"]


def run(source, namespace):
    """Run a cell in this process."""
    with contextlib.redirect_stdout(io.StringIO()), speaking("en"):  # a cell may choose another
        exec(source, namespace)


def new_namespace():
    return {"__name__": "__main__", "display": lambda _: None}


class KernelHere(Namespace):
    """Stands in for a kernel: the same cells run in this process, with no limits."""

    def __init__(self):
        super().__init__(new_namespace())

    def run(self, cell):
        before, errors = dict(self._variables) if cell.keeps_values else {}, []
        try:
            statements = ast.parse(cell.code).body
        except SyntaxError as error:
            return CellResult([CellOutput(f"SyntaxError: {error}\n")], "SyntaxError")
        for statement in statements:
            try:
                run(compile(ast.Module([statement], []), "<cell>", "exec"), self._variables)
            except Exception as error:
                errors.append(error)
                if cell.stops_at_error:
                    break
        self._variables.update(before)
        shown = [CellOutput(f"{type(error).__name__}: {error}\n") for error in errors]
        return CellResult(shown, type(errors[0]).__name__ if errors else "")


@contextlib.contextmanager
def without_kernels():
    def no_isolation(_):
        return contextlib.nullcontext(Access([], []))

    with (
        mock.patch(
            "coursework.marking.run.start_kernel", lambda _: contextlib.nullcontext(KernelHere())
        ),
        mock.patch("coursework.grade.isolation", no_isolation),
        mock.patch("coursework.release.isolation", no_isolation),
    ):
        yield


def master_of(course, name="hw1"):
    return Master.load(Assignment.open(course, name))


@contextlib.contextmanager
def editing(course, name="hw1"):
    """The course's own master, which is saved afterwards."""
    path = course / "source" / name / f"{name}.ipynb"
    yield (notebook := load_notebook(path))
    save_notebook(path, notebook)


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


def solved(course, name, student_id):
    """The released notebook with right answers: numbers typed in, as if worked out on paper."""
    assignment = Assignment.open(course, name)
    notebook, namespace = load_notebook(assignment.released), new_namespace()
    for given, full in zip(
        own_cells(notebook), load_notebook(assignment.master).cells, strict=True
    ):
        if given.id.endswith("-id"):
            given.source = full.source = given.source.replace('""', f'"{student_id}"')
        if full.cell_type == "code" and not is_test(full):
            run(full.source, namespace)
        if "return ..." in given.source or given.source in UNTOUCHED:
            given.source = re.sub(r" *### .*\n|\n +return \.\.\.", "", full.source)
        elif given.id.endswith("-answer"):
            given.source = re.sub(
                r"(\w+) = \.\.\.", lambda m: f"{m[1]} = {namespace[m[1]]:.3f}", given.source
            )
    return notebook


def hidden_results(master, notebook, student_id):
    """Each question's finished Check, without a kernel."""
    namespace, results = new_namespace(), {}
    tests, questions = HiddenTests(master, student_id, True), {q.cell: q for q in master.questions}
    for handed, full in zip(own_cells(notebook), master.cells.values(), strict=True):
        if is_test(full):
            results[full.id[4:]] = tests.run(questions[full.id], Namespace(namespace))
        elif handed.cell_type == "code":
            run(handed.source, namespace)
    return results


def hints_of(result):
    return [say_finding(finding, ENGLISH) for finding in result.findings]


def as_saved(notebook):
    """Make a notebook say that every cell ran without an error."""
    for number, each in enumerate((c for c in notebook.cells if c.cell_type == "code"), start=1):
        each.execution_count = number
    return notebook


def as_colab_saves(notebook):
    """Format 4.0, in which a cell's id is in its metadata and its text is a list of lines."""
    saved = json.loads(json.dumps(notebook))
    for each in saved["cells"]:
        each["metadata"]["id"] = each.pop("id")
        each["source"] = each["source"].splitlines(keepends=True)
    metadata = {"colab": {"provenance": []}, "kernelspec": {"name": "python3"}}
    return saved | {"nbformat_minor": 0, "metadata": metadata}


def hand_in(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def add_code(notebook, after, source):
    position = notebook.cells.index(cell(notebook, after)) + 1
    notebook.cells.insert(position, nbformat.v4.new_code_cell(source))


@contextlib.contextmanager
def formgrader(course, name="hw1"):
    """The rows that Formgrader lists, by the student id that it shows."""
    with Gradebook(Assignment.open(course, name).course.database_url) as gradebook:
        rows = gradebook.notebook_submissions(name, name)
        by_id = {row.student.last_name: row for row in rows}
        assert len(by_id) == len(rows)
        yield by_id
        gradebook.db.commit()


def mark_by_hand(course, student_id, score, comment=None, question="q7", name="hw1"):
    """What Formgrader does when someone types a mark, or presses Resolve."""
    with formgrader(course, name) as rows:
        grade = next(g for g in rows[student_id].grades if g.name == f"{name}-{question}")
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment is not None:
            box = next(c for c in rows[student_id].comments if c.name.startswith(grade.name))
            box.manual_comment = comment


def feedback(course, student_id, name="hw1"):
    return (course / "feedback" / name / f"{file_name(student_id)}.html").read_text("utf-8")


def gradebook_rows(course, name="hw1"):
    with (course / "gradebook" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student_id"]: row for row in csv.DictReader(file)}
