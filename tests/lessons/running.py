"""Runs a lesson once, so that tests can hold its prose to what its cells compute."""

import ast
import contextlib
import importlib
import io
import re
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


class Ran(NamedTuple):
    """A code cell: its last expression's value, what it printed, and the names just after it."""

    source: str
    tags: list
    value: Any
    printed: str
    names: dict


class Lesson:
    """The lesson whose file begins with `number`, run from top to bottom in an empty folder.

    `edit` is given the list of cells first, and returns those to run.
    """

    def __init__(self, number, edit=list):
        (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
        cells = list(edit(nbformat.read(path, as_version=4).cells))
        self.prose = " ".join(" ".join(c.source for c in cells if c.cell_type != "code").split())
        self.cells, names = [], {"__name__": "__main__"}
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for cell in cells:
                if cell.cell_type == "code":
                    self.cells.append(_run(cell, names))

    def cell(self, words):
        """The one code cell whose source holds `words`."""
        found = [cell for cell in self.cells if words in cell.source]
        assert len(found) == 1, f"{len(found)} cells hold {words!r}"
        return found[0]

    def __getitem__(self, name):
        """What `name` stands for at the end of the lesson."""
        return self.cells[-1].names[name]

    def says(self, words):
        """Fail unless the prose holds `words`. Build them from the computed number."""
        assert words in self.prose, f"the prose does not say {words!r}"

    def assert_exercises_work(self):
        """Each stub says "not attempted yet", and passes once the shown solution is pasted in."""
        (set_up,) = (cell for cell in self.cells if "setup" in cell.tags)
        chapter = re.search(r"from (\S+\.exercises)", set_up.source)[1]
        workbook = importlib.import_module(chapter).workbook
        stubs = [cell for cell in self.cells if "exercise" in cell.tags]
        assert len(stubs) >= 5
        for stub in stubs:
            exercise = workbook.find(re.search(r"^check\((\w+)\)$", stub.source, re.MULTILINE)[1])
            assert "not attempted yet" in stub.printed and len(exercise.hints) >= 2
            names = dict(stub.names)
            exec(exercise.source(), names)
            assert workbook.judge(exercise.name, names[exercise.name]) == (
                "correct",
                exercise.moral,
            )


def _run(cell, names):
    tree, value = ast.parse(cell.source), None
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, "<cell>", "exec"), names)
        if last:
            value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    _draw(value)
    return Ran(cell.source, cell.metadata.get("tags", []), value, printed.getvalue(), dict(names))


def _draw(value):
    """Make what a notebook would show of `value`, so that a picture's mistake is raised."""
    for method in ("_ipython_display_", "_repr_mimebundle_", "_repr_markdown_", "__repr__"):
        if hasattr(value, method):
            return getattr(value, method)()


def excerpt(number, *words):
    """A lesson's set-up cell, and in their order the other code cells that hold any of `words`."""
    (path,) = NOTEBOOKS.glob(f"{number}_*.ipynb")
    cells = [c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
    assert all(any(each in cell.source for cell in cells) for each in words)
    return [
        cell.source
        for cell in cells
        if "setup" in cell.metadata.get("tags", []) or any(each in cell.source for each in words)
    ]
