"""What lists, tuples, text and sets can do.

A function marked `by_types` is given the types of its arguments, and returns the code for them.
"""

import math
import operator
import sys
from typing import Any

from numba import types

from mcsim.core.jit.python import kinds, storage, text
from mcsim.core.jit.python.checked import TooBigError, by_types, calling, refuse, written
from mcsim.core.jit.python.comparing import equal
from mcsim.core.jit.python.kinds import FLOAT, LETTER, WHOLE, Items, family
from mcsim.core.jit.python.storage import each, is_stored, new_list, new_text, new_tuple, whole
from mcsim.core.jit.python.text import compiled

FIXED = "Only a list that was made in a function can be changed. Copy this one with list(...)."


@by_types
def to_list(items: Any) -> Any:
    """`list(items)`."""
    if is_stored(items):
        return lambda items: new_list(items)
    return lambda items: [item for item in each(items)]  # noqa: C416


@by_types
def as_list(items: Any) -> Any:
    """The same items in a list, for a use that does not change it."""
    return (lambda items: items) if isinstance(items, types.List) else lambda items: to_list(items)


@by_types
def to_tuple(items: Any) -> Any:
    """`tuple(items)`."""
    if family(items) == "tuple":
        return lambda items: items
    return (
        (lambda items: new_tuple(items))
        if is_stored(items)
        else lambda items: new_tuple(to_list(items))
    )


@written
def in_any_order(kind: Any) -> Any:
    """The items of a set or a sequence, for a use in which their order makes no difference."""
    return calling(list, kind) if isinstance(kind, types.Set) else storage.as_type(kind, kind)


@compiled
def to_set(items: Any) -> Any:
    """`set(items)`."""
    return set(to_list(in_any_order(items)))


@by_types
def to_moves(moves: Any) -> Any:
    """What `legal_moves` returns, as a list of whole numbers."""
    if kinds.general(moves) == types.List(WHOLE):
        return lambda moves: moves
    return lambda moves: [whole(move) for move in each(moves)]


@by_types
def indexable(items: Any) -> Any:
    """A sequence as a list or as `Items`."""
    if isinstance(items, Items | types.List | kinds.Letter):
        return (lambda items: each(items)) if family(items) != "set" else None
    if isinstance(items, types.BaseTuple):
        return lambda items: new_tuple(items)
    return (
        (lambda items: _range_items(to_list(items))) if isinstance(items, types.RangeType) else None
    )


_range_items = storage.joining("range", 1)


@compiled
def _short_item(items: Any, index: Any) -> Any:
    return each(items)[whole(index)]


@compiled
def _range_item(items: Any, index: Any) -> Any:
    return indexable(items)[whole(index)]


def indexing(place: str) -> Any:
    """The function for one `items[index]`."""

    def otherwise(kind: Any, index: Any) -> Any:
        return calling(
            _range_item if isinstance(kind, types.RangeType) else _short_item, kind, index
        )

    return storage.indexing(place, otherwise)


@by_types
def slice_end(given: Any, size: Any, usual: Any) -> Any:
    """One end of a slice, as a place from 0 to `size`."""
    if given == types.none:
        return lambda given, size, usual: usual

    def limit(given: Any, size: int, usual: int) -> int:
        at = whole(given)
        return max(at + size, 0) if at < 0 else min(at, size)

    return limit


@by_types
def sliced(items: Any, start: Any, stop: Any) -> Any:
    """`items[start:stop]`."""

    def part(items: Any, start: Any, stop: Any) -> Any:
        source = indexable(items)
        first, last = slice_end(start, len(source), 0), slice_end(stop, len(source), len(source))
        return _part(source, first, max(last - first, 0))

    return part


@by_types
def _part(items: Any, start: Any, size: Any) -> Any:
    if isinstance(items, types.List):
        return lambda items, start, size: items[start : start + size]
    if family(items) == "list":  # A part of a constant list is a new list, which may be changed.
        return lambda items, start, size: new_list(storage.window(items, start, size))
    return lambda items, start, size: storage.window(items, start, size)


@by_types
def stepped(items: Any, start: Any, stop: Any, step: Any) -> Any:
    """`items[start:stop:step]`."""
    like: Any = _LIKE.get(family(items))

    def part(items: Any, start: Any, stop: Any, step: Any) -> Any:
        source = to_list(items)
        most = len(source) + 1  # A greater step gives the same items, and might overflow.
        return like(source[slice(start, stop, max(-most, min(whole(step), most)))])

    return part if like and FLOAT not in (start, stop) else None


