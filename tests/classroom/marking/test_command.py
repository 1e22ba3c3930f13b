"""`mcsim mark`, from the files handed in to the files written."""

import json
import re
from pathlib import Path

import pytest

from mcsim.classroom.marking import grading
from mcsim.classroom.marking.chapters import course, read_cells
from mcsim.classroom.marking.papers import choose
from mcsim.cli import main
from tests.classroom.marking.notebooks import EVEN, SET_UP, SIXES, hand_in, notebook, rows
from tests.classroom.marking.test_nbgrader import MANUAL
from tests.classroom.zips import zipped

MARKUP = "def share_even(rolls):\n    raise ValueError('<script>alert(1)</script> *a*')"
PASTED = course()[0].workbook.find("count_sixes").source()
NEIGHBOUR = (
    "from mine import SIX\nf = open('mine.py', 'w')\ncount_sixes = lambda r: f and sum(r == SIX)"
)
DOWNLOADS = {
    "blackboard-chinese": {"pb001": "1", "pb002": "1", "pb003": ""},
    "blackboard-underscore": {"ann_lee": "1", "bo_lee": "0", "cwu": "1"},
    "canvas-anonymous": {"Ab3xZ": "1", "q9RtK": "1"},
    "canvas-short-id": {"leeann (42)": "1", "wubo (43)": "1"},
    "canvas-helper": {"leeann (1042)": "1", "wubo (1043)": "1"},
    "moodle-flat-helper": {"Ann Lee (101)": "1", "Bo Wu (102)": "1"},
}


def mark(source, out, *options):
    return main(["mark", str(source), "--out", str(out), *map(str, options)])


def columns(out, *wanted):
    return [[row[column] for column in wanted] for row in rows(out / "grades.csv")]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    members = {
        "张三_1_assignsubmission_file/first.ipynb": notebook(SET_UP, SIXES, EVEN),
        "张三_1_assignsubmission_file/second.ipynb": notebook(SET_UP, SIXES),
        "张三_1_assignsubmission_file/01.ipynb": notebook("from mcsim.pi.exercises import check"),
        "=1+1.ipynb": notebook(SET_UP, PASTED, MARKUP),
        "007.ipynb": notebook(SET_UP, "def f(r): return sum(r == 6)\ncheck('count_sixes', f)"),
        "cut.ipynb": notebook(SET_UP, SIXES)[:99],
        "other.ipynb": notebook("print(1)"),
        "roster.xlsx": "",
        "__MACOSX/._cut.ipynb": "",
    }
    hand_in(folder, {"all.zip": zipped(members, "gbk")})
    assert mark(folder / "all.zip", folder / "out", "--workers", "2") == 0
    return folder / "out"


def test_grades(out):
    assert columns(out, "student", "count_sixes", "share_even", "total", "out of", "flags") == [
        ["'007", "1", "0", "1", "7", ""],
        ["'=1+1", "1", "0", "1", "7", "count_sixes"],
        ["cut", "", "", "0", "7", ""],
        ["other", "", "", "0", "7", ""],
        ["张三 (1)", "1", "1", "2", "7", ""],
    ]
    assert "cut.ipynb: it is empty or damaged" in columns(out, "notes")[2][0]
    assert all((out / page).is_file() for (page,) in columns(out, "feedback"))


def test_what_was_passed_over_is_named(out):
    folder = "张三_1_assignsubmission_file"
    assert {row["file"]: row["why"] for row in rows(out / "passed-over.csv")} == {
        "__MACOSX": "it is hidden, or left behind by a program",
        "cut.ipynb": "it is empty or damaged, or was not saved as a notebook",
        "other.ipynb": "it has none of the course's exercises",
        "roster.xlsx": "it is not a notebook",
        f"{folder}/01.ipynb": "nobody has begun chapter 1",
        f"{folder}/second.ipynb": f"it has 1 correct, and {folder}/first.ipynb counts with 2",
    }


def test_flags_are_for_the_teacher_and_a_students_text_stays_text(out):
    (flag,) = rows(out / "flags.csv")
    assert flag["student"] == "'=1+1" and "shipped solution's code" in flag["evidence"]
    page = (out / "feedback" / "=1+1.html").read_text("utf-8")
    assert "1 of 7 correct" in page and "shipped" not in page
    assert "<script>" not in page and ": &lt;script&gt;alert(1)&lt;/script&gt; *a*." in page


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_platforms_download(tmp_path, name):
    download = Path(__file__).parents[2] / "samples" / "downloads" / f"{name}.zip"
    assert mark(download, tmp_path, "--only", "count_sixes") == 0
    assert dict(columns(tmp_path, "student", "count_sixes")) == DOWNLOADS[name]


