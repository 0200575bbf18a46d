"""The site's zip has all that the chapters need, and nothing from the coursework."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    shutil.unpack_archive(site / "precision-recall-notebooks.zip", folder)
    (only,) = folder.iterdir()
    return only


def test_the_notebooks_are_the_chapters_and_no_others(unpacked):
    chapters = re.findall(r"notebooks/[\w-]+", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
    found = [path.relative_to(unpacked).as_posix() for path in unpacked.rglob("*.ipynb")]
    assert sorted(found) == sorted(f"{chapter}.ipynb" for chapter in chapters)


def test_no_file_holds_an_assignment_solution(unpacked):
    marker = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS)")
    assert marker.search(next(ROOT.glob("coursework/**/hw1.ipynb")).read_bytes())
    files = [path for path in unpacked.rglob("*") if path.is_file()]
    assert [path for path in files if marker.search(path.read_bytes())] == []
    assert not list(unpacked.rglob("coursework"))


def test_links_in_the_chapters_lead_to_files_in_the_zip(unpacked):
    texts = [path.read_text(encoding="utf-8") for path in unpacked.glob("notebooks/*.ipynb")]
    links = set(re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))\)", "".join(texts)))
    assert links
    assert [link for link in links if not (unpacked / "notebooks" / link).is_file()] == []


def test_the_requirements_are_the_versions_that_built_the_site(unpacked):
    pins = dict(line.split("==") for line in (unpacked / "requirements.txt").read_text().split())
    assert {"jupyterlab", "scikit-learn"} <= pins.keys()
    assert pins == {name: version(name) for name in pins}


def test_a_chapter_runs_on_the_helpers_in_the_zip(unpacked):
    folder = unpacked / "notebooks"
    chapter = nbformat.read(folder / "04-iris-report.ipynb", as_version=4)
    chapter.cells.append(nbformat.v4.new_code_cell("import helpers; print(helpers.__path__[0])"))
    NotebookClient(chapter).execute(cwd=folder)
    assert Path(chapter.cells[-1].outputs[0].text.strip()).samefile(folder / "helpers")
