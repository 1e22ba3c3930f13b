"""The dense network in machine code, for a compiled game."""

from typing import NamedTuple

import numpy as np

from mcsim.core import jit
from mcsim.core.game import Game
from mcsim.core.jit.callback import Callback, call_back
from mcsim.core.jit.fields import LEAF
from mcsim.core.rows import WIDTH, load, relu, store, total, zeros
from mcsim.records.fields import Column
from mcsim.zero.dense.boards import EMPTY, KINDS, MINE, NO_KIND, RUN, RUN_KINDS, THEIRS, runs_on
from mcsim.zero.dense.layers import FIRST_UNITS, SECOND_UNITS, DenseWeights
from mcsim.zero.dense.reading import Tables, index_in, read_fields, tables_for
from mcsim.zero.dense.sides import NO_TURN
from mcsim.zero.examples import Array, sigmoid
from mcsim.zero.judge import read

SIGN = np.dtype([("column", np.uint32), ("value", np.float32)])
SWAP = np.dtype([("source", np.uint32), ("sign", np.float32)])


@jit.shipped
class DenseJudge(NamedTuple):
    """Gives the answers of `layers.forward`. See `zero/judge.py` for its methods."""

    weights: DenseWeights
    tables: Tables
    moves: Array
    signs: Array  # Empty, unless the network reads squares.
    runs: Array
    observer: Callback | None  # It fills `row` in Python, if the network reads `observe`.
    turn: int  # See `sides.py`.
    swap: Array
    leaves: Array  # The rest is room to work in.
    active: Array
    amounts: Array
    row: Array
    inputs: Array  # The board if there are signs, and otherwise `row`.
    first: Array
    second: Array
    logits: Array

    def read(self, state: Game) -> None:
        if call_back(self.observer, state):
            return
        row, signs, player = self.row, self.signs, state.player()
        read_fields(state, self.tables, self.leaves, row)
        row[-2], row[-1] = player == 0, 1  # The two answers of `fields.sides`.
        if len(self.swap) and row[self.turn] == 1:
            for at in range(len(row)):
                self.amounts[at] = row[self.swap[at]["source"]] * self.swap[at]["sign"]
            for at in range(len(row)):
                row[at] = self.amounts[at]
        for square in range(len(signs) // 2):
            mine, theirs = signs[2 * square + player], signs[2 * square + 1 - player]
            is_mine = row[mine["column"]] == mine["value"]
            is_theirs = row[theirs["column"]] == theirs["value"]
            self.inputs[square] = max(MINE * is_mine, THEIRS * is_theirs)

    def value_of(self, state: Game) -> float:
        weights, active, amounts = self.weights, self.active, self.amounts
        read(self, state)
        if len(self.signs):
            count = list_features(self.inputs, state.player(), self.runs, active, amounts)
        else:
            count = list_nonzero(self.inputs, active, amounts)
        layer(active[:count], amounts, weights.first, weights.first_bias, self.first)
        count = list_nonzero(self.first, active, amounts)
        layer(active[:count], amounts, weights.second, weights.second_bias, self.second)
        value = sigmoid(dot(weights.value, 0, self.second))
        return 1 - value if self.turn != NO_TURN and self.row[self.turn] == 1 else value

    def output_for(self, state: Game, move: int) -> int:
        output = index_in(self.moves, move)
        self.logits[output] = dot(self.weights.policy, output, self.second)
        return output


@jit.helper
def list_nonzero(inputs: Array, active: Array, amounts: Array) -> int:
    """List the places and amounts of the inputs that are not 0, and return their count."""
    count = 0
    for at in range(len(inputs)):
        active[count], amounts[count] = at, inputs[at]
        count += inputs[at] != 0  # Quicker than an `if`, whose way the processor must guess.
    return count


@jit.helper
def list_features(board: Array, player: int, runs: Array, active: Array, amounts: Array) -> int:
    """`list_nonzero` for the row that `boards.features` would make."""
    active[0], count = player, 1
    for square in range(len(board)):
        active[count] = 1 + 2 * square + int(board[square])
        count += board[square] != EMPTY
    for run in range(len(runs)):
        pattern = 0
        for at in range(RUN):
            pattern = 3 * pattern + int(board[runs[run, at]])
        active[count] = 2 + 2 * len(board) + RUN_KINDS * run + KINDS[pattern]
        count += KINDS[pattern] != NO_KIND
    amounts[:count] = 1
    return count


@jit.helper
def layer(active: Array, amounts: Array, matrix: Array, bias: Array, units: Array) -> None:
    """`units = relu(inputs @ matrix + bias)`, from a list of the few inputs that are not 0."""
    parts = len(units) // WIDTH
    for part in range(0, parts, 2):  # The processor works on two sums side by side.
        left, right = load(bias, part), load(bias, part + 1)
        for each in range(len(active)):
            row = active[each] * parts + part
            left = left + load(matrix, row) * amounts[each]
            right = right + load(matrix, row + 1) * amounts[each]
        store(units, part, relu(left))
        store(units, part + 1, relu(right))


@jit.helper
def dot(matrix: Array, row: int, units: Array) -> float:
    """`matrix[row] @ units`."""
    sums, parts = zeros(), len(units) // WIDTH
    for part in range(parts):
        sums = sums + load(matrix, row * parts + part) * load(units, part)
    return total(sums)


def new_judge(
    weights: DenseWeights,
    moves: tuple[int, ...],
    columns: tuple[Column, ...] = (),
    fields: tuple[str, ...] = (),
    signs: tuple[tuple[int, float], ...] = (),
    shape: tuple[int, int] = (0, 0),
) -> DenseJudge:
    """The judge for a game whose positions have these `fields`."""
    tables, longest = tables_for(columns, fields), len(weights.first) + FIRST_UNITS
    row = np.empty(len(columns) + 2 if signs else len(weights.first), np.float32)
    return DenseJudge(
        weights,
        tables,
        np.array(moves, np.int64),
        np.array(list(signs), SIGN),
        runs_on(*shape),
        observer=None,
        turn=NO_TURN,
        swap=np.empty(0, SWAP),
        leaves=np.empty(len(tables.inside), LEAF),
        active=np.empty(longest, np.uint32),
        amounts=np.empty(longest, np.float32),
        row=row,
        inputs=np.empty(len(signs) // 2, np.uint8) if signs else row,
        first=np.empty(FIRST_UNITS, np.float32),
        second=np.empty(SECOND_UNITS, np.float32),
        logits=np.empty(len(moves) + 1, np.float32),
    )
