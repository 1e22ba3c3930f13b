"""Translates whole functions: the author's own, and those that stand for comprehensions."""

import ast
import inspect
from types import FunctionType
from typing import Any

from mcsim.core.jit import UNLISTED
from mcsim.core.jit.fingerprint import bare, is_own
from mcsim.core.jit.python import empty, kinds, sequences, shapes, storage
from mcsim.core.jit.scope import UNKNOWN, Namespace, Scope
from mcsim.core.jit.simplify import simplify, take_out_inner, write_out_maps
from mcsim.core.jit.syntax import (
    OURS,
    UnsupportedError,
    bound,
    call,
    expression,
    filled,
    free,
    is_empty_list,
    own_nodes,
    remember_words,
    statements,
)

DEEPEST = 1000  # As many calls inside one another as Python allows. More might crash the process.

# For each use of a comprehension: what comes before its loop, inside it and after it.
LOOPS = {
    "list": ("$found = []", "$found.append(item)", "return $found"),
    "sum": (
        "$found = $extra; $lost = 0",
        "$term = item; $lost = $keep($lost, $found, $term); $found = $found + $term",
        "return $corrected($found, $lost)",
    ),
    "any": ("", "if item: return True", "return False"),
    "all": ("", "if not item: return False", "return True"),
    "next": ("", "return item", "raise StopIteration"),
    "next or": ("", "return item", "return $extra"),
    "bits": ("$found = 0", "$found |= 1 << item", "return $members($found)"),
}
LOOPS["set"] = LOOPS["list"]
NO_LIST = shapes.constant(None, kinds.EMPTY_LIST)
_IN_ANY_ORDER = ("sum", "any", "all", "set")
_NO_SOURCE = (
    "Its source was not found. Write it with def, in a file or in a notebook cell without %%time. "
    "If the file has been edited since it was imported, restart the kernel."
)


