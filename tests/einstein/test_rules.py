import itertools
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from mcsim import CHANCE, Einstein, solve
from mcsim.search.mcts import Tree
from mcsim.search.playouts import playout
from tests.games import random_game, true_value

ENDGAMES = [
    ("R:C3-1;E3-2;A5-6 B:B3-6", Fraction(25, 36), 0.312),
    ("R:A5-1;D1-2;C3-6 B:C2-1;B5-5", Fraction(1097, 1296), 0.498),
    ("R:C3-1;A4-6 B:B3-3", 1, 0.340),
]


def colours_swapped(state):
    blue, red = ({n: 24 - at for n, at in state.pieces(side).items()} for side in (0, 1))
    return Einstein.from_pieces(red, blue, "B")


@cache
def random_value(state):
    if state.is_over():
        return state.score(0)
    return np.mean([random_value(state.play(move)) for move in state.legal_moves()])


def test_moves_and_results_agree_with_openspiel_over_2000_games(rng):
    pytest.importorskip("pyspiel", reason="install requirements-dev.txt for OpenSpiel")
    from benchmarks.spiel import Twins

    for _ in range(2000):
        twins = Twins(rng)
        while not twins.ours.is_over():
            names = sorted(twins.ours.name(move) for move in twins.ours.legal_moves())
            assert names == sorted(twins.their_moves())
            assert twins.ours.player() == twins.theirs.current_player()
            twins.play(names[rng.integers(len(names))])
        assert twins.theirs.is_terminal()
        assert twins.their_pieces() == (twins.ours.pieces(0), twins.ours.pieces(1))
        assert twins.theirs.returns() == [2 * twins.ours.score(side) - 1 for side in (0, 1)]


def test_a_captured_number_gives_way_to_either_neighbour_whatever_the_gaps():
    for count, face in itertools.product(range(1, 7), range(1, 7)):
        for alive in itertools.combinations(range(1, 7), count):
            state = Einstein.from_pieces({n: n for n in alive}, {1: 20}).play(face)
            lower, higher = [n for n in alive if n <= face], [n for n in alive if n >= face]
            moved = {int(state.name(move)[1]) for move in state.legal_moves()}
            assert moved == {*lower[-1:], *higher[:1]}


@pytest.mark.parametrize("first", "RB")
def test_text_and_names_go_there_and_back(first, rng):
    for _ in range(100):
        states, moves = random_game(Einstein.start(rng, first), rng)
        assert states[0].player() == CHANCE and states[1].player() == "RB".index(first)
        assert all(Einstein.from_text(state.to_text()) == state for state in states)
        assert all(s.parse(s.name(m).lower()) == m for s, m in zip(states, moves, strict=False))


def test_the_fast_playout_is_the_general_one_draw_for_draw(rng):
    for seed in range(200):
        states = random_game(Einstein.start(rng), rng)[0]
        state, draws = states[seed % len(states)], [np.random.default_rng(seed) for _ in "ab"]
        assert state.playout(draws[0]) == playout.__wrapped__(state, draws[1])
        assert draws[0].random() == draws[1].random()


@pytest.mark.parametrize(("text", "best", "at_random"), ENDGAMES)
def test_solve_is_exact_and_tree_search_converges_for_both_colours(text, best, at_random, rng):
    red = Einstein.from_text(text)
    blue = colours_swapped(red)
    assert true_value(red) == best and round(random_value(red), 3) == at_random
    assert [solve(red), 1 - solve(blue)] == pytest.approx([float(best)] * 2, abs=1e-12)
    for state, side in ((red, 0), (blue, 1)):
        tree = Tree(state)
        tree.grow(1_500_000, rng)
        assert tree.nodes[0]["owner"] == side
        assert tree.average() == pytest.approx(float(best), abs=0.01)


def test_a_large_position_is_refused_after_a_glance_unless_the_win_is_at_hand(rng):
    with pytest.raises(ValueError, match="too large for solve, which gave up after 200,000"):
        solve(Einstein.start(rng))
    crowded = Einstein.from_text("R:D2-1;A5-2;B5-3;C5-4;A4-5 B:E1-1;D1-2;C1-3;E2-4;E3-5").play(1)
    assert solve(crowded.play(crowded.parse("R1,E1"))) == 1


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda s: s.play(7), "has to roll, and the faces are 1 to 6"),
        (lambda s: s.play(1).play(40), "has rolled 1, and may play R1,D3"),
        (lambda s: s.play(1).parse("R6,B4"), "may play"),
        (lambda s: s.play("4"), "parse"),
        (lambda s: s.score(0), "finished"),
        (lambda s: s.start(1), "generator"),
        (lambda s: s.from_text("R:C3-1 B:C3-2"), "two pieces on C3"),
        (lambda s: s.from_text("R:C3-1;C4-1 B:B3-2"), "two pieces numbered 1"),
        (lambda s: s.from_text("R:F3-1 B:B3-2"), "A1 to E5"),
        (lambda s: s.from_text("R:E1-1 B:A5-2"), "both sides have won"),
        (lambda s: s.from_text("R:C3-1"), "not a position"),
        (lambda s: s.from_text("R:C3-1 B:B3-2", to_move="X"), '"R" or "B"'),
    ],
)
def test_mistakes_are_explained(attempt, words):
    with pytest.raises(ValueError, match=words):
        attempt(Einstein.from_text("R:C3-1;A4-6 B:B3-3"))
