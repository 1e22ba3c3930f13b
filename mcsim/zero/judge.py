"""What the search asks of a network. A judge is whatever answers these five questions.

`PlainJudge` answers them in Python, for any network and any game. Each architecture also has a
judge for compiled games, whose methods replace the functions here.
"""

from typing import Any

import numpy as np

from mcsim.core import jit
from mcsim.core.game import Game, unwrapped
from mcsim.core.slices import checkpoint

AT_START, AT_ROOT, AT_NODE = range(3)


@jit.replaceable
def copy_board(judge: Any, source: int, target: int) -> None:
    """For a judge that follows the moves on boards of its own: AT_START, AT_ROOT and AT_NODE."""


@jit.replaceable
def advance(judge: Any, state: Game, move: int, node: int, is_new: bool) -> Game:
    """The position after `move`, which leads to `node` of the tree."""
    return state.after(move)


@jit.replaceable
def read(judge: Any, state: Game) -> None:
    """Put the network's inputs for `state` into `judge.inputs`."""


@jit.replaceable
def value_of(judge: Any, state: Game) -> float:
    """The mover's value of `state`, or player 0's with dice. It fills `judge.logits` too."""
    raise NotImplementedError


@jit.replaceable
def output_for(judge: Any, state: Game, move: int) -> int:
    """Which of the logits belongs to `move` in the position that was evaluated last."""
    raise NotImplementedError


class PlainJudge:
    """It keeps the position of each node, because a move in plain Python is slow."""

    def __init__(self, architecture: Any, weights: Any) -> None:
        self.architecture, self.weights = architecture, weights
        self.inputs = self.logits = np.empty(0)
        self._positions: dict[int, Game] = {}

    def advance(self, state: Game, move: int, node: int, is_new: bool) -> Game:
        if is_new:
            self._positions[node] = state.after(move)
        return self._positions[node]

    def read(self, state: Game) -> None:
        self._shaped = self.architecture.inputs(unwrapped(state))
        self.inputs = self._shaped.ravel()

    def value_of(self, state: Game) -> float:
        checkpoint()
        self.read(state)
        logits, value = self.architecture.forward(self.weights, self._shaped, state.player())
        self.logits = logits.tolist()
        return value

    def output_for(self, state: Game, move: int) -> int:
        return self.architecture.output_for(unwrapped(state), self._shaped, move)
