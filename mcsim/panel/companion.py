"""A player with controls and a picture of its own beside the board, such as one that learns."""

from abc import ABC, abstractmethod
from typing import Any, Literal, NamedTuple

from mcsim.core.game import Game, Rng
from mcsim.core.record import Record
from mcsim.ui.scene import Scene


class Control(NamedTuple):
    """A switch that is `on` or off, a button, or a button that saves or loads a file."""

    label: str
    kind: Literal["switch", "button", "save", "load"]
    on: bool = False


class Companion(ABC):
    """An agent whose controls are shown while it is seated.

    Its methods that return text return the notice to show. They refuse with a ValueError.
    """

    @abstractmethod
    def __call__(self, state: Game, rng: Rng) -> int:
        """Its move."""

    @abstractmethod
    def controls(self) -> list[Control]:
        """The controls as they stand. They are known by their labels."""

    @abstractmethod
    def press(self, label: str) -> str:
        """Answer a button, or flip a switch."""

    @abstractmethod
    def saved(self, label: str) -> tuple[str, bytes]:
        """A file name and its content."""

    @abstractmethod
    def load(self, label: str, file: str, data: bytes) -> str:
        """Take in an uploaded file."""

    @abstractmethod
    def finished(self, record: Record, game: int) -> str:
        """A game with a person has just ended. After Undo, the same `game` may end again."""

    @abstractmethod
    def picture(self, before: Any, move: int | None) -> Scene | None:
        """What to show while the last move is `move`, made in `before` by itself or a person."""
