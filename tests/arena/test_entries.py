import os
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from mcsim import Einstein, TicTacToe, match
from mcsim.arena import entrant
from mcsim.arena.entrant import Entrant
from mcsim.arena.entries import read_entry
from mcsim.core.record import Forfeit
from tests.processes import IS_WINE, eventually

FIRST = "def agent(state, rng):\n    return state.legal_moves()[0]\n"
NO_CPU_TIME = "Wine does not give the processor time of another process"
WORKS = """import time
def agent(state, rng):
    until = time.process_time() + {}
    while time.process_time() < until: pass
    return state.legal_moves()[0]
"""


def find_entries(folder):
    return [read_entry(path) for path in sorted(folder.iterdir())]


def entry_processes(parent=None):
    """The running entries that this process, or the one with the id `parent`, has started."""
    found = []
    for process in psutil.Process(parent).children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * ("mcsim.arena.entry_process" in process.cmdline())
    return found


def entrant_of(folder, source, seconds):
    (folder / "entry.py").write_text(source)
    return Entrant(read_entry(folder / "entry.py"), seconds)


def play(folder, source, seconds=60):
    """Two games of an entry against a function, which must leave no process behind."""
    entry, before = entrant_of(folder, "import os\n" + source, seconds), set(entry_processes())
    result = match("tictactoe", entry, lambda state, rng: state.legal_moves()[-1], games=2)
    assert eventually(lambda: set(entry_processes()) <= before)
    return result


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 // 0", "raised ZeroDivisionError on line 3"),
        ("return input()", "raised EOFError"),
        ("raise SystemExit(4)", "exited on line 3: 4"),
        ("os._exit(5)", "exited with status 5"),
        ("return 'b2'", "returned 'b2', which is not one of"),
        ("return 4", "chose the illegal move 4: b2 is taken"),
        ("return 99", "chose the illegal move 99"),
    ],
)
def test_a_mistake_forfeits_with_its_reason(body, words, tmp_path):
    result = play(tmp_path, f"def agent(state, rng):\n    {body}\n")
    assert result.losses == 2 and all(words in record.verdict.reason for record in result.records)


@pytest.mark.skipif(IS_WINE, reason=NO_CPU_TIME)
def test_an_entry_that_hangs_plays_its_next_game_in_a_new_process(tmp_path):
    source = "def agent(state, rng):\n    while not state.placed: pass\n    return 0 // 0\n"
    first, second = play(tmp_path, source, seconds=0.5).records
    assert first.verdict.reason == "took more than 0.5 s over a move"
    assert "ZeroDivisionError" in second.verdict.reason


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import no_such_thing", "raised ModuleNotFoundError on line 2"),
        ("def agent(:", "raised SyntaxError on line 2"),
        ("agent = 3", "defines no agent(state, rng)"),
        ("import time\nwhile time.process_time() < 30: pass", "was still running after 1 s"),
    ],
)
def test_an_entry_that_cannot_be_imported_says_why(source, words, tmp_path, monkeypatch):
    monkeypatch.setattr(entrant, "START_SECONDS", 1)
    assert f"failed to import: {words}" in play(tmp_path, source).records[0].verdict.reason


def test_printing_and_slow_imports_cost_nothing(tmp_path):
    (tmp_path / "_slow.py").write_text(
        WORKS.format(1) + "import mcsim; agent(mcsim.TicTacToe.start(), 0)"
    )
    source = FIRST.replace("return", "import _slow; print('{}' * 99999); os.write(1, b'1'); return")
    assert not play(tmp_path, source, seconds=0.5).forfeits


def test_an_entry_may_use_the_package_and_is_told_its_time(tmp_path, rng):
    (tmp_path / "a.py").write_text("import mcsim\nagent = mcsim.agent('alphabeta')")
    (tmp_path / "random.py").write_text(
        "import os, random\n"
        "def agent(state, rng): return random.choice([int(float(os.environ['MCSIM_SECONDS']))])"
    )
    perfect, told = (Entrant(entry, 8) for entry in find_entries(tmp_path))
    assert perfect(TicTacToe.from_text("XX./OO./..."), rng) == 2
    assert told(TicTacToe.start(), rng) == 8


