"""Each architecture: its choice, its compiled form against its plain one, and its gradient."""

from enum import Enum
from types import SimpleNamespace

import numpy as np
import pytest

from mcsim import Gomoku, TicTacToe
from mcsim.connect4.rules import ConnectFour
from mcsim.core import jit
from mcsim.core.game import CHANCE
from mcsim.records.fields import TALLIES, Fields
from mcsim.zero.agent import opinion, puct
from mcsim.zero.dense import boards
from mcsim.zero.network import Network, architecture_for
from mcsim.zero.puct import simulate
from tests.games import Pile, random_game
from tests.panel.own_games import Chomp, Drop, Flip, Pawns
from tests.zero.games import Heap, Lamps, Odds, SeenHeap


def lively(start, rng):
    """A network whose answers differ widely, so that a mistake shows."""
    sight = architecture_for(start)
    drawn = (rng.normal(0, 0.12, shape).astype(np.float32) for shape in sight.shapes())
    return Network(sight, sight.weights_type(*drawn))


def choices(start, rng):
    return [state for state in random_game(start, rng)[0][:-1] if state.player() != CHANCE]


@pytest.mark.parametrize(
    ("start", "reads"),
    [
        (TicTacToe.start(), "lines"),
        (Gomoku.start(8), "lines"),
        (Flip(), "squares"),
        (Pawns(), "fields"),  # A queen is neither X nor O.
        (Chomp(), "fields"),
        (Pile(9), "fields"),
        (SeenHeap(), "observations"),
    ],
)
def test_the_architecture_is_found_from_the_rules(start, reads):
    sight = architecture_for(start)
    assert sight.name == reads and (reads != "lines" or sight.turnable)


class Lopsided(Drop):
    first, width = "." * 8, 4

    def legal_moves(self):
        return [column for column in range(4) if self.cells[column] == "."]

    def play(self, move):
        return self.changed({move + 4 * (self.cells[move + 4] == "."): "XO"[self.turn]})

    def score(self, player):
        return float(self.cells[0] == "XO"[player])


class Balanced(Lopsided):
    def score(self, player):
        return (self.cells[0] + self.cells[3]).count("XO"[player]) / 2


def test_a_mirror_image_counts_only_if_the_result_is_the_same():
    assert architecture_for(Lopsided()).symmetries == ()
    sight, state, image = architecture_for(Balanced()), Balanced().play(0), Balanced().play(3)
    (symmetry,) = sight.symmetries
    example = Network(sight, None).no_examples(1, state)
    example.inputs[0], example.visits[0] = sight.inputs(state), [1, 2, 3, 4, 0]
    mirrored = boards.image_of(example, symmetry, {move: move for move in range(4)})
    assert (mirrored.inputs[0] == sight.inputs(image)).all()
    assert mirrored.visits.tolist() == [[4, 3, 2, 1, 0]]


@pytest.mark.parametrize(
    "start", [TicTacToe.start(), Gomoku.start(8), Gomoku.start(15), ConnectFour(), Lamps()]
)
def test_the_compiled_search_hears_what_the_plain_network_says(start, rng):
    network = lively(start, rng)
    sight = network.sight
    for state in [state for _ in range(3) for state in choices(start, rng)[::3]]:
        inputs = sight.inputs(state)
        logits, right = sight.forward(network.weights, inputs, state.player())
        odds = {m: np.exp(logits[sight.output_for(state, inputs, m)]) for m in state.legal_moves()}
        priors, value = opinion(network, state)
        assert priors == pytest.approx({m: odds[m] / sum(odds.values()) for m in odds}, abs=1e-5)
        assert value == pytest.approx(right, abs=1e-5)
    assert network.compiled(simulate, start) is jit.compiled(simulate, start) is not simulate


def test_an_error_in_observe_comes_out_of_the_compiled_search(rng, monkeypatch):
    network = lively(Lamps(), rng)
    monkeypatch.setattr(Lamps, "observe", lambda state, _: [1 / (3 - sum(state.lit))] * 9)
    assert sum(opinion(network, Lamps())[0].values()) == pytest.approx(1)
    with pytest.raises(ZeroDivisionError):
        puct(network, Lamps(), 500, rng)


