import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mcsim import tournament
from mcsim.arena import entries
from mcsim.arena.entries import read_entry
from mcsim.classroom.downloads import Opener
from mcsim.classroom.tournament.intake import describe
from mcsim.classroom.tournament.pairings import fingerprint
from mcsim.classroom.tournament.uploads import read_uploads
from mcsim.cli import main
from tests.arena.test_entries import FIRST
from tests.classroom.zips import write, zipped
from tests.processes import eventually
from tests.test_mutated_files import SAMPLES

USES_HELPERS = "import helpers\ndef agent(state, rng):\n    return helpers.pick(state)\n"
HELPERS = "def pick(state):\n    return state.legal_moves()[{} * int(open('weights.txt').read())]\n"


def test_everything_in_the_folder_is_taken_or_named_with_why(tmp_path, capsys):
    files = {
        "ann.py.txt": "import shared\n" + FIRST,
        "shared.py": "from mcsim import agent",
        "typo.py": FIRST.replace("agent", "Agent"),
        "bob/bob/agent.py": FIRST,
        "bob.zip": zipped({"agent.py": FIRST, "__MACOSX/._agent.py": "junk"}),
        "cat.ipynb": "{}",
        "dan/report.ipynb": "{}",
        "eve.zip": "not a zip",
        "fay.rar": "",
        "_mine.py": FIRST,
        ".DS_Store": "",
    }
    assert main(["tournament", "gomoku", str(write(tmp_path, files)), "--check"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Taken: 2",
        "  ann: ann.py.txt (with shared.py)",
        "  bob: bob (agent.py)",
        "Not taken: 8",
        "  _mine.py: its name begins with _, as only a helper's may",
        "  bob.zip: it is a copy of bob",
        "  cat.ipynb: it is a notebook; the agent must be copied into a .py file",
        "  dan: it holds no .py file that defines agent(state, rng); an agent in a notebook must be"
        " copied into one",
        "  eve.zip: eve.zip is damaged, or is not a zip",
        "  fay.rar: only zips are opened, so unpack it first",
        "  shared.py: it is a helper, which the .py files beside it may use",
        "  typo.py: it defines no agent(state, rng)",
    ]
    assert not (tmp_path / "results").exists()


PLATFORMS = {
    "blackboard": {"s01": ["ann.py"], "s02": ["bo.py"]},
    "canvas": {
        "leeann (1042)": ["ann_lee.py", "report.ipynb"],
        "wubo (1043)": ["agent.py", "brain.py"],
    },
    "moodle": {
        "Ann Lee (101)": ["ann.py", "report.ipynb"],
        "Bo Wu (102)": ["agent.py", "brain.py"],
        "Cy Ng (103)": ["agent.py"],
    },
}


def uploads(place, scratch):
    return read_uploads(Opener(scratch).open(place))


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_platforms_download_plays_zipped_or_unpacked(platform, tmp_path, capsys):
    download = Path(shutil.copy(SAMPLES / "entries" / f"{platform}.zip", tmp_path))
    shutil.unpack_archive(download, tmp_path / "unpacked")
    found, _ = uploads(tmp_path / "unpacked", tmp_path / "scratch")
    assert {entry.name: sorted(entry.files) for entry in found} == PLATFORMS[platform]
    assert main(["tournament", "tictactoe", str(download), "--games=2"]) == 0
    shown = capsys.readouterr().out
    assert all(describe(entry) in shown for entry in found) and "forfeit" not in shown
    assert (tmp_path / f"{platform}-results" / "standings.csv").exists()


def test_the_latest_attempt_that_holds_an_entry_plays(tmp_path):
    name = "Project_s01_attempt_2026-11-0{}-09-00-00_{}".format
    files = {name(1, "a.py"): FIRST, name(2, "a.py"): FIRST + "# new", name(3, "a.rar"): ""}
    (entry,), left = uploads(write(tmp_path / "in", files), tmp_path / "scratch")
    assert entry.source.endswith("# new")
    earlier, later = (why for _, why in sorted(left))
    assert earlier == "a later attempt is taken" and "a.rar: only zips are opened" in later


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["c.py", "late/a.py", "late/b.py"], ["c", "late/a", "late/b"]),
        (["all/a/agent.py", "all/b/agent.py"], ["a", "b"]),
        (["a/agent.py", "a/v1.py", "b/mine.py", "b/old/v1.py"], ["a", "b"]),
        (["all/a.zip", "all/b.zip"], ["a", "b"]),
    ],
)
def test_two_students_are_never_one_entry(files, names, tmp_path):
    zips = {"all/a.zip": zipped({"agent.py": FIRST}), "all/b.zip": zipped({"b/agent.py": FIRST})}
    folder = write(tmp_path / "in", {name: zips.get(name, FIRST) for name in files})
    assert [entry.name for entry in uploads(folder, tmp_path / "scratch")[0]] == names


def test_a_file_gets_the_shared_files_that_it_names_and_nothing_of_a_classmates(tmp_path):
    wanted = "import tools, bob, cat\nNAMES = 'data/w.txt', 'bob.ipynb', 'results', 'dan.zip'\n"
    shared = {"tools.py": "from deep import x", "deep/__init__.py": FIRST, "data/w.txt": ""}
    private = {"bob.py": FIRST, "bob.ipynb": "", "cat/agent.py": FIRST, "marks.csv": ""}
    private |= {"results/progress.jsonl": "", "dan.zip": zipped({"notes.txt": ""})}
    folder = write(tmp_path / "in", {"ann.py": wanted + FIRST} | shared | private)
    (ann, bob, _), _ = uploads(folder, tmp_path / "scratch")
    assert set(ann.files) == {"ann.py", *shared} and set(bob.files) == {"bob.py"}


