"""`agent("my_agent.py")`: a tournament's entry as a player for a match or a board."""

import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mcsim.arena import bench
from mcsim.arena.entrant import Entrant
from mcsim.arena.entries import read_entry
from mcsim.core.game import Game, Rng
from mcsim.core.record import Forfeit


class FilePlayer:
    """The agent in a .py file, folder or zip, as the files are now. Later edits do not change it.

    It runs as in a tournament, but has no clock, and its mistakes are errors and not forfeits.
    """

    def __init__(self, path: str) -> None:
        self.label = path
        place = Path(os.path.abspath(os.path.expanduser(path)))
        if not place.exists():
            raise ValueError(f"there is no file or folder {path}")
        try:
            self._entry = read_entry(place)
        except ValueError as why:
            raise ValueError(f"{path} cannot play: {why}") from None
        if self._entry.problem:
            raise ValueError(f"{path} {self._entry.problem}")
        self._token, self._is_copy = secrets.token_hex(8), False
        self._entrant: Entrant | None = None
        self._lock = threading.Lock()  # A board may ask again before a search is called off.

    def __call__(self, state: Game, rng: Rng) -> int:
        with self._running() as entrant:
            return entrant(state, rng)

    def choose_setup(self, state: Game, player: int, rng: Rng) -> list[int] | None:
        """What the file's own `choose_setup` gives; None if it has none."""
        with self._running() as entrant:
            return entrant.choose_setup(state, player, rng)

    def warm_up(self, state: Game) -> None:
        """Start its process, and import the file there."""
        with self._running() as entrant:
            entrant.load(state)

    def dismiss(self) -> None:
        """End its process. A worker's copy leaves that for the copy in the worker's next task."""
        entrant, self._entrant = self._entrant, None
        if entrant and self._is_copy:
            bench.put(self._token, entrant)
        elif entrant:
            entrant.dismiss()

    def __repr__(self) -> str:
        return f"agent({self.label!r})"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_entrant": None, "_lock": None, "_is_copy": True}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.Lock())

    @contextmanager
    def _running(self) -> Iterator[Entrant]:
        with self._lock:
            entrant = self._entrant = (
                self._entrant or bench.take(self._token) or Entrant(self._entry)
            )
            entrant.thoughts.clear()
            try:
                yield entrant
            except Forfeit as why:
                raise ValueError(f"{self.label} {why}") from None
