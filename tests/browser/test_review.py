"""The Review button in real JupyterLab."""

import pytest

from tests.browser.lab import press

pytestmark = pytest.mark.browser


def test_a_loaded_game_is_reviewed_and_its_graph_jumps_to_a_move(visit, expect, tmp_path):
    (tmp_path / "game.txt").write_text("h8 a1 i8 a15 j8 o1 k8 o15 l8")
    lab = visit(viewport={"width": 390, "height": 800})
    lab.write('from mcsim import play\nplay("gomoku", "person", "person")', mode="doc")
    panel = lab.page.locator(".mcsim-panel")
    panel.locator("input[type=file]").set_input_files(tmp_path / "game.txt")
    expect(panel.locator(".mc-moves button")).to_have_count(9)
    press(panel, "Review")
    expect(panel.locator(".mc-review")).to_contain_text("to 100%.")
    expect(panel.get_by_role("button", name="Stop")).to_be_hidden()
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")

    graph = panel.locator(".mc-graph")
    graph.click(position={"x": 0.69 * graph.bounding_box()["width"], "y": 30})
    expect(panel.get_by_role("status")).to_have_text("Looking back: after move 6.")
    expect(panel.locator(".mc-legend")).to_contain_text("Black wins by force: ")
    graph.click(position={"x": 1, "y": 30})
    expect(panel.get_by_role("status")).to_have_text("Looking back: the start.")
    win = panel.locator(".mc-mistakes button", has_text="wins by force").last
    when, words = win.inner_text().split(", ", 1)
    win.click()
    expect(panel.get_by_role("status")).to_have_text(f"Looking back: {when.lower()}.")
    expect(panel.locator(".mc-legend")).to_contain_text(words)
    press(panel, "New game")
    expect(panel.locator(".mc-review")).to_be_hidden()
    assert lab.errors == []
