import csv
import dataclasses
import functools
import glob
import importlib
import inspect
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from mcsim import Gomoku, match, read_games
from mcsim.arena import pools
from mcsim.classroom import starter
from mcsim.classroom.tournament import intake
from mcsim.classroom.tournament.journal import Journal
from mcsim.classroom.tournament.league import JOURNAL, tournament
from mcsim.cli import main
from mcsim.core import files
from mcsim.core.registry import GAMES
from tests.arena.test_entries import FIRST, entry_processes
from tests.classroom.made_up import made_up_class
from tests.classroom.zips import write, zipped
from tests.games import Pile
from tests.processes import IS_WINE, eventually, is_running
from tests.test_mutated_files import SAMPLES, mutants

SETTINGS = {"games": 4, "seed": 1, "seconds": 60}
DICE = "import random\ndef agent(state, rng):\n    return random.choice(state.legal_moves())\n"


def make_class(folder):
    assert main(["starter", str(folder / "张伟.py")]) == 0
    (folder / "dice.py").write_text(DICE)
    (folder / "broken.py").write_text("import no_such_thing")
    return folder


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    return make_class(tmp_path_factory.mktemp("entries"))


@pytest.fixture(scope="module")
def serial(entries):
    return tournament("tictactoe", entries, **SETTINGS)


def test_everyone_plays_everyone_from_both_seats(serial):
    seats = [record.players for record in serial.records]
    assert len(seats) == 12 and all(seats.count(each) == 2 for each in seats)
    *working, broken = serial.standings
    assert (broken.name, broken.losses, broken.forfeits.total()) == ("broken", 8, 8)
    assert not any(row.forfeits for row in working)
    assert "broken forfeited 8 games: failed to import: raised ModuleNotFound" in str(serial)


def test_the_command_saves_what_it_shows(entries, serial, tmp_path, capsys):
    words = ["tournament", "tictactoe", str(entries), "--out", str(tmp_path / "结果")]
    assert main([*words, "--games=4", "--seed=1", "--seconds=60", "--workers=2"]) == 0
    shown = capsys.readouterr().out
    assert str(serial) in shown
    assert read_games(tmp_path / "结果" / "games.json") == serial.records
    with open(tmp_path / "结果" / "standings.csv", encoding="utf-8-sig") as file:
        assert [(row["name"], int(row["wins"])) for row in csv.DictReader(file)] == [
            (row.name, row.wins) for row in serial.standings
        ]
    assert "张伟" in (tmp_path / "结果" / "cross-table.svg").read_text("utf-8")
    assert shown.index("broken.py; WILL FORFEIT: failed to import") < shown.index("Rank")
    assert (tmp_path / "结果" / "results.html").read_text("utf-8").startswith("<!doctype html>")
    with open(tmp_path / "结果" / "move-times.csv", encoding="utf-8-sig") as file:
        timed = [(int(row["game"]), row["entry"], row["move"]) for row in csv.DictReader(file)]
    assert timed == [
        (number, record.players[turn % 2], move)
        for number, record in enumerate(serial.records, 1)
        for turn, move in enumerate(record.moves)
    ]
    assert main([*words, "--seconds=60", "--seed=2"]) == 2
    assert "with seed 1, not 2" in capsys.readouterr().err


def test_a_pool_of_processes_gives_the_serial_result(entries, serial):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert tournament("tictactoe", entries, executor=pool, **SETTINGS) == serial


@pytest.mark.skipif(IS_WINE, reason="Dask waits for the clock to stand still, as on Windows")
def test_a_dask_cluster_gives_the_serial_result(entries, serial, capsys):
    distributed = pytest.importorskip("distributed", reason="install requirements-dev.txt")
    local = "127.0.0.1:0"
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=local,  # Dask opens this port for its health check in any case.
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(ValueError, match="unknown address scheme"):
            pools.executor_for(scheduler=address.replace("tcp", "tpc")).__enter__()
        with pools.executor_for(scheduler=address) as executor:
            assert executor.submit(os.getpid).result() != os.getpid()
            assert tournament("tictactoe", entries, executor=executor, **SETTINGS) == serial
        words = ["match", "tictactoe", "random", "random", "--seed=1", f"--scheduler={address}"]
        assert main(words) == 0
    assert str(match("tictactoe", "random", "random", seed=1)) in capsys.readouterr().out


