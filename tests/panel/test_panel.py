import sys
import threading
import time

import pytest

from mcsim import TicTacToe, match, play
from mcsim.core.record import Record
from mcsim.records.formats import format_games
from tests.panel.panels import send, settle


def test_the_ai_replies_and_shows_what_it_saw():
    panel = play("tictactoe", "person", "minimax")
    send(panel, "click", square=0)
    shown = settle(panel)
    assert panel.record.moves == ["a3", "b2"] and shown["outlook"]["share"] == 0.5
    assert shown["picture"].count(">0%<") == 7 and shown["spoken"].startswith("b2 50%")
    send(panel, "estimates", shown=False)
    assert "%<" not in panel.shown["picture"]


def test_a_board_that_waits_for_the_compiler_says_so(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr("mcsim.panel.thinker.PATIENCE", 0)
    monkeypatch.setattr("mcsim.search.agents.Flat.warm_up", lambda *_: compiled.wait(60))
    panel, deadline = play("tictactoe", "flat", "person"), time.monotonic() + 60
    while not panel.shown["status"].startswith("Compiling the search"):
        assert time.monotonic() < deadline
    compiled.set()
    assert "Compiling" not in settle(panel)["status"] and len(panel.record.moves) == 1


def test_a_hint_is_a_best_move_and_is_not_played():
    panel = play(TicTacToe.from_text("XX./OO./..."), "person", "person")
    send(panel, "hint")
    assert settle(panel)["legend"].startswith("Hint: c3") and panel.record.moves == []


def test_refused_clicks_say_why_and_change_nothing():
    panel = play("tictactoe", "person", "random")
    send(panel, "click", square=4)
    settle(panel)
    before = panel.record
    send(panel, "click", square=4)
    assert "b2 is taken" in panel.shown["notice"]
    send(panel, "click", square=panel.state.legal_moves()[0], seen=0)
    assert "just as you clicked" in panel.shown["notice"] and panel.record == before


def test_a_new_game_during_thought_drops_the_answer():
    release, threads = threading.Event(), []

    def slow(state, rng):
        threads.append(threading.current_thread())
        release.wait(60)
        return 8

    panel = play("tictactoe", "person", slow)
    send(panel, "click", square=0)
    send(panel, "click", square=1)
    assert panel.shown["notice"] == "It is the computer's turn."
    send(panel, "new")
    while not threads:
        release.wait(0.01)
    release.set()
    threads[0].join()
    assert panel.record.moves == [] and not panel.shown["thinking"]


def test_no_storm_of_commands_corrupts_the_game(rng):
    panel = play("tictactoe", "person", "uct:sims=300", seed=1)
    kinds = ["Person", "Random", "Flat Monte Carlo"]
    commands = [
        *[lambda: send(panel, "click", square=int(rng.integers(9)))] * 8,
        *[lambda name=name: send(panel, name) for name in ("undo", "hint", "branch", "new")],
        lambda: send(panel, "pause", paused=bool(rng.integers(2))),
        lambda: send(panel, "show", at=int(rng.integers(12))),
        lambda: send(panel, "seat", side=int(rng.integers(2)), kind=kinds[rng.integers(3)]),
    ]
    longest = 0
    for _ in range(3000):
        commands[rng.integers(len(commands))]()
        record = panel.record
        assert Record.replay(record.start, record.moves).final == record.final
        assert "could not move" not in panel.shown["notice"]
        longest = max(longest, len(record.moves))
    panel.close()
    assert longest >= 5


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (lambda state, rng: 1 / 0, "ZeroDivisionError"),
        (lambda state, rng: 99, "from 0 to 8"),
        (lambda state, rng: sys.exit(), "SystemExit"),
    ],
)
def test_a_learners_broken_agent_pauses_the_game_with_the_reason(broken, words):
    panel = play("tictactoe", broken, "person")
    shown = settle(panel)
    assert words in shown["notice"] and shown["canPause"] and shown["paused"]
    send(panel, "seat", side=0, kind="Random")
    assert len(settle(panel)["moves"]) == 1


def test_a_learners_analysis_is_drawn():
    class Mine:
        def __call__(self, state, rng):
            return 4

        def analyse(self, state, rng):
            return {4: 0.83, 0: 0.21}

    shown = settle(play("tictactoe", Mine(), "person"))
    assert ">21%<" in shown["picture"] and shown["chosen"][0] == ("Mine", "")


def test_two_agents_play_to_the_end():
    panel = play("tictactoe", "alphabeta", "expert")
    send(panel, "pause", paused=False)
    assert settle(panel)["status"] == "It is a draw."


def test_loading_takes_any_game_of_a_file_and_a_bad_file_loses_nothing():
    records = match("tictactoe", "random", "random", games=4, seed=1).records
    panel = play("tictactoe", "person", "person")
    send(panel, "load", [format_games(records, "a.json").encode("utf-16")], file="a.json")
    send(panel, "open", number=3)
    assert panel.record.moves == records[2].moves and panel.shown["library"] == [3, 4]
    send(panel, "load", [b"{"], file="b.json")
    assert "b.json, line 1" in panel.shown["notice"] and panel.record.moves == records[2].moves


def test_a_hint_goes_when_a_review_begins_or_another_position_is_shown():
    panel = play("tictactoe", "person", "person")
    send(panel, "click", square=4)
    for taps in ([{"name": "review"}], [{"name": "show", "at": 0}, {"name": "show", "at": 1}]):
        send(panel, "hint")
        assert settle(panel)["legend"].startswith("Hint: ")
        for tap in taps:
            send(panel, **tap)
        assert "Hint" not in panel.shown["legend"] and "hint" not in panel.shown["outlook"]["text"]
    panel.close()


def test_a_bug_is_shown_with_its_line_and_raised_while_a_refusal_is_only_shown():
    class Buggy(TicTacToe):
        def play(self, move):
            return {}[move] if self.placed == 1 and broken else super().play(move)

    broken = False
    panel = play(Buggy.start(), "person", "person")
    host = panel._host
    host.command("undo")
    assert host.notice == "There is no move to take back."
    host.command("move", move=0, seen=0)
    broken = True
    with pytest.raises(KeyError):
        host.command("move", move=1, seen=0)
    assert panel.shown["notice"].startswith("KeyError: 1 (in play: return {}[move]")
    assert len(panel.record.moves) == 1
