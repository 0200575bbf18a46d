"""From a folder or a zip to one notebook for each student. Nothing here needs a kernel."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from coursework.course.files import digest, file_name, load_notebook
from coursework.course.folder import Assignment
from coursework.intake import arrivals, downloads
from coursework.intake.cases import cases_of
from coursework.intake.ownership import RULES
from coursework.intake.versions import Rank
from coursework.lms.records import Roster, Student
from coursework.notes import CourseError
from coursework.outputs.sentences import say
from tests.coursework.students import cell, contents, master_of

ROSTER = [Student("s1", "Ann Lee", "501"), Student("s2", "José Núñez")]
UNCONFIRMED = "id taken from the notebook, not confirmed"


@pytest.fixture
def typed(released):
    def typed(student_id, version=""):
        notebook = load_notebook(Assignment.open(released, "hw1").released)
        cell(notebook, "id").source = f'student_id = "{student_id}"'
        cell(notebook, "q7").source = f"Version {version}"
        return json.dumps(notebook)

    return typed


@pytest.fixture
def collect(course, tmp_path):
    def collect(files, roster=(), as_zip=True):
        """Receive these files, and return each student's case."""
        path = tmp_path / ("download.zip" if as_zip else "download")
        if as_zip:
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, text in files.items():
                    archive.writestr(name, text)
        else:
            for name, text in files.items():
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_text(text)
        assignment, master = Assignment.open(course, "hw1"), master_of(course)
        with downloads.open_download(path) as everything:
            found = arrivals.submissions_in(everything)
            arrivals.store(assignment, found, arrivals.inspect(found, master))
        cases = cases_of(arrivals.received(assignment, master), Roster(list(roster)), "hw1")
        assert len({case.student.student_id for case in cases}) == len(cases)
        return {case.student.student_id: case for case in cases}

    return collect


def files_used(entries):
    return {i: say(case.problem) if case.problem else case.used.name for i, case in entries.items()}


def notes(case):
    return list(map(say, case.notes))


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize(
    "names",
    [
        ("s1.ipynb", "class/S2 (1).ipynb"),
        ("leeann_501_9001_hw1.ipynb", "núñezjosé_502_9002_my_work 2.ipynb"),
        ("leeann_LATE_501_9001_hw1-1.ipynb", "núñezjosé_late_502_9002_hw1.ipynb"),
        (
            "Ann Lee_501_assignsubmission_file_/hw1.ipynb",
            "all/Jose\u0301 Nu\u0301n\u0303ez_77_assignsubmission_file/a_1_2_b.ipynb",
        ),
        ("Ann Lee_9_assignsubmission_file_x.ipynb", "José Núñez_7_assignsubmission_file_x.ipynb"),
    ],
)
def test_the_roster_and_not_the_notebook_says_whose_file_it_is(collect, typed, names, as_zip):
    clutter = {"__MACOSX/._s1.ipynb": "", ".ipynb_checkpoints/s9.ipynb": "", "notes.txt": ""}
    entries = collect(dict.fromkeys(names, typed("s1")) | clutter, ROSTER, as_zip)
    assert files_used(entries) == {"s1": names[0].split("/")[-1], "s2": names[1].split("/")[-1]}
    assert notes(entries["s2"]) == (["late"] if "late" in names[1] else [])


def test_the_latest_canvas_resubmission_counts(collect, typed):
    names = [f"leeann_501_9001_hw1{copy}.ipynb" for copy in ("", "-2", "-10")]
    entry = collect({name: typed("s1", name) for name in names}, ROSTER)["s1"]
    assert notes(entry) == [f"used {names[2]} in place of {names[0]}, {names[1]}"]


def test_the_assignment_is_found_among_a_students_other_files(collect, typed):
    folder = "Ann Lee_501_assignsubmission_file_"
    files = {f"{folder}/a.ipynb": typed("s1"), f"{folder}/z.ipynb": "{}", f"{folder}/z.pdf": ""}
    files["José Núñez_7_assignsubmission_file_/hw1.pdf"] = ""
    assert files_used(collect(files, ROSTER)) == {
        "s1": "a.ipynb",
        "s2": "hw1.pdf is not a notebook",
    }


