"""The methods of text. Each takes a `Letter` or longer text, and makes no Python string."""

import functools
from typing import Any

from llvmlite import ir
from numba.extending import register_jitable

from mcsim.core.jit.python.checked import INT, OPTIONS, Code, by_types, written
from mcsim.core.jit.python.comparing import equal, letter_number
from mcsim.core.jit.python.kinds import LETTER, TEXT, WHOLE, family
from mcsim.core.jit.python.storage import each, fitting, new_list, new_text, window

compiled = register_jitable(**OPTIONS)
as_text = fitting(TEXT, "", "This must be text.")


@written
def letter(kind: Any) -> Any:
    """`chr`."""

    def write(code: Code, number: Any) -> Any:
        is_outside = code.builder.icmp_unsigned(">=", number, INT(0x110000))
        code.fail_if(is_outside, ValueError, "no letter has that number")
        return code.builder.trunc(number, ir.IntType(32))

    return (LETTER, write) if kind == WHOLE else None


@compiled
def digits(text: Any) -> int:
    """`int(text)`."""
    number = 0
    for digit in as_text(text):
        if not 0 <= letter_number(digit) - 48 <= 9:
            raise ValueError("with @fast, int() takes text only if it is all digits")
        number = 10 * number + letter_number(digit) - 48
    if not 1 <= len(text) <= 18:
        raise ValueError("with @fast, int() takes text only if it has 1 to 18 digits")
    return number


@compiled
def _find_from(text: Any, part: Any, start: int) -> int:
    for at in range(start, len(text) - len(part) + 1):
        if equal(window(text, at, len(part)), part):
            return at
    return -1


@compiled
def find(text: Any, part: Any) -> int:
    return _find_from(as_text(text), as_text(part), 0)


@compiled
def count(text: Any, part: Any) -> int:
    found, at = 0, find(text, part)
    while at >= 0:
        found, at = found + 1, _find_from(as_text(text), as_text(part), at + max(len(part), 1))
    return found


@compiled
def startswith(text: Any, part: Any) -> bool:
    return len(part) <= len(text) and equal(window(as_text(text), 0, len(part)), as_text(part))


@compiled
def endswith(text: Any, part: Any) -> bool:
    start = len(text) - len(part)
    return start >= 0 and equal(window(as_text(text), start, len(part)), as_text(part))


@compiled
def join(glue: Any, parts: Any) -> Any:
    letters, is_first = new_list(window(as_text(glue), 0, 0)), True
    for part in each(parts):
        if not is_first:
            for one in as_text(glue):
                letters.append(one)
        for one in as_text(part):
            letters.append(one)
        is_first = False
    return new_text(letters)


@functools.cache
def borrowed(name: str, count: int) -> Any:
    """Any other method, run by Numba on strings of its own. It is slow to compile and to run."""
    given = "abc"[:count]
    passed = ", ".join(f"to_numba({each})" for each in given)
    source = f"lambda text, {', '.join(given)}: from_numba(to_numba(text).{name}({passed}))"
    method = eval(source, {"__name__": __name__, "to_numba": _to_numba, "from_numba": _from_numba})
    method.__qualname__ = f"text_{name}{count}"  # Machine code is linked by name.
    return compiled(method)


@by_types
def _to_numba(value: Any) -> Any:
    if family(value) == "text":
        return lambda value: "".join([chr(letter_number(one)) for one in as_text(value)])
    return (lambda value: value) if family(value) == "number" else None


@by_types
def _from_numba(value: Any) -> Any:
    if family(value) == "list":
        return lambda value: [_from_numba(one) for one in value]
    if family(value) == "number":
        return lambda value: value
    return lambda value: new_text([letter(ord(one)) for one in value])
