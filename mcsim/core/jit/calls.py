"""Translates calls: of the game's class, of built-in functions, and of methods."""

import ast
import inspect
import math
from typing import Any

from mcsim.core.jit.fingerprint import bare, is_own
from mcsim.core.jit.functions import Functions
from mcsim.core.jit.python import arithmetic, comparing, kinds, lists, sequences, storage, text
from mcsim.core.jit.scope import UNKNOWN
from mcsim.core.jit.syntax import OURS, UnsupportedError, call, expression

# Built-in functions, and what stands for each when it is given one argument.
_OF_ONE: dict[Any, Any] = {list: sequences.to_list, tuple: sequences.to_tuple}
_OF_ONE |= {set: sequences.to_set, ord: comparing.letter_number, chr: text.letter}
_OF_ONE |= {bool: comparing.truth}
_OF_NUMBERS = {abs: 1, int: 1, float: 1, round: 1, pow: 2}

_METHODS = {name: getattr(sequences, name) for name in ("count", "index", "copy")}
_METHODS |= {name: getattr(lists, name) for name in ("pop", "insert", "remove", "clear", "reverse")}
_METHODS |= {name: getattr(text, name) for name in ("find", "startswith", "endswith", "join")}
_NUMBAS_OWN = ("append", "extend", "add", "discard")


