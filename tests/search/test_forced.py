"""Short forced wins in games that are too large to solve."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import CHANCE, solve
from mcsim.connect4.rules import ConnectFour
from mcsim.search.forced import ForcedWin
from tests.games import Pig, Pile, true_value


class PlainFour(ConnectFour):
    positions_ahead = None


@pytest.mark.parametrize("kind", [ConnectFour, PlainFour])
def test_solve_finds_a_win_in_three_for_either_side(kind):
    for columns, value in [("4455", 1), ("14157", 0), ("44556", 1)]:
        state = kind()
        for name in columns:
            state = state.play(state.parse(name))
        assert solve(state) == value


def test_a_win_is_found_in_a_game_that_can_go_on_for_ever():
    assert solve(Pig((10, 19), 10)) == 1


def test_a_game_that_cannot_be_hashed():
    assert ForcedWin(Pile(6)).line() == (2, 1, 3)


class Taking(NamedTuple):
    """Take 1 or 2; the last wins. The start can be hashed, and the positions after it cannot."""

    left: int
    taken: tuple | list = ()

    def player(self):
        return len(self.taken) % 2

    def legal_moves(self):
        return [1, 2][: self.left]

    def play(self, move):
        return Taking(self.left - move, [*self.taken, move])

    def is_over(self):
        return self.left == 0

    def score(self, player):
        return int(player != self.player())


def test_a_game_that_can_be_hashed_only_at_its_start():
    assert [solve(Taking(left)) for left in (5, 6, 7)] == [1, 0, 1]
    assert ForcedWin(Taking(4)).line()[0] == 1


class Node(NamedTuple):
    """A game given as its tree: a score, or who moves and the trees below."""

    tree: object

    def player(self):
        return self.tree[0]

    def legal_moves(self):
        return list(range(len(self.tree[1])))

    def play(self, move):
        return Node(self.tree[1][move])

    def is_over(self):
        return not isinstance(self.tree, tuple)

    def score(self, player):
        return abs(player - self.tree)


def distance(state, winner):
    if state.is_over():
        return 0 if state.score(winner) == 1 else float("inf")
    below = [distance(state.play(move), winner) for move in state.legal_moves()]
    return 1 + (min if state.player() == winner else max)(below)


def branches(below):
    return st.tuples(st.sampled_from([0, 1, 0, 1, CHANCE]), st.lists(below, min_size=1).map(tuple))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(branches(st.recursive(st.sampled_from([0, 1, 0, 1, 0.5]), branches, max_leaves=25)))
def test_a_forced_win_is_found_exactly_when_there_is_one_however_often_it_is_stopped(tree):
    state = Node(tree)
    forced, visits = ForcedWin(state), 1
    while (winner := forced.winner(visits)) is None and not forced.is_spent:
        visits += 3
    assert winner == {1: 0, 0: 1}.get(true_value(state))
    if winner is not None and (line := forced.line()):
        assert len(line) == distance(state, winner)
        for move in line:
            state = state.play(move)
        assert state.is_over() and state.score(winner) == 1
    else:
        assert winner is None or str(CHANCE) in str(tree)
