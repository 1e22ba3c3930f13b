import pytest

from mcsim import Gomoku, match, play
from mcsim.gomoku import view
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.view import learner
from mcsim.gomoku.weights import Weights
from mcsim.records.formats import encode_games
from tests.panel.panels import send, settle

CROSS = Gomoku.from_stones(["f8", "g8", "h9", "h10"], ["a1", "a3", "a5", "a7"], rules="renju")
WINNING = Gomoku.from_stones(["e8", "f8", "g8"], ["e10", "f11", "a1"])


def click(panel, name, **details):
    send(panel, "click", square=panel.state.parse(name), **details)
    return settle(panel)


def win(panel):
    click(panel, "h8")
    return click(panel, "i8" if panel.state.cells()[panel.state.parse("i8")] == "." else "d8")


def test_a_forbidden_point_is_marked_and_refused_with_its_reason():
    panel = play(CROSS, "person", "person")
    assert "h8, forbidden, double-three" in panel.shown["grid"]["labels"]
    assert "two open threes" in click(panel, "h8")["notice"] and panel.state == CROSS
    click(panel, "o15")
    assert click(panel, "h8")["moves"][-1]["name"] == "h8"  # White may.


def test_a_finger_aims_first_and_plays_on_the_second_tap():
    panel = play("gomoku", "person", "person")
    click(panel, "h8", finger=True)
    assert click(panel, "h9", finger=True)["notice"] == "Tap h9 again to play there."
    click(panel, "h9", finger=True)
    assert panel.record.moves == ["h9"]


def test_it_learns_only_when_asked_and_once_from_each_game():
    panel = play(WINNING, "person", "linear", seed=1)
    assert win(panel)["status"] == "Black wins." and panel.companion.weights == Weights.shipped()
    send(panel, "press", side=1, label=learner.LEARN)
    send(panel, "new")
    assert "changed most" in win(panel)["companions"][1]["picture"]
    learned, last = panel.companion.weights, panel.record.moves[-1]
    assert (
        learned.games == Weights.shipped().games + 1 and learned.values != Weights.shipped().values
    )
    send(panel, "undo")
    click(panel, last)
    assert panel.companion.weights == learned
    send(panel, "press", side=1, label=learner.RESET)
    assert panel.companion.weights == Weights.shipped()


def test_weights_are_saved_loaded_and_trained_from_a_file():
    panel = play("gomoku", "person", Linear(Weights.zero()))
    assert panel.shown["chosen"][1] == ("linear after 0 games", "")
    games = encode_games(match("gomoku", "linear", "linear", games=2, seed=1).records, "a.sgf")
    send(panel, "import", [games], side=1, label=learner.STUDY, file="a.sgf")
    learned = panel.companion.weights
    assert learned.games == 2 and any(learned.values)
    file, content = panel._host.saved(learner.SAVE, 1)
    send(panel, "import", [games], side=1, label=learner.LOAD, file="a.sgf")
    assert "a.sgf" in panel.shown["notice"] and panel.companion.weights == learned
    crosses = encode_games(match("tictactoe", "random", "random", games=2).records, "b.json")
    send(panel, "import", [crosses], side=1, label=learner.STUDY, file="b.json")
    assert "b.json holds another game" in panel.shown["notice"]
    other = play("renju", "person", "linear")
    send(
        other, "import", [content.decode().encode("utf-16")], side=1, label=learner.LOAD, file=file
    )
    assert other.companion.weights == learned


def test_any_move_can_be_explained():
    panel = play(WINNING, "person", "linear", seed=1)
    send(panel, "press", side=1, label=learner.EXPLAIN)
    assert "It lets the opponent make five" in click(panel, "h8")["companions"][1]["picture"]
    send(panel, "show", at=1)
    assert "h8 against the best other move" in panel.shown["companions"][1]["picture"]


def test_the_feature_widget_follows_clicks():
    widget = view.Features(Gomoku.from_stones(["h8"], ["a1"]), "their_open_twos")
    assert widget.picture.description.endswith("= 0")
    widget.screen._handle_custom_msg({"click": [26 + 28 * 8.5, 34 + 28 * 7.5]}, [])
    assert widget.picture.description == "White to move: their_open_twos = 4"
    with pytest.raises(ValueError, match="unknown feature"):
        view.Features(Gomoku.start(), "fives")


def test_training_goes_on_where_it_stopped_and_says_when_it_diverges():
    widget = view.Training(games=4)
    assert widget.advance() and widget.trainer.games > 4 and len(widget.tests) == 2
    widget.children[0].children[1].click()
    assert widget.seed == 2 and widget.trainer.games == 0
    widget.recipe.value = "Plain LMS"
    widget.set_playing(True)
    widget.screen._handle_custom_msg({}, [])
    assert "diverged" in widget.caption and not widget.screen.playing
