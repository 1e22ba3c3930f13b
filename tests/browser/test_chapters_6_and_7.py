"""The reader's own game, and the network's policy, in real JupyterLab."""

import pytest

from mcsim.connect4.exercises import workbook
from tests.browser.lab import drag_slider, press
from tests.lessons.running import excerpt

pytestmark = pytest.mark.browser


def test_the_readers_own_game_is_played_on_a_board(visit, expect):
    pieces = ("drop", "TextFour", "evaluate", "look_ahead", "centre_first", "deepen")
    answers = "\n".join(f"{workbook.find(name).source()}check({name})" for name in pieces)
    lab = visit().write(*excerpt("06"), answers, excerpt("06", "def my_alphabeta")[-1])
    board = lab.cell("def my_alphabeta")
    expect(board).to_contain_text("Using your centre_first, deepen")
    board.get_by_role("gridcell").nth(3).click()
    expect(board.get_by_role("status")).to_contain_text("O played")
    press(board, "Undo")
    expect(board.get_by_role("status")).to_have_text("X to move.")
    assert lab.errors == []


def test_the_policy_follows_clicks_and_the_slider(visit, expect):
    networks = "start = Gomoku.start(8)\n"
    networks += "networks = [training.Trainer(start).network, files.shipped_network()]"
    set_up, policy = excerpt("07", "view.Policy")
    lab = visit().write(set_up, networks, policy)
    cell = lab.cell("view.Policy")
    caption, picture = cell.locator(".mcsim-screen p"), cell.locator(".mcsim-screen svg").first
    expect(caption).to_contain_text("White is to move")
    box = picture.bounding_box()
    picture.click(position={"x": 0.25 * box["height"], "y": 0.25 * box["height"]})
    expect(caption).to_contain_text("Black is to move")
    cell.get_by_role("button", name="Undo").click()
    expect(caption).to_contain_text("White is to move")
    drag_slider(cell, 0, 0.0)
    expect(picture).to_contain_text("after 0 games")
    assert lab.errors == []
