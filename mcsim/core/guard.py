"""Catches a `play` that changes the position it was called on."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np

from mcsim.core.contents import is_frozen, snapshot


class ChangedPositionError(ValueError):
    """A game's `play` has changed a position, so no answer about that game can be trusted."""

    @classmethod
    def by(cls, state: Any, method: str) -> Self:
        """The error for the class of `state`, with the usual cause."""
        return cls(
            f"{type(state).__name__}.{method} changed the position that it was called on. It must "
            "return a new position and leave the old one as it was, so copy whatever it changes. "
            "A list's .copy() shares the rows inside it: write [row.copy() for row in rows], or "
            "use copy.deepcopy"
        )


def play_safely(state: Any, move: int) -> Any:
    """`state.play(move)`, or a ValueError if that changes `state`."""
    if isinstance(state, Guarded) or is_frozen(state):
        return state.play(move)
    return Guarded(state).play(move).inner


class Guarded:
    """A learner's position as a search holds it. It has `after`, and checks every move."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self._over: bool | None = None
        self._moves: list[int] | None = None
        self._contents: list[Any] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Guarded) and bool(self.inner == other.inner)

    def __hash__(self) -> int:
        return hash(self.inner)

    def player(self) -> int:
        return self.inner.player()

    def legal_moves(self) -> list[int]:
        if self._moves is None:
            self._moves = list(self.inner.legal_moves())
        return self._moves

    def play(self, move: int) -> Self:
        return type(self)(self._watched(self.inner.play, move))

    def after(self, move: int) -> Self:
        return type(self)(self._watched(_step(self.inner), move))

    def is_over(self) -> bool:
        if self._over is None:
            self._over = bool(self.inner.is_over())
        return self._over

    def score(self, player: int) -> float:
        return self.inner.score(player)

    def evaluate(self) -> float:
        return self.inner.evaluate()

    def playout(self, rng: np.random.Generator) -> float:
        """A random game. It never returns to a later position, so only this one is watched."""
        own = vars(type(self.inner)).get("playout") if hasattr(self.inner, "after") else None
        return self._watched(partial(own or _playout, self.inner), rng)

    def _watched(self, method: Callable[[Any], Any], argument: Any) -> Any:
        """What `method` of the position returns, once it is seen to have changed nothing."""
        if self._contents is None:
            self._contents = [] if is_frozen(self.inner) else self._first_snapshot()
        result = method(argument)
        if self._contents and snapshot(self.inner) != self._contents:
            raise ChangedPositionError.by(self.inner, getattr(method, "__name__", "play"))
        return result

    def _first_snapshot(self) -> list[Any]:
        if not self.is_over():  # A position may remember these answers, and that is no change.
            self.player(), self.legal_moves()
        return snapshot(self.inner)


def _step(state: Any) -> Callable[[int], Any]:
    """The game's `after` if it has one, and otherwise its `play`."""
    after: Any = getattr(state, "after", None)
    return after if callable(after) else state.play


def _playout(state: Any, rng: np.random.Generator) -> float:
    while not state.is_over():
        moves = list(state.legal_moves())
        state = _step(state)(moves[int(rng.random() * len(moves))])
    return state.score(0)
