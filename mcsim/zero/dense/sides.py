"""Lets a network for dice see each position from the side whose turn it is.

What it learns for one player then serves the other too. The inputs only change places or signs, and
one of them still says whose turn it is. So nothing is hidden, even if the two sides are not alike.
"""

import copy
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from mcsim.core.game import CHANCE, roll
from mcsim.zero.examples import Array

NO_TURN = -1
OTHER = {0: 1, 1: 0, CHANCE: CHANCE}

Swap = tuple[tuple[int, int], ...]
"""For each input, the one that takes its place when the sides are swapped, and 1 or -1."""


def turn_inputs(states: list[Any], inputs: Callable[[Any], Array]) -> list[int]:
    """The inputs that equal the mover wherever a player is to move."""
    choices = [state for state in states if not state.is_over() and state.player() != CHANCE]
    movers = np.array([state.player() for state in choices])
    if len(set(movers)) < 2:
        return []
    columns = np.array([inputs(state) for state in choices]).T
    return [at for at, values in enumerate(columns) if (values == movers).all()]


def twins(start: Any, field: str, value: Any, count: int) -> list[tuple[Any, Any]]:
    """Positions of random games, each with its twin, in which the other side made those moves.

    The twin's game begins at `start` with `value` in the `field` that holds the turn. The list is
    empty if the two sides do not have the same moves.
    """
    try:
        rng, pairs = np.random.default_rng(0), [(start, _with(start, field, value))]
        while len(pairs) < count:
            state, twin = pairs[-1]
            if _moves(state) != _moves(twin):
                return []
            if not state.is_over() and twin.player() != OTHER[state.player()]:
                return []
            if state.is_over():
                pairs.append(pairs[0])
            else:
                move = roll(state, rng)
                pairs.append((state.play(move), twin.play(move)))
    except Exception:  # The rules need not work for a position that no real game has.
        return []
    return pairs


def swap_of(pairs: list[tuple[Any, Any]], inputs: Callable[[Any], Array], turn: int) -> Swap:
    """Two inputs change places if each has in every position what the other has in its twin."""
    both = np.array([(inputs(state), inputs(twin)) for state, twin in pairs]).T
    alike = defaultdict(list)  # Some inputs never differ from one another.
    for at, values in enumerate(both):
        if at != turn:
            alike[values.tobytes()].append(at)
    swap = [(at, 1) for at in range(len(both))]
    for places in alike.values():
        values, in_twins = both[places[0]], both[places[0], ::-1]
        partners = alike.get(in_twins.tobytes(), [])
        if len(partners) == len(places):
            for at, partner in zip(places, partners, strict=True):
                swap[at] = partner, 1
        elif (in_twins == -values).all():  # Such as player 0's lead.
            for at in places:
                swap[at] = at, -1
    return tuple(swap)


def _with(state: Any, field: str, value: Any) -> Any:
    if isinstance(state, tuple):
        return state._replace(**{field: value})  # type: ignore[attr-defined]
    changed = copy.copy(state)
    object.__setattr__(changed, field, value)  # The class may be frozen.
    return changed


def _moves(state: Any) -> set[int]:
    return set() if state.is_over() else set(state.legal_moves())
