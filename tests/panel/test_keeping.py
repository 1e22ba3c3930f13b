"""A board changes no game that it loads, and loses none that is played on it."""

from dataclasses import replace

import pytest

from mcsim import Einstein, Gomoku, TicTacToe, match, play, read_games
from mcsim.core.record import Record, Verdict
from mcsim.records.formats import decode_games, encode_games
from tests.panel.own_games import Drop, Pig
from tests.panel.panels import send, settle

RESIGNED = replace(
    Record.replay(Gomoku.start(20), ["j10", "k11", "j11"], ("Ash", "Birch")),
    verdict=Verdict(1.0, "resignation"),
)
RACE = Einstein.from_text("R:C3-1 B:A1-1")


def load(panel, records, file):
    send(panel, "load", [encode_games(records, file)], file=file)
    return settle(panel)


def saved(panel):
    file, content = panel._host.saved()
    return decode_games(content, file)


def test_a_resigned_game_waits_with_its_players_result_and_rules_and_saves_as_it_came():
    panel = play("renju")
    shown = load(panel, [RESIGNED], "a.json")
    assert shown["status"] == "Black wins off the board." and "resignation" in shown["legend"]
    assert [title for title, _ in shown["chosen"]] == ["Ash (in the file)", "Birch (in the file)"]
    assert shown["rules"] == "Freestyle gomoku, 20 × 20" and shown["running"] is None
    assert "New game goes back to Renju, 15 × 15" in shown["notice"]
    send(panel, "seat", side=1, kind="Person")
    send(panel, "click", square=0)
    assert panel.record == RESIGNED
    assert panel._host.saved() == ("a.json", encode_games([RESIGNED], "a.json"))
    send(panel, "new")
    assert panel.shown["notice"] == "Back to this board's own game: Renju, 15 × 15."
    assert panel.state == Gomoku.start(rules="renju")


def test_an_unfinished_game_is_not_even_rolled_for_until_it_is_played_on(tmp_path):
    record = Record.replay(RACE, ["1", "R1,D3"], ("Ash", "Birch"))
    panel = play("einstein", "person", "random", records=tmp_path)
    assert load(panel, [record], "a.txt")["paused"] and panel.record == record
    assert not list(tmp_path.iterdir())
    send(panel, "pause", paused=False)
    settle(panel)
    assert len(panel.record.moves) == 5 and panel.record.players == ("Ash", "random")
    assert read_games(*tmp_path.iterdir()) == [panel.record]


def test_a_files_games_are_chosen_by_their_players_until_a_new_game():
    other = Record.replay(Gomoku.start(), ["h8"], ("Cedar", ""))
    panel = play("gomoku")
    load(panel, [other, RESIGNED], "a.json")
    assert panel.games == [
        "1. Cedar against unnamed: unfinished",
        "2. Ash against Birch: Black won",
    ]
    send(panel, "open", number=2)
    assert saved(panel) == [RESIGNED]
    send(panel, "new")
    assert panel.games == [] and panel.shown["library"] == [0, 0]


def test_the_menu_follows_a_loaded_game():
    panel = play("tictactoe")
    shown = load(panel, [Record.replay(TicTacToe.start(4), ["a1"])], "a.json")
    assert "Minimax" not in dict(shown["menu"])


@pytest.mark.parametrize(
    ("file", "data", "words"),
    [
        ("a.json", b'{"games": [}', "line 1: the file is damaged or incomplete here."),
        ("a.png", b"picture", "files whose names end in .json"),
        ("a.json", encode_games([Record.replay(Pig(), [])], "a.json"), "this board cannot set up."),
        ("a.json", encode_games([RESIGNED], "a.json"), "holds no game of Drop."),
    ],
)
def test_a_file_is_refused_in_plain_words(file, data, words):
    panel = play(Drop(), "person", "person")
    send(panel, "load", [data], file=file)
    assert words in panel.shown["notice"] and panel.shown["aboutFile"]


def move(panel, name):
    send(panel, "move", move=panel.state.parse(name))


def test_a_variation_gets_a_new_file_and_the_finished_game_keeps_its_own(tmp_path):
    panel = play(RACE, "person", "person", records=tmp_path)
    for name in ("R1,D2", "B1,A2", "R1,E1"):
        move(panel, name)
    finished = panel.record
    send(panel, "undo")
    assert read_games(*tmp_path.iterdir()) == [finished] and finished.final.is_over()
    move(panel, "R1,E2")
    move(panel, "B1,A3")
    second = panel.record
    send(panel, "show", at=1)
    send(panel, "branch")
    move(panel, "R1,D3")
    games = [read_games(path)[0] for path in tmp_path.iterdir()]
    assert len(games) == 3 and all(game in games for game in (finished, second, panel.record))


