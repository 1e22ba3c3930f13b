"""Takes a game that was written in a notebook to a Python file, and reads it back."""

import ast
import inspect
import linecache
import pprint
import symtable
import sys
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from mcsim.core.files import FilePath, write_text
from mcsim.core.game import Game, checked
from mcsim.core.owngame import game_named
from mcsim.language.messages import translated


def save_game(game: type, path: FilePath = "my_game.py", overwrite: bool = False) -> None:
    """Write the class `game` to a file, with the functions and constants that it uses.

    Only a class of your own is saved, and a file that is there is kept unless `overwrite` is true.
    """
    if not isinstance(game, type):
        raise ValueError("give save_game the class itself, with no brackets: save_game(MyGame)")
    if Path(path).suffix != ".py":
        raise ValueError(f"a game is saved as Python, so {path} should end in .py")
    if game.__module__ != "__main__":
        print(
            translated(
                f"Nothing is saved yet: this {game.__name__} was not written in this notebook."
            )
        )
        return
    checked(game())
    text = _program(game)
    if Path(path).exists() and not overwrite:
        advice = "It differs, and is kept. overwrite=True replaces it."
        if Path(path).read_bytes() == text.encode():
            advice = "It holds this game."
        print(translated(f"{path} is there already. {advice}"))
        return
    write_text(path, text)
    print(translated(f"Saved {game.__name__} in {path}."))


def load_game(path: FilePath = "my_game.py") -> Game:
    """The first position of the game in a file, as the file stands now."""
    file = Path(str(path).rpartition(".py")[0] + ".py").resolve()
    loaded = getattr(sys.modules.get(file.stem), "__file__", None)
    if loaded and Path(loaded).resolve() == file:
        del sys.modules[file.stem]  # Python would otherwise keep the version from before an edit.
    start = game_named(str(path))
    if isinstance(start, str):
        raise ValueError(f"a game is saved as Python, so {path} should end in .py")
    return start


def _program(game: type) -> str:
    """The definition of `game`, after those of the global names that it needs."""
    imports, definitions, seen = list[str](), list[str](), {game.__name__}

    def define(thing: Any) -> None:
        source, names = _definition(thing)
        for name in sorted(_globals_in(symtable.symtable(source, "game", "exec"))):
            if name in names and name not in seen:
                seen.add(name)
                add(name, names[name])
        if source not in definitions:
            definitions.append(source)

    def add(name: str, value: Any) -> None:
        own_name = getattr(value, "__name__", None)
        alias = "" if own_name == name else f" as {name}"
        if isinstance(value, ModuleType):
            imports.append(f"import {own_name}{alias}")
        elif own_name is None:
            definitions.append(f"{name} = {_literal(name, value)}")
        elif value.__module__ != "__main__":
            imports.append(f"from {value.__module__} import {own_name}{alias}")
        else:
            define(value)
            if alias and own_name != "<lambda>":
                definitions.append(f"{name} = {own_name}")

    define(game)
    return "\n\n\n".join(["\n".join(sorted(imports)), *definitions]).lstrip() + "\n"


def _definition(thing: Any) -> tuple[str, dict[str, Any]]:
    """The statement of a cell that defines a function or class, and that cell's global names."""
    for part in vars(thing).values() if isinstance(thing, type) else [thing]:
        function = inspect.unwrap(part)
        if isinstance(function, FunctionType) and function.__globals__["__name__"] == "__main__":
            lines = linecache.getlines(function.__code__.co_filename)
            for statement in ast.parse("".join(lines)).body:
                decorators = getattr(statement, "decorator_list", [])
                first, last = min(s.lineno for s in [statement, *decorators]), statement.end_lineno
                if last and first <= function.__code__.co_firstlineno <= last:
                    return "".join(lines[first - 1 : last]).rstrip(), function.__globals__
    raise ValueError(f"the code of {thing.__name__} was not found; copy the game to a file by hand")


def _globals_in(scope: symtable.SymbolTable) -> set[str]:
    used = {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    return used.union(*map(_globals_in, scope.get_children()))


def _literal(name: str, value: Any) -> str:
    text = pprint.pformat(value, compact=True, sort_dicts=False)
    try:
        ast.literal_eval(text)
    except (ValueError, SyntaxError):
        raise ValueError(
            f"the game uses {name}, which cannot be written to a file; make it of plain numbers, "
            "texts, lists, tuples, sets or dictionaries"
        ) from None
    return text
