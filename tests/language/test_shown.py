"""Using boards, widgets and checks in Chinese, and finding no English in what they show."""

import html
import re
import time
from dataclasses import replace

import numpy as np
import pytest

from mcsim import Einstein, Gomoku, TicTacToe, play, read_games, set_language
from mcsim.core.record import Record, Verdict
from mcsim.exercises import workbook as workbooks
from mcsim.language import documents
from mcsim.language.catalogues import FOLDER
from mcsim.language.messages import looked_up, translated
from mcsim.panel.treesearch import TreeSearch
from mcsim.records.formats import encode_games
from mcsim.start.exercises import workbook
from mcsim.tictactoe import view
from tests.panel.own_games import Drop, Pawns, Pig
from tests.panel.panels import send, settle

# Code, files, and the names that the games of these tests give to themselves and their moves.
NOT_PROSE = re.compile(
    r"`[^`]*`|\"\w+\"|\S*\.[a-z]+\b|\w+_\w+|\b(Drop|Pawns|Pig|roll|hold|Zero|mcsim-games)\b"
)
FOUL = Gomoku.from_stones(["g8", "f8", "h7", "h6"], ["a1", "a3", "a5", "a7"], rules="renju")


@pytest.fixture(autouse=True)
def chinese():
    set_language("zh")
    yield
    set_language("en")


def english(texts, *allowed):
    """The texts that have an English word, other than those `allowed`."""
    words = {text: re.findall(r"[A-Za-z][a-z]+", NOT_PROSE.sub("", text)) for text in texts}
    return sorted(text for text in words if set(words[text]) - set(allowed))


def texts_of(shown):
    """All that a board's report has to say, in its pictures and to a screen reader too."""
    texts = [shown[key] for key in ("title", "status", "rules", "notice", "legend", "written")]
    texts += [*shown["sides"], *shown["names"].values(), shown["outlook"]["text"]]
    texts += shown["grid"]["labels"] if shown["grid"] else []
    pictures = [shown["picture"]] if shown["grid"] else []
    pictures += [each["picture"] for each in shown["companions"] if each]
    if review := shown["review"]:
        texts += [review["summary"], *(words for _, words in review["mistakes"])]
        pictures.append(review["graph"])
    return [*texts, *map(html.unescape, re.findall(r">([^<]+)</text>", "".join(pictures)))]


def watched(*arguments, **options):
    """A board, and a set that collects whatever it shows."""
    panel = play(*arguments, **{"seed": 1, "records": False} | options)
    seen = set(texts_of(panel.shown))
    panel.observe(lambda change: seen.update(texts_of(change["new"])), "shown")
    return panel, seen


def play_out(panel):
    """Click anywhere, which is mostly refused, and then make a legal move; until the end."""
    rng = np.random.default_rng(1)
    while not panel.state.is_over():
        for _ in range(3 if panel.shown["grid"] else 0):
            send(panel, "click", square=int(rng.integers(len(panel.shown["grid"]["labels"]))))
        if not panel.state.is_over():
            send(panel, "move", move=int(rng.choice(list(panel.state.legal_moves()))))


@pytest.mark.parametrize("game", ["einstein", "connect4", Gomoku.start(6), Drop(), Pawns(), Pig()])
def test_a_game_from_its_set_up_to_its_end(game, tmp_path):
    panel, seen = watched(game, "person", "person", records=tmp_path)
    for name in ("undo", "previous", "first", "ready"):
        send(panel, name)
    play_out(panel)
    send(panel, "move", move=0)
    send(panel, "step", by=-1)
    send(panel, "move", move=0)
    for name in ("branch", "undo", "unroll", "new", "ready"):
        send(panel, name)
    send(panel, "dice", by_hand=True)
    assert len(seen) > 15 and english(seen) == []
    paths, start = list(tmp_path.iterdir()), None if isinstance(game, str) else game
    records = [record for path in paths for record in read_games(path, start=start)]
    assert {record.players for record in records} == {("person", "person")}
    assert all(path.name.isascii() for path in paths)


@pytest.mark.parametrize("start", [TicTacToe.start(), Einstein.from_text("R:C3-1;B4-4 B:D2-1")])
def test_hints_the_computers_moves_and_a_review(start):
    panel, seen = watched(start, "person", "flat:playouts=10")
    send(panel, "hint")
    settle(panel)
    while not panel.state.is_over():
        send(panel, "move", move=int(min(panel.state.legal_moves())))
        settle(panel)
    send(panel, "review")
    while panel.shown["review"]["running"]:
        time.sleep(0.01)
    for at in range(panel.shown["last"]):
        send(panel, "show", at=at)
    assert english(seen) == []


