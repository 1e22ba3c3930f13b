"""Record formats by file extension, and reading and writing files of games."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from mcsim.catalog import game_name, look_up, position
from mcsim.core import files, gamefile
from mcsim.core.record import Record


class Format(NamedTuple):
    """A record format: `read(text, source)` gives records and `write(records)` gives text."""

    read: Callable[[str, str], list[Record]]
    write: Callable[[list[Record]], str]


FORMATS = {
    ".json": Format(
        lambda text, source: gamefile.from_json(text, source, position),
        lambda records: gamefile.to_json(records, game_name),
    ),
}


def read_games(path: files.FilePath) -> list[Record]:
    """Every game in a file, checked move by move."""
    return parse_games(files.read_text(path), os.fspath(path))


def parse_games(text: str, source: str) -> list[Record]:
    """Every game in `text`, which comes from a file named `source`."""
    return _format(source).read(text, source)


def write_games(records: Iterable[Record], path: files.FilePath) -> None:
    """Save games in the format that the extension of `path` names."""
    files.write_text(path, format_games(records, os.fspath(path)))


def format_games(records: Iterable[Record], target: str) -> str:
    """The text of a file named `target` that holds `records`."""
    games: list[Any] = [records] if isinstance(records, Record) else list(records)
    if not all(isinstance(record, Record) for record in games):
        raise ValueError("only game records can be saved, such as match(...).records")
    return _format(target).write(games)


def _format(name: str) -> Format:
    try:
        return look_up(FORMATS, Path(name).suffix, "file extension")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