def test_two_chapters_and_marking_again(tmp_path):
    error = "from mcsim.pi.exercises import check\ndef points_needed(margin):\n    return 1"
    handed = {"a/x.ipynb": notebook(SET_UP, NEIGHBOUR), "a/mine.py": "SIX = 6"}
    hand_in(tmp_path, {**handed, "a/y.ipynb": notebook(error), "b.ipynb": notebook(SET_UP)})
    hand_in(tmp_path, {"marks/grades.csv": "edited"})
    assert mark(tmp_path, tmp_path / "marks", "--only", "count_sixes", "points_needed") == 0
    assert columns(tmp_path / "marks", "ch0 count_sixes", "ch1 points_needed", "notes") == [
        ["1", "0", ""],
        ["0", "", "no notebook of chapter 1 | count_sixes: missing"],
    ]
    assert (tmp_path / "marks/earlier/grades.csv").read_text() == "edited"
    assert (tmp_path / "a/mine.py").read_text() == "SIX = 6"
    assert rows(tmp_path / "marks/passed-over.csv") == []


def test_a_slip_harms_nothing_and_sees_no_classmate(tmp_path):
    diary = tmp_path / "diary.txt"
    slips = [f"open({str(diary)!r}, 'w')", f"import os\nos.listdir({str(tmp_path / 'in')!r})"]
    slips += ["os.listdir('..')", f"os.listdir({str(tmp_path / 'out')!r})", f"!echo > {diary}"]
    hand_in(tmp_path, {"diary.txt": "kept", "in/a.ipynb": notebook(SET_UP, *slips, SIXES)})
    assert mark(tmp_path / "in", tmp_path / "out") == 0
    assert diary.read_text() == "kept" and columns(tmp_path / "out", "total") == [["1"]]
    assert (tmp_path / "out/feedback/a.html").read_text("utf-8").count("PermissionError") == 4


def test_a_class_list_gives_the_rows_and_strays_are_listed(tmp_path, capsys):
    right, blank = notebook(SET_UP, SIXES), notebook(SET_UP)
    handed = {"Bo Wu.ipynb": blank, "late/0072 (1).ipynb": right, "Copy of 00.ipynb": right}
    handed |= {"Ann Lee.ipynb": right, "Cy Ng_5_assignsubmission_file_x.ipynb": right}
    hand_in(tmp_path / "in", handed | {"Cy Ng_6_assignsubmission_file_x.ipynb": blank})
    listed = "Name;ID;Row\nBo Wu;0072;=A\nAnn Lee;0071;B\nAnn Lee;0070;B\nCy Ng;0069;C"
    hand_in(tmp_path, {"list.csv": listed})
    assert mark(tmp_path / "in", tmp_path / "out", "--class-list", tmp_path / "list.csv") == 0
    assert columns(tmp_path / "out", "Name", "ID", "Row", "count_sixes") == [
        ["Bo Wu", "'0072", "'=A", "1"],
        ["Ann Lee", "'0071", "B", ""],
        ["Ann Lee", "'0070", "B", ""],
        ["Cy Ng", "'0069", "C", ""],
    ]
    assert "may be theirs" in columns(tmp_path / "out", "notes")[1][0]
    said = capsys.readouterr().out
    assert "Copy of 00.ipynb: it fits no one on the class list; it has 1 correct" in said
    assert "Ann Lee.ipynb: it fits Ann Lee (0071) and Ann Lee (0070) on the class list" in said
    assert said.count("it fits Cy Ng (0069) on the class list, as another student's does") == 2


def test_ctrl_c_keeps_the_marks_and_the_same_command_goes_on(tmp_path, monkeypatch):
    marked, real = [], grading.Marker.mark

    async def watched(marker):
        marked.append(marker.paper.cells[-1].code)
        if len(marked) == 2:
            raise KeyboardInterrupt
        await real(marker)

    monkeypatch.setattr(grading.Marker, "mark", watched)
    handed = {"a.ipynb": notebook(SET_UP, SIXES), "b.ipynb": notebook(SET_UP, EVEN)}
    words = hand_in(tmp_path / "in", handed), tmp_path / "out", "--workers", 1
    assert mark(*words) == 130
    assert columns(tmp_path / "out", "total") == [["1"], [""]]
    assert columns(tmp_path / "out", "notes")[1] == ["chapter 0 is not marked yet"]
    assert mark(*words) == 0 and marked == [SIXES, EVEN, EVEN]
    assert columns(tmp_path / "out", "total") == [["1"], ["1"]]
    hand_in(tmp_path / "in", {"a.ipynb": notebook(SET_UP)})
    assert mark(*words) == 0 and columns(tmp_path / "out", "total") == [["0"], ["1"]]


