"""One source, compiled: the only package that knows about Numba.

`compiled(search, state)` gives a machine-code copy of a search if the game is marked `@shipped` or
`@fast`, and otherwise the search itself. Numba is not even imported until a search first runs, and
if it cannot be used every search runs as plain Python.
"""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

from mcsim.core.fallback import CompiledSearch, warn
from mcsim.core.game import unwrapped
from mcsim.core.jit.callback import call_back
from mcsim.core.jit.fields import list_leaves
from mcsim.core.jit.fingerprint import METHODS
from mcsim.core.jit.sources import Sources

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

UNLISTED: list[Any] = []  # `bits.members`, which enters itself here for `translate` to use.
_untold: list[Any] = []  # The marked functions and games that Numba has yet to hear of.
_searches: dict[tuple[Callable[..., Any], type], CompiledSearch] = {}
_given_up: set[type] = set()
_lock, _starting = threading.RLock(), threading.Lock()
_unusable = threading.Event()


def fast(game: C) -> C:
    """Have searches of `game`, a NamedTuple, run as machine code. The class stays as it is.

    The first search raises a ValueError that names the line if something cannot be compiled.
    """
    if not (isinstance(game, type) and issubclass(game, tuple) and "_fields" in vars(game)):
        raise ValueError("@fast goes on a class that begins like this: class MyGame(NamedTuple):")
    _check_fields(game)
    cast(Any, game)._sources = Sources(game)
    return game


def shipped(game: C) -> C:
    """Mark a NamedTuple that is written for Numba as it stands, and needs no translating."""
    _check_fields(game)
    return _marked(game, "game")


def helper(function: F) -> F:
    """Mark a plain function that compiled code may call."""
    return _marked(function, "helper")


def vectorised(function: F) -> F:
    """Mark a helper whose sums may be reordered for speed, at the cost of their last digits."""
    return _marked(function, "vectorised")


def on_rows(function: F) -> F:
    """Mark a function of `core.rows`, whose machine code stands in `vectors`."""
    return _marked(function, "rows")


def subroutine(function: F) -> F:
    """Mark a helper that is too long to copy into every caller, or that calls itself.

    When it calls itself it must pass the types it was given, and no literal such as 0 or False.
    """
    return _marked(function, "subroutine")


def replaceable(function: F) -> F:
    """Mark a helper on a state that gives way to a game's own method of the same name."""
    name = function.__name__

    @functools.wraps(function)
    def either(state: Any, *rest: Any) -> Any:
        # An inherited shortcut does not count: a subclass may have changed the rules under it.
        return vars(type(state)).get(name, function)(state, *rest)

    return cast(F, _marked(either, "replaceable", function))


def unlisted(members: F, count: Callable[[int], int], nth: Callable[[int, int], int]) -> F:
    """Mark `members`, which lists the set bits of an int, as making no list in compiled code.

    There it gives the int itself, with `len` (by `count`), indexing (by `nth`), `in` and `for` made
    to work on it. Allocating a list would cost more than all the rest of a small game's move.
    """
    UNLISTED.append(members)
    return _marked(members, "bit_sets", count, nth)


def zeros(count: int) -> list[int]:
    """A list of zeros to fill in. Compiled code clears it at once, and not item by item."""
    return [0] * count


def is_marked(state: Any) -> bool:
    """Whether the class of `state` is marked `@shipped` or `@fast`."""
    return bool({"jit_mark", "_sources"} & vars(type(state)).keys())


def compiled(search: F, state: Any) -> F:
    """`search` as machine code if the game of `state` is marked; otherwise `search` as it is.

    Always call it with arguments of the same types, Python ints and floats for numbers: each
    other type compiles it again. For a `@fast` game, the position must be the first argument.
    """
    state = unwrapped(state)
    game: Any = type(state)
    if not is_marked(state):
        return search
    with _lock:
        if game in _given_up or not _numba_is_ready():
            return search
        from mcsim.core.jit import machine, twins

        twin = None
        try:
            if "_sources" in vars(game):
                twin = twins.twin_of(state)
                game = twin.kind
            if (search, game) not in _searches:
                code = machine.dispatcher(search, game)
                _searches[search, game] = CompiledSearch(search, code, twin)
        except Exception as error:
            # With a Numba that works, the package's own games always compile.
            if isinstance(error, ValueError) and not type(state).__module__.startswith("mcsim."):
                raise
            _given_up.add(type(state))
            warn(error)
            return search
        return cast(F, _searches[search, game]) if _searches[search, game].code else search


def _marked(thing: Any, *mark: Any) -> Any:
    thing.jit_mark = mark
    _untold.append(thing)
    return thing


def _check_fields(game: Any) -> None:
    if clashes := set(game._fields) & set(METHODS):
        raise ValueError(f"{', '.join(sorted(clashes))}: a field may not share a method's name")


def _numba_is_ready() -> bool:
    """Import Numba and tell it of the marks, in a thread: an interrupt would leave it half done."""
    done: Future[None] = Future()

    def start() -> None:
        try:
            with _starting:
                from mcsim.core.jit import machine, twins  # noqa: F401

                while _untold:
                    machine.tell(_untold[-1])
                    _untold.pop()
            done.set_result(None)
        except BaseException as error:
            done.set_exception(error)

    if _untold and not _unusable.is_set():
        threading.Thread(target=start).start()
        if error := done.exception():
            _unusable.set()
            warn(error)
    return not _unusable.is_set()


_marked(zeros, "zeros")
_marked(list_leaves, "leaves")
_marked(call_back, "call_back")
