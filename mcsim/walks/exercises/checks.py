"""The checks of chapter 8's exercises on generators, shapes and walks."""

import math
from typing import Any

import numpy as np

from mcsim.exercises.checks import SIGMAS, Wrong, expect, number, quoted, returned, several
from mcsim.exercises.mistakes import call_unchanged, compare
from mcsim.walks.exercises import solutions


def lcg(answer: Any) -> None:
    right = solutions.lcg
    mistakes = {
        "Leave the seed out: the first number is the one after it.": (
            lambda seed, a, c, m, n: [seed, *right(seed, a, c, m, n - 1)]
        ),
        "That is one number too many. Leave the seed out.": (
            lambda seed, a, c, m, n: [seed, *right(seed, a, c, m, n)]
        ),
        "Each number is made from the one before, and not from the seed.": (
            lambda seed, a, c, m, n: right(seed, a, c, m, 1) * n
        ),
        "Return the whole numbers. The lesson divides them by `m` later.": (
            lambda seed, a, c, m, n: [x / m for x in right(seed, a, c, m, n)]
        ),
    }
    cases = [(2, 5, 3, 16, 6), (7, 21, 1, 100, 4), (1, 65539, 0, 2**31, 5)]
    compare(
        lambda *case: [number(x) for x in several(answer(*case))],
        right,
        cases,
        mistakes,
        lambda *case: f"`lcg{case}`",
    )


def period(answer: Any) -> None:
    def different(seed: int, a: int, c: int, m: int) -> set[int]:
        return set(solutions.lcg(seed, a, c, m, m))

    lead_in = "Count only the numbers that come round again. The first few may never return."
    mistakes = {
        "`m` is only the longest that a period can be.": lambda seed, a, c, m: m,
        lead_in: lambda *case: len(different(*case) | {case[0]}),
        "The first few numbers may never return, so count only those in the loop.": (
            lambda *case: len(different(*case))
        ),
        "That is one too many. In 3, 7, 3, 7 the period is 2.": (
            lambda *case: solutions.period(*case) + 1
        ),
    }
    # The seed of the last two never comes back. Those who wait for it are stopped by `_Counted`.
    cases = [(2, 5, 3, 16), (1, 3, 0, 16), (0, 21, 7, 200), (1, 2, 0, 100), (3, 6, 1, 88)]
    compare(
        lambda seed, a, c, m: number(answer(seed, a, c, _Counted(m))),
        solutions.period,
        cases,
        mistakes,
        lambda *case: f"`period{case}`",
    )


class _Counted(int):
    """A modulus that raises Wrong once it has been used far more often than any method needs."""

    uses = 0

    def __rmod__(self, other: int) -> int:
        self.uses += 1
        if self.uses > 300_000:
            raise Wrong("Your loop does not end. Is it waiting for a seed that never comes back?")
        return other % int(self)


def waiting_time(answer: Any) -> None:
    cases = [(0.2, 10.0), (0.9, 3.0), (0.6, 0.5)]
    # 1 - u is as uniform as u, so -mean * log(u) has the right distribution too.
    is_mirrored = all(math.isclose(number(answer(u, m)), -m * math.log(u)) for u, m in cases)
    mistakes = {
        "That is F itself. Solve F(x) = u for x.": lambda u, mean: 1 - math.exp(-u / mean),
        "A wait cannot be negative: a minus sign is lost.": lambda u, mean: mean * math.log(1 - u),
        "Multiply by the mean. A longer mean gives longer waits.": (
            lambda u, mean: -math.log(1 - u) / mean
        ),
        "The mean is missing.": lambda u, mean: -math.log(1 - u),
        "Use the natural logarithm, `math.log`.": lambda u, mean: -mean * math.log10(1 - u),
    }
    compare(
        lambda u, mean: number(answer(1 - u if is_mirrored else u, mean)),
        solutions.waiting_time,
        cases,
        mistakes,
        lambda *case: f"`waiting_time{case}`",
    )


