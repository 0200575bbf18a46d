"""The same results in Japanese: all that a person reads, and nothing that a program does."""

import io
import json
import re
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from helpers.words.languages import speaking
from precision_recall_book.assess import assess
from tests.assess.tables import counted

PLAIN = "正解,予測\n陽性,陽性\n陽性,陰性\n陰性,陰性\n陰性,陰性\n"
JAPANESE = "--language", "ja"


@pytest.fixture(autouse=True)
def translated(needs_translation):
    needs_translation("precision_recall_book/assess", "helpers")


@pytest.fixture(scope="module")
def screening(mail):
    """No name has a Latin letter, so any such letter in a result is the tool's own."""
    cases = mail[:400].replace({"spam": "陽性", "ham": "陰性"})
    cases.columns = ["正解", "甲", "甲の点", "乙", "乙の点"]
    rows = cases.index
    return cases.assign(
        病型=cases["正解"].where(rows % 5 > 0, "保留"),
        陽性の確率=cases["乙の点"],
        陰性の確率=1 - cases["乙の点"],
        施設=pd.Series(["東", "西", ""] * 200),
        地区=rows % 3,
        患者=rows // 4,
        人数=rows % 3 + 1,
    )


def page_text(html):
    page = BeautifulSoup(html, "html.parser")
    for style in page.select("style"):
        style.decompose()
    return page.get_text("|")


def rows_of(path):
    return list(load_workbook(path).active.values)


@pytest.mark.parametrize(
    "options",
    [
        {"predicted": "甲", "group": "none", "count": "人数"},
        {"predicted": ["甲", "乙"], "truth": "病型", "segment": "施設"},
        {"predicted": "甲", "positive": "陽性", "goal": "precision=0.9", "group": "地区"},
        {
            "score": ["甲の点", "乙の点"],
            "positive": "陽性",
            "goal": "recall=0.8",
            "segment": "施設",
        },
        {"score": "乙の点", "truth": "病型", "positive": "陽性", "goal": "cost=5"},
        {"score": "甲の点", "probabilities": ["陽性の確率", "陰性の確率"], "positive": "陽性"},
    ],
)
def test_every_number_is_the_same_and_no_english_is_left(screening, options, tmp_path):
    english, japanese = (assess(screening, **options, language=code) for code in ("en", "ja"))
    found = [result.to_dict() for result in (english, japanese)]
    for each in found:
        del each["answer"], each["notes"]
        each["withheld"] = [entry["metrics"] for entry in each["withheld"]]
    assert found[0] == found[1]

    texts = [str(result) + page_text(result._repr_html_()) for result in (english, japanese)]
    # A lone 1 is left out, because "one" becomes 1つ.
    numbers = [Counter(re.findall(r"(?<!F)[0-9][0-9,.]*[0-9]|[02-9]", text)) for text in texts]
    assert numbers[0] == numbers[1]

    workbook, summary, _ = japanese.save(tmp_path)
    cells = [cell for row in rows_of(workbook) for cell in row if isinstance(cell, str)]
    read = "".join([texts[1], *cells, *load_workbook(workbook).sheetnames])
    assert set(re.findall("[A-Za-z]{2,}", read)) <= {"AUC", "none"}
    assert not re.search(r"。[ \n]+[^|【\s]", texts[1])
    assert '<html lang="ja">' in summary.read_text(encoding="utf-8")


def test_a_result_keeps_its_language_and_shows_names_that_its_files_do_not_have(tmp_path):
    with speaking("ja", {"fraud": "不正", "predicted": "予測"}):
        result = assess(counted(22, 16, 9, 953), positive="fraud", goal="recall=0.9")
        assert assess(counted(1, 1, 1, 1), language="en").answer.startswith("The model “predicted”")
    assert result.answer.startswith(
        "モデル「予測」は、再現率90%以上という目標を満たしていません。「不正」38件のうち見つけたのは22件で"
    )
    assert "fraud" not in str(result) + result._repr_html_()
    with speaking("ja", {"fraud": "不正"}):
        workbook, summary, results = result.save(tmp_path)
    assert rows_of(workbook)[:2] == [("行の位置", "truth", "predicted"), (22, "fraud", "ok")]
    for text in (path.read_text(encoding="utf-8") for path in (summary, results)):
        assert "「fraud」38件" in text and "不正" not in text


