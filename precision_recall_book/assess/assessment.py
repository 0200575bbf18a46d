"""The result of `assess`: as text, as HTML, as a dictionary and as files."""

import json
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from precision_recall_book.assess.answer import answer
from precision_recall_book.assess.figures import xml_safe
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.messages import refusal
from precision_recall_book.assess.remarks import remarks
from precision_recall_book.assess.summary import to_html
from precision_recall_book.assess.workbook import was_edited, write_workbook

ENDINGS = ["mistakes.xlsx", "summary.html", "results.json"]


class Assessment:
    """A notebook shows it as the summary, and `print` gives its opening in plain text."""

    def __init__(self, findings: Findings, stem: str) -> None:
        self._findings, self._stem = findings, stem

    @property
    def answer(self) -> str:
        """The sentences that open the summary."""
        return " ".join(answer(self._findings))

    def to_dict(self) -> dict[str, Any]:
        """What the JSON file holds."""
        return {"answer": self.answer} | self._findings.to_dict()

    def save(self, folder: str | PathLike[str] = ".") -> list[Path]:
        """Write the mistakes, the summary and the JSON file, and give their paths."""
        paths = output_paths(folder, self._stem)
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        # Each file takes its name only when all are complete.
        with TemporaryDirectory(dir=paths[0].parent, prefix=".unfinished-") as scratch:
            workbook, summary, results = drafts = [Path(scratch, name) for name in ENDINGS]
            write_workbook(self._findings, workbook)
            summary.write_text(to_html(self._findings, whole_page=True), encoding="utf-8")
            text = json.dumps(self.to_dict(), indent=2, ensure_ascii=False, allow_nan=False)
            results.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")
            for draft, path in zip(drafts, paths, strict=True):
                draft.replace(path)
        return paths

    def __repr__(self) -> str:
        labelled = [f"{label}: {text}" for label, text in remarks(self._findings).items()]
        return xml_safe("\n\n".join([self.answer, *labelled]))

    def _repr_html_(self) -> str:
        return to_html(self._findings, whole_page=False)


def output_paths(folder: str | PathLike[str], stem: str) -> list[Path]:
    """Where the files go, unless that would lose somebody's notes."""
    place = Path(folder).expanduser()
    if place.is_file():
        raise refusal("out.not_folder", path=place)
    paths = [place / f"{stem}-{ending}" for ending in ENDINGS]
    if taken := [path for path in paths if path.is_dir()]:
        raise refusal("out.taken", path=taken[0])
    if paths[0].exists() and was_edited(paths[0]):
        raise refusal("out.edited", path=paths[0])
    return paths
