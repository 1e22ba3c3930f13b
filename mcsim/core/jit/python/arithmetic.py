"""Arithmetic that gives Python's answer or raises an error.

`operation` makes a function for each place in a game's source, so that its error can name it.
"""

import math
import operator
from typing import Any

from numba import types
from numba.core import cgutils

from mcsim.core.jit.python import sequences, text
from mcsim.core.jit.python.checked import (
    DOUBLE,
    EXACT,
    INEXACT,
    INT,
    OVERFLOW,
    Code,
    TooBigError,
    calling,
    written,
)
from mcsim.core.jit.python.kinds import FLOAT, NUMBERS, TRUTH, WHOLE, family

# The low 64 bits of a whole number, and whether it has more. A mask may yet cut those off.
LOW_BITS = types.Pair(WHOLE, TRUTH)
ON_LOW_BITS = {"add", "sub", "mul", "lshift", "and", "or", "xor", "invert", "neg"}
ROUNDINGS = {"int": "trunc", "trunc": "trunc", "floor": "floor", "ceil": "ceil", "round": "rint"}
_NO = cgutils.false_bit


def operation(
    name: str, count: int, place: str, in_place: bool = False, masked: bool = False
) -> Any:
    """The function for an operator such as "add", or a function such as "abs" or "sqrt".

    If it is `masked`, its result goes to an `&`, which decides whether an overflow matters.
    """

    def choose(*given: Any) -> Any:
        if not all(kind in (*NUMBERS, LOW_BITS) for kind in given):
            if name == "int" and family(given[0]) == "text":
                return calling(text.digits, *given)
            function = sequences.operator_for(name, in_place, *given)
            return function and calling(function, *given)
        if name in ("and", "or", "xor") and set(given) == {TRUTH}:
            return TRUTH, lambda code, a, b: _WHOLE[name](code, a, b)[0]
        if FLOAT not in given and name in _WHOLE:
            return LOW_BITS if masked else WHOLE, lambda code, *values: whole(code, given, values)
        if LOW_BITS in given:
            return None
        return _on_floats(name, given)

    def whole(code: Code, given: Any, values: Any) -> Any:
        builder, numbers, too_big = code.builder, [], []
        for kind, value in zip(given, values, strict=True):
            pair = code.members(kind, value) if kind == LOW_BITS else None
            numbers.append(code.cast(value, kind, WHOLE) if pair is None else pair.first)
            too_big.append(_NO if pair is None else pair.second)
        result, overflows = _WHOLE[name](code, *numbers)
        for each in too_big:
            overflows = builder.or_(overflows, each)
        if name == "and":  # A mask that is not negative has only zeros above its low bits.
            for number, each in zip(numbers, too_big, strict=True):
                is_no_mask = builder.or_(each, builder.icmp_signed("<", number, INT(0)))
                overflows = builder.and_(overflows, is_no_mask)
        if masked:
            return code.struct(LOW_BITS, first=result, second=overflows)
        code.fail_if(overflows, TooBigError, OVERFLOW)
        return result

    return written(choose, count, place)


def _flagged(instruction: str) -> Any:
    """Addition, subtraction or multiplication, with the processor's flag for an overflow."""

    def write(code: Code, a: Any, b: Any) -> Any:
        both = getattr(code.builder, f"{instruction}_with_overflow")(a, b)
        return cgutils.unpack_tuple(code.builder, both, 2)

    return write


_add, _subtract, _multiply = _flagged("sadd"), _flagged("ssub"), _flagged("smul")


def _shift_count(code: Code, count: Any) -> tuple[Any, Any]:
    """The count cut down to 63, the most that a processor takes, and whether it was more."""
    builder = code.builder
    code.fail_if(builder.icmp_signed("<", count, INT(0)), ValueError, "negative shift count")
    more = builder.icmp_signed(">", count, INT(63))
    return builder.select(more, INT(63), count), more


def _shift_left(code: Code, a: Any, count: Any) -> Any:
    builder, (count, more) = code.builder, _shift_count(code, count)
    result = builder.select(more, INT(0), builder.shl(a, count))
    return result, builder.icmp_signed("!=", builder.ashr(result, count), a)


def _divide(code: Code, a: Any, b: Any) -> tuple[Any, Any, Any]:
    """The quotient rounded down, the remainder with the sign of `b`, and whether it overflows."""
    builder = code.builder
    code.fail_if(builder.icmp_signed("==", b, INT(0)), ZeroDivisionError, "division by zero")
    overflows = code.all(
        builder.icmp_signed("==", a, INT(-(2**63))), builder.icmp_signed("==", b, INT(-1))
    )
    b = builder.select(overflows, INT(1), b)  # The processor would stop the whole program.
    quotient, rest = builder.sdiv(a, b), builder.srem(a, b)
    rounded_up = code.all(
        builder.icmp_signed("!=", rest, INT(0)),
        builder.icmp_signed("<", builder.xor(rest, b), INT(0)),
    )
    quotient = builder.sub(quotient, builder.zext(rounded_up, INT))
    return quotient, builder.select(rounded_up, builder.add(rest, b), rest), overflows


