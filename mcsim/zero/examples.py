"""What a network learns from, whatever its architecture."""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

from mcsim.core import jit

Array = NDArray[Any]
TINY = 1e-12  # Keeps a logarithm away from 0.


class Examples(NamedTuple):
    """Positions, a row for each, and what the network should say of them."""

    inputs: Array
    players: Array  # Who is to move.
    legal: Array  # For each output of the policy, how many legal moves belong to it,
    visits: Array  # and the search's visits to those moves.
    scores: Array  # The mover's score.


class Played(NamedTuple):
    """A game of self-play. `visits` has a row for each try: the move's place, the move, a count."""

    moves: Array
    visits: Array
    examples: Examples


@jit.helper
def sigmoid(logit: float) -> float:
    """1 / (1 + exp(-logit)), in a form that cannot overflow."""
    return 0.5 + 0.5 * math.tanh(logit / 2)
