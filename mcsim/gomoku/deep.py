"""Alpha-beta many plies deep, on the same board and the same weights as `linear`.

Depth comes from not looking at much: the most promising moves first and the later ones less deeply,
only defences against a threat, and a table of what is already known. A forced block costs no depth,
and where the depth runs out a run of fours is followed to its end.

A value here is for the side to move, so it changes sign from one ply to the next.
"""

import numpy as np

from mcsim.core import jit
from mcsim.core.bits import members
from mcsim.gomoku.board import (
    DECIDED,
    HOT,
    NEARBY,
    PLIES,
    POINTS,
    UNIT,
    WIN,
    Board,
    evaluate,
    list_moves,
    listed,
    only_block,
    threat_at,
    toggle,
)
from mcsim.gomoku.lines import SPOTS, STRIDE
from mcsim.gomoku.rules import NOWHERE
from mcsim.gomoku.shapes import FOUR_AND_MORE, MAKES_FIVE, MAKES_FOUR, SUSPECT, UNSTOPPABLE

Notes = Board  # A record of the type below.

SLOTS = 1 << 19
KEY, LOW, HIGH, DEPTH_AND_MOVE = range(4)
UNKNOWN = 2 * WIN
LONGEST_RUN = 12  # Fours in a row.

NOTES = np.dtype(
    [
        ("table", np.int64, (SLOTS, 4)),  # What a position's value is known to lie between.
        ("values", np.int64, SPOTS),  # For the root's moves; only the best one's is exact.
        ("best", np.int64),
        ("width", np.int64),  # The most moves to try in one position.
        ("visited", np.int64),
        ("stop", np.int64),  # Set from another thread. The search then unwinds, noting nothing.
    ]
)


@jit.helper
def _in_line(spot: int, other: int) -> bool:
    """Whether two spots can be part of one five."""
    down, across = abs((spot >> 5) - (other >> 5)), abs((spot & 31) - (other & 31))
    return max(down, across) <= 4 and (down == across or down == 0 or across == 0)


@jit.subroutine
def win_by_fours(board: Board, notes: Notes, me: int, last: int, left: int) -> int:
    """The plies in which I win by making one four after another, or 0 if it finds no such win.

    Each four must be in line with the `last`, and there are at most `left` more.
    """
    tally = board["tally"]
    forced = only_block(board, me) if tally[1 - me, MAKES_FIVE] else NOWHERE
    if not tally[1 - me, MAKES_FIVE] and tally[me, UNSTOPPABLE]:
        return 3
    if left == 0 or notes["stop"] or (tally[1 - me, MAKES_FIVE] and forced == NOWHERE):
        return 0
    # A lone four leads nowhere, unless Black may be forbidden to block it.
    least = MAKES_FOUR if tally[1 - me, SUSPECT] or forced != NOWHERE else FOUR_AND_MORE
    for row in range(board["size"]):
        for column in members(int(board["hot"][me, row])):
            spot = row * STRIDE + column
            follows = spot == forced if forced != NOWHERE else last < 0 or _in_line(spot, last)
            if follows and threat_at(board, me, spot) >= least:
                notes["visited"] += 1
                toggle(board, spot, me)
                block, plies = only_block(board, 1 - me), 1
                if block != NOWHERE:
                    toggle(board, block, 1 - me)
                    plies = win_by_fours(board, notes, me, spot, left - 1)
                    toggle(board, block, 1 - me)
                toggle(board, spot, me)
                if plies:
                    return plies + 2
    return 0


def search(board: Board, notes: Notes, me: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The value for `me`, who is to move, if it is between `alpha` and `beta`; else a bound."""
    tally, table = board["tally"], notes["table"]
    notes["visited"] += 1
    block, threatened = NOWHERE, tally[1 - me, UNSTOPPABLE] > 0
    if ply:
        if tally[me, MAKES_FIVE]:
            return WIN - ply - 1
        if tally[1 - me, MAKES_FIVE]:
            block = only_block(board, me)
            if block == NOWHERE:
                return ply + 2 - WIN
        elif tally[me, UNSTOPPABLE]:
            return WIN - ply - 3
    guess = evaluate(board, me)
    if ply == PLIES - 1 or notes["stop"]:
        return guess
    narrow = beta - alpha == 1
    if block == NOWHERE and ply:
        if depth <= 0:
            plies = win_by_fours(board, notes, me, NOWHERE, LONGEST_RUN) if guess < beta else 0
            return WIN - ply - plies if plies else guess
        far_ahead = guess - (3 + 2 * depth) * (UNIT // 10) >= beta > -DECIDED
        if narrow and far_ahead and not threatened:
            return guess

    slot, first = board["key"] & SLOTS - 1, block
    if table[slot, KEY] == board["key"] and table[slot, DEPTH_AND_MOVE]:
        first, low, high = table[slot, DEPTH_AND_MOVE] & 1023, table[slot, LOW], table[slot, HIGH]
        deep_enough = table[slot, DEPTH_AND_MOVE] >> 10 >= depth
        if ply and low >= beta and (deep_enough or low > DECIDED):
            return low
        if ply and high <= alpha and (deep_enough or high < -DECIDED):
            return high

    where = HOT if threatened or tally[1 - me, MAKES_FIVE] else NEARBY
    usual = min(notes["width"], POINTS if ply == 0 or threatened else 4 + 2 * depth)
    count = (
        0
        if block != NOWHERE
        else list_moves(
            board,
            me,
            ply,
            where,
            notes["width"] if ply == 0 else min(notes["width"], max(usual, 24)),
        )
    )
    best, best_move, floor, tried = -UNKNOWN, NOWHERE, alpha, 0
    for place in range(-1, count):
        move = first if place < 0 else listed(board, ply, place)
        if move == NOWHERE or (move == first and place >= 0):
            continue
        if tried >= usual and best > -DECIDED:
            break
        rest = depth if block != NOWHERE else depth - 1
        cut = 0
        if tried >= 3 and rest > 1 and not threatened:
            cut = min(rest - 1, 1 + (tried >= 8) + (tried >= 16))
        toggle(board, move, me)
        # Most moves only need to be shown no better than the best so far, which is far quicker.
        ceiling = floor + 1 if tried else beta
        while True:
            value = -search(board, notes, 1 - me, rest - cut, ply + 1, -ceiling, -floor)
            if value <= floor or (cut == 0 and (ceiling == beta or value >= beta)):
                break
            cut, ceiling = 0, ceiling if cut else beta
        toggle(board, move, me)
        if notes["stop"]:
            return guess
        tried += 1
        if value > best:
            best, best_move, floor = value, move, max(floor, value)
        if ply == 0:
            notes["values"][move] = value
            if best > -DECIDED:
                notes["best"] = best_move
        if floor >= beta:
            break
    if best_move == NOWHERE:
        return 0  # Nowhere to play, which is a draw.
    table[slot, KEY], table[slot, DEPTH_AND_MOVE] = board["key"], depth << 10 | best_move
    table[slot, LOW] = best if best > alpha else -UNKNOWN
    table[slot, HIGH] = best if best < beta else UNKNOWN
    return best
