"""`read_predictions` refuses a file in the language that the notebook has chosen."""

import pandas as pd
import pytest

from helpers import read_predictions
from helpers.words.languages import speaking


@pytest.fixture(autouse=True)
def japanese(needs_translation):
    needs_translation("helpers")
    with speaking("ja"):
        yield


@pytest.mark.parametrize(
    "name, text, said",
    [
        ("a.csv", "正解,予測\n犬,犬\n,猫\n", "^3行目の列「正解」：空欄は.*入力してください"),
        ("a.csv", "実績,判定\n犬,犬\n", "「実績」、「判定」です。この中から truth= と predicted="),
        ("a.csv", '正解,予測\n犬,"犬\n猫,猫\n', "^2行目の引用符.*quotes=False"),
        ("a.json", '[{"正解": []}]', "^1番目のレコード.*ラベルの入ったキーがありません"),
    ],
)
def test_a_refusal_and_its_parts_are_in_japanese(tmp_path, name, text, said):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=said):
        read_predictions(tmp_path / name)


def test_a_missing_file_is_still_a_file_not_found_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="がありません"):
        read_predictions(tmp_path / "a.csv")


def test_sheets_are_listed_in_the_japanese_way(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name in ["4月", "5月"]:
            pd.DataFrame({"正解": ["犬"], "予測": ["猫"]}).to_excel(book, sheet_name=name)
    with pytest.raises(ValueError, match="「4月」、「5月」"):
        read_predictions(tmp_path / "a.xlsx")
