"""An assignment's language and its catalogue are the course's own, and can be changed."""

import re
import shutil

import pytest

from coursework.__main__ import main
from coursework.course import MASTERS
from coursework.course.files import load_notebook
from coursework.course.folder import Assignment
from coursework.grade import grade
from coursework.notes import CourseError
from coursework.release import new, release
from tests.coursework.students import (
    SEED,
    cell,
    contents,
    editing,
    feedback,
    hand_in,
    mark_by_hand,
    solved,
)

pytestmark = pytest.mark.usefixtures("no_kernel")
SWAP = "\nspam_recall = spam_precision"


@pytest.fixture(autouse=True)
def translated(needs_translation):
    needs_translation("coursework", "coursework/masters/hw1", "coursework/masters/template")


def handout(course, name="hw1"):
    return load_notebook(Assignment.open(course, name).released)


def test_release_keeps_the_language_unless_it_is_given_another(japanese, capsys):
    before = contents(japanese / "release")
    main(["release", "hw1", "--course", str(japanese)])
    assert contents(japanese / "release") == before
    assert capsys.readouterr().out.startswith("このファイルを配布してください")
    main(["release", "hw1", "--course", str(japanese), "--language", "en"])
    assert cell(handout(japanese), "q7").source == "YOUR ANSWER HERE"
    assert cell(handout(japanese, "hw2"), "q7").source == "ここに解答を書いてください"


def test_a_change_of_language_keeps_earlier_work_and_its_marks(course, tmp_path):
    notebook = solved(course, "hw1", "s1")
    cell(notebook, "q2-answer").source += SWAP
    work = hand_in(tmp_path / "in" / "s1.ipynb", notebook)
    grade(course, "hw1", work)
    mark_by_hand(course, "s1", 2, "Good.")
    release(course, "hw1", language="ja")
    (row,) = grade(course, "hw1", work)
    assert (row.total, row.is_final, row.notes) == (18, True, [])
    assert "これは適合率です" in feedback(course, "s1") and "Good." in feedback(course, "s1")
    shown = load_notebook(Assignment.open(course, "hw1").autograded("s1"))
    assert "採点者へ" in cell(shown, "q7-prompt").source


def test_a_later_book_does_not_change_a_course(japanese, tmp_path, monkeypatch):
    later = shutil.copytree(MASTERS, tmp_path / "masters")
    (later / "hw1.ja.po").write_text("")
    monkeypatch.setattr("coursework.course.editions.MASTERS", later)
    before = contents(japanese / "release")
    release(japanese, "hw1")
    assert contents(japanese / "release") == before


def test_what_the_books_catalogue_lacks_is_handed_out_in_english(tmp_path, monkeypatch, capsys):
    text = (MASTERS / "hw1.ja.po").read_text("utf-8")
    text = text.replace('msgid "Question 1. Count', 'msgid "Once, Question 1. Count')
    text = text.replace('msgid "Question 2. Four', '#, fuzzy\nmsgid "Question 2. Four')
    (tmp_path / "hw1.ja.po").write_text(text, "utf-8")
    monkeypatch.setattr("coursework.course.editions.MASTERS", tmp_path)
    notebook = load_notebook(release(tmp_path / "course", "hw1", SEED, "ja"))
    starts = [cell(notebook, f"q{number}-prompt").source[:6] for number in (1, 2, 3)]
    assert starts == ["## Que", "## Que", "## 問3\u3000"]
    assert "2か所" in capsys.readouterr().out


