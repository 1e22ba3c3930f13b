"""Games that are outside the rules of the package are refused at every way in."""

import copy
from collections import defaultdict
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
import pytest

from mcsim import CHANCE, agent, env, match, play, review, solve
from mcsim.core.record import Record
from mcsim.search.mcts import Tree
from mcsim.zero.training import Trainer
from tests.games import Pile

AGENTS = ["flat:playouts=5", "uct:sims=200", "minimax", "alphabeta", "expert"]
SEARCHES = {
    name: lambda state, name=name: agent(name)(state, np.random.default_rng(0)) for name in AGENTS
} | {
    "solve": solve,
    "Tree": Tree,
    "review": lambda state: review(Record(state, [], state)),
}
DOORS = SEARCHES | {
    "random": lambda state: agent("random")(state, np.random.default_rng(0)),
    "match": lambda state: match(state, "random", "random", games=2),
    "board": play,
    "env": env,
    "Trainer": Trainer,
}


class Box:
    def __init__(self, left):
        self.left = left

    def __getitem__(self, _):
        return self.left

    def __setitem__(self, _, left):
        self.left = left


def nim(held, copied, slips_at=range(99)):
    """Nim with its counters at `held[0][0]`. From the piles in `slips_at`, `play` uses `copied`."""

    class Nim:
        def __init__(self, held, turn=0):
            self.held, self.turn = held, turn

        left = property(lambda self: int(self.held[0][0]))
        player, legal_moves = Pile.player, Pile.legal_moves
        is_over, score = Pile.is_over, Pile.score

        def play(self, move):
            held = (copied if self.left in slips_at else copy.deepcopy)(self.held)
            held[0][0] -= move
            return Nim(held, 1 - self.turn)

    return Nim(held)


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("inner", [[9], np.array([9]), {0: 9}, Box(9), bytearray([9])], ids=type)
def test_a_shallow_copy_is_caught_and_the_start_is_left_whole(door, inner):
    start = nim([inner], list.copy)
    with pytest.raises(ValueError, match=r"Nim\.play changed the position that it was called on"):
        DOORS[door](start)
    assert start.left == 9


@pytest.mark.parametrize("door", ["solve", "match", *AGENTS])
def test_a_slip_that_the_first_random_games_missed_is_caught_later(door):
    tried = nim([[5]], list.copy, slips_at=[8, 7, 6])
    assert solve(tried) == 1
    with pytest.raises(ValueError, match="changed the position"):
        DOORS[door](type(tried)([[9]]))


def test_a_named_tuple_may_hold_a_list_and_a_game_may_have_its_own_after():
    class Listed(NamedTuple):
        pile: list
        turn: int = 0
        left = property(lambda self: self.pile[0])
        player, legal_moves = Pile.player, Pile.legal_moves
        is_over, score = Pile.is_over, Pile.score

        def play(self, move):
            return Listed([self.left - move], 1 - self.turn)

        def after(self, move):
            self.pile[0] -= move
            return Listed(self.pile, 1 - self.turn)

    with pytest.raises(ValueError, match=r"Listed\.after changed the position"):
        solve(Listed([9]))


def test_remembering_an_answer_is_no_change():
    nobody = object()

    class Careful(Pile):
        def __init__(self, left, turn=0):
            self.left, self.turn, self.moves, self.winner = left, turn, None, nobody
            self.seen, self.box = defaultdict(int), Box(self)

        def legal_moves(self):
            self.moves = self.moves or list(super().legal_moves())
            return self.moves

        @cached_property
        def other(self):
            return 1 - self.turn

        def play(self, move):
            assert move in self.legal_moves() and self.winner is nobody and not self.seen[move]
            return Careful(self.left - move, self.other)

    assert [solve(Careful(left)) for left in (8, 9)] == [0, 1]
    assert SEARCHES["uct:sims=200"](Careful(6)) == 2


