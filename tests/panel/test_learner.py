"""The learner beside the gomoku board."""

import pytest

from mcsim import Gomoku, play
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.view import learner
from mcsim.gomoku.weights import Weights
from tests.panel.panels import send, settle

ONES, TWOS = Weights.of({"my_open_twos": 1}), Weights.of({"my_open_twos": 2})


def saved_weights(panel, side):
    return Weights.from_text(panel._host.saved(learner.SAVE, side)[1].decode())


def first_free(state, rng):
    return state.legal_moves()[0]


def test_it_takes_the_given_weights_and_learns_once_however_a_game_is_made_to_end():
    start = Gomoku.from_stones(["e8", "f8", "g8", "h8"], ["a1", "a3", "a5", "a7"])
    panel = play(start, "person", Linear(Weights.zero()))
    send(panel, "press", side=1, label=learner.LEARN)
    for ending in ("i8", "d8"):
        send(panel, "click", square=start.parse(ending))
        assert panel.companion.weights.games == 1
        send(panel, "undo")
    send(panel, "new")
    send(panel, "click", square=start.parse("d8"))
    assert panel.companion.weights.games == 2
    send(panel, "previous")
    send(panel, "undo")
    send(panel, "click", square=start.parse("i8"))
    assert panel.companion.weights.games == 2


@pytest.mark.parametrize("player", [first_free, "zero", "expert", "person", "linear:reflexes=0"])
def test_its_controls_are_offered_only_while_it_is_seated(player):
    panel = play("gomoku", "person", player)
    chosen = panel.shown["chosen"][1]
    assert panel.shown["companions"] == [None, None]
    send(panel, "seat", side=1, kind="Linear (learns)")
    assert panel.shown["companions"][1]["whose"] == "White"
    send(panel, "seat", side=1, kind=chosen[0])
    assert panel.shown["companions"] == [None, None]
    with pytest.raises(ValueError, match="player who had White"):
        saved_weights(panel, 1)


def test_it_does_not_learn_once_another_player_has_its_seat():
    panel = play(
        Gomoku.from_stones(["e8", "f8", "g8", "h8"], ["a1", "a3", "a5", "a7"]), second="linear"
    )
    send(panel, "press", side=1, label=learner.LEARN)
    send(panel, "seat", side=1, kind="Random")
    send(panel, "click", square=panel.state.parse("i8"))
    assert panel.state.is_over() and panel.companion.weights == Weights.shipped()


@pytest.mark.parametrize(
    ("players", "weights"),
    [
        ((Linear(ONES), Linear(TWOS)), [ONES, TWOS]),
        (("linear", Linear(TWOS)), [Weights.shipped(), TWOS]),
        ((Linear(ONES, variety=0), "linear"), [ONES, Weights.shipped()]),
    ],
)
def test_each_side_has_its_own_weights(players, weights):
    panel = play("gomoku", *players, agents={"Mine": Linear(Weights.zero())})
    assert [saved_weights(panel, side) for side in (0, 1)] == weights
    send(panel, "import", [Weights.zero().to_text().encode()], side=0, label=learner.LOAD, file="a")
    assert [saved_weights(panel, side) for side in (0, 1)] == [Weights.zero(), weights[1]]


def test_it_explains_its_own_moves_and_not_another_programs():
    panel = play("gomoku", "person", "linear")
    send(panel, "press", side=1, label=learner.EXPLAIN)
    send(panel, "click", square=112)
    settle(panel)
    send(panel, "seat", side=0, kind="Random")
    send(panel, "pause", paused=True)
    for at, is_explained in ((1, False), (2, True)):
        send(panel, "show", at=at)
        assert bool(panel.shown["companions"][1]["picture"]) == is_explained
