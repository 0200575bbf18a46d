"""A roster gives the same students however it was saved, or says what is wrong with it."""

import openpyxl
import pytest

from coursework.intake.roster import read_sheet, roster_from
from coursework.lms.records import Student
from coursework.notes import CourseError

STUDENTS = [Student("007", "Smith, Jr."), Student("NA", "Zoë 山田")]
CLEAN = 'student_id,name\n007,"Smith, Jr."\nNA,Zoë 山田\n'


@pytest.fixture
def read(tmp_path):
    def read(text, name="roster.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return roster_from(read_sheet(tmp_path / name)).students

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Statistics; autumn, group 2\n\n" + CLEAN + ",\n\n",
        CLEAN + CLEAN,
        f"```\n{CLEAN}```",
        CLEAN.replace("name\n", "name\n----------,----\n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", "\u202f"),
        "Student ID;Name\n007;Smith, Jr.\nNA;Zoë 山田",
        "Full name\tID\nSmith, Jr.\t007\nZoë 山田\tNA",
        ' student_id , name \n 007 , "Smith, Jr."\nNA , Zoë 山田 ',
        ',student_id,name,\n0,007,"Smith, Jr.",\n1,NA,Zoë 山田,',
        'ID number,First name,Surname\n007,,"Smith, Jr."\nNA,Zoë,山田',
    ],
)
def test_every_way_of_saving_gives_the_same_students(read, text):
    assert read(text) == STUDENTS


def test_a_whole_number_loses_its_decimal_point(read):
    assert read("id\n1001.0\n1.5") == [Student("1001"), Student("1.5")]


def test_a_workbook_is_read_as_it_looks(tmp_path):
    workbook = openpyxl.Workbook()
    sheet = workbook.create_sheet("class")
    for row in ["Autumn"], [], ["Student ID", "Name"], [7, "Smith, Jr."], ["NA", "Zoë 山田"]:
        sheet.append(row)
    sheet["A4"].number_format = "000"
    workbook.save(tmp_path / "roster.xlsx")
    assert roster_from(read_sheet(tmp_path / "roster.xlsx")).students == STUDENTS


def test_a_canvas_export_gives_both_numbers(read):
    text = (
        "Student,ID,SIS User ID,Section\n"
        "    Points Possible,,,\n"
        '"Lee, Ann",5501,s1,A\n'
        '"Student, Test",5599,,A\n'
    )
    assert read(text) == [Student("s1", "Lee, Ann", "5501")]


def test_a_moodle_worksheet_gives_both_numbers(read):
    text = "Identifier,Full name,ID number\nParticipant 81,Ann Lee,s1\n"
    assert read(text) == [Student("s1", "Ann Lee", "81")]


def test_an_export_with_default_permissions_gives_logins_and_not_accounts(read):
    canvas = 'Student,ID,SIS Login ID,Section\nPoints Possible,,,\n"Lee, Ann",501,alee,A\n'
    assert read(canvas + '"Student, Test",599,8f2a,A') == [Student("alee", "Lee, Ann", "501")]
    moodle = "Identifier,Full name,Email address\nParticipant 81,Ann Lee,alee@example.org\n"
    assert read(moodle) == [Student("alee@example.org", "Ann Lee", "81")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column of ids"),
        ("name\nAnn", "heading student_id"),
        ("student_id,name\n", "no students"),
        ("Identifier,Last modified (grade)\nParticipant 8,-\nTotal,", "Line 3 has no participant"),
        ("Last modified (grade),Identifier\n-,Participant 8", "no longer the first column"),
        ("student_id,Student ID\n1,2", "two columns"),
        ("student_id,name\n1,Ann\n,Bo", "Line 3 has no student id"),
        ("student_id,name\n1,Ann\n-,Bo", "Line 3 has no student id"),
        ("student_id,name\na1,Ann\nA1,Bo", "Line 3 repeats the id A1"),
        ("student_id,canvas_id\na,5\nb,5", "Line 3 repeats the account 5"),
        ("name,student_id\nSmith, Jr.,007", "Line 2 does not have one cell for each column"),
        ("name,student_id,\nSmith, Jr.,007", "Line 2 does not have one cell for each column"),
        ("student_id\n2.02401E+11", "Line 2: a spreadsheet has rounded"),
        ('student_id,name\n1,"Ann\n2,Bo\n', "Line 2 has a quotation mark"),
        ('student_id,name\n1,"Ann\n2,Bo\n3,"Cy\n4,Di', "Line 2 has a quotation mark"),
        ('student_id,name\n1,"Ann\n2,Bo\n3,Cy"\n4,Di', "Line 2 has a quotation mark"),
        ('student_id\tname\n1\t"Ann\n2\tBo\n3\t"Cy" Wu\n', "Line 2 has a quotation mark"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(read, text, message):
    with pytest.raises(CourseError, match=message):
        read(text)


def test_a_file_in_another_format_says_how_to_save_it(read):
    with pytest.raises(CourseError, match="CSV UTF-8"):
        read(CLEAN, encoding="utf-16")
    with pytest.raises(CourseError, match="not an xlsx"):
        read(CLEAN, name="roster.xlsx")
