"""Random playouts, and flat Monte Carlo: the same number of playouts after every move."""

import numpy as np
from numpy.typing import NDArray

from mcsim.core import jit
from mcsim.core.arguments import generator, whole
from mcsim.core.game import Game, Rng, searchable
from mcsim.core.slices import in_slices


@jit.helper
def below(n: int, rng: Rng) -> int:
    """A random whole number from 0 to n - 1, at half the cost of `rng.integers`."""
    return int(rng.random() * n)


@jit.replaceable
def playout(state: Game, rng: Rng) -> float:
    """Player 0's score at the end of one game played on at random."""
    while not state.is_over():
        moves = state.legal_moves()
        state = state.after(moves[below(len(moves), rng)])
    return state.score(0)


def add_playouts(state: Game, totals: NDArray[np.float64], done: int, more: int, rng: Rng) -> None:
    """Run `more` playouts, the moves taking turns, and add player 0's scores to `totals`."""
    moves = state.legal_moves()
    for number in range(done, done + more):
        turn = number % len(moves)
        totals[turn] += playout(state.after(moves[turn]), rng)


def flat_scores(state: Game, playouts: int, rng: Rng) -> dict[int, float]:
    """For each legal move, the mover's average score in `playouts` playouts after it."""
    state, playouts, rng = searchable(state), whole(playouts, "playouts"), generator(rng)
    moves = state.legal_moves()
    totals, done = np.zeros(len(moves)), 0
    run = jit.compiled(add_playouts, state)
    for more in in_slices(playouts * len(moves)):
        run(state, totals, done, more, rng)
        done += more
    scores = playouts - totals if state.player() == 1 else totals
    return dict(zip(moves, (scores / playouts).tolist(), strict=True))
