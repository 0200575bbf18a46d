"""Each edition's zip has all that the chapters need, and nothing from the coursework."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(site, edition, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    shutil.unpack_archive(site / edition / "precision-recall-notebooks.zip", folder)
    (only,) = folder.iterdir()
    return only


def test_the_notebooks_are_the_chapters_and_no_others(unpacked):
    chapters = re.findall(r"notebooks/[\w-]+", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
    found = [path.relative_to(unpacked).as_posix() for path in unpacked.glob("notebooks/*.ipynb")]
    assert sorted(found) == sorted(f"{chapter}.ipynb" for chapter in chapters)


def test_no_file_holds_an_assignment_solution(unpacked):
    marker = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS)")
    assert marker.search(next(ROOT.glob("coursework/**/hw1.ipynb")).read_bytes())
    files = [path for path in unpacked.rglob("*") if path.is_file()]
    guide = unpacked / "book/your-own-assignment.ipynb"  # it teaches the markers
    assert [path for path in files if marker.search(path.read_bytes())] == [guide]
    shown = BeautifulSoup(prose(guide), "html.parser").text
    for master in ROOT.glob("coursework/masters/hw*.ipynb"):
        code = "\n".join(cell.source for cell in nbformat.read(master, as_version=4).cells)
        solutions = re.findall(r"BEGIN SOLUTION\n(.*)", code)
        assert solutions and [line for line in solutions if line in shown] == []
    assert not list(unpacked.rglob("coursework"))


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_every_link_leads_to_a_notebook_in_the_zip(unpacked):
    link = re.compile(r"""(?:\]\(|href=")(?!http|#)([^)"#]+)""")
    targets = {
        (path.parent / target).resolve()
        for path in unpacked.rglob("*.ipynb")
        for target in link.findall(prose(path))
    }
    assert unpacked.resolve() / "book/glossary.ipynb" in targets
    assert [path for path in targets if path.suffix != ".ipynb" or not path.is_file()] == []


def test_the_other_pages_need_nothing_that_jupyter_lacks(unpacked):
    pages = {path.stem: prose(path) for path in unpacked.glob("book/*.ipynb")}
    assert pages.keys() == {
        path.stem for path in [*ROOT.glob("book/*.md"), *ROOT.glob("book/*.ipynb")]
    }
    assert not re.search(r"```|\{term\}|<math|<script", "".join(pages.values()))
    assert "<dt" in pages["glossary"] and "wilson_interval" in pages["reference"]


def test_every_notebook_opens_without_asking_for_a_kernel(unpacked):
    notebooks = [nbformat.read(path, as_version=4) for path in unpacked.rglob("*.ipynb")]
    assert {notebook.metadata.kernelspec.name for notebook in notebooks} == {"python3"}


def test_the_requirements_are_the_versions_that_built_the_site(unpacked):
    option, *lines = (unpacked / "requirements.txt").read_text().split()
    pins = dict(line.split("==") for line in lines)
    assert option == "--prefer-binary"
    assert {"jupyterlab", "scikit-learn"} <= pins.keys()
    assert pins == {name: version(name) for name in pins}


@pytest.mark.parametrize(
    "name, package",
    [("04-iris-report", "helpers"), ("10-your-own-predictions", "precision_recall_book")],
)
def test_a_chapter_runs_on_the_code_in_the_zip(unpacked, monkeypatch, name, package):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    folder = unpacked / "notebooks"
    chapter = nbformat.read(folder / f"{name}.ipynb", as_version=4)
    chapter.cells.append(nbformat.v4.new_code_cell(f"import {package} as p; print(p.__path__[0])"))
    NotebookClient(chapter).execute(cwd=folder)
    assert Path(chapter.cells[-1].outputs[0].text.strip()).samefile(folder / package)
