"""Perfect play by recursion. Every value here is the expected score of player 0.

Each search counts the positions it visits on a meter, and unwinds with a meaningless value once
the meter has run out. `mcsim.search.exact` sets the meter and calls again.
"""

import numpy as np
from numpy.typing import NDArray

from mcsim.core import jit
from mcsim.core.game import CHANCE, Game

Meter = NDArray[np.int64]
Table = dict[Game, tuple[float, float]]


@jit.helper
def out_of_visits(meter: Meter) -> bool:
    """Pay for one position, and say whether that was one too many."""
    meter[0] -= 1
    return bool(meter[0] < 0)


def minimax(state: Game, meter: Meter) -> float:
    """Player 0 takes the highest value, player 1 the lowest, and chance gives the average."""
    if out_of_visits(meter):
        return 0.0
    if state.is_over():
        return state.score(0)
    moves = state.legal_moves()
    highest, lowest, total = 0.0, 1.0, 0.0
    for move in moves:
        value = minimax(state.after(move), meter)
        highest, lowest, total = max(highest, value), min(lowest, value), total + value
    if state.player() == CHANCE:
        return total / len(moves)
    return highest if state.player() == 0 else lowest


def alphabeta(state: Game, alpha: float, beta: float, meter: Meter) -> float:
    """The minimax value if it lies between `alpha` and `beta`, and otherwise the nearer of them.

    Player 0 is already sure of `alpha` elsewhere, and player 1 of holding player 0 to `beta`.
    """
    if out_of_visits(meter):
        return 0.0
    if state.is_over():
        return min(max(state.score(0), alpha), beta)
    moves = state.legal_moves()
    if state.player() == CHANCE:
        total, (lose, win) = 0.0, whole_range(state)
        for face in moves:  # An average needs exact values, so no bound is passed down.
            total += alphabeta(state.after(face), lose, win, meter)
        return min(max(total / len(moves), alpha), beta)
    for move in moves:
        value = alphabeta(state.after(move), alpha, beta, meter)
        if state.player() == 0:
            alpha = value
        else:
            beta = value
        if alpha >= beta:
            break
    return alpha if state.player() == 0 else beta


@jit.helper
def whole_range(state: Game) -> tuple[float, float]:
    """The lowest and highest score. Literals in a recursive call would crash cached code."""
    return float(0), float(1)


def new_table(state: Game) -> Table:
    """A table for `expectimax`: what each position's value is known to lie between."""
    return {state: whole_range(state)}


def expectimax(state: Game, alpha: float, beta: float, table: Table, meter: Meter) -> float:
    """The same value as `alphabeta`, remembering in `table` what it finds out on the way."""
    if state.is_over():
        return min(max(state.score(0), alpha), beta)
    lose, win = whole_range(state)
    low, high = table.get(state, (lose, win))
    if low == high or low >= beta or high <= alpha:
        return min(max(low, alpha), beta)
    if out_of_visits(meter):
        return 0.0
    moves = state.legal_moves()
    if state.player() == CHANCE:
        total = 0.0
        for face in moves:
            total += expectimax(state.after(face), lose, win, table, meter)
        low = high = total / len(moves)
    else:
        floor, ceiling = alpha, beta
        for move in moves:
            value = expectimax(state.after(move), floor, ceiling, table, meter)
            floor, ceiling = (value, ceiling) if state.player() == 0 else (floor, value)
            if floor >= ceiling:
                break
        value = floor if state.player() == 0 else ceiling
        low, high = (value if value > alpha else low), (value if value < beta else high)
    if meter[0] >= 0:
        table[state] = (low, high)
    return min(max(low, alpha), beta)
