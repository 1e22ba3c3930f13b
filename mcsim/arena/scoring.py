"""Adding up pairs of games, for a match and for a tournament alike."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mcsim.core.abilities import as_text
from mcsim.core.estimate import Estimate
from mcsim.core.record import Record

Pair = tuple[Record, Record]
"""Two games with the same opening and dice, and the seats swapped in the second."""


class Sample(NamedTuple):
    """One agent's scores in the two games of a pair, and how often that pair was played."""

    first: float
    second: float
    times: int = 1


class Tally(NamedTuple):
    """One agent's results in some pairs of games."""

    wins: int
    draws: int
    losses: int
    score: Estimate


def samples(pairs: Sequence[Pair], seat: int = 0, starts: int = 1) -> list[Sample]:
    """What `pairs` show about the agent who has `seat` in the first game of each.

    Players that use no chance play the same two games again and again. If every pair is the same,
    they are one sample. If the pairs go round a list of `starts`, and every round is the same, the
    first round is the only evidence.
    """
    scores = [(home.score(seat), away.score(1 - seat)) for home, away in pairs]
    for period in (1, starts):
        if all(is_same(pairs[at], pairs[at - period]) for at in range(period, len(pairs))):
            firsts = enumerate(scores[:period])
            return [Sample(*score, len(scores[at::period])) for at, score in firsts]
    return [Sample(*score) for score in scores]


def is_same(one: Pair, other: Pair) -> bool:
    """Whether two pairs are the same two games."""
    return all(
        a.moves == b.moves and a.score(0) == b.score(0) and as_text(a.start) == as_text(b.start)
        for a, b in zip(one, other, strict=True)
    )


def tally(found: Sequence[Sample]) -> Tally:
    """The results of all the games. The interval, and its `n`, count a repeated pair once."""
    table = np.array([(each.first, each.second) for each in found], dtype=float)
    times = np.array([each.times for each in found])
    outcomes = table > 0.5, table == 0.5, table < 0.5
    wins, draws, losses = (int(each.sum(axis=1) @ times) for each in outcomes)
    # The two games of a pair are not independent, so the pair is the sample.
    score = Estimate.mean_score(table.mean(axis=1), times)
    return Tally(wins, draws, losses, replace(score, n=table.size))


def elo(score: float) -> float:
    """The lead in Elo points at which a player expects `score`."""
    if score in (0, 1):
        return math.inf if score else -math.inf
    return 400 * math.log10(score / (1 - score))
