import math
from fractions import Fraction

import pytest

from mcsim.chance.dice import sum_chances
from mcsim.chance.exercises import counting, workbook
from mcsim.chance.wager import expected_gain
from tests.exercising import assert_accepted, assert_explained, own_rng, pasted

right = pasted(counting)


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (1, lambda n, rng: (rng.integers(1, 6, (n, 4)) == 6).any(1).mean(), "upper end"),
        (1, lambda n, rng: (rng.integers(1, 7, (n, 4)) == 6).sum() / n, "counts twice"),
        (1, lambda n, rng: ((rng.integers(1, 7, (n, 4)) == 6).sum(1) == 1).mean(), "exactly one"),
        (1, lambda n, rng: (rng.integers(1, 7, (n, 4)) == 6).mean(), "one die"),
        (1, lambda n, rng: 1 - right.at_least_one_six(n, rng), "no six"),
        (2, lambda total: 1 / 11, "not equally likely"),
        (2, lambda total: sum(a <= total - a <= 6 for a in range(1, 7)) / 21, "not the same"),
        (2, lambda total: 6 - abs(total - 7), "Divide"),
        (
            2,
            lambda total: math.exp(-((total - 7) ** 2) * 3 / 35) / math.sqrt(35 / 3 * math.pi),
            "should be",
        ),
        (3, lambda p, q: -right.my_gain(p, q), "opponent's gain"),
        (3, lambda p, q: 3 * p * q + (1 - p) * (1 - q) - 2 * p * (1 - q), "two ways"),
        (3, lambda p, q: right.my_gain(1 - p, 1 - q), "chances of heads"),
        (4, lambda h, t, m: (h - m) / (h + t - 2 * m), "chance of tails"),
        (4, lambda h, t, m: float(h > t), "punish"),
        (5, lambda ranks: len(set(ranks)) == 2, "full house"),
        (5, lambda ranks: list(ranks).count(ranks[0]) == 4, "wherever"),
        (6, lambda p: round(1 / p), "average wait"),
        (6, lambda p: 0.95 / p, "do not add up"),
        (6, lambda p: math.log(0.95) / math.log(1 - p), "0.05"),
        (1, lambda n, rng: 0.52, "varies"),
        (1, lambda n, rng: 1 - (5 / 6) ** 4, "varies"),
        (2, lambda total: sum_chances(2)[total], "ready-made"),
        (3, lambda p, q: expected_gain(p, q), "ready-made"),
        (3, expected_gain, "ready-made"),
        (4, lambda h, t, m: 3 / 8, "stranger's stakes"),
        (4, lambda h, t, m: (h * t - m * m) / (h + t - 2 * m), "That is the gain"),
        (5, lambda ranks: any(ranks.count(rank) == 4 for rank in range(12)), "0 to 12"),
        (5, lambda ranks: any(ranks.count(rank) == 4 for rank in range(1, 14)), "0 to 12"),
        (5, lambda ranks: sorted(ranks)[0] == sorted(ranks)[3], "wherever"),
        (5, lambda ranks: sorted(ranks)[1] == sorted(ranks)[3], "three of a kind"),
        (6, lambda p: int(math.log(0.05) / math.log(1 - p)), "Round up"),
    ],
)
def test_known_mistakes_get_their_own_advice(number, answer, words):
    assert_explained(workbook, number, answer, words)


def simulated_gain(p, q):
    yours, theirs = own_rng().random((2, 10**6)) < [[p], [q]]
    return (3 * (yours & theirs) + (~yours & ~theirs) - 2 * (yours != theirs)).mean()


def test_a_simulation_is_not_an_exact_value():
    assert_explained(workbook, "my_gain", simulated_gain, "exact value")


def test_other_correct_methods_pass():
    assert_accepted(workbook, 2, lambda total: Fraction(6 - abs(total - 7), 36))
    assert_accepted(workbook, 4, lambda h, t, m: (t - m) / (h + t - 2 * m))
    assert_accepted(workbook, 6, lambda p: 3 / p)
