"""What the play panel needs from a game's view."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from mcsim.ui.scene import Scene


class Marks(NamedTuple):
    """What to draw on top of a position.

    `estimates` and `best` are about the moves from `judged`, which is either the position shown or
    the one before the last move.
    """

    last: int | None = None
    before: Any = None
    estimates: Mapping[int, float] = MappingProxyType({})
    best: int | None = None
    judged: Any = None


class Grid(NamedTuple):
    """Where the squares lie in the scene, and what a screen reader calls each, in reading order."""

    left: float
    top: float
    pitch: float
    columns: int
    labels: list[str]


class Offer(NamedTuple):
    """A kind of player in the panel's menu, with the name of the agent for each strength."""

    title: str
    strengths: dict[str, str]


def budgets(title: str, prefix: str, unit: str, *amounts: float) -> Offer:
    """An offer whose strengths are `amounts` of one option, such as "uct:sims"."""
    return Offer(title, {f"{amount:,} {unit}": f"{prefix}={amount}" for amount in amounts})


class Board(ABC):
    """One game's side of the play panel."""

    title: str
    sides: tuple[str, str]
    offers: tuple[Offer, ...]
    adviser = "expert"
    extension = ".json"

    @abstractmethod
    def draw(self, state: Any, marks: Marks) -> Scene:
        """The picture of `state`."""

    @abstractmethod
    def grid(self, state: Any) -> Grid:
        """The squares of that picture."""

    @abstractmethod
    def touch(self, state: Any, square: int) -> int:
        """The move meant by a click on a square, or a ValueError that tells the person why not."""
