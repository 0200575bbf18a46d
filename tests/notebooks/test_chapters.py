"""What nbval cannot see: unrun cells, alt text, and the parts that every chapter must have."""

import re
from itertools import pairwise
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
CORE = sorted((ROOT / "notebooks").glob("0[1-5]-*.ipynb"))
FOR_CODERS = r'<div class="(about-code|notebook-only|site-only).*?</div>'


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def test_every_notebook_is_in_the_contents():
    parts = yaml.safe_load((ROOT / "_toc.yml").read_text())["parts"]
    listed = {entry["file"] for part in parts for entry in part["chapters"]}
    notebooks = {f"notebooks/{path.stem}" for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert len(notebooks) >= 10
    assert notebooks <= listed


def test_every_cell_was_run_once_and_in_order(notebook):
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1))


def test_outputs_hold_no_error_warning_script_or_local_path(notebook):
    for output in (output for cell in code_cells(notebook) for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        text = output.get("text", "") + data.get("text/plain", "") + data.get("text/html", "")
        assert not re.search(r"<script|site-packages|/tmp/|<Axes| at 0x", text)


def test_no_print_out_is_stored_in_pieces(notebook):
    for cell in code_cells(notebook):
        assert ("stream", "stream") not in pairwise(output.output_type for output in cell.outputs)


def test_every_figure_has_its_own_alt_text(notebook):
    for cell in code_cells(notebook):
        figures = sum("image/png" in output.get("data", {}) for output in cell.outputs)
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        assert figures == (len(alt.split()) >= 10), cell.source


def test_there_are_three_or_more_exercises_each_with_a_folded_solution(chapter):
    _, section = prose(chapter).split("\n## Exercises\n")
    exercises = re.split(r"^\*\*\d+\.\*\*", section, flags=re.MULTILINE)[1:]
    assert len(exercises) >= 3
    assert all(exercise.count('<details class="solution">') == 1 for exercise in exercises)


def test_a_quick_check_has_one_right_option_and_feedback_for_each_wrong_one(chapter):
    checks = re.findall(r'<div class="quick-check">(.*?)</div>', prose(chapter), re.DOTALL)
    assert checks
    for check in checks:
        feedback = re.findall(r"\*\*Not quite\.\*\* (.{20,})", check)
        assert check.count("**Right.**") == 1
        assert len(set(feedback)) == check.count("<details>") - 1 >= 2


def test_prose_avoids_syntax_that_jupyterlab_shows_raw(notebook):
    assert not re.search(r"```\{|:::|\{\w+\}`", prose(notebook))


def test_a_link_to_a_chapter_names_the_right_number(notebook):
    for number, target in re.findall(r"\[[Cc]hapter (\d+)\]\((.*?)\)", prose(notebook)):
        assert Path(target).name.startswith(f"{int(number):02}-")
        assert (ROOT / "notebooks" / target).exists()


def test_prose_never_tells_a_reader_where_they_are(notebook):
    """A sentence for one kind of reader is marked, so that the other kind never sees it."""
    assert not re.search(r"on the (web)?site|in a notebook", prose(notebook), re.IGNORECASE)
    # JupyterLab drops a `hidden` that has no value.
    assert not re.search('site-only"(?! hidden="hidden")', prose(notebook))


@pytest.mark.parametrize("chapter", CORE, indirect=True)
def test_a_core_chapter_gives_its_answer_before_its_first_figure(chapter):
    (answer,) = re.findall(r"^> \*\*In short\.\*\* (.*)", chapter.cells[0].source, re.MULTILINE)
    assert len(answer.split()) <= 40


@pytest.mark.parametrize("chapter", CORE, indirect=True)
def test_a_core_chapter_makes_sense_without_its_code(chapter):
    story = re.sub(FOR_CODERS, "", prose(chapter), flags=re.DOTALL)
    assert not re.search(r"\b(the code|this cell|the loop)\b", story, re.IGNORECASE)
    for cell in code_cells(chapter):
        if not {"about-code", "notebook-only"} & set(cell.metadata.get("tags", [])):
            for output in cell.outputs:
                text = output.get("text") or output.data["text/plain"]
                assert not re.fullmatch(r"[\s(]*\d[^a-z]*", text), "a number needs a name"