class Calls(Functions):
    def visit_Call(self, node: Any) -> Any:
        called = self.value(node.func)
        if called is self.game:
            return self._new_position(node)
        if isinstance(called, ast.FunctionDef):
            return self.call_own(called, node)
        if is_own(bare(called)) and not hasattr(called, "jit_mark"):
            return self.call_own(bare(called), node)
        if called is not UNKNOWN:
            return self._built_in(called, node) or self._unknown(called, node)
        if isinstance(node.func, ast.Attribute):
            return self._method(node, node.func.value, node.func.attr)
        is_ours = getattr(node.func, "id", "").startswith(OURS)
        return self.inside(node) if is_ours else self.made(self.inside(node))

    def _unknown(self, called: Any, node: ast.Call) -> Any:
        name = ast.unparse(node.func)
        why = f"Compiled code has no {name}() of this form. Write it out with a loop."
        if getattr(called, "_fields", None) == self.game._fields:
            why = "The class has been defined again, so make the starting position again too."
        elif "random" in f"{name} {getattr(called, '__self__', '')}".lower():
            why = "A method must depend on nothing but the position. Roll dice with CHANCE."
        raise UnsupportedError(node, why)

    def no_such(self, node: ast.Attribute) -> Any:
        why = f"Compiled code has no .{node.attr} here. Write it out with a loop."
        raise UnsupportedError(node, why)

    def _new_position(self, node: ast.Call) -> Any:
        fields = []
        given = self.arguments(inspect.signature(self.game), node)
        for (name, value), kind in zip(given.items(), self.position, strict=True):
            wanted = kinds.family(kinds.certain(getattr(kind, "held", kind)))
            advice = (
                f"The field {name} must keep its kind of value: here, a {wanted} like its first."
            )
            fit = storage.fitting(kind, f"{self.place()}, for the field {name}", advice)
            fields.append(self.use(fit, [value], node))
        return self.use(self.position.instance_class, fields, node)

    def _built_in(self, called: Any, node: Any) -> Any:
        """The translation of a call of a built-in function or one of `math`, or None."""
        given, named = node.args, {each.arg: each.value for each in node.keywords}
        if any(called is each for each in (min, max, sorted)) and given:
            return self._in_order(called, node, named)
        if called is enumerate and len(given) == 1 and named.keys() == {"start"}:
            given.append(named.pop("start"))
        if called is zip and "strict" in named and ast.unparse(named["strict"]) == "False":
            named.clear()
        if named or not callable(called) or any(isinstance(each, ast.Starred) for each in given):
            return None
        name = getattr(called, "__name__", "")
        if hasattr(called, "jit_mark"):
            return self.apply(called, given, node)
        if called in (any, all, sum, next):
            return self._over_items(called, node)
        if called is float and ast.unparse(node).lower() in ("float('inf')", "float('-inf')"):
            return self.constant(float(given[0].value), node)
        if _OF_NUMBERS.get(called) == len(given):
            return self._compute(name, given, node)
        if getattr(math, name, UNKNOWN) is called and 1 <= len(given) <= 2:
            if called is math.log and len(given) == 2:
                logs = [self._compute("log", [each], node) for each in given]
                return self.use(arithmetic.operation("truediv", 2, self.place(node)), logs, node)
            if called is math.pow:
                given = [expression("a * 1.0", node, a=each) for each in given]
            return self._compute(name, given, node)
        match given:
            case [] if called is set and getattr(node, "is_grown", False):
                return self.use(set, [], node)
            case [] if called in (list, tuple, set):
                return self.apply(_OF_ONE[called], [expression("()", node)], node)
            case [one] if called is reversed:
                return self.use(
                    storage.backwards, [self.apply(sequences.indexable, [one], node)], node
                )
            case [one] if called is len:
                return self.use(len, [self.searched(one)], node)
            case [one] if called in _OF_ONE:
                if called is list and isinstance(one, ast.GeneratorExp):
                    return self.loop(one, "list")
                return self.apply(_OF_ONE[called], [self.eager(one)], node)
            case [a, b] if called is divmod:
                first, second = self.temporary(), self.temporary()
                both = expression(f"({first} // {second}, {first} % {second})", node)
                return self.let({first: a, second: b}, both)
            case [_, *rest] if called is range and len(rest) <= 2:
                zero, one = expression("0", node), expression("1", node)
                return self.apply(
                    sequences.numbers, [*([] if rest else [zero]), *given, one][:3], node
                )
            case [first, *rest] if called is enumerate and len(rest) <= 1:
                start = [self.apply(sequences.start_of_count, rest, node)] if rest else []
                return self.use(enumerate, [self.looped(self.eager(first)), *start], node)
            case [_, *_] if called is zip:
                return self.use(zip, [self.looped(self.eager(each)) for each in given], node)
            case _ if called is print:
                parts = [
                    getattr(each, "values", [each]) if isinstance(each, ast.JoinedStr) else [each]
                    for each in given
                ]
                pieces = [
                    each.value if isinstance(each, ast.FormattedValue) else each
                    for part in parts
                    for each in part
                ]
                return self.apply(print, pieces, node)
        return None

    def _compute(self, name: str, given: list[Any], node: Any) -> Any:
        return self.apply(arithmetic.operation(name, len(given), self.place(node)), given, node)

    def _over_items(self, called: Any, node: Any) -> Any:
        """`any`, `all`, `sum` or `next`."""
        if not 1 <= len(node.args) <= (1 if called in (any, all) else 2):
            return None
        items, extra = node.args[0], (node.args[1:] or [None])[0]
        if called is next:
            is_generator = isinstance(items, ast.GeneratorExp)
            return self.loop(items, "next or" if extra else "next", extra) if is_generator else None
        if not isinstance(
            items, ast.GeneratorExp | (ast.ListComp if called is sum else ast.GeneratorExp)
        ):
            items = expression("($each for $each in items)", node, items=items)
        items.said = node.said
        return self.loop(
            items, called.__name__, extra or (expression("0", node) if called is sum else None)
        )

    def _in_order(self, called: Any, node: Any, named: dict[Any, Any]) -> Any:
        """`min`, `max` or `sorted`."""
        if named.keys() - {"key", "reverse" if called is sorted else "default"}:
            return None
        name, key = self.temporary(), named.get("key")
        items = node.args[0] if len(node.args) == 1 else ast.Tuple(node.args, ast.Load())
        take = self.enter(sequences.as_list if key else lists.comparable)
        items, parts = call(take, [self.eager(ast.copy_location(items, node))], node), dict(named)
        if not named and called is not sorted:
            return self.apply(lists.best, [items, expression(f"{called is max}", node)], node)
        match key:
            case None:
                keys = name
            case ast.Lambda(ast.arguments(args=[ast.arg(each)]), body):
                keys, parts["key"] = f"[$key for {each} in {name}]", body
            case _:
                keys = f"[$key($each) for $each in {name}]"
        if called is sorted:
            order = "True if $reverse else False" if "reverse" in named else "False"
            template = f"{self.enter(lists.sorted_by)}({name}, {keys}, {order})"
        else:
            template = f"{self.enter(lists.best_by)}({name}, {keys}, {called is max})"
            template += f" if {name} else $default" if "default" in named else ""
        return self.let({name: items}, expression(template, node, **parts))

    def _method(self, node: Any, owner: Any, name: str) -> Any:
        member, given = self.member(name), [self.eager(each) for each in node.args]
        if type(table := self.value(owner)) is dict:
            if name == "get" and 1 <= len(given) <= 2:
                return self.look_up(table, given[0], (*given, ast.Constant(None))[1], node)
            if name in ("keys", "values", "items"):
                return self.constant(list(getattr(table, name)()), node)
        if name == "_replace" and not given:
            position, changed = self.temporary(), {keyword.arg for keyword in node.keywords}
            kept = [field for field in self.game._fields if field not in changed]
            node.keywords += [
                ast.keyword(field, expression(f"{position}.{field}", node)) for field in kept
            ]
            node.func = expression(f"{position}.__class__", node)
            return self.let({position: owner}, node)
        is_shared = any(hasattr(kind, name) for kind in (list, set, str, int))
        if is_own(bare(member)) and (not is_shared or ast.unparse(owner) == "self"):
            node.args[:0] = [] if isinstance(member, staticmethod) else [owner]
            return self.call_own(bare(member), node)
        if member is not UNKNOWN:  # The game has a method such as `count` too.
            owner = call(self.enter(storage.no_position), [owner], node)
        if name == "sort" and not given and isinstance(owner, ast.Name):
            ordered = self._in_order(
                sorted, call("_", [owner], node), {each.arg: each.value for each in node.keywords}
            )
            ends = [ast.Constant(None), ast.Constant(None)]
            return self.use(lists.replace_part, [self.visit(owner), *ends, ordered], node)
        if node.keywords:
            raise UnsupportedError(node, "Give these arguments without their names.")
        if name in _NUMBAS_OWN:
            given = (
                [call(self.enter(sequences.as_list), given, node)] if name == "extend" else given
            )
            node.func.value, node.args = self.visit(owner), [self.visit(each) for each in given]
            return node
        if name in ("bit_count", "bit_length"):
            return self._compute(name, [owner], node)
        if name in _METHODS:
            return self.apply(_METHODS[name], [owner, *given], node)
        if hasattr(str, name) and "format" not in name and len(given) <= 3:
            return self.apply(text.borrowed(name, len(given)), [owner, *given], node)
        return self.no_such(node.func)

    def look_up(self, table: dict[Any, Any], key: Any, default: Any, node: Any) -> Any:
        """`table[key]`, or with a `default` `table.get(key, default)`, for a constant dict."""
        keys, values = (self.constant(list(each), node) for each in (table, table.values()))
        if not default:
            return self.use(sequences.value_at, [keys, values, self.visit(key)], node)
        return self.use(sequences.value_or, [keys, values, *map(self.visit, (key, default))], node)
