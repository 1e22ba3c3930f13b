"""Notebooks as they are found the next day, and widgets whose kernel has gone."""

import nbformat
import pytest

from tools.refresh_notebooks import refresh

pytestmark = pytest.mark.browser

SET_UP = """\
from mcsim import TicTacToe, match, play
from mcsim.arena import progress
from mcsim.pi import view
from mcsim.ui.tables import table
progress.SHOW_AFTER_SECONDS = 0"""
WIDGETS = ("view.Rain()", 'play("tictactoe", "person", "person")')
MATCH = 'result = match("tictactoe", lambda s, _: s.legal_moves()[0], "random", games=2)'


def test_yesterdays_widgets_show_their_pictures_and_todays_show_once(visit, expect):
    lab = visit().write(SET_UP, *WIDGETS, MATCH, "view.Rain().picture")
    page, stills = lab.page, lab.page.locator(".mcsim-still img").filter(visible=True)
    expect(page.locator(".mcsim-screen, .mcsim-panel").filter(visible=True)).to_have_count(2)
    expect(stills).to_have_count(0)
    assert lab.cell(MATCH).locator(".jp-OutputArea").inner_text().strip() == ""
    lab.command("docmanager:save")
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    lab.shut_kernels()
    expect(page.locator(".mcsim-screen").get_by_role("alert")).to_contain_text("lost its")
    assert lab.cell("view.Rain()").locator("[inert] button").count() > 0

    lab.open(name)
    expect(page.locator(".jp-OutputArea", has_text="model not found")).to_have_count(2)
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    expect(stills).to_have_count(2)
    pictures = page.locator(".jp-OutputArea img").all()
    assert len(pictures) == 3 and all(picture.get_attribute("alt") for picture in pictures)
    lab.run_all()
    expect(page.locator(".mcsim-screen, .mcsim-panel").filter(visible=True)).to_have_count(2)
    expect(stills).to_have_count(0)


def test_a_committed_notebook_shows_pictures_and_opens_its_answers(visit, server, expect):
    answers = ("TicTacToe.start()", 'table(["side"], [["heads"]])', 'print("1 < 2 *so* $5")')
    cells = [nbformat.v4.new_code_cell(source) for source in (SET_UP, *WIDGETS, MATCH, *answers)]
    for cell in cells[-3:]:
        cell.metadata.tags = ["answer"]
    path = server.folder / "committed.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    saved = nbformat.read(path, 4).cells
    assert [len(cell.outputs) for cell in saved] == [0, 1, 1, 0, 2, 1, 1]
    assert sum("image/png" in output.data for cell in saved for output in cell.outputs) == 3

    page = visit().open(path.name).page
    expect(page.locator(".jp-OutputArea img[alt]").filter(visible=True)).to_have_count(2)
    expect(page.locator(".jp-OutputArea img")).to_have_count(3)
    folds = page.locator(".jp-OutputArea details")
    for number, inside in enumerate(["img[alt]", "td:text-is('heads')", "code"]):
        expect(folds.nth(number).locator(inside)).to_be_hidden()
        folds.nth(number).locator("summary").click()
        expect(folds.nth(number).locator(inside)).to_be_visible()
    expect(folds.last.locator("code")).to_have_text("1 < 2 *so* $5")


def test_a_copied_lesson_leads_to_the_manual_and_on_through_it(visit, expect):
    page = visit().open("06_your_own_game.ipynb").page
    page.get_by_role("link", name="final project").first.click()
    page.locator(".jp-MarkdownViewer").get_by_role("link", name="tournament").first.click()
    expect(page.locator(".jp-MarkdownViewer h1", has_text="ournament")).to_be_visible()
