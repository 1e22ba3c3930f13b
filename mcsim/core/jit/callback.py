"""Lets compiled code hand a position to a Python function. `calling_back.py` holds the code."""

from collections.abc import Callable
from typing import Any


class Callback:
    """`function`, for positions of the same class as `start`."""

    def __init__(self, function: Callable[[Any], object], start: Any) -> None:
        self._function, self._start = function, start

    def __call__(self, fields: tuple[Any, ...]) -> None:
        self._function(self._start._make(map(_with_bools, fields, self._start)))


def call_back(callback: Callback | None, state: Any) -> bool:
    """Call `callback` with `state`, and return True; or False if there is none."""
    raise NotImplementedError("only compiled code can call this")


def _with_bools(value: Any, model: Any) -> Any:
    """Compiled code holds a bool as 0 or 1. This makes it a bool wherever `model` has one."""
    if type(value) is type(model) is tuple and len(value) == len(model):
        return tuple(map(_with_bools, value, model))
    return bool(value) if type(model) is bool and value in (0, 1) else value
