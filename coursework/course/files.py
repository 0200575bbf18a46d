"""Reading and writing the course's files, so that none is ever left half written."""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import nbformat
from nbformat import NotebookNode
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from coursework.notes import CourseError
from coursework.words import translate

Shape = TypeVar("Shape")
_adapter = cache(TypeAdapter)


def file_name(text: str) -> str:
    """A name that is safe on any file system, and differs for different texts."""
    reserved_on_windows = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", text)
    if re.fullmatch(r"[a-z0-9]([a-z0-9_.@-]{0,60}[a-z0-9])?", text) and not reserved_on_windows:
        return text
    words = "-".join(re.findall(r"[^\W_]+", text.lower()))[:40] or "id"
    return f"{words}-{digest(text.encode(errors='replace'))[:8]}"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def save(path: Path, data: bytes) -> None:
    """Write all of a file or none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    try:
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except PermissionError:
        raise _locked(path) from None
    finally:
        unfinished.unlink(missing_ok=True)


def check_writable(paths: Iterable[Path]) -> None:
    """On Windows, a file that is open in Excel cannot be replaced."""
    for path in paths:
        try:
            path.open("r+b").close()
        except PermissionError:
            raise _locked(path) from None


def _locked(path: Path) -> CourseError:
    return CourseError(
        translate(
            "{path} cannot be replaced. If it is open in Excel or another program, close it. Then "
            "run the same command again.",
            path=path,
        )
    )


def as_json(value: object) -> str:
    return json.dumps(to_jsonable_python(value), indent=1)


def from_json(text: str | bytes, shape: type[Shape]) -> Shape:
    """Raises ValueError unless the text holds a value of this type, such as a dataclass."""
    return _adapter(shape).validate_python(json.loads(text))  # type: ignore[arg-type]


def save_json(path: Path, value: object) -> None:
    save(path, as_json(value).encode())


def load_json(path: Path, shape: type[Shape]) -> Shape:
    try:
        return from_json(path.read_bytes(), shape)
    except ValueError as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else error
        raise CourseError(
            translate(
                "{path} is damaged ({cause}). Restore it from a backup.", path=path, cause=cause
            )
        ) from None


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return nbformat.writes(notebook).encode(errors="replace")


def save_notebook(path: Path, notebook: NotebookNode) -> None:
    save(path, notebook_bytes(notebook))


def load_notebook(path: Path) -> NotebookNode:
    try:
        notebook = nbformat.v4.to_notebook(load_json(path, dict[str, Any]))
        for number, cell in enumerate(notebook.cells):
            cell.setdefault("id", f"cell-{number}")  # older editors write none
    except (AttributeError, TypeError):
        raise CourseError(translate("{path} is not a notebook.", path=path)) from None
    notebook.nbformat_minor = 5  # the version that has ids
    return notebook
