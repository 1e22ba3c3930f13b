"""Games with dice: the search by expectimax, and learning by TD(lambda)."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mcsim import CHANCE
from mcsim.records.observations import random_games
from mcsim.zero.agent import Zero, opinion, puct
from mcsim.zero.dense.sides import NO_TURN
from mcsim.zero.files import load_network, save_network
from mcsim.zero.method import Method
from mcsim.zero.network import Network, architecture_for, as_weights
from mcsim.zero.selfplay import self_play
from mcsim.zero.td import lambda_for, lambda_returns
from mcsim.zero.training import Trainer
from tests.zero.games import Bet, Dealt, Duel, Marathon, Odds, Race, SeenBet


def lively(start):
    """A network with large random weights, so that no two positions have the same value."""
    sight = architecture_for(start)
    count = sum(np.prod(shape) for shape in sight.shapes())
    numbers = np.random.default_rng(0).normal(0, 0.1, count).astype(np.float32)
    return Network(sight, as_weights(numbers, sight))


def judged(network, state):
    """Player 0's value, from the plain layers."""
    if state.is_over():
        return state.score(0)
    return network.sight.forward(network.weights, network.sight.inputs(state), 0)[1]


def after_each_move(state, value):
    scores = {move: value(state.play(move)) for move in state.legal_moves()}
    return {move: 1 - score if state.player() else score for move, score in scores.items()}


@cache
def exact(state):
    if state.is_over():
        return state.score(0)
    values = [exact(state.play(move)) for move in state.legal_moves()]
    return {0: max, 1: min, CHANCE: np.mean}[state.player()](values)


def choices(start):
    states = [state for game in random_games([start], 100) for state in game]
    return [state for state in states if not state.is_over() and state.player() != CHANCE]


def test_a_deal_at_the_start_does_not_make_a_game_of_dice():
    assert [architecture_for(each).dice for each in (Bet(), SeenBet(), Dealt())] == [1, 1, 0]


@pytest.mark.parametrize("start", [Bet(), SeenBet()], ids=lambda s: type(s).__name__)
def test_a_game_with_dice_is_learned_for_both_players(start):
    network = Trainer(start, seed=1).run(games=3000, progress=False)
    assert "dice" in str(network.sight)
    for turn in (0, 1):
        assert opinion(network, start._replace(turn=turn, round=turn))[0] == {0: 0, 1: 0, 2: 1}
    # Player 1 has the last throw. With the best die, these scores are exact.
    ahead, behind = (start._replace(turn=1, round=3, lead=lead) for lead in (-1, 1))
    assert opinion(network, ahead)[1] == pytest.approx(5 / 6, abs=0.1)
    assert opinion(network, behind)[1] == pytest.approx(1 / 3, abs=0.1)


@pytest.mark.parametrize(
    "start", [Bet(), SeenBet(), Odds(), Race()], ids=lambda s: type(s).__name__
)
def test_one_simulation_judges_every_afterstate(start, rng):
    network = lively(start)
    for state in choices(start):
        right = after_each_move(state, lambda after: judged(network, after))
        assert puct(network, state, 1, rng).averages == pytest.approx(right, abs=1e-5)
        assert right[Zero(1, network)(state, rng)] == pytest.approx(max(right.values()), abs=1e-5)
        assert opinion(network, state)[1] == pytest.approx(max(right.values()), abs=1e-5)


@pytest.mark.parametrize("state", [Bet(), Bet(1, 1, 1), Bet(-1, 2, 0)], ids=str)
def test_a_long_search_finds_the_exact_value_whatever_the_network(state, rng):
    move, found = Zero(100_000, lively(Bet())).decide(state, rng)
    right = after_each_move(state, exact)
    assert found[move] == pytest.approx(right[move]) == pytest.approx(max(right.values()))


def test_the_compiled_search_agrees_with_the_plain_one(rng, monkeypatch):
    network, states = lively(Odds()), choices(Odds())
    compiled = [puct(network, state, 300, rng).averages for state in states]
    monkeypatch.setattr(type(network.sight), "can_be_compiled", lambda _: False)
    for state, found in zip(states, compiled, strict=True):
        assert puct(network, state, 300, rng).averages == pytest.approx(found, abs=1e-3)


def test_a_sure_win_after_any_roll_is_proved(rng):
    state = Bet(lead=3, round=2)
    assert max(Zero(1000, lively(Bet())).analyse(state, rng).values()) == 1
    assert max(Zero(1000, lively(Bet()), prove=0).analyse(state, rng).values()) < 1


@pytest.mark.parametrize("sims", [3, 10, 47, 100])
def test_the_search_judges_no_more_positions_than_its_simulations(sims, rng, monkeypatch):
    network, calls = lively(Bet()), []
    inputs = type(network.sight).inputs
    monkeypatch.setattr(type(network.sight), "inputs", lambda *a: calls.append(a) or inputs(*a))
    Zero(sims, network)(Marathon(), rng)
    assert sims - 3 < len(calls) <= sims


