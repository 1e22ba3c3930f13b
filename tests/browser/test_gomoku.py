"""Gomoku and renju in real JupyterLab."""

import re

import pytest

from mcsim.gomoku.weights import Weights
from tests.browser.lab import press, square

pytestmark = pytest.mark.browser


def tap_twice(panel, expect, name):
    moves = panel.locator(".mc-moves button")
    played = moves.count()
    square(panel, re.compile(f"^{name},")).tap()
    expect(panel.get_by_role("alert")).to_have_text(f"Tap {name} again to play there.")
    assert moves.count() == played
    square(panel, re.compile(f"^{name},")).tap()
    expect(moves.nth(played)).to_be_attached()
    expect(panel.get_by_role("status")).not_to_contain_text("…")


def test_a_whole_renju_game_by_touch_on_a_phone_changes_the_weights(visit, expect, tmp_path):
    lab = visit(viewport={"width": 390, "height": 800}, has_touch=True)
    lab.write('from mcsim import play\nplay("renju", "person", "person", seed=1)', mode="doc")
    panel = lab.page.locator(".mcsim-panel")
    status = panel.get_by_role("status")
    expect(panel.get_by_role("button", name="Save weights")).to_have_count(0)
    # The computer would not allow a forbidden point to arise, so it takes over White afterwards.
    for name in ["f8", "a1", "g8", "a15", "h9", "o1", "h10", "o15"]:
        tap_twice(panel, expect, name)
    square(panel, "h8, forbidden").tap()
    expect(panel.get_by_role("alert")).to_contain_text("h8 is forbidden to Black")
    panel.get_by_label("White is played by").select_option("Linear (learns)")
    panel.get_by_label("Learn from my games").tap()
    while "wins" not in status.inner_text():
        empty = square(panel, re.compile(", empty$")).first.get_attribute("aria-label")
        tap_twice(panel, expect, empty.partition(",")[0])

    expect(panel.locator(".mc-aside:visible")).to_contain_text("The weights that changed most")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    with lab.page.expect_download() as download:
        press(panel, "Save weights")
    download.value.save_as(tmp_path / "weights.json")
    assert Weights.load(tmp_path / "weights.json").values != Weights.shipped().values


def test_features_and_training_respond(visit, expect):
    lab = visit().write(
        "from mcsim import Gomoku\nfrom mcsim.gomoku import view\nview.Features(Gomoku.start())",
        "view.Training()",
    )
    features, training = lab.cell("view.Features"), lab.cell("view.Training")
    features.locator(".mcsim-screen svg").click(position={"x": 236, "y": 244})
    expect(features.locator(".mcsim-screen svg")).to_contain_text("White to move")
    for games in (r"[1-9]\d*", r"[3-9]\d"):
        training.get_by_role("button", name="Play").click()
        expect(training.locator(".mcsim-screen p")).to_contain_text(re.compile(f"so far: {games}"))
        training.get_by_role("button", name="Pause").click()


def test_trained_weights_are_saved_played_and_loaded(visit, expect, tmp_path):
    lab = visit().write("from mcsim.gomoku import view\nview.Training(games=8)")
    training = lab.cell("view.Training")
    with lab.page.expect_download() as download:
        press(training, "Save weights")
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    assert Weights.load(saved).games == 8

    training.get_by_role("button", name="Try it on a board").click()  # Its name has an icon too.
    panel = training.locator(".mcsim-panel")
    square(panel, "h8,").click()
    expect(panel.locator(".mc-moves button")).to_have_count(2)
    with lab.page.expect_file_chooser() as chooser:
        press(panel, "Load weights")
    chooser.value.set_files(saved)
    expect(panel).to_contain_text(f"Loaded the weights in {saved.name}")
