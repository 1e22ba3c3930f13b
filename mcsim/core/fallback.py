"""Runs a search's machine code, and falls back on plain Python where there is none.

It stands outside `jit` because a tournament counts time in there as compiling, not as thinking.
"""

import signal
import threading
import warnings
from collections.abc import Callable
from typing import Any

from mcsim.core.game import Rng, unwrapped

_warned = threading.Event()


class CompiledSearch:
    """Calls `code`, or `plain` if Numba fails to compile it. A `@fast` game has a `twin`."""

    def __init__(self, plain: Callable[..., Any], code: Any, twin: Any) -> None:
        self.plain, self.code, self.twin = plain, code, twin

    def __call__(self, *given: Any) -> Any:
        arguments = (self.twin.convert(unwrapped(given[0])), *given[1:]) if self.twin else given
        code = self.code
        if code and not code.overloads:
            try:
                code.compile(tuple(map(code.typeof_pyval, arguments)))
            except Exception as error:
                if self.twin and (refusal := self.twin.refusal(error)):
                    raise refusal from None
                code = self.code = None
                warn(error)
        return _uninterrupted(code, arguments) if code else self.plain(*given)


def _uninterrupted(code: Any, arguments: tuple[Any, ...]) -> Any:
    """Call `code`, and put off a Ctrl-C until it is back.

    Numba runs some Python to take in a random generator, and crashes if that is interrupted.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not (is_main and any(isinstance(each, Rng) for each in arguments)):
        return code(*arguments)
    handler, caught = signal.getsignal(signal.SIGINT), []
    if not callable(handler):
        return code(*arguments)
    try:
        signal.signal(signal.SIGINT, lambda *interrupt: caught.append(interrupt))
        return code(*arguments)
    finally:
        signal.signal(signal.SIGINT, handler)
        if caught:
            handler(*caught[0])


def warn(error: BaseException) -> None:
    """Say, the first time only, that searches are not compiled."""
    if not _warned.is_set():
        _warned.set()
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        warnings.warn(
            f"Numba cannot compile here ({cause}), so searches run as plain Python: they are far "
            "slower, and those that go by the clock play worse",
            RuntimeWarning,
            stacklevel=2,
        )
