"""The types that values have in a compiled `@fast` game, besides Numba's own."""

import functools
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typeconv import Conversion
from numba.extending import models, register_model

WHOLE, FLOAT, TRUTH = types.int64, types.float64, types.boolean
NUMBERS = (WHOLE, FLOAT, TRUTH)


class _Own(types.Type):
    """Numba asks these methods what a variable is to hold, if it is given values of two types."""

    def unify(self, _: Any, other: Any) -> Any:
        return common(self, other)

    def can_convert_to(self, _: Any, other: Any) -> Any:
        return Conversion.unsafe if common(self, other) else None


class Letter(_Own, types.Hashable):
    """A text of one letter, held as its number in Unicode."""


class Items(_Own, types.IterableType):
    """A sequence that never changes, held as the place and the number of its items.

    `family` is what Python has there: a "tuple", a "text", or a constant "list", "set" and so on.
    """

    def __init__(self, family: str, dtype: Any) -> None:
        self.family, self.dtype = family, dtype
        super().__init__(f"{type(self).__name__}({family} of {dtype})")

    @property
    def iterator_type(self) -> Any:
        return Cursor(self, 1)


class NoItems(Items):
    """The empty tuple, which goes with items of any type."""


class Cursor(types.SimpleIteratorType):
    """The place of a loop in `Items` or a list. With a `step` of -1 it goes backwards."""

    def __init__(self, source: Any, step: int) -> None:
        self.source, self.step = source, step
        super().__init__(f"Cursor({source}, {step})", source.dtype)


class ListOrEmpty(_Own):
    """What `return []` and the function's other returns have in common: a list, or none yet.

    `full` is the type of the other lists, or None. `sequences.made` turns it into a real list.
    """

    def __init__(self, full: Any) -> None:
        self.full = full
        super().__init__(f"ListOrEmpty({full})")


class Slot(types.Type):
    """A wrapping for a field with None in it, which Numba could not keep in a table's key."""

    def __init__(self, held: Any) -> None:
        self.held = held
        super().__init__(f"Slot({held})")


LETTER = Letter("Letter")
TEXT, NO_ITEMS, EMPTY_LIST = Items("text", LETTER), NoItems("tuple", WHOLE), ListOrEmpty(None)


def _laid_out(kind: type, members: Any) -> None:
    register_model(kind)(lambda all_, each: models.StructModel(all_, each, members(each)))


register_model(Letter)(lambda all_, kind: models.PrimitiveModel(all_, kind, ir.IntType(32)))
for _kind in (Items, NoItems):
    _laid_out(
        _kind,
        lambda kind: [
            ("meminfo", types.MemInfoPointer(types.voidptr)),  # It is null for a constant.
            ("data", types.CPointer(kind.dtype)),
            ("size", WHOLE),
        ],
    )
_laid_out(Cursor, lambda kind: [("source", kind.source), ("at", types.EphemeralPointer(WHOLE))])
_laid_out(ListOrEmpty, lambda kind: [("full", kind.full or types.List(WHOLE))])
_laid_out(Slot, lambda kind: [("held", kind.held)])


def general(kind: Any) -> Any:
    """`kind` without what Numba remembers of the constants that it came from."""
    if isinstance(kind, types.BaseAnonymousTuple):
        return types.Tuple([general(each) for each in kind])
    if isinstance(kind, types.Optional):
        return types.Optional(general(kind.type))
    return types.List(kind.dtype) if type(kind) is types.List else types.unliteral(kind)


def family(kind: Any) -> str:
    """What Python has in place of `kind`, such as "tuple". Two families are never equal."""
    if isinstance(kind, Items):
        return kind.family
    families = {types.BaseTuple: "tuple", types.List: "list", types.Set: "set", Letter: "text"}
    families |= {types.Number: "number", types.Boolean: "number", types.NoneType: "None"}
    return next((name for each, name in families.items() if isinstance(kind, each)), "")


def item_types(kind: Any) -> list[Any]:
    """The types of the items in a sequence: one, or one for each place in a short tuple."""
    if isinstance(kind, types.BaseTuple):
        return [general(each) for each in kind]
    return [] if kind == NO_ITEMS else [LETTER if kind == LETTER else kind.dtype]


def item_type(*sequences: Any) -> Any:
    """The type that can hold any item of these sequences, or None."""
    kinds = [each for sequence in sequences for each in item_types(sequence)]
    return functools.reduce(common, kinds) if kinds else WHOLE


def certain(kind: Any) -> Any:
    """The type of a value that is not None."""
    return kind.type if isinstance(kind, types.Optional) else kind


def may_be_none(kind: Any) -> bool:
    return isinstance(kind, types.Optional | types.NoneType)


def or_none(join: Any, *kinds: Any) -> Any:
    """The type for None and for what `join` makes of the rest of `kinds`, or None if it fails."""
    rest = functools.reduce(join, [certain(kind) for kind in kinds if kind != types.none])
    return types.Optional(rest) if rest is not None else None


def common(a: Any, b: Any) -> Any:
    """The type that a value of either type can take without being copied, or None."""
    if a is None or b is None or general(a) == general(b):
        return None if a is None or b is None else general(a)
    if may_be_none(a) or may_be_none(b):
        return or_none(common, a, b)
    for first, second in ((general(a), general(b)), (general(b), general(a))):
        if first in NUMBERS and second in NUMBERS:
            return FLOAT if FLOAT in (first, second) else WHOLE
        if (first, second) == (LETTER, TEXT):
            return TEXT
        if first == NO_ITEMS and isinstance(second, Items) and second.family == "tuple":
            return second
        # Numba widens types step by step. A real change of a list's type is refused in `cast`.
        if isinstance(first, Items) and isinstance(second, Items) and first.family == second.family:
            item = item_type(first, second)
            return item and Items(first.family, item)
        if type(first) is type(second) is types.List:
            item = item_type(first, second)
            return item and types.List(item)
        if isinstance(first, ListOrEmpty):
            if second == EMPTY_LIST:
                return first
            other = getattr(second, "full", second)
            if type(other) is types.List and other.is_precise():
                both = common(first.full or other, other)
                return both and ListOrEmpty(both)
        if isinstance(first, types.BaseAnonymousTuple) and family(second) == "tuple":
            # The length of `Items` is checked when they become a short tuple.
            others = item_types(second) * (len(first) if isinstance(second, Items) else 1)
            if len(others) == len(first) and all(places := list(map(common, first, others))):
                return types.Tuple(places)
    return None
