"""Fetches the reader's answers from the saved notebook of an earlier chapter."""

import ast
import contextlib
import importlib
import json
from pathlib import Path
from typing import Any

from mcsim.core.files import FilePath
from mcsim.exercises.workbook import CORRECT, WRONG, Workbook
from mcsim.language.messages import translated

# Named as text and loaded on first use, so that no chapter's package needs another to be imported.
_CHAPTERS = ("mcsim.tictactoe.exercises", "mcsim.einstein.exercises", "mcsim.gomoku.exercises")
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def from_notebook(path: FilePath, *names: str) -> Any:
    """Like `yours`, for exercises of chapters 3 to 5 that you answered in the notebook at `path`.

    Only its imports, functions, classes and constants such as `C = 1.4` are run. Name a function
    before those that call it, so that the course's can stand in for it there too.
    """
    defined = _definitions(path) if Path(path).exists() else {}
    mine, lent, faults = list[str](), list[str](), []
    for name in names:
        workbook = _workbook_with(name)
        outcome, message = workbook.judge(name, defined.get(name, ...))
        (mine if outcome == CORRECT else lent).append(name)
        if outcome != CORRECT:
            defined[name] = workbook.find(name).solution
        if outcome == WRONG:
            faults.append(f"Your {name} did not pass. {message}")
    if mine:
        print(translated(f"Using your {', '.join(mine)}, from {path}."))
    if lent:
        print(translated(f"Using the course's {', '.join(lent)}, until yours is saved in {path}."))
    for fault in faults:
        print(translated(fault))
    found = [defined[name] for name in names]
    return found[0] if len(found) == 1 else found


def _workbook_with(name: str) -> Workbook:
    for chapter in _CHAPTERS:
        workbook: Workbook = importlib.import_module(chapter).workbook
        if any(exercise.name == name for exercise in workbook.exercises):
            return workbook
    raise ValueError(f"chapters 3 to 5 have no exercise called {name!r}")


def _definitions(path: FilePath) -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "__main__"}
    for code in _code_cells(path):
        # A half-written cell costs only its own definitions, and the check then reports the gap.
        with contextlib.suppress(SyntaxError):
            for statement in ast.parse(code).body:
                if isinstance(statement, _DEFINITIONS) or _is_constant(statement):
                    with contextlib.suppress(Exception):
                        exec(compile(ast.Module([statement], []), str(path), "exec"), names)
    return names


def _code_cells(path: FilePath) -> list[str]:
    try:
        cells = json.loads(Path(path).read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path} is damaged, or is not a notebook") from None


def _is_constant(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
