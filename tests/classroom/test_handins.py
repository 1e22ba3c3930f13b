"""Who handed in what."""

import os
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim.classroom import downloads
from mcsim.classroom.downloads import Item, Opener
from mcsim.classroom.handins import hand_ins
from tests.classroom.marking.notebooks import hand_in
from tests.classroom.zips import zipped

DATE = "2026-11-02-09-00-00"


def two_notebooks(files):
    return sum(file.parts[-1].endswith(".ipynb") for file in files) > 1


def opened(tmp_path, handed):
    return Opener(tmp_path / "scratch").open(hand_in(tmp_path / "in", handed))


def files_by_student(download):
    found = {}
    for each in hand_ins(download, two_notebooks):
        found.setdefault(str(each.student), []).extend(sorted(map(str, each.files())))
    return found


def each(*names):
    return dict.fromkeys(names, "")


def apart(*names):
    """Each of these files is a student's of its own, who is called by its path."""
    students = {name: [f"{name.rpartition('/')[2]}.ipynb"] for name in names}
    return each(*(f"{name}.ipynb" for name in names)), students


LAYOUTS = {
    "a folder of late work": apart("C", "late/A", "late/B"),
    "a class number first": apart("hw_2302_001_甲", "hw_2302_002_乙"),
    "a class number, and no zeros": apart("hw_2302_101_甲", "hw_2302_102_乙", "hw_2303_101_丙"),
    "a name, and then a class": apart("ann_2302_101_x", "bo_2302_102_x"),
    "namesakes": apart("张三(1)", "张三(2)", "张三"),
    "Colab": apart("Copy of 01_pi", "Copy of 01_pi (1)", "Copy of 01_pi (2)"),
    "two classes": apart("1/a", "1/b", "2/a", "2/b"),
    "a folder each": (
        each("a/x.ipynb", "a/old/h.py", "a/.ipynb_checkpoints/x.ipynb", "b/hw_23_1_x.ipynb"),
        {"a": ["a/old/h.py", "a/x.ipynb"], "b": ["b/hw_23_1_x.ipynb"]},
    ),
    "a zip each, in a zip": (
        {
            "作业.zip": zipped(
                {
                    "作业一/01-张三.zip": zipped(each("x.ipynb"), "gbk"),
                    "作业一/02-王喆.ipynb": b"",
                    "作业一/03-李四.rar": b"",
                    "__MACOSX/作业一/._x.ipynb": b"",
                },
                "gbk",
            )
        },
        {
            "01-张三": ["01-张三.zip/x.ipynb"],
            "02-王喆": ["02-王喆.ipynb"],
            "03-李四": ["03-李四.rar"],
        },
    ),
    "Moodle, and a late one": (
        {
            "all.zip": zipped(
                each(
                    "张 伟_101_assignsubmission_file_/x.ipynb",
                    "张 伟_102_assignsubmission_file_x.ipynb",
                    "张 伟_102_assignsubmission_file_my_helpers.py",
                    "Red-A B_103_assignsubmission_onlinetext/onlinetext.html",
                    "Default group_assignsubmission_file/x.ipynb",
                )
            ),
            "late.ipynb": "",
        },
        {
            "Default group": ["x.ipynb"],
            "late": ["late.ipynb"],
            "Red-A B (103)": ["onlinetext.html"],
            "张 伟 (101)": ["x.ipynb"],
            "张 伟 (102)": ["my_helpers.py", "x.ipynb"],
        },
    ),
    "Canvas": (
        each(
            "ab_42_5001_draft.ipynb",
            "ab_42_5002_final.ipynb",
            "ab_42_5003_helpers-1.py",
            "cd_LATE_7_5004_01_pi.ipynb",
            "ef_8_text.html",
        ),
        {
            "ab (42)": ["draft.ipynb", "final.ipynb", "helpers.py"],
            "cd (7)": ["01_pi.ipynb"],
            "ef (8)": [],
        },
    ),
    "Canvas, one student": (
        {"all.zip": zipped(each("ab_42_5001_x.ipynb", "ab_42_5002_h.py"))},
        {"ab (42)": ["h.py", "x.ipynb"]},
    ),
    "Canvas, anonymous": (
        each("anon_Ab3xZ_1_x.ipynb", "anon_Ab3xZ_2_x-1.ipynb", "LATE_anon_q9rtk_3_x.ipynb"),
        {"Ab3xZ": ["x-1.ipynb", "x.ipynb"], "q9rtk": ["x.ipynb"]},
    ),
    "Canvas, a quiz": (
        each("lee_ann42_question_9_71_x.ipynb", "lee_ann42_question_10_72_h.py"),
        {"lee_ann (42)": ["h.py", "x.ipynb"]},
    ),
    "Blackboard": (
        each(
            f"Week_1_ann_lee_attempt_{DATE}_x.ipynb",
            f"Week_1_ann_lee_attempt_{DATE}.txt",
            "Week_1_ann_lee_attempt_2026-11-03-09-00-00_a.ipynb",
            f"Week_1_bo_lee_尝试_{DATE}.txt",
        ),
        {"ann_lee": ["x.ipynb", "a.ipynb"], "bo_lee": []},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_is_found_with_the_files_own_names(tmp_path, layout):
    handed, students = LAYOUTS[layout]
    assert files_by_student(opened(tmp_path, handed)) == students


PIECES = [
    "hw",
    "Ann",
    "甲",
    "_",
    "-",
    " ",
    "(1)",
    "(2)",
    "2302",
    "101",
    "01_pi",
    "Copy of ",
    "-Copy1",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sets(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join), min_size=2))
def test_files_named_after_one_task_are_never_merged(names):
    files = [Item(("late", f"hw_2302_{name}.ipynb"), None) for name in names]
    download = Item((), None, inside=[Item(("late",), None, inside=files)])
    assert len(files_by_student(download)) == len(names)


def test_what_cannot_be_opened_has_its_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_IN_INNER_ZIP", 10**6)
    deep = ""
    for _ in range(downloads.MOST_NESTED + 1):
        deep = zipped({"z.zip": deep})
    handed = {
        ".a": "",
        "b.zip": "cut short",
        "c.zip": zipped({"../x.ipynb": ""}),
        "d.zip": deep,
        "e.zip": zipped({"big.zip": zipped({"x": bytes(2 * 10**6)})}),
    }
    problems = [file.problem for file in opened(tmp_path, handed).files()]
    words = ["hidden", "damaged", "climbs", "inside 4 other zips", "more than 1 MB"]
    assert all(word in why for word, why in zip(words, problems, strict=True))


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_name_that_unzip_left_in_gbk(tmp_path):
    name = os.fsdecode("张三.ipynb".encode("gbk"))
    assert list(files_by_student(opened(tmp_path, each(name)))) == ["张三"]
