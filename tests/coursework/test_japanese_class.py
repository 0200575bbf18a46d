"""A Japanese class gets the numbers and the marks of an English one, in its own words."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from coursework.checks import Check
from coursework.course import BOOK_ASSIGNMENTS
from coursework.course.files import load_notebook
from coursework.course.folder import Assignment
from coursework.grade import grade
from coursework.intake.work import read_work
from coursework.kernel.answers import Namespace
from coursework.notes import CourseError
from coursework.outputs.pages import _markdown
from coursework.outputs.sections import section_name
from helpers.words.languages import speaking
from tests.coursework.students import (
    cell,
    feedback,
    gradebook_rows,
    hand_in,
    mark_by_hand,
    master_of,
    own_cells,
    solved,
)

pytestmark = pytest.mark.usefixtures("no_kernel")
ENGLISH = re.compile(r"\b[A-Za-z]+ (?!avg\b)[a-z]+\b")  # two words, but not a report's row
CHAPTERS = [
    f"notebooks/{path.stem}" for path in Path(__file__).parents[2].glob("notebooks/0*.ipynb")
]
SLIPS = {
    "hw1": {"q2": "spam_recall = spam_precision", "q3": "genuine_recall *= 100"},
    "hw2": {"q2": "fraud_recall = fraud_precision", "q5": "def one_vs_rest(cells, k): pass"},
    "hw3": {"q1": "recall = precision", "q5": "def precision_at(a, b, c): return 1 / 0"},
}


def with_slips(course, name, student_id):
    notebook = solved(course, name, student_id)
    for question, slip in SLIPS[name].items():
        cell(notebook, f"{question}-answer").source += f"\n{slip}"
    return notebook


def prose(page):
    """A page's words, apart from what a student typed."""
    soup = BeautifulSoup(page, "html.parser")
    for part in soup.select("pre, style"):
        part.decompose()
    return soup.get_text("\n")


@pytest.mark.parametrize("name", BOOK_ASSIGNMENTS)
def test_the_marks_are_the_same_and_no_english_is_left(
    course, japanese, tmp_path, name, capsys, needs_translation
):
    marks = []
    for folder in course, japanese:
        work = tmp_path / f"from {folder.name}"
        hand_in(work / "s1.ipynb", solved(folder, name, "s1"))
        hand_in(work / "s2.ipynb", with_slips(folder, name, "s2"))
        hand_in(work / "s3.ipynb", load_notebook(Assignment.open(folder, name).released))
        capsys.readouterr()
        rows = grade(folder, name, work)
        marks.append([[answer.mark.score for answer in row.answers] for row in rows])
    assert marks[0] == marks[1]
    assert rows[0].total == 17 > rows[1].total > rows[2].total == 0

    needs_translation("coursework", f"coursework/masters/{name}", *CHAPTERS)
    pages = [feedback(japanese, student, name) for student in ("s1", "s2", "s3")]
    pages.append((japanese / f"gradebook/{name}-summary.html").read_text("utf-8"))
    assert all('<html lang="ja">' in page for page in pages)
    statuses = [row["status"] for row in gradebook_rows(japanese, name).values()]
    printed = capsys.readouterr().out.replace(str(tmp_path), "")
    said = "\n".join([*map(prose, pages), *statuses, printed])
    assert ENGLISH.findall(said) == []
    assert "第2章「" in pages[-1]


@pytest.mark.parametrize("name", BOOK_ASSIGNMENTS)
def test_the_handout_is_all_japanese_and_gives_nothing_away(
    released_in_japanese, name, needs_translation
):
    needs_translation("coursework", f"coursework/masters/{name}")
    master = master_of(released_in_japanese, name)
    assert master.untranslated == []
    handout = load_notebook(Assignment.open(released_in_japanese, name).released)
    assert cell(handout, "q7").source == "ここに解答を書いてください"
    assert len({each.source.splitlines()[0] for each in handout.cells}) == len(handout.cells)
    text = "\n".join(each.source for each in own_cells(handout))
    assert not re.search("SOLUTION|HIDDEN|SCHEME|Covered|採点者へ|check\\.", text)
    assert re.findall(r"（(\d)点）\n", text) == [f"{q.points:g}" for q in master.questions]


@pytest.mark.parametrize("is_reversed", [False, True])
def test_a_notebook_in_the_other_language_is_read_even_without_its_ids(
    released, released_in_japanese, tmp_path, is_reversed
):
    ours, theirs = (released, released_in_japanese)[:: -1 if is_reversed else 1]
    notebook = load_notebook(Assignment.open(theirs, "hw1").released)
    cell(notebook, "q1-answer").source += "\ntp = 3"
    for each in notebook.cells:
        each.id, each.metadata = "", {}
    data = hand_in(tmp_path / "s1.ipynb", notebook).read_bytes()
    work = read_work(master_of(ours), data)
    assert [question for question, answer in work.answers.items() if answer] == ["hw1-q1"]
    assert work.doubts == {}


