"""Start an assignment of one's own, and hand one out."""

import json
import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from coursework.course import BOOK_ASSIGNMENTS, MASTERS
from coursework.course.editions import Edition, language_of, save_language
from coursework.course.files import digest, load_notebook, notebook_bytes, save, save_notebook
from coursework.course.folder import Assignment, Course
from coursework.course.handout import COVERED_IN
from coursework.course.master import Master, with_seed
from coursework.imports import check_imports, not_carried
from coursework.ledger.formgrader import register
from coursework.marking.isolation import NoIsolation, isolation, unconfined
from coursework.migration import migrate
from coursework.notes import CourseError
from coursework.outputs.sections import section_name
from coursework.trial import try_master
from coursework.words import translate
from helpers.words.languages import speaking
from precision_recall_book.translation.messages import Message
from precision_recall_book.translation.notebook import translate_notebook


def new(root: Path, name: str, seed: str | None = None, language: str | None = None) -> Path:
    """Start a master from the template, and return its path."""
    assignment, language = Assignment(Course.open_or_plan(root, seed), name), language or "en"
    with speaking(language):
        _check_name(assignment)
        notebook = with_seed(_template(language), assignment.course.seed)
        for cell in notebook.cells:
            cell.source, cell.id = cell.source.replace("NAME", name), cell.id.replace("NAME", name)
            cell.metadata.nbgrader.grade_id = cell.id
        with assignment.course.locked():
            save_language(assignment, language)
            save_notebook(assignment.master, notebook)
    return assignment.master


def release(root: Path, name: str, seed: str | None = None, language: str | None = None) -> Path:
    """Write the students' copy, and return its path.

    The course keeps its own copy of one of the book's masters and of its catalogues, and uses only
    those from then on. Without a `language`, the assignment keeps the one that it has.
    """
    assignment = Assignment(Course.open_or_plan(root, seed), name)
    language = language or language_of(assignment)
    with speaking(language):
        master = _master(assignment, language)
        check_imports(master)
        with ExitStack() as stack:
            try:
                access = stack.enter_context(isolation([root]))
            except NoIsolation:
                access = unconfined()  # only the instructor's own code is run
            try_master(master, access)
        untranslated = master.untranslated
        with assignment.course.locked():
            _store(assignment, master, untranslated)
        for remark in _remarks(assignment, master, untranslated):
            print(remark)
    return assignment.released


def _check_name(assignment: Assignment) -> None:
    name = assignment.name
    if not re.fullmatch(r"[\w-]+", name, re.ASCII):  # it becomes part of each cell's ID
        raise CourseError(
            translate(
                "{name} cannot be the name. Use a to z, digits and hyphens, as in hw4.", name=name
            )
        )
    if assignment.master.exists():
        raise CourseError(
            translate(
                "{master} exists already. Edit it, or choose another name.",
                master=assignment.master,
            )
        )
    if name in BOOK_ASSIGNMENTS:
        raise CourseError(
            translate("{name} is one of the book's assignments. Choose another name.", name=name)
        )


def _template(language: str) -> NotebookNode:
    """Its author goes on in this language, so the copy is translated and needs no catalogue."""
    edition = Edition.read(language, MASTERS / f"template.{language}.po")
    template = load_notebook(MASTERS / "template.ipynb")
    notebook = nbformat.reads(translate_notebook(json.dumps(template), edition), as_version=4)
    for cell in notebook.cells:
        cell.source = COVERED_IN.sub(lambda m: m[0].replace(m[2], section_name(m[2])), cell.source)
    return notebook


def _master(assignment: Assignment, language: str) -> Master:
    name = assignment.name
    if assignment.master.exists():
        return Master.load(assignment, language)
    if name in BOOK_ASSIGNMENTS:
        return Master(assignment, load_notebook(MASTERS / f"{name}.ipynb"), language=language)
    raise CourseError(
        translate(
            "{name} is not one of the book's assignments ({known}), and there is no {master}. "
            "To start your own, run: new {name}",
            name=name,
            known=", ".join(BOOK_ASSIGNMENTS),
            master=assignment.master,
        )
    )


def _store(assignment: Assignment, master: Master, untranslated: list[Message]) -> None:
    migrate(assignment.course)
    register(assignment, master)
    for edition in master.editions.values():
        edition.keep(assignment, untranslated if edition is master.edition else [])
    save_language(assignment, master.edition.language)
    if not assignment.master.exists():
        save_notebook(assignment.master, master.notebook)
    handout = notebook_bytes(master.to_hand_out())
    # Keep the old handout, so that its text is not mistaken for something a student typed.
    if assignment.released.exists() and (old := assignment.released.read_bytes()) != handout:
        save(assignment.earlier_releases / f"{digest(old)}.ipynb", old)
    save(assignment.released, handout)


def _remarks(assignment: Assignment, master: Master, untranslated: list[Message]) -> Iterator[str]:
    if untranslated:
        yield translate(
            "Passages with no translation, which stay in English: {count}. To translate them, fill "
            "in their entries in {catalogue}, and run release again.",
            count=len(untranslated),
            catalogue=assignment.catalogue(master.edition.language),
        )
    if libraries := not_carried(master):
        yield translate(
            "{name} imports {libraries}, which the handout does not carry. Check that your "
            "students' host has each one, or tell them what to install.",
            name=assignment.name,
            libraries=", ".join(libraries),
        )
