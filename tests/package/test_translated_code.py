"""Only the words in a notebook's code are translated. See docs/translation.md."""

import json

import pytest
from nbformat import v4, writes

from precision_recall_book.translation.code import translate_code
from precision_recall_book.translation.markdown import translate_markdown
from precision_recall_book.translation.notebook import translate_notebook


def messages(code):
    found = []
    assert translate_code(code, lambda m: found.append(m.english) or m.english, "") == code
    return found


def using(words):
    return lambda message: words.get(message.english, message.english)


@pytest.mark.parametrize(
    ("code", "listed"),
    [
        ('ax.set(xlabel="recall", aspect="equal"); table["recall"]', ["recall"]),
        ('print("recall", score(truth, pos_label="sick"))', ["recall"]),
        ('ax.set_xticks([0, 1], ["low", "high"], ha="right")', ["low", "high"]),
        ('rules = {"flag all": 0, "none": 1}', ["flag all"]),
        ('print(f"{name:9}", f"{share:.2f}", "+")', ["{name:9}"]),
        ('note = (f"{a} of "\n        f"{b!r}, {{so}}")', ["{a} of {b!r}, {{so}}"]),
        ('path = f"{folder}/cases.csv"', []),
        ("x = 1  # one\n# two\n# lines\ny = 2", ["one", "two\nlines"]),
        ('# trial.loc[19, "truth"] = "sick"\nimport a  # noqa: F401', []),
        ('seed = "COURSE SEED"\n### BEGIN SOLUTION\n# END HIDDEN TESTS', []),
        ('%time print("not Python")', []),
    ],
)
def test_words_are_messages_and_names_are_not(code, listed):
    assert messages(code) == listed


def test_a_translation_is_text_whatever_it_holds():
    code = 'é = "é"; said = ("a word", f"{é} of {len(é)}")  # a note\n'
    words = {
        "a word": '"甲" \\n\n{乙}',
        "{é} of {len(é)}": '{len(é)}の"{é}"',
        "a note": "注\nsaid = None",
    }
    exec(translate_code(code, using(words), ""), variables := {})
    assert variables["said"] == (words["a word"], '1の"é"')


def test_a_solution_in_markdown_is_translated_inside_its_list():
    page = '1. Try:\n\n   ```python\n   print("a share")  # why\n   x = 1\n   ```\n\nDone.'
    words = {"a share": "割合", "why": "理由"}
    expected = page.replace("a share", "割合").replace("why", "理由")
    assert translate_markdown(page, using(words)) == expected


def test_the_language_is_chosen_after_the_imports_and_before_anything_is_shown():
    sources = ["x = 1", "%matplotlib inline\nfrom helpers import (\n    Counts,\n)\nshow()"]
    cells = [v4.new_code_cell(source) for source in sources]
    text = writes(v4.new_notebook(cells=cells, metadata={"shown_names": ["sick"]}))
    first, second = json.loads(translate_notebook(text, using({"sick": "病気"}), "ja"))["cells"]
    assert first["source"] == ["x = 1"]
    assert "".join(second["source"]).endswith(
        ")\nfrom helpers import translated, use_language\n\n"
        'use_language("ja", names={\n    "sick": "病気"\n})\nshow()'
    )
    assert json.loads(translate_notebook(text, using({}))) == json.loads(text)
