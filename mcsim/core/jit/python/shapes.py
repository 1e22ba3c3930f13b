"""Gives a Python value its type in compiled code, and carries it there: a field, or a constant."""

import functools
import numbers
import typing
from types import NoneType, UnionType
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.listobj import ListInstance
from numba.extending import NativeValue, box, unbox

from mcsim.core.jit.python import kinds, storage
from mcsim.core.jit.python.checked import EXACT, INT, Code, written
from mcsim.core.jit.python.kinds import FLOAT, LETTER, NO_ITEMS, TEXT, WHOLE, Items, Letter, Slot

SHORT = 4  # A tuple of up to so many items is held in the processor, and not in memory.
_FAMILIES: dict[Any, str] = {tuple: "tuple", list: "list", set: "set", frozenset: "set"}
_FAMILIES |= {range: "range", np.ndarray: "array"}


def type_of(value: Any) -> Any:
    """The type for `value`, or a ValueError whose message goes on from the value's name."""
    if isinstance(value, np.generic | np.ndarray) and value.dtype not in (np.int64, np.float64):
        raise ValueError(
            f"is of NumPy's type {value.dtype}, whose arithmetic is not Python's. Use .tolist()."
        )
    if isinstance(value, numbers.Integral):
        if not -(2**63) <= int(value) < 2**63:
            raise ValueError("does not fit into 64 bits with a sign. Split it over two numbers.")
        return WHOLE
    if isinstance(value, float):
        return FLOAT
    if type(value) is str:
        return LETTER if len(value) == 1 else TEXT
    if value is None:
        return types.none
    if type(value) not in _FAMILIES:
        name = type(value).__name__
        raise ValueError(f"is a {name}, which compiled code cannot read. Use a tuple or a list.")
    family, items = _FAMILIES[type(value)], [type_of(each) for each in value]
    if not items:
        return NoItemsYet(family)
    item = functools.reduce(wider, items)
    if family == "tuple" and (len(items) <= SHORT or not item):
        return types.Tuple(items)
    if not item:
        raise ValueError("holds values of different kinds. Make them all alike.")
    return Items(family, item)


class NoItemsYet(types.Type):
    """The type of an empty sequence, until `wider` or `settled` gives it items."""

    def __init__(self, family: str) -> None:
        self.family = family
        super().__init__(f"NoItemsYet({family})")


def wider(a: Any, b: Any) -> Any:
    """The type that holds the values of both types, or None."""
    if a is None or b is None or a == b:
        return a if a == b else None
    if kinds.may_be_none(a) or kinds.may_be_none(b):
        return kinds.or_none(wider, a, b)
    families = {
        kind.family if isinstance(kind, NoItemsYet) else kinds.family(kind) for kind in (a, b)
    }
    if len(families) > 1 or families <= {"number", "text"}:
        return kinds.common(a, b) if len(families) == 1 else None
    if isinstance(a, types.BaseTuple) and isinstance(b, types.BaseTuple) and len(a) == len(b):
        places = list(map(wider, a, b))
        if isinstance(a, types.UniTuple) and (item := functools.reduce(wider, places)):
            return types.UniTuple(item, len(a))  # Items that began alike stay alike.
        return types.Tuple(places) if all(places) else None
    full = [kind for kind in (a, b) if not isinstance(kind, NoItemsYet)]
    item = functools.reduce(wider, [each for kind in full for each in kinds.item_types(kind)])
    return item and Items(families.pop(), item)


def settled(kind: Any) -> Any:
    """`kind`, with whole numbers for whatever an empty sequence or a None leaves open."""
    if isinstance(kind, NoItemsYet):
        return Items(kind.family, WHOLE)
    if kinds.may_be_none(kind):
        return types.Optional(WHOLE if kind == types.none else settled(kind.type))
    if isinstance(kind, types.BaseTuple):
        return types.Tuple([settled(each) for each in kind])
    return Items(kind.family, settled(kind.dtype)) if isinstance(kind, Items) else kind


