"""On a phone's screen the board stays in sight, whichever control changes it."""

import pytest

from tests.browser.lab import press

pytestmark = pytest.mark.browser


def test_the_board_stays_in_sight_and_a_game_comes_back(visit, expect, tmp_path):
    (tmp_path / "game.txt").write_text("h8 a1 i8 a15 j8 o1 k8 o15")
    lab = visit(viewport={"width": 390, "height": 660}, has_touch=True)
    lab.write('from mcsim import play\nplay("gomoku", "person", "person")', mode="doc")
    panel = lab.page.locator(".mcsim-panel")
    status, moves = panel.get_by_role("status"), panel.locator(".mc-moves button")

    def sees(words):
        expect(status).to_contain_text(words)
        for part in (".mc-status", ".mc-board", ".mc-legend", ".mc-steps"):
            expect(panel.locator(part)).to_be_in_viewport(ratio=0.99)

    panel.locator("input[type=file]").set_input_files(tmp_path / "game.txt")
    moves.nth(5).tap()
    sees("after move 6")
    back = panel.get_by_role("button", name="Back one move")
    place = back.bounding_box()
    back.tap()
    sees("after move 5")
    assert back.bounding_box() == place

    press(panel, "Review")
    expect(panel.locator(".mc-review")).to_be_visible()
    sees("after move 5")
    expect(panel.get_by_role("button", name="Stop")).to_be_hidden()
    panel.locator(".mc-mistakes button").last.tap()
    sees("Looking back")

    moves.nth(2).tap()
    press(panel, "Play from here")
    press(panel, "New game")
    sees("Black to move.")
    press(panel, "Previous game")
    sees("Black played i8")
    assert lab.errors == []
