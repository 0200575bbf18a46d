"""An author edits the English, and a maintainer brings a translation up to date."""

import json

import pytest
from translation.book import translate_page

from precision_recall_book.translation.catalogue import DamagedCatalogue
from precision_recall_book.translation.markdown import translate_markdown
from precision_recall_book.translation.messages import Message, translate_docstring

CHAPTER = "notebooks/01-cats.ipynb"
CATALOGUE = "book/translations/ja/notebooks/01-cats.po"
CURRENT = (0, "Every translation is current.\n")


def japanese(book):
    page = translate_page(book.root / CHAPTER, book.translator("ja", "notebooks/01-cats"))
    return "".join(json.loads(page)["cells"][0]["source"])


def test_an_edit_puts_only_its_own_paragraph_into_marked_english(book, edit):
    before = japanese(book)
    edit(CHAPTER, "most dogs", "all dogs")
    marked = "It is wrong about all dogs. （未訳）"
    assert japanese(book) == before.replace("犬の大半を間違えます。", marked) != before


def test_an_edit_is_listed_and_fails_only_a_strict_check(edit, run):
    assert run("check", "--strict", "01") == CURRENT
    edit(CHAPTER, "most dogs", "all dogs")
    status, report = run("check", CHAPTER)
    assert status == 0
    assert "01-cats, cell words: no translation of 'It is wrong about all dogs.'" in report
    assert run("check", "01", "--strict") == (1, report)


@pytest.mark.parametrize(
    "old, new",
    [("finds 20", "finds  20"), ("about most", r"about\n  most"), ("| Good", "|   Good")],
)
def test_spaces_and_line_breaks_do_not_outdate_a_translation(edit, run, old, new):
    edit(CHAPTER, old, new)
    assert run("check", "01", "--strict") == CURRENT


def test_an_update_keeps_the_old_translation_as_a_draft_that_no_reader_sees(book, edit, run):
    before = japanese(book)
    edit(CHAPTER, "most dogs", "all dogs")
    for _ in range(2):
        run("update", "01")
    report = run("check", "01")[1]
    assert "cell words: only a draft" in report
    assert report.endswith("0 wrong, and 1 waiting for a translator.\n")
    assert "犬" not in japanese(book)

    edit(CATALOGUE, "#, fuzzy\n", "")
    assert run("check", "01", "--strict") == CURRENT
    assert japanese(book) == before


def test_a_draft_accepted_with_its_old_number_fails_the_check(edit, run):
    edit(CHAPTER, "finds 20", "finds 21")
    run("update", "01")
    assert run("check", "01")[0] == 0
    edit(CATALOGUE, "#, fuzzy\n", "")
    status, report = run("check", "01")
    assert status == 1
    assert report.startswith("WRONG") and "only in English: [21]" in report


def test_a_deleted_paragraph_is_listed_until_the_update(edit, run):
    edit(CHAPTER, "> Count them again.", "")
    assert "no longer has 'Count them again.'" in run("check", "01")[1]
    run("update", "01")
    assert run("check", "01", "--strict") == CURRENT


def test_the_catalogue_of_a_renamed_page_is_listed_and_kept(book, edit, run):
    (book.root / CHAPTER).rename(book.root / "notebooks/01-pets.ipynb")
    edit("_toc.yml", "01-cats", "01-pets")
    book.toc["parts"][0]["chapters"] = [{"file": "notebooks/01-pets"}]
    run("update")
    status, report = run("check")
    assert status == 0
    assert f"{CATALOGUE}: no page has this name" in report


def test_new_alt_text_is_listed(edit, run):
    edit(CHAPTER, "A picture of cats.", "A new figure.")
    assert "cell code (alt text): no translation" in run("check", "01")[1]


def test_a_paragraph_keeps_its_translation_in_another_cell_or_kind_of_list(edit, run):
    edit(CHAPTER, '"words"', '"renamed"')
    edit(CHAPTER, "- It is", "1. It is")
    assert run("check", "01", "--strict") == CURRENT


def test_an_update_with_nothing_to_do_changes_nothing_and_keeps_comments(book, edit, run):
    edit(CATALOGUE, "#. cell code", "# Ask about this.\n#. cell code")
    before = (book.root / CATALOGUE).read_bytes()
    run("update", "01")
    assert (book.root / CATALOGUE).read_bytes() == before


