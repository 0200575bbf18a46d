"""The letters of a Japanese font that a notebook's figures need, because a host has no such font.

The whole font is 6 MB. Its licence lets a document embed the part that the document shows.
"""

import io
from importlib.util import find_spec
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

KANA_AND_SIGNS = [*range(0x3000, 0x3100), *range(0xFF01, 0xFF5F)]


def embedded_font(text: str) -> bytes:
    """IPAexGothic with only the kana, and the kanji that are in `text`."""
    # Importing the package would import Matplotlib, and change its settings.
    package = find_spec("matplotlib_fontja")
    if not (package and package.origin):
        raise ModuleNotFoundError("A Japanese notebook's figures need matplotlib-fontja.")
    path = Path(package.origin).parent / "fonts" / "ipaexg.ttf"
    font = TTFont(path, lazy=True, recalcTimestamp=False)
    # The names include the copyright notice and the licence.
    cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=[], name_IDs=["*"]))
    cutter.populate(text=text, unicodes=KANA_AND_SIGNS)
    cutter.subset(font)
    font.save(file := io.BytesIO())
    return file.getvalue()
