"""A position that searches change in place, with a running tally of its shapes and threats.

A stone changes only the points on its four lines, so `toggle` looks at those and no others. The
board is one NumPy record, which compiled code passes by reference.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from mcsim.core import jit
from mcsim.core.bits import members
from mcsim.gomoku.bitboard.lines import (
    BLACK,
    FREESTYLE,
    HALF,
    LARGEST,
    LINES,
    MIDDLE,
    REACH,
    RENJU,
    SPOTS,
    STEPS,
    STRIDE,
    VIEW,
    WHITE,
    flip,
    line_through,
    lines_of,
    spot_of,
)
from mcsim.gomoku.bitboard.renju import is_foul
from mcsim.gomoku.bitboard.stones import NO_STONES
from mcsim.gomoku.patterns.shapes import (
    DEAD,
    MAKES_FIVE,
    NEIGHBOURS,
    QUIET,
    SUSPECT,
    shape_table,
    threat_tables,
)
from mcsim.gomoku.rules import NOWHERE, Gomoku

T = TypeVar("T")
SearchBoard: TypeAlias = np.void  # A record of the type BOARD.

# A side's tally counts each shape and each threat over the empty points, and then holds these.
CLOSENESS, ALWAYS_ONE, TALLY = MAKES_FIVE + 1, MAKES_FIVE + 2, 24

UNIT = 1 << 24  # Searches count in whole numbers, and this many make a value of 1.
WIN = 1 << 60  # A win is worth this minus the plies it takes, so quicker is better.
DECIDED = WIN - 1000  # Any value beyond this is a forced win or loss.
PLIES, POINTS = 64, LARGEST * LARGEST
NEARBY, HOT, ANYWHERE = range(3)

BOARD = np.dtype(
    [
        ("size", np.int64),
        ("reach", np.int64),  # The part of a view in which a stone can change a shape.
        ("key", np.int64),  # The Zobrist hash: the keys of all stones, XORed together.
        ("lines", np.int64, LINES),
        ("tally", np.int64, (2, TALLY)),
        ("weights", np.int64, (2, TALLY)),  # For the mover's tally, and for the opponent's.
        ("hot", np.int64, (2, LARGEST)),  # For each row, where a side's threat is SUSPECT or more.
        ("keys", np.int64, (2, SPOTS)),
        ("shapes", np.uint16, (2, SPOTS)),  # A hexadecimal digit for each direction.
        ("closeness", np.int8, SPOTS),
        ("moves", np.int32, (PLIES, POINTS + 1)),  # What `list_moves` found, at each ply.
        ("shape_table", np.uint8, 1 << 2 * NEIGHBOURS),
        ("threat_table", np.uint8, (2, 1 << 16)),
        ("promise_table", np.int16, (2, 1 << 16)),
    ],
    align=True,
)

_ANY_POSITION = Gomoku.start()
_LEFT = 0b11111 | 0b11111 << HALF
_RIGHT = _LEFT << REACH


@jit.helper
def _neighbourhood(line: int) -> int:
    """The place in the shape table of a view, which is in the lowest bits of each half."""
    both = line & _LEFT | line >> 1 & _RIGHT
    return (both | both >> HALF - NEIGHBOURS) & (1 << 2 * NEIGHBOURS) - 1


@jit.helper
def _reshape(board: SearchBoard, side: int, spot: int, direction: int, shape: np.int64) -> None:
    """Note the `shape` that `side` would now make at `spot`, and update the tally."""
    old = np.int64(board["shapes"][side, spot])
    was = old >> 4 * direction & 15
    if was != shape:
        new = old ^ (was ^ shape) << 4 * direction
        before, after = board["threat_table"][side, old], board["threat_table"][side, new]
        board["shapes"][side, spot] = new
        tally = board["tally"]
        tally[side, was] -= 1
        tally[side, shape] += 1
        tally[side, before] -= 1
        tally[side, after] += 1
        board["hot"][side, spot >> 5] ^= ((before >= SUSPECT) != (after >= SUSPECT)) << (spot & 31)


@jit.subroutine
def toggle(board: SearchBoard, spot: int, side: int) -> None:
    """Put a stone of `side` on `spot`, or take it off again."""
    flip(board["lines"], spot, side)
    board["key"] ^= board["keys"][side, spot]
    placed = board["lines"][spot >> 5] >> (spot & 31) + REACH + HALF * side & 1
    board["tally"][side, CLOSENESS] += (2 * placed - 1) * board["closeness"][spot]
    for direction in range(4):
        index, place = line_through(spot, direction)
        line = board["lines"][index]
        for bit in members(int(~(line | line >> HALF) >> place & board["reach"] | MIDDLE)):
            both = np.int64(board["shape_table"][_neighbourhood(line >> place + bit - REACH)])
            if placed and bit == REACH:
                both = np.int64(DEAD)
            neighbour = spot + (bit - REACH) * STEPS[direction]
            _reshape(board, BLACK, neighbour, direction, both & 15)
            _reshape(board, WHITE, neighbour, direction, both >> 4)


@jit.helper
def threat_at(board: SearchBoard, side: int, spot: int) -> int:
    """The threat that a stone of `side` would make at `spot`."""
    return board["threat_table"][side, board["shapes"][side, spot]]


@jit.helper
def is_allowed(board: SearchBoard, side: int, spot: int) -> bool:
    """Whether `side` may play on the empty `spot`."""
    return threat_at(board, side, spot) != SUSPECT or not is_foul(board["lines"], spot)


@jit.helper
def evaluate(board: SearchBoard, side: int) -> int:
    """The weighted sum of the features, in UNITs, with `side` to move."""
    tally, weights, total = board["tally"], board["weights"], 0
    for entry in range(TALLY):
        total += weights[0, entry] * tally[side, entry] + weights[1, entry] * tally[1 - side, entry]
    return total


@jit.subroutine
def only_block(board: SearchBoard, side: int) -> int:
    """Where `side` must stop the opponent's five; NOWHERE if there are two, or it is a foul."""
    if board["tally"][1 - side, MAKES_FIVE] == 1:
        for row in range(board["size"]):
            for column in members(int(board["hot"][1 - side, row])):
                spot = row * STRIDE + column
                if threat_at(board, 1 - side, spot) == MAKES_FIVE and is_allowed(board, side, spot):
                    return spot
    return NOWHERE