def for_players(count, score):
    class Counters(NamedTuple):
        left: int = 9
        turn: int = 0
        player, legal_moves, is_over = Pile.player, Pile.legal_moves, Pile.is_over

        def play(self, move):
            return Counters(self.left - move, (self.turn + 1) % count)

        def score(self, player):
            return score(self, player)

    return Counters


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize(
    ("count", "score", "words"),
    [
        (1, lambda state, player: 1, "has one player"),
        (1, lambda state, player: 1 - player, "has one player"),
        (3, lambda state, player: int((player + 1) % 3 == state.turn), "has 3 players"),
    ],
)
def test_one_or_three_players_are_told_so(door, count, score, words):
    with pytest.raises(ValueError, match=f"{words}.*games for two players"):
        DOORS[door](for_players(count, score)())


def test_a_last_move_is_not_taken_for_a_game_of_one_player():
    assert solve(for_players(2, Pile.score)(left=1)) == 1


def kuhn_poker(open_cards=False):
    deals = list(permutations(range(3), 2))

    class Kuhn(NamedTuple):
        cards: tuple = ()
        bets: str = ""

        def player(self):
            return len(self.bets) % 2 if self.cards else CHANCE

        def legal_moves(self):
            return [0, 1] if self.cards else list(range(6))

        def play(self, move):
            return Kuhn(self.cards, self.bets + "pb"[move]) if self.cards else Kuhn(deals[move])

        def is_over(self):
            return self.bets in ("pp", "bp", "bb", "pbp", "pbb")

        def score(self, player):
            shown = (1 if self.bets == "pp" else 2) * (1 if self.cards[0] > self.cards[1] else -1)
            return 0.5 + {"bp": 1, "pbp": -1}.get(self.bets, shown) * (1 - 2 * player) / 4

        def observe(self, player):
            cards = [c * (open_cards or p == player) for p, c in enumerate(self.cards or (9, 9))]
            return cards + [ord(bet) for bet in self.bets.ljust(3)]

    return Kuhn


@pytest.mark.parametrize("search", SEARCHES)
def test_searches_refuse_hidden_cards_even_if_they_first_see_the_game_after_the_deal(search):
    with pytest.raises(ValueError, match=r"Kuhn has hidden information.*would peek"):
        SEARCHES[search](kuhn_poker()(cards=(0, 1)))


def test_hidden_cards_are_for_env_match_and_agents_of_ones_own():
    start = kuhn_poker()()
    result = match(
        start, lambda state, rng: int(state.observe(state.player())[0] > 0), "random", 20
    )
    assert all(record.final.is_over() for record in result.records)
    table = env(start)
    table.reset(seed=1)
    assert table.observe("player_1")["observation"][0] == 0
    for search in (Trainer, lambda start: match(start, "uct", "random")):
        with pytest.raises(ValueError, match="hidden information"):
            search(start)


def test_cards_on_the_table_can_be_searched():
    assert solve(kuhn_poker(open_cards=True)()) == pytest.approx(0.5)


class Loaded(NamedTuple):
    """Player 0 wins on an even face. `observe` leaves out which one, which changes nothing."""

    face: int = 0
    turn: int = 0

    def player(self):
        return self.turn if self.face else CHANCE

    def legal_moves(self):
        return [0] if self.face else [1, 2, 2, 4]

    def play(self, move):
        return Loaded(self.face, self.turn + 1) if self.face else Loaded(move)

    def is_over(self):
        return self.turn == 2

    def score(self, player):
        return int(self.face % 2 == player)

    def observe(self, player):
        return [self.face % 2, self.turn]


def test_an_outcome_that_is_listed_twice_is_twice_as_likely(rng):
    tree = Tree(Loaded())
    tree.grow(4000, rng)
    assert solve(Loaded()) == 0.75 and tree.average() == pytest.approx(0.75, abs=0.04)
    assert review(Record.replay(Loaded(), ["1", "0", "0"]), 9).chances[0] == 0.75
    records = match(Loaded(), "random", "random", games=2000, seed=1).records
    assert np.mean([each.moves[0] == "2" for each in records]) == pytest.approx(0.5, abs=0.07)
