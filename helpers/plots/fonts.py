"""Find a font for Japanese labels, which Matplotlib's own fonts cannot draw."""

import contextlib
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import matplotlib as mpl
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

from helpers.words import translate

with contextlib.suppress(ModuleNotFoundError):  # a hosted notebook does not have it
    import matplotlib_fontja  # noqa: F401  (registers IPAexGothic)

# The book's own, and then those of Linux, macOS and Windows.
JAPANESE_FONTS = ["IPAexGothic", "Noto Sans CJK JP", "IPAGothic", "Hiragino Sans", "Yu Gothic"]
JAPANESE = re.compile(r"[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]")
USUAL_FONT = "DejaVu Sans"
# A Japanese download carries the letters that the book's figures need. See hosted.py.
EMBEDDED = Path(__file__).with_name("embedded.ttf")


def font_family() -> list[str]:
    """Matplotlib's usual font, and the first Japanese one that this computer has."""
    if EMBEDDED.exists() and not set(JAPANESE_FONTS) & set(fontManager.get_font_names()):
        fontManager.addfont(EMBEDDED)
    installed = set(fontManager.get_font_names())
    return [USUAL_FONT, *[name for name in JAPANESE_FONTS if name in installed][:1]]


def warn_of_boxes(names: Iterable[str]) -> None:
    """Matplotlib only lists each missing character, and does not say what to do."""
    letters = JAPANESE.findall("".join(names))
    families = mpl.rcParams["font.family"] if letters else []
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]
    if not all(any(font.get_char_index(ord(letter)) for font in fonts) for letter in letters):
        advice = translate(
            "This computer has no Japanese font, so Japanese labels will show as boxes. Run "
            "`%pip install matplotlib-fontja` in a cell, and then restart the notebook."
        )
        warnings.warn(advice, stacklevel=1)
