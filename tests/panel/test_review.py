import threading
import time
from pathlib import Path

from mcsim import Gomoku, TicTacToe, play
from mcsim.arena import review
from mcsim.panel import reviewer
from mcsim.zero.agent import Zero
from tests.panel.panels import send, settle
from tests.zero.games import Heap


def blundered():
    panel = play("tictactoe", "person", "person")
    assert not panel.shown["canReview"]
    for name in ("b2", "b1", "a1"):
        send(panel, "move", move=TicTacToe.start().parse(name))
    return panel


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_mistake_is_shown_with_the_better_move_until_the_game_changes(monkeypatch):
    monkeypatch.setattr(reviewer, "backwards", lambda record, agent: review.backwards(record, 60))
    panel = blundered()
    send(panel, "review")
    wait_until(lambda: not panel.shown["review"]["running"])
    (at, words), (_, forced) = panel.shown["review"]["mistakes"]
    assert words.startswith("Move 2: O played b1 (0%)")
    assert forced.startswith("After move 2, X wins by force: ")
    assert panel.shown["legend"].startswith("X wins by force: ")
    send(panel, "show", at=at)
    assert panel.shown["legend"] == words and "50%" in panel.shown["picture"]
    assert panel.shown["outlook"]["share"] == 0.5
    send(panel, "hint")
    assert settle(panel)["legend"].startswith("Hint: ") and panel.shown["review"]
    assert panel.record.moves == ["b2", "b1", "a1"]
    send(panel, "branch")
    assert panel.shown["review"] is None


def test_stop_keeps_what_was_found_and_ends_the_search(monkeypatch):
    go_on, ended = threading.Event(), threading.Event()

    def held_up(record, agent):
        try:
            for step in review.backwards(record, 60):
                yield step
                go_on.wait()
        finally:
            ended.set()

    monkeypatch.setattr(reviewer, "backwards", held_up)
    panel = blundered()
    send(panel, "review")
    wait_until(lambda: panel.shown["review"]["done"] == 1)
    send(panel, "stop_review")
    go_on.set()
    assert ended.wait(60)
    shown = panel.shown["review"]
    assert (shown["running"], shown["done"], shown["total"]) == (False, 1, 4)
    assert shown["summary"] == "The review was stopped."


def test_a_seated_network_judges_unless_the_game_has_an_expert(monkeypatch):
    judges = []

    def noted(record, agent):
        judges.append(agent)
        return review.backwards(record, 0.02, agent) if agent else []

    monkeypatch.setattr(reviewer, "backwards", noted)
    zero = Zero(1, str(Path(__file__).parents[1] / "samples" / "zero-v2-fields.npz"))
    summaries = []
    for start, seat in [(Heap(6), zero), (Heap(6), "random"), (Gomoku.start(), Zero(1))]:
        panel = play(start, "person", seat)
        send(panel, "pause", paused=True)
        send(panel, "move", move=1)
        send(panel, "review")
        wait_until(lambda panel=panel: not panel.shown["review"]["running"])
        summaries.append(panel.shown["review"]["summary"])
    assert judges == [zero, None, None]
    assert [each.endswith(f"The judge is {zero.label}.") for each in summaries] == [1, 0, 0]
