"""Finds all the code behind a search, in memory, and tells whether it has changed.

Only what the search can reach counts. Docstrings, comments, line numbers and files do not.
"""

import dis
import enum
import functools
import hashlib
import inspect
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

# Numba attaches a method to every NamedTuple at once, where it hides any field of that name. So
# only these are attached; whatever else a game needs in compiled code is a function.
METHODS = ("player", "legal_moves", "after", "is_over", "score", "evaluate")

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba"} - {"__main__"}


def is_own(thing: Any) -> bool:
    """Whether `thing` is a Python function or module, and not of a library that Numba knows."""
    if not isinstance(thing, FunctionType | ModuleType):
        return False
    module = thing.__name__ if isinstance(thing, ModuleType) else str(thing.__module__)
    return module.partition(".")[0] not in _LIBRARIES


def bare(thing: Any) -> Any:
    """The function inside a property, a static method or `functools.cache`."""
    if isinstance(thing, property):
        return thing.fget
    wrapped = isinstance(thing, staticmethod) or hasattr(type(thing), "cache_info")
    return inspect.unwrap(thing) if wrapped else thing


def methods_of(game: type) -> dict[str, Any]:
    """The methods that searches call. A game without `after` has `play` stand in for it."""
    found = {name: vars(game)[name] for name in METHODS if name in vars(game)}
    return {"after": vars(game).get("play"), **found}


def fingerprints(game: Any, *functions: Any) -> dict[Any, str]:
    """A hash for `game`, its methods, `functions` and all that they call, with what it reads.

    A function's hash is the same whichever game it is used for.
    """
    found: dict[Any, str] = {}
    used_members: dict[str, Any] = {}
    members = {name: value for name, value in vars(game).items() if name not in game._fields}

    def describe(value: Any, attributes: list[str]) -> Any:
        if type(value) in (int, float, bool, str):
            return value
        if value is game:
            return "the game", describe([game._fields, game._field_defaults], [])
        if isinstance(value, type) and "jit_mark" in vars(value):  # Another game.
            describe([methods_of(value), vars(value).get("playout")], [])
        if bare(value) is not value:
            return type(value).__name__, describe(bare(value), [])
        if isinstance(value, FunctionType) and is_own(value) and value not in found:
            found[value] = ""  # It may call itself.
            steps, names, used = read_code(value.__code__)
            parts = [
                {name: value.__globals__[name] for name in names if name in value.__globals__},
                [cell.cell_contents for cell in value.__closure__ or ()],
                [value.__defaults__, value.__kwdefaults__, getattr(value, "jit_mark", None)],
            ]
            found[value] = digest([steps, describe(parts, used)])
            used_members.update({n: describe(members[n], used) for n in used if n in members})
        if isinstance(value, ModuleType):
            used = [name for name in attributes if name in vars(value) and is_own(value)]
            rest = [name for name in attributes if name not in used]
            return value.__name__, describe([vars(value)[name] for name in used], rest)
        if isinstance(value, np.ndarray):
            return repr(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, dict):
            return describe(list(value.items()), attributes)
        if isinstance(value, tuple | list | set | frozenset | enum.EnumType):
            fields = getattr(value, "_fields", type(value).__name__)
            return fields, [describe(each, attributes) for each in value]
        if hasattr(value, "__qualname__"):
            return [
                getattr(value, name, None) for name in ("__module__", "__qualname__", "_fields")
            ]
        return repr(value)

    describe([methods_of(game), functions], [])
    return found | {(game, *functions): digest(sorted(used_members.items()))}


@functools.cache
def module_fingerprint(name: str) -> str:
    """A hash of the functions that stand in a module."""
    everything = vars(sys.modules[name]).values()
    own = [each for each in everything if isinstance(each, FunctionType)]
    return digest([read_code(each.__code__)[0] for each in own if each.__module__ == name])


def digest(value: Any) -> str:
    """A hash of how `value` prints."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]


@functools.cache
def read_code(code: CodeType) -> tuple[str, list[str], list[str]]:
    """A hash of the steps of `code`, and the global names and the attributes that it reads."""
    steps, names, attributes = [], set(), set()
    for step in dis.get_instructions(code):
        argument = step.argval
        if isinstance(argument, CodeType):
            argument, more_names, more_attributes = read_code(argument)
            names.update(more_names)
            attributes.update(more_attributes)
        elif isinstance(argument, frozenset):
            argument = sorted(map(repr, argument))
        elif step.opcode in dis.hasname:
            (names if "GLOBAL" in step.opname else attributes).add(argument)
        steps.append((step.opname, argument))
    keywords = [each for each in code.co_consts if isinstance(each, tuple)]  # `dis` omits them.
    arguments = code.co_varnames, code.co_argcount, code.co_kwonlyargcount
    whole = digest([steps, keywords, arguments, code.co_exceptiontable])
    return whole, sorted(names), sorted(attributes)
