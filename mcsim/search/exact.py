"""Runs the searches of `perfect`, and refuses a position that is too large for them."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from mcsim.core.abilities import Counted, can
from mcsim.core.game import Game, searchable, unwrapped
from mcsim.search import perfect
from mcsim.search.forced import ForcedWin
from mcsim.search.metering import Metered, table_for

# How many positions a search may visit. A remembered position costs about ten times as long as one
# that is only visited, and about 100 bytes. Plain Python is some fifty times slower again.
COMPILED, PLAIN, REMEMBERED = 150_000_000, 5_000_000, 2_000_000
GLANCE = 200_000  # For a position that is known to be far too large.
FIRST_TURN, FIRST_TURN_PLAIN = 100_000, 2_000  # What `solve` gives each of its searches at first.


class TooLargeError(ValueError):
    """The position has too many continuations, or too long ones, to be solved exactly."""


class Found(NamedTuple):
    """Player 0's score under best play, and the positions that were visited to find it."""

    value: float
    visited: int


def run_minimax(state: Game) -> Found:
    """The value of `state` by plain minimax."""
    return _run("minimax", perfect.minimax, state, ())


def run_alphabeta(state: Game, depth: int | None = None) -> Found:
    """The value of `state` by alpha-beta: to the end of the game, or `depth` moves ahead."""
    if depth is None:
        return _run("alphabeta", perfect.alphabeta, state, (0.0, 1.0))
    return _run("alphabeta", perfect.alphabeta_to_depth, state, (0.0, 1.0, int(depth)))


class Solver:
    """Exact values of positions of one game. It shares what it remembers between them."""

    def __init__(self, state: Game, any_position: bool = False) -> None:
        """It is for the positions just after `state`, or for `any_position` of the same game."""
        state = searchable(state)
        self.search = Metered(perfect.expectimax, state)
        self._arguments = 0.0, 1.0, table_for(state)
        # If hopelessly many positions lie ahead, only a win close at hand could save the search.
        game = unwrapped(state)
        is_hopeless = can(game, Counted) and game.positions_ahead() >= 100 * REMEMBERED
        self._allowance = self._left = GLANCE if is_hopeless and not any_position else REMEMBERED
        self.is_spent = False  # Whether more visits or time would be of no use.
        self.search.run(state, self._arguments, 0)  # Compile before any clock starts.

    def value(self, state: Game, deadline: float = math.inf, visits: int = REMEMBERED) -> float:
        """Player 0's expected score under best play, or a TooLargeError."""
        state, visits = searchable(state), min(visits, self._left)
        value, visited, stop = self.search.run(state, self._arguments, visits, deadline)
        self._left -= visited
        self.is_spent = self._left <= 0 or stop == perfect.TOO_DEEP
        if stop:
            raise _too_large("solve", stop, self._allowance)
        return float(value)


def solve(state: Game) -> float:
    """The exact expected score of player 0 under best play by both.

    Raises a ValueError if neither player has a short forced win, and the game is too large to
    search to its end: over two million positions, or over 900 moves, as where a position repeats.
    """
    solver, forced = Solver(state), None
    visits = FIRST_TURN_PLAIN if solver.search.is_plain else FIRST_TURN
    # Nobody knows which of the two searches will be the quicker, so they take ever longer turns.
    while True:
        if not solver.is_spent:
            try:
                return solver.value(state, visits=visits)
            except TooLargeError as error:
                refusal = error
        forced = forced or ForcedWin(state)
        if (winner := forced.winner(visits)) is not None:
            return 1.0 - winner
        if solver.is_spent and forced.is_spent:
            raise refusal
        visits *= 4


def _run(name: str, search: Callable[..., float], state: Game, arguments: tuple[Any, ...]) -> Found:
    state = searchable(state)
    metered = Metered(search, state)
    allowance = PLAIN if metered.is_plain else COMPILED
    value, visited, stop = metered.run(state, arguments, allowance)
    if stop:
        raise _too_large(name, stop, allowance)
    return Found(float(value), visited)


def _too_large(name: str, stop: int, allowance: int) -> TooLargeError:
    why = {
        perfect.OUT_OF_TIME: "ran out of time",
        perfect.OUT_OF_VISITS: f"gave up after {allowance:,} positions",
        perfect.TOO_DEEP: "found play going on for hundreds of moves, or repeating a position",
    }[stop]
    return TooLargeError(
        f"this position is too large for {name}, which {why}; use a smaller board or a later "
        "position, or an agent such as uct or expert"
    )
