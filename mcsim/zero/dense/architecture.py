"""The dense network as the rest of `zero` uses it, for each of three sources of its inputs."""

import functools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from mcsim.core import jit
from mcsim.core.contents import attributes
from mcsim.core.jit.callback import Callback
from mcsim.records.fields import Column, Fields, sides
from mcsim.zero.dense import boards, layers
from mcsim.zero.dense.judge import SWAP, DenseJudge, new_judge
from mcsim.zero.dense.layers import FIRST_UNITS, SECOND_UNITS, DenseWeights
from mcsim.zero.dense.sides import NO_TURN, Swap
from mcsim.zero.examples import Array, Examples
from mcsim.zero.line.grid import MOST_SQUARES


@dataclass(frozen=True)
class DenseArchitecture(ABC):
    """What a dense network must know of its game."""

    game: str  # The name of the class of its positions.
    moves: tuple[int, ...]  # Each has a logit, in rising order. Any others share one more.
    length: int  # The average number of moves and rolls in a random game.
    # Whether rolls go on all through a game. It then gives player 0's value, and has no `moves`.
    dice: bool = field(default=False, kw_only=True)
    # With dice, the input that says whose turn it is. The layers see the game from that side.
    turn: int = field(default=NO_TURN, kw_only=True)

    name: ClassVar[str]
    weights_type: ClassVar = DenseWeights

    def __str__(self) -> str:
        told = f"a dense network, with {self.size():,} inputs from the game's {self.name} and "
        if self.dice:
            return told + "a value for each afterstate, since the game has dice"
        return told + f"a logit for each of {len(self.moves):,} moves"

    @abstractmethod
    def size(self) -> int:
        """The number of inputs."""

    @abstractmethod
    def inputs(self, state: Any) -> Array:
        """The position as the player to move sees it."""

    def usual(self, start: Any) -> dict[str, float]:
        """The settings that a `Method` may leave open."""
        if self.dice:
            # A target rests on the network's own values, so it is soon out of date. With more
            # reuse the network would memorise who was lucky, but a short game has few examples.
            learning = {"rate": 0.0007, "reuse": max(2, 80 / self.length), "batch": 64}
            targets = {"result": 0, "td_lambda": 0.5, "window": 0.1}
            return {"sims": 1, "noise": 0.1, "opening": 1.0, **targets, **learning}
        is_fast = jit.is_marked(start) and self.can_be_compiled()
        reuse, batch = (4, 256) if is_fast else (12, 128)  # A slow game's examples are precious.
        return {"sims": 20, "opening": 1.0, "rate": 0.005, "reuse": reuse, "batch": batch}

    def shapes(self) -> list[tuple[int, ...]]:
        """The shape of each of the weights."""
        first = [(self.size(), FIRST_UNITS), (FIRST_UNITS,)]
        second = [(FIRST_UNITS, SECOND_UNITS), (SECOND_UNITS,)]
        return [*first, *second, (len(self.moves) + 1, SECOND_UNITS), (SECOND_UNITS,)]

    def spreads(self) -> list[float]:
        """The standard deviation of each of the weights before training."""
        # With dice, the values of moves are so close that large random weights would hide them.
        first = (0.3 if self.dice else 1) / math.sqrt(self.size())
        return [first, 0, 1 / math.sqrt(FIRST_UNITS), 0, 0.01, 0.01]

    def outputs(self, start: Any) -> int:
        """How many logits the policy has."""
        return len(self.moves) + 1

    def output_for(self, state: Any, inputs: Array, move: int) -> int:
        """Which logit belongs to `move`."""
        return self._outputs.get(move, len(self.moves))

    def game_length(self, start: Any) -> int:
        """About how many moves a game has."""
        return self.length

    def forward(self, weights: DenseWeights, inputs: Array, player: int) -> tuple[Array, float]:
        """The logits of one position, and the mover's value, or with dice player 0's."""
        logits, value = layers.forward(weights, inputs)
        return logits, 1 - value if self.turn != NO_TURN and inputs[self.turn] == 1 else value

    def gradient(
        self, weights: DenseWeights, batch: Examples, step: int
    ) -> tuple[float, DenseWeights]:
        """The mean loss, and its slope by each weight."""
        if self.turn != NO_TURN:
            scores = np.where(batch.inputs[:, self.turn] == 1, 1 - batch.scores, batch.scores)
            batch = batch._replace(scores=scores)
        return layers.gradient(weights, batch)

    def can_be_compiled(self) -> bool:
        """Whether there is a `compiled_judge`."""
        return True

    @abstractmethod
    def compiled_judge(self, network: Any, state: Any) -> DenseJudge:
        """The judge for a compiled search of `state`."""

    def is_sound(self) -> bool:
        """Whether what a file has put into the fields can be trusted."""
        are_whole = {*map(type, [*self.moves, self.length, self.turn])} == {int}
        fit = self.length > 0 and self.turn >= NO_TURN and type(self.dice) is bool
        moves = [] if self.dice else sorted(set(self.moves))
        return are_whole and fit and list(self.moves) == moves

    @functools.cached_property
    def _outputs(self) -> dict[int, int]:
        return {move: output for output, move in enumerate(self.moves)}

    def _changed(self) -> ValueError:
        return ValueError(
            f"this network learned from a {self.game} whose {self.name} had another shape. "
            "That must not change during a game, or after training"
        )


