"""Perfect play by recursion. Every value here is the expected score of player 0.

Each search pays for the positions it visits on a meter, and unwinds with a meaningless value once
the meter says stop. `depth` counts the moves since the search began.
`mcsim.search.metering` runs them.
"""

from typing import Any

import numpy as np

from mcsim.core import jit
from mcsim.core.game import CHANCE, Game

Meter = Any  # A record of the type METER.
METER = np.dtype([("visits_left", np.int64), ("stop", np.int64)])
OUT_OF_TIME, OUT_OF_VISITS, TOO_DEEP = 1, 2, 3  # The reasons to stop.
DEEPEST = 900  # Python allows 1,000 calls inside one another.

Table = dict[Game, tuple[float, float]]


@jit.helper
def must_stop(meter: Meter, depth: int) -> bool:
    """Pay for one position, and say whether the search has to give up."""
    if meter["stop"]:
        return True
    meter["visits_left"] -= 1
    if meter["visits_left"] < 0 or depth > DEEPEST:
        meter["stop"] = TOO_DEEP if depth > DEEPEST else OUT_OF_VISITS
        return True
    return False


def minimax(state: Game, depth: int, meter: Meter) -> float:
    """Player 0 takes the highest value, player 1 the lowest, and chance gives the average."""
    if must_stop(meter, depth):
        return 0.0
    if state.is_over():
        return state.score(0)
    moves = state.legal_moves()
    highest, lowest, total = 0.0, 1.0, 0.0
    for move in moves:
        value = minimax(state.after(move), depth + 1, meter)
        highest, lowest, total = max(highest, value), min(lowest, value), total + value
    if state.player() == CHANCE:
        return total / len(moves)
    return highest if state.player() == 0 else lowest


def alphabeta(state: Game, alpha: float, beta: float, depth: int, meter: Meter) -> float:
    """The minimax value if it lies between `alpha` and `beta`, and otherwise the nearer of them.

    Player 0 is already sure of `alpha` elsewhere, and player 1 of holding player 0 to `beta`.
    """
    if must_stop(meter, depth):
        return 0.0
    if state.is_over():
        return min(max(state.score(0), alpha), beta)
    moves = state.legal_moves()
    if state.player() == CHANCE:
        total, (lose, win) = 0.0, whole_range(state)
        for face in moves:  # An average needs exact values, so no bound is passed down.
            total += alphabeta(state.after(face), lose, win, depth + 1, meter)
        return min(max(total / len(moves), alpha), beta)
    for move in moves:
        value = alphabeta(state.after(move), alpha, beta, depth + 1, meter)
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


def alphabeta_to_depth(
    state: Any, alpha: float, beta: float, horizon: int, depth: int, meter: Meter
) -> float:
    """`alphabeta` that takes the game's own `evaluate` for the value `horizon` moves from here."""
    if must_stop(meter, depth):
        return 0.0
    if state.is_over() or depth == horizon:
        value = float(state.score(0)) if state.is_over() else float(state.evaluate())
        if not 0 <= value <= 1:
            raise ValueError("evaluate must give player 0's likely score, from 0 to 1")
        return min(max(value, alpha), beta)
    moves = state.legal_moves()
    if state.player() == CHANCE:
        total, (lose, win) = 0.0, whole_range(state)
        for face in moves:
            total += alphabeta_to_depth(state.after(face), lose, win, horizon, depth + 1, meter)
        return min(max(total / len(moves), alpha), beta)
    for move in moves:
        value = alphabeta_to_depth(state.after(move), alpha, beta, horizon, depth + 1, meter)
        alpha, beta = (value, beta) if state.player() == 0 else (alpha, value)
        if alpha >= beta:
            break
    return alpha if state.player() == 0 else beta


def new_table(state: Game) -> Table:
    """A table for `expectimax`: what each position's value is known to lie between."""
    table = {}
    table[state] = whole_range(state)  # Written as a literal, it would compile the hashing twice.
    return table


def expectimax(
    state: Game, alpha: float, beta: float, table: Table, depth: int, meter: Meter
) -> float:
    """The same value as `alphabeta`, remembering in `table` what it finds out on the way."""
    if state.is_over():
        return min(max(state.score(0), alpha), beta)
    lose, win = whole_range(state)
    low, high = table.get(state, (lose, win))
    if low == high or low >= beta or high <= alpha:
        return min(max(low, alpha), beta)
    if must_stop(meter, depth):
        return 0.0
    moves = state.legal_moves()
    if state.player() == CHANCE:
        total = 0.0
        for face in moves:
            total += expectimax(state.after(face), lose, win, table, depth + 1, meter)
            if meter["stop"]:
                break
        low = high = total / len(moves)
    else:
        floor, ceiling = alpha, beta
        for move in moves:
            value = expectimax(state.after(move), floor, ceiling, table, depth + 1, meter)
            floor, ceiling = (value, ceiling) if state.player() == 0 else (floor, value)
            if floor >= ceiling or meter["stop"]:
                break
        value = floor if state.player() == 0 else ceiling
        low, high = (value if value > alpha else low), (value if value < beta else high)
    if not meter["stop"]:
        table[state] = (low, high)
    return min(max(low, alpha), beta)
