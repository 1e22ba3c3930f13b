import numpy as np
import pytest

from mcsim import Gomoku
from mcsim.core import jit
from tests.gomoku.positions import JUDGED, play, position

NAMES = np.array([Gomoku.start().name(point) for point in range(225)]).reshape(15, 15)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("mirrored", [False, True])
def test_fouls_agree_with_independent_checkers_under_every_symmetry(turns, mirrored):
    image = np.rot90(NAMES.T if mirrored else NAMES, turns)
    to = dict(zip(NAMES.ravel().tolist(), image.ravel().tolist(), strict=True))
    for row in JUDGED:
        black, white = ([to[name] for name in row[side]] for side in ("black", "white"))
        state = Gomoku.from_stones(black, white, rules="renju", to_move=0)
        assert state.fouls() == {to[name]: kind for name, kind in row["fouls"].items()}


def list_moves(state):
    return state.legal_moves()


def test_legal_moves_leave_out_the_fouls_in_compiled_code_too():
    for row in JUDGED:
        state = Gomoku.from_stones(row["black"], row["white"], rules="renju", to_move=0)
        closed = {*row["black"], *row["white"], *row["fouls"]}
        expected = [point for point in range(225) if state.name(point) not in closed]
        assert state.legal_moves() == jit.compiled(list_moves, state)(state) == expected


@pytest.mark.parametrize(
    ("black", "kind"),
    [
        ("f8 g8 h6 h7", "double-three"),
        ("e8 g8 i8 k8", "double-four"),
        ("e8 f8 i8 k8 l8", "double-four"),
        ("d8 e8 f8 j8 k8 l8", "double-four"),
        ("e8 f8 g8 i8 j8", "overline"),
    ],
)
def test_a_foul_is_accepted_and_loses(black, kind):
    state = position(black, rules="renju")
    assert state.fouls()["h8"] == kind
    lost = play(state, "h8")
    assert lost.score(1) == 1 and lost.winning_line() == []
    assert lost.losing_foul() == (state.parse("h8"), kind)
    assert Gomoku.from_text(lost.to_text()) == lost
    assert position(black).fouls() == {}


def test_five_wins_whatever_else_the_stone_makes():
    state = position("d8 e8 f8 g8 h5 h6 h7 h9 h10", rules="renju")
    assert "h8" not in state.fouls() and play(state, "h8").score(0) == 1


def test_white_has_no_fouls():
    assert not play(position("", "f8 g8 h6 h7", "renju", "white"), "h8").is_over()


def test_the_game_is_drawn_when_only_fouls_remain():
    rows = ["XXX.XX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOXX", "OOXXO."]
    black, white = ([at for at, c in enumerate("".join(rows)) if c == mark] for mark in "XO")
    end = play(Gomoku.from_stones(black, white, 6, "renju", "white"), "f1")
    assert end.score(0) == 0.5 and end.legal_moves() == [] and end.fouls() == {"d6": "overline"}
    assert Gomoku.from_text(end.to_text()) == end