@dataclass(frozen=True)
class FromObservations(DenseArchitecture):
    """It reads what the game's `observe` returns.

    That need not show who is about to roll. So with dice, the inputs begin with one for each of the
    `flags`, which is 1 if that field has that value.
    """

    scales: tuple[float, ...]  # Each input is divided by its own.
    flags: tuple[tuple[str, str], ...] = ()  # A field's name, and the `repr` of a value.

    name: ClassVar[str] = "observations"

    def size(self) -> int:
        return len(self.scales) + len(self.flags)

    def inputs(self, state: Any) -> Array:
        flags = [repr(getattr(state, name, None)) == text for name, text in self.flags]
        if self.dice:
            player = 0 if self.turn == NO_TURN else int(flags[self.turn])
        else:
            player = max(state.player(), 0)
        row = np.ravel(state.observe(player))
        if len(row) != len(self.scales):
            raise self._changed()
        return np.concatenate((flags, row / self._scales), dtype=np.float32)

    def compiled_judge(self, network: Any, state: Any) -> DenseJudge:
        # `observe` is likely to use NumPy, which `@fast` cannot compile, so it stays in Python.
        judge = new_judge(network.weights, self.moves)
        observer = Callback(lambda each: np.copyto(judge.row, self.inputs(each)), state)
        return judge._replace(observer=observer, turn=self.turn)

    def is_sound(self) -> bool:
        are_texts = all(type(name) is type(text) is str for name, text in self.flags)
        fit = self.turn < len(self.flags) and all(scale >= 1 for scale in self.scales)
        return super().is_sound() and are_texts and fit

    @functools.cached_property
    def _scales(self) -> Array:
        return np.array(self.scales)


@dataclass(frozen=True)
class FromFields(DenseArchitecture):
    """It reads the position's fields. What random play never put there is left out."""

    columns: tuple[Column, ...]
    swap: Swap = ()  # It is applied on player 1's turn.

    name: ClassVar[str] = "fields"

    def size(self) -> int:
        return len(self.columns) + 2

    def inputs(self, state: Any) -> Array:
        if not self._names <= attributes(state).keys():
            raise self._changed()
        parts = self._fields.row(state), sides(state, state.player())
        row = np.concatenate(parts, dtype=np.float32)
        if self.swap and row[self.turn] == 1:
            return row[self._swap["source"]] * self._swap["sign"]
        return row

    def compiled_judge(self, network: Any, state: Any) -> DenseJudge:
        self.inputs(state)
        judge = new_judge(network.weights, self.moves, self.columns, state._fields)
        return judge._replace(turn=self.turn, swap=self._swap)

    def is_sound(self) -> bool:
        sources = sorted(source for source, sign in self.swap if sign in (1, -1))
        is_whole = sources == list(range(self.size())) and len(sources) == len(self.swap)
        fit = self.turn < self.size() and (is_whole if self.turn != NO_TURN else not self.swap)
        return super().is_sound() and fit and all(scale > 0 for _, _, scale in self.columns)

    @functools.cached_property
    def _swap(self) -> Array:
        return np.array(list(self.swap), SWAP)

    @functools.cached_property
    def _fields(self) -> Fields:
        return Fields(self.columns)

    @functools.cached_property
    def _names(self) -> set[str]:
        return {place[0] for place, _, _ in self.columns}


@dataclass(frozen=True)
class FromSquares(DenseArchitecture):
    """It reads a board of X and O, and learns from the board's mirror images too."""

    shape: tuple[int, int]
    symmetries: tuple[boards.Symmetry, ...]
    # A compiled game's squares are read off its fields. For X and for O on each square, there is a
    # column of the fields, and the value that it has when that piece stands there.
    columns: tuple[Column, ...] = ()
    signs: tuple[tuple[int, float], ...] = ()

    name: ClassVar[str] = "squares"

    def size(self) -> int:
        return boards.feature_count(*self.shape)

    def inputs(self, state: Any) -> Array:
        board = boards.board_of(state, max(state.player(), 0))
        if board.shape != self.shape:
            raise self._changed()
        return board

    def forward(self, weights: DenseWeights, inputs: Array, player: int) -> tuple[Array, float]:
        return layers.forward(weights, boards.features(inputs[None], np.array([player]))[0])

    def gradient(
        self, weights: DenseWeights, batch: Examples, step: int
    ) -> tuple[float, DenseWeights]:
        if number := step % (len(self.symmetries) + 1):
            batch = boards.image_of(batch, self.symmetries[number - 1], self._outputs)
        inputs = boards.features(batch.inputs, batch.players)
        return layers.gradient(weights, batch._replace(inputs=inputs))

    def can_be_compiled(self) -> bool:
        return bool(self.signs)

    def compiled_judge(self, network: Any, state: Any) -> DenseJudge:
        self.inputs(state)
        if not {place[0] for place, _, _ in self.columns} <= set(state._fields):
            raise self._changed()
        return new_judge(
            network.weights, self.moves, self.columns, state._fields, self.signs, self.shape
        )

    def is_sound(self) -> bool:
        squares = math.prod(self.shape)
        return (
            super().is_sound()
            and (self.dice, self.turn) == (False, NO_TURN)
            and 0 < min(self.shape) <= squares <= MOST_SQUARES
            and len(self.signs) in (0, 2 * squares)
            and all(0 <= column < len(self.columns) for column, _ in self.signs)
            and all(sorted(order) == list(range(squares)) for order, _ in self.symmetries)
        )
