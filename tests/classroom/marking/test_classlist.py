"""Reading a class list, and finding a file's student on it."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim.classroom.handins import Student
from mcsim.classroom.marking.classlist import ClassList

EXCEL = """Class 2302, autumn;;;
;;;
序号;学号;姓名;班级
1;0021001;张三;2302
2;0021002;张三丰;2302
3;0021003;张伟;2302
4;0021004;张伟;2302
5;7;José van Dyke;2302
;合计;;5
;;;
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Homework (55)
    Points Possible,,,,,42.00
"Lee, Ann",42,0071,alee,A,43
"Lee, Ann",43,0072,alee2,A,
"Wu, Bo",44,0073,bwu,B,
"""
MOODLE = """Identifier,Full name,Email address
Participant 101,Ann Lee,ann@example.org
Participant 102,Ann Lee,lee@example.org
Participant 103,Bo Wu,bo@example.org
"""
BLACKBOARD = '"Last Name"\t"First Name"\t"Username"\n"Lee"\t"Ann"\t"ann_lee"\n"Wu"\t"Bo"\t"lee"\n'


def read(folder, text, encoding="utf-8"):
    (folder / "list.csv").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    return ClassList(folder / "list.csv")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_the_rows_are_kept_as_they_were_saved(tmp_path, encoding):
    listed = read(tmp_path, EXCEL, encoding)
    assert listed.header == ["序号", "学号", "姓名", "班级"]
    assert listed.rows[0] == ["1", "0021001", "张三", "2302"]
    assert listed.names[2:] == ["张伟 (0021003)", "张伟 (0021004)", "José van Dyke (7)"]


@pytest.mark.parametrize(
    ("path", "rows"),
    [
        ("张三 (1).ipynb", {0}),
        ("hw_2302_21002.ipynb", {1}),
        ("late/0021002张三丰/01_pi.ipynb", {1}),
        ("张伟(2).ipynb", {2, 3}),
        ("张伟-0021004.ipynb", {3}),
        ("0021001_张三丰.ipynb", {0, 1}),
        ("VanDyke_Jose-ch1.ipynb", {4}),
        ("7.ipynb", {4}),
        ("07_alphazero.ipynb", set()),
        ("Copy of 01_pi (2).ipynb", set()),
        ("张三一.ipynb", set()),
        ("Jose.ipynb", set()),
    ],
)
def test_whom_a_plain_name_fits(tmp_path, path, rows):
    assert read(tmp_path, EXCEL).fits(Student(path), tuple(path.split("/"))) == rows


@pytest.mark.parametrize(
    ("text", "student", "rows"),
    [
        (CANVAS, Student("leeann", "43", "Canvas"), {1}),
        (CANVAS, Student("wurobert", "44", "Canvas"), {2}),
        (CANVAS, Student("wubo", "42", "Canvas"), {0, 2}),
        (CANVAS, Student("ngcy", "71", "Canvas"), set()),
        (MOODLE, Student("Ann Lee", "102", "Moodle"), {1}),
        (MOODLE, Student("Red team-Bo Wu", "9", "Moodle"), {2}),
        (MOODLE, Student("Mary Ann Lee", "9", "Moodle"), set()),
        (BLACKBOARD, Student("", "ann_lee", "Blackboard"), {0}),
        (BLACKBOARD, Student("", "cy_lee", "Blackboard"), set()),
        (BLACKBOARD, Student("Bo Wu", "5", "Moodle"), {1}),
        (BLACKBOARD, Student("Cy Wu", "5", "Moodle"), set()),
        ("Name,Surname\nAnn,Lee\nAnn,Wu", Student("Ann Wu", "5", "Moodle"), {1}),
        ("Name\nLee, Ann\nWu, Bo", Student("wubo", "5", "Canvas"), {1}),
        (EXCEL, Student("三 张", "7", "Moodle"), {0}),
    ],
)
def test_whom_a_platforms_student_fits(tmp_path, text, student, rows):
    assert read(tmp_path, text).fits(student, ("x.ipynb",)) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a row of headings"),
        ("Ann Lee,71\nBo Wu,72", "needs a row of headings"),
        ("Name,ID\n,\n", "no student"),
        ("Name,ID\nAnn,2.02302E+11", "has shortened a number"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(st.text("ab 张,;\t\"'=\n", max_size=8), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_cells_come_back_whole(tmp_path_factory, notes, delimiter):
    rows = [[f"00{at}", f"Student {at}", note] for at, note in enumerate(notes, 1)]
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows(
        [["ID", "Name", "Note"], *rows]
    )
    assert read(tmp_path_factory.mktemp("list"), text.getvalue()).rows == rows