def test_a_students_own_zip_gets_a_remedy_that_works(collect, typed):
    assert "must be taken out" in say(collect({"leeann_501_1_hw1.zip": ""}, ROSTER)["s1"].problem)
    assert files_used(collect({"s1.ipynb": typed("s1")}, ROSTER))["s1"] == "s1.ipynb"


def test_without_a_roster_the_typed_id_is_used_and_flagged(collect, typed):
    entries = collect({"leeann_501_1_hw1.ipynb": typed("s1"), "s2_hw1.ipynb": typed("s2")})
    assert {i: notes(entry) for i, entry in entries.items()} == {"s1": [UNCONFIRMED], "s2": []}


def test_two_accounts_with_one_typed_id_wait_for_a_roster(collect, typed):
    files = dict.fromkeys(["leeann_501_1_hw1.ipynb", "núñezjosé_502_2_hw1.ipynb"], typed("s1"))
    problems = files_used(collect(files))
    assert list(problems) == ["canvas-501", "canvas-502"]
    assert "give Canvas's export as the roster" in problems["canvas-502"]
    assert files_used(collect(files, ROSTER)) == dict(zip(["s1", "s2"], files, strict=True))


def test_a_namesake_does_not_replace_a_student(collect, typed):
    files = {"leeann_501_1_a.ipynb": typed("s1"), "leeann_888_2_b.ipynb": typed("s8")}
    entries = collect(files, ROSTER[:1])
    assert files_used(entries) == dict(zip(["s1", "s8"], files, strict=True))
    assert notes(entries["s8"]) == [UNCONFIRMED, "not on the roster"]


def test_an_unnamed_file_does_not_replace_a_named_one(collect, typed):
    entries = collect({"s1.ipynb": typed("s1"), "hw1.ipynb": typed("s1", "a copy")})
    named, unnamed = files_used(entries).values()
    assert named == "s1.ipynb"
    assert "name the file after its student" in unnamed


def test_renaming_an_unnamed_file_leaves_one_row(collect, typed):
    collect({"hw1.ipynb": typed("")})
    assert files_used(collect({"s1.ipynb": typed("")})) == {"s1": "s1.ipynb"}


def test_a_late_file_is_added_and_an_old_download_does_not_undo_it(collect, typed):
    first = {"s1.ipynb": typed("s1"), "s2.ipynb": typed("s2")}
    collect(first)
    collect({"s1 (1).ipynb": typed("s1", "later"), "s3.ipynb": typed("s3")})
    assert list(files_used(collect(first)).values()) == ["s1 (1).ipynb", "s2.ipynb", "s3.ipynb"]


def test_a_damaged_file_gives_way_to_a_good_one(collect, typed):
    assert "damaged" in say(collect({"s1.ipynb": typed("s1")[:99]})["s1"].problem)
    assert files_used(collect({"s1.ipynb": typed("s1")})) == {"s1": "s1.ipynb"}


def test_a_file_sent_by_email_replaces_the_upload(collect, typed):
    collect({"leeann_501_1_hw1.ipynb": typed("s1")}, ROSTER)
    entry = collect({"s1.ipynb": typed("s1", "later")}, ROSTER)["s1"]
    assert notes(entry) == ["used s1.ipynb in place of leeann_501_1_hw1.ipynb"]


def test_names_in_a_zip_cannot_write_outside_the_course(collect, typed, course, tmp_path):
    names = ["../s1.ipynb", f"{tmp_path}/s2.ipynb", "..\\s3.ipynb"]
    entries = collect({name: typed(name[-8:-6]) for name in names})
    assert list(entries) == ["s1", "s2", "s3"]
    assert set(tmp_path.iterdir()) == {course, tmp_path / "download.zip"}


@pytest.mark.parametrize(
    "text", ["..", "a/b", "a\\b", "nul", "con.x", "A", "山田", "a.", "x" * 300]
)
def test_an_awkward_id_gets_a_safe_file_name_of_its_own(text):
    name = file_name(text)
    assert name.replace("-", "").isalnum() and len(name) < 64
    assert name not in (text, file_name(text + "!"))


