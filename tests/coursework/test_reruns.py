"""Grading again, after marking, a late file, an interruption or an upgrade, is always safe."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursework import grade, release
from coursework.__main__ import main
from coursework.course.files import load_notebook, save_notebook
from coursework.course.folder import FORMAT, Assignment, Course
from coursework.marking.run import run_notebook
from tests.coursework.students import (
    cell,
    contents,
    hand_in,
    mark_by_hand,
    solved,
)


@pytest.fixture
def executed(monkeypatch):
    """The id of each notebook that is run."""
    ids = []

    def recording(master, work, student_id, *rest):
        ids.append(student_id)
        return run_notebook(master, work, student_id, *rest)

    monkeypatch.setattr(grade, "run_notebook", recording)
    return ids


def test_marks_by_hand_survive_every_kind_of_regrade(course, tmp_path, run, executed):
    notebook = solved(course, "hw1", "s1")
    hand_in(tmp_path / "in" / "leeann_501_1_hw1.ipynb", notebook)
    assert run()["s1"][0] == "17"
    mark_by_hand(course, "s1", 2.5, "Say which <class>.")
    assert run()["s1"][0] == "19.5"
    assert executed == ["s1"]
    assert "Say which &lt;class&gt;." in (course / "feedback/hw1/s1.html").read_text()

    (tmp_path / "roster.csv").write_text("student_id,canvas_id\ns1,501")
    release.release(course, "hw1")
    cell(notebook, "q1-answer").source = "tp = fp = fn = tn = 0"
    hand_in(tmp_path / "in" / "leeann_501_2_hw1.ipynb", notebook)
    (tmp_path / "in" / "leeann_501_1_hw1.ipynb").unlink()
    assert run("--roster", tmp_path / "roster.csv") == {"s1": ("17.5", "graded")}

    cell(notebook, "q7").source = "I have changed my mind."
    hand_in(tmp_path / "late" / "leeann_501_3_hw1.ipynb", notebook)
    changed = {"s1": ("17.5", "needs marking: q7; q7 has changed since it was marked")}
    assert run(folder="late") == run() == changed


def test_an_interrupted_run_carries_on(course, tmp_path, run, executed, monkeypatch):
    for student_id in "ann", "bo":
        hand_in(tmp_path / "in" / f"{student_id}.ipynb", solved(course, "hw1", student_id))

    def interrupted(path, notebook):
        if "bo" in path.parts[-3:]:
            raise KeyboardInterrupt
        save_notebook(path, notebook)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="130"):
        patch.setattr(grade, "save_notebook", interrupted)
        run()
    assert run() == dict.fromkeys(["ann", "bo"], ("17", "needs marking: q7"))
    assert executed == ["ann", "bo", "bo"]


def test_a_released_assignment_ignores_later_changes_to_the_package(
    course, tmp_path, monkeypatch, no_kernel
):
    assignment = Assignment.open(course, "hw1")
    before = assignment.master.read_bytes(), assignment.released.read_bytes()
    monkeypatch.setattr(release, "MASTERS", tmp_path / "no masters here")
    release.release(course, "hw1")
    assert (assignment.master.read_bytes(), assignment.released.read_bytes()) == before


def test_mending_the_courses_master_regrades_everyone(course, tmp_path, run):
    hand_in(tmp_path / "in" / "ann.ipynb", solved(course, "hw1", "ann"))
    path = Assignment.open(course, "hw1").master
    good, broken = load_notebook(path), load_notebook(path)
    cell(broken, "q3").source = cell(broken, "q3").source.replace("check.value", "check.typo")
    save_notebook(path, broken)
    assert run() == {"ann": ("", "not graded: the tests of hw1-q3 broke (AttributeError)")}
    save_notebook(path, good)
    assert run()["ann"][0] == "17"


def test_a_newer_format_is_refused_and_left_alone(course, run):
    newer = json.dumps({"format": FORMAT + 1})
    (course / "course.json").write_text(newer)
    for command in run, lambda: main(["release", "hw1", "--course", str(course)]):
        with pytest.raises(SystemExit, match="Install a newer version"):
            command()
    assert (course / "course.json").read_text() == newer


@pytest.mark.parametrize(
    ("lost", "message"),
    [
        ("course.json", "not a course folder"),
        ("gradebook.db", "holds the marks, is missing"),
        ("release/hw1/hw1.ipynb", "Run release first"),
    ],
)
def test_an_incomplete_course_is_refused(course, run, lost, message):
    (course / lost).unlink()
    with pytest.raises(SystemExit, match=message):
        run()


def test_a_courses_seed_is_never_replaced(course):
    with pytest.raises(SystemExit, match="already has a seed"):
        main(["release", "hw2", "--course", str(course), "--seed", "another"])
    (course / "course.json").unlink()
    with pytest.raises(SystemExit, match="Restore that file"):
        main(["release", "hw2", "--course", str(course)])


def test_each_new_course_has_a_seed_of_its_own(tmp_path):
    assert len({Course.open_or_plan(tmp_path / name, None).seed for name in "ab"}) == 2


@pytest.mark.parametrize(
    ("folder", "message"), [(".", "overlaps"), ("nowhere", "There is no file or folder")]
)
def test_the_wrong_folder_is_refused(run, folder, message):
    with pytest.raises(SystemExit, match=message):
        run(folder=folder)


@pytest.mark.slow
def test_the_commands_work_when_the_environment_is_not_activated(tmp_path):
    command = [sys.executable, "-m", "coursework", "release", "hw1", "--course", tmp_path]
    subprocess.run(command, env=os.environ | {"PATH": os.defpath}, check=True)
    assert (tmp_path / "release/hw1/hw1.ipynb").exists()


def test_a_notebook_from_another_course_is_not_graded_against_these_numbers(course, tmp_path, run):
    notebook = solved(course, "hw1", "s1")
    cell(notebook, "setup").source = cell(notebook, "setup").source.replace("tests", "last year")
    hand_in(tmp_path / "in" / "s1.ipynb", notebook)
    total, status = run()["s1"]
    assert total == ""
    assert status.startswith("not graded: the notebook was released from another course")


@pytest.fixture
def one_file(course, tmp_path):
    return hand_in(tmp_path / "in" / "ann.ipynb", solved(course, "hw1", "ann"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--roster", "nowhere.csv"], "There is no file called nowhere.csv"),
        (["--roster", "."], "There is no file called ."),
        (["--column", "hw1"], "--column chooses a column of Canvas's export"),
    ],
)
def test_bad_input_changes_nothing(course, run, one_file, options, message):
    before = contents(course)
    with pytest.raises(SystemExit, match=message):
        run(*options)
    assert contents(course) == before


@pytest.mark.parametrize("name", ["hw9", "../hw1", "hw1.ipynb", "x" * 40])
def test_an_unknown_assignment_makes_no_course(tmp_path, name):
    with pytest.raises(SystemExit, match="Error: .*(not one of the book's|cannot be)"):
        main(["release", name, "--course", str(tmp_path / "new")])
    assert not (tmp_path / "new").exists()


def test_a_second_command_in_the_same_course_is_refused(course, run, one_file):
    with Course.open(course).locked(), pytest.raises(SystemExit, match="Another command"):
        run()
    assert run()["ann"][0] == "17"


def test_a_full_disk_gets_a_message_and_the_next_run_carries_on(run, one_file, monkeypatch):
    def full(path, data, write=Path.write_bytes):
        if "autograded" in path.parts:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, data)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="Error: No space left"):
        patch.setattr(Path, "write_bytes", full)
        run()
    assert run()["ann"][0] == "17"


def test_a_damaged_database_gets_a_message(course, run, one_file):
    (course / "gradebook.db").write_text("not a database" * 100)
    with pytest.raises(SystemExit, match="gradebook.db cannot be used"):
        run()


def test_a_tilde_that_the_shell_left_means_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    main(["new", "hw4", "--course", "~/stats"])
    assert (tmp_path / "stats/source/hw4/hw4.ipynb").exists()


def test_an_id_of_50000_terms_is_one_row_that_is_not_graded(course, tmp_path, run, one_file):
    notebook = solved(course, "hw1", "bo")
    cell(notebook, "id").source = "student_id = " + "+".join("1" * 50_000)
    hand_in(tmp_path / "in" / "bo.ipynb", notebook)
    assert run() == {
        "ann": ("17", "needs marking: q7"),
        "bo": ("", "not graded: the line that sets student_id is too long to read"),
    }


def test_deleting_a_folder_in_received_withdraws_its_files(course, tmp_path, run, one_file):
    hand_in(tmp_path / "late" / "bo.ipynb", solved(course, "hw1", "bo"))
    run(folder="late")
    shutil.rmtree(course / "received/hw1/bo")
    assert list(run()) == ["ann"]
    assert [page.name for page in course.glob("feedback/hw1/*")] == ["ann.html"]


def test_a_lost_file_is_named_and_comes_back_with_its_download(course, tmp_path, run, one_file):
    hand_in(tmp_path / "late" / "bo.ipynb", solved(course, "hw1", "bo"))
    run(folder="late")
    next(course.glob("received/hw1/bo/*.ipynb")).unlink()
    assert "the course folder has lost" in run()["bo"][1]
    assert run(folder="late")["bo"][0] == "17"
