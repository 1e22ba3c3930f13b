"""Names for games, agents and record formats, and the functions that take those names."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from mcsim.arena.matches import MatchResult, Opening, run_match
from mcsim.core import files, gamefile
from mcsim.core.game import Agent, Game, searchable
from mcsim.core.record import Record
from mcsim.search import agents
from mcsim.tictactoe.rules import TicTacToe

T = TypeVar("T")


class Listing(NamedTuple):
    """A shipped game: the class of its positions, and how a game of it begins."""

    kind: Any
    opening: Opening


class Format(NamedTuple):
    """A record format: `read(text, source)` gives records and `write(records)` gives text."""

    read: Callable[[str, str], list[Record]]
    write: Callable[[list[Record]], str]


GAMES = {"tictactoe": Listing(TicTacToe, lambda rng: TicTacToe.start())}

AGENTS: dict[str, type[agents.Searcher]] = {
    "random": agents.Random,
    "flat": agents.Flat,
    "uct": agents.UCT,
    "minimax": agents.Minimax,
    "alphabeta": agents.AlphaBeta,
    "expert": agents.Expert,
}

FORMATS = {
    ".json": Format(
        lambda text, source: gamefile.from_json(text, source, _position),
        lambda records: gamefile.to_json(records, game_name),
    ),
}


def agent(spec: str | Agent) -> Agent:
    """The agent that `spec` names, such as "uct:sims=10000". A callable is returned as it is."""
    if callable(spec):
        return spec
    if not isinstance(spec, str):
        raise ValueError(
            f"an agent is a function (state, rng) -> move or one of {', '.join(AGENTS)}, "
            f"not {spec!r}"
        )
    name, _, settings = spec.partition(":")
    kind = _look_up(AGENTS, name, "agent")
    defaults: dict[str, Any] = {option.name: option.default for option in fields(kind)}
    options: dict[str, Any] = {}
    for setting in re.split(r",(?=\s*\w+\s*=)", settings) if settings.strip() else []:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if key not in defaults:
            allowed = ", ".join(f"{key}={value}" for key, value in defaults.items())
            advice = (
                f"its options, with their defaults, are {allowed}" if allowed else "it has none"
            )
            raise ValueError(f"unknown option {key!r} for {name}; {advice}")
        if not equals or key in options:
            raise ValueError(f"give {key} exactly one value, as in {name}:{key}={defaults[key]}")
        try:
            options[key] = type(defaults[key])(text)
        except ValueError:
            options[key] = text  # The agent will refuse it, saying what it takes.
    return kind(**options)


def match(
    game: str | Game,
    a: str | Agent,
    b: str | Agent,
    games: int = 100,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    progress: bool = True,
) -> MatchResult:
    """How agent `a` fares against `b` in `games` games, half of them from each seat.

    `game` is a game's name or a position to start from. Without a `seed` one is drawn, and kept in
    the result. A run of more than two seconds shows a progress bar unless `progress` is false.
    """
    return run_match(opening(game), (agent(a), agent(b)), games, seed, executor, progress)


def opening(game: str | Game) -> Opening:
    """The function that gives the first position, for a game's name or a position."""
    if isinstance(game, str):
        return _look_up(GAMES, game, "game").opening
    searchable(game)
    if game.is_over():
        raise ValueError("that game is over; start from a position with a move to make")
    return lambda rng: game


def game_name(state: Game) -> str:
    """The name of the shipped game that `state` belongs to."""
    for name, listing in GAMES.items():
        if type(state) is listing.kind:
            return name
    raise ValueError(f"{type(state).__name__} is none of the course's games: {', '.join(GAMES)}")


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
        return _look_up(FORMATS, Path(name).suffix, "file extension")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _position(game: str, text: str) -> Game:
    return _look_up(GAMES, game, "game").kind.from_text(text)


def _look_up(table: Mapping[str, T], name: str, what: str) -> T:
    try:
        return table[name.strip().lower()]
    except KeyError:
        raise ValueError(f"unknown {what} {name!r}; choose from {', '.join(table)}") from None
