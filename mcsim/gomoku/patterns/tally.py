"""One position's tally of shapes and threats, counted afresh.

A search keeps its tally up to date stone by stone, on a board that is slow to set up. For a single
position it is quicker to look once at every point.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mcsim.gomoku.bitboard.lines import (
    BLACK,
    RENJU,
    WHITE,
    Stones,
    line_through,
    lines_of,
    spot_of,
)
from mcsim.gomoku.bitboard.stones import holds
from mcsim.gomoku.patterns.board import (
    ALWAYS_ONE,
    CLOSENESS,
    TALLY,
    _neighbourhood,
    as_gomoku,
    compiled,
)
from mcsim.gomoku.patterns.shapes import Table, shape_table, threat_tables
from mcsim.gomoku.rules import Gomoku


def tally_of(state: Gomoku) -> NDArray[np.float64]:
    """The mover's tally and then the opponent's, end to end."""
    black, white, size, rule, mover = as_gomoku(state)[:5]
    count, shapes, threats = _prepared(rule)
    tally = np.zeros(2 * TALLY)
    count(black, white, size, mover, shapes, threats, tally)
    return tally


@cache
def _prepared(rule: int) -> tuple[Callable[..., None], Table, tuple[Table, Table]]:
    """The compiled `_count` and its tables. Looking them up takes as long as counting does."""
    threats = threat_tables(rule == RENJU)[0], threat_tables(False)[0]
    return compiled(_count), shape_table(rule), threats


def _count(
    black: Stones,
    white: Stones,
    size: int,
    mover: int,
    shapes: Table,
    threats: tuple[Table, Table],
    tally: NDArray[np.float64],
) -> None:
    lines = lines_of(black, white, size)
    for side in (BLACK, WHITE):
        own, first = black if side == BLACK else white, 0 if side == mover else TALLY
        tally[first + ALWAYS_ONE] = 1
        for point in range(size * size):
            row, column = point // size, point % size
            if holds(own, point):
                tally[first + CLOSENESS] += min(row, column, size - 1 - row, size - 1 - column)
            elif not (holds(black, point) or holds(white, point)):
                all_four = np.int64(0)  # A hexadecimal digit for each direction's shape.
                for direction in range(4):
                    line, place = line_through(spot_of(point, size), direction)
                    shape = np.int64(shapes[_neighbourhood(lines[line] >> place)]) >> 4 * side & 15
                    tally[first + shape] += 1
                    all_four |= shape << 4 * direction
                tally[first + threats[side][all_four]] += 1
