"""A game of one's own on the command line: my_game.py, or my_game.py:MyGame."""

import importlib
import importlib.util
import inspect
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from mcsim.core.game import Game, checked

_GAME_FILE = re.compile(r"(?P<path>.+\.py)(:(?P<name>\w+))?")


def game_named(text: str) -> str | Game:
    """The first position of the game in the file that `text` names. Other text is left as it is.

    Without a name, the game is the file's one class that has `legal_moves`. It begins at
    `MyGame.start()` if the class has that, and otherwise at `MyGame()`. The name of a position in
    the file gives that position.
    """
    found = _GAME_FILE.fullmatch(text)
    if not found:
        return text
    path, name = found["path"], found["name"]
    module = _imported(path)
    games = [
        each
        for each, kind in vars(module).items()
        if inspect.isclass(kind) and kind.__module__ == module.__name__
        if hasattr(kind, "legal_moves")
    ]
    if name is None and len(games) > 1:
        raise ValueError(f"{path} has the games {', '.join(games)}; name one: {path}:{games[0]}")
    if name is None and not games:
        raise ValueError(f"{path} defines no game, which is a class with a method legal_moves")
    name = name or games[0]
    if not hasattr(module, name):
        raise ValueError(f"{path} has no {name}; its games are {', '.join(games) or 'none'}")
    start = getattr(module, name)
    if inspect.isclass(start):
        start = _first_position(start, path)
    checked(start)
    return start


def _first_position(kind: Any, path: str) -> Any:
    make = kind.start if inspect.isroutine(getattr(kind, "start", None)) else kind
    try:
        inspect.signature(make).bind()
    except TypeError:
        raise ValueError(
            f"{make.__qualname__}() needs arguments; give them defaults, or write START = "
            f"{make.__qualname__}(...) in the file and ask for {path}:START"
        ) from None
    return make()


def _imported(text: str) -> ModuleType:
    """The file as a module of its own name, which workers and players can import too."""
    path = Path(text).expanduser().resolve()
    if not path.is_file():
        raise ValueError(f"there is no file {text}")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # Last, since a random.py may lie there too.
    importlib.invalidate_caches()
    spec = None if "." in path.stem else importlib.util.find_spec(path.stem)
    if spec is None or Path(spec.origin or "").resolve() != path:
        raise ValueError(
            f"{text} cannot be imported as {path.stem}; give it a name that has no other dot, and "
            "that no other module or folder has"
        )
    try:
        return importlib.import_module(path.stem)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if Path(frame.filename).resolve() == path]
        place = f" on line {lines[-1]}" if lines else ""
        raise ValueError(f"{text} raised {type(error).__name__}{place}: {error}") from None
