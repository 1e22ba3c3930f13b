"""Runs the searches of `perfect` in slices, and refuses a position that is too large for them."""

import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mcsim.core import jit
from mcsim.core.game import Game, searchable
from mcsim.core.recursion import redirected
from mcsim.core.slices import checkpoint
from mcsim.search import perfect


class TooLargeError(ValueError):
    """The position has too many continuations to be solved exactly."""


class Allowance(NamedTuple):
    """How many positions a search may visit in one slice, and in all."""

    slice: int
    total: int


# A remembered position costs about ten times as long as one that is only visited, and about
# 100 bytes. Plain Python is some fifty times slower again, and needs no slices to be interrupted.
COMPILED = Allowance(500_000, 150_000_000)
REMEMBERED = Allowance(40_000, 2_000_000)
GLANCE = Allowance(40_000, 200_000)
PLAIN = Allowance(5_000_000, 5_000_000)


class Found(NamedTuple):
    """Player 0's score under best play, and the positions that were visited to find it."""

    value: float
    visited: int


def run_minimax(state: Game) -> Found:
    """The value of `state` by plain minimax."""
    return _run(perfect.minimax, searchable(state))


def run_alphabeta(state: Game) -> Found:
    """The value of `state` by alpha-beta."""
    return _run(perfect.alphabeta, searchable(state), 0.0, 1.0)


def _run(search: Callable[..., float], state: Game, *bounds: float) -> Found:
    """Give each subtree one slice; where that is not enough, take its top level in Python."""
    fast = jit.compiled(search, state)
    allowance = PLAIN if fast is search else COMPILED
    visited = spent = 0

    def attempt(state: Game, *rest: Any) -> float:
        nonlocal visited, spent
        checkpoint()
        bounds, meter = rest[:-1], np.array([allowance.slice], np.int64)
        value = fast(state, *bounds, meter)
        used = allowance.slice - int(meter[0])
        spent += used
        if spent > allowance.total:
            raise _too_large(search.__name__, allowance)
        if meter[0] >= 0:
            visited += used
            return value
        visited += 1
        return top_level(state, *bounds, np.ones(1, np.int64))

    top_level = redirected(search, attempt)
    return Found(float(attempt(state, *bounds, None)), visited)


class Solver:
    """Exact values of positions of one game. It shares what it remembers between them."""

    def __init__(self, state: Game, seconds: float = math.inf) -> None:
        state = searchable(state)
        self._search = jit.compiled(perfect.expectimax, state)
        try:
            self._table: Any = jit.compiled(perfect.new_table, state)(state)
        except TypeError:  # Positions that cannot be hashed cannot be remembered.
            self._table = None
        # A game may say how many positions lie ahead. If they are hopelessly many, only a win
        # close at hand could save the search, and a few slices are enough to find one.
        ahead = state.positions_ahead() if hasattr(state, "positions_ahead") else 0
        self._allowance = REMEMBERED if ahead < 100 * REMEMBERED.total else GLANCE
        self._slices_left = self._allowance.total / REMEMBERED.slice
        self._deadline = time.perf_counter() + seconds

    def value(self, state: Game) -> float:
        """Player 0's expected score under best play, or a TooLargeError."""
        if self._table is None:
            return run_alphabeta(state).value
        state = searchable(state)
        while self._slices_left > 0:
            checkpoint()
            # Each slice starts from the top again, and the table takes it back to where it was.
            meter = np.array([REMEMBERED.slice], np.int64)
            value = self._search(state, 0.0, 1.0, self._table, meter)
            self._slices_left -= 1 - int(meter[0]) / REMEMBERED.slice
            if meter[0] >= 0:
                return float(value)
            if time.perf_counter() > self._deadline:
                break
        raise _too_large("solve", self._allowance)


def solve(state: Game) -> float:
    """The exact expected score of player 0 under best play by both.

    Raises a ValueError if that takes more than two million positions.
    """
    return Solver(state).value(state)


def _too_large(search: str, allowance: Allowance) -> TooLargeError:
    return TooLargeError(
        f"this position is too large for {search}, which gave up after {allowance.total:,} "
        "positions; use a smaller board or a later position, or an agent such as uct or expert"
    )