@jit.helper
def near_stones(board: SearchBoard, row: int) -> int:
    """The columns of `row` that are within two points of a stone."""
    near = 0
    for other in range(max(row - 2, 0), min(row + 3, board["size"])):
        near |= board["lines"][other] ^ board["lines"][other] >> HALF  # XOR drops the edge.
    return (near | near << 1 | near << 2 | near >> 1 | near >> 2) >> REACH


@jit.subroutine
def list_moves(board: SearchBoard, side: int, ply: int, where: int, width: int) -> int:
    """List the `width` most promising legal moves for `listed` to read, and say how many.

    `where` is NEARBY (within two points of a stone) or HOT (where either side would make a four or
    a foul). If there is no such move, it looks ANYWHERE.
    """
    moves, shapes, promise = board["moves"], board["shapes"], board["promise_table"]
    count = 0
    while True:
        for row in range(board["size"]):
            columns = ~(board["lines"][row] | board["lines"][row] >> HALF) >> REACH
            if where == NEARBY:
                columns &= near_stones(board, row)
            elif where == HOT:
                columns &= board["hot"][BLACK, row] | board["hot"][WHITE, row]
            for column in members(int(columns & (1 << LARGEST) - 1)):
                spot = row * STRIDE + column
                rank = 3 * np.int64(promise[side, shapes[side, spot]])
                rank += 2 * np.int64(promise[1 - side, shapes[1 - side, spot]])
                # The rank goes in the high bits and the spot in the low ten, to sort by.
                entry = (8 * rank + board["closeness"][spot]) << 10 | spot
                if (count < width or entry > moves[ply, width - 1]) and is_allowed(
                    board, side, spot
                ):
                    place, count = min(count, width - 1), min(count + 1, width)
                    while place and moves[ply, place - 1] < entry:
                        moves[ply, place], place = moves[ply, place - 1], place - 1
                    moves[ply, place] = entry
        if count or where == ANYWHERE:
            return count
        where = ANYWHERE


@jit.helper
def listed(board: SearchBoard, ply: int, place: int) -> int:
    """The spot at `place` in the list made at `ply`."""
    return int(board["moves"][ply, place] & 1023)


def _toggle(board: SearchBoard, spot: int, side: int) -> None:
    toggle(board, spot, side)


def compiled(function: Callable[..., T]) -> Callable[..., T]:
    """A function on boards as machine code."""
    return jit.compiled(function, _ANY_POSITION)


def change(board: SearchBoard, move: int, side: int) -> None:
    """Put a stone of `side` on the point `move`, or take it off again."""
    compiled(_toggle)(board, spot_of(int(move), int(board["size"])), side)


def as_gomoku(state: object) -> Gomoku:
    """`state` itself, or a ValueError if it belongs to another game."""
    if not isinstance(state, Gomoku):
        raise ValueError(f"this is for gomoku and renju only, not for {type(state).__name__}")
    return state


def board_of(state: Gomoku) -> SearchBoard:
    """A new board that holds the stones of `state`."""
    board = _empty_board(as_gomoku(state).size, state.rule).copy().view(BOARD)[0]
    put = compiled(_toggle)  # Looking it up costs more than calling it.
    for point, cell in enumerate(state.cells()):
        if cell != ".":
            put(board, spot_of(point, state.size), "XO".index(cell))
    return board


def closeness(size: int) -> NDArray[np.int64]:
    """For each point, how many steps it lies inside the edge of the board."""
    inside = np.minimum(np.arange(size), np.arange(size)[::-1])
    return np.minimum.outer(inside, inside)


@cache
def _empty_board(size: int, rule: int) -> NDArray[np.uint8]:
    """The bytes of an empty board, which copy much faster than the record would."""
    memory = np.zeros(BOARD.itemsize, np.uint8)
    board = memory.view(BOARD)[0]
    board["size"], board["lines"] = size, lines_of(NO_STONES, NO_STONES, size)
    board["reach"] = VIEW >> 2 << 1 if rule == FREESTYLE else VIEW
    board["keys"] = np.random.default_rng(0).integers(1 << 62, size=(2, SPOTS))
    board["closeness"].reshape(LARGEST, STRIDE)[:size, :size] = closeness(size)
    board["shape_table"] = shape_table(rule)
    for side in (BLACK, WHITE):
        tables = threat_tables(rule == RENJU and side == BLACK)
        board["threat_table"][side], board["promise_table"][side] = tables
        board["tally"][side, [DEAD, QUIET, ALWAYS_ONE]] = 4 * size * size, size * size, 1
    # `toggle` works out the shapes round a point. Placing and removing a stone on every point
    # therefore fills them in for the whole empty board.
    for point in range(size * size):
        for _ in range(2):
            change(board, point, BLACK)
    return memory
