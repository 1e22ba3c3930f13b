"""The record of one game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Record:
    """A game from `start` to `final`: its `moves` by name, dice included, and who played."""

    start: Any
    moves: list[str]
    final: Any
    players: tuple[str, str] = ("", "")

    @classmethod
    def replay(cls, start: Any, moves: Iterable[str], players: tuple[str, str] = ("", "")) -> Self:
        """The record of `moves` played from `start`; a ValueError names the first illegal one."""
        state, names = start, []
        for number, name in enumerate(moves, 1):
            try:
                move = state.parse(name)
                names.append(state.name(move))
                state = state.play(move)
            except ValueError as error:
                raise ValueError(f"move {number}: {error}") from None
        return cls(start, names, state, players)
