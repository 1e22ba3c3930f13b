"""Exact facts about the 3 x 3 game, found by visiting every position, and ways to test a player."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from mcsim.core.estimate import Estimate
from mcsim.core.game import Agent, Game, Rng
from mcsim.tictactoe.rules import TicTacToe

Scoring = Callable[[TicTacToe, TicTacToe], float]
"""What a playout from `start` that finishes in `end` is worth to the mover at `start`."""


@cache
def all_positions() -> tuple[TicTacToe, ...]:
    """Every position that a game can reach, those with fewer marks first."""
    found, level = [], [TicTacToe.start()]
    while level:
        found += level
        level = sorted({state.after(move) for state in level for move in state.legal_moves()})
    return tuple(found)


def unfinished_positions() -> list[TicTacToe]:
    """Every position in which there is a move to make."""
    return [state for state in all_positions() if not state.is_over()]


@cache
def _value(state: TicTacToe) -> float:
    """The same as `solve`, with one table for all the positions that we ask about."""
    if state.is_over():
        return state.score(0)
    choose = max if state.player() == 0 else min
    return choose(_value(state.after(move)) for move in state.legal_moves())


@cache
def best_moves(state: TicTacToe) -> frozenset[int]:
    """The moves that give nothing away. Any other move is a blunder."""
    value = _value(state)
    return frozenset(move for move in state.legal_moves() if _value(state.after(move)) == value)


def blunder_rate(agent: Agent, rng: Rng) -> Estimate:
    """The share of blunders when `agent` moves once in each unfinished position."""
    return Estimate.frequency(
        [agent(state, rng) not in best_moves(state) for state in unfinished_positions()]
    )


def count_nodes(search: Callable[[Any], float], state: Game) -> int:
    """How many positions `search(state)` makes, with the first. It works for any game.

    A search that keeps a table is counted as if its table began empty.
    """
    nodes = 0

    class Counted:
        """Stands in for a position, and passes every question on to it."""

        def __init__(self, inner: Game) -> None:
            nonlocal nodes
            nodes += 1
            self.inner, self.is_over, self.score = inner, inner.is_over, inner.score
            self.player, self.legal_moves = inner.player, inner.legal_moves

        def play(self, move: int) -> "Counted":
            return Counted(self.inner.play(move))

        def __eq__(self, other: object) -> bool:
            # Each count has a class of its own, so an earlier count's positions never match.
            return isinstance(other, Counted) and self.inner == other.inner

        def __hash__(self) -> int:
            return hash(self.inner)

    search(Counted(state))
    return nodes


def random_ending(state: TicTacToe, rng: Rng) -> TicTacToe:
    """The final position of one game played on at random."""
    while not state.is_over():
        moves = state.legal_moves()
        state = state.after(moves[rng.integers(len(moves))])
    return state


@cache
def _orders(state: TicTacToe) -> Counter[TicTacToe]:
    """For each final position, how many orders of the empty squares lead to it from `state`.

    Random play makes all orders equally likely, and whole numbers add far faster than fractions.
    """
    if state.size != 3:
        raise ValueError("only the 3 x 3 board has few enough endings to list")
    if state.is_over():
        return Counter({state: math.factorial(9 - state.placed)})
    orders: Counter[TicTacToe] = Counter()
    for move in state.legal_moves():
        orders.update(_orders(state.after(move)))
    return orders


def endings(state: TicTacToe) -> dict[TicTacToe, Fraction]:
    """The exact probability that random play from `state` finishes in each final position."""
    total = _orders(state).total()
    return {end: Fraction(count, total) for end, count in _orders(state).items()}


def plain_score(start: TicTacToe, end: TicTacToe) -> float:
    """1 for a win, 0.5 for a draw and 0 for a loss."""
    return end.score(start.player())


def textbook_score(start: TicTacToe, end: TicTacToe) -> float:
    """The number of squares, less 1 for each move that does not win; negative for a loss."""
    result = plain_score(start, end)
    moves = end.placed - start.placed
    points = start.size**2 - (moves if result == 0.5 else moves - 1)
    return -points if result == 0 else points


def playout_limits(state: TicTacToe, scoring: Scoring = plain_score) -> dict[int, Fraction]:
    """For each move, the average that its playouts would reach if they went on for ever."""
    limits = {}
    for move in state.legal_moves():
        orders = _orders(state.after(move))
        points = math.fsum(count * scoring(state, end) for end, count in orders.items())
        limits[move] = Fraction(points) / orders.total()
    return limits


class BlindSpots(NamedTuple):
    """Where unlimited playouts must blunder, and where they can if a tie goes the wrong way."""

    certain: list[TicTacToe]
    possible: list[TicTacToe]


def blind_spots(scoring: Scoring = plain_score) -> BlindSpots:
    """The positions in which the move with the best limit under `scoring` is a blunder."""
    spots = BlindSpots([], [])
    for state in unfinished_positions():
        limits = playout_limits(state, scoring)
        highest = max(limits.values())
        favourites = {move for move, limit in limits.items() if limit == highest}
        if not favourites & best_moves(state):
            spots.certain.append(state)
        if favourites - best_moves(state):
            spots.possible.append(state)
    return spots
