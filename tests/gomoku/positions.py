"""Short ways to write a position in a test."""

import json
from pathlib import Path

from mcsim import Gomoku

_FILE = Path(__file__).parents[1] / "samples" / "renju-fouls.jsonl"
JUDGED = [json.loads(line) for line in _FILE.read_text().splitlines()]


def position(black, white="", rules="freestyle", to_move="black", size=15):
    """The position with stones on the points named in two strings."""
    return Gomoku.from_stones(black.split(), white.split(), size, rules, to_move)


def play(state, names):
    """`state` after the moves named in a string."""
    for name in names.split():
        state = state.play(state.parse(name))
    return state
