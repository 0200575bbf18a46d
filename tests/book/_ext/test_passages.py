"""What the build lists for search."""

import pytest
from article import parse
from latex2mathml.converter import convert
from passages import give_addresses, listing


def listed(body, **options):
    page = parse(f'<article class="bd-article"><section><h1>T</h1>{body}</section></article>')
    give_addresses(None, page)
    return listing({"book/page.html": str(page)}, **options)


def passages(body):
    sections = listed(body)
    return [(one["text"], one["kind"]) for section in sections for one in section["passages"]]


def test_each_piece_of_text_is_in_one_passage():
    [section] = listed(
        '<ul><li><p>A <strong>term</strong>\n here<a class="headerlink">#</a></p></li></ul>'
        '<table><tr id="own"><td><p>a</p></td><td>b</td></tr></table><pre>x = 1</pre>'
        '<div class="cell_output"><style>p {}</style><p>c</p><p>d</p></div>'
    )
    assert (section["id"], section["heading"]) == ("passage-1", "T")
    assert [(one["id"], one["text"], one["kind"], one["bold"]) for one in section["passages"]] == [
        ("passage-2", "A term here", "prose", ["term"]),
        ("own", "a · b", "prose", []),
        ("passage-4", "x = 1", "code", []),
        ("passage-5", "c d", "code", []),
    ]


def test_instructions_for_widgets_are_not_listed():
    body = '<div class="site-only"><p>Drag.</p></div><p>A<span class="site-only"> tap</span></p>'
    assert passages(body) == [("A", "prose")]


def test_answers_are_told_from_exercises_and_code():
    body = """<blockquote><p>Short</p></blockquote><div class="quick-check"><p>Quiz</p></div>
        <details class="solution"><p>Cure</p></details><pre>x</pre>
        <section id="exercises"><h2>E</h2><p>Task</p></section>"""
    kinds = {"Short": "summary", "Quiz": "aside", "Cure": "prose", "x": "code", "Task": "aside"}
    assert dict(passages(body)) == kinds


def test_a_formula_joins_its_sentence_with_the_brackets_that_one_line_needs():
    formula = convert(r"F = \frac{2PR}{P + R}")
    body = f'<p>It is:</p><div class="math">{formula}</div>'
    assert passages(body) == [("It is: F = 2PR / (P + R)", "prose")]


@pytest.mark.parametrize(
    ("terms", "definition", "names"),
    [
        (
            "<dt id='a'>Miss (FN)</dt>",
            "<span lang='ja'>甲、乙</span>. Bad, sadly. Also called: AP@0.5, b (丙). Not this.",
            ["Miss", "FN", "甲", "乙", "AP@0.5", "b", "丙"],
        ),
        (
            "<dt id='a'>甲</dt><dt id='b'>Miss</dt>",
            "例、です。別名：乙（b、c）、丙。違います。",
            ["甲", "Miss", "乙", "b", "c", "丙"],
        ),
        (
            "<dt id='a'>甲<span class='reading'>（こう）</span></dt><dt id='b'>Miss</dt>",
            "例です。",
            ["甲", "Miss", "こう"],
        ),
    ],
)
def test_synonyms_are_read_from_the_glossary(terms, definition, names):
    body = f'<dl class="glossary">{terms}<dd><p>{definition}</p></dd></dl>'
    assert listed(body, also_called="別名：")[1]["labels"] == names


def test_the_small_english_above_a_name_is_left_out():
    body = "<table><tr><th><ruby>健康<rt>healthy</rt></ruby></th><td>20</td></tr></table>"
    assert passages(body) == [("健康 · 20", "prose")]


def test_a_row_that_ends_in_a_link_describes_its_target():
    body = """<table><tr><td>Odd scores</td><td><a href="#one">1</a></td></tr>
        <tr><td>Other</td><td>See <a href="#one">1</a></td></tr></table>
        <section><span id="one"></span><h2>Puzzle</h2></section>"""
    assert [section["labels"] for section in listed(body)] == [[], ["Odd scores"]]


def test_a_comment_gives_a_section_other_questions_but_no_text():
    body = (
        "<section><h2>Size</h2><!-- Also asked as: how big; is 50 enough --><!-- No --></section>"
    )
    page, section = listed(body)
    assert (page["labels"], section["labels"]) == ([], ["how big", "is 50 enough"])
    assert section["passages"] == []
