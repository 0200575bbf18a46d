"""English that has no current translation passes a strict build, and is marked in the edition."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook, new_output
from sphinx.errors import ExtensionError
from translation.editions import check_numbers


@pytest.mark.slow
def test_each_kind_of_edited_passage_is_marked_and_its_neighbours_stay_translated(
    book, edit, build
):
    edit("book/intro.md", "share found", "share that is found")
    changes = {"most dogs": "all dogs", "Good": "Fine", "{recall}": "{Recall}", "More": "Other"}
    for old, new in (changes | {">Solution": ">Answer", "in all": "altogether"}).items():
        edit("notebooks/01-cats.ipynb", old, new)
    build()

    def article(name):
        html = (book.root / f"_build/html/{name}.html").read_text(encoding="utf-8")
        return BeautifulSoup(html, "html.parser").article

    def marked(name):
        passages = article(name).select("[lang=en]:has(small.untranslated[lang=ja])")
        return [" ".join(passage.get_text().split()) for passage in passages]

    assert marked("ja/book/intro") == ["The share that is found. （未訳）"]
    assert marked("ja/notebooks/01-cats") == [
        "It is wrong about all dogs. （未訳）",
        "Cat Fine （未訳）",
        "Optional: Other cats （未訳）",
        "Answer （未訳）",
    ]
    assert article("ja/notebooks/01-cats").select("math .untranslated")
    chapter = article("ja/notebooks/01-cats")
    assert "猫の大半に正解します。" in chapter.ul.get_text()
    assert (
        "数え直します。" in chapter.select_one("details.optional .solution blockquote").get_text()
    )
    assert chapter.select_one(".cell_output").get_text().strip() == "猫23匹 altogether"
    assert article("notebooks/01-cats").select(".untranslated") == []


@pytest.mark.parametrize(
    ("english", "same", "different"),
    [("3 of 4, 0.75", "4件中3件で0.75", "4件中2件で0.75"), ("a miss: 0.5", "1件：0.5", "1件：0.6")],
)
def test_a_translated_chapter_must_print_the_same_numbers(english, same, different):
    def printing(text):
        return new_notebook(cells=[new_code_cell(outputs=[new_output("stream", text=text)])])

    check_numbers(None, "cats", printing(english), printing(same))
    with pytest.raises(ExtensionError, match="cats, cell .*only one edition prints"):
        check_numbers(None, "cats", printing(english), printing(different))