def annotated(kind: Any, hint: Any) -> Any:
    """`kind`, made wider by what an annotation allows: floats, words, None or any length."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, UnionType):
        return functools.reduce(annotated, inner, kind)
    if origin is tuple and inner[1:] == (...,):
        kind = wider(kind, NoItemsYet("tuple")) or kind
        if isinstance(kind, Items):
            return Items("tuple", annotated(kind.dtype, inner[0]))
    if origin is tuple and isinstance(kind, types.BaseTuple) and len(inner) == len(kind):
        return types.Tuple(list(map(annotated, kind, inner)))
    if isinstance(kind, NoItemsYet | types.NoneType) or hint in (float, NoneType):
        return wider(kind, _example(hint)) or kind
    return kind


def _example(hint: Any) -> Any:
    """The type that an annotation names, or None."""
    inner = [_example(each) for each in typing.get_args(hint) if each is not ...]
    if typing.get_origin(hint) is tuple and inner and all(inner):
        return Items("tuple", inner[0]) if ... in typing.get_args(hint) else types.Tuple(inner)
    return {int: WHOLE, bool: WHOLE, float: FLOAT, str: TEXT, NoneType: types.none}.get(hint)


def need_exact(value: Any, kind: Any) -> None:
    """Raise a ValueError if `value` has a whole number where a float could not hold it."""
    if kind == FLOAT and not isinstance(value, float) and abs(value) >= EXACT:
        raise ValueError("mixes floats with a whole number of 2**53 or more.")
    if isinstance(kind, types.Optional) and value is not None:
        need_exact(value, kind.type)
    if "float" in kind.name and isinstance(kind, Items | types.BaseTuple):
        for at, each in enumerate(value):
            need_exact(each, kind.dtype if isinstance(kind, Items) else kind[at])


def constant(value: Any, kind: Any = None) -> Any:
    """A function without arguments that gives `value` in compiled code."""
    if kind is None:
        kind = NO_ITEMS if type(value) is tuple and not value else settled(type_of(value))
        need_exact(value, kind)
    return written(lambda: (kind, lambda code: _constant(code, kind, value)), 0)


def _constant(code: Code, kind: Any, value: Any) -> Any:
    shape = code.context.get_value_type(kind)
    if isinstance(kind, types.BaseTuple):
        return ir.Constant(
            shape, [_constant(code, *each) for each in zip(kind, value, strict=True)]
        )
    if isinstance(kind, Slot):
        return ir.Constant(shape, [_constant(code, kind.held, value)])
    if isinstance(kind, types.Optional) and value is not None:
        return ir.Constant(shape, [_constant(code, kind.type, value), cgutils.true_bit])
    if isinstance(kind, Items) and len(value):
        items = [_constant(code, kind.dtype, each) for each in value]
        table = ir.Constant(ir.ArrayType(items[0].type, len(items)), items)
        data = cgutils.global_constant(code.builder.module, "table", table)
        return ir.Constant(
            shape, [shape.elements[0](None), data.bitcast(shape.elements[1]), INT(len(items))]
        )
    if kind in (WHOLE, FLOAT, LETTER):
        return shape({WHOLE: int, FLOAT: float, LETTER: ord}[kind](value))
    return shape(None)


# Numba calls these to take a position in from Python, and to hand a value out for `print`.


@unbox(Letter)
def _unbox_letter(kind: Any, letter: Any, c: Any) -> Any:
    read = ir.FunctionType(ir.IntType(32), [c.pyapi.pyobj, INT])
    function = cgutils.get_or_insert_function(c.builder.module, read, "PyUnicode_ReadChar")
    return NativeValue(c.builder.call(function, [letter, INT(0)]))


@unbox(Items)
def _unbox_items(kind: Any, sequence: Any, c: Any) -> Any:
    code, items = Code(c.context, c.builder), c.pyapi.sequence_tuple(sequence)
    size = c.pyapi.tuple_size(items)
    _, made = ListInstance.allocate_ex(c.context, c.builder, types.List(kind.dtype), size)
    made.size = size
    with code.loop(size) as loop:
        item = c.builder.call(_tuple_item(c), [items, loop.index])
        made.inititem(loop.index, c.unbox(kind.dtype, item).value, incref=False)
    c.pyapi.decref(items)
    return NativeValue(storage.frozen(code, kind, made), is_error=c.pyapi.c_api_error())


def _tuple_item(c: Any) -> Any:
    shape = ir.FunctionType(c.pyapi.pyobj, [c.pyapi.pyobj, INT])
    return cgutils.get_or_insert_function(c.builder.module, shape, "PyTuple_GetItem")


@unbox(Slot)
def _unbox_slot(kind: Any, value: Any, c: Any) -> Any:
    held = c.unbox(kind.held, value)
    return NativeValue(Code(c.context, c.builder).struct(kind, held=held.value), held.is_error)


@box(Letter)
def _box_letter(kind: Any, letter: Any, c: Any) -> Any:
    return _text(c, cgutils.alloca_once_value(c.builder, letter), INT(1))


def _text(c: Any, letters: Any, size: Any) -> Any:
    data = c.builder.bitcast(letters, cgutils.voidptr_t)
    return c.pyapi.string_from_kind_and_data(cgutils.int32_t(4), data, size)


@box(Items)
@box(kinds.NoItems)
def _box_items(kind: Any, value: Any, c: Any) -> Any:
    code = Code(c.context, c.builder)
    size = code.length(kind, value)
    if kind == TEXT:
        found = _text(c, code.members(kind, value).data, size)
    else:
        items = c.pyapi.list_new(size)
        with code.loop(size) as loop:
            item = code.kept(kind.dtype, code.item(kind, value, loop.index))
            c.pyapi.list_setitem(items, loop.index, c.box(kind.dtype, item))
        found = items
        if kind.family == "tuple":
            found = c.pyapi.sequence_tuple(items)
            c.pyapi.decref(items)
    c.context.nrt.decref(c.builder, kind, value)
    return found


@box(Slot)
def _box_slot(kind: Any, value: Any, c: Any) -> Any:
    return c.box(kind.held, Code(c.context, c.builder).members(kind, value).held)
