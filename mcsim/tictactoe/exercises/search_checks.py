"""Checks of the searches, which must work on any game with the five methods."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Self

import numpy as np

from mcsim.core.game import Game, Rng
from mcsim.exercises.checks import SIGMAS, Wrong, number, quoted, returned
from mcsim.tictactoe.exercises import solutions
from mcsim.tictactoe.rules import TicTacToe
from mcsim.tictactoe.toy import DoubleNim, Nim, Toy

_UNFINISHED = ("XOX/OOX/...", "XOX/OO./X..", "X../.O./..X", "XO./.X./...", "OX./XO./.X.")
_BOARDS: list[Game] = [TicTacToe.from_text(text) for text in _UNFINISHED]
_ENDS: list[Game] = [
    TicTacToe.from_text(text) for text in ("XXX/OO./...", "OOO/XX./X..", "XOX/XOO/OXX")
]
_PILES: list[Any] = [Nim(left, turn) for left in range(3, 9) for turn in (0, 1)]
_DOUBLE_PILES: list[Any] = [DoubleNim(left, turn) for left in range(3, 9) for turn in (0, 1)]
_GENERAL_ADVICE = {
    "minimax": "A finished game is worth `state.score(0)`. Any other needs every legal move tried.",
    "alphabeta": "Only X may raise `alpha`, and only O may lower `beta`. Stop when they meet.",
}
_TWICE = (
    "In `toy.DoubleNim` a player who takes 2 moves again. Do not count on the players taking "
    "turns: ask `state.player()`."
)


def legal(call: str, state: Game, move: Any) -> int:
    """What the learner's function returned, if it is a legal move."""
    if not isinstance(returned(move), int | np.integer) or move not in state.legal_moves():
        raise Wrong(f"`{call}` gave {quoted(move)}. Return one of the moves {state.legal_moves()}.")
    return int(move)


def _combined(state: Game, for_x: Callable[..., float], for_o: Callable[..., float]) -> float:
    """Minimax with other rules in place of the highest and the lowest."""
    if state.is_over():
        return state.score(0)
    values = [_combined(state.play(move), for_x, for_o) for move in state.legal_moves()]
    return for_x(values) if state.player() == 0 else for_o(values)


def _average(values: list[float]) -> float:
    return sum(values) / len(values)


def _known_mistakes(states: list[Game]) -> dict[str, list[float]]:
    """The advice for each common mistake, and the values that it gives to `states`."""
    right = [solutions.alphabeta(state) for state in states]
    movers = [1 - v if state.player() else v for state, v in zip(states, right, strict=True)]
    mistakes = {
        "That is a reward. Return X's score: 1, 0.5 or 0.": [2 * v - 1 for v in right],
        "That is O's score. Return X's, and X is player 0.": [1 - v for v in right],
        "That is the mover's score. Return X's, whoever is to move.": movers,
    }
    for words, for_x, for_o in (
        ("O does not help X: where O is to move, take the lowest value.", max, max),
        ("Where X is to move, `state.player() == 0`, take the highest value.", min, min),
        ("X is player 0 and takes the highest value, and O takes the lowest.", min, max),
        ("That is an average. A perfect player takes the best move.", _average, _average),
    ):
        mistakes[words] = [_combined(state, for_x, for_o) for state in states]
    return mistakes


def _expect_values(name: str, answer: Any, states: list[Game], advice: str = "") -> None:
    """Raise Wrong unless `answer` gives every value. With no `advice`, look for a known mistake."""
    found = [number(answer(state)) for state in states]
    right = [solutions.alphabeta(state) for state in states]
    if found == right:
        return
    if not advice:
        mistakes = _known_mistakes(states)
        matching = (words for words in mistakes if np.allclose(mistakes[words], found))
        advice = next(matching, _GENERAL_ADVICE[name])
    at = next(at for at in range(len(states)) if found[at] != right[at])
    raise Wrong(f"`{name}({states[at]})` gave {found[at]:g} instead of {right[at]:g}. {advice}")


def _expect_search(name: str, answer: Any) -> None:
    _expect_values(name, answer, [*_ENDS, *_BOARDS, *_PILES])
    _expect_values(name, answer, _DOUBLE_PILES, _TWICE)


