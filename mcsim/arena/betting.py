"""An interval that holds whenever a match is stopped: a confidence sequence, made by betting.

To test whether the true score is above some guess, imagine gamblers who bet on each pair's score
at odds that are fair if the guess is right. Whenever they choose to stop, a fair game multiplies
their money by 40 at most one time in 40 (Ville's inequality). So if it does, the guess is too low.
Other gamblers bet against the player, which makes two chances in 40 of an error, or 5%.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mcsim.core.estimate import Estimate

# The share of their money that each gambler stakes on every pair. The bold ones find a large lead
# quickly, and the careful ones find a small lead in the end.
STAKES = np.linspace(0.025, 0.975, 20) ** 2
CONVINCING = 40


class Bets:
    """The money of those who bet that the true score is above a half, and of those against."""

    def __init__(self) -> None:
        self._above, self._below = np.zeros(len(STAKES)), np.zeros(len(STAKES))

    def add(self, score: float) -> None:
        """Settle the bets on one more pair."""
        self._above += _log_growth([score], 0.5)
        self._below += _log_growth([1 - score], 0.5)

    def is_decided(self) -> bool:
        """Whether the interval has left a half behind."""
        return _is_convincing(self._above) or _is_convincing(self._below)


def anytime_score(scores: Sequence[float]) -> Estimate:
    """The expected value behind independent `scores` from 0 to 1, whenever they were stopped."""
    low, high = _lower_end(scores), 1 - _lower_end([1 - score for score in scores])
    return Estimate(float(np.mean(scores)), low, high, len(scores))


def _lower_end(scores: Sequence[float]) -> float:
    """The highest guess that the gamblers have shown to be too low, found by bisection."""
    too_low, possible = 0.0, 1.0
    for _ in range(40):
        guess = (too_low + possible) / 2
        if _is_convincing(_log_growth(scores, guess)):
            too_low = guess
        else:
            possible = guess
    return too_low


def _log_growth(scores: Sequence[float], guess: float) -> NDArray[np.float64]:
    """The logarithm of what `scores` multiply each gambler's money by."""
    # A gambler keeps what was not staked, and the stake comes back times score / guess.
    return np.log(1 - STAKES + np.outer(scores, STAKES) / guess).sum(axis=0)


def _is_convincing(log_money: NDArray[np.float64]) -> bool:
    """Whether the gamblers, who began with 1 each, have CONVINCING on average."""
    return bool(np.logaddexp.reduce(log_money) >= math.log(CONVINCING * len(STAKES)))