def test_what_random_play_never_met_is_still_searched(rng):
    priors, _ = opinion(lively(Heap(2), rng), Heap(500))
    assert priors.keys() == {1, 2, 3} and sum(priors.values()) == pytest.approx(1)


@pytest.mark.parametrize("start", [Gomoku.start(6), Flip(), Pawns(), Heap()])
def test_the_gradient_agrees_with_finite_differences(start, rng):
    network, states = lively(start, rng), choices(start, rng)[-4:]
    sight, examples = network.sight, network.no_examples(len(states), start)
    examples.inputs[:] = [sight.inputs(state) for state in states]
    examples.players[:] = [state.player() for state in states]
    examples.legal[:, 1:] = rng.integers(1, 3, examples.legal[:, 1:].shape)
    examples.visits[:] = examples.legal * rng.integers(1, 9, examples.legal.shape)
    examples.scores[:] = rng.random(len(states))

    def loss(weights):
        total = 0
        for inputs, player, legal, visits, score in zip(*examples, strict=True):
            logits, value = sight.forward(weights, inputs, player)
            logs = logits - np.log(legal @ np.exp(logits)) + np.log(np.maximum(legal, 1))
            total -= visits @ logs / visits.sum()
            total -= score * np.log(value) + (1 - score) * np.log(1 - value)
        return total / len(states)

    found, slopes = sight.gradient(network.weights, examples, 0)
    exact = sight.weights_type(*(each.astype(float) for each in network.weights))
    assert found == pytest.approx(loss(exact), rel=1e-4)
    for name, weights in exact._asdict().items():
        way = rng.normal(size=weights.shape)
        up, down = (loss(exact._replace(**{name: weights + by * way})) for by in (1e-7, -1e-7))
        slope = np.sum(getattr(slopes, name) * way)
        assert slope == pytest.approx((up - down) / 2e-7, rel=1e-3, abs=1e-5), name


class Colour(Enum):
    RED, BLUE = "red", "blue"


class Boxed:
    def __init__(self, held, turn=0):
        self.box, self.turn = SimpleNamespace(held=held, colour=list(Colour)[turn]), turn

    def player(self):
        return self.turn

    def legal_moves(self):
        return [] if self.turn else [1]

    def play(self, move):
        return Boxed(self.box.held, 1)

    def is_over(self):
        return self.turn == 1

    def score(self, player):
        return 0.5


def test_fields_may_hold_objects_and_enums():
    sight = architecture_for(Boxed(3))
    assert (
        len({sight.inputs(Boxed(*each))[:-2].tobytes() for each in [(3, 0), (3, 1), (2, 0)]}) == 3
    )
    with pytest.raises(ValueError, match="box holds inf"):
        architecture_for(Boxed(float("inf")))


def tallies_in(state, fields):
    """The tallies that are not 0."""
    cells = zip(fields.columns, fields.row(state), strict=True)
    return {(place, kind): n for (place, kind, _), n in cells if n and kind in TALLIES.values()}


def test_only_short_tuples_of_small_numbers_are_tallied():
    state = SimpleNamespace(
        hands=((5, 2, 5), (5,)), die=3, board=(1,) * 7, points=(3, 40), lead=-1, lit=(True, False)
    )
    assert tallies_in(state, Fields.found_in([state]).with_tallies([state])) == {
        (("hands", "0"), "count of 2"): 1,
        (("hands", "0"), "count of 5"): 2,
        (("hands", "1"), "count of 5"): 1,
        (("die",), "count of 3"): 1,
    }


def test_a_place_that_was_never_seen_is_not_tallied():
    """Compiled code skips such a place."""
    seen, longer = SimpleNamespace(hand=(4, 4)), SimpleNamespace(hand=(4, 4, 4))
    fields = Fields.found_in([seen]).with_tallies([seen])
    assert tallies_in(longer, fields) == {(("hand",), "count of 4"): 2}


def test_only_a_game_with_dice_gets_tallies():
    with_dice, without = (Fields(architecture_for(start).columns) for start in (Odds(), Heap(9)))
    assert tallies_in(Odds(), with_dice)[("steps",), "count of 0"] == 2
    assert tallies_in(Heap(9), without) == {}


def test_a_position_of_another_shape_is_refused(rng):
    with pytest.raises(ValueError, match="whose squares had another shape"):
        opinion(lively(Flip(), rng), Flip(".XO..OX....."))