def test_file_names_never_change_because_courses_store_them():
    assert [file_name(text) for text in ("ab123", "../=1+1", "山田")] == [
        "ab123",
        "1-1-036d95e3",
        "山田-5f34cd83",
    ]


def test_an_oversized_notebook_affects_only_its_sender(collect, typed):
    entries = collect({"s1.ipynb": " " * 20_000_001, "s2.ipynb": typed("s2")})
    assert files_used(entries) == {"s1": "the file is larger than 20 MB", "s2": "s2.ipynb"}


@pytest.mark.parametrize(("limit", "value"), [("MAX_ZIP_MB", 1), ("MAX_ZIP_FILES", 1)])
def test_an_oversized_zip_is_refused(collect, monkeypatch, limit, value):
    monkeypatch.setattr(downloads, limit, value)
    with pytest.raises(CourseError, match="The limits are"):
        collect({"s1.ipynb": " " * 10**6, "s2.ipynb": " "})


def test_a_download_with_no_notebooks_is_refused(collect):
    with pytest.raises(CourseError, match="no notebooks"):
        collect({"roster.csv": ""})


@pytest.mark.parametrize("name", ["final", "課題1", "AnnLee", "Homework2", "Jo Smith", "Untitled3"])
def test_a_name_that_nothing_confirms_gives_way_to_the_typed_one(collect, typed, name):
    assert notes(collect({f"{name}.ipynb": typed("s1")})["s1"]) == [UNCONFIRMED]


@pytest.mark.parametrize("roster", [[], [Student("ab123")]])
@pytest.mark.parametrize("name", ["ab123-1", "ab123_final", "hw1 AB123", "ab123_26_12_final"])
def test_a_name_that_holds_the_typed_id_is_that_students(collect, typed, name, roster):
    entries = collect({f"{name}.ipynb": typed("ab123")}, roster)
    assert files_used(entries) == {"ab123": f"{name}.ipynb"}
    assert entries["ab123"].has_own_id


@pytest.mark.parametrize(
    "uploads", [[(9050, "b"), (9001, "a")], [(9001, "a"), (9050, "b"), (9090, "a")]]
)
def test_the_highest_upload_number_counts(collect, typed, uploads):
    for number, version in uploads:
        entry = collect({f"leeann_501_{number}_hw1.ipynb": typed("s1", version)}, ROSTER)["s1"]
    number, version = max(uploads)
    assert entry.used.name == f"leeann_501_{number}_hw1.ipynb"
    assert entry.used.digest == digest(typed("s1", version).encode())


def test_a_moodle_number_never_overrules_a_name(collect, typed):
    entries = collect({"José Núñez_501_assignsubmission_file/a.ipynb": typed("s2")}, ROSTER)
    assert files_used(entries) == {"s1": "nothing handed in", "s2": "a.ipynb"}


def test_a_later_roster_corrects_who_owns_a_file(collect, typed):
    files = {"s2.ipynb": typed("s1")}
    assert files_used(collect(files)) == {"s1": "s2.ipynb"}
    assert files_used(collect(files, ROSTER)) == {"s1": "nothing handed in", "s2": "s2.ipynb"}


def test_many_students_may_send_the_same_name(collect, typed):
    for student_id in "s1", "s2", "s3":
        cases = collect({"hw1.ipynb": typed(student_id)})
    assert files_used(cases) == dict.fromkeys(["s1", "s2", "s3"], "hw1.ipynb")


def test_a_name_that_holds_one_id_around_another_waits_until_it_is_renamed(collect, typed):
    files = {"s1.ipynb": typed("s1"), "s2_final.ipynb": typed("s1", "a copy")}
    waiting = files_used(collect(files, ROSTER))["s2_final.ipynb (s1)"]
    assert waiting.startswith("it is named after s2, but the id typed in it is s1, so name the")
    renamed = collect({"s2.ipynb": files["s2_final.ipynb"]}, ROSTER)
    assert list(renamed) == ["s1", "s2"]
    assert not renamed["s2"].has_own_id


