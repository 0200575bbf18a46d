"""The result of `assess`: as text, as HTML, as a dictionary and as files."""

import json
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from helpers.words.languages import chosen, speaking
from precision_recall_book.assess.answer import answer
from precision_recall_book.assess.figures import xml_safe
from precision_recall_book.assess.findings import Findings
from precision_recall_book.assess.messages import refusal
from precision_recall_book.assess.remarks import remarks
from precision_recall_book.assess.summary import to_html
from precision_recall_book.assess.words import paragraph, say
from precision_recall_book.assess.workbook import was_edited, write_workbook

ENDINGS = ["mistakes.xlsx", "summary.html", "results.json"]


class Assessment:
    """A notebook shows it as the summary, and `print` gives its opening in plain text.

    It keeps the language in which it was made. It shows the names that `use_language` had been
    given then, but its files have the names that are in the data.
    """

    def __init__(self, findings: Findings, stem: str) -> None:
        self._findings, self._stem = findings, stem
        self._language, self._names = chosen.language, chosen.names

    @property
    def answer(self) -> str:
        """The sentences that open the summary."""
        with speaking(self._language, self._names):
            return paragraph(answer(self._findings))

    def to_dict(self) -> dict[str, Any]:
        """What the JSON file holds."""
        return json.loads(self._json())

    def save(self, folder: str | PathLike[str] = ".") -> list[Path]:
        """Write the mistakes, the summary and the JSON file, and give their paths."""
        with speaking(self._language, names={}):
            paths = output_paths(folder, self._stem)
            self._write(paths)
        return paths

    def _write(self, paths: list[Path]) -> None:
        paths[0].parent.mkdir(parents=True, exist_ok=True)
        # Each file takes its name only when all are complete.
        with TemporaryDirectory(dir=paths[0].parent, prefix=".unfinished-") as scratch:
            workbook, summary, results = drafts = [Path(scratch, name) for name in ENDINGS]
            write_workbook(self._findings, workbook)
            summary.write_text(to_html(self._findings, whole_page=True), encoding="utf-8")
            results.write_text(self._json() + "\n", encoding="utf-8", errors="backslashreplace")
            for draft, path in zip(drafts, paths, strict=True):
                draft.replace(path)

    def _json(self) -> str:
        with speaking(self._language, names={}):
            found = {"answer": paragraph(answer(self._findings))} | self._findings.to_dict()
        return json.dumps(found, indent=2, ensure_ascii=False, allow_nan=False)

    def __repr__(self) -> str:
        with speaking(self._language, self._names):
            found = remarks(self._findings).items()
            labelled = [say("remark.line", label=label, text=text) for label, text in found]
        return xml_safe("\n\n".join([self.answer, *labelled]))

    def _repr_html_(self) -> str:
        with speaking(self._language, self._names):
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
