"""Widgets in a page that is too busy to load their scripts in the time that anywidget allows."""

import pytest

from tests.browser.lab import press

pytestmark = pytest.mark.browser

TIME_IS_UP_AT_ONCE = """
AbortSignal.timeout = () => {
    const clock = new AbortController();
    queueMicrotask(() => clock.abort());
    return clock.signal;
};
"""


def test_a_widget_and_a_board_that_load_late_still_draw_and_answer(visit, expect):
    lab = visit(script=TIME_IS_UP_AT_ONCE).write(
        "from mcsim import play\nfrom mcsim.einstein import view",
        "view.Bandits([0.4, 0.6])",
        "play('tictactoe', 'person', 'person')",
    )
    bandits, board = lab.cell("view.Bandits"), lab.cell("play('tictactoe'")
    picture = bandits.locator(".mcsim-screen svg")
    expect(picture).to_be_visible()
    before = picture.text_content()
    press(bandits, "Pull A")
    expect(picture).not_to_have_text(before)

    expect(board.get_by_role("status")).to_have_text("X to move.")
    board.get_by_role("gridcell").first.click()
    expect(board.get_by_role("status")).to_contain_text("O to move.")
    assert [error for error in lab.errors if "Failed to initialize" not in error] == []