def minimax(answer: Any) -> None:
    _expect_search("minimax", answer)


def _random_tree(depth: int, rng: Rng) -> Any:
    if depth == 0:
        return int(rng.integers(-1, 2))
    return tuple(_random_tree(depth - 1, rng) for _ in range(rng.integers(2, 4)))


def alphabeta(answer: Any) -> None:
    _expect_search("alphabeta", answer)
    rng = np.random.default_rng(1)
    toys: list[Game] = [Toy(_random_tree(depth, rng)) for depth in (2, 3, 4) for _ in range(20)]
    _expect_values("alphabeta", answer, toys)

    # Every game here is a draw, so the count is the same in whatever order the moves are tried.
    draws: Any = 0.5
    for _ in range(6):
        draws = (draws,) * 3
    found = _searched(answer, draws)
    enough, whole = _searched(solutions.alphabeta, draws), _searched(solutions.minimax, draws)
    if found == whole:
        raise Wrong(
            "The values are right, but in a game full of draws nothing was pruned. "
            + _why_nothing_is_pruned(answer)
        )
    if found > enough:
        raise Wrong(
            f"The values are right, but in a trial game you searched below {found} positions where "
            f"{enough} are enough. Both players can prune, and each call needs both `alpha` and "
            "`beta` from above. Search each move once."
        )


def _searched(search: Any, scores: Any) -> int:
    """How many positions of a toy game `search` goes on from. Merely making one does not count."""
    parents = set()

    class Watched:
        def __init__(self, toy: Toy) -> None:
            self.toy, self.is_over, self.score = toy, toy.is_over, toy.score
            self.player, self.legal_moves = toy.player, toy.legal_moves

        def play(self, move: int) -> "Watched":
            parents.add(self)
            return Watched(self.toy.play(move))

    search(Watched(Toy.from_scores(scores)))
    return len(parents)


def _why_nothing_is_pruned(answer: Any) -> str:
    def prunes(scores: Any) -> bool:
        return _searched(answer, scores) < _searched(solutions.minimax, scores)

    needless = (0.5, 0.5)
    if prunes((0.5, (0.25, needless, 0.25), 0.5)):  # Here bounds that are handed down cross.
        return "Stop when `alpha >= beta`: equal is enough."
    if prunes((1, needless, 1)):  # Here they meet at the root.
        return "Hand `alpha` and `beta` down when you search after a move."
    return "Hand `alpha` and `beta` down, move them, and `break` when `alpha >= beta`."


def choose_move(answer: Any) -> None:
    value: Callable[[Any], float] = cache(solutions.minimax)
    asked = []

    def search(state: Game) -> float:
        asked.append(state)
        return value(state)

    for state in [*_BOARDS, *_PILES, *_DOUBLE_PILES]:
        asked.clear()
        values = {move: value(state.play(move)) for move in state.legal_moves()}
        call, found = f"choose_move({state}, search)", answer(state, search)
        if found is None and set(values.values()) == {state.player()}:
            raise Wrong(f"`{call}` gave nothing back. When every move loses, return any of them.")
        move = legal(call, state, found)
        if values[move] != value(state):
            advice = ("X wants the highest value.", "Values are X's, so O wants the lowest.")
            raise Wrong(
                f"`{call}` chose {move} when `search` valued the moves at {values}. "
                + (_TWICE if isinstance(state, DoubleNim) else advice[state.player()])
            )
        if not asked and isinstance(state, Nim) and state.left > 6:
            raise Wrong(
                f"`{call}` never called `search`. Use the `search` that is handed in, and not "
                "`minimax` by name, so that the function works with any search."
            )


def _chances(state: Game) -> Counter[float]:
    """The exact probability of each score for X under random play."""
    chances: Any = Counter()
    for move in state.legal_moves():
        for score, chance in _chances(state.play(move)).items():
            chances[score] += chance / len(state.legal_moves())
    return chances or Counter([state.score(0)])


