"""The compiled twin of a `@fast` game: a class with the same fields, and translated methods.

Numba remembers a class by its name, so each version of a game's code gets a class of its own.
"""

import collections
import contextlib
import functools
import itertools
import math
import re
import typing
from pathlib import Path
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import typeof_impl

from mcsim.core.game import random_game
from mcsim.core.jit import machine
from mcsim.core.jit.fingerprint import digest, fingerprints, methods_of
from mcsim.core.jit.python import comparing, kinds, shapes, storage
from mcsim.core.jit.python.kinds import FLOAT, LETTER, TEXT, WHOLE
from mcsim.core.jit.scope import Scope
from mcsim.core.jit.syntax import statements
from mcsim.core.jit.translate import Translator

SAMPLE_GAMES, SAMPLE_MOVES = 3, 200  # The random play that shows what the fields hold.

# The first pattern that is found in Numba's error picks the advice.
_ADVICE = {
    r"<advice>(.*?)</advice>": "{}",
    r"Cannot unify .* for '(?!_jit_)([^\W\d]\w*)": (
        "Give {} one kind of value only, such as always a list."
    ),
    r"unify": "Give the same kind of value in every case, such as always a number.",
    r"Unknown attribute '(\w+)' of type Items": "Only a list that was made in a function has .{}.",
    r"Unknown attribute '(\w+)'": "Compiled code has no .{} here. Write it out with a loop.",
    r"infer the type of variable|imprecise": "Compiled code cannot tell what this list will hold.",
    r"setitem\(Items": "Only a list that was made in a function can be changed. Use list(...).",
    r"setitem\(list": "Give this list one kind of item only.",
    "": (
        "Compiled code knows numbers, text, tuples, lists, sets, loops and your own functions, and "
        "never mixes them up. Check the kinds of the values in this line."
    ),
}