def test_observe_need_not_show_who_is_about_to_roll(tmp_path):
    save_network(lively(SeenBet()), tmp_path / "seen.npz")
    sight = load_network(tmp_path / "seen.npz").sight
    mine, theirs = SeenBet(die=1), SeenBet(die=1, turn=1)
    assert mine.observe(0) == theirs.observe(1)
    assert sight.flags == (("turn", "0"), ("turn", "1"))
    assert (sight.inputs(mine) != sight.inputs(theirs)).sum() == 2
    ahead, behind = mine._replace(lead=1), theirs._replace(lead=-1)
    assert (sight.inputs(ahead)[2:] == sight.inputs(behind)[2:]).all()


@pytest.mark.parametrize("start", [Race(), Duel()], ids=lambda s: type(s).__name__)
def test_both_sides_are_seen_alike_and_nothing_is_lost(start):
    sight = architecture_for(start)
    states = {state for game in random_games([start], 500) for state in game}
    assert len({sight.inputs(state).tobytes() for state in states}) == len(states)
    for state in states:
        row, twin = sight.inputs(state), sight.inputs(state.twin())
        assert {row[sight.turn], twin[sight.turn]} == {0, 1}
        differing = [at for at in np.flatnonzero(row != twin) if at < len(sight.columns)]
        assert {sight.columns[at][0] for at in differing} == {sight.columns[sight.turn][0]}


def test_sides_with_other_moves_are_not_swapped():
    class Uneven(Bet):
        def legal_moves(self):
            return super().legal_moves()[: 3 - self.turn]

    class Strict(Bet):
        def play(self, move):
            assert self.turn == self.round % 2
            return super().play(move)

    assert architecture_for(Bet()).swap
    for sight in map(architecture_for, (Uneven(), Strict())):
        assert (sight.swap, sight.turn) == ((), NO_TURN)


@pytest.mark.parametrize(
    "change", [{"turn": 999}, {"turn": NO_TURN}, {"turn": 1.0}, {"swap": ((999, 1),)}], ids=str
)
def test_a_file_with_a_wrong_turn_or_swap_is_refused(change, tmp_path):
    network = lively(Bet())
    save_network(replace(network, sight=replace(network.sight, **change)), tmp_path / "bad.npz")
    with pytest.raises(ValueError, match="damaged"):
        load_network(tmp_path / "bad.npz")


def test_lambda_falls_from_one_to_its_setting():
    assert [lambda_for(game, 0.5) for game in (0, 300, 10**9)] == pytest.approx([1, 0.75, 0.5])


def test_td_lambda_mixes_each_estimate_with_the_next_target():
    estimates = np.array([0.2, np.nan, 0.6, np.nan])
    lambda_returns(estimates, 1.0, 0.5)
    assert estimates == pytest.approx([0.5, 0.8, 0.8, 1.0])


def played(start, network, **method):
    """Games of self-play from the first position, each as its positions and their targets."""
    settings = Trainer(start, Method(opening=0, **method)).settings
    for _, game in self_play(start, network, settings, (1, 0), range(3)):
        states = [start]
        for move in game.moves.tolist():
            states.append(states[-1].play(move))
        yield states, game.examples.scores


def test_no_target_reaches_back_past_a_random_move():
    network, trials = lively(Bet()), 0
    for states, targets in played(Bet(), network, noise=1, td_lambda=1):
        later = states[-1].score(0)
        for at in reversed(range(len(targets))):
            state = states[at]
            if state.player() != CHANCE:
                values = [judged(network, state.play(move)) for move in state.legal_moves()]
                best = min(values) if state.player() else max(values)
                if judged(network, states[at + 1]) != best:
                    later, trials = best, trials + 1
            assert targets[at] == pytest.approx(later, abs=1e-5)
    assert trials > 3


def test_a_game_that_is_cut_short_ends_with_the_networks_value():
    network = lively(Marathon())
    for states, targets in played(Marathon(), network):
        assert not states[-1].is_over()
        assert targets[-1] == pytest.approx(judged(network, states[-1]), abs=1e-5)


@pytest.mark.parametrize("start", [Bet(), Odds()], ids=lambda s: type(s).__name__)
def test_a_game_with_dice_resumes_exactly(start, tmp_path):
    first = Trainer(start, seed=2)
    first.run(games=21)
    first.save(tmp_path / "kept.npz")
    resumed = Trainer.load(tmp_path / "kept.npz", start).run(games=43)
    whole = Trainer(start, seed=2).run(games=64)
    assert all(map(np.array_equal, resumed.weights, whole.weights))
