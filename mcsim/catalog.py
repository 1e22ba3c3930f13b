"""Names for games and agents, and the functions that take those names."""

import contextlib
import re
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar, get_args

from mcsim.arena.matches import MatchResult, Opening, run_match
from mcsim.core.arguments import positive, probability
from mcsim.core.game import Agent, Decision, Game, Rng, searchable
from mcsim.einstein import expert as einstein_expert
from mcsim.einstein.hybrid import Hybrid
from mcsim.einstein.rules import Einstein
from mcsim.gomoku.expert import Deep
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.protocol.outside import Gomocup
from mcsim.gomoku.rules import Gomoku
from mcsim.search import agents
from mcsim.tictactoe.rules import TicTacToe

T = TypeVar("T")


class Listing(NamedTuple):
    """A shipped game: the class of its positions, how a game begins, and its strongest player."""

    kind: Any
    opening: Opening
    expert: Callable[..., agents.Searcher]


GAMES = {
    "tictactoe": Listing(TicTacToe, lambda rng: TicTacToe.start(), agents.SolveOrSearch),
    "einstein": Listing(Einstein, Einstein.start, einstein_expert.Expert),
    "gomoku": Listing(Gomoku, lambda rng: Gomoku.start(), Deep),
    "renju": Listing(Gomoku, lambda rng: Gomoku.start(rules="renju"), Deep),
}


@dataclass(frozen=True)
class Expert(agents.Searcher):
    """The strongest player for whichever game it is given. Each game has its own usual time."""

    seconds: float | None = None
    traps: float | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None:
            positive(self.seconds, "seconds")
        if self.traps is not None:
            probability(self.traps, "traps")

    def warm_up(self, state: Game) -> None:
        self._player(state).warm_up(state)

    def _search(self, state: Game, rng: Rng) -> Decision:
        return self._player(state).decide(state, rng)

    def _player(self, state: Game) -> agents.Searcher:
        experts = {listing.kind: listing.expert for listing in GAMES.values()}
        make = experts.get(type(state), agents.SolveOrSearch)
        if self.traps is not None and type(state) is not Einstein:
            raise ValueError("expert has the option traps only in einstein; here it has seconds")
        return make(**{key: value for key, value in vars(self).items() if value is not None})


AGENTS: dict[str, type[agents.Searcher]] = {
    "random": agents.Random,
    "flat": agents.Flat,
    "uct": agents.UCT,
    "minimax": agents.Minimax,
    "alphabeta": agents.AlphaBeta,
    "hybrid": Hybrid,
    "linear": Linear,
    "expert": Expert,
    "gomocup": Gomocup,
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
    kind = look_up(AGENTS, name, "agent")
    kinds = {option.name: option.type for option in fields(kind)}
    options: dict[str, Any] = {}
    for setting in re.split(r",(?=\s*\w+\s*=)", settings) if settings.strip() else []:
        key, equals, text = (part.strip() for part in setting.partition("="))
        if key not in kinds:
            advice = f"its options are {', '.join(kinds)}" if kinds else "it has none"
            raise ValueError(f"unknown option {key!r} for {name}; {advice}")
        if not equals or key in options:
            raise ValueError(f"give {key} exactly one value, as in {name}:{key}=VALUE")
        options[key] = text  # Text where a number is due is refused by the agent, which says why.
        for number in {int, float} & {kinds[key], *get_args(kinds[key])}:
            with contextlib.suppress(ValueError):
                options[key] = number(text)
    return kind(**options)


def agents_for(game: str) -> list[str]:
    """The names of the agents that can play a whole game of `game`."""
    kind = look_up(GAMES, game, "game").kind
    # `gomocup` is no player until it is given a program to run.
    only = {
        "minimax": TicTacToe,
        "alphabeta": TicTacToe,
        "hybrid": Einstein,
        "linear": Gomoku,
        "gomocup": None,
    }
    return [name for name in AGENTS if only.get(name, kind) is kind]


def match(
    game: str | Game | list[Any],
    a: str | Agent,
    b: str | Agent,
    games: int = 100,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    progress: bool = True,
) -> MatchResult:
    """How agent `a` fares against `b` in `games` games, half of them from each seat.

    `game` is a game's name, a position to start from, or a list of positions that the pairs of
    games start from in turn. Without a `seed` one is drawn, and kept in the result. A run of more
    than two seconds shows a progress bar unless `progress` is false.
    """
    start = game if isinstance(game, list) else opening(game)
    return run_match(start, (agent(a), agent(b)), games, seed, executor, progress)


def opening(game: str | Game) -> Opening:
    """The function that gives the first position, for a game's name or a position."""
    if isinstance(game, str):
        return look_up(GAMES, game, "game").opening
    searchable(game)
    if game.is_over():
        raise ValueError("that game is over; start from a position with a move to make")
    return lambda rng: game


def game_name(state: Game) -> str:
    """The name of the shipped game that `state` belongs to."""
    if type(state) is Gomoku:
        return "renju" if state.rule_name() == "renju" else "gomoku"
    for name, listing in GAMES.items():
        if type(state) is listing.kind:
            return name
    raise ValueError(f"{type(state).__name__} is none of the course's games: {', '.join(GAMES)}")


def position(game: str, text: str) -> Game:
    """The position of the named game that `text` describes."""
    return look_up(GAMES, game, "game").kind.from_text(text)


def look_up(table: Mapping[str, T], name: str, what: str) -> T:
    """The entry for `name`, or a ValueError that lists the names there are."""
    try:
        return table[name.strip().lower()]
    except KeyError:
        raise ValueError(f"unknown {what} {name!r}; choose from {', '.join(table)}") from None
