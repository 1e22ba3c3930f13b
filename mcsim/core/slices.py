"""Long work in short slices.

Compiled code cannot be interrupted. Coming back to Python every 20 ms or so lets Interrupt through,
and lets a board call off a search whose answer is no longer wanted.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

SLICE_SECONDS = 0.02

_stop: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class CalledOff(BaseException):
    """The search was told to stop. Like KeyboardInterrupt, it passes `except Exception`."""


@contextmanager
def stopped_by(event: threading.Event) -> Iterator[None]:
    """Within this block, a search raises CalledOff at its next slice once `event` is set."""
    token = _stop.set(event)
    try:
        yield
    finally:
        _stop.reset(token)


def checkpoint() -> None:
    """Raise CalledOff if the work in hand has been called off."""
    event = _stop.get()
    if event is not None and event.is_set():
        raise CalledOff


def in_slices(total: int, seconds: float = math.inf) -> Iterator[int]:
    """Sizes that add up to `total`, or to less if `seconds` run out, each about a slice long."""
    size, deadline = 128, time.perf_counter() + seconds
    while total > 0:
        checkpoint()
        size, began = min(size, total), time.perf_counter()
        yield size
        total, now = total - size, time.perf_counter()
        if now >= deadline:
            return
        growth = min(SLICE_SECONDS, deadline - now) / max(now - began, 1e-9)
        size = max(1, int(size * min(growth, 32)))