def rejection_sample(answer: Any) -> None:
    rng, n = np.random.default_rng(1), 3000
    found = [answer(lambda x: x - 1, 1, 4, 3, rng) for _ in range(n)]
    if any(each is None for each in found):
        raise Wrong("Your function sometimes gives nothing back. After a miss, try again.")
    values = np.array([number(each) for each in found])
    call = "`rejection_sample(lambda x: x - 1, 1, 4, 3, rng)`"
    if values.min() < 1 or values.max() > 4:
        outside = values[(values < 1) | (values > 4)][0]
        raise Wrong(f"{call} gave {outside:.3g}. Return the point's `x`, from `low` to `high`.")
    if len(set(values)) < n / 2:
        raise Wrong(f"{call} repeats itself. Draw any number in the range, from the `rng` given.")
    # For each third of the range, the shares that a method gives.
    shares, right = np.histogram(values, [1, 2, 3, 4])[0] / n, np.array([1, 3, 5]) / 9
    mistakes = {
        "You keep the points above the curve. Keep those under it.": [5 / 9, 3 / 9, 1 / 9],
        "Every `x` is as likely as any other. After a miss, draw a new `x` too.": [1 / 3] * 3,
        "Draw the height from 0 to `top`, and not from 0 to 1.": [0.2, 0.4, 0.4],
    }
    room = SIGMAS * 0.5 / math.sqrt(n)
    if np.abs(shares - right).max() > room:
        near = (words for words, each in mistakes.items() if np.abs(shares - each).max() < room)
        raise Wrong(
            f"{call} put {_percentages(shares)} of its numbers in the three thirds of the range, "
            f"and the areas are {_percentages(right)}. "
            + next(near, "Draw `x` from `low` to `high`, and a height from 0 to `top`.")
        )


def _percentages(shares: Any) -> str:
    return ", ".join(f"{share:.0%}" for share in shares)


def reaches_goal(answer: Any) -> None:
    def exact(coins: int, goal: int, p: float) -> float:
        return (1 - (1 / p - 1) ** coins) / (1 - (1 / p - 1) ** goal)

    rng, n = np.random.default_rng(1), 5000
    for coins, goal, p in [(2, 4, 0.6), (3, 4, 0.3), (1, 6, 0.7)]:
        results = [returned(answer(coins, goal, p, rng)) for _ in range(n)]
        if odd := [each for each in results if each not in (True, False)]:
            raise Wrong(f"Play once, and return True or False. Yours gave {quoted(odd[0])}.")
        right = exact(coins, goal, p)
        mistakes = {
            1 - right: "Return True for reaching the goal, and win a bet with probability `p`.",
            coins / goal: "That is the answer for a fair coin. Win a bet with probability `p`.",
            exact(coins, goal + 1, p): "Stop as soon as the coins equal the goal.",
            exact(coins + 1, goal + 1, p): "Stop as soon as the coins are 0.",
            0: "No game was won. Go on betting until the coins are 0 or `goal`.",
        }
        share = sum(map(bool, results)) / n
        call = f"reaches_goal({coins}, {goal}, {p}, rng)"
        try:
            expect(call, share, right, SIGMAS * math.sqrt(right * (1 - right) / n), mistakes)
        except Wrong as mistake:
            raise Wrong(f"As its share of wins in {n:,} games, {mistake}") from None


def shares_after(answer: Any) -> None:
    right = solutions.shares_after
    small = np.array([[0.5, 0.5, 0], [0, 0.2, 0.8], [0.9, 0, 0.1]])
    large = np.random.default_rng(1).dirichlet(np.ones(5), size=5)
    mistakes = {
        "Rows and columns have changed places: `matrix[here]` is where you go *from* `here`.": (
            lambda matrix, start, turns: right(matrix.T, start, turns)
        ),
        "That is one turn too many.": lambda matrix, start, turns: right(matrix, start, turns + 1),
        "That is always one turn. Each turn begins from the shares that the last one left.": (
            lambda matrix, start, turns: matrix[start]
        ),
        "`**` raises each entry to a power by itself, which is not what a turn does.": (
            lambda matrix, start, turns: matrix[start] ** turns
        ),
        "Begin with a share of 1 on `start`, which need not be square 0.": (
            lambda matrix, start, turns: right(matrix, 0, turns)
        ),
    }

    def tried(matrix: Any, start: int, turns: int) -> list[float]:
        found = call_unchanged(answer, matrix=matrix, start=start, turns=turns)
        return [round(number(share), 9) for share in several(found)]

    compare(
        tried,
        right,
        [(small, 0, 2), (small, 2, 1), (large, 3, 4), (small, 1, 0)],
        mistakes,
        lambda matrix, start, turns: (
            f"With the matrix `{matrix.round(2).tolist()}`, start {start} and {turns} turns, yours"
        ),
    )
