"""The course folder: where everything is kept, and which format it has.

docs/coursework.md describes each file. Every later release must open this format.
"""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from sqlalchemy import URL

from coursework.course.files import load_json, save_json
from coursework.notes import CourseError
from coursework.words import translate

FORMAT = 2
NAME = re.compile(r"[^\W_]([\w .-]{0,28}\w)?")  # a sheet in Excel has at most 31 characters


@dataclass(frozen=True)
class Course:
    root: Path
    seed: str

    @classmethod
    def open(cls, root: Path) -> Self:
        path = root / "course.json"
        if not path.is_file():
            raise CourseError(
                translate(
                    "{folder} is not a course folder. Give the folder that release made.",
                    folder=root,
                )
            )
        match load_json(path, dict[str, Any]):
            case {"format": int(version)} if version > FORMAT:
                raise CourseError(
                    translate(
                        "{folder} has format {version}, and this version of the book reads "
                        "formats up to {format}. Install a newer version of the book.",
                        folder=root,
                        version=version,
                        format=FORMAT,
                    )
                )
            case {"format": int(), "seed": str(seed)}:
                return cls(root, seed)
        raise CourseError(
            translate(
                "{path} has lost its format or its seed. Restore it from a backup.", path=path
            )
        )

    @classmethod
    def open_or_plan(cls, root: Path, seed: str | None) -> Self:
        """The course in `root`, or a new one. Nothing is written until it is `locked`."""
        if (root / "course.json").exists():
            course = cls.open(root)
            if seed not in (None, course.seed):
                raise CourseError(
                    translate(
                        "{folder} already has a seed, and another would change every student's "
                        "numbers. Leave out --seed, or choose a new folder.",
                        folder=root,
                    )
                )
            return course
        if root.is_file():
            raise CourseError(
                translate("{folder} is a file. Give a folder for the course.", folder=root)
            )
        if (root / "gradebook.db").exists() or (root / "release").exists():
            raise CourseError(
                translate(
                    "{folder} holds another course's files but no course.json. Restore that file, "
                    "or choose a new folder.",
                    folder=root,
                )
            )
        return cls(root, seed or secrets.token_hex(8))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the folder against other commands, and create the course if it is new."""
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.root / ".lock").acquire(blocking=False)
        except Timeout:
            raise CourseError(
                translate(
                    "Another command is working in {folder}. Wait until it has finished.",
                    folder=self.root,
                )
            ) from None
        with lock:
            if not self.settings.exists():
                save_json(self.settings, {"format": FORMAT, "seed": self.seed})
            yield

    @property
    def settings(self) -> Path:
        return self.root / "course.json"

    @property
    def database(self) -> Path:
        return self.root / "gradebook.db"

    @property
    def database_url(self) -> URL:
        return URL.create("sqlite", database=str(self.database))


@dataclass(frozen=True)
class Assignment:
    """The paths of one assignment's files in a course folder."""

    course: Course
    name: str

    def __post_init__(self) -> None:
        # The endings would clash with another assignment's files in gradebook/.
        if not NAME.fullmatch(self.name) or self.name.endswith((".ipynb", "-canvas", "-moodle")):
            raise CourseError(
                translate(
                    "{name} cannot be an assignment's name. Give a short name, such as hw1.",
                    name=self.name,
                )
            )

    @classmethod
    def open(cls, root: Path, name: str) -> Self:
        """An assignment that has been released."""
        assignment = cls(Course.open(root), name)
        if not (assignment.master.exists() and assignment.released.exists()):
            others = ", ".join(sorted(path.parent.name for path in root.glob("release/*/*.ipynb")))
            raise CourseError(
                translate(
                    "{name} has not been released in {folder}, which has {others}. Run release "
                    "first, or give one of those.",
                    name=name,
                    folder=root,
                    others=others or translate("none"),
                )
            )
        if not assignment.course.database.exists():
            raise CourseError(
                translate(
                    "{database}, which holds the marks, is missing. Restore it, or run release "
                    "again to start an empty one.",
                    database=assignment.course.database,
                )
            )
        return assignment

    @property
    def master(self) -> Path:
        return self.course.root / "source" / self.name / f"{self.name}.ipynb"

    @property
    def settings(self) -> Path:
        return self.master.with_name("settings.json")

    def catalogue(self, language: str) -> Path:
        return self.master.with_name(f"{self.name}.{language}.po")

    @property
    def released(self) -> Path:
        return self.course.root / "release" / self.name / f"{self.name}.ipynb"

    @property
    def earlier_releases(self) -> Path:
        return self.course.root / "earlier-releases" / self.name

    @property
    def roster(self) -> Path:
        return self.course.root / "rosters" / f"{self.name}.json"

    @property
    def received(self) -> Path:
        return self.course.root / "received" / self.name

    @property
    def ledger(self) -> Path:
        return self.course.root / "marks" / f"{self.name}.json"

    @property
    def feedback(self) -> Path:
        return self.course.root / "feedback" / self.name

    def autograded(self, key: str) -> Path:
        """The notebook that Formgrader shows for one student."""
        return self.course.root / "autograded" / key / self.name / f"{self.name}.ipynb"

    def result(self, key: str) -> Path:
        return self.autograded(key).with_name("result.json")

    def gradebook(self, ending: str) -> Path:
        return self.course.root / "gradebook" / f"{self.name}{ending}"
