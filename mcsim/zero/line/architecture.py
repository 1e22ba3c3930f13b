"""The line network as the rest of `zero` uses it, and the test of whether it suits a game."""

import functools
import math
import threading
from dataclasses import astuple, dataclass, replace
from typing import Any, ClassVar, NamedTuple

import numpy as np

from mcsim.core.abilities import Gridded, Observed, can
from mcsim.core.game import CHANCE, Rng
from mcsim.core.rows import WIDTH
from mcsim.zero.examples import Array, Examples
from mcsim.zero.judge import AT_NODE
from mcsim.zero.line import gradient, layers
from mcsim.zero.line.grid import (
    DIRECTIONS,
    ELSEWHERE,
    EMPTY,
    FIRST,
    IN_COLUMN,
    LINE,
    MOST_SQUARES,
    NOWHERE,
    OFF_BOARD,
    ON_SQUARE,
    PLAIN_MARKS,
    Board,
    landing_square,
    lines_through,
    marks_on,
    shape_of,
)
from mcsim.zero.line.judge import PIECES, LineJudge, Tables, boards_for, tables_for
from mcsim.zero.line.layers import LineWeights

STUDIED_GAMES, STUDIED_MOVES = 12, 200


@dataclass(frozen=True)
class LineArchitecture:
    """What a line network must know of its game. It holds for every size of board."""

    game: str  # The name of the class of its positions.
    # Only a file of version 1 has marks, or another landing than ON_SQUARE.
    marks: tuple[str, ...] = ()  # What its squares may hold besides ".", "X" and "O".
    landing: str = ELSEWHERE  # Whether a move only adds a piece on the square or column it names.
    first_move: int = 0  # If so, the move for the first square or column.
    turnable: bool = False  # Whether the game is the same with the board given a quarter turn.

    name: ClassVar = "lines"
    dice: ClassVar = False
    weights_type: ClassVar = LineWeights
    forward = staticmethod(layers.forward)

    def __str__(self) -> str:
        return "a line network, which reads the four lines through each square"

    def usual(self, start: Any) -> dict[str, float]:
        """The settings that a `Method` may leave open."""
        return {"sims": 48, "opening": 0.15, "rate": 0.01, "reuse": 5, "batch": 64}

    def kinds(self) -> int:
        """How many different things the network can see on a square."""
        return OFF_BOARD + 1 + len(self.marks)

    def shapes(self) -> list[tuple[int, ...]]:
        """The shape of each of the weights."""
        line = (1 if self.turnable else len(DIRECTIONS), LINE * self.kinds(), WIDTH)
        return [line, (WIDTH, WIDTH), (2, WIDTH), (WIDTH,), (WIDTH, WIDTH), (WIDTH,), (WIDTH,)]

    def spreads(self) -> list[float]:
        """The standard deviation of each of the weights before training."""
        inner = 1 / math.sqrt(WIDTH)
        return [1 / math.sqrt(LINE), inner / 2, 0, 0.01, inner, 0, 0.01]

    def board(self, state: Any) -> Board:
        """The squares of `state` as numbers. An unknown mark counts as off the board."""
        known = PLAIN_MARKS | {mark: at for at, mark in enumerate(self.marks, OFF_BOARD + 1)}
        return np.array([known.get(mark, OFF_BOARD) for mark in marks_on(state)], np.uint8)

    def square_of(self, state: Any, board: Board, move: int) -> int:
        """The square whose policy counts for `move`: where it puts a piece, or else takes one."""
        after = self.board(state.play(move))
        if len(after) != len(board):
            raise ValueError(f"{self.game}.squares must always give a grid of the same size")
        changed = np.flatnonzero(after != board).tolist()
        filled = [square for square in changed if after[square] != EMPTY]
        new = [square for square in filled if board[square] == EMPTY]
        return (new or filled or changed or [0])[0]

    def inputs(self, state: Any) -> Array:
        """The board, in rows and columns."""
        return self.board(state).reshape(shape_of(state))

    def outputs(self, start: Any) -> int:
        """How many logits the policy has: one for each square."""
        return math.prod(shape_of(start))

    def output_for(self, state: Any, inputs: Array, move: int) -> int:
        """Which logit belongs to `move`."""
        board, square = inputs.ravel(), NOWHERE
        if self.landing != ELSEWHERE:
            falls = self.landing == IN_COLUMN
            square = landing_square(board, inputs.shape[1], falls, move - self.first_move)
        return self.square_of(state, board, move) if square == NOWHERE else square

    def game_length(self, start: Any) -> int:
        """The most moves that a game can have."""
        return self.outputs(start)

    def gradient(
        self, weights: LineWeights, batch: Examples, step: int
    ) -> tuple[float, LineWeights]:
        """The mean loss, and its slope by each weight."""
        return gradient.gradient(weights, batch, backwards=self.turnable and step % 2 == 1)

    def can_be_compiled(self) -> bool:
        """Whether `compiled_judge` can follow the game's moves."""
        return self.landing != ELSEWHERE

    def compiled_judge(self, network: Any, state: Any) -> LineJudge:
        """The judge for a compiled search of `state`."""
        board = self.inputs(state)
        boards = boards_for(board)
        return LineJudge(
            network.weights,
            _tables(network, threading.get_ident()),
            board.shape[1],
            self.landing == IN_COLUMN,
            self.first_move,
            lines_through(*board.shape),
            boards,
            boards[AT_NODE, PIECES],
            np.empty(board.size, np.float32),
        )

    def is_sound(self) -> bool:
        """Whether what a file has put into the fields can be trusted."""
        return (
            [*map(type, astuple(self))] == [str, tuple, str, int, bool]
            and all(isinstance(mark, str) for mark in self.marks)
            and self.landing in ([ELSEWHERE] if self.marks else [ELSEWHERE, ON_SQUARE, IN_COLUMN])
            and self.first_move in (0, 1)
        )