def test_a_users_label_is_not_taken_for_a_name_that_the_tool_made_up(tmp_path):
    cases = counted(1, 1, 1, 1).replace({"ok": "(blank)"}).assign(shop=["", "", "a", "a"])
    result = assess(cases, segment="shop", language="ja")
    headings = {cell.text for cell in BeautifulSoup(result._repr_html_(), "html.parser")("th")}
    assert {"(blank)", "空欄"} <= headings
    assert rows_of(result.save(tmp_path)[0])[1][-1] == "(blank)"


def test_an_unknown_language_is_refused_before_the_file_is_opened(command):
    with pytest.raises(ValueError, match="no language 'jp'.*'en', 'ja'"):
        assess("absent.csv", language="jp")
    status, _, err = command("", "--language", "jp")
    assert status == 2 and re.search("'jp'.*en.*ja", err)


@pytest.mark.parametrize(
    "text, options, said",
    [
        (
            "実績,判定\n良,良\n",
            "",
            "--truth で.*--predicted で（スコアなら --score で）.*「実績」、「判定」",
        ),
        (PLAIN + "陽性,\n", "", "6行目の列「予測」：空欄は.*間違いとして数えて"),
        (PLAIN + "陽性,陽性,陽性\n", "", "6行目のセルの数"),
        (PLAIN, "--encoding utf-16", "読めません。.*--encoding で.*cp932"),
        (PLAIN, "--goal 0.9", '--goal "recall=0.9" のように'),
        (PLAIN, "--positive 要精査", "「要精査」.*「陰性」、「陽性」"),
        (PLAIN, "--frobnicate", "「--frobnicate」は解釈できません"),
        ("区分,正解,予測\n学習,良,良\nテスト,否,良\n", "", "学習に使った行.*--segment で"),
    ],
)
def test_a_refusal_is_in_japanese_and_names_the_commands_options(command, text, options, said):
    status, out, err = command(text, *JAPANESE, *options.split())
    assert (status, out) == (2, "")
    assert re.search(said, err), err


def test_pandas_options_in_a_refusal_are_not_taken_for_the_commands(command, monkeypatch):
    monkeypatch.setattr("plain_tables.sheet.MAX_BYTES", 1)
    assert "pd.read_csv(path, chunksize=1_000_000)" in command(PLAIN)[2]


def test_counts_and_a_goal_can_be_typed_on_a_japanese_keyboard(command):
    text = "正解,予測,件数\n陽性,陽性,８０\n陽性,陰性,２０\n陰性,陽性,５０\n陰性,陰性,９，８５０\n"
    command(text, *JAPANESE, "--positive", "陽性", "--goal", "再現率＝９０％")
    found = json.loads(Path("cases-results.json").read_bytes())
    assert (found["cases"], found["goal"]) == (10_000, {"kind": "recall", "level": 0.9})


def test_a_cp932_console_loses_only_the_labels_letters_that_it_lacks(command, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp932", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        assert command(PLAIN.replace("陰性", "😀"), *JAPANESE)[0] == 0
    shown = console.buffer.getvalue().decode("cp932")
    assert "正解率は75.0%" in shown and "?" not in shown.replace("「?」", "")
    # Nor does any other sentence have such a letter.
    catalogue = Path(sys.modules[assess.__module__].__file__).with_name("ja.po")
    "".join(re.findall("^msgstr.*", catalogue.read_text("utf-8"), re.MULTILINE)).encode("cp932")
