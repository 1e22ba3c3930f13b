"""Runs a recursion of `perfect` until it is done, or is out of positions or of time."""

import contextlib
import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mcsim.core import jit
from mcsim.core.game import Game
from mcsim.core.slices import checkpoint, supervised
from mcsim.search.perfect import METER, OUT_OF_TIME, OUT_OF_VISITS, TOO_DEEP, new_table

# So few positions are done before a thread could pay for itself: with no deadline, and with one.
UNWATCHED, UNWATCHED_IN_HASTE = 20_000, 100


class Outcome(NamedTuple):
    """What a search returned, which means nothing if it has a reason to `stop`, and its cost."""

    value: Any
    visited: int
    stop: int


class _WatchingMeter(dict[str, int]):
    """The meter of a search in plain Python, which can look at the clock itself."""

    def __init__(self, visits: int, deadline: float) -> None:
        super().__init__(visits_left=visits)
        self.deadline = deadline

    def __missing__(self, key: str) -> int:
        """The value of "stop", for as long as nothing has set it."""
        checkpoint()
        if time.perf_counter() >= self.deadline:
            self[key] = OUT_OF_TIME
        return self.get(key, 0)


class Metered:
    """A recursive `search`, in its fastest form for the game of `state`."""

    def __init__(self, search: Callable[..., Any], state: Game) -> None:
        self._search = jit.compiled(search, state)
        self.is_plain = self._search is search

    def run(
        self, state: Game, arguments: tuple[Any, ...], visits: int, deadline: float = math.inf
    ) -> Outcome:
        """Search a `searchable` position, for at most so many `visits` to positions."""
        meter: Any = _WatchingMeter(visits, deadline) if self.is_plain else np.zeros(1, METER)[0]

        def attempt() -> Any:
            try:
                return self._search(state, *arguments, 0, meter)
            except RecursionError:  # The caller had used up some of the calls that Python allows.
                meter["stop"] = TOO_DEEP
                return None

        checkpoint()
        if time.perf_counter() >= deadline:
            return Outcome(None, 0, OUT_OF_TIME)
        # Machine code cannot see the clock. It runs briefly, and then if need be under supervision.
        brief = UNWATCHED if deadline == math.inf else UNWATCHED_IN_HASTE
        meter["visits_left"] = given = visits if self.is_plain else min(brief, visits)
        value = attempt()
        if given < visits and meter["stop"] == OUT_OF_VISITS:
            meter["visits_left"], meter["stop"] = visits, 0
            value, given = supervised(attempt, meter, deadline), visits
        return Outcome(value, given - max(int(meter["visits_left"]), 0), int(meter["stop"]))


class _PlainTable(dict[Any, Any]):
    """The table of a search in plain Python. It leaves out any position that cannot be hashed."""

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return super().get(key, default)
        except TypeError:
            return default

    def __setitem__(self, key: Any, value: Any) -> None:
        with contextlib.suppress(TypeError):
            super().__setitem__(key, value)


def table_for(state: Game) -> Any:
    """A new table in which a search of this game can remember positions."""
    try:
        table = jit.compiled(new_table, state)(state)
    except TypeError:
        table = {}
    return _PlainTable(table) if type(table) is dict else table
