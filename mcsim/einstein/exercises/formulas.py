"""The exercises on the rules, the bound and the evaluation."""

import itertools
import math
from typing import Any

import numpy as np

from mcsim.einstein import evaluation
from mcsim.einstein.bandit import Bandit
from mcsim.einstein.evaluation import chance
from mcsim.einstein.exercises.solutions import (
    games_to_show,
    judge,
    movable,
    move_chance,
    upper_bound,
    wins_this_turn,
)
from mcsim.einstein.hybrid import as_chance
from mcsim.einstein.rules import Einstein
from mcsim.exercises.checks import Wrong, expect, number, quoted, returned
from mcsim.exercises.mistakes import compare
from mcsim.exercises.workbook import Exercise
from mcsim.search.exact import solve

_SURVIVORS = [
    list(alive)
    for count in (3, 2, 1, 4, 5, 6)
    for alive in itertools.combinations(range(1, 7), count)
]


def _test_movable(answer: Any) -> None:
    for alive, face in itertools.product(_SURVIVORS, range(1, 7)):
        given, right = returned(answer(face, list(alive))), movable(face, alive)
        found = set(given) if hasattr(given, "__iter__") else {given}
        if found != right:
            advice = f"It should be {right}."
            if found < right and len(right) == 2:
                advice = "The next lower and the next higher may both move, whatever the gaps."
            elif face in alive:
                advice = "While the piece that the die names is alive, no other may move."
            raise Wrong(f"`movable({face}, {alive})` gave {quoted(given)}. {advice}")


def _test_bound(answer: Any) -> None:
    for wins, pulls, total, c in ((3, 10, 50, 2.0), (7, 8, 200, 0.5), (40.5, 90, 100, 1.0)):
        average, log = wins / pulls, math.log(total)
        mistakes = {
            average: "That is the average alone. Add the bonus.",
            average + math.sqrt(log / pulls): "Multiply the bonus by `c`.",
            average + c * math.sqrt(log) / pulls: "`pulls` belongs under the square root too.",
            average + c * log / pulls: "The square root is missing.",
            average + math.sqrt(c * log / pulls): "`c` belongs outside the square root.",
            average + c * math.sqrt(math.log10(total) / pulls): "Use `math.log`, the natural one.",
            average + c * math.sqrt(math.log(pulls) / total): "`pulls` and `total` are swapped.",
            average + c * math.sqrt(2 * log / pulls): "Our formula has no 2: `c` does that job.",
            average + c * math.sqrt(math.log(total / pulls)): "Take the logarithm of `total` "
            "alone, and then divide by `pulls`.",
        }
        call, found = f"upper_bound{wins, pulls, total, c}", number(answer(wins, pulls, total, c))
        expect(call, found, upper_bound(wins, pulls, total, c), 1e-4, mistakes)
    if number(answer(0, 4, 20, 1.0)) == math.inf:
        raise Wrong(
            "Only an arm with no *pulls* gets infinity. One with no wins has an average of 0."
        )
    for total, c in ((5, 1.0), (0, 1.0), (5, 0.0)):
        try:
            untried = number(answer(0, 0, total, c))
        except (ZeroDivisionError, ValueError):  # A ValueError is from the logarithm of 0.
            untried = 0
        if untried != math.inf:
            raise Wrong(
                f"`upper_bound(0, 0, {total}, {c})` is for an arm with no pulls, which has no "
                "average. Return `math.inf` before you work anything out, so that it is tried."
            )


def _test_this_turn(answer: Any) -> None:
    texts = (
        "R:D2-2;A5-5 B:C3-1;E5-3",
        "R:C3-1;A4-6 B:B3-3",
        "R:D2-2;E2-5 B:C3-1",
        "R:D4-4;E5-1 B:B4-2;E1-3 | B",
        "R:C3-1 B:D2-2;E5-5 | B",
        "R:C3-1;A5-4 B:B3-2;E4-5",
    )

    def wins(state: Einstein) -> list[list[bool]]:
        """For each face, which of its moves win."""
        rolls = [state.play(face) for face in range(1, 7)]
        return [[rolled.play(move).is_over() for move in rolled.legal_moves()] for rolled in rolls]

    mistakes = {
        "A face may allow two winning moves. Count each face once.": (
            lambda state: sum(map(sum, wins(state))) / 6
        ),
        "Some roll wins, but the player does not choose the roll. Average over the faces.": (
            lambda state: math.ceil(wins_this_turn(state))
        ),
        "That is for a random move. The player chooses, so one winning move is enough.": (
            lambda state: np.mean([np.mean(each) for each in wins(state)])
        ),
        "That is the number of faces. Divide it by 6.": lambda state: 6 * wins_this_turn(state),
        "That is Red's chance, and here it is Blue's turn. Ask `state.side()`.": (
            lambda state: wins_this_turn(state) if state.side() == 0 else 0
        ),
        "The faces are 1 to 6, which is `range(1, 7)`.": (
            lambda state: sum(map(any, wins(state)[:5])) / 6
        ),
    }
    compare(
        lambda state: number(answer(state)),
        wins_this_turn,
        [(Einstein.from_text(text),) for text in texts],
        mistakes,
        lambda state: f"`wins_this_turn({state})`",
        within=0.03,  # Wide enough for a simulation of 10,000 rolls.
    )


