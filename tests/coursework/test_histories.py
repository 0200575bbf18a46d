"""Marks belong to a student, whatever is handed in, renamed, zipped, marked and graded again."""

import csv
import json
import random
import re
import shutil
import zipfile
from dataclasses import dataclass, field, replace
from itertools import count

import pytest

from coursework.grade import grade
from coursework.intake.arrivals import File
from coursework.intake.cases import cases_of
from coursework.intake.roster import read_sheet, roster_from
from coursework.intake.senders import senders_of
from coursework.lms.records import Roster
from tests.coursework.students import (
    cell,
    feedback,
    formgrader,
    gradebook_rows,
    mark_by_hand,
    solved,
)

# Two are namesakes, and one id starts another.
PEOPLE = [("ab12", "Ann Lee", 501), ("ab123", "Ann Lee", 502), ("cy9", "Cy Wu", 503)]
ROSTERS = {
    "canvas": ("Student,ID,SIS Login ID,Section,hw1 (77)", "{1},{2},{0},A,"),
    "moodle": (
        "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)",
        "Participant {2},{1},{0},,20,-",
    ),
    "canvas logins": ("Student,ID,SIS Login ID,Section,hw1 (77)", "{1},{2},user{2},A,"),
    "moodle logins": (
        "Identifier,Full name,Username,Grade,Maximum Grade,Last modified (grade)",
        "Participant {2},{1},user{2},,20,-",
    ),
    "list": ("student_id,name", "{0},{1}"),
}
FILE_NAMES = ["{}", "{}_hw1", "{} (1)", "{}-1", "{}_final", "late/{}"]
ODD_NAMES = ["final", "課題1", "hw1", "Untitled (2)", "homework 1", "hw1_2026_12_01_v2"]
STEPS = 14


def in_canvas(name):
    return "".join(reversed(name.lower().split()))


@dataclass(frozen=True)
class Version:
    data: str
    essay: str
    automatic: int
    author: str


@dataclass
class Person:
    """What should be true of one student."""

    student_id: str
    name: str
    account: int
    work: Version | None = None
    uploaded: list[Version] = field(default_factory=list)
    score: int | None = None
    comment: str = ""
    judged: str = ""  # the essay that was marked
    has_uploaded: bool = False

    @property
    def is_final(self):
        return self.judged == self.work.essay

    @property
    def total(self):
        return self.work.automatic + (self.score or 0)