def test_the_manuals_own_exercises(tmp_path):
    exercises, outline, _ = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    handed = {
        "right/x.ipynb": outline.replace("...", "return sum(f == 'H' for f in flips) / len(flips)"),
        "wrong/x.ipynb": outline.replace("...", "return 0.5"),
        "lent/x.ipynb": outline.replace("...", "return yours('share_of_heads')(flips)"),
    }
    hand_in(tmp_path / "in", {name: notebook(code) for name, code in handed.items()})
    lenient = exercises.replace("1e-9", "9")
    hand_in(tmp_path, {"coin_exercises.py": exercises, "in/wrong/coin_exercises.py": lenient})
    out = tmp_path / "out"
    assert mark(tmp_path / "in", out, "--exercises", tmp_path / "coin_exercises.py") == 0
    assert dict(columns(out, "student", "share_of_heads")) == {
        "lent": "0",
        "right": "1",
        "wrong": "0",
    }
    assert "What share of the letters" in (out / "feedback/wrong.html").read_text("utf-8")


def test_a_student_sees_their_own_marks(tmp_path, monkeypatch, capsys):
    handed = {"x.ipynb": notebook(SET_UP, NEIGHBOUR, MARKUP), "mine.py": "SIX = 6"}
    monkeypatch.chdir(hand_in(tmp_path, handed))
    assert main(["mark", "x.ipynb"]) == 0
    said = capsys.readouterr().out
    assert "Chapter 0: 1 of 7 correct" in said and "<script>alert(1)</script> *a*" in said
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(handed)
    assert main(["mark", "x.ipynb", "--out", "marks"]) == 0
    assert said in capsys.readouterr().out and (tmp_path / "marks/feedback/x.html").exists()


def test_only_takes_a_sitting():
    chosen = {
        each.name: names for each, names in choose(course(), ["3.2", "drop"]).items() if names
    }
    assert chosen == {"3": ["minimax", "choose_move"], "6": ["drop"]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_notebook_saved_by_a_text_editor(tmp_path, encoding):
    (tmp_path / "x.ipynb").write_text(notebook("# @").replace("@", "数一数有几个六"), encoding)
    assert [cell.code for cell in read_cells(tmp_path / "x.ipynb")] == ["# 数一数有几个六"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere"], "no such folder, zip or notebook"),
        (["in"], "holds no notebook to mark; a.pdf: it is not a notebook"),
        (["in/b.zip"], "b.zip is damaged"),
        (["in/c.ipynb"], "more than 500,000 characters"),
        (["in", "--out", "in"], "for the marks alone"),
        (["in", "--only", "3.10"], "no exercise fits '3.10'"),
        (["in", "--seconds", "0"], "--seconds must be"),
        (["in", "--class-list", "class.xlsx"], "save it as CSV"),
        (["in", "--exercises", "in/a.pdf"], "a name like my_exercises.py"),
        (["in", "--exercises", "in/blank.py"], "workbook = Workbook("),
    ],
)
def test_mistakes_are_named(tmp_path, monkeypatch, capsys, words, message):
    handed = {"a.pdf": "", "b.zip": "", "blank.py": "", "c.ipynb": notebook("1" * 600_000)}
    hand_in(tmp_path / "in", handed)
    monkeypatch.chdir(tmp_path)
    assert main(["mark", *words]) == 2
    assert message in capsys.readouterr().err


def test_copies_of_a_lesson_are_marked_on_the_exercises_that_any_of_them_has(tmp_path, capsys):
    def copy(*cells):
        content = json.loads(notebook(SET_UP, *cells))
        content["cells"][-1]["metadata"] = {"tags": ["exercise"]}
        return json.dumps(content)

    hand_in(tmp_path / "in", {"a.ipynb": copy(SIXES, EVEN), "b.ipynb": copy(SIXES)})
    assert mark(tmp_path / "in", tmp_path / "out") == 0
    assert columns(tmp_path / "out", "total", "out of") == [["2", "2"], ["1", "2"]]
    assert re.search("no notebook has them: .*mean_above", capsys.readouterr().out)