# Machine code is out of date if any of the code that writes it has changed.
_RECIPE = digest([file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py"))])
_twins: dict[str, "Twin"] = {}
# The twin last used for each version of a game. It is kept while the positions fit it, since a
# search's table takes positions of one twin only.
_latest: dict[str, "Twin"] = {}


def twin_of(state: Any) -> "Twin":
    """The twin for the game of `state` as it is defined at this moment, with fields that fit."""
    game: Any = type(state)
    names = game.__name__, game._fields, game._field_defaults, _annotations(game)
    version = digest([_RECIPE, names, *fingerprints(game).values()])
    if version not in _latest or not _latest[version].holds(state):
        shape = _shape(state)
        key = digest([version, list(map(str, shape))])
        _latest[version] = _twins[key] = _twins.get(key) or Twin(game, shape, key)
    return _latest[version]


class Twin:
    """`kind` is the class. `shape` has the type of each field, which every value must fit."""

    def __init__(self, game: Any, shape: list[Any], key: str) -> None:
        self.shape, self.is_shipped = shape, game.__module__.startswith("mcsim.")
        self.kind = cast(Any, collections.namedtuple)(f"{game.__name__}_{key}", game._fields)
        self.kind.__module__, self.kind.jit_mark = __name__, ("game",)
        globals()[self.kind.__name__] = self.kind  # The cache finds it here.
        held = [kinds.Slot(kind) if "Optional" in kind.name else kind for kind in shape]
        position = types.BaseTuple.from_types(held, self.kind)
        typeof_impl.register(self.kind)(lambda _value, _context: position)
        self.translator = Translator(game, position)
        self.kind.evaluate = lambda self: math.nan
        for name, method in methods_of(game).items():
            setattr(self.kind, name, self._for_searches(name, method))
        machine.tell(self.kind)

    def _for_searches(self, name: str, method: Any) -> Any:
        """The method as searches call it. The author's may return a bool where a float is due."""
        translator = self.translator
        parameter = {"after": ", move", "score": ", player"}.get(name, "")
        due = {"player": WHOLE, "after": translator.position, "score": FLOAT, "evaluate": FLOAT}
        where = statements("pass", None)[0]
        where.lineno = where.end_lineno = method.__code__.co_firstlineno
        translator.scopes.append(Scope(method, variables={"self", "move", "player"}))
        if name == "legal_moves":
            (tree,) = statements(
                f"def {name}(self): return {translator.translate(method, True)}(self)", where
            )
        else:
            given = f", {translator.enter(storage.whole)}({parameter[2:]})" if parameter else ""
            result = translator.call_own(method, statements(f"_(self{given})", where)[0].value)
            wanted = "a position" if name == "after" else "a number"
            fit = comparing.truth
            if name in due:
                fit = storage.fitting(due[name], translator.place(), f"It must return {wanted}.")
            (tree,) = statements(
                f"def {name}(self{parameter}): return {translator.enter(fit)}(result)",
                where,
                result=result,
            )
        function = translator.define(tree)
        translator.scopes.pop()
        return function

    def holds(self, state: Any) -> bool:
        """Whether the fields of `state` fit."""
        return all(
            shapes.wider(kind, _field_type(name, value)) == kind
            for name, value, kind in zip(
                state._fields, _plain(tuple(state)), self.shape, strict=True
            )
        )

    def convert(self, state: Any) -> Any:
        """`state` as a position of the twin."""
        if not self.holds(state):
            raise ValueError(
                f"@fast needs each field to keep its kind of value, unlike in {state!r}"
            )
        fields = _plain(tuple(state))
        for name, value, kind in zip(state._fields, fields, self.shape, strict=True):
            with _naming(name, value):
                shapes.need_exact(value, kind)
        return self.kind(*fields)

    def refusal(self, error: Exception) -> ValueError | None:
        """A short message in place of Numba's, or None if the game's author is not at fault."""
        text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        place = re.search(r'<fast (\d+)>(?:", line | \()(\d+)', text)  # The innermost is first.
        if not place or self.is_shipped:
            return None
        found = next(filter(None, (re.search(pattern, text) for pattern in _ADVICE)))
        advice = _ADVICE[found.re.pattern].format(*found.groups())
        return self.translator.refusal(
            self.translator.origins[int(place[1])], int(place[2]), advice
        )


def _shape(start: Any) -> list[Any]:
    """A type for each field, wide enough for its annotation and for what random play puts in it.

    Nothing rests on this sample: any later value that does not fit is an error.
    """
    game: Any = type(start)
    rng = np.random.default_rng(0)
    games = (itertools.islice(random_game(start, rng), SAMPLE_MOVES) for _ in range(SAMPLE_GAMES))
    shape = list(map(_field_type, game._fields, _plain(tuple(start))))
    state: Any
    for state in itertools.chain.from_iterable(games):
        if type(state) is not game:
            raise ValueError(
                f"{game.__name__}.play returned a position of another class. If the class has "
                "been defined again, make the starting position again too"
            )
        for at, (name, value) in enumerate(zip(game._fields, _plain(tuple(state)), strict=True)):
            shape[at] = shapes.wider(shape[at], _field_type(name, value))
            if shape[at] is None:
                raise ValueError(
                    f"@fast needs each field to keep its kind of value, but {name} goes from "
                    f"{start[at]!r} to {value!r}"
                )
    hints = _annotations(game)
    for at, name in enumerate(game._fields):
        with contextlib.suppress(KeyError, ValueError):
            default = _field_type(name, _plain(game._field_defaults[name]))
            shape[at] = shapes.wider(shape[at], default) or shape[at]
        kind = shapes.settled(shapes.annotated(shape[at], hints.get(name)))
        shape[at] = shapes.wider(kind, TEXT) if kinds.certain(kind) == LETTER else kind
    return shape


@functools.lru_cache(maxsize=64)
def _annotations(game: type) -> dict[str, Any]:
    try:
        return typing.get_type_hints(game)
    except Exception:  # An annotation may be any text at all.
        return {}


def _plain(value: Any) -> Any:
    """`value` with Python's numbers in place of NumPy's."""
    if type(value) is tuple:
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _field_type(name: str, value: Any) -> Any:
    with _naming(name, value):
        kind = shapes.type_of(value)
        if re.search(r"\((list|set|range|array)", kind.name):
            raise ValueError("is no number, text or tuple of them. Use a tuple.")
    return kind


@contextlib.contextmanager
def _naming(name: str, value: Any) -> Any:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"@fast cannot compile the field {name}: {value!r} {error}") from None
