"""Finds an outcome of chance that a game's `observe` hides from a player."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import Any

import numpy as np

from mcsim.core.contents import snapshot

MOST_PAIRS, GAMES_EACH, LONGEST = 40, 5, 1000


def hidden_outcome(rolls: Iterable[Any]) -> str:
    """Words for an outcome that is hidden at one of these positions of chance; "" if none is.

    Two outcomes must look the same to a player, and yet lead to different play or scores.
    """
    for seed, (player, one, other) in enumerate(islice(_lookalikes(rolls), MOST_PAIRS)):
        for game in range(GAMES_EACH):
            if _course(one[1], (seed, game)) != _course(other[1], (seed, game)):
                return f"chance's outcomes {one[0]} and {other[0]} look the same to player {player}"
    return ""


def _lookalikes(rolls: Iterable[Any]) -> Iterator[tuple[int, Any, Any]]:
    """A player, and two outcomes with their different positions that it cannot tell apart."""
    for state in rolls:
        outcomes = [(face, state.play(face)) for face in dict.fromkeys(state.legal_moves())]
        for player in (0, 1):
            alike = defaultdict(list)
            for face, after in outcomes:
                if not after.is_over():  # At the end, nobody has a choice left to make.
                    alike[np.asarray(after.observe(player)).tobytes()].append((face, after))
            for one, other in (pair for group in alike.values() for pair in pairwise(group)):
                if snapshot(one[1]) != snapshot(other[1]):
                    yield player, one, other


def _course(state: Any, seed: tuple[int, int]) -> list[Any]:
    """Who had which moves in a random game, and then the score."""
    rng, course = np.random.default_rng(seed), list[Any]()
    while not state.is_over() and len(course) < LONGEST:
        moves = list(state.legal_moves())
        course.append((state.player(), moves))
        state = state.play(moves[int(rng.random() * len(moves))])
    return [*course, state.score(0)] if state.is_over() else course