def test_an_instructor_corrects_the_master_and_its_translation(japanese, tmp_path, capsys):
    with editing(japanese) as master:
        cell(master, "q2").metadata.nbgrader.points = 8
        cell(master, "q2").source = cell(master, "q2").source.replace("is precision;", "is P;")
        cell(master, "q1-prompt").source += "\n\n表は電卓なしで数えてください。"
    release(japanese, "hw1")
    assert "1か所" in capsys.readouterr().out
    assert "（8点）\n" in cell(handout(japanese), "q2-prompt").source
    assert cell(handout(japanese), "q1-prompt").source.endswith("電卓なしで数えてください。")

    catalogue = japanese / "source/hw1/hw1.ja.po"
    head, empty, tail = catalogue.read_text("utf-8").rpartition('msgstr ""')
    assert head.endswith('msgid "This is P; look at the denominator."\n') and not tail.strip()
    catalogue.write_text(head + 'msgstr "分母が違います。"\n', "utf-8")
    notebook = solved(japanese, "hw1", "s1")
    cell(notebook, "q2-answer").source += SWAP
    (row,) = grade(japanese, "hw1", hand_in(tmp_path / "in" / "s1.ipynb", notebook))
    assert row.total == 19 and "分母が違います。" in feedback(japanese, "s1")


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ('msgid "a"\nmsgstr “あ”', "utf-8", "2行目"),
        ('msgid "a"\nmsgstr "あ"', "cp932", "UTF-8で保存"),
        ('msgctxt "string"\nmsgid "{n} parts"\nmsgstr "{個数}個"', "utf-8", "2行目.*{n}"),
        ('msgctxt "string"\nmsgid "{n:,} parts"\nmsgstr "｛n｝個"', "utf-8", "2行目.*{n}"),
    ],
)
def test_a_damaged_catalogue_is_refused_with_the_cause(japanese, text, encoding, message):
    (japanese / "source/hw1/hw1.ja.po").write_text(text, encoding)
    with pytest.raises(CourseError, match=rf"hw1\.ja\.po .*{message}"):
        release(japanese, "hw1")


@pytest.mark.parametrize(
    "private",
    [
        "===\u3000BEGIN\u3000MARK\u3000SCHEME\u3000===",
        "＝＝＝ ＢＥＧＩＮ ＭＡＲＫ ＳＣＨＥＭＥ ＝＝＝",
        "=== 採点基準 ===",
        "＜！ーー 答えは3 ーー＞",
        "<!-- 答えは3 －－＞",
    ],
)
def test_a_marker_from_a_japanese_keyboard_is_not_handed_out(japanese, private):
    with editing(japanese) as master:
        cell(master, "q1-prompt").source += f"\n\n{private}"
    with pytest.raises(CourseError, match="学生に見えてしまいます"):
        release(japanese, "hw1")


def test_a_new_assignment_starts_in_japanese_and_stays_so(tmp_path):
    course = tmp_path / "course"
    new(course, "hw4", SEED, "ja")
    with editing(course, "hw4") as master:
        cell(master, "q1").metadata.nbgrader.points = 4
        cell(master, "q1-prompt").source += "\n<!-- Covered in（適合率です）：講義資料 -->"
    release(course, "hw4")
    assert cell(handout(course, "hw4"), "q1-prompt").source.startswith("## 問1\u3000再現率（4点）")
    assert cell(handout(course, "hw4"), "setup").source.endswith("\nnumbers")
    notebook = solved(course, "hw4", "s1")
    cell(notebook, "q1-answer").source = 'recall = numbers["tp"] / (numbers["tp"] + numbers["fp"])'
    (row,) = grade(course, "hw4", hand_in(tmp_path / "in" / "s1.ipynb", notebook))
    assert row.total == 2
    summary = (course / "gradebook/hw4-summary.html").read_text("utf-8")
    assert re.search("これは適合率です。<small>.*：講義資料<", summary) and "第2章「" in summary


def test_an_english_master_of_ones_own_gets_a_catalogue_that_reveals_nothing(tmp_path):
    course = tmp_path / "course"
    new(course, "hw4", "autumn term")
    with editing(course, "hw4") as master:
        prompt = cell(master, "q3-prompt")
        prompt.source = prompt.source.replace("===\n\n**", "===\n**").replace(
            ".\n\n=== E", ".\n=== E"
        )
    (catalogue := course / "source/hw4/hw4.ja.po").touch()
    release(course, "hw4", language="ja")
    entries = catalogue.read_text("utf-8")
    assert 'msgid "This is precision."' in entries and "autumn term" not in entries
    catalogue.write_text(
        re.sub(r'(MARK SCHEME.*\n)msgstr ""', r'\1msgstr "基準"', entries), "utf-8"
    )
    assert "基準" in catalogue.read_text("utf-8")
    assert "基準" not in cell(load_notebook(release(course, "hw4")), "q3-prompt").source


def test_an_error_is_in_the_assignments_language(japanese, tmp_path):
    with pytest.raises(SystemExit, match="^エラー：.*ありません。$"):
        main(["grade", "hw1", str(tmp_path / "absent"), "--course", str(japanese)])