def test_entries_are_found_as_students_send_them(tmp_path):
    (tmp_path / "张伟.PY").write_bytes(("# 你好\r\n" + FIRST).encode("gbk"))
    (tmp_path / "binary.py").write_bytes(b"\0\0\0")
    binary, chinese = find_entries(tmp_path)
    assert "could not be read" in binary.problem
    assert (chinese.name, chinese.source) == ("张伟", "# 你好\n" + FIRST)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a file name")
def test_a_file_name_in_gbk_is_read(tmp_path):
    for name in ("张伟", "李娜"):
        (tmp_path / os.fsdecode(f"{name}.py".encode("gbk"))).write_text(FIRST)
    assert {entry.name for entry in find_entries(tmp_path)} == {"张伟", "李娜"}


def test_an_entry_is_read_in_the_encoding_that_it_declares(tmp_path):
    for name, encoding in (("a", "koi8-r"), ("b", "shift_jis")):
        code = f"#!python\r\n# -*- coding: {encoding} -*-\r\nWORD = 'привет'\r\n"
        (tmp_path / f"{name}.py").write_bytes(code.encode(encoding))
    assert all("привет" in entry.source for entry in find_entries(tmp_path))


@pytest.mark.skipif(IS_WINE, reason=NO_CPU_TIME)
def test_a_setup_is_checked_and_is_under_the_clock(tmp_path, rng):
    (tmp_path / "a.py").write_text(
        FIRST + "import numpy\n"
        "answers = iter([numpy.arange(6, 0, -1), None, [1] * 6, 'abc'])\n"
        "def choose_setup(state, player, rng):\n"
        "    return next(answers) if player == 0 else all(iter(lambda: 1, 0))\n"
    )
    entry, start = Entrant(read_entry(tmp_path / "a.py"), 1), Einstein.start(rng)
    assert [entry.choose_setup(start, 0, rng) for _ in "ab"] == [[6, 5, 4, 3, 2, 1], None]
    for player, words in [(0, "each of them once"), (0, "no list of"), (1, "1 s over a set-up")]:
        with pytest.raises(Forfeit, match=words):
            entry.choose_setup(start, player, rng)
    assert [each.is_setup for each in entry.thoughts] == [True] * 5


def test_work_is_limited_and_waiting_has_a_longer_limit(tmp_path, rng, monkeypatch):
    start = TicTacToe.start()
    with pytest.raises(Forfeit, match=r"took more than 0\.1 s"):
        entrant_of(tmp_path, WORKS.format(0.4), 0.1)(start, rng)
    sleeper = entrant_of(
        tmp_path, "import time\ndef agent(s, r): return time.sleep(0.5 + 600 * s.placed) or 1", 0.1
    )
    assert sleeper(start, rng) == 1
    assert sleeper.thoughts[0].seconds > 0.35 > sleeper.thoughts[0].cpu_seconds
    monkeypatch.setattr(entrant, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(entrant, "PATIENCE_FACTOR", 0)
    with pytest.raises(Forfeit, match="gave no answer in 1 s"):
        sleeper(start.play(0), rng)


def test_a_clock_that_jumps_during_a_move_forfeits_nothing(tmp_path, rng, monkeypatch):
    entry, hours = entrant_of(tmp_path, WORKS.format(0.3), 0.5), iter(range(10**6))
    entry.load(TicTacToe.start())
    # The machine sleeps for an hour between each of the first six looks at the clock.
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + 3600 * min(next(hours), 6))
    for module in ("entrant", "child"):
        monkeypatch.setattr(f"mcsim.arena.{module}.time", clock)
    assert entry(TicTacToe.start(), rng) == 0 and next(hours) > 6
    entry.dismiss()


def test_an_entry_that_gets_no_processor_for_a_while_is_not_late(tmp_path, rng):
    entry, before = entrant_of(tmp_path, WORKS.format(0.05), 0.1), set(entry_processes())
    entry.load(TicTacToe.start())
    for process in set(entry_processes()) - before:
        process.suspend()
        threading.Timer(1, process.resume).start()
    assert entry(TicTacToe.start(), rng) == 0 and entry.thoughts[0].seconds > 0.35
    entry.dismiss()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_an_entry_cannot_think_in_other_processes(tmp_path):
    result = play(tmp_path, "def agent(state, rng): os.fork()")
    assert "an entry has one process" in result.records[0].verdict.reason
