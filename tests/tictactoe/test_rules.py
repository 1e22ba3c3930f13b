import itertools
import pickle

import pytest

from mcsim import TicTacToe
from mcsim.tictactoe import census
from mcsim.tictactoe.rules import lines
from tests.games import random_game


def test_from_text_accepts_exactly_the_reachable_positions():
    accepted = set()
    for cells in map("".join, itertools.product("XO.", repeat=9)):
        try:
            accepted.add(TicTacToe.from_text(f"{cells[:3]}/{cells[3:6]}/{cells[6:]}"))
        except ValueError as error:
            assert "impossible position" in str(error)
    assert accepted == set(census.all_positions()) and len(accepted) == 5478


@pytest.mark.parametrize("size", [3, 4, 5])
def test_random_games_end_at_the_first_full_line(size, rng):
    for _ in range(300):
        for state in random_game(TicTacToe.start(size), rng)[0]:
            cells = state.cells()
            full = {"".join(cells[at] for at in line) for line in lines(size)}
            winners = [mark for mark in "XO" if mark * size in full]
            assert state.is_over() == (bool(winners) or "." not in cells)
            assert TicTacToe.from_text(state.to_text()) == state
            assert all(state.parse(state.name(move)) == move for move in state.legal_moves())
        assert state.score(0) == {"X": 1, "O": 0, "": 0.5}["".join(winners)] == 1 - state.score(1)
        assert state.legal_moves() == []


def test_names_count_rows_from_the_bottom():
    state = TicTacToe.start()
    assert state.play(state.parse(" A1 ")).to_text() == ".../.../X.."
    assert state.play(state.parse("c3")) == TicTacToe.from_text(". . x\n. . .\n. . .\n")
    assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda s: s.play(0), "a3 is taken; the free squares are b3"),
        (lambda s: s.play(9), "from 0 to 8"),
        (lambda s: s.play(-1), "from 0 to 8"),
        (lambda s: s.play(4.0), "from 0 to 8"),
        (lambda s: s.play(True), "from 0 to 8"),
        (lambda s: s.play("b2"), "parse"),
        (lambda s: s.parse("d1"), "a1 to c3"),
        (lambda s: s.parse(""), "a1 to c3"),
        (lambda s: s.score(0), "finished game"),
        (lambda s: s.start(6), "from 3 to 5"),
        (lambda s: s.from_text("XXX/OO./...").play(8), "game is over"),
        (lambda s: s.from_text("XXX/OO./...").score(2), "0 .X. or 1"),
        (lambda s: s.from_text("X../..."), "square board"),
        (lambda s: s.from_text("X0./.../..."), "X, O or a dot"),
        (lambda s: s.from_text("XXXXX/XXXXX/OOOO./OOOO./O...."), "no one move"),
    ],
)
def test_mistakes_are_explained(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt(TicTacToe.from_text("X../.../..."))
