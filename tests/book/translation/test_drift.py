"""No translation says what its English does not. See docs/translation.md."""
# ruff: noqa: E501

from pathlib import Path

import pytest
from translation.book import Book
from translation.drift import fault_finder, problems

from precision_recall_book.translation.messages import Message

BOOK = Book(Path(__file__).parents[3])
FAULTS = fault_finder(BOOK, "ja")


@pytest.mark.parametrize("part", BOOK.parts)
@pytest.mark.parametrize("language", BOOK.languages)
def test_no_translation_is_wrong(language, part):
    """A missing one passes, so that an English edit needs no translator."""
    if wrong := [found for found in problems(BOOK, language, part) if found.is_wrong]:
        lines = [f"{problem.place}: {problem.reason}" for problem in wrong]
        pytest.fail("\n".join([*lines, "See docs/translation.md."]), pytrace=False)


TWINS = [  # the kind, the English, a good translation, a bad one, and what its report says
    ("paragraph", "It is 0.81.", "値は0.81です。", "値は0.18です。", "decimals"),
    ("paragraph", "It is 0.81.", "値は0.81です。", "値は０．８１です。", "decimals"),
    ("paragraph", "Both 0.5 and 0.5", "0.5と0.5", "0.5", "decimals"),
    ("paragraph", "21/26 of four", "4つの21/26です", "4つの26/21です", "fractions"),
    ("paragraph", "A 95% interval", "95%区間", "90%区間", "percentages"),
    ("paragraph", "Use `head`", "`head`を使う", "`tail`を使う", "code"),
    ("paragraph", "26 people in four boxes", "26人と4つのマス", "62人と4つのマス", "whole numbers"),
    ("paragraph", "Up to 500,000", "50万まで", "5万まで", "whole numbers"),
    ("paragraph", r"$\text{all} = TP$", r"$\text{全体} = TP$", r"$\text{全体} = FP$", "formulas"),
    ("paragraph", "[One](01.ipynb)", "[第1章](01.ipynb)", "[第1章](02.ipynb)", "links"),
    ("paragraph", "[One](01.ipynb)", "[第1章](01.ipynb)", "第1章](01.ipynb)", "lacks a bracket"),
    ("row", '| <span class="tp">A</span> |', '| <span class="tp">甲</span> |', '| <span class="fp">甲</span> |', "tags"),
    ("paragraph", "A.\\\nB.", "甲。\\\n乙。", "甲。\n乙。", "line break"),
    ("paragraph", "{term}`Fold`", "{term}`分割 <Fold>`", "{term}`分割`", "links"),
    ("paragraph", '<a href="x" title="A">B</a>', '<a href="x" title="甲">乙</a>', '<a href="y">乙</a>', "tags"),
    ("heading", "4. Four", "4. 4つ", "4. 4つ\n説明", "one line"),
    ("row", "| a | b |", "| 甲 | 乙 |", "| 甲と乙 |", "number of cells"),
    ("paragraph", "A", "甲\n\n図の説明", "- 甲", "must not become"),
    ("heading", "Optional: A", "発展：甲", "補足：甲", "発展："),
    ("paragraph", "**Right.** So", "**正解です**。偽陽性", "**正解です。**偽陽性", "would show"),
    ("paragraph", "is *A* here", "は「*陽性*」です", "は*「陽性」*です", "would show"),
    ("paragraph", "A.\nB.", "甲です。乙です。", "甲です。\n乙です。", "line break"),
    ("paragraph", "Precision", "「精度」は曖昧です", "精度は高い", "avoid 精度"),
    ("paragraph", "It is left as it was before", "そのまま", "It is left as it was before", "still English"),
    ("plain", "{n} of {all}", "{all}件中{n}件", "{al}件中{n}件", "placeholders"),
    ("plain", "Accuracy", "正解率", "精度", "avoid 精度"),
    ("glossary", "Recall\n  A.", "リコール\nRecall\n  甲。", "リコール\n  甲。", "English terms"),
    ("glossary", "Recall\n  A.", "再現率 : さいげんりつ\nRecall\n  甲。", "再現率\nRecall\n  甲。", "needs its reading"),
    ("glossary", "Hit\n  A.", "ヒット率 : ひっとりつ\nHit\n  甲。", "ヒット率 : ひっと率\nHit\n  甲。", "kana alone"),
    ("glossary", "F1\n  A.", "F値\nF1\n  甲。別名：精度。", "F値\nF1\n  別名：甲。精度です。", "avoid 精度"),
    ("code", "{name:9} of {n:.2f}", "{n:.2f}中{translated(name):　<6}", "{n:.1f}中{name:9}", "placeholders"),
    ("code", "at 0.5: {a['x']}", "0.5では{a['x']}", "0.5では{a['y']}", "placeholders"),
    ("code", "7 of 9", "9組中7組", "9組中8組", "whole numbers"),
    ("html", "<!-- Also asked as: a 2x2 grid -->", "<!-- Also asked as: 精度 -->", "精度", "Also asked"),
    ("docstring", "Args:\n    n: A.", "Args:\n    n: 甲。", "引数:\n    n: 甲。", "arguments"),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "english", "good", "bad", "report"), TWINS, ids=range(len(TWINS)))
def test_a_twin_that_differs_is_reported(kind, english, good, bad, report):
    message = Message(english, "cell x", kind)
    assert list(FAULTS(message, good)) == []
    assert report in "\n".join(FAULTS(message, bad))
