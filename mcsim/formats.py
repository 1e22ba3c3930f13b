"""Record formats, and reading and writing files of games.

The extension chooses the format. Where formats share one, a file's content decides when reading,
and the records' game when writing.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from mcsim.catalog import game_name, look_up, position
from mcsim.core import files, gamefile
from mcsim.core.record import Record
from mcsim.einstein import records as contest
from mcsim.gomoku.records import movelist, psq, sgf

_GOMOKU = ("gomoku", "renju")


class Format(NamedTuple):
    """A record format: `read(text, source)` gives records and `write(records)` gives text.

    It holds the `games` named, or any if there are none. `recognises(text)` says whether a file
    bears its marks; a format without marks gets the files that no other recognises.
    """

    extension: str
    read: Callable[[str, str], list[Record]]
    write: Callable[[list[Record]], str]
    games: tuple[str, ...] = ()
    recognises: Callable[[str], bool] | None = None
    encode: Callable[[str], bytes] = str.encode


FORMATS = [
    Format(
        ".json",
        lambda text, source: gamefile.from_json(text, source, position),
        lambda records: gamefile.to_json(records, game_name),
        recognises=gamefile.recognises,
    ),
    Format(".sgf", sgf.read, sgf.write, _GOMOKU, sgf.recognises),
    Format(".psq", psq.read, psq.write, _GOMOKU, psq.recognises),
    Format(".txt", contest.read, contest.write, ("einstein",), contest.recognises, contest.encode),
    Format(".txt", movelist.read, movelist.write, _GOMOKU),
]


def read_games(path: files.FilePath) -> list[Record]:
    """Every game in a file, checked move by move. A warning tells of anything that was repaired."""
    return parse_games(files.read_text(path), os.fspath(path))


def parse_games(text: str, source: str) -> list[Record]:
    """Every game in `text`, which comes from a file named `source`."""
    own = _formats(source)
    # Editors and mail programs add .txt to anything, so such a file may be in any format.
    possible = [*own, *FORMATS] if own[0].extension == ".txt" else own
    marked = (each for each in possible if each.recognises and each.recognises(text))
    unmarked = next((each for each in own if not each.recognises), own[0])
    return next(marked, unmarked).read(text, source)


def write_games(records: Iterable[Record], path: files.FilePath) -> None:
    """Save games in the format that the extension of `path` names.

    A game that the format cannot hold is a ValueError. Details that it drops get a warning.
    """
    files.write_bytes(path, encode_games(records, os.fspath(path)))


def format_games(records: Iterable[Record], target: str) -> str:
    """The text of a file named `target` that holds `records`."""
    return _written(records, target)[0]


def encode_games(records: Iterable[Record], target: str) -> bytes:
    """The bytes of that file."""
    text, chosen = _written(records, target)
    return chosen.encode(text)


def _written(records: Iterable[Record], target: str) -> tuple[str, Format]:
    games: list[Any] = [records] if isinstance(records, Record) else list(records)
    if not all(isinstance(record, Record) for record in games):
        raise ValueError("only game records can be saved, such as match(...).records")
    own, names = _formats(target), {game_name(record.start) for record in games}
    for each in own:
        if not each.games or (names and names <= set(each.games)):
            try:
                return each.write(games), each
            except ValueError as error:
                raise ValueError(f"{target}: {error}") from None
    what = " together with ".join(sorted(names)) or "an empty list of games"
    raise ValueError(f"{target}: a {own[0].extension} file cannot hold {what}; save as .json")


def _formats(name: str) -> list[Format]:
    """The formats that have the extension of the file `name`."""
    extensions = {each.extension: each.extension for each in FORMATS}
    try:
        extension = look_up(extensions, Path(name).suffix, "file extension")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return [each for each in FORMATS if each.extension == extension]
