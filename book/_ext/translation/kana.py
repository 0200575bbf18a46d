"""The order of a Japanese index (五十音順), which follows how each term is read.

Kanji can be read in several ways, so the translator gives the reading, in Sphinx's own syntax for
an index key: `適合率 : てきごうりつ`.
"""

import re
from unicodedata import normalize

LATIN = "A–Z"
ROWS = {
    "あ行": "あいうえお",
    "か行": "かきくけこ",
    "さ行": "さしすせそ",
    "た行": "たちつてと",
    "な行": "なにぬねの",
    "は行": "はひふへほ",
    "ま行": "まみむめも",
    "や行": "やゆよ",
    "ら行": "らりるれろ",
    "わ行": "わをん",
}
VOWELS = {
    kana: column[0]
    for column in (
        "あかさたなはまやらわ",
        "いきしちにひみり",
        "うくすつぬふむゆる",
        "えけせてねへめれ",
        "おこそとのほもよろを",
    )
    for kana in column
}
TO_HIRAGANA = {code: code - ord("ァ") + ord("ぁ") for code in range(ord("ァ"), ord("ヶ") + 1)}
# Small kana count as large ones. The marks that make は into ば or ぱ are ignored, like ・.
TO_PLAIN = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖ", "あいうえおつやゆよわかけ", "\u3099\u309a・")
KANA = re.compile("[ぁ-ゖァ-ヶ][ぁ-ゖァ-ヶー・]*")
JAPANESE = re.compile("[ぁ-ヿ㐀-鿿]")


def reading_fault(line: str) -> str | None:
    """Why a glossary's line for a term cannot be put in order, if it cannot."""
    term, _, reading = line.partition(" : ")
    if reading and not KANA.fullmatch(reading):
        return f"write the reading of {term} in kana alone"
    if not reading and JAPANESE.match(term) and not KANA.fullmatch(term):
        return f"{term} needs its reading, as in 適合率 : てきごうりつ"
    return None


def sort_key(term: str, reading: str | None) -> tuple[bool, str, str]:
    """Kana come first, then the terms that start with a Latin letter, however they are read."""
    if not JAPANESE.match(term):
        return True, term.casefold(), term
    spelling = (reading or term).translate(TO_HIRAGANA)
    plain = normalize("NFD", spelling).translate(TO_PLAIN)
    # ー counts as the vowel that it lengthens.
    plain = re.sub("(.)ー", lambda long: long[1] + VOWELS.get(long[1], ""), plain)
    return False, plain, spelling


def row_of(term: str, reading: str | None) -> str:
    """The heading that a term goes under."""
    _, plain, _ = sort_key(term, reading)
    return next((name for name, kana in ROWS.items() if plain[0] in kana), LATIN)
