"""Equality, order and truth. Each function here is given types, and returns the code for them."""

import operator
from typing import Any

from numba import types
from numba.extending import overload, overload_method

from mcsim.core.jit.python import kinds
from mcsim.core.jit.python.checked import INT, OPTIONS, Code, by_types, refuse, written
from mcsim.core.jit.python.empty import made
from mcsim.core.jit.python.kinds import LETTER, TRUTH, WHOLE, Items, Letter, Slot, family
from mcsim.core.jit.python.storage import each, not_none, read


@written
def letter_number(kind: Any) -> Any:
    """`ord`."""
    if family(kind) != "text":
        return None
    return WHOLE, lambda code, value: code.builder.zext(code.cast(value, kind, LETTER), INT)


@by_types
def equal(a: Any, b: Any) -> Any:
    """`a == b`."""
    if isinstance(a, Slot):
        return lambda a, b: equal(read(a), read(b))
    if isinstance(a, types.Optional):
        return lambda a, b: b is None if a is None else equal(not_none(a), b)
    if isinstance(b, types.Optional):
        return lambda a, b: equal(b, a)
    if not {family(a), family(b)} <= {"number", "text", "tuple", "list", "None"}:
        if isinstance(a, types.Set) and a == b:
            return lambda a, b: a == b
        refuse("Compiled code compares only numbers, text, tuples and lists. Use list(...).")
    if family(a) != family(b):
        return lambda a, b: False
    if family(a) == "None":
        return lambda a, b: True
    if family(a) == "number":
        return lambda a, b: a == b
    if a == b == LETTER:
        return lambda a, b: letter_number(a) == letter_number(b)
    if isinstance(a, types.BaseTuple) and isinstance(b, types.BaseTuple):
        if len(a) != len(b):
            return lambda a, b: False
        if not (kinds.item_type(a) and kinds.item_type(b)):  # No loop can go over these.
            if len(a) == 2:
                return lambda a, b: equal(a[0], b[0]) and equal(a[1], b[1])
            return lambda a, b: equal(a[0], b[0]) and equal(a[1:], b[1:])

    def item_by_item(a: Any, b: Any) -> bool:
        first, second = each(a), each(b)
        if len(first) != len(second):
            return False
        for at in range(len(first)):  # noqa: SIM110
            if not equal(first[at], second[at]):
                return False
        return True

    return item_by_item


@by_types
def less(a: Any, b: Any) -> Any:
    """`a < b`."""
    if family(a) != family(b) or family(a) not in ("number", "text", "tuple", "list"):
        return None
    if family(a) == "number":
        return lambda a, b: a < b
    if a == b == LETTER:
        return lambda a, b: letter_number(a) < letter_number(b)
    if isinstance(a, types.BaseTuple) and not kinds.item_type(a):
        return lambda a, b: less(a[1:], b[1:]) if equal(a[0], b[0]) else less(a[0], b[0])

    def item_by_item(a: Any, b: Any) -> bool:
        first, second = each(a), each(b)
        for at in range(min(len(first), len(second))):
            if not equal(first[at], second[at]):
                return less(first[at], second[at])
        return len(first) < len(second)

    return item_by_item


@by_types
def at_most(a: Any, b: Any) -> Any:
    """`a <= b`."""
    if family(a) == family(b) == "number":
        return lambda a, b: a <= b
    return (lambda a, b: less(a, b) or equal(a, b)) if family(a) == family(b) != "" else None


@by_types
def greater(a: Any, b: Any) -> Any:
    return lambda a, b: less(b, a)


@by_types
def at_least(a: Any, b: Any) -> Any:
    return lambda a, b: at_most(b, a)


@by_types
def truth(value: Any) -> Any:
    """`bool(value)`."""
    if isinstance(value, types.Optional):
        return lambda value: value is not None and truth(not_none(value))
    if isinstance(value, kinds.ListOrEmpty):
        return lambda value: _is_made(value) and len(made(value)) > 0
    if family(value) == "array":
        refuse("A NumPy array is neither true nor false.")
    if family(value) == "None":
        return lambda value: False
    return (lambda value: value != 0) if family(value) == "number" else lambda value: len(value) > 0


@written
def _is_made(kind: Any) -> Any:
    def write(code: Code, value: Any) -> Any:
        full = code.members(kind.full or types.List(WHOLE), code.members(kind, value).full)
        return code.builder.icmp_unsigned("!=", full.meminfo, full.meminfo.type(None))

    return TRUTH, write


# Numba itself needs the rest: for `if` and `or`, and to keep positions in a table.


@overload(bool, OPTIONS, strict=False)
def _bool(value: Any) -> Any:
    is_ours = isinstance(value, Items | Letter | kinds.ListOrEmpty | types.Optional)
    return (lambda value: truth(value)) if is_ours else None


@overload(operator.eq, OPTIONS, strict=False)
def _eq(a: Any, b: Any) -> Any:
    return (lambda a, b: equal(a, b)) if isinstance(a, Items | Letter | Slot) and a == b else None


def _hash(value: Any) -> Any:
    return lambda value: _hashed(value)


for _kind in (Items, Letter, Slot):
    overload_method(_kind, "__hash__", jit_options=OPTIONS, strict=False)(_hash)


@by_types
def _hashed(value: Any) -> Any:
    def of_items(value: Any) -> int:
        found = len(value)
        for item in each(value):
            found = found * 1_000_003 ^ _hashed(item)  # It may wrap round.
        return found

    if isinstance(value, Slot):
        return lambda value: _hashed(read(value))
    if isinstance(value, types.Optional):
        return lambda value: 0 if value is None else _hashed(not_none(value))
    if value == LETTER:
        return lambda value: letter_number(value)
    if isinstance(value, types.BaseTuple) and not kinds.item_type(value):
        return lambda value: _hashed(value[0]) * 1_000_003 ^ _hashed(value[1:])
    return (lambda value: hash(value)) if family(value) == "number" else of_items