def test_a_full_width_id_is_that_students(japanese, tmp_path):
    (tmp_path / "名簿.csv").write_text("学籍番号,氏名\nAB123,山田　花子\n", "utf-8-sig")
    notebook = solved(japanese, "hw1", "ab123")
    cell(notebook, "id").source = 'student_id = "　ａｂ１２３"'
    work = hand_in(tmp_path / "in" / "ＡＢ１２３.ipynb", notebook)
    (row,) = grade(japanese, "hw1", work, tmp_path / "名簿.csv")
    assert (row.student.student_id, row.total, row.notes) == ("AB123", 17, [])
    assert gradebook_rows(japanese)["AB123"]["name"].split() == ["山田", "花子"]


def test_a_long_vowel_typed_for_a_hyphen_is_still_that_students_id(japanese, tmp_path):
    (roster := tmp_path / "名簿.csv").write_text("学籍番号,氏名\n03-1234,髙橋 能子\n", "utf-8-sig")
    work = tmp_path / "提出/髙橋 能子_7_assignsubmission_file/hw1.ipynb"
    hand_in(work, solved(japanese, "hw1", "０３ー１２３４"))
    (row,) = grade(japanese, "hw1", tmp_path / "提出", roster)
    assert (row.student.name, row.total, row.notes) == ("髙橋 能子", 17, [])


def test_a_roster_in_shift_jis_is_refused_with_what_to_do(japanese, tmp_path):
    (roster := tmp_path / "名簿.csv").write_text("学籍番号,氏名\n03-1234,髙橋 能子\n", "cp932")
    work = hand_in(tmp_path / "03-1234.ipynb", solved(japanese, "hw1", "03-1234"))
    with pytest.raises(CourseError, match="名簿.csv.*「CSV UTF-8」かxlsxで保存"):
        grade(japanese, "hw1", work, roster)


def test_emphasis_in_a_comment_may_hold_japanese_brackets():
    html = _markdown("まず**「陽性」**を書きます。**必ず**、*毎回。*です")
    assert re.findall("<(?:strong|em)>(.*?)</", html) == ["「陽性」", "必ず", "毎回。"]
    assert "\N{HANGUL FILLER}" not in html


@pytest.mark.parametrize(("slip", "code"), [("tp = ５", "U+FF15"), ("tp =　5", "U+3000")])
def test_a_full_width_character_in_code_is_named_as_the_cause(japanese, tmp_path, slip, code):
    notebook = solved(japanese, "hw1", "s1")
    cell(notebook, "q1-answer").source += f"\n{slip}"
    cell(notebook, "q2-answer").source += "\ntp = fp = fn = tn = 1"  # the names get values later
    grade(japanese, "hw1", hand_in(tmp_path / "in" / "s1.ipynb", notebook))
    assert code in feedback(japanese, "s1")


@pytest.mark.parametrize(
    ("typed", "right", "earned"),
    [
        *[("「再現率」", "recall", 1), ("　ＲＥＣＡＬＬ", "recall", 1), ("recall", "再現率", 1)],
        *[("はい。", "yes", 1), ("迷惑メール", "spam", 1), ("ｱﾔﾒ", "アヤメ", 1)],
        *[("適合率", "recall", 0), ("いいえ", "yes", 0), ("通常メール", "spam", 0)],
    ],
)
def test_a_text_may_be_answered_in_either_language(
    released_in_japanese, needs_translation, typed, right, earned
):
    needs_translation("coursework", "coursework/masters/hw1")
    synonyms = master_of(released_in_japanese).synonyms
    check = Check(Namespace({"choice": typed}), lambda _: None, synonyms=synonyms)
    check.value("choice", right, "No.")
    assert check.earned == earned


def test_the_marker_reads_japanese_and_a_students_text_stays_text(
    japanese, tmp_path, needs_translation
):
    needs_translation("coursework", "coursework/masters/hw1")
    work = hand_in(tmp_path / "in" / "s1.ipynb", with_slips(japanese, "hw1", "s1"))
    notebook = solved(japanese, "hw1", "s2")
    cell(notebook, "id").source = 'student_id = "<b>{x}</b>"'
    hand_in(tmp_path / "in" / "s2.ipynb", notebook)
    (tmp_path / "class.csv").write_text("student_id\ns1\ns2\n")
    grade(japanese, "hw1", work.parent, tmp_path / "class.csv")
    shown = load_notebook(Assignment.open(japanese, "hw1").autograded("s1"))
    assert "採点者へ" in cell(shown, "q7-prompt").source
    assert "分母" in cell(shown, "q2").outputs[-1].text
    assert "&lt;b&gt;{x}&lt;/b&gt;" in feedback(japanese, "s2")
    mark_by_hand(japanese, "s1", 2, "根拠の数値も書きましょう。")
    grade(japanese, "hw1", work.parent)
    assert "3点中2点" in feedback(japanese, "s1")
    assert gradebook_rows(japanese)["s1"]["status"] == "採点済み"


def test_every_section_has_its_japanese_heading(released_in_japanese, needs_translation):
    masters = [master_of(released_in_japanese, name) for name in BOOK_ASSIGNMENTS]
    sections = {each for m in masters for q in m.questions for each in q.sections.values()}
    needs_translation("coursework", *CHAPTERS)
    with speaking("ja"):
        named = list(map(section_name, sections))
        assert section_name("Chapter 3, “Not in the book”") == "第3章「Not in the book」"
        assert section_name("講義資料 p.3") == "講義資料 p.3"
    assert [name for name in named if not re.fullmatch(r"第\d章「.*[ぁ-龥].*」", name)] == []
