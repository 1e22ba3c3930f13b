from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from mcsim import Gomoku, TicTacToe, agent, match, review, solve, write_games
from mcsim.connect4.rules import ConnectFour
from mcsim.core.record import Record
from mcsim.core.registry import board_for
from mcsim.tictactoe.census import blunder_rate
from mcsim.zero.agent import Zero, opinion, puct
from mcsim.zero.files import load_network
from mcsim.zero.method import Method
from mcsim.zero.training import Trainer
from tests.panel.own_games import Flip, Pawns, Pig, Sow, Wild
from tests.zero.games import Endless, Heap, SeenHeap


def same(one, other):
    return all(map(np.array_equal, one.weights, other.weights))


def test_it_learns_tic_tac_toe_from_nothing(rng):
    trainer = Trainer("tictactoe", seed=1)
    before = blunder_rate(Zero(1, trainer.network), rng)
    after = blunder_rate(Zero(1, trainer.run(games=1000)), rng)
    assert before.low > 0.2 and after.high < 0.08


def test_dividing_spreading_and_resuming_change_nothing(tmp_path):
    whole = Trainer("tictactoe", seed=2).run(games=100)
    with ThreadPoolExecutor(2) as pool:
        assert same(whole, Trainer("tictactoe", seed=2).run(games=100, executor=pool))
    first = Trainer("tictactoe", seed=2)
    first.run(games=37)
    first.save(tmp_path / "kept.npz")
    assert same(whole, Trainer.load(tmp_path / "kept.npz", "tictactoe").run(games=63))
    assert not same(whole, Trainer("tictactoe", seed=3).run(games=100))


@pytest.mark.parametrize(
    "start", [Flip(), Pawns(), Wild(), Pig(), Sow()], ids=lambda s: type(s).__name__
)
def test_any_game_trains_and_plays(start):
    trainer = Trainer(start, Method(sims=6, round=4, batch=4), seed=1)
    before, after = trainer.network, trainer.run(games=8)
    assert trainer.examples > 0 and not same(before, after)
    result = match(start, Zero(10, after), "random", games=2, seed=1)
    assert all(record.final.is_over() for record in result.records)


@pytest.mark.parametrize("start", [Heap(), SeenHeap()], ids=lambda s: type(s).__name__)
def test_a_game_with_only_the_five_methods_is_learned(start):
    network = Trainer(start, Method(sims=16), seed=1).run(games=400)
    states = [start._replace(left=left, turn=left % 2) for left in range(1, 18) if left % 4]
    policies = {state.left: opinion(network, state)[0] for state in states}
    right = [max(policy, key=policy.get) == left % 4 for left, policy in policies.items()]
    assert sum(right) >= 12  # Of 13. Guessing gets about 5.


def test_proofs_give_exact_scores(rng):
    network = Trainer("tictactoe", seed=1).network
    for text in ("X../.O./..X", "XO./.../...", "XO./X../..."):
        state = TicTacToe.from_text(text)
        move, estimates = Zero(100_000, network).decide(state, rng)
        assert estimates[move] == abs(state.player() - solve(state))
        assert solve(state.play(move)) == solve(state)
    assert 0 < max(Zero(50, network, prove=0).analyse(state, rng).values()) < 1


def test_a_run_says_which_network_it_has_and_how_it_scores(capsys):
    told = Trainer(Heap(), Method(sims=8), seed=1).run(games=160, report=True)
    first, _, _, *lines = capsys.readouterr().out.splitlines()
    assert "a dense network" in first and "the game's fields" in first
    assert [line.split()[0] for line in lines] == ["128", "160"] and "uct:sims=16" in lines[0]
    assert float(lines[0].split()[1]) > 0.5  # Against the network that knew nothing.
    assert same(told, Trainer(Heap(), Method(sims=8), seed=1).run(games=160))
    assert not capsys.readouterr().out


def test_a_game_that_never_ends_is_a_draw():
    (record,) = Trainer(Endless(), Method(sims=1), seed=1).records(1)
    assert len(record.moves) == 1000 and record.score(0) == 0.5


def test_the_search_overrules_a_network_that_knows_nothing(rng):
    network = Trainer("tictactoe", seed=1).network
    visits, averages = puct(network, TicTacToe.from_text("X../.O./..X"), 3000, rng)
    assert sum(visits.values()) == 3000 and visits[2] + visits[6] < 300
    assert all(0.35 < averages[edge] < 0.55 for edge in (1, 3, 5, 7))


def test_self_play_is_saved_with_its_visit_counts(tmp_path):
    write_games(Trainer("tictactoe", Method(opening=0), 1).records(3), tmp_path / "games.npz")
    with np.load(tmp_path / "games.npz") as data:
        assert data["visits"][0].sum() == 48
        assert (data["visits"][np.arange(len(data["action"])), data["action"]] > 0).all()


def test_the_shipped_network_plays_any_board(rng):
    for start in (Gomoku.start(9), Gomoku.start(rules="renju")):
        assert match(start, "zero:sims=100", "flat:playouts=5", games=2, seed=1).wins == 2
    assert agent(agent("zero:seconds=0.5").label) == Zero(seconds=0.5)
    with pytest.raises(ValueError, match="none for TicTacToe"):
        agent("zero")(TicTacToe.start(), rng)


@pytest.mark.parametrize("setting", [{"sims": 0}, {"noise": 2}, {"memory": 10**9}, {"rate": -1}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        Method(**setting)


def test_the_shipped_network_plays_connect_four_and_the_board_offers_it():
    assert match("connect4", "zero:sims=100", "uct:sims=100", games=20, seed=1).wins >= 16
    assert "Zero (a network)" in dict(board_for("connect4").offers(ConnectFour()))


def test_a_network_reviews_a_game():
    network = load_network(Path(__file__).parents[1] / "samples" / "zero-v2-fields.npz")
    record = Record(Heap(6), ["1", "1", "1", "3"], Heap(0, 0), ("a", "b"))
    found = review(record, 0.2, agent=Zero(weights=network))
    assert [(each.number, each.better) for each in found.mistakes] == [(0, "2")]
    with pytest.raises(ValueError, match="takes the agent zero"):
        review(record, agent="random")