class History:
    """Each event changes what should be true, and returns the files that are graded next."""

    def __init__(self, course, export, seed):
        self.course, self.random, self.numbers = course, random.Random(seed), count(9001)
        self.people, self.downloads = [Person(*fields) for fields in PEOPLE], []
        self.upload = self.on_canvas if "canvas" in export else self.on_moodle
        self.export, self.roster, self.copied = export, None, set()

    def is_confirmed(self, person):
        """Whether their work has come from their account, or under their id."""
        sent = [pair for download in self.downloads for pair in download.items()]
        clue = rf"_{person.account}_|\b{person.student_id}(?!\d)"
        return any(data == person.work.data and re.search(clue, name) for name, data in sent)

    def row_id(self, person):
        """An export with only logins learns a student's number from their upload."""
        is_login = "logins" in str(self.roster) and (person.has_uploaded or not person.work)
        return f"user{person.account}" if is_login else person.student_id

    def hand_in(self, person):
        notebook, automatic = solved(self.course, "hw1", person.student_id), 17
        essay = f"Essay {next(self.numbers)} by {person.student_id}."
        if person.work and self.random.random() < 0.4:
            essay = person.work.essay
        if self.random.random() < 0.4:
            cell(notebook, "q1-answer").source, automatic = "tp = fp = fn = tn = 0", 15
        cell(notebook, "q7").source, notebook.metadata["saved"] = essay, next(self.numbers)
        person.work = Version(json.dumps(notebook), essay, automatic, person.student_id)
        return self.send_again(person)

    def send_again(self, person):
        return self.random.choice([self.as_file, self.as_odd_file, self.upload, self.upload])(
            person
        )

    def as_odd_file(self, person):
        if person.work.author != person.student_id:
            return self.as_file(person)
        return {f"{self.random.choice(ODD_NAMES)}.ipynb": person.work.data}

    def as_file(self, person):
        names = FILE_NAMES if person.work.author == person.student_id else ["{}"]
        name = self.random.choice(names).format(person.student_id)
        return {f"{name}.ipynb": person.work.data}

    def on_canvas(self, person):
        person.uploaded.append(person.work)
        person.has_uploaded = True
        name = in_canvas(person.name)
        return {f"{name}_{person.account}_{next(self.numbers)}_hw1.ipynb": person.work.data}

    def on_moodle(self, person):
        person.has_uploaded = True
        return {f"{person.name}_{person.account}_assignsubmission_file/hw1.ipynb": person.work.data}

    def download_everyone(self, _):
        send = self.random.choice([self.as_file, self.upload])
        return {name: data for p in self.people if p.work for name, data in send(p).items()}

    def grade_an_old_download(self, _):
        return self.random.choice(self.downloads)

    def go_back_to_the_first_upload(self, person):
        if len(set(person.uploaded)) > 1 and person.uploaded[-1] == person.work:
            person.work = person.uploaded[0]
        return self.upload(person)

    def copy_a_friend(self, person):
        friend = self.random.choice([p for p in self.people if p.work]).work
        is_new = (person.student_id, friend.data) not in self.copied
        has_ids = self.roster == self.export and "logins" not in self.export
        if has_ids and friend.author != person.student_id and is_new:
            self.copied.add((person.student_id, friend.data))
            person.work = replace(friend, automatic=6)  # only the functions count
        return self.upload(person)

    def send_a_damaged_file(self, person):
        return {name: data[:900] for name, data in self.as_file(person).items()}

    def mark(self, person):
        person.score, person.judged = self.random.randint(0, 3), person.work.essay
        person.comment = f"Comment {next(self.numbers)} for {person.student_id}."
        mark_by_hand(self.course, self.row_id(person), person.score, person.comment)
        return self.random.choice([self.send_again, self.hand_in, self.grade_an_old_download])(
            person
        )

    def next_download(self):
        person = self.random.choice(self.people)
        events = [self.hand_in, self.send_again, self.download_everyone, self.send_a_damaged_file]
        events += [self.grade_an_old_download, self.go_back_to_the_first_upload, self.copy_a_friend]
        events += [self.mark] * 3
        event = self.random.choice(events) if person.work else self.hand_in
        self.downloads.append(event(person))
        print(event.__name__, person.student_id, list(self.downloads[-1]))
        return self.downloads[-1]


