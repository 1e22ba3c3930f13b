"""Lists that are made only once they are needed: see `kinds.ListOrEmpty`."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.cpython.listobj import ListInstance

from mcsim.core.jit.python import kinds
from mcsim.core.jit.python.checked import INT, Code, refuse, written
from mcsim.core.jit.python.kinds import WHOLE, certain
from mcsim.core.jit.python.storage import as_type, fitted

ROOM = 7  # For so many items at first. Numba would shrink a list with more room at once.


def _made(kind: Any) -> Any:
    if not isinstance(certain(kind), kinds.ListOrEmpty):
        return as_type(kind, kind)
    if isinstance(kind, types.Optional):
        return _made_unless_none(kind)
    result = kind.full or types.List(WHOLE)

    def write(code: Code, value: Any) -> Any:
        builder, full = code.builder, code.members(kind, value).full
        found = cgutils.alloca_once_value(builder, code.kept(result, full))
        with builder.if_then(cgutils.is_null(builder, code.members(result, full).meminfo)):
            builder.store(ListInstance.allocate(code.context, builder, result, ROOM).value, found)
        return builder.load(found)

    return result, write


def _made_unless_none(kind: Any) -> Any:
    inner, make = _made(kind.type)

    def write(code: Code, value: Any) -> Any:
        given = code.members(kind, value)
        found = code.context.make_helper(code.builder, types.Optional(inner))
        with code.builder.if_then(given.valid):
            found.valid, found.data = given.valid, make(code, given.data)
        return found._getvalue()

    return types.Optional(inner), write


made = written(_made, none=True)
"""A `ListOrEmpty` as a real list, and anything else as it is."""


@written
def full(kind: Any) -> Any:
    """Like `made`, but it waits until Numba has found out what the list will hold."""
    return None if kind == kinds.EMPTY_LIST else _made(kind)


def _grown(kind: Any, item: Any) -> Any:
    if isinstance(item, kinds.ListOrEmpty) or not item.is_precise():
        return None
    before = getattr(kind, "full", kind)
    if not (dtype := item if before is None else kinds.common(before.dtype, item)):
        refuse("Give this list one kind of item only.")
    result = types.List(dtype)

    def write(code: Code, value: Any, new: Any) -> Any:
        maybe = kinds.ListOrEmpty(result)
        items = _made(maybe)[1](code, code.cast(value, kind, maybe))
        made = code.members(result, items)
        size = made.size
        made.resize(code.builder.add(size, INT(1)))
        made.inititem(size, fitted(code, new, item, dtype), incref=False)
        return items

    return result, write


grown = written(_grown, 2, none=True)
"""`grown(items, item)` appends to a `ListOrEmpty`, and gives it as a real list."""