def test_without_dask_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["match", "tictactoe", "random", "random", "--scheduler=unused"]) == 2
    assert "pip install distributed" in capsys.readouterr().err


def test_only_missing_and_outdated_games_are_played_again(serial, tmp_path):
    folder, journal = make_class(tmp_path), tmp_path / "out" / JOURNAL
    tournament("tictactoe", folder, out=journal.parent, **SETTINGS | {"games": 2})
    journal.write_bytes(journal.read_bytes()[:-9])
    longer = tournament("tictactoe", folder, 4, seconds=60, out=journal.parent)
    assert longer == serial and longer.resumed == 5
    (folder / "broken.py").write_text(FIRST)
    mended = tournament("tictactoe", folder, 4, seconds=60, out=journal.parent)
    assert mended.resumed == 4 and not any(row.forfeits for row in mended.standings)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_tournament_keeps_its_games_and_leaves_no_process(name, status, tmp_path):
    # It hangs at the start of its second game as X, the third of the pairing, if it is told to.
    (tmp_path / "a.py").write_text(
        "import os\nbegun = []\n"
        "def agent(state, rng):\n"
        "    begun.extend([1] * (state.placed == 0))\n"
        "    while len(begun) == 2 and os.getenv('HANG'): open('stuck', 'w').close()\n"
        "    return state.legal_moves()[0]\n"
    )
    (tmp_path / "b.py").write_text(DICE)
    (scratch := tmp_path / ".scratch").mkdir()
    command = ["tournament", "tictactoe", str(tmp_path), "--games=4", "--seconds=600"]
    # A shell that runs the tests in the background would otherwise have SIGINT ignored.
    code = "import signal, sys, mcsim.cli; signal.signal(2, signal.default_int_handler); "
    with subprocess.Popen(
        [sys.executable, "-c", code + "sys.exit(mcsim.cli.main())", *command],
        env=os.environ | {"HANG": "1", "TMPDIR": str(scratch)},
    ) as run:
        stuck = eventually(lambda: glob.glob("*/stuck", root_dir=scratch))
        started = [process.pid for process in entry_processes(run.pid)]
        run.send_signal(getattr(signal, name))
    assert stuck and run.returncode == status and len(started) == 2
    assert eventually(lambda: not any(map(is_running, started)))
    result = tournament("tictactoe", tmp_path, 4, seconds=600, out=tmp_path / "results")
    assert result.resumed == 2 and not any(row.forfeits for row in result.standings)


def test_on_an_executor_only_the_game_in_play_is_lost_and_processes_are_reused(tmp_path, started):
    class Failing(ThreadPoolExecutor):
        """It does two checks of entries and three games, and then loses its worker."""

        left = 5

        def submit(self, *task):
            self.left -= 1
            return super().submit(*(task if self.left >= 0 else (os.stat, tmp_path / "worker")))

    for name in "ab":
        (tmp_path / f"{name}.py").write_text(FIRST)
    with Failing(1) as executor, pytest.raises(FileNotFoundError):
        tournament("tictactoe", tmp_path, 10, 1, executor, seconds=60, out=tmp_path / "out")
    assert len(Journal(tmp_path / "out" / JOURNAL).games) == 3
    # Each entry had one process to be checked in, and one for all its games.
    assert len(started) == 4 and eventually(lambda: not any(map(is_running, started)))


def test_games_are_played_again_when_a_file_that_they_used_has_changed(tmp_path, monkeypatch):
    played = made_up_class(folder := tmp_path / "class", ["user", "other"], monkeypatch)
    write(folder, {"0.py": "import _a\n" + FIRST, "_a.py": "open('w.txt')", "w.txt": "1"})
    shutil.copy(SAMPLES / "gomoku-weights-v1.json", weights := tmp_path / "weights.json")

    def replayed():
        played.clear()
        yardsticks = ["random", f"linear:weights={weights}"]
        tournament(Gomoku.start(5), folder, 2, yardsticks=yardsticks, out=tmp_path / "out")
        return len(played)

    assert replayed() == 8
    for path, games in [
        (folder / "notes.txt", 0),
        (folder / "_a.py", 4),
        (folder / "w.txt", 4),
        (weights, 4),
    ]:
        with open(path, "a") as file:
            file.write("\n")
        assert replayed() == games


