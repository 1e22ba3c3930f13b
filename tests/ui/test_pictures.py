import base64
import re
from xml.etree import ElementTree

import pytest

from mcsim import TicTacToe
from mcsim.core.estimate import Estimate
from mcsim.tictactoe import view
from mcsim.tictactoe.toy import Toy
from mcsim.ui import charts
from mcsim.ui.ranking import ranking
from mcsim.ui.scene import Scene
from mcsim.ui.tables import table

NASTY = '<img src=x onerror="alert(1)"> & $x$ | *y*'


def test_text_stays_text_in_a_scene_and_a_table():
    scene = Scene(100, 100, NASTY)
    scene.text((0, 0), NASTY)
    svg = ElementTree.fromstring(scene.markup())
    assert [child.text for child in svg] == [NASTY] == [svg.get("aria-label")]
    assert scene._repr_png_()[0].startswith(b"\x89PNG")
    row = table(["name"], [[NASTY]]).text.splitlines()[-1]
    assert row.count("|") == 2 and not set(row) & set("<>$*")


@pytest.mark.filterwarnings("error")
def test_letters_that_no_font_here_has_are_left_for_the_browser_to_draw(monkeypatch):
    monkeypatch.setattr(charts, "_FONTS", ("DejaVu Sans",))
    score = Estimate(0.5, 0.4, 0.6, 100)
    assert "image/png" in ranking({"Zoë, $_^$": score}, "$_^$").markup()
    page = ranking({"张伟": score, NASTY: score}, "四子棋")._repr_mimebundle_()[0]["text/html"]
    svg = ElementTree.fromstring(base64.b64decode(re.search(r'svg\+xml;base64,(.*)"', page)[1]))
    assert {"张伟", NASTY, "四子棋"} <= set(svg.itertext())


@pytest.mark.filterwarnings("error")
def test_a_letter_that_the_first_font_lacks_comes_from_another(monkeypatch):
    monkeypatch.setattr(charts, "_FONTS", ("DejaVu Sans", "STIXGeneral"))  # Both are Matplotlib's.
    assert charts.font_for("⌖") == "STIXGeneral"
    assert not ranking({"⌖": Estimate(0.5, 0.4, 0.6, 100)}, "").svg


def first_only(state, depth=0):
    return 2 * state.score(0) - 1 if state.is_over() else first_only(state.play(0), depth + 1)


def test_the_stepper_shows_what_the_given_function_really_did():
    stepper = view.stepper(first_only, Toy(), step=-1)
    assert stepper.picture.description == "first_only has visited 3 of the 12 nodes"
    last = stepper.steps[-1]
    assert len(last.skipped) == 9 and "depth = +1" in stepper.steps[2].caption
    assert {branch.move: last.bounds[branch] for branch in last.values} == {
        "A1": "",
        "A": "≤",
        "": "≤",
    }


def test_a_tree_too_wide_to_draw_is_refused():
    with pytest.raises(ValueError, match="at most 16 ways"):
        view.tree(TicTacToe.start())
