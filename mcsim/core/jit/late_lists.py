"""Rewrites a function so that a list which stays empty is never made."""

import ast
from collections.abc import Iterator
from typing import Any

from mcsim.core.jit.syntax import OURS, expression, own_nodes, statements


def put_off_making(tree: ast.FunctionDef, name: str) -> None:
    """Make the list `name` only when it gets its first item, if no other variable can hold it.

    Making a list costs compiled code more than all else that a short function does.
    """
    nodes = list(_in_order(tree))
    parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
    growth = [node for node in uses if getattr(parents[node], "attr", "") in ("append", "extend")]
    if len(growth) != 1 or not isinstance(adding := parents[parents[parents[growth[0]]]], ast.Expr):
        return

    def is_tested(node: Any) -> bool:
        parent = parents[node]
        if isinstance(parent, ast.BoolOp):
            return is_tested(parent)
        return getattr(parent, "test", None) is node or isinstance(parent, ast.UnaryOp)

    def is_looked_at(node: Any) -> bool:
        match parents[node]:
            case ast.Compare() | ast.For() | ast.Attribute(attr="pop" | "count" | "index"):
                return True
            case ast.Subscript(slice=index):
                return not isinstance(index, ast.Slice)
            case ast.Call(ast.Attribute(attr="extend") | ast.Name("len" | "tuple" | "sum")):
                return True
            case ast.Call(ast.Name(called)):
                return called == f"{OURS}as_list"
        return False

    starts = [parents[node] for node in uses if isinstance(node.ctx, ast.Store)]
    others = [node for node in uses if isinstance(node.ctx, ast.Load) and node not in growth]
    looks = [n for n in others if not is_tested(n) and not isinstance(parents[n], ast.Return)]
    later = nodes[nodes.index(adding) + len(list(ast.walk(adding))) :]
    is_own = set(uses) <= set(own_nodes(tree))
    if len(starts) > 1 or not is_own or not all(n in later and is_looked_at(n) for n in looks):
        return
    grow, (given,) = f"{name} = $grown({name}, $new)", adding.value.args  # type: ignore[attr-defined]
    if adding.value.func.attr == "append":  # type: ignore[attr-defined]
        template = f"$new = $given\n{grow}"
    else:
        template = f"for $new in $as_list($given): {grow}"
    changes: dict[Any, Any] = {node: expression(f"$full({name})", node) for node in looks}
    changes[starts[0].value] = expression("$no_list()", starts[0])  # type: ignore[attr-defined]
    new = f"{OURS}new_{name}"
    changes[adding] = statements(template.replace("$new", new), adding, given=given)

    class Change(ast.NodeTransformer):
        def visit(self, node: Any) -> Any:
            if node in changes and node is not adding:
                return changes[node]
            return (
                list(map(self.generic_visit, changes[node]))
                if node is adding
                else self.generic_visit(node)
            )

    Change().visit(tree)


def _in_order(node: ast.AST) -> Iterator[Any]:
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _in_order(child)