def test_a_new_run_keeps_the_results_that_it_replaces(tmp_path, monkeypatch):
    made_up_class(folder := tmp_path / "class", "abc", monkeypatch)
    run = functools.partial(tournament, "tictactoe", folder, 2, out=(out := tmp_path / "out"))
    assert run().earlier is None and run().earlier is None
    with open(out / "standings.csv", "a") as file:
        file.write("the teacher's own line")
    before = {path.name: path.read_bytes() for path in out.iterdir() if path.name != JOURNAL}
    result = run(yardsticks=["random"])
    assert {path.name: path.read_bytes() for path in result.earlier.iterdir()} == before
    assert f"are in {out / 'earlier'}" in str(result) and run().earlier == out / "earlier-2"


def test_entries_that_use_no_chance_are_counted_once_unless_the_openings_vary(tmp_path):
    folder = write(tmp_path / "class", {"a.py": FIRST, "b.py": FIRST.replace("[0]", "[-1]")})
    same = tournament("tictactoe", folder, 10, 1, out=tmp_path / "out")
    assert (same.standings[0].games, same.standings[0].score.n) == (10, 2)
    assert "count them once" in str(same) and "--openings" in str(same)
    with pytest.raises(ValueError, match="with openings 0, not 2"):
        tournament("tictactoe", folder, 10, 1, out=tmp_path / "out", openings=2)
    varied = tournament("tictactoe", folder, 10, 1, openings=2)
    assert varied.standings[0].score.n == 10 and "--openings" not in str(varied)
    assert [each.number for each in varied.times[0]] == [
        *range(3, len(varied.records[0].moves) + 1)
    ]


