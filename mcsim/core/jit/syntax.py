"""Small tools for reading and building Python's syntax trees."""

import ast
import re
from collections.abc import Iterator
from typing import Any

OURS = "_jit_"  # The start of every name that is not the author's. In a template it is written $.
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.GeneratorExp


class UnsupportedError(Exception):
    """Why a piece of a function cannot be compiled. The translator adds which function it is."""

    def __init__(self, node: Any, why: str) -> None:
        self.line, self.why = node.lineno, why


def statements(template: str, where: Any, **parts: Any) -> list[Any]:
    """`template` on the line of `where`, with each of `parts` in the place of its name.

    If the template holds a name of the author's, it writes the parts' names with $, not to clash.
    """
    parts = {
        OURS + name if re.search(rf"\${name}\b", template) else name: parts[name] for name in parts
    }
    module = ast.parse(template.replace("$", OURS))
    for node in ast.walk(module):
        ast.copy_location(node, where or node)
        node.said = said(where)  # type: ignore[attr-defined]
    return filled(module, parts).body


def filled(tree: ast.AST, parts: dict[str, Any]) -> Any:
    """`tree` with each of `parts` in the place of its name."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Any:
            return parts.get(node.id, node)

    return Fill().visit(tree)


def expression(template: str, where: Any, **parts: Any) -> Any:
    return statements(template, where, **parts)[0].value


def call(name: str, given: list[Any], where: Any) -> Any:
    made = expression(f"{name}()", where)
    made.args = given
    return made


def said(node: Any) -> str:
    """What the author wrote in the place of `node`, for an error to quote."""
    return getattr(node, "said", "")


def remember_words(tree: ast.AST) -> None:
    """Note for `said` how each part of `tree` reads, before any is rewritten."""
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.Assign | ast.AugAssign | ast.Raise | ast.Delete):
            node.said = ast.unparse(node)  # type: ignore[union-attr]


def is_empty_list(node: Any) -> bool:
    return isinstance(node, ast.List) and not node.elts


def own_nodes(node: ast.AST) -> Iterator[Any]:
    """All that is inside `node`, but not inside its inner functions or comprehensions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, COMPREHENSIONS | ast.FunctionDef | ast.Lambda):
            yield from own_nodes(child)


def bound(node: ast.AST) -> set[str]:
    """The names that a function, a comprehension or a statement gives values to."""
    nodes = [node, *own_nodes(node)]
    names = {
        each.id for each in nodes if isinstance(each, ast.Name) and type(each.ctx) is ast.Store
    }
    return names | {each.arg for each in nodes if isinstance(each, ast.arg)}


def reads(
    node: ast.AST, hidden: frozenset[str] = frozenset()
) -> Iterator[tuple[Any, frozenset[str]]]:
    """Each use of a name from outside `node`, with the names that are hidden at that place."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in hidden:
        yield node, hidden
    if isinstance(node, COMPREHENSIONS):
        yield from reads(node.generators[0].iter, hidden)
    if isinstance(node, COMPREHENSIONS | ast.FunctionDef | ast.Lambda):
        hidden |= bound(node)
    for child in ast.iter_child_nodes(node):
        yield from reads(child, hidden)


def free(node: ast.AST) -> set[str]:
    """The names that `node` takes from outside."""
    return {name.id for name, _ in reads(node)}
