"""Finds the dense network's inputs and moves for a game, from random play."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from mcsim.core import jit
from mcsim.core.abilities import Enumerated, Gridded, Observed, can
from mcsim.core.contents import attributes
from mcsim.core.game import CHANCE
from mcsim.records.fields import ADD_OBSERVE, Fields
from mcsim.records.observations import moves_in, planes, random_games, squares_suffice
from mcsim.zero.dense.architecture import (
    DenseArchitecture,
    FromFields,
    FromObservations,
    FromSquares,
)
from mcsim.zero.dense.boards import symmetries_of
from mcsim.zero.dense.sides import NO_TURN, swap_of, turn_inputs, twins
from mcsim.zero.line.grid import MOST_SQUARES

POSITIONS, MIRRORED_GAMES = 3000, 12
MOST_INPUTS = MOST_MOVES = 30_000
MOVES_PER_ROLL = 5  # A game has dice if at least one move in so many is followed by a roll.

Common = tuple[str, tuple[int, ...], int]  # The first three fields of every dense architecture.


def dense_architecture(start: Any) -> DenseArchitecture:
    """It reads `observe`, or else `squares` if they show everything, or else the fields."""
    name, games = type(start).__name__, random_games([start], POSITIONS)
    states = [state for game in games for state in game]
    length = math.ceil(len(states) / len(games))
    if not _has_dice(games):
        found = _without_dice((name, _moves(states), length), games)
    elif can(start, Observed):
        found = _observations_with_dice((name, (), length), states)
    else:
        found = _fields_with_dice((name, (), length), states)
    if found.size() > MOST_INPUTS:
        raise ValueError(
            f"{name}'s {found.name} make {found.size():,} inputs, and the limit is "
            f"{MOST_INPUTS:,}. {ADD_OBSERVE} that is smaller"
        )
    return found


def _observations_with_dice(common: Common, states: list[Any]) -> FromObservations:
    found = FromObservations(*common, _scales(states, True), _flags(states), dice=True)
    turns = turn_inputs(states, lambda state: found.inputs(state)[: len(found.flags)])
    return replace(found, turn=min(turns, default=NO_TURN))


def _fields_with_dice(common: Common, states: list[Any]) -> FromFields:
    """It swaps the sides, if a field holds the turn and both sides have the same moves."""
    start, found = states[0], _with_tallies(common, states)
    if found.size() > MOST_INPUTS:
        return found
    for at in turn_inputs(states, found.inputs):
        field, mine = found.columns[at][0][0], found.inputs(start)[at]
        theirs = next(state for state in states if found.inputs(state)[at] != mine)
        if pairs := twins(start, field, attributes(theirs)[field], POSITIONS):
            # With the twins in the survey, both sides' fields get the same columns.
            both = [state for pair in pairs for state in pair]
            even = _with_tallies(common, both)
            if turns := turn_inputs(both, even.inputs):
                return replace(even, turn=turns[0], swap=swap_of(pairs, even.inputs, turns[0]))
    return found


def _with_tallies(common: Common, states: list[Any]) -> FromFields:
    return FromFields(*common, Fields.found_in(states).with_tallies(states).columns, dice=True)


def _without_dice(common: Common, games: list[list[Any]]) -> DenseArchitecture:
    states = [state for game in games for state in game]
    if can(states[0], Observed):
        return FromObservations(*common, _scales(states, False))
    is_board = can(states[0], Gridded) and squares_suffice(games)
    found = _from_squares(common, games) if is_board else None
    return found or FromFields(*common, Fields.found_in(states).columns)


def _moves(states: list[Any]) -> tuple[int, ...]:
    """Those that came up, and any that the game lists."""
    start, name = states[0], type(states[0]).__name__
    moves = moves_in(states) | set(map(int, start.every_move() if can(start, Enumerated) else ()))
    if not 0 < len(moves) <= MOST_MOVES:
        raise ValueError(f"{name} has {len(moves):,} moves; a network takes 1 to {MOST_MOVES:,}")
    return tuple(sorted(moves))


def _flags(states: list[Any]) -> tuple[tuple[str, str], ...]:
    """The values of each field that has only two or three, such as whose turn it is."""
    values: dict[str, set[str]] = defaultdict(set)
    for state in states:
        for name, value in attributes(state).items():
            values[name].add(repr(value))
    few = {name: sorted(texts) for name, texts in values.items() if 2 <= len(texts) <= 3}
    return tuple((name, text) for name, texts in few.items() for text in texts)


def _has_dice(games: list[list[Any]]) -> bool:
    """Whether chance keeps coming back. A deal at the start does not count."""
    players = [[state.player() for state in game if not state.is_over()] for game in games]
    after_moves = [then for each in players for now, then in pairwise(each) if now != CHANCE]
    return MOVES_PER_ROLL * after_moves.count(CHANCE) >= max(len(after_moves), 1)


def _scales(states: list[Any], dice: bool) -> tuple[float, ...]:
    """The largest size of each number that `observe` gives, but at least 1."""
    live = [state for state in states if not state.is_over()]
    views = [(s, player) for s in live for player in ((0, 1) if dice else [max(s.player(), 0)])]
    rows = [np.ravel(state.observe(player)) for state, player in views]
    are_numbers = all(row.dtype.kind in "biuf" and np.isfinite(row).all() for row in rows)
    if not are_numbers or len(set(map(len, rows))) > 1:
        raise ValueError(
            f"{type(states[0]).__name__}.observe must return finite numbers, always equally many"
        )
    return tuple(np.maximum(abs(np.array(rows, float)).max(axis=0), 1).tolist())


def _from_squares(common: Common, games: list[list[Any]]) -> FromSquares | None:
    """None if the board is too large, or if compiled code could not read it off the fields."""
    start = games[0][0]
    rows, columns, _ = planes(start, 0).shape
    if rows * columns > MOST_SQUARES:
        return None
    symmetries = symmetries_of(games[:MIRRORED_GAMES])
    if not jit.is_marked(start):
        return FromSquares(*common, (rows, columns), symmetries)
    states = [state for game in games for state in game]
    fields = Fields.found_in(states)
    # A piece's sign is a value that a column has in just those positions that have the piece.
    signs = {bytes(len(states)): (0, -2.0)}  # No column has this, for a piece that was never seen.
    for column, values in enumerate(np.array([fields.row(each) for each in states], np.float32).T):
        for value in found if len(found := np.unique(values).tolist()) <= 3 else ():
            signs.setdefault((values == value).tobytes(), (column, value))
    pieces = np.array([planes(state, 0)[..., :2].ravel() for state in states])
    wanted = [presence.tobytes() for presence in pieces.T]
    if not signs.keys() >= set(wanted):
        return None
    chosen = tuple(signs[each] for each in wanted)
    return FromSquares(*common, (rows, columns), symmetries, fields.columns, chosen)