@functools.lru_cache(maxsize=8)
def _tables(network: Any, thread: int) -> Tables:
    """Their memory is worth keeping from move to move, but no two threads may share it."""
    return tables_for(network.weights)


def line_architecture(start: Any) -> LineArchitecture | None:
    """The architecture, if in random games each move just puts a piece on the square it names.

    It reads only squares, so it is not for a game with dice or with its own `observe`.
    """
    if can(start, Observed):
        return None
    if not (can(start, Gridded) and 0 < math.prod(shape := shape_of(start)) <= MOST_SQUARES):
        return None
    rng = np.random.default_rng(0)
    games = [_random_steps(start, rng) for _ in range(STUDIED_GAMES)]
    steps = [step for game in games for step in game]
    states = [start, *(step.after for step in steps)]
    if any(shape_of(each) != shape or {*marks_on(each)} - {*PLAIN_MARKS, ""} for each in states):
        return None
    for first_move in (0, 1):
        guess = LineArchitecture(type(start).__name__, (), ON_SQUARE, first_move)
        if all(_lands_so(guess, step) for step in steps):
            is_square = shape[0] == shape[1]
            turnable = is_square and all(_can_turn(game, shape[0], first_move) for game in games)
            return replace(guess, turnable=turnable)
    return None


class _Step(NamedTuple):
    before: Any
    move: int
    after: Any


def _random_steps(state: Any, rng: Rng) -> list[_Step]:
    steps = list[_Step]()
    while not state.is_over() and len(steps) < STUDIED_MOVES:
        move = int(rng.choice(list(state.legal_moves())))
        steps.append(_Step(state, move, state := state.play(move)))
    return steps


def _lands_so(guess: LineArchitecture, step: _Step) -> bool:
    """Whether the move changed the board just as `guess` would have it."""
    board, player = guess.board(step.before), step.before.player()
    square = landing_square(board, 0, False, step.move - guess.first_move)
    if player == CHANCE or square == NOWHERE:
        return False
    board[square] = FIRST + player
    return np.array_equal(board, guess.board(step.after))


def _can_turn(game: list[_Step], size: int, first_move: int) -> bool:
    """Whether `game` goes the same way with every move given a quarter turn."""
    state, last = game[0].before, game[-1].after
    for step in game:
        row, column = divmod(step.move - first_move, size)
        move = first_move + column * size + size - 1 - row
        if state.is_over() or move not in state.legal_moves():
            return False
        state = state.play(move)
    return (
        state.score(0) == last.score(0)
        if state.is_over() and last.is_over()
        else state.is_over() == last.is_over()
    )
