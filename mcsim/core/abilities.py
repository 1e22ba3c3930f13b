"""What a game may offer beyond the five methods, and what happens when it does not.

Each ability is a protocol. The rest of the package asks through the functions below them, which
hold the defaults.
"""

import functools
from collections.abc import Sequence
from typing import Any, Protocol, Self, TypeGuard, TypeVar, cast

from mcsim.core.contents import spelled_out

A = TypeVar("A")


class Unchecked(Protocol):
    def after(self, move: int) -> Self:
        """Like `play` without the checks, for searches. Default: `play`."""


class Named(Protocol):
    def name(self, move: int) -> str:
        """What people call `move`. Default: its number."""


class Parsed(Protocol):
    def parse(self, name: str) -> int:
        """The move with that name. Default: the legal move whose `name` it is."""


class Written(Protocol):
    def to_text(self) -> str:
        """The position on one line, for a file. Default: its `repr`, or else its attributes."""


class Readable(Protocol):
    @classmethod
    def from_text(cls, text: str) -> Self:
        """The inverse of `to_text`. Default: whoever reads a file supplies the start."""


class Printed(Protocol):
    def diagram(self) -> str:
        """The position as lines of text, for people. Default: what `print` shows."""


class Gridded(Protocol):
    def squares(self) -> Sequence[Sequence[str]]:
        """The rows of the board from the top: "X" for player 0, "O" for player 1, "." for empty.

        Any other text is shown as it is. Default: no grid, and a button for each move.
        """


class Evaluated(Protocol):
    def evaluate(self) -> float:
        """A guess at player 0's score, from 0 to 1. Default: no search can stop early."""


class Counted(Protocol):
    def positions_ahead(self) -> int:
        """Roughly how many positions can still be reached. Default: `solve` finds out."""


class Observed(Protocol):
    def observe(self, player: int) -> Any:
        """The position as `player` sees it, for a network: an array that always has one shape.

        Default: planes made from the squares, or if those do not show everything, the attributes.
        """


class Enumerated(Protocol):
    def every_move(self) -> Sequence[int]:
        """All the moves that a player can ever make. Default: 0 to the highest in random play."""


class Arranged(Protocol):
    def with_setup(self, player: int, setup: Sequence[int]) -> Self:
        """This start with `player`'s pieces as in `setup`, or a ValueError. Default: no choice.

        Agents are asked only when a game is played by its name, and not from a given position.
        """


def can(thing: Any, ability: type[A]) -> TypeGuard[A]:
    """Whether `thing` has the methods of the protocol `ability`. A field of that name is none."""
    return all(callable(getattr(thing, name, None)) for name in _methods(cast(type, ability)))


@functools.cache
def _methods(ability: type) -> list[str]:
    return [name for name in vars(ability) if not name.startswith("_")]


def move_name(state: Any, move: int) -> str:
    """The name of `move` in `state`."""
    return str(state.name(move)) if can(state, Named) else str(move)


def parse_move(state: Any, name: str) -> int:
    """The move that is called `name` in `state`, or a ValueError that says why there is none."""
    if can(state, Parsed):
        return state.parse(name)
    if state.is_over():
        raise ValueError("the game is over, so no move is allowed")
    names = {int(move): move_name(state, move) for move in state.legal_moves()}
    found = [move for move in names if names[move].strip() == name.strip()]
    if len(found) > 1:
        raise ValueError(f"the moves {found} are all called {name!r}; give each its own name")
    if not found:
        raise ValueError(f"{name!r} is not among the legal moves: {', '.join(names.values())}")
    return found[0]


def as_text(state: Any) -> str:
    """Text that tells `state` from the game's other positions."""
    if can(state, Written):
        return state.to_text()
    return spelled_out(state)


def diagram(state: Any) -> str:
    """`state` as lines of text for people."""
    if can(state, Printed):
        return state.diagram()
    if _defines(state, "__str__"):
        return str(state)
    if can(state, Gridded):
        return "\n".join(" ".join(map(str, row)) for row in state.squares())
    return as_text(state)


def _defines(state: Any, method: str) -> bool:
    """Whether the class of `state` has its own `method`, and not just the one every object has."""
    return getattr(type(state), method) is not getattr(object, method)