def test_a_foul_and_the_learner_beside_the_gomoku_board():
    panel, seen = watched(FOUL, "person", "linear")
    for label in ("Explain each move", "Learn from my games", "Reset weights"):
        send(panel, "press", side=1, label=label)
    for name in ("h8", "a1", "k11", "k11"):
        send(panel, "click", square=FOUL.parse(name), finger=True)
    settle(panel)
    assert english(seen, "centre", "bias") == []


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.xyz", "h8"),
        ("a.json", '{"format": '),
        ("a.json", "{}"),
        ("a.sgf", "(;GM[4];B[hh];W[hh])"),
        ("a.sgf", "(;GM[4];B[hh]"),
        ("a.sgf", "(;GM[3])"),
        ("a.sgf", "(;GM[4]RE[?!];B[hh];W[ii])(;GM[4]RE[W+T])"),
        ("a.txt", "h8 h9 z99"),
    ],
)
def test_what_is_said_of_a_faulty_file(file, content):
    panel, seen = watched("renju", "person", "person")
    send(panel, "load", [content.encode()], file=file)
    assert file in panel.shown["notice"] and english([*seen, *panel.games], "hh", "mcsim") == []


def test_names_of_the_users_own_are_not_translated():
    record = Record.replay(TicTacToe.start(), ["a1"], ("Expert", "depth 4"))
    record, file = replace(record, verdict=Verdict(1.0, "chapter 2")), "chapter 3.json"
    panel = play("tictactoe", "person", "person", agents={"Hint 2": lambda state, rng: 0})
    send(panel, "load", [encode_games([record, record], file)], file=file)
    shown = panel.shown
    assert file in shown["notice"] and "chapter 2" in shown["legend"]
    assert shown["names"]["Hint 2"] == "Hint 2" and shown["names"]["Expert"] != "Expert"
    assert shown["names"][shown["chosen"][0][0]].startswith("Expert")
    assert "Expert" in panel.games[0] and "depth 4" in panel.games[0]


def test_no_entry_for_a_single_word_changes_a_name_in_a_script():
    def checked(text):
        assert looked_up(text) == text or re.match(r"[A-Z]|\S+ ", text), text
        return text

    for path in FOLDER.parent.glob("*/web/*.js"):
        documents.javascript(path.read_text("utf-8"), checked)


def pruning(state, alpha=0.0, beta=1.0):
    if state.is_over():
        return state.score(0)
    for move in state.legal_moves():
        value = pruning(state.play(move), alpha, beta)
        alpha, beta = (alpha, min(beta, value)) if state.player() else (max(alpha, value), beta)
        if alpha >= beta:
            break
    return beta if state.player() else alpha


def test_the_captions_of_the_two_steppers():
    steps = view.stepper(pruning, TicTacToe.from_text("XOX/.OO/.X.")).steps
    captions = [translated(step.caption) for step in steps]
    search = TreeSearch(Einstein.from_text("R:C3-1 B:D2-1").play(1))
    for _ in range(60):
        captions.append(translated(search.draw()[1]))
        search.advance()
    assert english(captions, "alpha", "beta") == []


def test_a_workbooks_replies(monkeypatch):
    shown = []
    monkeypatch.setattr(workbooks, "display", lambda reply: shown.append(reply.text))
    monkeypatch.setattr(workbook, "_passed", {})
    scope = {"__name__": "__main__", "np": np}
    for body in ("...", "pass; 1", "7", "1 // 0", "rolls[rolls] and 1", "np.sum(rolls == 6)"):
        exec(
            f"def count_sixes(rolls):\n    return {body}".replace("return pass; 1", "x = 1"), scope
        )
        workbook.check(scope["count_sixes"])
    workbook.yours(*(each.name for each in workbook.exercises))
    workbook.hint("count_sixes")
    errors = "Zero Division Error integer division or modulo by zero Index Python True False"
    assert len(shown) == 8 and english(shown, *errors.split()) == []


def test_the_place_of_a_syntax_error_is_not_taken_for_a_place_in_a_file_of_games():
    error = "SyntaxError: expected ':' (123.py, line 1)"
    shown = translated(f"Cell 12 raised {error}")
    assert shown.endswith(error) and "Cell" not in shown