class _ImpatientNim(Nim):
    """A pile that stops a loop which never leaves it, and which would otherwise run for ever."""

    plays = 0

    def play(self, move: int) -> Self:
        self.plays += 1
        if self.plays > 1000:
            raise Wrong(
                "Your loop never leaves the first position. `play` returns a new state and leaves "
                "the old one as it was, so keep the new one: `state = state.play(move)`."
            )
        return super().play(move)


def playout(answer: Any) -> None:
    rng = np.random.default_rng(1)
    answer(_ImpatientNim(4), rng)
    try:
        answer(_ENDS[0], rng)
    except ValueError as error:
        raise Wrong(
            f"`playout({_ENDS[0]}, rng)` stopped: {quoted(error)}. That game is over already, so "
            "ask `is_over` before every move, the first included."
        ) from error
    others: list[Any] = [Nim(4, 1), DoubleNim(3), Toy.from_scores((1, 0.5, 0))]
    for state in [*_ENDS, *_BOARDS[:2], *others]:
        call, runs = f"playout({state}, rng)", 1 if state.is_over() else 1000
        if hasattr(answer(state, rng), "is_over"):
            raise Wrong(f"`{call}` gave a position. Return its score for X: `state.score(0)`.")
        counts = Counter(number(answer(state, rng)) for _ in range(runs))
        chances = _chances(state)
        if strange := sorted(set(counts) - set(chances)):
            raise Wrong(
                f"`{call}` gave {strange[0]:g}, and no game from there ends so. Play one game to "
                "its end, and return X's score, `state.score(0)`, whoever began."
            )
        if len(counts) == 1 < len(chances):
            raise Wrong(
                f"`{call}` gave the same score {runs:,} times. Draw every move from the `rng` that "
                "is handed in, and do not make a new generator."
            )
        for score, chance in chances.items():
            if abs(counts[score] / runs - chance) > SIGMAS * math.sqrt(
                chance * (1 - chance) / runs
            ):
                raise Wrong(
                    f"`{call}` gave {score:g} in {counts[score] / runs:.0%} of {runs:,} games, and "
                    f"about {chance:.0%} is right. Give every legal move the same chance, and "
                    "return X's score, whoever began."
                )


def flat_scores(answer: Any) -> None:
    rng = np.random.default_rng(1)
    given: dict[Game, list[float]] = defaultdict(list)

    def noted_playout(state: Game, rng: Rng) -> float:
        given[state].append(solutions.playout(state, rng))
        return given[state][-1]

    piles: list[Any] = [Nim(9), Nim(9, 1), DoubleNim(9), DoubleNim(9, 1)]
    for n, state in enumerate([*_BOARDS, *piles], start=12):
        given.clear()
        call = f"flat_scores({state}, playout, {n}, rng)"
        found = returned(answer(state, noted_playout, n, rng))
        if not isinstance(found, Mapping) or set(found) != set(state.legal_moves()):
            raise Wrong(
                f"`{call}` gave {quoted(found)}. Return a dictionary with an average for each of "
                f"the moves {state.legal_moves()}."
            )
        for move in state.legal_moves():
            after = state.play(move)
            scores = [after.score(0)] * n if after.is_over() else given[after]
            if len(scores) != n:
                raise Wrong(
                    f"`{call}` ran {len(scores)} playouts after move {move}. Call the `playout` "
                    "that is handed in `n` times, on the position after the move."
                )
            _expect_average(call, move, number(found[move]), scores, state)


def _expect_average(call: str, move: int, found: float, scores: list[float], state: Game) -> None:
    right = 1 - _average(scores) if state.player() else _average(scores)
    if math.isclose(found, right, abs_tol=1e-6):
        return
    advice = "Average all of a move's own scores and no others, with 0.5 for a draw."
    if math.isclose(found, 1 - right, abs_tol=1e-6):
        advice = "That is the other player's average. `playout` gives X's, and O's is 1 minus that."
        advice = _TWICE if isinstance(state, DoubleNim) else advice
    elif math.isclose(found, right * len(scores)):
        advice = "That is the total. Divide it by `n`."
    raise Wrong(f"`{call}` gave move {move} the score {found:.3g} instead of {right:.3g}. {advice}")
