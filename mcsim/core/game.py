"""What a search needs to know about a game, and what a game needs to know about a player."""

import copy
import math
import numbers
import weakref
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, Self, cast

import numpy as np

from mcsim.core.abilities import Observed, Unchecked, can
from mcsim.core.contents import is_frozen
from mcsim.core.guard import ChangedPositionError, Guarded, play_safely
from mcsim.core.hidden import hidden_outcome

CHANCE = -1
"""The third player, who is to move when a die is to be rolled."""

Rng = np.random.Generator

TRIED: weakref.WeakSet[type] = weakref.WeakSet()
"""The classes that are known to keep to the protocol."""

_HIDDEN: weakref.WeakKeyDictionary[type, str | None] = weakref.WeakKeyDictionary()
"""What each tried class with `observe` hides: "" for nothing, or None if no roll was seen."""


class Game(Protocol):
    """One position of a game for two players whose scores add up to 1. It never changes."""

    def player(self) -> int:
        """Who is to move: 0, 1 or CHANCE."""

    def legal_moves(self) -> list[int]:
        """The moves allowed here; for CHANCE, the outcomes. One listed twice is twice as likely."""

    def play(self, move: int) -> Self:
        """The position after `move`; a ValueError if the move is illegal."""

    def after(self, move: int) -> Self:
        """Like `play` without the checks, for searches. A game may leave it out."""

    def is_over(self) -> bool:
        """Whether the game has ended."""

    def score(self, player: int) -> float:
        """What `player` gets from a finished game: 1, 0.5 or 0."""


Agent = Callable[[Any, Rng], int]

Opening = Callable[[Rng], Game]
"""Gives the first position of a game, which may be drawn at random."""


class Decision(NamedTuple):
    """An agent's move, and the score it expects for itself after each move it looked at."""

    move: int
    estimates: dict[int, float]


def decide(agent: Agent, state: Game, rng: Rng) -> Decision:
    """The move of any agent, with its estimates if it gives any."""
    if hasattr(agent, "decide"):
        return agent.decide(state, rng)
    move = agent(state, rng)
    found = dict(agent.analyse(state, rng)) if hasattr(agent, "analyse") else {}
    return Decision(move, {int(option): float(value) for option, value in found.items()})


def choose_setup(agent: Agent, state: Game, player: int, rng: Rng) -> Any:
    """The set-up that `agent` wants as `player`, or None if it takes whatever is drawn."""
    return agent.choose_setup(state, player, rng) if hasattr(agent, "choose_setup") else None


def warm_up(agent: Agent, state: Game) -> None:
    """Let `agent` compile what it needs for this game, before any clock starts."""
    if hasattr(agent, "warm_up"):
        agent.warm_up(state)


def dismiss(agent: Agent | None) -> None:
    """Let an agent that runs another program end it."""
    if agent is not None and hasattr(agent, "dismiss"):
        agent.dismiss()


def agent_name(agent: Agent) -> str:
    """What to call `agent` in a table or a record."""
    return str(getattr(agent, "__name__", None) or getattr(agent, "label", type(agent).__name__))


def roll(state: Game, dice: Rng) -> int:
    """Chance's move. It uses one number of `dice`, so that paired games stay in step."""
    faces = state.legal_moves()
    return faces[int(dice.random() * len(faces))]


def random_game(state: Game, rng: Rng) -> Iterator[Game]:
    """`state` and the positions after it in random play, to the end or for 10,000 moves."""
    kind = type(state).__name__
    for _ in range(10_000):
        yield state
        if state.is_over():
            return
        if not (moves := list(state.legal_moves())):
            raise ValueError(f"{state!r} is not over, so it must have at least one legal move")
        if not isinstance(moves[0], numbers.Integral):
            raise ValueError(f"a game's moves must be whole numbers, not such as {moves[0]!r}")
        before, state = state, play_safely(state, moves[int(rng.random() * len(moves))])
        if state is None or state is before:
            raise ValueError(f"{kind}.play must return a new position, not change its own")


def checked(state: Any) -> Game:
    """`state` with all the methods of `Game`, or a ValueError that says what is wrong with it.

    Whatever takes a learner's game calls this first. A class is tried out the first time.
    """
    if isinstance(state, Guarded):
        return state
    needed, kind = ["player", "legal_moves", "play", "is_over", "score"], type(state)
    if isinstance(state, type):
        raise ValueError(f"{state.__name__} is a class; pass a position, which is an object of it")
    if missing := [name for name in needed if not callable(getattr(state, name, None))]:
        raise ValueError(
            f"{kind.__name__} is not a game position: it lacks the methods "
            f"{', '.join(missing)} (a game has {', '.join(needed)})"
        )
    is_first_roll = _HIDDEN.get(kind, "") is None and state.player() == CHANCE
    if (kind not in TRIED or is_first_roll) and not state.is_over():
        _try_out(state)
        TRIED.add(kind)
    return cast(Game, state) if can(state, Unchecked) and is_frozen(state) else Guarded(state)


