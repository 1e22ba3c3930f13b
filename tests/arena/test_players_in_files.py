"""Players and games that are given as files."""

import inspect
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import TicTacToe, agent, match, play
from mcsim.arena.entries import main_files, packed_entry
from mcsim.cli import main
from mcsim.core.owngame import game_named
from tests.arena.test_entries import FIRST
from tests.classroom.zips import write, zipped
from tests.games import Pile
from tests.panel.panels import send, settle
from tests.processes import eventually, is_running

LAZY = "def agent(state, rng):\n    import helpers\n    return state.legal_moves()[helpers.AT]\n"
PILE = "from dataclasses import dataclass\n" + inspect.getsource(Pile)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """Work in an empty folder, and forget what is imported from it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name in ("my_game", "helpers"):
        sys.modules.pop(name, None)


def test_two_players_keep_their_own_helpers(tmp_path, started):
    write(tmp_path, {"old/me.py": LAZY, "old/helpers.py": "AT = 0"})
    write(tmp_path, {"new.zip": zipped({"agent.py": LAZY, "helpers.py": "AT = -1"})})
    result = match("tictactoe", "old/me.py", tmp_path / "new.zip", games=2)
    assert result.records[0].moves[:4] == ["a3", "c1", "b3", "b1"]
    assert result.names[0] == "old/me.py" and not any(map(is_running, started))


def test_a_player_is_its_files_as_they_were_when_it_was_made(tmp_path, rng):
    write(tmp_path, {"me.py": LAZY, "helpers.py": "AT = 1"})
    before = agent("me.py")
    write(tmp_path, {"helpers.py": "AT = 2"})
    between = agent("me.py")
    write(tmp_path, {"me.py": FIRST})
    assert [each(TicTacToe.start(), rng) for each in (before, between, agent("me.py"))] == [1, 2, 0]


def test_workers_play_the_same_games_and_keep_their_processes(tmp_path, started):
    source = "import random\ndef agent(state, rng): return random.choice(state.legal_moves())"
    write(tmp_path, {"me/agent.py": source})
    alone = match("tictactoe", "me", "random", 20, 1)
    with ThreadPoolExecutor(1) as pool:
        assert match("tictactoe", "me", "random", 20, 1, pool).records == alone.records
    assert len(started) < 5 and eventually(lambda: not any(map(is_running, started)))


def test_what_a_player_prints_is_shown_and_its_mistake_stops_the_match(tmp_path, capsys):
    write(tmp_path, {"me.py": "def agent(state, rng):\n    print('想' * 20000)\n    1 / 0"})
    with pytest.raises(ValueError, match=r"me\.py raised ZeroDivisionError on line 3"):
        match("tictactoe", "me.py", "random", progress=False)
    assert capsys.readouterr().out == "想" * 20000 + "\n"


def test_an_interrupted_player_does_not_answer_the_old_question(tmp_path, rng, monkeypatch):
    player = agent(write(tmp_path, {"me.py": FIRST}) / "me.py")
    player.warm_up(TicTacToe.start())

    def interrupt():
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("mcsim.arena.child.checkpoint", interrupt)
        player(TicTacToe.start(), rng)
    assert player(TicTacToe.start().play(0), rng) == 1


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("lost.py", "there is no file or folder lost.py"),
        ("me.ipynb", "it is a notebook"),
        ("empty.py", "defines no agent"),
        ("nobody", "unknown agent"),
    ],
)
def test_what_is_no_player_is_refused(spec, words, tmp_path):
    write(tmp_path, {"me.ipynb": "{}", "empty.py": ""})
    with pytest.raises(ValueError, match=words):
        match("tictactoe", spec, "random")


def test_a_player_in_a_file_takes_a_seat_at_a_board(tmp_path, started):
    write(tmp_path, {"me.py": FIRST})
    panel = play("tictactoe", "person", "me.py", records=False)
    send(panel, "move", move=4)
    settle(panel)
    assert panel.record.moves == ["b2", "a3"]
    panel.close()
    assert eventually(lambda: not any(map(is_running, started)))


def test_an_agents_name_goes_before_a_folders(tmp_path):
    write(tmp_path, {"random/agent.py": FIRST})
    assert agent("random") == agent("Random") and agent("./random").label == "./random"


PATHS = st.lists(st.sampled_from(["a", "b", "张"]), max_size=2).map(
    lambda p: "".join(f"{each}/" for each in p)
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.sets(st.tuples(PATHS, st.sampled_from(["agent.py", "v1.py", "w.txt"])), min_size=1), PATHS
)
def test_folders_or_a_zip_round_an_entry_do_not_change_it(names, around):
    files = {folder + name: FIRST.encode() for folder, name in names}
    wrapped = {around + name: data for name, data in files.items()}
    for other in (wrapped, {"up.zip": zipped(wrapped), "notes.py": b""}):
        if len(main_files(files)) == 1:
            assert packed_entry("", "", other) == packed_entry("", "", files)
        else:
            with pytest.raises(ValueError, match="agent"):
                packed_entry("", "", other)


def test_every_command_takes_a_game_in_a_file(tmp_path, capsys):
    game = "from helpers import FULL\n" + PILE + "START = Pile(FULL)\n"
    wise = (
        "import helpers, my_game\ndef agent(state, rng):\n    assert type(state) is my_game.Pile\n"
    )
    wise += "    return state.left % helpers.FOUR or 1\n"
    write(tmp_path, {"rules/my_game.py": game, "rules/helpers.py": "FULL = 9"})
    write(tmp_path, {"class/wise/agent.py": wise, "class/wise/helpers.py": "FOUR = 4"})
    write(tmp_path, {"class/first.py": FIRST})
    game = "rules/my_game.py:START"
    words = ["match", game, "class/wise", "random", "--seed=1", "--openings=1", "--stop-early"]
    for command, shown in [
        ([*words, "--out=games.json"], "class/wise is the stronger\nElo difference"),
        (["show", "games.json", "--start", game], "Game 1: own:Pile, class/wise against random"),
        (["review", "games.json", "--game=1", "--seconds=0.01", "--start", game], "Game 1"),
        (["check-entry", game, "class/wise"], "It is ready"),
        (["tournament", game, "class", "--games=2", "--workers=2"], "1  wise   100.0%"),
    ]:
        assert main(command) == 0 and shown in capsys.readouterr().out
    command = [sys.executable, "-m", "mcsim", *words, "--workers=2", "--out=again.json"]
    subprocess.run(command, check=True)
    assert (tmp_path / "again.json").read_text() == (tmp_path / "games.json").read_text()


@pytest.mark.parametrize(
    ("more", "name"),
    [
        ("class Small(Pile):\n    def __init__(self): super().__init__(5)", ":Small"),
        ("Pile.start = classmethod(lambda kind: kind(5))", ""),
    ],
)
def test_a_games_first_position_is_found(more, name, tmp_path):
    write(tmp_path, {"my_game.py": PILE + more})
    assert game_named("my_game.py" + name).left == 5 and game_named("gomoku") == "gomoku"


@pytest.mark.parametrize(
    ("text", "source", "words"),
    [
        ("lost.py", "", "there is no file lost.py"),
        ("my_game.py", "from mcsim import Gomoku", "defines no game"),
        ("my_game.py", "\n1 / 0", "raised ZeroDivisionError on line 2"),
        ("my_game.py", "def (", r"SyntaxError.*line 1"),
        ("my_game.py", PILE, r"Pile\(\) needs arguments"),
        ("my_game.py", PILE + "class Other(Pile): pass", "has the games Pile, Other; name one"),
        ("my_game.py:Heap", PILE, "has no Heap; its games are Pile"),
        ("my_game.py:N", "N = 3", "not a game position"),
        ("random.py", PILE, "cannot be imported as random"),
    ],
    ids=range(9),
)
def test_a_game_that_cannot_be_had_says_why(text, source, words, tmp_path):
    write(tmp_path, {"my_game.py": source, "random.py": source})
    with pytest.raises(ValueError, match=words):
        game_named(text)
