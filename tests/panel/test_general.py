"""The board of a game that has none of its own."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest

from mcsim import Einstein, Gomoku, TicTacToe, play
from mcsim.core.registry import board_for
from mcsim.gomoku.view import gallery as gomoku_gallery
from mcsim.panel.board import Marks
from mcsim.panel.clicks import moves_by_clicks
from mcsim.panel.gallery import gallery
from mcsim.tictactoe.toy import Nim
from tests.games import Pile, random_game, run_python
from tests.panel.own_games import Chomp, Drop, Flip, Marked, Pawns, Pig, Sow, Wild
from tests.panel.panels import send, settle

GAMES = [Drop(), Flip(), Pawns(), Wild(), Chomp(), Pig(), Pile(9), Marked()]


def clicked(state, *squares):
    panel = play(state, "person", "person")
    for square in squares:
        send(panel, "click", square=square)
    return panel


def test_a_click_anywhere_in_a_column_drops_a_piece_until_it_is_full():
    panel = clicked(Drop(), 3, 38, 17, 3, 3, 3, 24)
    assert panel.record.moves == ["3"] * 6 and panel.shown["notice"] == "That column is full."
    assert panel.shown["buttons"] == []


def test_a_piece_that_turns_others_is_placed_by_a_click_and_a_pass_has_a_button():
    assert clicked(Flip(), 3).state.cells == ".XXX.OX."
    assert clicked(Flip(), 0).shown["notice"] == "No move goes there."
    panel = clicked(Flip("OX......"), 2)
    assert panel.shown["buttons"] == [[99, "pass"]] and panel.record.moves == []
    send(panel, "move", move=99)
    assert panel.shown["status"] == "X played pass. O to move."


def test_a_piece_is_moved_captures_and_is_promoted_by_two_clicks():
    panel = clicked(Pawns(), 12, 8, 1, 5, 8, 5, 3, 7, 5, 0)
    assert panel.state.squares() == ["Q.O.", "...O", "....", ".XXX"]
    assert clicked(Pawns(), 12, 4).shown["notice"] == "That piece cannot go there."


def test_a_click_takes_the_smallest_bite():
    assert clicked(Chomp(), 1).state.squares() == ["#..", "#.."]


def test_a_click_on_a_pit_sows_its_seeds():
    assert clicked(Sow(), 0, 1).state.cells == "0021"
    assert clicked(Sow(), 2).shown["notice"] == "No move goes there."


def test_a_hint_is_written_on_the_buttons_until_the_next_move():
    panel = play(Pile(6), "person", "person")
    send(panel, "hint")
    assert sorted(settle(panel)["rated"]) == [(1, "0%", False), (2, "100%", True), (3, "0%", False)]
    send(panel, "move", move=2)
    assert panel.shown["rated"] == []


def test_moves_that_share_a_square_have_buttons():
    panel = clicked(Wild(), 0)
    assert panel.record.moves == [] and len(panel.shown["buttons"]) == 8


@pytest.mark.parametrize("start", GAMES[:5], ids=lambda state: type(state).__name__)
def test_every_legal_move_is_reached_by_its_clicks_or_has_a_button(start, rng):
    board = board_for(start)
    for _ in range(5):
        for state in random_game(start, rng)[0][:-1]:
            reached = set(board.buttons(state))
            for clicks in moves_by_clicks(state):
                held = board.touch(state, clicks[0], None, False).held
                reached.add(board.touch(state, clicks[-1], held, False).move)
            assert reached == set(state.legal_moves())


@pytest.mark.parametrize("start", GAMES, ids=lambda state: type(state).__name__)
def test_any_game_has_replies_hints_undo_save_and_load(start):
    panel = play(start, "person", "flat:playouts=2", seed=1)
    send(panel, "hint")
    assert settle(panel)["legend"].startswith("Hint: ")
    assert re.search(r"\d%", panel.shown["picture"] + panel.shown["legend"])
    send(panel, "move", move=start.legal_moves()[-1])
    assert settle(panel)["notice"] == ""
    played, (file, content) = panel.record.moves, panel._host.saved()
    while panel.shown["canUndo"]:
        send(panel, "undo")
    assert played and panel.record.moves == []
    send(panel, "load", [content], file=file)
    assert panel.record.moves == played


def test_dice_of_any_kind_are_rolled_listed_and_entered_by_hand():
    panel = play(Pig(), "person", "person")
    send(panel, "dice", by_hand=True)
    send(panel, "move", move=0)
    assert [face for face, _ in panel.shown["dice"]["faces"]] == [1, 2, 3, 4]
    for face in (6, 4, 3):
        send(panel, "roll", face=face)
    assert panel.shown["status"] == "Rolled 4, 3. Player 0 to move." and panel.state.held == 7
    assert [move["side"] for move in panel.shown["moves"]] == [0, None, None]
    assert panel.shown["buttons"] == [[0, "roll"], [1, "hold"]]


def test_an_illegal_move_is_refused_though_the_game_checks_nothing():
    shown = settle(play(Pile(9), lambda state, rng: 9, "person"))
    assert "9 is not a legal move" in shown["notice"] and shown["moves"] == []


def test_a_fault_in_the_game_is_told():
    class Faulty(Pile):
        def play(self, move):
            return Faulty(self.left - move, 1 - self.turn)

        def __str__(self):
            return str(1 // (self.left - 8))

    panel = play(Faulty(9), "person", "person")
    send(panel, "move", move=1)
    assert "ZeroDivisionError" in panel.shown["notice"]


def drawn(panel, tag):
    return list(ElementTree.fromstring(panel.shown["picture"]).iter(tag))


def test_a_game_with_no_squares_shows_its_piles_as_matches():
    panel = play(Nim(21), "person", "person")
    height = ElementTree.fromstring(panel.shown["picture"]).get("viewBox")
    send(panel, "move", move=3)
    assert [each.text for each in drawn(panel, "text")] == ["left: 18"]
    assert len(drawn(panel, "circle")) == 18 and panel.shown["picture"].count("dasharray") == 3
    assert ElementTree.fromstring(panel.shown["picture"]).get("viewBox") == height


def test_other_fields_are_written_out_and_a_games_own_text_comes_first():
    @dataclass
    class Busy(Pile):
        heaps: tuple = (1, 2)
        rows: tuple = (("X", " "), ("<", "O"))
        bits: int = 2**70

    panel = play(Busy(4), "person", "person")
    words = ["left: 4", "heaps[0]: 1", "heaps[1]: 2", "rows:", "X .", "< O", f"bits: {2**70}"]
    assert [each.text for each in drawn(panel, "text")] == words
    assert len(drawn(panel, "circle")) == 4 + 1 + 2
    assert drawn(play(Pig()), "text")[0].text.startswith("Banked")


def test_a_forced_win_is_numbered_on_the_squares():
    svg = ElementTree.fromstring(board_for(Wild()).draw(Wild(), Marks(line=[0]), 400).markup())
    assert not list(svg.iter("text"))  # That move has a button, and no square.
    svg = ElementTree.fromstring(board_for(Drop()).draw(Drop(), Marks(line=[3, 3]), 420).markup())
    places = [(each.text, each.get("x"), each.get("y")) for each in svg.iter("text")]
    assert places[-2:] == [("1", "210.0", "330.0"), ("2", "210.0", "270.0")]


def test_a_learners_text_stays_text():
    svg = ElementTree.fromstring(play(Marked(), "person", "person").shown["picture"])
    assert [each.text for each in svg.iter("text")] == ["<i>", "$x$", "7"]


def test_a_subclass_keeps_its_board_and_gets_the_players_that_can_play_it():
    class Variant(Einstein):
        pass

    start = Variant.from_text("R:C5-4;A1-6 B:E3-6 | R 4")
    panel = play(start, "person", "random", records=False)
    assert "Hybrid" not in dict(panel.shown["menu"]) and "Red rolled 4" in panel.shown["picture"]
    send(panel, "hint")
    assert settle(panel)["legend"].startswith("Hint: R4")
    assert panel._host.saved()[0].endswith(".json")


def test_the_menus_offer_only_players_that_can_move():
    menu = {size: dict(play(TicTacToe.start(size)).shown["menu"]) for size in (3, 4)}
    assert menu[3].keys() - menu[4].keys() == {"Minimax", "Alpha-beta"}
    assert "depth 4" in dict(play(Drop()).shown["menu"])["Alpha-beta"]
    assert "Alpha-beta" not in dict(play(Pig()).shown["menu"])


def test_a_gallery_takes_any_game():
    states = [*GAMES, TicTacToe.start(), Gomoku.start(5)]
    scene = gallery({f"Game {at}": state for at, state in enumerate(states)}, {"Game 0": {3: 0.25}})
    assert scene._repr_png_()[0].startswith(b"\x89PNG") and ">25%<" in scene.markup()
    assert all(f">Game {at}<" in scene.markup() for at in range(len(states)))
    plain, ringed = (gomoku_gallery({"": Drop()}, rings).markup() for rings in ({}, {"": ["3"]}))
    assert ringed.count("<rect") == plain.count("<rect") + 1


def test_in_ipython_a_plain_position_is_a_picture_and_nothing_else_changes():
    code = """
