"""Chapter 4 in real JupyterLab: the reader's own search on two boards, and the stepper on Nim."""

import re

import pytest

from mcsim.einstein.exercises import workbook
from tests.lessons.running import excerpt

pytestmark = pytest.mark.browser

PIECES = ("upper_bound", "select", "select_with_dice", "back_up", "search", "most_visited", "judge")
# As the lesson words it, so that the moves are NumPy's integers and not Python's.
EXPAND = """
def expand(node, rng):
    move = rng.choice(node.untried)
    node.untried.remove(move)
    node.children[move] = Node(node.state.play(move), node.state.player())
    return node.children[move]
check(expand)
"""


def test_the_readers_own_search_plays_and_the_stepper_takes_any_game(visit, expect):
    answers = [f"{workbook.find(name).source()}check({name})" for name in PIECES]
    players = ("steps = [select, expand", "def my_mcts", "play(ConnectFour", "def my_judged_mcts")
    set_up, *cells = excerpt("04", *players)
    lab = visit().write(
        set_up,
        "\n".join([*answers, EXPAND]),
        *cells,
        "from mcsim.tictactoe.toy import Nim\nview.TreeSearch(Nim(10), 20)",
    )
    expect(lab.cell("steps = [select, expand")).to_contain_text(
        "Using your select, expand, back_up"
    )

    four = lab.cell("play(ConnectFour")
    four.get_by_role("gridcell").nth(3).click()
    expect(four.get_by_role("status")).to_contain_text("O played")

    einstein = lab.cell("def my_judged_mcts")
    expect(einstein).to_contain_text("Using your select_with_dice, expand, back_up")
    einstein.get_by_label("Red is played by").select_option("my_judged_mcts")
    einstein.get_by_role("button", name="Start", exact=True).click()
    expect(einstein.locator(".mc-moves")).to_contain_text(re.compile(r"2\. \d: B"))

    stepper = lab.cell("TreeSearch(Nim")
    for _ in range(3):
        stepper.get_by_role("button", name="Step").click()
    expect(stepper.locator(".mcsim-screen p")).to_contain_text("Simulate")
    assert lab.errors == []
