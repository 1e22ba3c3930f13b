"""The open problem: learn to play like a teacher from few examples."""

import copy
import functools
from typing import Any

import numpy as np

from mcsim.core import registry
from mcsim.core.arguments import whole
from mcsim.core.estimate import Estimate
from mcsim.exercises.checks import Wrong, quoted
from mcsim.exercises.workbook import Exercise
from mcsim.zero.exercises import solutions
from mcsim.zero.exercises.solutions import Example

SHOWN, TESTED, MOST_BLUNDERS = 200, 500, 0.15


@functools.cache
def _perfect_examples(to_lose: bool) -> list[Example]:
    """An example for each position of tic-tac-toe in which the choice of move matters."""
    examples: list[Example] = []

    @functools.cache
    def score_of_x(state: Any) -> float:
        if state.is_over():
            return float(state.score(1 if to_lose else 0))
        scores = {move: score_of_x(state.play(move)) for move in state.legal_moves()}
        best = (min if state.player() else max)(scores.values())
        if len(set(scores.values())) > 1:
            is_best = np.array([scores.get(move) == best for move in range(9)])
            x, legal = solutions.inputs(state), solutions.legal_mask(state, 9)
            score = 1 - best if state.player() else best
            examples.append(Example(x, legal, is_best / is_best.sum(), score))
        return best

    start: Any = registry.opening("tictactoe")(np.random.default_rng(0))
    score_of_x(start)
    return examples


def teacher_examples(
    count: int, to_lose: bool = False, seed: int = 1
) -> tuple[list[Example], list[Example]]:
    """`count` examples from a perfect teacher to train on, and 500 others to test on.

    With `to_lose`, the teacher plays the game in which three in a row loses.
    """
    every = _perfect_examples(to_lose)
    count = whole(count, "count", 1, len(every) - TESTED)
    order = np.random.default_rng(seed).permutation(len(every))[: TESTED + count]
    drawn = copy.deepcopy([every[at] for at in order])
    return drawn[TESTED:], drawn[:TESTED]


def blunders_on(policy: Any, examples: list[Example]) -> Estimate:
    """How often the favourite legal move of `policy(x, legal)` is none of the teacher's."""
    blunders = []
    for x, legal, shares, _ in examples:
        found = policy(x.copy(), legal.copy())
        if isinstance(found, tuple) and len(found) == 3:
            raise Wrong(
                "The policy should give a number for each of 9 moves, and it gave three things. "
                "`forward` returns the hidden units, the policy and the value: keep only `[1]`."
            )
        if np.shape(found) != (9,):
            raise Wrong(f"The policy should give a number for each of 9 moves: {quoted(found)}.")
        blunders.append(shares[np.argmax(np.where(legal, found, -np.inf))] == 0)
    return Estimate.frequency(blunders)


def _test_quick_learner(answer: Any) -> None:
    teachers = {False: "the teacher who plays to win", True: "the teacher who plays to lose"}
    for to_lose, teacher in teachers.items():
        shown, hidden = teacher_examples(SHOWN, to_lose, seed=7)
        policy = answer(shown, np.random.default_rng(1))
        if not callable(policy):
            raise Wrong(f"Return a function `policy(x, legal)`, not {quoted(policy)}.")
        if (share := blunders_on(policy, hidden).value) > MOST_BLUNDERS:
            verdict = (
                f"After {teacher}, your policy blunders in {share:.1%} of {TESTED} "
                f"new positions. The limit is {MOST_BLUNDERS:.0%}."
            )
            advice = (
                "That is far worse than plain training. If you have changed the examples, does "
                "each target still match its board?"
            )
            raise Wrong(f"{verdict} {advice}" if share > 0.45 else verdict)


EXERCISES = (
    Exercise(
        solutions.quick_learner,
        _test_quick_learner,
        [
            "More steps will not cure overfitting. What do you know about the board, under both "
            "teachers' rules, that the network does not?",
            "If the teacher likes a move, what would it say with the board turned on its side?",
            "`np.rot90(np.arange(9).reshape(3, 3)).ravel()` is the order of the squares after a "
            "quarter turn. It can index `legal`, `shares` and each half of `x`.",
        ],
        "What you tell a learner about its world, it need not learn from examples.",
    ),
)
