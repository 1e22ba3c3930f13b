"""`@fast`: what it compiles, what it refuses, and that it never runs old code."""

import re
import runpy
from typing import NamedTuple

import numpy as np
import pytest

from mcsim import agent, fast, solve
from mcsim.core import jit
from mcsim.core.jit.twins import twin_of
from mcsim.search.exact import run_minimax
from mcsim.search.mcts import Tree
from tests.core.learners_games import Breakthrough, Hex, Kalah, Othello, Tricks
from tests.core.own_games import Bitboard, Flat, Letters, Nim, Pig, Rows
from tests.games import Pile, run_python

HEAP = """from typing import NamedTuple
from mcsim import fast
MOST = 3
def taken(move):
    return move
@fast
class Heap(NamedTuple):
    left: int = 12
    turn: int = 0
    def player(self):
        return self.turn
    def legal_moves(self):
        return [n for n in range(1, MOST + 1) if n <= self.left]
    def play(self, move):
        return Heap(self.left - taken(move), 1 - self.turn)
    def is_over(self):
        return self.left <= 0
    def score(self, player):
        return player != self.turn
"""


@pytest.mark.parametrize(
    "state",
    [Bitboard(), Flat(), Rows(), Letters(), Nim((3, 4, 5)), Pig()]
    + [game() for game in (Othello, Hex, Kalah, Breakthrough, Tricks)],
    ids=lambda state: type(state).__name__,
)
def test_compiled_and_plain_searches_agree_exactly(state, monkeypatch):
    def results():
        tree, rng = Tree(state), np.random.default_rng(5)
        tree.grow(40, rng)
        return tree.nodes[: tree.size].tolist()

    found = results()
    assert any(game is twin_of(state).kind and s.code for (_, game), s in jit._searches.items())
    monkeypatch.setattr(jit, "compiled", lambda search, state: search)
    assert results() == found


def test_exact_search_takes_a_compiled_game():
    assert [solve(Nim((1, 2, 3))), solve(Nim((3, 4, 5)))] == [0, 1]
    assert solve(Letters()) == 0.5


def heap(folder, *changes):
    """The game HEAP, from a file in which each (old, new) has been replaced."""
    source = HEAP
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    (folder / "heap.py").write_text(source)
    return runpy.run_path(str(folder / "heap.py"))["Heap"]


def with_result(annotation, first, last):
    """The changes for a Heap whose field `result` is `last` only after twelve moves of one."""
    field = f"turn: int = 0\n    moves: int = 0\n    result: {annotation} = {first}"
    play = f"1 - self.turn, self.moves + 1, {last} if self.moves == 11 else {first})"
    score = "return 0.5 if self.moves < 12 else self.result if player == 0 else 1 - self.result"
    return ("turn: int = 0", field), ("1 - self.turn)", play), ("return player != self.turn", score)


def test_a_half_stays_a_half_in_a_float_field_that_starts_whole(tmp_path):
    game = heap(tmp_path, *with_result("float", "1", "0.75"))
    assert run_minimax(game()).value == 0.5
    assert run_minimax(game(1, 1, 11)).value == 0.75


def test_a_rare_half_in_a_whole_field_is_an_error(tmp_path):
    game = heap(tmp_path, *with_result("int", "1", "0.75"))
    with pytest.raises(ValueError, match=r"Heap\.play, for the field result: a fraction"):
        run_minimax(game())


def test_a_rare_overflow_is_an_error_whatever_was_searched_before(tmp_path):
    game = heap(
        tmp_path,
        ("return player != self.turn", "return player == 0 and 1 or 0"),
        ("1 - self.turn", "(1 << self.left) % 1 + 1 - self.turn"),
    )
    for left in (81, 9, 8, 7, 81):
        if left < 63:
            assert solve(game(left)) == 1
            continue
        with pytest.raises(OverflowError, match=r"Heap\.play, at 1 << self\.left: overflow"):
            solve(game(left))


def test_an_edit_that_has_not_been_imported_is_not_compiled(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "heap_rules.py").write_text("def taken(move):\n    return move\n")
    own = "def taken(move):\n    return move"
    game = heap(tmp_path, (own, "import heap_rules\ndef taken(n):\n    return heap_rules.taken(n)"))
    expected = solve(type("Plain", (game,), {})(4))
    (tmp_path / "heap.py").write_text(HEAP.replace("!=", "==").replace("return move", "return 2"))
    (tmp_path / "heap_rules.py").write_text("def taken(move):\n    return 2 * move\n")
    assert solve(game(4)) == expected == 0


