import math
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

from mcsim import Estimate
from mcsim.pi.exercises.coverage import ISLANDS, MAPS
from mcsim.pi.sampling import SPREAD
from tests.lessons.folds import folded_code
from tests.lessons.running import Lesson


@pytest.fixture(scope="module")
def lesson():
    return Lesson("01")


def chance_of(event, n, p=math.pi / 4):
    """The exact chance that `event` is true of the number of hits in `n` trials."""
    return sum(math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if event(k))


def miss_rate(n):
    return chance_of(lambda hits: math.pi / 4 not in Estimate.proportion(hits, n), n)


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_the_package_agrees_with_the_lessons_own_program(lesson):
    by_hand, package = lesson.cell("shower = ").printed.splitlines()
    assert by_hand.split()[-1] == package.split()[-1]


def test_variances_add_and_give_the_standard_error(lesson):
    rng = np.random.default_rng(0)
    heaps = [lesson["repeat"](n, 1000, rng).std() for n in (100, 400, 1600)]
    assert heaps[0] / heaps[1] == approx(2, rel=0.1) and heaps[1] / heaps[2] == approx(2, rel=0.1)
    lesson.says(f"you get {lesson['values'].var()}")
    lesson.says(f"square root, {lesson['values'].std():.3f}")
    for n, variance in lesson["variances"].items():
        assert variance == approx(n * math.pi / 4 * (1 - math.pi / 4), rel=0.05)
    a, b = (lesson["drops"][:, :2] - math.pi / 4).T
    assert (a * b).mean() == approx(0, abs=0.005)
    lesson.says(f"standard error ${SPREAD:.2f}/")
    for n, error in lesson["measured"].items():
        assert error == approx(SPREAD / math.sqrt(n), rel=0.15)


def test_intervals_miss_one_time_in_twenty(lesson):
    assert lesson.cell("view.normal").value.description.startswith("95% of 5,000")
    packaged = lesson.cell("proportion(7850").value
    assert (packaged.low, packaged.high) == approx(lesson["interval"](7850, 10_000), abs=0.001)
    shown = lesson.cell("view.misses").value.description
    assert float(re.search(r"On average, ([\d.]+) of", shown)[1]) == approx(5, abs=0.7)
    lesson.says("anything from one to ten is ordinary")
    assert chance_of(lambda misses: 1 <= misses <= 10, 100, miss_rate(1000)) > 0.95


def test_what_a_digit_costs(lesson):
    def margin(n):
        return 1.96 * SPREAD / math.sqrt(n)

    lesson.says(f"within {margin(1000):.1f} of π")
    lesson.says(f"margin of about {margin(100_000):.2f},")
    lesson.says(f"only {3.145 - math.pi:.3f} from rounding")
    assert math.pi + margin(1e6) < 3.145 < math.pi + margin(1e5)


def test_the_pixel_program_is_biased(lesson):
    limit = lesson["pixel_limit"]
    assert math.pi in lesson.cell("pixel_pi(10_000").value
    lesson.says(f"but around {limit(250):.2f}.")
    assert math.pi - limit(250) > 3 * 1.96 * SPREAD / math.sqrt(1_000_000)
    assert limit(1) == 4 * 5 / 9 and limit(250) == 785284 / 251001
    assert limit(250) in lesson["long_run"] and math.pi not in lesson["long_run"]
    assert limit(250) == approx(math.pi * (500 / 501) ** 2, abs=0.001)  # The square is too wide.
    assert (limit(25) - math.pi) / (limit(250) - math.pi) == approx(10, rel=0.2)


def test_averaging_saves_the_variance_of_the_toss(lesson):
    heights = lesson["heights"]
    hit_or_miss = (lesson["y"] <= heights).var()
    assert 0.5 < math.sqrt(heights.var() / hit_or_miss) < 0.6
    assert heights.var() + (heights * (1 - heights)).mean() == approx(hit_or_miss, abs=0.001)
    lesson.says(f"has {hit_or_miss / heights.var():.1f} times the variance")
    assert lesson["quarter_circle"](0.6) == approx(0.8)


def test_stratifying_has_less_noise_and_no_bias(lesson):
    free, averaged, gridded, both = (runs.std() for runs in lesson["repeats"].values())
    assert free > averaged > gridded and 5 < free / gridded < 7 and free / both > 1000
    lesson.says("some 30 times")
    assert (free / gridded) ** 2 == approx(30, rel=0.25)
    for runs in lesson["repeats"].values():
        assert runs.mean() == approx(math.pi, abs=4 * runs.std() / np.sqrt(len(runs)))


def test_the_experiment_finds_that_few_points_break_the_promise(lesson):
    def formula_rate(n):
        def misses(hits):
            low, high = lesson["interval"](hits, n)
            return not low <= math.pi <= high

        return chance_of(misses, n)

    names = lesson.cells[-1].names | {"rng": np.random.default_rng(0)}
    code = folded_code("01")
    exec(code.replace("plt.show()", ""), names)
    plt.close()
    sizes = names["sizes"]
    assert names["formula"] == approx([formula_rate(n) for n in sizes], abs=0.025)
    assert names["wilson"] == approx([miss_rate(n) for n in sizes], abs=0.015)
    lesson.says(f"{formula_rate(5):.0%} of the time with 5 points and {formula_rate(10):.0%} with")
    assert all((math.pi / 4) ** n > 0.8 * formula_rate(n) for n in (5, 10))  # Every point hits.
    assert formula_rate(100) < 0.06 < formula_rate(50)
    assert all(0.02 < miss_rate(n) < 0.06 for n in sizes[1:]) and miss_rate(5) < 0.06
    lesson.says(f"with 30 points even `Estimate` misses {miss_rate(30):.0%}")
    share = Estimate.proportion(250, 5000)
    lesson.says(f"a margin of {(share.high - share.low) / 2:.1%}")


def test_the_discussion_of_the_open_problem(lesson):
    (town, area), _, (_, islands) = MAPS
    assert lesson["town"] == town
    lesson.says(f"has {area:.1f} square kilometres")
    x, y, reach = np.array(ISLANDS).T
    rectangle = np.ptp([x - reach, x + reach]) * np.ptp([y - reach, y + reach])
    lesson.says(f"one point in {round(rectangle / islands / 50_000) * 50_000:,} hits")
    solved, rng = lesson["yours"]("covered_area"), np.random.default_rng(0)
    runs = [solved(ISLANDS, rng) / islands for _ in range(30)]
    assert 1.96 * np.std(runs) == approx(0.002, rel=0.5)
