import pytest

from mcsim import agent, set_language
from mcsim.gomoku import view
from mcsim.gomoku.view import yardstick


def press(widget, label):
    (button,) = (b for b in widget.children[0].children if getattr(b, "description", "") == label)
    button.click()


def test_the_download_always_holds_the_weights_on_show(tmp_path):
    widget = view.Training(games=4)
    save, path = widget.children[0].children[-1], tmp_path / "saved.json"
    assert save.file == "gomoku-weights-seed1-4games.json"
    path.write_text(save.text)
    assert agent(f"linear:weights={path}").learned == widget.trainer.weights
    assert any(widget.trainer.weights.values)
    press(widget, "New seed")
    assert save.file == "gomoku-weights-seed2-0games.json" and save.text != path.read_text()


def test_the_board_keeps_its_weights_until_another_is_asked_for():
    widget = view.Training(games=4)
    press(widget, "Try it on a board")
    first, early = widget.children[-1], widget.trainer.weights
    widget.advance()
    assert first.companion.weights == early != widget.trainer.weights
    press(widget, "Try it on a board")
    assert len(widget.children) == 4 and first.comm is None
    assert widget.children[-1].companion.weights == widget.trainer.weights
    assert f"after {widget.trainer.games} games" in widget.children[-2].value


def test_the_stored_curves_are_what_training_gives():
    seed, stored = min(yardstick.stored_runs().items())
    measured = yardstick.measure(seed, yardstick.CHECKPOINTS[:3])
    assert measured == pytest.approx(stored[:3], abs=1e-4)


def test_the_first_games_are_kept_in_chinese():
    set_language("zh")
    try:
        widget = view.Training(games=4)
    finally:
        set_language("en")
    assert widget.trainer.games == 4 and not widget.recipe.label.isascii()
    assert not widget.children[0].children[-1].description.isascii()