def test_a_function_whose_source_is_gone_is_refused(tmp_path):
    game = heap(tmp_path)
    (tmp_path / "more.py").write_text("def taken(move):\n    return move + 0\n")
    game.play.__globals__["taken"] = runpy.run_path(str(tmp_path / "more.py"))["taken"]
    (tmp_path / "more.py").write_text("def taken(move):\n    return move + 1 + 1\n")
    with pytest.raises(ValueError, match=r"(?s)taken, line 1.*has been edited"):
        solve(game())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return move", "return {1: move}[1]", "taken, line 5:\n.*\n.*makes no dicts"),
        (
            "return move",
            "return int(bin(move), 2)",
            r"taken, line 5:\n +return int\(bin.*\nCompiled",
        ),
        ("return move", "return move if move else 'no'", "taken, line 5:\n.*\n.*kind of value"),
        ("return move", "return [n for n in {move}][0]", "taken, line 5:\n.*\n.*sorted"),
        ("return move", "return move + (move is True)", "taken, line 5:\n.*\n.*Write =="),
        (
            "return move",
            "return __import__('random').choice([move])",
            "taken, line 5:\n.*\n.*choice",
        ),
        ("taken(move), 1", "move.conjugate(), 1", "Heap.play, line 15:\n.*\n.*no .conjugate"),
        ("return move", "return move * 2**40 * 2**40 >> 80", r"in taken, at move \* .*: overflow"),
        ("turn: int = 0", "turn: int = 0; board: list = [0]", "field board: .* Use a tuple"),
        ("turn: int = 0", "turn: int = 0; bits: int = 1 << 63", "field bits: .* 64 bits"),
    ],
)
def test_what_cannot_be_compiled_is_named(old, new, words, tmp_path):
    game = heap(tmp_path, (old, new))
    with pytest.raises(ValueError, match=words) as caught:
        Tree(game()).grow(1, np.random.default_rng(1))
    assert len(str(caught.value)) < 500 and not re.search("numba|nopython", str(caught.value))


def test_only_a_named_tuple_can_be_fast():
    with pytest.raises(ValueError, match=r"class MyGame\(NamedTuple\)"):
        fast(Pile)


def test_a_notebook_never_runs_old_code_and_its_game_travels(tmp_path):
    cells = [
        HEAP,
        """
import multiprocessing, numpy as np
from concurrent.futures import ProcessPoolExecutor
from mcsim import match
from mcsim.core import jit
from mcsim.search.playouts import add_playouts
def show():
    totals, plain = np.zeros(9), np.zeros(9)
    jit.compiled(add_playouts, Heap())(Heap(), totals, 0, 300, np.random.default_rng(1))
    add_playouts(searchable(Heap()), plain, 0, 300, np.random.default_rng(1))
    print(all(totals == plain), len(jit._searches))
from mcsim.core.game import searchable
show()""",
        "MOST = 4\nshow()",
        "def taken(move):\n    return 2 * move\nshow()",
        "old = Heap()",
        HEAP.replace("!=", "=="),
        "show()",
        "try: jit.compiled(add_playouts, old)\nexcept ValueError as e: print('again' in str(e))",
        """
with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    there = match(Heap(), "flat:playouts=9", "random", 4, 1, pool, progress=False)
here = match(Heap(), "flat:playouts=9", "random", 4, 1, progress=False)
print([game.moves for game in here.records] == [game.moves for game in there.records])""",
    ]
    code = f"""
from IPython.core.interactiveshell import InteractiveShell
for cell in {cells!r}:
    InteractiveShell.instance().run_cell(cell, store_history=True).raise_error()
"""
    shown = run_python(code, IPYTHONDIR=tmp_path).splitlines()
    assert shown == ["True 1", "True 2", "True 3", "True 4", "True", "True"]


def test_a_compiled_method_may_print(capsys):
    @fast
    class Chatty(NamedTuple):
        left: int = 2

        def player(self):
            return self.left % 2

        def legal_moves(self):
            return [1]

        def play(self, move):
            print("left", self.left)
            return Chatty(self.left - move)

        def is_over(self):
            return self.left == 0

        def score(self, player):
            return 0.5

    agent("flat").warm_up(Chatty())
    capsys.readouterr()
    agent("flat:playouts=3")(Chatty(), np.random.default_rng(1))
    assert capsys.readouterr().out.endswith(3 * "left 2\nleft 1\n")
