import itertools

import numpy as np
import pytest

from mcsim import CHANCE, TicTacToe, agent, solve
from mcsim.core.game import searchable
from mcsim.search import exact
from mcsim.search.mcts import Tree
from mcsim.search.playouts import flat_scores
from mcsim.tictactoe import census
from tests.games import Pile, Race, true_value

RACES = [
    Race(left, turn, rolling)
    for left in itertools.product(range(1, 6), repeat=2)
    for turn in (0, 1)
    for rolling in (False, True)
]


@pytest.mark.parametrize("name", ["minimax", "alphabeta", "expert"])
def test_a_best_move_in_all_4520_positions(name, rng):
    player, positions = agent(name), census.unfinished_positions()
    assert len(positions) == 4520
    for state in positions:
        move, estimates = player.decide(state, rng)
        assert true_value(state.play(move)) == true_value(state)
        for each, score in estimates.items():
            assert score == abs(state.player() - true_value(state.play(each)))


def test_perfect_players_take_a_win_on_the_spot(rng):
    state = TicTacToe.from_text("X.X/.XO/OO.")
    assert all(state.play(agent("alphabeta")(state, rng)).is_over() for _ in range(20))


def test_exact_searches_average_over_chance():
    for state in RACES:
        values = [solve(state), exact.run_minimax(state).value, exact.run_alphabeta(state).value]
        assert values == pytest.approx([float(true_value(state))] * 3, abs=1e-12)


def test_supervision_changes_neither_values_nor_counts(monkeypatch):
    monkeypatch.setattr("mcsim.search.metering.UNWATCHED", 20)
    monkeypatch.setattr(exact, "FIRST_TURN", 50)
    monkeypatch.setattr(exact, "FIRST_TURN_PLAIN", 7)
    assert exact.run_minimax(TicTacToe.start()) == (0.5, 549_946)
    assert exact.run_alphabeta(TicTacToe.start()) == (0.5, 16_811)
    for state in [*census.all_positions()[:400], *RACES]:
        assert solve(state) == pytest.approx(float(true_value(state)))
    assert exact.run_alphabeta(Race()).value == pytest.approx(float(true_value(Race())))


def test_a_position_too_large_is_refused_with_advice(rng):
    assert solve(TicTacToe.start(4)) == 0.5
    with pytest.raises(ValueError, match=r"too large for solve.*uct"):
        solve(TicTacToe.start(5))
    with pytest.raises(ValueError, match="too large for minimax"):
        agent("minimax")(TicTacToe.start(4), rng)


def test_expert_falls_back_on_tree_search_and_still_blocks(rng):
    state = TicTacToe.from_text("XXXX./OO.../O..../...../.....")
    assert state.name(agent("expert:seconds=0.3")(state, rng)) == "e5"


def test_flat_scores_approach_the_exact_limits_for_both_sides(rng):
    for state in (TicTacToe.start(), TicTacToe.from_text("X../.O./..X")):
        limits = {move: float(limit) for move, limit in census.playout_limits(state).items()}
        assert flat_scores(state, 100_000, rng) == pytest.approx(limits, abs=0.008)


def test_tree_search_cures_the_blind_spots_of_flat_monte_carlo(rng):
    player = agent("uct:sims=20000")
    assert all(player(s, rng) in census.best_moves(s) for s in census.blind_spots().certain)


@pytest.mark.parametrize("state", [Race((3, 3)), Race((3, 2), 1), Race((3, 3), 1, True)])
def test_tree_search_converges_through_chance_nodes(state, rng):
    tree = Tree(state)
    tree.grow(20_000, rng)
    mine = abs(tree.nodes[0]["owner"] - float(true_value(state)))
    assert tree.average() == pytest.approx(mine, abs=0.02)


def test_a_tree_keeps_its_books(rng):
    tree = Tree(Race())
    for sims in (1, 10, 700):
        tree.grow(sims, rng)

    def audit(node, state):
        children, owner = tree.children(node), tree.nodes[node]["owner"]
        if not state.is_over():
            assert tree.visits(node) == sum(map(tree.visits, children.values())) + (node != 0)
        for move, child in children.items():
            assert tree.nodes[child]["owner"] == (
                owner if state.player() == CHANCE else state.player()
            )
            audit(child, state.after(move))

    assert tree.visits() == 711
    audit(0, searchable(Race()))


@pytest.mark.parametrize(
    "name", ["minimax", "alphabeta", "flat:playouts=400", "uct:sims=2000", "expert"]
)
def test_a_learners_own_game_runs_through_every_search(name, rng):
    assert agent(name)(Pile(6, 1), rng) == 2
    state = Race((3, 1))
    assert agent(name)(state, rng) == 1


def test_the_same_seed_gives_the_same_analysis():
    for name in ("flat:playouts=30000", "uct:sims=100000"):
        first, second = (
            agent(name).analyse(TicTacToe.start(), np.random.default_rng(3)) for _ in "ab"
        )
        assert first == second


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (TicTacToe.from_text("XXX/OO./..."), "game is over"),
        (Race(rolling=True), "die is to be rolled"),
        ("X../.../...", "lacks the methods player"),
        (Pile, "is a class"),
    ],
)
def test_agents_say_why_they_cannot_move(state, words, rng):
    with pytest.raises(ValueError, match=words):
        agent("uct")(state, rng)


def test_a_seed_is_not_a_generator():
    with pytest.raises(ValueError, match="default_rng"):
        agent("flat")(TicTacToe.start(), 1)


def test_renumbering_the_nodes_of_a_large_tree_changes_nothing(monkeypatch):
    def grown():
        tree, rng = Tree(TicTacToe.start()), np.random.default_rng(1)
        for _ in range(30):
            tree.grow(100, rng)
        return tree

    def unfolded(tree, node=0):
        below = {move: unfolded(tree, child) for move, child in tree.children(node).items()}
        return tree.visits(node), tree.average(node), below

    plain = grown()
    monkeypatch.setattr("mcsim.search.mcts.CACHE_HOLDS", 0)
    renumbered = grown()
    assert unfolded(renumbered) == unfolded(plain)
    assert renumbered.nodes["parent"][:3000].tolist() != plain.nodes["parent"][:3000].tolist()
