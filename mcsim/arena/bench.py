"""Entries' processes that wait on an executor's worker between one task and the next.

Starting a process takes longer than a short game.
"""

import threading
from collections.abc import Hashable

from mcsim.arena.entrant import Entrant

IDLE_SECONDS = 2.0

_waiting: dict[threading.Timer, tuple[Hashable, Entrant]] = {}
_lock = threading.Lock()


def put(who: Hashable, entrant: Entrant) -> None:
    """Have `entrant` wait. It is dismissed unless it is taken again soon."""

    def send_home() -> None:
        with _lock:
            is_waiting = _waiting.pop(timer, None)
        if is_waiting:
            entrant.dismiss()

    timer = threading.Timer(IDLE_SECONDS, send_home)
    timer.daemon = False  # So a worker that is closing waits for the entry's files to go.
    with _lock:
        _waiting[timer] = who, entrant
    timer.start()


def take(who: Hashable) -> Entrant | None:
    """An entrant that was put here as `who`, if one is still waiting."""
    with _lock:
        for timer in _waiting:
            if _waiting[timer][0] == who:
                timer.cancel()
                return _waiting.pop(timer)[1]
    return None
