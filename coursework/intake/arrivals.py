"""Store the submitted files. Owners are decided later, so no roster is needed here.

Each sender has a folder in received/, with their notebooks and an append-only list of arrivals.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from coursework.course.files import digest, file_name, load_json, save, save_json
from coursework.course.folder import Assignment
from coursework.course.master import Master
from coursework.intake.downloads import Download, is_notebook
from coursework.intake.work import read_work
from coursework.lms import account_in
from coursework.notes import CourseError, Kind, Note, NotGradable, note
from coursework.words import translate
from helpers.variants import plain_id

LIST = "arrivals.json"
COPY = re.compile(r"(\s*\(\d+\)|-Copy\d+|\.ipynb)+$")  # what browsers and Jupyter add to a name


@dataclass(frozen=True)
class Arrival:
    """Recorded when bytes first arrive under a path, and again when first graded by themselves."""

    path: str  # in its download
    digest: str  # of its bytes
    run: int  # which `grade` command brought it
    unread: Note | None = None  # why its bytes were not kept
    is_alone: bool = False  # the command named this file, and not a folder or zip


@dataclass(frozen=True)
class File:
    """An arrival, and what can be read in it."""

    path: str
    digest: str
    run: int = 0
    folder: str = ""  # in received/
    run_alone: int = 0  # the run in which it was given to `grade` by itself, or 0
    typed_id: str = ""
    answers: str = ""  # a digest of the answers, if it has any
    problem: Note | None = None

    @cached_property
    def name(self) -> str:
        return PurePosixPath(self.path).name

    @cached_property
    def stem(self) -> str:
        return COPY.sub("", PurePosixPath(self.path).stem).strip()


def submissions_in(downloads: list[Download]) -> list[Download]:
    """The notebooks, and whatever else came from an account."""
    return [each for each in downloads if is_notebook(each.path) or account_in(each.path)]


def inspect(downloads: list[Download], master: Master) -> list[File]:
    """Read a download, and refuse a wrong one before anything is stored."""
    files = []
    for download in downloads:
        try:
            data = download.read()
        except NotGradable as error:
            files.append(File(download.path, digest(download.path.encode()), problem=error.note))
        else:
            files.append(_read(File(download.path, digest(data)), data, master))
    if not files:
        raise CourseError(
            translate("There are no notebooks there. Give the folder or zip that holds them.")
        )
    problems = [file.problem and file.problem.kind for file in files]
    if all(problems) and problems.count(Kind.OTHER_ASSIGNMENT) > 1:
        raise CourseError(
            translate("None of those notebooks is this assignment. Is it the right download?")
        )
    if all(problems) and problems.count(Kind.OTHER_COURSE) > 1:
        raise CourseError(
            translate("Those notebooks were released from another course folder. Give that one.")
        )
    return files


def store(
    assignment: Assignment, downloads: list[Download], files: list[File], is_alone: bool = False
) -> None:
    """Save each file's bytes, and append an arrival unless it is already recorded."""
    lists = defaultdict(list, _lists(assignment))
    earlier = [(folder, each) for folder, arrivals in lists.items() for each in arrivals]
    folders = {(each.path, each.digest): folder for folder, each in earlier}
    known = {(each.path, each.digest) for _, each in earlier if each.is_alone or not is_alone}
    run = 1 + max((each.run for _, each in earlier), default=0)
    for download, file in zip(downloads, files, strict=True):
        folder, unread = folders.get((file.path, file.digest)) or _folder_for(file), None
        try:
            if not (kept := assignment.received / folder / f"{file.digest}.ipynb").exists():
                save(kept, download.read())
        except NotGradable as error:
            unread = error.note
        if (file.path, file.digest) not in known:
            lists[folder].append(Arrival(file.path, file.digest, run, unread, is_alone))
            save_json(assignment.received / folder / LIST, lists[folder])


def received(assignment: Assignment, master: Master) -> list[File]:
    """Every stored file, parsed again so that edits to the master apply to earlier arrivals."""
    files: dict[tuple[str, str], File] = {}
    for folder, arrivals in _lists(assignment).items():
        for each in arrivals:
            if (key := (each.path, each.digest)) not in files:
                file = File(each.path, each.digest, each.run, folder)
                if (kept := assignment.received / folder / f"{each.digest}.ipynb").exists():
                    files[key] = _read(file, kept.read_bytes(), master)
                else:
                    files[key] = replace(
                        file, problem=each.unread or note(Kind.LOST, file=kept.name)
                    )
            if each.is_alone:
                files[key] = replace(files[key], run_alone=each.run)
    return list(files.values())


def bytes_of(assignment: Assignment, file: File) -> bytes:
    return (assignment.received / file.folder / f"{file.digest}.ipynb").read_bytes()


def _lists(assignment: Assignment) -> dict[str, list[Arrival]]:
    paths = sorted(assignment.received.glob(f"*/{LIST}"))
    return {path.parent.name: load_json(path, list[Arrival]) for path in paths}


def _read(file: File, data: bytes, master: Master) -> File:
    try:
        work = read_work(master, data)
    except NotGradable as error:
        return replace(file, problem=error.note)
    except Exception as error:  # whatever one notebook causes, the others are still graded
        return replace(file, problem=note(Kind.GRADER_FAILED, error=type(error).__name__))
    answers = list(work.answers.values())
    summary = digest(repr([work.typed_id, *answers]).encode()) if any(answers) else ""
    return replace(file, typed_id=work.typed_id, answers=summary)


def _folder_for(file: File) -> str:
    """A folder name that helps the instructor to find the file. Ownership does not use it."""
    if account := account_in(file.path):
        return file_name(f"{account.system}-{account.number}")
    name, typed = plain_id(file.stem), plain_id(file.typed_id)
    return file_name(name if typed in name else f"{name}-{typed}")