def _test_chance(answer: Any) -> None:
    mistakes = {
        "Count only the unbroken runs of captured numbers next to it.": (
            lambda piece, alive: (7 - len(alive)) / 6
        ),
        "Pieces are not equally likely to be named. Count the faces on which this one may move.": (
            lambda piece, alive: 1 / len(alive)
        ),
        "A piece also answers to the captured numbers next to its own.": lambda piece, alive: 1 / 6,
        "That is the number of faces. Divide it by 6.": (
            lambda piece, alive: 6 * move_chance(piece, alive)
        ),
        "That is one face too many. A living neighbour's own face does not count.": (
            lambda piece, alive: move_chance(piece, alive) + 1 / 6
        ),
    }
    compare(
        lambda piece, alive: number(answer(piece, alive)),
        move_chance,
        [(piece, alive) for alive in _SURVIVORS for piece in alive],
        mistakes,
        lambda piece, alive: f"`move_chance({piece}, {alive})`",
        within=0.03,
    )


def _test_games(answer: Any) -> None:
    for share in (0.55, 0.52, 0.645):
        right = games_to_show(share)
        mistakes = {
            right / 1.96**2: "The margin is 1.96 standard errors, and not one.",
            16 * right: "The factor 4 belonged to pi. Here the estimate is the share itself.",
            math.sqrt(right): "That is the square root of the number of games.",
        }
        # It is as good to round 1.96 to 2, or to take the variance to be 1/4, or both.
        found, roundest = number(answer(share)), 1 / (share - 0.5) ** 2
        if not right <= found <= roundest + 1:
            expect(f"games_to_show({share})", found, right, 1 + right / 50, mistakes)


def _test_judge(answer: Any) -> None:
    rng = np.random.default_rng(0)
    for text in ("R:C3-2;A5-3;B4-6 B:D2-1;C4-4;E3-5", "R:D2-2;A5-5 B:E5-3 | B 4", "R:B5-1 B:B4-2"):
        state = Einstein.from_text(text)
        total, right = evaluation.evaluate(state), judge(state, rng)
        mistakes = {
            total: "That is the evaluation itself. Put it through the curve.",
            1 - right: "That is Blue's score. Return Red's, whoever is to move; mind the minus.",
            1 / (1 + math.exp(-total)): "Multiply the evaluation by 0.3.",
        }
        expect(f"judge({state}, rng)", number(answer(state, rng)), right, 1e-4, mistakes)
    for text in ("R:E1-2 B:C3-1", "R:D2-4 B:A5-1"):
        state = Einstein.from_text(text)
        if (found := number(answer(state, rng))) != state.score(0):
            advice = "So do not guess: return Red's score, `state.score(0)`."
            if found == state.score(1):
                advice = "That is Blue's score: return Red's score, `state.score(0)`."
            raise Wrong(f"`{state}` is over. {advice}")


EXERCISES = (
    Exercise(
        movable,
        _test_movable,
        [
            "Deal first with the case in which `face` is in `alive`.",
            "Otherwise take the highest number below it and the lowest above it, where they exist.",
        ],
        "Losing a piece makes its neighbours easier to move, so players often capture their own.",
    ),
    Exercise(
        upper_bound,
        _test_bound,
        [
            "The average is `wins / pulls`, and `math.log` is the natural logarithm.",
            "Return `math.inf` before you divide by zero.",
        ],
        "An arm that is left alone gains bonus as `total` grows, so none is given up for ever.",
        ready_made=[Bandit.bounds],
    ),
    Exercise(
        wins_this_turn,
        _test_this_turn,
        [
            "Try each of the six faces with `state.play(face)`.",
            "A face counts if any move after it ends the game; nobody can lose by their own move.",
        ],
        "An average over the die and a best choice by the player: expectimax, one turn deep.",
        ready_made=[solve],
    ),
    Exercise(
        move_chance,
        _test_chance,
        [
            "Count the faces for which `piece` may move.",
            "They are the faces between its next living neighbour below and its next above.",
        ],
        "With 1 and 6 left, each may move on five faces: the chances need not add up to 1.",
        ready_made=[chance],
    ),
    Exercise(
        games_to_show,
        _test_games,
        [
            "The margin is $1.96\\sqrt{p(1-p)/n}$, and it must be no more than $p - 0.5$.",
            "Solve for $n$, as you did in chapter 1.",
        ],
        "Forty-odd games only just show that 64.5% beats a half. Pinning it down takes thousands.",
    ),
    Exercise(
        judge,
        _test_judge,
        [
            "Ask `state.is_over()` first. Red's score is then `state.score(0)`.",
            "`math.exp(x)` is $e^x$, and the total is `evaluation.quick_evaluate(state)`.",
        ],
        "It takes and returns what `playout` does, so either can be the third step of a search.",
        ready_made=[as_chance],
    ),
)
