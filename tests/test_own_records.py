"""A learner's game in a file."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcsim import match, read_games, write_games
from mcsim.core.abilities import as_text
from tests.games import Pig, Pile, Race


class Plain:
    """Nim with neither a repr nor equality, and a field where a method could be."""

    def __init__(self, left, turn=0):
        self.left, self.turn, self.name = left, turn, "Nim"

    def play(self, move):
        return type(self)(self.left - move, 1 - self.turn)

    player, legal_moves, is_over, score = Pile.player, Pile.legal_moves, Pile.is_over, Pile.score


class Worded(Plain):
    def __init__(self, left, turn=0):
        self.left, self.turn = left, turn

    def name(self, move):
        return f'take "{move}" 个'

    def to_text(self):
        return f"{self.left} {self.turn}"

    @classmethod
    def from_text(cls, text):
        return cls(*map(int, text.split()))


def saved(start, folder, seed=1):
    records = match(start, "random", "random", games=4, seed=seed).records
    write_games(records, folder / "mine.json")
    return records, folder / "mine.json"


def facts(records):
    return [(as_text(r.start), r.moves, as_text(r.final), r.players, r.score(0)) for r in records]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    start=st.sampled_from([Pig(), Race(), Pile(9), Plain(9), Worded(9), [Plain(5), Plain(6, 1)]]),
    seed=st.integers(0, 2**32),
)
def test_its_games_come_back_as_they_were(start, seed, tmp_path_factory):
    records, path = saved(start, tmp_path_factory.mktemp("own"), seed)
    assert facts(read_games(path, start=start)) == facts(records)
    assert " at 0x" not in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (None, r"'Plain' is a game of your own.*start=MyGame\(\)"),
        (Plain, "is a class; pass a position"),
        (Pile(9), "start= holds no position of that class"),
        (Plain(8), r"starts from .*left=9"),
    ],
)
def test_the_wrong_start_is_refused(start, words, tmp_path):
    with pytest.raises(ValueError, match=f"line 2, game 1: .*{words}"):
        read_games(saved(Plain(9), tmp_path)[1], start=start)


def test_a_class_that_reads_its_own_text_needs_no_particular_start(tmp_path):
    records, path = saved(Worded(9), tmp_path)
    assert facts(read_games(path, start=Worded(2))) == facts(records)


def test_an_illegal_move_is_named_though_the_games_play_checks_nothing(tmp_path):
    path = saved(Plain(9), tmp_path)[1]
    path.write_text(path.read_text().replace('"moves": [', '"moves": ["7", '))
    with pytest.raises(ValueError, match="move 1: '7' is not among the legal moves: 1, 2, 3"):
        read_games(path, start=Plain(9))


def test_a_learners_class_may_share_its_name_with_a_shipped_game(tmp_path):
    start = type("TicTacToe", (Plain,), {})(9)
    records, path = saved(start, tmp_path)
    assert facts(read_games(path, start=start)) == facts(records)


class Heap:
    __slots__ = ("counters", "owner", "words")

    def __init__(self, counters, owner):
        self.counters, self.owner, self.words = counters, owner, set("abcdefgh")


class Nested(Plain):
    """Its counters are inside a dict, a list and an object, which points back at it."""

    def __init__(self, left, turn=0):
        self.heaps, self.turn, self.rule = {"only": [Heap(left, self)]}, turn, lambda: 0

    left = property(lambda self: self.heaps["only"][0].counters)


class NestedWithRepr(Nested):
    def __repr__(self):
        return f"Nim({self.heaps}, {self.turn})"


@pytest.mark.parametrize("kind", [Nested, NestedWithRepr])
def test_a_position_that_holds_other_objects_is_saved_and_told_from_others(kind, tmp_path):
    records, path = saved(kind(9), tmp_path)
    assert facts(read_games(path, start=kind(9))) == facts(records)
    assert "{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'}" in path.read_text("utf-8")
    with pytest.raises(ValueError, match=r"starts from .*counters=9"):
        read_games(path, start=kind(8))


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    st.recursive(
        st.integers() | st.text("a{} ") | st.none() | st.frozensets(st.integers(-9, 99)),
        lambda part: st.lists(part) | st.tuples(part) | st.dictionaries(st.integers(), part),
        max_leaves=8,
    )
)
def test_plain_data_is_written_as_python_writes_it(value):
    assert as_text(Pile(value)) == repr(Pile(value))


def test_a_start_in_a_file_is_never_run(tmp_path):
    path, sign = saved(Nested(9), tmp_path)[1], tmp_path / "ran"
    content = json.loads(path.read_text("utf-8"))
    content["games"][0]["start"] = f"open({str(sign)!r}, 'w')"
    path.write_text(json.dumps(content), "utf-8")
    with pytest.raises(ValueError, match="pass that position as start="):
        read_games(path, start=Nested(9))
    assert not sign.exists()


def test_a_preset_opening_is_kept_and_checked(tmp_path):
    records, path = saved(Pile(9), tmp_path)
    write_games([replace(records[0], opening=2)], path)
    assert read_games(path, start=Pile(9))[0].opening == 2
    path.write_text(path.read_text("utf-8").replace('"opening": 2', '"opening": 99'), "utf-8")
    with pytest.raises(ValueError, match='"opening" must be the number of moves that were preset'):
        read_games(path, start=Pile(9))
