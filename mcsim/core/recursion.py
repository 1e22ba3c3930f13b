"""Getting between a recursive function and its calls to itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any


def redirected(function: Callable[..., Any], target: Callable[..., Any] | None) -> FunctionType:
    """A copy of `function` that calls `target` wherever it used to call itself."""
    assert isinstance(function, FunctionType)
    names = {**function.__globals__, function.__name__: target}
    copy = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


@dataclass
class Call:
    """One call of a recursive search: what went in, what came out, and the calls it made."""

    state: Any
    arguments: dict[str, Any]
    value: Any = None
    calls: list["Call"] = field(default_factory=list)


def watch(search: Callable[..., Any], state: Any) -> Call:
    """Run `search(state)` and return the tree of its calls to itself."""
    if not isinstance(search, FunctionType) or hasattr(search, "__wrapped__"):
        raise ValueError(f"{search!r} cannot be watched: pass a plain function that calls itself")
    names = search.__code__.co_varnames[1 : search.__code__.co_argcount]
    values = search.__defaults__ or ()
    defaults = dict(zip(names[len(names) - len(values) :], values, strict=False))
    stack = [Call(None, {})]

    def noted(state: Any, *rest: Any, **named: Any) -> Any:
        call = Call(state, defaults | dict(zip(names, rest, strict=False)) | named)
        stack[-1].calls.append(call)
        stack.append(call)
        call.value = copy(state, *rest, **named)
        stack.pop()
        return call.value

    copy = redirected(search, noted)
    noted(state)
    return stack[0].calls[0]
