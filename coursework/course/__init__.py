"""The course folder, and the masters that it keeps."""

from pathlib import Path

MASTERS = Path(__file__).parents[1] / "masters"
BOOK_ASSIGNMENTS = sorted(path.stem for path in MASTERS.glob("hw*.ipynb"))
LANGUAGES = ["en", *sorted(path.stem for path in MASTERS.parent.glob("*.po"))]
