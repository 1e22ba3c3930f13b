"""The evidence that an answer was copied from the shipped solution. It is never proof."""

import ast
import functools
import re

from mcsim.classroom.marking.marker import Paper
from mcsim.exercises.workbook import CORRECT
from mcsim.language import documents
from mcsim.language.messages import translated

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
FEW_LINES = 3
MAY_BE_CHANCE = "an answer this short may well match by chance"


def likeness(paper: Paper, exercise: str) -> str:
    """How a definition in the cell of a correct answer matches the solution; "" if none does."""
    mark, shipped = paper.marks[exercise], paper.chapter.workbook.find(exercise).source()
    try:
        theirs = [ast.unparse(each) for each in ast.parse(mark.code).body]
        twins = [code for code in theirs if _shape(code) == _shape(shipped)]
    except (SyntaxError, ValueError, RecursionError):  # As with a line that only IPython reads.
        return ""
    if not twins or mark.outcome != CORRECT:
        return ""
    lesson = "\n".join(cell.code for cell in paper.chapter.lesson_in(paper.language))
    shipped = documents.python(shipped, functools.partial(translated, language=paper.language))
    lines = _lines(_bare(shipped))
    shown = _lines("\n".join(_bare(cell.code) for cell in paper.chapter.lesson))
    new = sum(line not in shown for line in lines)
    naming = "with the same names" if _lines(_bare(twins[-1])) == lines else "with other names"
    signs = []
    if any(each in mark.code and each not in lesson for each in re.findall(r"# .{10,}", shipped)):
        signs.append("a comment is the same too")
    if any(re.search(rf"\bsolution\(\W?{exercise}\b", cell.code) for cell in paper.cells):
        signs.append("the notebook calls solution() for it")
    if not signs and new <= FEW_LINES:
        signs.append(MAY_BE_CHANCE)
    match = f"it has the shipped solution's code, {naming}"
    return "; ".join([match, f"matching lines that are not in the lesson: {new}", *signs])


def _lines(code: str) -> list[str]:
    """The lines after the `def`."""
    return [line.strip() for line in code.splitlines()[1:] if line.strip()]


@functools.cache
def _bare(code: str) -> str:
    """`code` laid out in one way, with no comments, docstrings or annotations of functions."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, DEFINITIONS) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree)


def _shape(code: str) -> str:
    """`code` with the names that it chooses for itself replaced by numbers."""
    tree = ast.parse(_bare(code))
    slots = [
        (node, field)
        for node in ast.walk(tree)
        for kinds, field in ((ast.Name, "id"), (ast.arg, "arg"), (DEFINITIONS, "name"))
        if isinstance(node, kinds)
    ]
    chosen = dict.fromkeys(
        getattr(node, field)
        for node, field in slots
        if not isinstance(getattr(node, "ctx", None), ast.Load)
    )
    numbers = {name: f"_{number}" for number, name in enumerate(chosen)}
    for node, field in slots:
        setattr(node, field, numbers.get(getattr(node, field), getattr(node, field)))
    return ast.dump(tree)