def test_a_slip_reaches_neither_classmates_nor_results_nor_the_teacher(tmp_path, monkeypatch):
    folder, diary = tmp_path / "class", write(tmp_path, {"diary": "kept"}) / "diary"
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # Even where Python's own files may be.
    slips = {
        "a": f"open({str(diary)!r}, 'w')",
        "b": f"os.listdir({str(folder)!r})",
        "c": f"open({str(tmp_path / 'out' / 'progress.jsonl')!r})",
        "d": "open(os.path.expanduser('~/diary'), 'w').close()",
    }
    code = "import os\ndef agent(state, rng):\n    {}\n    return state.legal_moves()[0]"
    write(folder, {f"{name}.py": code.format(slip) for name, slip in slips.items()})
    result = tournament("tictactoe", folder, 2, out=tmp_path / "out", yardsticks=["random"])
    refused = {row.name for row in result.standings if "outside your own folder" in row.excuse()}
    assert refused == set("abc") and diary.read_text() == "kept"


def test_too_few_entries_and_two_of_one_name_are_refused(tmp_path):
    with pytest.raises(ValueError, match="2 or more entries"):
        tournament("tictactoe", tmp_path)
    write(tmp_path, {"ann.py": FIRST, "ann/agent.py": FIRST})
    with pytest.raises(ValueError, match=r"ann and ann\.py would both be called ann"):
        tournament("tictactoe", tmp_path)


def test_entries_have_their_own_helpers_and_weights_even_without_our_disk(tmp_path, monkeypatch):
    own = {"main.py": USES_HELPERS, "helpers.py": HELPERS.format(1), "weights.txt": "0"}
    other = {"作业/helpers.py": HELPERS.format(-1), "作业/weights.txt": "1"}
    folder = write(tmp_path / "class", {"last.zip": zipped(other | {"作业/a.py": USES_HELPERS})})
    write(folder / "first", own)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *task):
            shutil.rmtree(folder, ignore_errors=True)
            return super().submit(*task)

    with Elsewhere(1) as executor:
        home, away = tournament("tictactoe", folder, 2, 1, executor, seconds=60).records
    assert (home.moves[:3], away.moves[:3]) == (["a3", "c1", "b3"], ["c1", "a3", "b1"])
    assert eventually(lambda: not any(scratch.iterdir()))


@pytest.mark.parametrize(
    ("files", "main_file"),
    [
        ({"v1.py": FIRST, "agent.py": "from v1 import agent"}, "agent.py"),
        ({"mine.py": FIRST, "trials.py": "from mine import agent", "old/v1.py": FIRST}, "mine.py"),
        ({"a/b/mine.PY.txt": FIRST, "a/b/notes.py": "from mcsim import agent"}, "mine.py"),
        ({"src/mine.py": "agent = print", "weights.npz": ""}, "src/mine.py"),
        ({"cy.zip": zipped({"cy/a.py": FIRST}), "b.zip": zipped({}), "trials.py": ""}, "a.py"),
        ({"upload.zip": zipped({"张伟/我的.py": FIRST}, "gbk"), "report.pdf": ""}, "我的.py"),
    ],
)
def test_the_agents_file_is_found(files, main_file, tmp_path):
    assert read_entry(write(tmp_path, files)).main == main_file


def test_an_unclear_or_oversized_entry_is_refused(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match=r"v1\.py and v2\.py both define an agent"):
        read_entry(write(tmp_path, {"v1.py": FIRST, "v2.py": FIRST}))
    with pytest.raises(ValueError, match="climbs out"):
        read_entry(write(tmp_path, {"a.zip": zipped({"../agent.py": FIRST})}) / "a.zip")
    for limit in ("MOST_FILES", "MOST_BYTES"):
        with monkeypatch.context() as patch, pytest.raises(ValueError, match="holds more than"):
            patch.setattr(entries, limit, 2)
            read_entry(tmp_path)


def test_new_weights_make_a_new_entry(tmp_path):
    prints = set()
    for weights in "121":
        entry = read_entry(write(tmp_path, {"agent.py": FIRST, "weights.txt": weights}))
        prints.add(fingerprint((entry, entry)))
    assert len(prints) == 2


def test_a_student_can_check_an_entry_as_it_will_be_taken(tmp_path, capsys, monkeypatch):
    files = {"ann.py": USES_HELPERS, "helpers.py": HELPERS.format(1), "weights.txt": "0"}
    folder = write(tmp_path / "ann", files)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    write(tmp_path, {"ann.ipynb": "{}", "late.py": FIRST.replace("[0]", "[99]")})
    write(tmp_path, {"two/a.py": FIRST, "two/b.py": FIRST, "nosy.py": "open('/ann.txt', 'w')"})
    for entry, status, words in [
        (".", 0, "Taken as ann: ann (ann.py, one of 3 files)"),
        ("ann.py", 1, "put them all in a folder or a zip"),
        ("../ann.ipynb", 1, "Not taken: ann.ipynb: it is a notebook"),
        ("../two", 1, "Not taken: two: it holds more than one agent"),
        ("../nosy.py", 1, "lies outside your own folder"),
        ("../late.py", 1, "As player 1 against random: FORFEITED, since it raised IndexError"),
    ]:
        assert main(["check-entry", "tictactoe", entry, "--seconds=60"]) == status
        assert words in capsys.readouterr().out
