import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from mcsim import tournament
from mcsim.arena import entries
from mcsim.arena.entries import read_entry
from mcsim.classroom.tournament.pairings import fingerprint
from mcsim.cli import main
from tests.classroom.test_entries import FIRST
from tests.classroom.zips import zipped
from tests.processes import eventually

USES_HELPERS = "import helpers\ndef agent(state, rng):\n    return helpers.pick(state)\n"
HELPERS = "def pick(state):\n    return state.legal_moves()[{} * int(open('weights.txt').read())]\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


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
        "  ann: ann.py.txt",
        "  bob: bob (agent.py)",
        "Not taken: 8",
        "  _mine.py: its name begins with _, as only a helper's may",
        "  bob.zip: it is a copy of bob",
        "  cat.ipynb: it is a notebook; the agent must be copied into a .py file",
        "  dan: it holds no .py file that defines agent(state, rng); an agent in a notebook must be"
        " copied into one",
        "  eve.zip: eve.zip is damaged, or is not a zip",
        "  fay.rar: only zips are unpacked; unpack it into a folder",
        "  shared.py: it is a helper, which the .py files beside it may use",
        "  typo.py: it defines no agent(state, rng)",
    ]
    assert not (tmp_path / "results").exists()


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
    for entry, status, words in [
        (".", 0, "Taken as ann: ann (ann.py, one of 3 files)"),
        ("ann.py", 1, "put them all in a folder or a zip"),
        ("../ann.ipynb", 1, "Not taken: ann.ipynb: it is a notebook"),
        ("../late.py", 1, "As player 1 against random: FORFEITED, since it raised IndexError"),
    ]:
        assert main(["check-entry", "tictactoe", entry, "--seconds=60"]) == status
        assert words in capsys.readouterr().out
