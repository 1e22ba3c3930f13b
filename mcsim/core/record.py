"""The record of one game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from mcsim.core.abilities import move_name, parse_move


class Forfeit(Exception):
    """Raised in place of a move by an agent that cannot go on. In a match it loses that game."""


class Verdict(NamedTuple):
    """A result that the board does not show, such as a forfeit: player 0's score, and why."""

    score: float
    reason: str = ""


@dataclass(frozen=True)
class Record:
    """A game from `start` to `final`: its `moves` by name, dice included, and who played.

    A game that was decided before `final` was over has a `verdict`. A search may leave its
    `visits`: for each of `moves`, how often it tried each move there, by number. The first
    `opening` of `moves` were preset, so no player chose them.
    """

    start: Any
    moves: list[str]
    final: Any
    players: tuple[str, str] = ("", "")
    verdict: Verdict | None = None
    visits: Sequence[Mapping[int, int]] = ()
    opening: int = 0

    @classmethod
    def replay(cls, start: Any, moves: Iterable[str], players: tuple[str, str] = ("", "")) -> Self:
        """The record of `moves` played from `start`; a ValueError names the first illegal one."""
        state, names = start, []
        for number, name in enumerate(moves, 1):
            try:
                move = parse_move(state, name)
                names.append(move_name(state, move))
                state = state.play(move)
            except ValueError as error:
                raise ValueError(f"move {number}: {error}") from None
        return cls(start, names, state, players)

    def is_decided(self) -> bool:
        """Whether the game has a result, on the board or by a verdict."""
        return self.verdict is not None or self.final.is_over()

    def score(self, player: int) -> float:
        """What `player` got from a decided game: 1, 0.5 or 0."""
        if self.verdict is None:
            return self.final.score(player)
        return (self.verdict.score, 1 - self.verdict.score)[player]