def test_a_copier_does_not_take_the_original_with_them(collect, typed):
    cases = collect(dict.fromkeys(["final.ipynb", "s2.ipynb"], typed("s1")), ROSTER)
    assert files_used(cases) == {"s1": "final.ipynb", "s2": "s2.ipynb"}


def test_an_old_upload_that_is_graded_late_undoes_no_emailed_file(collect, typed):
    collect({"leeann_501_9050_hw1.ipynb": typed("s1", "second")})
    collect({"s1.ipynb": typed("s1", "third")})
    cases = collect({"leeann_501_9001_hw1.ipynb": typed("s1", "first")}, ROSTER)
    assert cases["s1"].used.name == "s1.ipynb"


def test_what_is_stored_does_not_depend_on_the_roster(tmp_path, typed, run, course):
    names = ["hw1.ipynb", "s2.ipynb", "s1_26_12_final.ipynb", "leeann_501_1_hw1.ipynb"]
    (tmp_path / "in").mkdir()
    for name in names:
        (tmp_path / "in" / name).write_text(typed("s1", name))
    (tmp_path / "roster.csv").write_text("student_id\ns1\ns2")
    run()
    without = contents(course / "received")
    shutil.rmtree(course / "received")
    run("--roster", tmp_path / "roster.csv")
    assert contents(course / "received") == without


def test_the_docs_print_the_rules_in_their_order():
    page = (Path(__file__).parents[2] / "docs/coursework.md").read_text(encoding="utf-8")
    printed = re.findall(r"(?m)^\| (\d+) \| (.*) \| (Confirmed|Claimed|Doubt) \|$", page)
    assert printed == [
        (
            str(number),
            rule.__doc__,
            re.findall("Confirmed|Claimed|Doubt", str(rule.__annotations__))[0],
        )
        for number, rule in enumerate(RULES, start=1)
    ]
    assert re.findall(r"(?m)^\| \d+ \| `(\w+)` \|", page) == list(Rank._fields)


@pytest.mark.parametrize(
    "pattern",
    [
        "{name}_12_2{n}_hw1",
        "STAT_101_{id}_hw1",
        "HW_1_{id}_{name}",
        "hw1_20261229_10150{n}_{id}",
        "final_12_2{n}_{id}",
    ],
)
@pytest.mark.parametrize("roster", [[], [Student("1001", "Ann Lee"), Student("1002", "Bo Li")]])
def test_names_that_only_look_like_canvass_merge_no_students(collect, typed, pattern, roster):
    names = {
        i: pattern.format(id=i, name=name, n=i[-1]) + ".ipynb"
        for i, name in [("1001", "Ann_Lee"), ("1002", "Bo_Li")]
    }
    for student_id, name in names.items():
        cases = collect({name: typed(student_id)}, roster)
    assert files_used(cases) == names


@pytest.mark.parametrize("names", [("a_501_9001_x", "a_501_9002_hw1"), ("s1", "s1 (1)")])
def test_the_untouched_handout_never_replaces_work(collect, typed, names):
    blank = typed("s1").replace("Version ", "YOUR ANSWER HERE")
    cases = collect({f"{names[0]}.ipynb": typed("s1"), f"{names[1]}.ipynb": blank})
    assert files_used(cases) == {"s1": f"{names[0]}.ipynb"}


def test_between_files_that_came_together_the_instructor_chooses(tmp_path, typed, run):
    (tmp_path / "in").mkdir()
    for version in "v9", "v10":
        (tmp_path / f"in/s1_{version}.ipynb").write_text(typed("s1", version))
    assert run()["s1"][1].startswith("not graded: s1_v10.ipynb and s1_v9.ipynb came together")
    chosen = run(folder="in/s1_v10.ipynb")
    assert "used s1_v10.ipynb in place of s1_v9.ipynb" in chosen["s1"][1]
    assert run() == chosen


def test_correcting_a_mistyped_id_leaves_one_row_even_without_a_roster(collect, typed):
    collect({"ab123.ipynb": typed("ab132")})
    cases = collect({"ab123.ipynb": typed("ab123")})
    assert list(cases) == ["ab123"]
    assert cases["ab123"].has_own_id
