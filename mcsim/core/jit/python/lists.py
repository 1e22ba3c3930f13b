"""Changing a list, and putting items in order."""

import functools
from typing import Any

from numba import types

from mcsim.core.jit.python.checked import by_types, refuse
from mcsim.core.jit.python.comparing import less
from mcsim.core.jit.python.sequences import FIXED, extended, in_any_order, index, slice_end, to_list
from mcsim.core.jit.python.storage import each, is_stored, whole
from mcsim.core.jit.python.text import compiled


def _changing(function: Any) -> Any:
    """A method that changes a list. Numba's own mislay the items if those are lists or text."""

    def choose(items: Any, *rest: Any) -> Any:
        return function if isinstance(items, types.List) else refuse(FIXED)

    return by_types(functools.wraps(function)(choose))


@_changing
def pop(items: Any, at: Any = -1) -> Any:
    found = items[whole(at)]
    for place in range(whole(at) % len(items), len(items) - 1):
        items[place] = items[place + 1]
    items.pop()
    return found


@_changing
def insert(items: Any, at: Any, item: Any) -> None:
    first = slice_end(at, len(items), 0)
    items.append(item)
    for place in range(len(items) - 1, first, -1):
        items[place], items[place - 1] = items[place - 1], items[place]


@by_types
def remove(items: Any, item: Any) -> Any:
    def from_list(items: Any, item: Any) -> None:
        pop(items, index(items, item))

    return (lambda items, item: items.remove(item)) if isinstance(items, types.Set) else from_list


@_changing
def clear(items: Any) -> None:
    while len(items):
        items.pop()


@_changing
def reverse(items: Any) -> None:
    for place in range(len(items) // 2):
        items[place], items[-1 - place] = items[-1 - place], items[place]


@_changing
def replace_part(items: Any, start: Any, stop: Any, new: Any) -> None:
    """`items[start:stop] = new`."""
    first = slice_end(start, len(items), 0)
    middle, rest = to_list(new), items[max(first, slice_end(stop, len(items), len(items))) :]
    while len(items) > first:
        items.pop()
    extended(extended(items, middle), rest)


@compiled
def _order(keys: Any, reverse: Any) -> Any:
    """The places of `keys` from the least to the greatest. Equal keys stay in their order."""
    order = [at for at in range(len(keys))]  # noqa: C416
    for at in range(1, len(keys)):
        place = at
        while place > 0:
            before = keys[order[place - 1]]
            if not (less(before, keys[at]) if reverse else less(keys[at], before)):
                break
            order[place], place = order[place - 1], place - 1
        order[place] = at
    return order


@compiled
def sorted_by(items: Any, keys: Any, reverse: Any) -> Any:
    return [items[at] for at in _order(keys, reverse)]


@compiled
def best_by(items: Any, keys: Any, highest: bool) -> Any:
    """`max` or `min`: the first of the items whose key is the highest, or the lowest."""
    if len(keys) == 0:
        raise ValueError("min() or max() of nothing")
    best = 0
    for at in range(1, len(keys)):
        if less(keys[best], keys[at]) if highest else less(keys[at], keys[best]):
            best = at
    return items[best]


@compiled
def best(items: Any, highest: bool) -> Any:
    return best_by(items, items, highest)


@by_types
def comparable(items: Any) -> Any:
    """The argument of `min`, `max` or `sorted`, in a form that can be indexed."""
    if is_stored(items):
        return lambda items: each(items)
    return lambda items: to_list(in_any_order(items))
