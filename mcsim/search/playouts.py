"""Random playouts, and flat Monte Carlo: the same number of playouts after every move."""

import math
import time

import numpy as np
from numpy.typing import NDArray

from mcsim.core import jit
from mcsim.core.arguments import generator, whole
from mcsim.core.game import Game, Rng, searchable
from mcsim.core.slices import in_slices


@jit.helper
def random_index(n: int, rng: Rng) -> int:
    """A random whole number from 0 to n - 1, at half the cost of `rng.integers`."""
    return int(rng.random() * n)


@jit.replaceable
def playout(state: Game, rng: Rng) -> float:
    """Player 0's score at the end of one game played on at random."""
    while not state.is_over():
        moves = state.legal_moves()
        state = state.after(moves[random_index(len(moves), rng)])
    return state.score(0)


def add_playouts(state: Game, totals: NDArray[np.float64], done: int, more: int, rng: Rng) -> None:
    """Run `more` playouts, the moves taking turns, and add player 0's scores to `totals`."""
    moves = state.legal_moves()
    for number in range(done, done + more):
        turn = number % len(moves)
        totals[turn] += playout(state.after(moves[turn]), rng)


def flat_scores(
    state: Game, playouts: int, rng: Rng, deadline: float = math.inf
) -> dict[int, float]:
    """For each legal move, the mover's average score in `playouts` playouts after it.

    At the `deadline`, a time on `time.perf_counter`, it stops. Moves not yet tried are left out.
    """
    state, playouts, rng = searchable(state), whole(playouts, "playouts"), generator(rng)
    moves = state.legal_moves()
    totals, done = np.zeros(len(moves)), 0
    run = jit.compiled(add_playouts, state)
    if deadline < math.inf:
        run(state, totals, 0, 0, rng)  # This compiles it, even if there is no time for more.
    if (seconds := deadline - time.perf_counter()) > 0:
        for more in in_slices(playouts * len(moves), seconds, is_plain=run is add_playouts):
            run(state, totals, done, more, rng)
            done += more
    scores = {}
    for turn, move in enumerate(list(moves)[:done]):
        count = len(range(turn, done, len(moves)))
        total = count - totals[turn] if state.player() == 1 else totals[turn]
        scores[move] = float(total / count)
    return scores