def test_yardsticks_meet_everyone_and_have_no_row(tmp_path, capsys):
    folder = make_class(tmp_path)
    words = ["tournament", "einstein", str(folder), "--games=2", "--seconds=60", "--seed=1"]
    (folder / "张伟.py").write_text(FIRST + "def choose_setup(*_): return [6, 5, 4, 3, 2, 1]")
    assert main([*words, "--yardstick=random", "--yardstick=dice.py"]) == 0
    shown = capsys.readouterr().out
    assert "Against random" in shown and "64% of the time. For marks, play 100" in shown
    records = read_games(folder / "results" / "games.json")
    with open(folder / "results" / "standings.csv", encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert set(rows) == {"张伟", "broken"} and len(records) == 8
    for yardstick in ("random", "dice"):
        home, away = (each for each in records if set(each.players) == {"张伟", yardstick})
        score = (home.score(0) + away.score(1)) / 2
        assert float(rows["张伟"][f"score against {yardstick}"]) == score
        assert (home.start.pieces(0)[6], away.start.pieces(1)[6]) == (0, 24)


def test_a_yardstick_that_fails_gives_no_one_a_win(tmp_path):
    (tmp_path / "a.py").write_text(FIRST)
    (tmp_path / "_ruler.py").write_text("def agent(state, rng): return 1 // 0")
    with pytest.raises(ValueError, match="the yardstick _ruler raised ZeroDivisionError"):
        tournament("tictactoe", tmp_path, seconds=60, yardsticks="_ruler.py", out=tmp_path / "out")
    assert not Journal(tmp_path / "out" / JOURNAL).games
    for wrong, words in [("nobody", "no file or folder, and none of"), ("uct:x=1", "unknown opt")]:
        with pytest.raises(ValueError, match=words):
            tournament("tictactoe", tmp_path, yardsticks=[wrong])


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_reads_each_games_board(game, rng):
    state = GAMES[game].opening(rng)
    if game == "einstein":
        state = state.play(3)
    rows, move = starter.board(state), state.legal_moves()[1]
    if game == "einstein":
        (row, column), mark = divmod(state.route(move)[1], 5), "R3"
    else:
        (row, column), mark = (5, move) if game == "connect4" else divmod(move, len(rows)), "X"
    after = starter.board(state.play(move))
    assert after[row][column] == mark != rows[row][column]
    lines = state.play(move).diagram().splitlines()
    assert after == [line.split()[-len(rows[0]) :] for line in lines[:-1]]


def test_a_version_1_journal_resumes(tmp_path, monkeypatch):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text(FIRST)
    sample = (SAMPLES / "tournament-v1.jsonl").read_text()
    monkeypatch.setattr(intake, "examine", lambda entries, *_: entries)
    (tmp_path / JOURNAL).write_text(sample)
    result = tournament("tictactoe", tmp_path, 2, out=tmp_path)
    assert (result.resumed, result.seed, result.standings[0].wins) == (2, 7, 1)
    assert result.times == [[], []] and (tmp_path / JOURNAL).read_text() == sample
    (tmp_path / JOURNAL).write_text((SAMPLES / "tournament-v1-times.jsonl").read_text())
    assert tournament("tictactoe", tmp_path, 2, out=tmp_path).times[1][6] == (7, 0, 0.004, 0.0)
    for old, new, words in [
        ('"version": 1', '"version": 2', "line 1: .*newer mcsim"),
        ('"number": 1', '"number" 1', "line 3: it is not JSON"),
        ('"b3"', '"a3"', "line 2: move 2: a3 is taken"),
        ('"number": 1', '"number": 1, "times": [[9, 0, 1, 1]]', 'line 3: "times" must be'),
    ]:
        (tmp_path / JOURNAL).write_text(sample.replace(old, new))
        with pytest.raises(ValueError, match=words):
            tournament("tictactoe", tmp_path, 2, out=tmp_path)


def test_a_mutated_journal_is_read_or_refused(tmp_path, rng):
    refused = 0
    for mutant in mutants((SAMPLES / "tournament-v1.jsonl").read_bytes(), rng, 1000):
        (tmp_path / JOURNAL).write_bytes(mutant)
        try:
            assert len(Journal(tmp_path / JOURNAL).games) <= 2
        except ValueError as error:
            assert f"{JOURNAL}, line " in str(error)
            refused += 1
    assert 0 < refused < 1000


def test_the_starter_runs_and_is_never_written_over(tmp_path):
    path = tmp_path / "mine.py"
    assert main(["starter", str(path)]) == 0
    done = subprocess.run([sys.executable, path], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("agent against random: won ")
    path.write_text("mine")
    assert main(["starter", str(path)]) == 2 and path.read_text() == "mine"


@pytest.mark.parametrize("home", ["notebook", "module"])
def test_a_game_of_ones_own_is_played_saved_and_resumed(home, tmp_path, monkeypatch):
    if home == "notebook":
        names = {"__name__": "__main__", "dataclass": dataclasses.dataclass}
        exec(inspect.getsource(Pile), names)
        start = names["Pile"](9)
    else:
        source = "from dataclasses import dataclass\n" + inspect.getsource(Pile)
        (tmp_path / "my_pile.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        start = importlib.import_module("my_pile").Pile(9)
    (folder := tmp_path / "class").mkdir()
    (folder / "first.zip").write_bytes(zipped({"agent.py": FIRST}))
    (folder / "wise.py").write_text("def agent(state, rng):\n    return state.left % 4 or 1\n")
    result, again = (tournament(start, folder, 2, seconds=60, out=tmp_path / "out") for _ in "ab")
    assert (result.standings[0].name, result.standings[0].wins, again.resumed) == ("wise", 2, 2)
    assert read_games(tmp_path / "out" / "games.json", start=start) == result.records
    if home == "module":
        (tmp_path / "my_pile.py").write_text(source.replace("3", "4"))
        with pytest.raises(ValueError, match="with other rules"):
            tournament(start, folder, 2, seconds=60, out=tmp_path / "out")


def test_two_runs_cannot_share_a_journal(tmp_path, monkeypatch):
    made_up_class(folder := tmp_path / "class", "ab", monkeypatch)
    with files.locked(tmp_path / JOURNAL), pytest.raises(OSError, match="another run"):
        tournament("tictactoe", folder, 2, out=tmp_path)
