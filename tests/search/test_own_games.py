"""Searches on games as learners write them: endless, long, wrong, or with an evaluation."""

import itertools
import threading
from dataclasses import dataclass

import numpy as np
import pytest

from mcsim import CHANCE, TicTacToe, agent, match, play, solve
from mcsim.core.slices import CalledOff, stopped_by
from mcsim.search.agents import UCT
from mcsim.search.mcts import Tree
from mcsim.search.playouts import playout
from tests.games import Pig, Pile, Race, true_value


@dataclass(unsafe_hash=True)
class Nim(Pile):
    def play(self, move):
        return type(self)(self.left - move, 1 - self.turn)


class JudgedRace(Race):
    def play(self, move):
        return JudgedRace(*super().play(move))

    def evaluate(self):
        return self.left[1] / sum(self.left)


@pytest.mark.parametrize("state", [Pig(), Nim(1000), Pile(1000)], ids=repr)
def test_an_endless_or_very_long_game_is_refused_by_solve_and_played_by_expert(state, rng):
    for search in (solve, lambda s: agent("alphabeta")(s, rng), lambda s: agent("minimax")(s, rng)):
        with pytest.raises(ValueError, match=r"hundreds of moves, or repeating.*uct"):
            search(state)
    assert agent("expert:seconds=0.05")(state, rng) in state.legal_moves()


def test_a_long_game_within_the_limit_is_solved():
    assert [solve(Nim(left)) for left in (800, 801)] == [0, 1]


def test_expert_banks_a_winning_pot(rng):
    assert agent("expert:seconds=0.5")(Pig((10, 19), 10), rng) == 1


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"player": lambda self: self.turn + 1}, "player gave 2; the players are numbered 0 and 1"),
        ({"score": lambda self, p: 1 if p != self.turn else -1}, r"not \+1 and -1"),
        ({"score": lambda self, p: {1: 1, 2: 0}[p]}, "must take the players 0 and 1"),
        ({"score": lambda self, p: None}, "gave None to player 0"),
        ({"play": lambda self, move: None}, "must return a new position"),
        ({"play": lambda self, move: self}, "must return a new position"),
        ({"legal_moves": lambda self: [3] * (self.left >= 3)}, "at least one legal move"),
        ({"legal_moves": lambda self: [(0, 1)]}, "whole numbers"),
    ],
)
def test_a_class_that_breaks_the_protocol_is_told_so_at_every_door(methods, words):
    state = type("Mine", (Nim,), methods)(10)
    for door in (solve, play, lambda state: match(state, "random", "random")):
        with pytest.raises(ValueError, match=words):
            door(state)


def plain_lookahead(state, depth):
    if state.is_over() or depth == 0:
        return state.score(0) if state.is_over() else state.evaluate()
    values = [plain_lookahead(state.play(move), depth - 1) for move in state.legal_moves()]
    return {0: max, 1: min, CHANCE: np.mean}[state.player()](values)


@pytest.mark.parametrize("depth", [1, 2, 3, 6])
@pytest.mark.parametrize("turn", [0, 1])
def test_alphabeta_to_a_depth_is_minimax_on_the_evaluation(depth, turn, rng):
    state = JudgedRace((7, 6), turn)
    move, scores = agent(f"alphabeta:depth={depth}").decide(state, rng)
    right = {m: abs(turn - plain_lookahead(state.play(m), depth - 1)) for m in (0, 1)}
    assert scores == pytest.approx(right) and right[move] == max(right.values())


def test_alphabeta_to_a_depth_puts_a_loss_off(rng):

    class Judged(TicTacToe):
        def evaluate(self):
            return 0.5

    lost = Judged.from_text("XO./.X./...")
    assert solve(lost) == 1
    assert {lost.name(agent("alphabeta:depth=6")(lost, rng)) for _ in range(10)} == {"c1"}


def test_alphabeta_to_a_depth_needs_an_evaluation_from_0_to_1(rng):
    with pytest.raises(ValueError, match=r"needs the game to have a method evaluate\(\)"):
        agent("alphabeta:depth=2")(Nim(9), rng)
    with pytest.raises(ValueError, match="from 0 to 1"):
        agent("alphabeta:depth=2")(type("Mine", (Nim,), {"evaluate": lambda s: -3})(9), rng)


def test_tree_search_by_the_clock_stops_at_its_simulations_too(rng):
    assert agent("uct:seconds=0.2")(Nim(6), rng) == 2
    assert agent("uct:seconds=1e-9")(Nim(6), rng) in (1, 2, 3)
    both, counted = (
        agent(name).analyse(TicTacToe.start(), np.random.default_rng(1))
        for name in ("uct:sims=500,seconds=600", "uct:sims=500")
    )
    assert both == counted


def test_the_leaves_go_to_the_evaluator_as_the_games_own_positions(rng):
    def knows(state, rng):
        assert type(state) is Nim and not state.is_over()
        return float(true_value(state))

    assert {UCT(sims=10, evaluate=knows)(Nim(42), rng) for _ in range(10)} == {2}
    with pytest.raises(ValueError, match="what evaluate returns"):
        UCT(evaluate=lambda state, rng: -1)(Nim(9), rng)


def test_playouts_are_the_usual_evaluator():
    trees = Tree(TicTacToe.start()), Tree(TicTacToe.start(), evaluate=playout)
    for tree in trees:
        tree.grow(300, np.random.default_rng(1))
    usual, given = ({m: t.visits(node) for m, node in t.children().items()} for t in trees)
    assert usual == given


def test_an_exact_search_in_plain_python_can_be_called_off(rng):
    stop, asked = threading.Event(), itertools.count()

    class Stopping(Nim):
        def legal_moves(self):
            if next(asked) == 5000:
                stop.set()
            return super().legal_moves()

    with stopped_by(stop), pytest.raises(CalledOff):
        agent("minimax")(Stopping(60), rng)


@dataclass(frozen=True)
class SixToStart:
    """The players roll in turn until one gets a six, and that one chooses who wins."""

    turn: int = 0
    has_six: bool = False
    winner: int = -1

    def player(self):
        return self.turn if self.has_six else CHANCE

    def legal_moves(self):
        return [0, 1] if self.has_six else [1, 2, 3, 4, 5, 6]

    def play(self, move):
        if self.has_six:
            return SixToStart(self.turn, True, move)
        return SixToStart(self.turn, True) if move == 6 else SixToStart(1 - self.turn)

    def is_over(self):
        return self.winner != -1

    def score(self, player):
        return float(player == self.winner)


def test_a_tree_can_begin_where_one_face_only_leads_to_another_roll(rng):
    tree = Tree(SixToStart())
    tree.grow(200, rng)
    assert tree.visits() == 200 and list(tree.children()) == [1, 2, 3, 4, 5, 6]