import sys
from unittest.mock import Mock
from IPython.core.interactiveshell import InteractiveShell
shown = InteractiveShell.instance().display_formatter.format
from tests.games import Pile
print("matplotlib" in sys.modules)
class Drawn(Pile):
    def _repr_html_(self): return "<p>"
class Unfinished(Pile):
    def __str__(self): return self.missing
class Image:
    def _repr_png_(self): return b"png"
for thing in (Pile(3), Pile, 3, Mock(), Drawn(3), Unfinished(3), Image()):
    print(*sorted(set(shown(thing)[0]) - {"text/plain"}), end=";")
"""
    assert run_python(code) == "False\nimage/png text/html;;;;text/html;;image/png;"


@pytest.mark.parametrize("game", ["tictactoe", "einstein", "renju", Gomoku.start(5), Drop(), Pig()])
def test_a_board_is_saved_as_an_example_game_until_a_move_is_made(game):
    panel, again = (play(game, "person", "person", records=False) for _ in range(2))
    words = panel._still().description
    assert words.startswith("An example game.") and words == again._still().description
    assert not words.endswith(panel._host.board.describe(panel.state))
    send(panel, "ready")
    send(panel, "move", move=panel.state.legal_moves()[0])
    assert panel._still().description.endswith(f"play. {panel._host.board.describe(panel.state)}")


def test_a_puzzle_is_saved_as_it_was_set():
    assert play(TicTacToe.from_text("XX./OO./..."))._still().description.endswith("XX./OO./...")
