"""Rewrites one function in simpler Python with the same meaning, before it is translated."""

import ast
from collections.abc import Callable
from typing import Any

from mcsim.core.jit.late_lists import put_off_making
from mcsim.core.jit.syntax import (
    UnsupportedError,
    bound,
    expression,
    free,
    own_nodes,
    reads,
    statements,
)


def simplify(tree: ast.FunctionDef) -> None:
    """Change `tree` in place. Its inner functions must have been taken out."""
    _Statements().generic_visit(tree)
    grown = _grown_lists(tree)
    _Growing(grown).generic_visit(tree)
    _guard_unassigned(tree)
    for name in grown:
        put_off_making(tree, name)


def take_out_inner(tree: ast.FunctionDef) -> list[ast.FunctionDef]:
    """The functions inside `tree`. What they use of its variables becomes their first arguments."""
    found = [node for node in own_nodes(tree) if isinstance(node, ast.FunctionDef)]
    inner, variables = {node.name: node for node in found}, bound(tree)
    for node in found:
        if (
            node not in tree.body
            or inner[node.name] is not node
            or node.name in variables
            or node.decorator_list
        ):
            raise UnsupportedError(node, "Define this function outside, at the top of the file.")
    used = {name: free(node) for name, node in inner.items()}
    for _ in inner:  # One may call another, which calls a third.
        for names in used.values():
            names.update(*[used[other] for other in names & inner.keys()])
    shared = {name: sorted(used[name] & variables) for name in inner}
    calls = {node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)}
    uses = {name: hidden for part in tree.body for name, hidden in reads(part) if name.id in inner}
    for name, hidden in uses.items():
        if name not in calls:
            raise UnsupportedError(
                name, f"{name.id} can only be called. Try lambda x: {name.id}(x)."
            )
        if clash := hidden & set(shared[name.id]):
            raise UnsupportedError(name, f"Two variables are called {min(clash)}. Rename one.")
        calls[name].args[:0] = [expression(each, name) for each in shared[name.id]]
    for name, node in inner.items():
        node.args.posonlyargs[:0] = [
            ast.copy_location(ast.arg(each), node) for each in shared[name]
        ]
        tree.body.remove(node)
    return found


def write_out_maps(tree: ast.FunctionDef, value: Callable[[ast.AST], Any]) -> None:
    """Turn `map` and `filter` into generator expressions. `value` says what a name stands for."""

    class Maps(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> Any:
            self.generic_visit(node)
            called = value(node.func)
            if (called is not map and called is not filter) or len(node.args) != 2:
                return node
            match node.args[0]:
                case ast.Lambda(ast.arguments(args=[ast.arg(name)]), result):
                    pass
                case function:
                    name, result = "$each", expression("function($each)", node, function=function)
            item, test = ("$result", "") if called is map else (name, "if $result")
            template = f"({item} for {name} in $items {test})"
            return expression(template, node, result=result, items=node.args[1])

    Maps().visit(tree)


class _Statements(ast.NodeTransformer):
    """Drops annotations and docstrings, and gives each `name = []` a statement of its own."""

    def visit_Expr(self, node: ast.Expr) -> Any:
        return statements("pass", node) if isinstance(node.value, ast.Constant) else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        template = "target = value" if node.value else "pass"
        return statements(template, node, target=node.target, value=node.value)

    def visit_Assign(self, node: ast.Assign) -> Any:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                pairs = list(zip(targets, values, strict=True))
            case _:
                return node
        if not all(isinstance(target, ast.Name) for target in targets):
            return node
        empty = [pair for pair in pairs if ast.unparse(pair[1]) in ("[]", "set()")]
        for target, value in empty:
            targets.remove(target)
            values.remove(value)
        apart = [statements("a = b", node, a=target, b=value)[0] for target, value in empty]
        return [node, *apart] if targets else apart


def _receivers(tree: ast.AST, *methods: str) -> set[str]:
    """The names on which one of these methods is called."""
    found = [node for node in own_nodes(tree) if isinstance(node, ast.Attribute)]
    return {getattr(node.value, "id", "") for node in found if node.attr in methods}


def _grown_lists(tree: ast.FunctionDef) -> list[str]:
    """The variables that start empty and are added to. What is added shows Numba their type.

    Any other empty list or set is one of whole numbers.
    """
    nodes = list(own_nodes(tree))
    added = {
        node.target
        for node in nodes
        if isinstance(node, ast.AugAssign) and type(node.op) is ast.Add
    }
    growing = _receivers(tree, "append", "extend") | {getattr(each, "id", "") for each in added}
    starts: dict[Any, Any] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name) as target], ast.List([]) as value) if name in growing:
                starts[target] = value
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("set"), []) as value):
                value.is_grown = name in _receivers(tree, "add")  # type: ignore[attr-defined]
    stores = [node for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store]
    others = {node.id for node in stores if node not in starts and node not in added}
    others |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    for target, value in starts.items():
        value.is_grown = target.id not in others
    return sorted({target.id for target in starts} - others)


class _Growing(ast.NodeTransformer):
    """Writes out `+=` and its like."""

    def __init__(self, grown: list[str]) -> None:
        self.grown = grown

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        match node.target:
            case ast.Name(name) if name in self.grown:
                return statements(f"{name}.extend($more)", node, more=node.value)
            case ast.Name(name):
                made = statements(f"{name} = {name} + $more", node, more=node.value)
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
                template = "$owner = a\n$index = b\n$owner[$index] = $owner[$index] + more"
                made = statements(template, node, a=owner, b=index, more=node.value)
            case _:
                raise UnsupportedError(node, "Only a variable or an item of a list can be changed.")
        made[-1].value.op, made[-1].value.in_place = node.op, True
        return made


def _guard_unassigned(tree: ast.FunctionDef) -> None:
    """Make it an error to read a variable that has no value yet. Numba would read 0."""
    variables, doubtful = bound(tree), set[ast.Name]()

    def check(node: Any, known: set[str]) -> None:
        doubtful.update(name for name, _ in reads(node) if name.id in variables - known)

    def follow(block: list[Any], known: set[str]) -> set[str]:
        """The variables that are sure to have values after `block`."""
        for node in block:
            if isinstance(node, ast.If):
                check(node.test, known)
                known = follow(node.body, known) & follow(node.orelse, known)
            elif isinstance(node, ast.For | ast.While):
                check(node.iter if isinstance(node, ast.For) else node.test, known)
                follow(node.body, known | (bound(node.target) if type(node) is ast.For else set()))
                follow(node.orelse, known)
            elif isinstance(node, ast.Match):
                check(node.subject, known)
                for case in node.cases:
                    follow(case.body, known)
            else:
                check(node, known)
                leaves = isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue)
                known = (
                    variables if leaves else known.union(*map(bound, getattr(node, "targets", [])))
                )
        return known

    follow(tree.body, bound(tree.args))
    names = {name.id for name in doubtful}

    def noted(value: bool, assigned: set[str], where: Any) -> list[Any]:
        return statements("\n".join(f"$has_{n} = {value}" for n in sorted(assigned & names)), where)

    class Guard(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Any:
            return (
                expression(f"$assigned({node.id}, $has_{node.id})", node)
                if node in doubtful
                else node
            )

        def visit_Assign(self, node: ast.Assign) -> Any:
            return [
                self.generic_visit(node),
                *noted(True, set().union(*map(bound, node.targets)), node),
            ]

        def visit_For(self, node: ast.For) -> Any:
            self.generic_visit(node)
            node.body[:0] = noted(True, bound(node.target), node)
            return node

    Guard().generic_visit(tree)
    tree.body[:0] = noted(False, names, tree)
