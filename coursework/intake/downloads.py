"""Find the files in a folder or a zip.

A zip is read in memory and never unpacked, so no name inside it is ever used as a path.
"""

import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from coursework.lms import moodle
from coursework.notes import CourseError, Kind, NotGradable
from coursework.words import translate

MAX_NOTEBOOK_MB = 20
MAX_ZIP_MB = 1000  # unpacked
MAX_ZIP_FILES = 10_000
HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")  # such as .ipynb_checkpoints

Opener = Callable[[], IO[Any]]


@dataclass(frozen=True)
class Download:
    """One file in a download."""

    path: str
    open: Opener

    def read(self) -> bytes:
        name = PurePosixPath(self.path).name
        if not is_notebook(name):
            is_zip = name.lower().endswith(".zip")
            raise NotGradable(Kind.OWN_ZIP if is_zip else Kind.NOT_A_NOTEBOOK, file=name)
        try:
            with self.open() as file:
                data = file.read(MAX_NOTEBOOK_MB * 10**6 + 1)
        except Exception as error:  # each kind of compression has errors of its own
            raise NotGradable(Kind.UNREADABLE, error=type(error).__name__) from None
        if len(data) > MAX_NOTEBOOK_MB * 10**6:
            raise NotGradable(Kind.TOO_LARGE, limit=str(MAX_NOTEBOOK_MB))
        return data


def is_notebook(path: str) -> bool:
    return path.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))


@contextmanager
def open_download(path: Path) -> Iterator[list[Download]]:
    """The files in a folder, in a zip, or a single notebook, without hidden ones."""
    if not path.exists():
        raise CourseError(translate("There is no file or folder called {path}.", path=path))
    if path.is_dir() or is_notebook(path.name):
        path = path.resolve()
        folder, files = (path, path.rglob("*")) if path.is_dir() else (path.parent, [path])
        # One student's folder from Moodle names the sender.
        top = folder.parent if moodle.account_in(folder.name) else folder
        found = [file for file in files if file.is_file()]
        yield _visible({f.relative_to(top).as_posix(): partial(f.open, "rb") for f in found})
        return
    with _open_zip(path) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        size = sum(member.file_size for member in members)
        if len(members) > MAX_ZIP_FILES or size > MAX_ZIP_MB * 10**6:
            raise CourseError(
                translate(
                    "{path} holds {files:,} files and {size:,.0f} MB. The limits are "
                    "{max_files:,} files and {max_size:,} MB. Grade it in parts.",
                    path=path,
                    files=len(members),
                    size=size / 10**6,
                    max_files=MAX_ZIP_FILES,
                    max_size=MAX_ZIP_MB,
                )
            )
        yield _visible({m.filename.replace("\\", "/"): partial(archive.open, m) for m in members})


def _open_zip(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except zipfile.BadZipFile:
        raise CourseError(
            translate("{path} is not a folder, a notebook or a complete zip.", path=path)
        ) from None
    except UnicodeDecodeError:
        raise CourseError(
            translate("The names in {path} are not UTF-8. Unzip it first.", path=path)
        ) from None


def _visible(files: dict[str, Opener]) -> list[Download]:
    """Drop hidden files. Normalise paths to NFC, and replace characters that UTF-8 cannot hold."""
    return [
        Download(unicodedata.normalize("NFC", path.encode(errors="replace").decode()), files[path])
        for path in sorted(files)
        if not HIDDEN.search(path)
    ]