def searchable(state: Any) -> Game:
    """`checked` for a search, which sees the whole position and so must not have any hidden."""
    state = checked(state)
    kind = type(unwrapped(state))
    if hidden := _HIDDEN.get(kind):
        raise ValueError(
            f"{kind.__name__} has hidden information: by its observe method, {hidden}. A search "
            "would peek, so none takes this game; env, match, random and agents of your own do. "
            "If nothing is meant to be hidden, make observe show the outcome to both players"
        )
    return state


def unwrapped(state: Any) -> Any:
    """The inverse of `checked`: the position as the game's own class has it."""
    return state.inner if isinstance(state, Guarded) else state


def _try_out(state: Any) -> None:
    """Play some random games, and raise a ValueError if they break the protocol."""
    kind = type(state)
    if not is_frozen(state):
        try:
            _random_games(copy.deepcopy(state))  # So that a faulty `play` spoils only a copy.
        except ChangedPositionError:
            raise
        except Exception:  # Not every position can be copied, and any other fault will come again.
            pass
    games = _random_games(state)
    # A late position shows neither the deal nor, perhaps, both players. The class's start does.
    is_alone = len(_movers(games)) < 2
    opening = _games_from_the_start(kind) if is_alone or can(state, Observed) else []
    _check_players(kind.__name__, games + opening)
    # A game that is over after one choice is a puzzle, and has nobody to play against anyway.
    is_long = any(sum(s.player() != CHANCE for s in game[:-1]) > 1 for game in opening)
    if is_long and len(movers := _movers(games + opening)) == 1:
        raise ValueError(_ONE_PLAYER.format(kind.__name__, *movers))
    for game in games:
        if game[-1].is_over():
            _check_scores(game[-1], _movers(games + opening))
    if can(state, Observed):
        rolls = [s for game in games + opening for s in game[:-1] if s.player() == CHANCE]
        _HIDDEN[kind] = hidden_outcome(rolls[:1000]) if rolls else None


_ONE_PLAYER = (
    "{} has one player: only player {} ever moves. mcsim takes games for two players, "
    "numbered 0 and 1. If yours has two, play must pass the turn on"
)


def _random_games(start: Any) -> list[list[Any]]:
    """At least four random games, and more if they are short."""
    rng, games = np.random.default_rng(0), list[list[Any]]()
    while len(games) < 4 or sum(map(len, games)) < 150:
        games.append(list(random_game(start, rng)))
    return games


def _games_from_the_start(kind: type) -> list[list[Any]]:
    """Random games from `kind()`, or none if that makes no position to play from."""
    try:
        return _random_games(kind())
    except Exception:
        return []


def _movers(games: list[list[Any]]) -> set[Any]:
    return {state.player() for game in games for state in game[:-1]} - {CHANCE}


def _check_players(kind: str, games: list[list[Any]]) -> None:
    movers = sorted(_movers(games), key=str)
    if len(movers) > 2:
        raise ValueError(
            f"{kind} has {len(movers)} players: its player method gave "
            f"{', '.join(map(repr, movers))}. mcsim takes games for two players, numbered 0 and 1, "
            "and a roll of the die is CHANCE"
        )
    if strays := [mover for mover in movers if mover not in (0, 1)]:
        raise ValueError(
            f"{kind}.player gave {strays[0]!r}; the players are numbered 0 and 1, not 1 and 2, "
            "and a roll of the die is CHANCE"
        )


def _check_scores(end: Any, movers: set[Any]) -> None:
    kind = type(end).__name__
    alone = f". It may be that {_ONE_PLAYER.format(kind, *movers)}" if len(movers) == 1 else ""
    try:
        scores: list[Any] = [end.score(0), end.score(1)]
    except (LookupError, TypeError) as error:
        raise ValueError(f"{kind}.score must take the players 0 and 1{alone}") from error
    fair = all(isinstance(each, numbers.Real | np.bool_) and float(each) >= 0 for each in scores)
    if not (fair and math.isclose(sum(map(float, scores)), 1)):
        raise ValueError(
            f"{kind}.score gave {scores[0]!r} to player 0 and {scores[1]!r} to player 1. "
            "The players are numbered 0 and 1, and their scores add up to 1: 1 for a win, "
            f"0.5 for a draw and 0 for a loss, not +1 and -1{alone}"
        )