def test_an_edited_sentence_of_a_script_is_stale_though_its_key_is_the_same(book):
    old, new = (Message(text, "", "plain", "cases.many") for text in ["{n} cases", "{n} cases."])
    catalogue = book.catalogue("ja", "words/cats")
    catalogue.entries.add(old.english, "{n}件", context=old.key)
    catalogue.update([new])
    assert catalogue.has_draft(new)
    assert book.translator("ja", "words/cats")(new) == "{n} cases."


def test_a_page_is_split_into_its_words_and_the_rest_is_kept():
    page = (
        "(top)=\n# Title\n\n<div class='x'>\n\n- one\n  1. two `a  b`\n\n\n"
        "```text\nas\n\nis\n```\n\n"
        "```{glossary}\nTerm\n  Sense.\n\nNext\n  More.\n```\n\n</div>\n\n$$\na\n- b\n$$\n\n"
        "> | Name | n |\n> |---|---|\n> | 1 | 2 |\n\n```{raw} html\n<p>Raw</p>\n```\n"
    )
    seen = []
    assert translate_markdown(page, lambda one: seen.append(one) or one.english) == page
    assert [(one.place, one.english) for one in seen] == [
        ("line 2", "Title"),
        ("line 6", "one"),
        ("line 7", "two `a  b`"),
        ("line 17", "Term\n  Sense."),
        ("line 20", "Next\n  More."),
        ("line 31", "| Name | n |"),
        ("line 36", "<p>Raw</p>"),
    ]


@pytest.mark.parametrize(
    "page, marked",
    [
        ("Title\n=====\n\nText", "Title M\n=====\n\nText M"),
        ("---\ntitle: Cats\n---\nText", "---\ntitle: Cats\n---\nText M"),
        ("(label)=\nText", "(label)=\nText M"),
        ("% a comment\nText", "% a comment\nText M"),
        ("<!-- to do -->", "<!-- to do -->"),
        ("One  \ntwo", "One\\\ntwo M"),
        ("[^a]: a\n[^b]: Two", "[^a]: a M\n[^b]: Two M"),
        (":::{note}\nText\n:::\n\nMore", ":::{note}\nText M\n:::\n\nMore M"),
        ("- ```{tip}\n  :class: x\n  Text\n  ```", "- ```{tip}\n  :class: x\n  Text M\n  ```"),
        (r"- $$\text{a}$$ (eq)", r"- $$\text{a}\quad\text{M}$$ (eq)"),
        (
            "```{glossary}\nTerm\n  One:\n  - two\n\n  Three\n\nNext\n  Four\n```",
            "```{glossary}\nTerm\n  One: M\n  - two M\n\n  Three M\n\nNext\n  Four M\n```",
        ),
    ],
)
def test_a_mark_leaves_the_markup_around_it_whole(page, marked):
    assert translate_markdown(page, lambda message: message.marked("M")) == marked


def test_a_mark_leaves_a_docstrings_block_of_code_whole():
    lines = translate_docstring("f", ["Use::", "", "    f()"], lambda message: message.marked("M"))
    assert lines == ["Use M::", "", "    f()"]


@pytest.mark.parametrize(
    "slip", ['msgstr "1. 猫', 'msgstr 1. 猫"', 'msgtsr "1. 猫"', 'msgstr "1. "猫""', "<<<<<<< HEAD"]
)
def test_a_damaged_catalogue_is_refused_with_its_line(edit, run, slip):
    edit(CATALOGUE, 'msgstr "1. 猫"', slip)
    with pytest.raises(DamagedCatalogue, match=r"01-cats\.po, line 6"):
        run("check")


def test_files_from_a_windows_editor_are_read_alike(book, run):
    for path in [book.root / CATALOGUE, book.root / "book/intro.md"]:
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert run("check", "01", "--strict") == run("check", "intro", "--strict") == CURRENT


def test_an_added_paragraph_stays_inside_its_list_and_quotation():
    translated = translate_markdown("> 1. One\n>    more\n\nEnd", lambda message: "甲\n\n乙")
    assert translated == "> 1. 甲\n>    \n>    乙\n\n甲\n\n乙"


def test_code_in_a_docstring_needs_no_spaces_and_examples_are_left_alone():
    lines = ["Uses `a`.", "", ">>> 1", "1", ""]
    translated = translate_docstring("f", lines, lambda message: "`a`と``b``を使う")
    assert translated == [r"`a`\ と\ ``b``\ を使う", *lines[1:]]
