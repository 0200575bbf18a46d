"""The order of a Japanese index."""

import pytest
from translation.kana import row_of, sort_key


def in_order(*lines):
    return sorted(lines, key=lambda line: sort_key(*line.partition(" : ")[::2]))


@pytest.mark.parametrize(
    "lines",
    [
        ["陰性 : いんせい", "クラス", "再現率 : さいげんりつ", "予測 : よそく"],
        ["合算 : がっさん", "感度 : かんど"],
        ["ハス", "バス", "パス", "ハセ"],
        ["キャリブレーション", "キユ"],
        ["定義 : ていぎ", "データ", "適合 : てきごう"],
        ["ワンホット", "AUC", "F値 : えふち", "nDCG", "ROC曲線"],
    ],
    ids=[
        "by reading",
        "voiced as plain",
        "plain first",
        "small as large",
        "ー as vowel",
        "Latin last",
    ],
)
def test_terms_are_ordered_as_in_a_dictionary(lines):
    assert in_order(*reversed(lines)) == lines


def test_a_term_goes_under_the_row_of_its_first_sound():
    terms = [("偽陽性", "ぎようせい"), ("パディング", None), ("ヴィラ", None), ("F値", "えふち")]
    assert [row_of(*term) for term in terms] == ["か行", "は行", "あ行", "A–Z"]