def _power(code: Code, base: Any, exponent: Any) -> Any:
    """By squaring, from the exponent's highest bit down. No step is bigger than the result."""
    builder = code.builder
    why = "a whole number to a negative power is a float. Write the base as one, such as 2.0"
    code.fail_if(builder.icmp_signed("<", exponent, INT(0)), ValueError, why)
    result, bits = cgutils.alloca_once_value(builder, INT(1)), _bit_length(code, exponent)[0]
    with code.loop(bits) as loop:
        bit = builder.lshr(exponent, builder.sub(builder.sub(bits, loop.index), INT(1)))
        square, first = _multiply(code, builder.load(result), builder.load(result))
        product, second = _multiply(
            code, square, builder.select(builder.trunc(bit, _NO.type), base, INT(1))
        )
        code.fail_if(builder.or_(first, second), TooBigError, OVERFLOW)
        builder.store(product, result)
    return builder.load(result), _NO


def _absolute(code: Code, a: Any) -> Any:
    negated, overflows = _subtract(code, INT(0), a)
    return code.builder.select(code.builder.icmp_signed("<", a, INT(0)), negated, a), overflows


def _bit_length(code: Code, a: Any) -> Any:
    return code.builder.sub(INT(64), code.builder.ctlz(_absolute(code, a)[0], _NO)), _NO


def _gcd(code: Code, a: Any, b: Any) -> Any:
    (a, first), (b, second) = _absolute(code, a), _absolute(code, b)
    code.fail_if(code.builder.or_(first, second), TooBigError, OVERFLOW)
    return calling(math.gcd, WHOLE, WHOLE)[1](code, a, b), _NO


# Each gives the result's low 64 bits, and whether it has more.
_WHOLE: dict[str, Any] = {
    "add": _add,
    "sub": _subtract,
    "mul": _multiply,
    "floordiv": lambda code, a, b: _divide(code, a, b)[::2],
    "mod": lambda code, a, b: (_divide(code, a, b)[1], _NO),
    "pow": _power,
    "lshift": _shift_left,
    "rshift": lambda code, a, b: (code.builder.ashr(a, _shift_count(code, b)[0]), _NO),
    "and": lambda code, a, b: (code.builder.and_(a, b), _NO),
    "or": lambda code, a, b: (code.builder.or_(a, b), _NO),
    "xor": lambda code, a, b: (code.builder.xor(a, b), _NO),
    "invert": lambda code, a: (code.builder.not_(a), _NO),
    "neg": lambda code, a: _subtract(code, INT(0), a),
    "abs": _absolute,
    "bit_count": lambda code, a: (code.builder.ctpop(_absolute(code, a)[0]), _NO),
    "bit_length": _bit_length,
    "gcd": _gcd,
    **dict.fromkeys(["pos", *ROUNDINGS], lambda code, a: (a, _NO)),
}


def _on_floats(name: str, given: Any) -> Any:
    """The type and the code of an operation whose numbers are all turned into floats."""

    def floats(code: Code, values: Any) -> list[Any]:
        return [code.cast(value, kind, FLOAT) for value, kind in zip(values, given, strict=True)]

    if name == "float":  # This one may round a big number, as Python's does.
        if given[0] == WHOLE:
            return FLOAT, lambda code, a: code.builder.sitofp(a, DOUBLE)
        return FLOAT, lambda code, *values: floats(code, values)[0]
    if name in ROUNDINGS:
        return WHOLE, lambda code, a: code.cast(code.llvm(ROUNDINGS[name], a), FLOAT, WHOLE)
    function = abs if name == "abs" else getattr(operator, name, None) or getattr(math, name, None)
    if function is None or name in ("lshift", "rshift", "xor", "invert", "gcd"):
        return None
    result, compute = calling(function, *[FLOAT] * len(given))

    def write(code: Code, *values: Any) -> Any:
        builder, numbers = code.builder, floats(code, values)
        if name in ("truediv", "floordiv", "mod"):
            is_zero = builder.fcmp_ordered("==", numbers[1], DOUBLE(0))
            code.fail_if(is_zero, ZeroDivisionError, "division by zero")
        found = compute(code, *numbers)
        if name == "pow" or (function.__module__ == "math" and result == FLOAT):
            _need_result(code, found, numbers)
        if name in ("add", "sub", "mul", "pow"):
            # Python may have whole numbers here, in variables that are sometimes given floats.
            with builder.if_then(builder.not_(code.is_below(found, EXACT)), likely=False):
                tests = [code.all(code.is_whole(n), code.is_below(n, EXACT)) for n in numbers]
                code.fail_if(code.all(*tests), TooBigError, INEXACT)
        return found

    return (result, write) if result in NUMBERS else None


def _need_result(code: Code, found: Any, numbers: list[Any]) -> None:
    """Raise an error where the processor answers with infinity or "not a number"."""
    builder = code.builder
    is_nan = builder.fcmp_unordered("uno", found, found)
    code.fail_if(is_nan, ValueError, "math domain error")
    finite = [code.is_below(each, math.inf) for each in numbers]
    too_big = code.all(builder.not_(code.is_below(found, math.inf)), *finite)
    code.fail_if(too_big, TooBigError, "the result is infinite, or too big for a float")
