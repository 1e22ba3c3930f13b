"""All that a position holds, followed through its lists, arrays and other objects."""

import re
from collections import defaultdict, deque
from enum import Enum
from functools import cached_property, lru_cache
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_SIMPLE = {int, float, bool, str, bytes, type(None)}
_FIXED = (np.number, np.bool_, Enum)
_SEQUENCES = (list, tuple, deque, bytearray)
_NOT_DATA = (type, Enum, FunctionType, MethodType, ModuleType)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def attributes(thing: Any) -> dict[str, Any]:
    """What an object is made of, by name."""
    if isinstance(thing, tuple) and hasattr(thing, "_fields"):
        return dict(zip(thing._fields, thing, strict=True))
    slots = {name: getattr(thing, name) for name in _slots(thing.__class__) if hasattr(thing, name)}
    return {**getattr(thing, "__dict__", {}), **slots}


@lru_cache
def _slots(kind: Any) -> list[str]:
    declared = (vars(base).get("__slots__", ()) for base in kind.__mro__)
    names = [name for each in declared for name in ([each] if isinstance(each, str) else each)]
    return [name for name in names if not name.startswith("__")]


@lru_cache
def _cached_properties(kind: Any) -> set[str]:
    return {name for name in dir(kind) if isinstance(getattr(kind, name, None), cached_property)}


def is_frozen(value: Any) -> bool:
    """Whether `value` is made only of numbers, text and tuples, so that nothing can change it."""
    if not isinstance(value, (tuple, frozenset)):
        return type(value) in _SIMPLE or isinstance(value, _FIXED)
    for part in value:  # noqa: SIM110 (a generator would slow every move)
        if type(part) not in _SIMPLE and not is_frozen(part):
            return False
    return True


def snapshot(thing: Any) -> list[Any]:
    """A flat copy of everything in `thing`. A later one is equal to it unless something changed."""
    found, waiting, seen = list[Any](), [thing], dict[int, Any]()
    for value in waiting:  # The list grows as the loop goes on.
        if type(value) in _SIMPLE or isinstance(value, np.generic):
            found.append(value)
        elif isinstance(value, tuple) or id(value) not in seen:
            seen[id(value)] = value  # Objects may hold one another.
            parts = _parts(value)
            if _SIMPLE.issuperset(map(type, parts)):
                found.append(parts)
            else:
                found.append(len(parts))
                waiting += parts
    return found


def _parts(value: Any) -> list[Any]:
    """The values that lie directly inside `value`, in an order that does not depend on history."""
    if isinstance(value, _SEQUENCES):
        return list(value)
    if isinstance(value, np.ndarray):
        return value.ravel().tolist() if value.dtype == object else [value.tobytes()]
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=hash)
    if isinstance(value, dict):
        keys = sorted(value, key=hash)
        if isinstance(value, defaultdict) and value.default_factory:  # Reading one adds keys.
            empty = snapshot(value.default_factory())
            keys = [key for key in keys if snapshot(value[key]) != empty]
        return keys + [value[key] for key in keys]
    if isinstance(value, _NOT_DATA):
        return [str(value)]
    remembered = _cached_properties(value.__class__)
    return [part for name, part in attributes(value).items() if name not in remembered]


def spelled_out(value: Any, known: dict[int, str] | None = None) -> str:
    """The `repr` of `value`, made the same in every run of Python.

    Python writes most objects as an address in memory, and sets of words in any order. Here an
    object is written as its attributes, and such a set is sorted. Nothing ever runs this text.
    """
    text, known = repr(value), {} if known is None else known
    if type(value) in _SIMPLE or not (_ADDRESS.search(text) or "{" in text):
        return text
    if isinstance(value, set | frozenset):
        if not re.search(r"[^-\d\s,.(){}]", text.removeprefix("frozenset")):
            return text  # Numbers keep their order.
        return "{" + ", ".join(sorted(spelled_out(part, dict(known)) for part in value)) + "}"
    if isinstance(value, dict):
        pairs = (f"{spelled_out(k, known)}: {spelled_out(v, known)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}" if _ADDRESS.search(text) or "{" in text[1:] else text
    if isinstance(value, _NOT_DATA):
        return _ADDRESS.sub("", text)
    if id(value) in known:
        return known[id(value)]
    known[id(value)] = f"#{len(known)}"  # This stands for it wherever it is found inside itself.
    if text == object.__repr__(value):
        named = (f"{name}={spelled_out(part, known)}" for name, part in attributes(value).items())
        text = f"{type(value).__name__}({', '.join(named)})"
    else:
        for part in _parts(value):
            if type(part) not in _SIMPLE and repr(part) in text:
                text = text.replace(repr(part), spelled_out(part, known))
    if isinstance(value, tuple) or not re.search(r"#\d", text):
        del known[id(value)]
    return _ADDRESS.sub("", text)
