"""The one way to stop a search: `checkpoint`, which long work reaches every 20 ms or so.

Compiled code cannot be interrupted. So a loop comes back to Python `in_slices`, and a recursion,
which cannot come back halfway, is `supervised`. Either way Interrupt gets through, the clock is
watched, and a board can call off a search whose answer is no longer wanted.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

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


def in_slices(total: int, seconds: float = math.inf, is_plain: bool = False) -> Iterator[int]:
    """Sizes that add up to `total`, or to less if `seconds` run out, each about a slice long.

    If the work `is_plain` Python, a look at the clock costs next to nothing, and every size is 1.
    """
    is_timed = seconds < math.inf
    size = 1 if is_timed or is_plain else 128  # In a slow game, 128 could be far too late.
    deadline = time.perf_counter() + seconds
    while total > 0:
        checkpoint()
        size, began = min(size, total), time.perf_counter()
        yield size
        total, now = total - size, time.perf_counter()
        if now >= deadline:
            return
        if not is_plain:
            # The next steps may be slower than the last, so aim at half of the time that is left.
            growth = min(SLICE_SECONDS, (deadline - now) / 2) / max(now - began, 1e-9)
            size = max(1, int(size * min(growth, 4 if is_timed else 32)))


def supervised(work: Callable[[], T], flags: Any, deadline: float = math.inf) -> T:
    """Run `work` in a thread, and set `flags["stop"]` if it is to give up. It must look at that."""
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(work)
        try:
            while not job.done() and (left := deadline - time.perf_counter()) > 0:
                checkpoint()
                wait([job], min(left, SLICE_SECONDS))
        finally:
            if not job.done():
                flags["stop"] = 1
        return job.result()
