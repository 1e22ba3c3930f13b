"""The coin wager: two heads pay you 3, two tails pay you 1, and a mixed pair costs you 2."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcsim.core.arguments import generator, probability, whole
from mcsim.core.game import Rng

HEADS, TAILS, MIXED = 3, 1, -2


def expected_gain(p: Any, q: Any) -> Any:
    """Your exact gain a round if you show heads with chance `p`, and your opponent with `q`.

    Fractions give a fraction.
    """
    probability(p, "p")
    probability(q, "q")
    return HEADS * p * q + TAILS * (1 - p) * (1 - q) + MIXED * (p * (1 - q) + (1 - p) * q)


def play_wager(p: float, q: float, rounds: int, rng: Rng) -> NDArray[np.int64]:
    """Your gain in each of `rounds` rounds."""
    probability(p, "p")
    probability(q, "q")
    yours, theirs = generator(rng).random((2, whole(rounds, "rounds"))) < [[float(p)], [float(q)]]
    return np.where(yours != theirs, MIXED, np.where(yours, HEADS, TAILS))
