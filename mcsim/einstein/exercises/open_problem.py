"""Chapter 4's open problem: how long one side needs to reach the goal."""

import functools
import statistics
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mcsim.einstein.exercises.solutions import movable, turns_to_goal
from mcsim.exercises.checks import number
from mcsim.exercises.mistakes import compare
from mcsim.exercises.workbook import Exercise

Pieces = dict[int, tuple[int, int]]

_CASES: list[Pieces] = [
    {3: (2, 2)},
    {5: (4, 1)},
    {1: (3, 3), 6: (2, 1)},
    {2: (1, 3), 4: (3, 2)},
    {1: (2, 2), 2: (1, 0), 3: (0, 0)},
    {2: (1, 1), 3: (2, 2), 6: (1, 2)},
    {1: (2, 1), 3: (3, 3), 4: (2, 2), 6: (1, 3)},
]
_STEPS = ((1, 1), (0, 1), (1, 0))


def turns_with_rules(
    pieces: Pieces,
    pick: Callable[[Sequence[float]], float] = min,
    captures: bool = True,
    straight: bool = False,
    may_move: Callable[[int, list[int]], Iterable[int]] = movable,
) -> float:
    """The race as a mistaken answer may see it. `straight` goes diagonally wherever it can."""

    @functools.cache
    def turns(placed: frozenset[tuple[int, tuple[int, int]]]) -> float:
        squares = dict(placed)
        if (4, 4) in squares.values():
            return 0

        def after_moving(piece: int) -> list[float]:
            row, column = squares[piece]
            ahead = [(row + r, column + c) for r, c in _STEPS if max(row + r, column + c) <= 4]
            found = []
            for target in ahead[:1] if straight else ahead:
                others = {n: at for n, at in placed if at != target or not captures}
                found.append(turns(frozenset((others | {piece: target}).items())))
            return found

        times = {piece: after_moving(piece) for piece in squares}
        rolls = (may_move(face, list(squares)) for face in range(1, 7))
        return 1 + sum(pick([t for piece in roll for t in times[piece]]) for roll in rolls) / 6

    return turns(frozenset(pieces.items()))


def _nearest(face: int, alive: list[int]) -> list[int]:
    return [min(sorted(alive), key=lambda piece: abs(piece - face))]


def _by_case(function: Callable[..., float], **rules: Any) -> Callable[[int], float]:
    """`function` of a case's number, worked out only once however many answers are checked."""
    return functools.cache(lambda case: function(_CASES[case], **rules))


_RIGHT = _by_case(turns_to_goal)
_MISTAKES = {
    "A piece that lands on another of its own side captures it.": (
        _by_case(turns_with_rules, captures=False)
    ),
    "The diagonal step is not always best. Try all three.": (
        _by_case(turns_with_rules, straight=True)
    ),
    "That is for random moves. The die is random, but the player chooses.": (
        _by_case(turns_with_rules, pick=statistics.fmean)
    ),
    "If the rolled piece is gone, the player chooses between the next higher and the next lower "
    "number, however far off either is.": _by_case(turns_with_rules, may_move=_nearest),
    "That is the nearest piece's distance, but the die may name another piece.": (
        _by_case(lambda pieces: min(4 - min(square) for square in pieces.values()))
    ),
}


def _test(answer: Any) -> None:
    compare(
        lambda case: number(answer(dict(_CASES[case]))),
        _RIGHT,
        [(case,) for case in range(len(_CASES))],
        _MISTAKES,
        lambda case: f"`turns_to_goal({_CASES[case]})`",
        within=0.02,
    )


EXERCISE = Exercise(
    turns_to_goal,
    _test,
    [
        "Suppose that you knew the answer for every position one move on. How would you find it "
        "for this one? Who chooses the face, and who the move?",
        "The rules still hold: a face whose piece is gone lets either neighbour move, a piece "
        "steps right, down or diagonally, and it captures whatever stands there.",
        "If it is slow, keep each answer in a table under `tuple(sorted(pieces.items()))`.",
    ],
    "You have solved half of the game exactly: the race, without the fighting.",
)