_LIKE: dict[str, Any] = {"list": new_list, "tuple": new_tuple, "text": new_text}


@by_types
def _repeated(items: Any, count: Any) -> Any:
    if family(items) == "number":
        return lambda items, count: _repeated(count, items)
    like = _LIKE[family(items)]

    def repeated(items: Any, count: Any) -> Any:
        if whole(count) >= 2**31:
            raise MemoryError("a sequence is repeated too many times")
        return like(new_list(items) * whole(count))

    return repeated


@compiled
def extended(items: Any, more: Any) -> Any:
    for item in to_list(more):
        items.append(item)
    return items


def operator_for(name: str, in_place: bool, *given: Any) -> Any:
    """The function for an operator such as "add" on these types, or None."""
    families = [family(kind) for kind in given]
    if in_place and families[0] in ("list", "set") and isinstance(given[0], Items):
        refuse(FIXED)
    if in_place and families[0] == "list":
        return extended if name == "add" else None
    if name == "add" and families[0] == families[1]:
        return storage.JOINED.get(families[0])
    if name == "mul" and "number" in families and _LIKE.keys() & families:
        return _repeated
    if name in ("and", "or", "sub", "xor") and isinstance(given[0], types.Set):
        return getattr(operator, f"__{'i' * in_place}{name}__") if given[0] == given[1] else None
    return None


@by_types
def contains(wanted: Any, items: Any) -> Any:
    """`wanted in items`."""
    if family(items) == "text" and wanted != LETTER:
        return lambda wanted, items: text.find(items, wanted) >= 0
    if isinstance(items, types.Set) or (str(items) == "bit_set" and wanted == WHOLE):
        return lambda wanted, items: wanted in items

    def among(wanted: Any, items: Any) -> bool:
        for item in each(items):  # noqa: SIM110
            if equal(item, wanted):
                return True
        return False

    if family(items) == "array" and family(items.dtype) != "number":
        return None
    return among


@by_types
def count(items: Any, wanted: Any) -> Any:
    if family(items) == "text" and wanted != LETTER:
        return lambda items, wanted: text.count(items, wanted)

    def counted(items: Any, wanted: Any) -> int:
        found = 0
        for item in each(items):
            found += equal(item, wanted)
        return found

    return counted


@by_types
def index(items: Any, wanted: Any) -> Any:
    def in_text(items: Any, wanted: Any) -> int:
        at = text.find(items, wanted)
        if at < 0:
            raise ValueError("index() did not find the text")
        return at

    def among(items: Any, wanted: Any) -> int:
        for at, item in enumerate(each(items)):
            if equal(item, wanted):
                return at
        raise ValueError("index() or remove() did not find the item")

    return in_text if family(items) == "text" and wanted != LETTER else among


@by_types
def copy(items: Any) -> Any:
    if isinstance(items, types.Set):
        return lambda items: items.copy()
    return (lambda items: new_list(items)) if family(items) == "list" else None


@by_types
def rounding(lost: Any, total: Any, item: Any) -> Any:
    """`lost` and what `total + item` loses by rounding. From Python 3.12, `sum` adds it back."""

    def more(lost: Any, total: Any, item: Any) -> float:
        big, small = (total, item) if abs(total) >= abs(item) else (item, total)
        return lost + ((big - (big + small)) + small) if math.isfinite(big + small) else lost

    is_kept = sys.version_info >= (3, 12) and FLOAT in (total, item)
    return more if is_kept else lambda lost, total, item: lost


@by_types
def corrected(total: Any, lost: Any) -> Any:
    return (lambda total, lost: total + lost) if lost == FLOAT else lambda total, lost: total


@compiled
def value_at(keys: Any, values: Any, wanted: Any) -> Any:
    """`table[wanted]`, for a constant dict."""
    for at, key in enumerate(keys):
        if equal(key, wanted):
            return values[at]
    raise KeyError("@fast: a key is missing from a dict")


@compiled
def value_or(keys: Any, values: Any, wanted: Any, default: Any) -> Any:
    return value_at(keys, values, wanted) if contains(wanted, keys) else default


@compiled
def start_of_count(number: Any) -> int:
    """An end of a `range`, or the start of `enumerate`. Numba counts on from it with no check."""
    if not -(2**62) < whole(number) < 2**62:
        raise TooBigError("@fast: overflow. A range or a count must stay within 2**62 of zero")
    return whole(number)


@compiled
def numbers(start: Any, stop: Any, step: Any) -> Any:
    """`range`."""
    return range(start_of_count(start), start_of_count(stop), start_of_count(step))