class Functions(Namespace, ast.NodeTransformer):
    def __init__(self, game: Any, position: Any) -> None:
        super().__init__(game, position)
        self.done: dict[Any, str] = {}
        self.recursive: set[str] = set()
        shared = {"members": UNLISTED[0], "assigned": storage.assigned}
        shared |= {"keep": sequences.rounding, "corrected": sequences.corrected}
        shared |= {"no_list": NO_LIST, "grown": empty.grown, "full": empty.full}
        shared |= {"as_list": sequences.as_list, "made": empty.made}
        self.names.update({OURS + name: function for name, function in shared.items()})

    def refusal(self, function: FunctionType, line: int, why: str) -> ValueError:
        """The error for a line that cannot be compiled."""
        text = self.game._sources.line(function, line)
        name = function.__qualname__.rpartition("<locals>.")[2]
        return ValueError(f"@fast cannot compile {name}, line {line}:\n    {text}\n{why}")

    def translate(self, function: Any, for_searches: bool = False) -> str:
        """The name of the translation of a function, or of the `def` of an inner one.

        `for_searches` is for `legal_moves`, whose result they want in one form.
        """
        if (function, for_searches) in self.done:
            return self.done[function, for_searches]
        name = self.done[function, for_searches] = self.enter(None)
        if isinstance(function, ast.FunctionDef):
            self._build(function, Scope(self.scope.origin, name, inner=self.scope.inner))
        elif tree := self.game._sources.definition(function):
            remember_words(tree)
            self._build(tree, Scope(function, name), for_searches)
        else:
            raise self.refusal(function, function.__code__.co_firstlineno, _NO_SOURCE)
        return name

    def _build(self, tree: ast.FunctionDef, scope: Scope, for_searches: bool = False) -> None:
        self.scopes.append(scope)
        try:
            if tree.args.vararg or tree.args.kwarg:
                raise UnsupportedError(tree, "Compiled code has no * or ** among the parameters.")
            scope.inner = scope.inner | {each.name: each for each in take_out_inner(tree)}
            scope.variables = bound(tree)
            write_out_maps(tree, self.value)
            simplify(tree)
            scope.variables = bound(tree)
            if for_searches:
                self._list_moves(tree)
            parameters = [each.arg for each in _parameters(tree)]
            body = self.inside(ast.Module(tree.body, [])).body
            if is_recursive := scope.name in self.recursive:
                parameters.append("$depth")
                too_deep = (
                    f"raise RecursionError('@fast, in {self.place()}: it calls itself too often')"
                )
                body[:0] = statements(f"if $depth > {DEEPEST}: {too_deep}", tree)
            (made,) = statements(f"def {scope.name}({', '.join(parameters)}): pass", tree)
            made.body = body or made.body
            self.define(made, is_recursive)
        except UnsupportedError as error:
            raise self.refusal(scope.origin, error.line, error.why) from None
        finally:
            self.scopes.pop()

    def inside(self, node: Any) -> Any:
        """`node` as it is, with all that is inside it translated."""
        return ast.NodeTransformer.generic_visit(self, node)

    def apply(self, function: Any, given: list[Any], where: Any) -> Any:
        """Like `use`, for arguments that have yet to be translated."""
        return self.use(function, [self.visit(each) for each in given], where)

    def temporary(self) -> str:
        return self.enter(None)

    def made(self, node: Any) -> Any:
        """`node`, whose value may stand for an empty list, as a real value."""
        found = self.use(empty.made, [node], node)
        found.unmade = node
        return found

    def known(self, value: Any, node: Any) -> Any:
        """The expression for what a global name stands for."""
        if is_own(bare(value)) and callable(bare(value)):
            return expression(self.translate(bare(value)), node)
        if callable(value):
            raise UnsupportedError(
                node, f"In compiled code, {ast.unparse(node)} can only be called."
            )
        return self.constant(value, node)

    def arguments(self, signature: inspect.Signature, node: ast.Call) -> dict[str, Any]:
        """The translated argument of a call for each parameter, with the defaults filled in."""
        if any(isinstance(each, ast.Starred) for each in node.args) or not all(
            each.arg for each in node.keywords
        ):
            raise UnsupportedError(node, "Compiled code has no * or ** here. Name each argument.")
        try:
            given = signature.bind(
                *node.args, **{str(k.arg): k.value for k in node.keywords}
            ).arguments
        except TypeError as error:
            raise UnsupportedError(node, f"The call does not fit: {error}.") from None
        return {
            name: self.visit(given[name]) if name in given else self.constant(each.default, node)
            for name, each in signature.parameters.items()
        }

    def call_own(self, function: Any, node: ast.Call) -> Any:
        """A call of one of the author's functions."""
        signature = _signature(function)
        name = self.translate(function)
        if name == self.scope.name:
            self.recursive.add(name)
        elif any(name == scope.name for scope in self.scopes):
            why = "A function may call itself only directly, and not from a comprehension."
            raise UnsupportedError(node, why + " Use a for loop, or a list of things to do.")
        if [type(each) for each in node.args[-1:]] == [ast.Starred] and not node.keywords:
            given = [self.visit(each) for each in node.args]  # Numba spreads out a short tuple.
        else:
            given = list(self.arguments(signature, node).values())
        if name in self.recursive:
            given.append(expression("$depth + 1" if name == self.scope.name else "0", node))
        return self.made(call(name, given, node))

    def loop(self, node: Any, use: str, extra: Any = None) -> Any:
        """The call of a new function that runs the comprehension `node` as a loop."""
        before, body, after = (statements(part, node, item=node.elt) for part in LOOPS[use])
        for each in reversed(node.generators):
            for test in reversed(each.ifs):
                body = [ast.copy_location(ast.If(test, body, []), test)]
            source = self.eager(each.iter)
            if use in _IN_ANY_ORDER and not self._calls_legal_moves(source):
                source = call(self.enter(sequences.in_any_order), [source], source)
            body = [ast.copy_location(ast.For(each.target, source, body, []), source)]
        values = {f"{OURS}extra": extra} if extra else {}
        return self.made(self._piece(node, before + body + after, values))

    def let(self, values: dict[str, Any], result: Any) -> Any:
        """`result`, in which each of these names stands for a value that is worked out once."""
        if all(isinstance(each, ast.Name | ast.Constant) for each in values.values()):
            return self.visit(filled(result, values))
        return self.made(self._piece(result, statements("return a", result, a=result), values))

    def _piece(self, node: Any, body: list[Any], values: dict[str, Any]) -> Any:
        """The call of a new function for the expression `node`, which is given `values` too."""
        shared = sorted(free(node) & self.scope.variables)
        name = self.enter(None)
        (tree,) = statements(f"def _({', '.join([*values, *shared])}): pass", node)
        tree.body = body
        self._build(tree, Scope(self.scope.origin, name, inner=self.scope.inner))
        given = [*map(self.visit, values.values()), *(expression(each, node) for each in shared)]
        return call(name, given, node)

    def eager(self, node: Any) -> Any:
        """A generator expression as a list, for a use that takes all its items at once."""
        if not isinstance(node, ast.GeneratorExp):
            return node
        found = expression("[_ for _ in _]", node)
        found.elt, found.generators = node.elt, node.generators
        return found

    def searched(self, node: Any) -> Any:
        """A sequence that is only looked through, so that no list need be made for it."""
        if self._calls_legal_moves(node):
            node.func.value = self.visit(node.func.value)
            return node
        if isinstance(node, ast.List) and node.elts:
            node = ast.copy_location(ast.Tuple(node.elts, ast.Load()), node)
        if type(table := self.value(node)) is dict:
            return self.constant(tuple(table), node)
        return self.visit(self.eager(node))

    def looped(self, node: Any) -> Any:
        """What stands after the `in` of a `for`."""
        if isinstance(node, ast.GeneratorExp):  # The loop may change what it reads.
            return self.generic_visit(node)
        return self.use(storage.each, [self.searched(node)], node)

    def tested(self, node: Any) -> Any:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            node.values = [self.tested(each) for each in node.values]
            return node
        if self._calls_legal_moves(node):
            return self.use(len, [self.searched(node)], node)
        found = self.visit(node)
        return getattr(found, "unmade", found)

    def _calls_legal_moves(self, node: Any) -> bool:
        match node:
            case ast.Call(ast.Attribute(owner, "legal_moves"), [], []):
                return self.value(owner) is UNKNOWN
        return False

    def _list_moves(self, tree: ast.FunctionDef) -> None:
        """Make every `return` of `legal_moves` give one type: a list, or if possible a bit set."""
        places: list[Any] = [
            (node, "value")
            for node in own_nodes(tree)
            if isinstance(node, ast.Return) and node.value
        ]
        for node, field in places:  # The list grows as it is read.
            if isinstance(choice := getattr(node, field), ast.IfExp):
                places += [(choice, "body"), (choice, "orelse")]
        places = [place for place in places if not isinstance(getattr(*place), ast.IfExp)]
        as_bits = all(self._fits_bits(getattr(*place)) for place in places)
        for node, field in places:
            value = getattr(node, field)
            if not as_bits:
                moves = call("$made", [self.eager(value)], value)
                value = call(self.enter(sequences.to_moves), [moves], value)
            elif isinstance(value, ast.ListComp):
                value.use = "bits"  # type: ignore[attr-defined]
            else:
                value = expression("$members(0)", value)
            setattr(node, field, value)

    def _fits_bits(self, node: ast.expr) -> bool:
        """Whether `node` is [] or like [move for move in range(7) if ...], with moves below 63."""
        match node:
            case ast.ListComp(ast.Name(move), [ast.comprehension(ast.Name(target), source)]):
                names = {name: self.value(ast.Name(name, ast.Load())) for name in free(source)}
                try:
                    moves = eval(ast.unparse(source), names)
                except Exception:  # It depends on the position.
                    return False
                in_order = isinstance(moves, range) and moves.step > 0
                return move == target and in_order and moves.start >= 0 and moves.stop < 64
        return is_empty_list(node) or ast.unparse(node) == "()"


def _parameters(tree: ast.FunctionDef) -> list[ast.arg]:
    return [*tree.args.posonlyargs, *tree.args.args, *tree.args.kwonlyargs]


def _signature(function: Any) -> inspect.Signature:
    if isinstance(function, FunctionType):
        return inspect.signature(function, follow_wrapped=False)
    for each in _parameters(function):
        each.annotation = None
    if free(function.args):
        raise UnsupportedError(function, "The default of an inner function must be a constant.")
    return inspect.signature(eval(f"lambda {ast.unparse(function.args)}: None", {}))