def test_a_change_of_player_shows_in_the_record_once_the_new_one_has_moved():
    panel = play("tictactoe", "person", "person")
    for square in (0, 1):
        send(panel, "click", square=square)
    send(panel, "seat", side=1, kind="Random")
    assert panel.record.players == ("person", "person")
    send(panel, "click", square=4)
    settle(panel)
    assert saved(panel)[0].players == ("person", "person, then random from move 4")


def test_a_wrong_roll_for_the_computer_can_be_taken_back():
    panel = play(RACE, "random", "person", records=False)
    send(panel, "dice", by_hand=True)
    send(panel, "new")
    send(panel, "roll", face=2)
    assert len(settle(panel)["moves"]) == 1
    send(panel, "unroll")
    assert panel.record.moves == [] and panel.shown["status"].startswith("Roll for Red")
    send(panel, "roll", face=5)
    settle(panel)
    assert panel.record.moves[::2] == ["5"]


def test_a_hint_holds_a_game_between_two_programs():
    panel = play("tictactoe", "random", "random")
    send(panel, "pause", paused=False)
    send(panel, "hint")
    shown = settle(panel)
    assert shown["legend"].startswith("Hint: ") and shown["paused"] and shown["canPause"]


def test_a_board_that_leaves_the_page_stops_playing():
    panel = play("tictactoe", "flat:playouts=99999999999", "random")
    send(panel, "pause", paused=False)
    assert panel.shown["thinking"]
    send(panel, "leave")
    assert not panel.shown["thinking"] and panel.shown["paused"]


def test_a_game_from_a_match_loads_onto_its_own_board():
    records = match(Pig(), "random", "random", games=2, seed=1).records
    panel = play(Pig())
    assert load(panel, records, "pig.json")["library"] == [1, 2] and panel.record == records[0]


def begun(*names, **options):
    panel = play("tictactoe", "person", "person", **options)
    for name in names:
        move(panel, name)
    return panel


@pytest.mark.parametrize(
    "taps",
    [
        [("new", {})],
        [("new", {}), ("new", {})],
        [("new", {}), ("seat", {"side": 1, "kind": "Random"})],
        [("load", {"file": "a.json"})],
        [("load", {"file": "a.json"}), ("open", {"number": 2}), ("new", {})],
        [("show", {"at": 1}), ("branch", {})],
    ],
    ids=lambda taps: ", ".join(name for name, _ in taps),
)
def test_a_game_that_has_left_the_board_comes_back_with_its_players_and_clocks(taps):
    panel = begun("b2", "a1", "c3")
    record, before = panel.record, panel.shown
    other = encode_games([Record.replay(TicTacToe.start(4), ["a1"])] * 2, "a.json")
    assert not before["canGoBack"]
    for name, details in taps:
        send(panel, name, [other], **details)
    assert panel.record != record and panel.shown["canGoBack"]
    send(panel, "previous")
    assert panel.record == record and panel.shown["clocks"][0] == before["clocks"][0] > 0
    assert all(panel.shown[key] == before[key] for key in ("chosen", "status", "picture"))
    move(panel, "a3")
    assert saved(panel)[0].moves == ["b2", "a1", "c3", "a3"]


def test_previous_game_goes_through_them_all_and_each_keeps_its_file(tmp_path):
    panel = begun("a1", records=tmp_path)
    for name in ("a2", "a3"):
        send(panel, "new")
        assert "Previous game" in panel.shown["notice"]
        move(panel, name)
    for name in ("a2", "a1", "a3"):
        send(panel, "previous")
        assert panel.record.moves == [name]
        move(panel, "c1")
    games = sorted(read_games(path)[0].moves for path in tmp_path.iterdir())
    assert games == [["a1", "c1"], ["a2", "c1"], ["a3", "c1"]]


def test_a_refused_file_leaves_no_second_copy_of_the_game():
    panel = begun("b2")
    send(panel, "load", [b"{]"], file="a.json")
    assert panel.record.moves == ["b2"] and not panel.shown["canGoBack"]


def test_a_game_that_comes_back_has_the_same_dice():
    panel = play(RACE, "person", "person", records=False, seed=1)
    move(panel, "R1,D3")
    record = panel.record
    for name in ("new", "previous", "undo"):
        send(panel, name)
    move(panel, "R1,D3")
    assert panel.record == record


def test_a_preset_opening_stays_preset_until_it_is_taken_back():
    panel = begun()
    load(panel, [replace(Record.replay(TicTacToe.start(), ["a1", "a2"]), opening=2)], "a.json")
    move(panel, "b2")
    assert panel.record.opening == 2
    for _ in range(2):
        send(panel, "undo")
    assert panel.record.opening == 1


def test_a_board_that_is_closed_stops_and_is_not_drawn_again():
    panel = play("tictactoe", "flat:playouts=99999999999", "random")
    send(panel, "pause", paused=False)
    shown = panel.shown
    panel.close()
    assert panel._host.thinker.question is None and panel.shown is shown
