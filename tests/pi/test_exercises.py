import math

import numpy as np
import pytest

from mcsim import Estimate
from mcsim.pi import exercises as right
from mcsim.ui.workbook import SIGMAS
from tests.exercising import assert_accepted, assert_explained, own_rng


def pixels(radius, end, inside):
    x, y = np.meshgrid(*[np.arange(-radius, end)] * 2)
    return 4 * inside(x**2 + y**2, radius**2).mean()


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (1, lambda n, rng: 1 - right.area_under_parabola(n, rng), "above the curve"),
        (1, lambda n, rng: 4 * right.area_under_parabola(n, rng), "factor 4"),
        (1, lambda n, rng: rng.random(n).mean(), "straight line"),
        (2, lambda n, rng: right.ball_volume(n, rng) / 8, "cube's volume"),
        (2, lambda n, rng: right.ball_volume(n, rng) / 2, "2 by 2 by 2"),
        (2, lambda n, rng: 2 * right.mended_pi(n, rng), "cylinder"),
        (3, lambda h, n: math.sqrt(h / n * (1 - h / n) / n), "4 times the share"),
        (3, lambda h, n: 4 * h / n * (1 - h / n) / n, "square root is missing"),
        (3, lambda h, n: 4 * math.sqrt(h / n * (1 - h / n)) / n, "under the square root"),
        (3, lambda h, n: 1.96 * right.standard_error(h, n), "margin"),
        (4, lambda m: (1.64 / m) ** 2, "1.96"),
        (4, lambda m: 1.96 * 1.64 / m, "One step"),
        (4, lambda m: right.points_needed(m / 2), "half"),
        (5, lambda r: pixels(r, r + 1, np.less), "rim"),
        (5, lambda r: pixels(r, r, np.less_equal), "last row"),
        (5, lambda r: right.pixel_limit(r) * (2 * r + 1) ** 2 / (2 * r) ** 2, "pixels a side"),
        (5, lambda r: right.pixel_limit(r) / 4, "share"),
        (
            6,
            lambda n, rng: 4 * ((rng.integers(-250, 251, (2, n)) ** 2).sum(0) <= 250**2).mean(),
            "whole pixels",
        ),
        (
            6,
            lambda n, rng: 4 * ((rng.integers(-250, 250, (2, n)) ** 2).sum(0) <= 250**2).mean(),
            "any grid",
        ),
        (
            6,
            lambda n, rng: 4 * ((rng.uniform(-250, 251, (2, n)) ** 2).sum(0) <= 250**2).mean(),
            "501 wide",
        ),
        (4, lambda m: 1.96 * 1.64 / m**2, "whole fraction"),
        (4, lambda m: right.points_needed(m) / 16, "for the share"),
        (6, lambda n, rng: right.mended_pi(n, rng) / 4, "Multiply"),
    ],
)
def test_known_mistakes_get_their_own_advice(number, answer, words):
    assert_explained(right.workbook, number, answer, words)


def test_other_correct_methods_pass():
    assert_accepted(right.workbook, 1, lambda n, rng: Estimate.mean(own_rng().random(n) ** 2))
    assert_accepted(right.workbook, 4, lambda margin: (2 * 1.64 / margin) ** 2)


def test_a_right_random_answer_is_refused_less_than_once_in_a_million():
    assert 100 * math.erfc(SIGMAS / math.sqrt(2)) < 1e-6  # Even in a hundred comparisons.
