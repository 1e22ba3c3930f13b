"""The play panel in real JupyterLab."""

import re

import pytest

from mcsim import read_games
from tests.browser.lab import press, square

pytestmark = pytest.mark.browser


def board(lab, arguments, mode="lab"):
    lab.write(f"from mcsim import *\nplay({arguments})", mode=mode)
    panel = lab.page.locator(".mcsim-panel")
    return panel, panel.get_by_role("status"), panel.locator(".mc-moves button")


def test_it_answers_while_the_ai_thinks_and_nothing_is_corrupted(visit, expect):
    panel, status, moves = board(visit(), '"tictactoe", "person", "flat:playouts=99999999999"')
    for way_out in ("Undo", "New game"):
        square(panel, "b2").click()
        expect(status).to_have_text("O is thinking…")
        expect(panel.get_by_label("Clock of O")).not_to_have_text("0.0 s")
        square(panel, "a1").click()
        expect(panel.get_by_role("alert")).to_have_text("It is the computer's turn.")
        press(panel, way_out)
        expect(status).to_have_text("X to move.")
    square(panel, "a1").click()
    panel.get_by_label("O is played by").select_option("Minimax")
    expect(moves).to_have_text(["1. a1", "2. b2"])


def test_keyboard_history_hint_save_and_load(visit, expect, tmp_path):
    lab = visit()
    panel, status, moves = board(lab, '"tictactoe", "person", "person"')
    panel.get_by_label("X is played by").focus()
    lab.page.keyboard.press("Shift+Tab")
    expect(square(panel, "b2")).to_be_focused()
    for key in ("Enter", "ArrowUp", "Space", "ArrowLeft", "Enter", "d", "d"):
        lab.page.keyboard.press(key)
    expect(moves).to_have_text(["1. b2", "2. b3", "3. a3"])
    expect(panel.locator('[role="gridcell"][tabindex="0"]')).to_have_accessible_name("a3, X")

    press(panel, "Back one move")
    expect(square(panel, "a3, empty")).to_be_visible()
    press(panel, "Hint")
    expect(panel.locator(".mc-legend")).to_contain_text("Hint:")
    with lab.page.expect_download() as download:
        press(panel, "Save")
    download.value.save_as(tmp_path / "game.json")
    assert read_games(tmp_path / "game.json")[0].moves == ["b2", "b3", "a3"]

    press(panel, "New game")
    expect(moves).to_have_count(0)
    with lab.page.expect_file_chooser() as chooser:
        press(panel, "Load")
    chooser.value.set_files(tmp_path / "game.json")
    expect(status).to_have_text("X played a3. O to move.")
    assert lab.errors == []


def test_two_ais_play_pause_and_finish(visit, expect):
    panel, status, moves = board(visit(), '"tictactoe", "alphabeta", "minimax"')
    press(panel, "Play on")
    expect(moves.first).to_be_visible()
    press(panel, "Pause")
    expect(status).to_contain_text("Paused")
    press(panel, "Play on")
    expect(status).to_have_text("It is a draw.")


def test_touch_on_a_dark_phone(visit, expect):
    lab = visit(viewport={"width": 390, "height": 800}, has_touch=True, color_scheme="dark")
    panel, status, _ = board(lab, '"tictactoe", "person", "random"', mode="doc")
    square(panel, "b2").tap()
    expect(status).to_have_text(re.compile("O played"))
    expect(panel).to_have_css("background-color", "rgb(23, 28, 34)")
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert square(panel, "b2").bounding_box()["width"] > 44
