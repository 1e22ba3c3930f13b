"""Rewrites a `@fast` game's methods, and all that they call, as calls of the code in `python`.

A method becomes a function, a comprehension a function with a loop, and a global name a constant.
Lines keep their numbers, so that an error can be traced to the line that the author wrote.
"""

import ast
import contextlib
from typing import Any

from mcsim.core.jit.calls import Calls
from mcsim.core.jit.python import arithmetic, comparing, kinds, lists, sequences, storage
from mcsim.core.jit.scope import UNKNOWN
from mcsim.core.jit.syntax import (
    OURS,
    UnsupportedError,
    call,
    expression,
    is_empty_list,
    statements,
)

_OPERATORS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv"}
_OPERATORS |= {ast.FloorDiv: "floordiv", ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul"}
_OPERATORS |= {ast.LShift: "lshift", ast.RShift: "rshift", ast.Invert: "invert", ast.USub: "neg"}
_OPERATORS |= {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.UAdd: "pos"}
_TESTS: dict[type, Any] = {ast.Eq: comparing.equal, ast.NotEq: comparing.equal}
_TESTS |= {ast.Lt: comparing.less, ast.LtE: comparing.at_most, ast.In: sequences.contains}
_TESTS |= {ast.Gt: comparing.greater, ast.GtE: comparing.at_least, ast.NotIn: sequences.contains}

# What means the same to Numba as to Python. All else needs a `visit_` method, or is refused.
_AS_IT_IS = (ast.Pass, ast.Break, ast.Continue, ast.Expr, ast.Starred)
_ADVICE: dict[type, str] = {
    ast.Dict: "Compiled code makes no dicts. Use a list, or a dict that is defined outside.",
    ast.GeneratorExp: "Make this a list, with square brackets.",
    ast.JoinedStr: 'Compiled code cannot format text. For a digit, write "0123456789"[n].',
    ast.NamedExpr: "Compiled code has no :=. Give the value in a line of its own.",
    ast.Try: "Compiled code cannot catch errors. Test with if beforehand.",
    ast.Global: "A method must depend on nothing but the position, and change nothing.",
}
_ADVICE[ast.DictComp] = _ADVICE[ast.Dict]


class Translator(Calls):
    """Makes the functions for one game. Each `visit_` method returns what stands for its node."""

    def generic_visit(self, node: Any) -> Any:
        if isinstance(node, ast.expr | ast.stmt) and not isinstance(node, _AS_IT_IS):
            advice = "Compiled code has no such form. Write it with loops, if and functions."
            raise UnsupportedError(node, _ADVICE.get(type(node), advice))
        return self.inside(node)

    # Statements

    def visit_If(self, node: Any) -> Any:
        test, node.test = self.tested(node.test), None
        self.inside(node).test = test
        return node

    visit_While = visit_If

    def visit_For(self, node: Any) -> Any:
        source, node.iter = self.looped(node.iter), None
        self.inside(node).iter = source
        return node

    def visit_Match(self, node: ast.Match) -> Any:
        for case in node.cases:
            for pattern in getattr(case.pattern, "patterns", None) or [case.pattern]:
                if (
                    not ast.unparse(pattern).lstrip("-").replace("_", "0", 1).isdigit()
                    or case.guard
                ):
                    raise UnsupportedError(pattern, "Write this match with if and elif.")
        return self.inside(node)

    def visit_Return(self, node: ast.Return) -> Any:
        if is_empty_list(node.value):  # Its type is that of the function's other lists.
            node.value = expression("$no_list()", node)
            return node
        return self.inside(node)

    def visit_Raise(self, node: ast.Raise) -> Any:
        # Compiled code cannot fill in a message, so it quotes the statement.
        message = ast.Constant(f"@fast, in {self.place(node)}")
        return statements("raise ValueError(message)", node, message=message)

    def visit_Assert(self, node: ast.Assert) -> Any:
        node.msg = ast.Constant(f"@fast, in {self.place(node.test)}")
        node.test = self.tested(node.test)
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        match node.targets:
            case [ast.Subscript(owner, ast.Slice(start, stop, None))]:
                given = [owner, start or ast.Constant(None), stop or ast.Constant(None), node.value]
                return ast.copy_location(
                    ast.Expr(self.apply(lists.replace_part, given, node)), node
                )
            case [ast.Tuple() | ast.List()] if not isinstance(node.value, ast.Tuple):
                node.value = call(self.enter(storage.unpacked), [self.eager(node.value)], node)
        return self.inside(node)

    def visit_Delete(self, node: ast.Delete) -> Any:
        match node.targets:
            case [ast.Subscript(slice=ast.Slice()) as part]:
                return self.visit(statements("part = ()", node, part=part)[0])
            case [ast.Subscript(owner, index)]:
                return ast.copy_location(
                    ast.Expr(self.apply(lists.pop, [owner, index], node)), node
                )
        return self.generic_visit(node)

    # Values

    def visit_Constant(self, node: ast.Constant) -> Any:
        return self.constant(node.value, node)

    def visit_Name(self, node: ast.Name) -> Any:
        if node.id in self.scope.variables or node.id.startswith(OURS):
            return node
        if (value := self.value(node)) is UNKNOWN:
            raise UnsupportedError(node, f"Nothing is called {node.id}.")
        return self.known(value, node)

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if not isinstance(node.ctx, ast.Load):
            raise UnsupportedError(node, "A position never changes. Make a new one.")
        if (value := self.value(node)) is not UNKNOWN:
            return self.known(value, node)
        if isinstance(member := self.member(node.attr), property):
            return self.call_own(member.fget, call("_", [node.value], node))
        if node.attr not in self.game._fields:
            return self.known(member, node) if member is not UNKNOWN else self.no_such(node)
        is_slot = isinstance(self.position[self.game._fields.index(node.attr)], kinds.Slot)
        return self.use(storage.read, [self.inside(node)], node) if is_slot else self.inside(node)

    def visit_Tuple(self, node: Any) -> Any:
        if isinstance(node.ctx, ast.Store):
            return self.inside(node)
        if isinstance(node, ast.Tuple):
            with contextlib.suppress(ValueError, TypeError):
                if not any(
                    isinstance(each, ast.List | ast.Set | ast.Call) for each in ast.walk(node)
                ):
                    return self.constant(ast.literal_eval(node), node)
        elif not node.elts and not getattr(node, "is_grown", False):
            return self.made(expression("$no_list()", node))
        if not any(isinstance(each, ast.Starred) for each in node.elts):
            return self.inside(node)
        # [*a, b] is list(a) + [b].
        as_kind = sequences.to_tuple if isinstance(node, ast.Tuple) else sequences.to_list
        parts = [
            call(self.enter(as_kind), [self.eager(each.value)], node)
            if isinstance(each, ast.Starred)
            else ast.copy_location(type(node)([each], ast.Load()), node)
            for each in node.elts
        ]
        for part in parts[1:]:
            parts[0] = expression("a + b", node, a=parts[0], b=part)
        return self.visit(parts[0])

    visit_List = visit_Tuple

    def visit_Set(self, node: ast.Set) -> Any:
        return self.apply(
            sequences.to_set, [ast.copy_location(ast.List(node.elts, ast.Load()), node)], node
        )

    def visit_ListComp(self, node: ast.ListComp) -> Any:
        return self.loop(node, getattr(node, "use", "list"))

    def visit_SetComp(self, node: ast.SetComp) -> Any:
        return self.use(sequences.to_set, [self.loop(node, "set")], node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        owner, index = node.value, node.slice
        if isinstance(node.ctx, ast.Store):
            node.value, node.slice = self.visit(owner), self.apply(storage.whole, [index], node)
            return node
        if type(table := self.value(owner)) is dict:
            return self.look_up(table, index, None, node)
        if isinstance(index, ast.Slice):
            ends = [each or ast.Constant(None) for each in (index.lower, index.upper)]
            if index.step:
                return self.apply(sequences.stepped, [owner, *ends, index.step], node)
            return self.apply(sequences.sliced, [owner, *ends], node)
        if isinstance(index, ast.Tuple):  # Of a NumPy array.
            for each in index.elts:
                if isinstance(each, ast.Slice):
                    raise UnsupportedError(node, "Index one row at a time, as in table[r][c].")
                owner = expression("a[b]", node, a=owner, b=each)
            return self.visit(owner)
        self.inside(node)
        if isinstance(node.slice, ast.Constant):  # It may pick from a tuple of unlike items.
            return node
        return self.use(sequences.indexing(self.place(node)), [node.value, node.slice], node)

    # Operators

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        return self._operate(node, [node.left, node.right])

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return _negated(self.tested(operand))
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
                return self.constant(-number, node)
        return self._operate(node, [node.operand])

    def _operate(self, node: Any, operands: list[Any]) -> Any:
        name = _OPERATORS[type(node.op)]
        masked = getattr(node, "masked", False) and name in arithmetic.ON_LOW_BITS
        if masked or name == "and":
            for operand in operands[:1] if name == "lshift" else operands:
                operand.masked = True
        in_place = getattr(node, "in_place", False)
        function = arithmetic.operation(name, len(operands), self.place(node), in_place, masked)
        return self.apply(function, operands, node)

    def visit_BoolOp(self, node: Any) -> Any:
        """`or`, `and` or `a if test else b`, in which [] takes the type of the other list."""

        def choice(each: Any) -> Any:
            return expression("$no_list()", node) if is_empty_list(each) else self.visit(each)

        if isinstance(node, ast.BoolOp):
            given, node.values = node.values, list(map(choice, node.values))
        else:
            given = [node.body, node.orelse]
            node.test, node.body, node.orelse = self.tested(node.test), *map(choice, given)
        return self.made(node) if any(map(is_empty_list, given)) else node

    visit_IfExp = visit_BoolOp

    def visit_Compare(self, node: ast.Compare) -> Any:
        test, left, right = type(node.ops[0]), node.left, node.comparators[0]
        if len(node.ops) > 1:  # a < b < c is a < b and b < c, with b worked out once.
            a, b = self.temporary(), self.temporary()
            first, rest = expression(f"{a} < {b}", node), expression(f"{b} < _", node)
            first.ops, rest.ops, rest.comparators = node.ops[:1], node.ops[1:], node.comparators[1:]
            both = expression("first and rest", node, first=first, rest=rest)
            return self.let({a: left, b: right}, both)
        if test in (ast.Is, ast.IsNot):
            if self.value(right) is not None and ast.unparse(right) != "None":
                raise UnsupportedError(node, "Compiled code has `is` only for None. Write ==.")
            node.left, node.comparators = (
                self.apply(storage.read, [left], node),
                [self.visit(right)],
            )
            return node
        if test in (ast.In, ast.NotIn) and isinstance(right, ast.Set):
            right = ast.copy_location(ast.Tuple(right.elts, ast.Load()), right)
        given = [
            self.visit(left),
            self.searched(right) if test in (ast.In, ast.NotIn) else self.visit(right),
        ]
        found = self.use(_TESTS[test], given, node)
        return _negated(found) if test in (ast.NotEq, ast.NotIn) else found


def _negated(test: ast.expr) -> ast.expr:
    """`not test`, in a form that Numba also accepts for lists and None."""
    return ast.copy_location(ast.IfExp(test, ast.Constant(False), ast.Constant(True)), test)
