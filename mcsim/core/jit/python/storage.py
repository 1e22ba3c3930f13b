"""Machine code that reads and builds sequences, and that fits a value to its field."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.cpython.listobj import ListInstance
from numba.extending import lower_builtin, overload

from mcsim.core.jit.python import kinds
from mcsim.core.jit.python.checked import INT, OPTIONS, Code, refuse, written
from mcsim.core.jit.python.kinds import LETTER, TEXT, WHOLE, Cursor, Items, Slot, certain, family

UNORDERED = "Compiled code cannot give a set's items in Python's order. Write sorted(...) round it."


def is_stored(kind: Any) -> bool:
    """Whether `kind` is a sequence whose items are at hand, as those of a range are not."""
    return isinstance(kind, Items | types.List | types.BaseTuple | kinds.Letter)


def frozen(code: Code, kind: Any, made: Any) -> Any:
    """A new list that nothing else holds, as a value of the type `kind`."""
    if isinstance(kind, types.List):
        return made.value
    return code.struct(kind, meminfo=made.meminfo, data=made.data, size=made.size)


def joined(code: Code, kind: Any, parts: list[tuple[Any, Any]]) -> Any:
    """A new list or new `Items`, with the items of all the `parts`: pairs of type and value."""
    builder = code.builder
    parts = [(TEXT, code.cast(v, k, TEXT)) if k == LETTER else (k, v) for k, v in parts]
    starts = [INT(0)]
    for part, value in parts:
        length = INT(len(part)) if isinstance(part, types.BaseTuple) else code.length(part, value)
        starts.append(builder.add(starts[-1], length))
    made = ListInstance.allocate(code.context, builder, types.List(kind.dtype), starts[-1])
    made.size = starts[-1]
    for (part, value), start in zip(parts, starts, strict=False):
        if isinstance(part, types.BaseTuple):
            for at, each in enumerate(part):
                item = fitted(code, builder.extract_value(value, at), each, kind.dtype)
                made.inititem(builder.add(start, INT(at)), item, incref=False)
        elif part != kinds.NO_ITEMS:
            with code.loop(code.length(part, value)) as loop:
                item = fitted(code, code.item(part, value, loop.index), part.dtype, kind.dtype)
                made.inititem(builder.add(start, loop.index), item, incref=False)
    return frozen(code, kind, made)


def fits(source: Any, target: Any) -> bool:
    """Whether values of the type `source` may fit `target`. `fitted` checks each of them."""
    if source == target:
        return True
    if isinstance(target, Slot):
        return fits(source, target.held)
    if source == types.none:
        return kinds.may_be_none(target)
    source, target = certain(source), certain(target)
    if family(source) != family(target) or family(source) != "tuple":
        return family(source) == family(target) != ""
    given, wanted = kinds.item_types(source), kinds.item_types(target)
    if isinstance(source, Items) or isinstance(target, Items):
        return all(fits(a, b) for a in given for b in wanted)
    return len(given) == len(wanted) and all(map(fits, given, wanted))


def fitted(code: Code, value: Any, source: Any, target: Any) -> Any:
    """`value` as the type `target`, copied if need be, and counted as having one more user."""
    builder = code.builder
    if isinstance(target, Slot) and source != target:
        return code.struct(target, held=fitted(code, value, source, target.held))
    if source in (target, types.none):
        return code.kept(target, code.cast(value, source, target))
    if isinstance(target, types.Optional):
        found, is_open = code.context.make_helper(builder, target), kinds.may_be_none(source)
        with builder.if_then(code.members(source, value).valid if is_open else cgutils.true_bit):
            found.valid, found.data = cgutils.true_bit, fitted(code, value, source, target.type)
        return found._getvalue()
    if isinstance(source, types.Optional):
        why = "None does not fit here. If it is a field, annotate it like this: int | None"
        code.fail_if(builder.not_(code.members(source, value).valid), ValueError, why)
        return fitted(code, code.cast(value, source, source.type), source.type, target)
    if family(target) != "tuple":
        return code.kept(target, code.cast(value, source, target))
    if isinstance(target, Items):
        return joined(code, target, [(source, value)])
    if isinstance(source, Items):
        code.need_length(source, value, len(target))
        given = [(code.item(source, value, INT(at)), source.dtype) for at in range(len(target))]
    else:
        given = [(builder.extract_value(value, at), each) for at, each in enumerate(source)]
    items = [fitted(code, *each, kind) for each, kind in zip(given, target, strict=True)]
    return code.context.make_tuple(builder, target, items)


def fitting(target: Any, place: str, advice: str) -> Any:
    """A function that gives its argument as the type `target`, or an error that names `place`."""

    def choose(source: Any) -> Any:
        if not fits(source, target):
            refuse(advice)
        return target, lambda code, value: fitted(code, value, source, target)

    return written(choose, place=place, none=True)


def joining(wanted: str, count: int) -> Any:
    """A function that joins `count` sequences into a new "list", "tuple" or "text"."""

    def choose(*parts: Any) -> Any:
        if not all(map(is_stored, parts)) or not (item := kinds.item_type(*parts)):
            return None
        kind = types.List(item) if wanted == "list" else Items(wanted, item)
        return kind, lambda code, *values: joined(code, kind, list(zip(parts, values, strict=True)))

    return written(choose, count)


new_list, new_tuple, new_text = (joining(each, 1) for each in ("list", "tuple", "text"))
JOINED = {each: joining(each, 2) for each in ("list", "tuple", "text")}


def as_type(source: Any, target: Any) -> Any:
    return target, lambda code, value: code.kept(target, code.cast(value, source, target))


@written
def each(kind: Any) -> Any:
    """A sequence in a form that Numba can loop over, and index with any number."""
    if isinstance(kind, types.Set):
        refuse(UNORDERED)
    if isinstance(kind, types.BaseTuple):
        if not (item := kinds.item_type(kind)):
            refuse("This tuple holds values of different kinds or lengths. Make them all alike.")
        return as_type(kind, types.UniTuple(item, len(kind)))
    return as_type(kind, TEXT if kind == LETTER else kind)


@written
def unpacked(kind: Any) -> Any:
    """The right side of `a, b = ...`."""
    return refuse(UNORDERED) if isinstance(kind, types.Set) else as_type(kind, kind)


@written
def not_none(kind: Any) -> Any:
    """A value that might have been None, and is not."""
    return as_type(kind, kind)


@written
def whole(kind: Any) -> Any:
    """An index or a count, which may be a bool and may not be a float."""
    return as_type(kind, WHOLE) if isinstance(kind, types.Integer | types.Boolean) else None


@written
def no_position(kind: Any) -> Any:
    """What a method such as `count` is called on, where the game has one of that name too."""
    if isinstance(kind, types.BaseNamedTuple):
        refuse("Lists or text have a method of this name too. Give your own another name.")
    return as_type(kind, kind)


def _assigned(kind: Any, _flag: Any) -> Any:
    def write(code: Code, value: Any, has_value: Any) -> Any:
        why = "a variable is used before it has been given a value"
        code.fail_if(code.builder.not_(has_value), UnboundLocalError, why)
        return code.kept(kind, value)

    return kind, write


assigned = written(_assigned, 2, none=True)


def _read(kind: Any) -> Any:
    if not isinstance(kind, Slot):
        return as_type(kind, kind)
    return kind.held, lambda code, value: code.kept(kind.held, code.members(kind, value).held)


read = written(_read, none=True)
"""The value in a field that may hold None."""


def _window(kind: Any, _start: Any, _size: Any) -> Any:
    def write(code: Code, value: Any, start: Any, size: Any) -> Any:
        whole = code.members(kind, code.kept(kind, value))
        data = code.builder.gep(whole.data, [start])
        return code.struct(kind, meminfo=whole.meminfo, data=data, size=size)

    return kind, write


window = written(_window, 3)
"""`window(items, start, size)` is a part of `Items`, which is neither copied nor checked."""


@written
def _size(kind: Any) -> Any:
    return WHOLE, lambda code, value: INT(1) if kind == LETTER else code.length(kind, value)


def _item(kind: Any, index_type: Any) -> Any:
    if not isinstance(index_type, types.Integer | types.Boolean):
        return None

    def write(code: Code, value: Any, index: Any) -> Any:
        builder, size = code.builder, code.length(kind, value)
        index = code.cast(index, index_type, WHOLE)
        is_negative = builder.icmp_signed("<", index, INT(0))
        index = builder.select(is_negative, builder.add(index, size), index)
        code.fail_if(builder.icmp_unsigned(">=", index, size), IndexError, "index out of range")
        return code.kept(kind.dtype, code.item(kind, value, index))

    return kind.dtype, write


def indexing(place: str, otherwise: Any) -> Any:
    """The function for one `items[index]`. `otherwise(kind, index)` deals with other types."""

    def choose(kind: Any, index: Any) -> Any:
        return (_item if isinstance(kind, Items | types.List) else otherwise)(kind, index)

    return written(choose, 2, place)


_any_item = written(_item, 2)


@overload(operator.getitem, OPTIONS, strict=False)
def _getitem(items: Any, index: Any) -> Any:
    is_ours = isinstance(items, Items | kinds.Letter)
    return (lambda items, index: _any_item(each(items), index)) if is_ours else None


@overload(len, OPTIONS, strict=False)
def _len(items: Any) -> Any:
    return (lambda items: _size(items)) if isinstance(items, Items | kinds.Letter) else None


def _begin(code: Code, cursor: Cursor, value: Any) -> Any:
    last = code.builder.sub(code.length(cursor.source, value), INT(1))
    at = cgutils.alloca_once_value(code.builder, INT(0) if cursor.step == 1 else last)
    return code.struct(cursor, source=code.kept(cursor.source, value), at=at)


@written
def backwards(kind: Any) -> Any:
    """`reversed`, for `Items` or a list."""
    return Cursor(kind, -1), lambda code, value: _begin(code, Cursor(kind, -1), value)


@lower_builtin("getiter", Items)
def _getiter(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _begin(Code(context, builder), signature.return_type, values[0])


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.BORROWED)
def _iternext(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    code, (kind,) = Code(context, builder), signature.args
    cursor = code.members(kind, values[0])
    at = builder.load(cursor.at)
    is_inside = builder.icmp_unsigned("<", at, code.length(kind.source, cursor.source))
    result.set_valid(is_inside)
    with builder.if_then(is_inside):
        result.yield_(code.item(kind.source, cursor.source, at))
        builder.store(builder.add(at, INT(kind.step)), cursor.at)
