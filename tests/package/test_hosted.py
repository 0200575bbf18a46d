"""The folded cell, run in this process. .ci/try_hosted.py runs it on a real, bare host."""

import base64
import io
import json
import re
import shutil
import sys
import tempfile
import zlib
from pathlib import Path

import nbformat
import pytest
from fontTools.ttLib import TTFont
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from precision_recall_book.hosted import (
    FONT,
    PACKAGES,
    book_files,
    with_book_code,
    without_book_code,
)

COUNT = "from helpers import Counts\n\nrecall = float(Counts(tp=3, fp=0, fn=1, tn=0).recall)"


def carrying(code=COUNT):
    return with_book_code(new_notebook(cells=[new_markdown_cell("# Title"), new_code_cell(code)]))


def carried(notebook):
    packed = re.search(r'packed_book_code = "(.*)"', notebook.cells[1].source)[1]
    texts, fonts = json.loads(zlib.decompress(base64.b64decode(packed)))
    return texts | fonts


def run(*sources):
    namespace = {}
    for source in sources:
        exec(source, namespace)
    return namespace


@pytest.fixture(scope="module")
def cells():
    """The folded cell, and the notebook's own first cell."""
    return [cell.source for cell in carrying().cells[1:]]


@pytest.fixture
def host(tmp_path, monkeypatch):
    """An empty working folder, in a Python that can no longer find the book."""

    def forget_the_book():
        names = [name for name in sys.modules if name.partition(".")[0] in PACKAGES]
        return {name: sys.modules.pop(name) for name in names}

    (folder := tmp_path / "ノート 1").mkdir()
    libraries = [entry for entry in sys.path if not Path(entry, "helpers").exists()]
    monkeypatch.setattr(sys, "path", [str(folder), *libraries])
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(folder)
    imported = forget_the_book()
    yield folder
    forget_the_book()
    sys.modules.update(imported)


def test_the_cell_is_folded_for_colab_and_jupyterlab_and_is_always_the_same(cells):
    notebook = carrying()
    nbformat.validate(notebook)
    assert notebook.cells[1].source == cells[0] and cells[0].startswith("#@title ")
    assert notebook.cells[1].metadata == {"cellView": "form", "jupyter": {"source_hidden": True}}


def test_only_the_packages_that_are_needed_are_carried():
    plain, tool = carried(carrying()), carried(carrying("import precision_recall_book.assess"))
    assert {name.split("/")[0] for name in plain} == {"helpers", "plain_tables"}
    assert {name.split("/")[1] for name in tool.keys() - plain} == {"__init__.py", "assess"}
    assert not re.search("BEGIN SOLUTION|HIDDEN TESTS|mark_with", json.dumps(tool))


def test_it_runs_twice_and_leaves_no_files_and_no_names(cells, host):
    assert run(cells[0]).keys() == {"__builtins__", "load_book_code"}
    first = sys.modules["helpers"]
    assert run(*cells)["recall"] == 0.75
    assert sys.modules["helpers"] is first and not list(host.iterdir())


@pytest.mark.parametrize("other", ["", "helpers.py", "helpers/__init__.py", "helpers/notes.txt"])
def test_whoever_skips_it_is_told_and_can_carry_on_even_beside_other_helpers(cells, host, other):
    if other:
        (host / other).parent.mkdir(exist_ok=True)
        (host / other).write_text("mine = 1")
    with pytest.raises(ImportError, match="First run the folded cell"):
        run(cells[1])
    assert run(*cells)["recall"] == 0.75
    assert not other or (host / other).read_text() == "mine = 1"


def test_an_edit_to_the_books_own_folder_counts(cells, request):
    files, host = book_files(), request.getfixturevalue("host")
    for name, path in files.items():
        (host / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, host / name)
    with (host / "helpers/__init__.py").open("a") as file:
        file.write("edited = True")
    assert run(cells[0], "from helpers import edited")["edited"]


def test_a_damaged_cell_says_what_to_do(cells, host):
    with pytest.raises(RuntimeError, match="Copy it from a new download"):
        run(cells[0][:2000] + cells[0][2100:])


@pytest.mark.parametrize(
    "own",
    [
        "def f():\n    # no need for load_book_code here\n    return 1",
        "Sorry, load_book_code() failed at first. I disagree, because\n\n  - it hides the misses",
        "load_book_code() gave me an error.",
        "#   tp = 3, says packed_book_code\n\ntp = 4",
        "    import json\n    tp = 4",
    ],
)
def test_a_students_lines_stay_even_if_they_resemble_the_cell(cells, own):
    for source in own, f"{own}\n{cells[0]}", f"{cells[0]}\n{own}":
        assert without_book_code(source) == own


@pytest.mark.parametrize("own", ["try:\n    {}\nexcept NameError:\n    tp = 4", "{}; tp = 4"])
def test_a_students_own_call_does_nothing_and_breaks_nothing(own):
    assert without_book_code(own.format("load_book_code()")) == own.format("pass")


@pytest.mark.parametrize("top", ["", "%%time\n", "#@title Set-up\n# Run this.\n"])
def test_the_reminder_goes_below_a_magic_or_a_title_and_comes_out_again(top):
    source = carrying(top + COUNT).cells[2].source
    assert source.startswith(f"{top}try:")
    assert without_book_code(source) == top + COUNT


IN_JAPANESE = 'from helpers import use_language\n\nuse_language("ja")\n'


@pytest.fixture(scope="module")
def japanese_cells(needs_translation):
    needs_translation("precision_recall_book/hosted")
    return [cell.source for cell in carrying(IN_JAPANESE + COUNT).cells[1:]]


def test_a_japanese_cell_runs_and_comes_out_again(japanese_cells, host):
    (loader, own), code = japanese_cells, IN_JAPANESE + COUNT
    assert "本のコードを読み込む" in loader and "本のコードを読み込む" in own
    assert run(loader, own)["recall"] == 0.75
    assert (without_book_code(loader).strip(), without_book_code(own)) == ("", code)
    assert without_book_code(loader[loader.index("    import atexit") :]).strip() == ""


@pytest.mark.parametrize("imports", ["import helpers.plots", "from helpers import Ratio, plots"])
def test_only_japanese_figures_bring_a_font_and_it_has_their_letters(imports):
    drawing = f'{imports}\ntitle = "鰯の数"'
    assert FONT not in carried(carrying(drawing)) | carried(carrying(IN_JAPANESE))
    font = base64.b64decode(carried(carrying(IN_JAPANESE + drawing))[FONT])
    letters = set(map(chr, TTFont(io.BytesIO(font)).getBestCmap()))
    assert set("鰯の数再現率") <= letters and "鯖" not in letters
