"""The Chinese edition in real JupyterLab."""

import sys

import pytest

from mcsim.language.messages import translated
from tests.browser.lab import Lab, press, serving, square

pytestmark = pytest.mark.browser

OUTSIDE_CODE = """paragraphs => paragraphs.flatMap(each => [...each.childNodes])
    .filter(node => node.nodeName !== "CODE").map(node => node.textContent).join("")"""


def zh(english):
    assert translated(english, "zh") != english
    return translated(english, "zh")


def test_a_learner_runs_chapter_0_and_finishes_a_game_in_chinese(browser, expect, tmp_path):
    command = [sys.executable, "-m", "mcsim", "lab", str(tmp_path / "course"), "--language", "zh"]
    with serving(tmp_path, *command) as server, browser.new_page() as page:
        lab = Lab(page, server).open().run_all()
        expect(page.get_by_role("menuitem", name="内核")).to_be_visible()
        expect(lab.cell("check(count_sixes)")).to_contain_text(zh("not attempted yet"))
        expect(lab.cell("view.MaskExplorer")).to_contain_text(zh("At least"))
        prose = page.locator(".jp-RenderedMarkdown p").evaluate_all(OUTSIDE_CODE)
        assert prose and "**" not in prose
        panel = page.locator(".mcsim-panel")
        panel.get_by_label(zh("O is played by")).select_option(label=zh("Person"))
        for made, name in enumerate(("a1", "b1", "a2", "b2", "a3"), 1):
            square(panel, name).click()
            expect(panel.locator(".mc-moves button")).to_have_count(made)
        expect(panel.get_by_role("status")).to_have_text("X 获胜。")
        press(panel, zh("New game"))
        expect(panel.get_by_role("status")).to_have_text("轮到 X 走。")
        assert lab.errors == []