def pack(files, path, as_zip):
    with zipfile.ZipFile(archive := path.with_suffix(".zip"), "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)
        if not as_zip:
            packed.extractall(path)
    return archive if as_zip else path


def check_student(course, person, row):
    page, is_flagged = feedback(course, row["student_id"]), person.judged and not person.is_final
    assert re.findall(r"Essay \d+ by \w+\.", page) == [person.work.essay]
    assert re.findall(r"Comment \d+ for \w+\.", page) == [person.comment] * bool(person.comment)
    assert row.get("comments", "") == (person.comment and f"q7: {person.comment}")
    assert row["total"] == str(person.total)
    assert f"<strong>{person.total} of 20 marks" in page
    assert row["status"].startswith("graded" if person.is_final else "needs marking: q7")
    assert ("q7 has changed since it was marked" in row["status"]) == bool(is_flagged)


def check_class(course, history):
    rows, active = gradebook_rows(course), [person for person in history.people if person.work]
    listed = [
        f"user{p.account}" if "logins" in str(history.roster) else p.student_id
        for p in history.people
    ]
    assert set(rows) == {*map(history.row_id, active), *(listed if history.roster else [])}
    for person in active:
        check_student(course, person, rows[history.row_id(person)])
    with formgrader(course) as shown:
        assert {
            student_id: (
                row.score,
                not row.needs_manual_grade,
                "".join(comment.manual_comment or "" for comment in row.comments),
            )
            for student_id, row in shown.items()
        } == {history.row_id(p): (p.total, p.is_final, p.comment) for p in active}
    held = "not confirmed|not on the roster"
    finals = [
        p for p in active if p.is_final and not re.search(held, rows[history.row_id(p)]["status"])
    ]
    for person in active:
        if history.is_confirmed(person) and history.roster == history.export:
            assert "not confirmed" not in rows[history.row_id(person)]["status"]
    for system, account, mark in ("canvas", "ID", "hw1 (77)"), ("moodle", "Identifier", "Grade"):
        if (path := course / f"gradebook/hw1-{system}.csv").exists():
            lines = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
            sent = {(n[account][-3:], n[mark]) for n in lines if n[account] and n[mark]}
            assert sent == {(str(p.account), str(p.total)) for p in finals}


def write_roster(kind, path):
    header, line = ROSTERS[kind]
    path.write_text("\n".join([header, *(line.format(*each) for each in PEOPLE)]))
    return path


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_history_leaves_each_student_their_own_work_and_marks(
    course, tmp_path, no_kernel, seed
):
    export = ["canvas", "moodle", "canvas logins", "moodle logins"][seed % 4]
    history, graded = History(course, export, seed), []
    replay = shutil.copytree(course, tmp_path / "replay")

    def grade_with(files, kind=None):
        history.roster = kind or history.roster
        graded.append(pack(files, tmp_path / str(len(graded)), history.random.random() < 0.5))
        roster = kind and write_roster(kind, tmp_path / "roster.csv")
        return [row for row in grade(course, "hw1", graded[-1], roster) if not row.case.is_student]

    first_roster = [export, "list", None][seed % 3]
    for step in range(STEPS):
        files = history.next_download()
        waiting = grade_with(files, None if step else first_roster)
        # A doubt is reported, and doing what its row says settles it.
        if any("export as the roster" in row.status for row in waiting):
            assert history.roster != export
            waiting = grade_with(files, export)
        while waiting:
            assert "name the file after its student" in waiting[0].status
            file = waiting[0].case.used
            data = (course / "received/hw1" / file.folder / f"{file.digest}.ipynb").read_text()
            still_waiting = grade_with({f"{file.typed_id}.ipynb": data})
            assert waiting[0].student not in [row.student for row in still_waiting]
            waiting = still_waiting
        check_class(course, history)

    # The same files again, with the roster last, and not wherever it came before.
    for files in graded:
        roster = history.roster and write_roster(history.roster, tmp_path / "roster.csv")
        rows = grade(replay, "hw1", files, roster if files == graded[-1] else None)
    assert {r.student.student_id: r.answers[-1].result.answer for r in rows if r.answers} == {
        history.row_id(person): person.work.essay for person in history.people if person.work
    }


def random_files(chance):
    """Anybody's id in anybody's file, under any name. Nothing here needs a real notebook."""
    for _ in range(chance.randint(1, 7)):
        student_id, name, account = chance.choice(PEOPLE)
        typed = chance.choice([student_id] * 4 + [chance.choice(PEOPLE)[0], "typo", ""])
        paths = [
            f"{chance.choice(FILE_NAMES + ODD_NAMES).format(student_id)}.ipynb",
            f"{in_canvas(name)}_{account}_{chance.randrange(9000, 9999)}_a.ipynb",
            f"{name}_{account}_assignsubmission_file/hw1.ipynb",
        ]
        version = f"{typed} {chance.randrange(2)}"
        yield File(chance.choice(paths), version, typed_id=typed, answers=version)


@pytest.mark.parametrize("kind", [*ROSTERS, None])
def test_whose_a_file_is_does_not_depend_on_the_order_of_arrival(tmp_path, kind):
    roster = roster_from(read_sheet(write_roster(kind, tmp_path / "r.csv"))) if kind else Roster()
    chance = random.Random(kind or "")

    def owners(files):
        """Only a sender's own versions have an order that means something."""
        chance.shuffle(files)
        runs = {}
        for sender in senders_of(files, roster):
            numbers = sorted(chance.sample(range(100), len(sender.files)))
            runs |= dict(zip(sender.files, numbers, strict=True))
        cases = cases_of([replace(file, run=runs[file]) for file in files], roster, "hw1")
        return [(c.student, c.is_student, {(f.path, f.digest) for f in c.files}) for c in cases]

    for _ in range(150):
        files = list(dict.fromkeys(random_files(chance)))
        first = owners(files)
        assert owners(files) == first
        assert sum(len(held) for *_, held in first) == len(files)
        assert len({student.student_id for student, *_ in first}) == len(first)
