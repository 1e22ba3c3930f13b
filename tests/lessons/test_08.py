"""Chapter 8's prose, held to what its cells compute, and its explanations put to the test."""

import math
import string

import numpy as np
import pytest
from pytest import approx

from mcsim.walks import cipher, examples
from mcsim.walks.exercises import solutions, workbook
from tests.lessons.folds import run_folded
from tests.lessons.running import Lesson


@pytest.fixture(scope="module")
def lesson():
    return Lesson("08")


def exact_walker(step):
    """Places on a fine grid, their stationary shares on the two humps, and the walker's matrix."""
    x = np.arange(-150, 151) / 25
    heights, reach = examples.two_humps(x), round(25 * step)
    near = np.abs(np.subtract.outer(range(301), range(301))) <= reach
    matrix = near / (2 * reach + 1) * np.minimum(1, heights / heights[:, None])
    return x, heights / heights.sum(), matrix + np.diag(1 - matrix.sum(axis=1))


def steps_per_sample(step):
    """How many of the walker's steps tell as much about the mean as one independent sample."""
    x, shares, matrix = exact_walker(step)
    x = x - shares @ x
    summed = np.linalg.solve(np.eye(len(x)) - matrix + shares, x)
    return 2 * (shares * x) @ summed / (shares @ x**2) - 1


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_the_package_keeps_the_lessons_own_functions(lesson):
    x = np.linspace(-5, 5, 21)
    assert lesson["two_humps"](x) == approx(examples.two_humps(x))
    mine, kept = (
        each(3)(1, np.random.default_rng(1)) for each in (lesson["nudge"], examples.nudge)
    )
    assert mine == kept


def test_generators(lesson):
    assert solutions.lcg(2, 5, 3, 16, 2) == [13, 4] and solutions.period(1, 2, 0, 12) == 2
    x, y, z = lesson["randu"].reshape(-1, 3).T
    assert set(9 * x - 6 * y + z) == set(range(-5, 10))
    lesson.says("one of 15 planes")
    assert pow(65539, 2**28, 2**31) != 1 == pow(65539, 2**29, 2**31)
    lesson.says(f"period is over {2**29 // 10**8 * 10**8:,}.")
    assert type(np.random.default_rng().bit_generator).__name__ == "PCG64"


def test_shapes(lesson):
    waits = np.array(lesson.cell("waits = [waiting").names["waits"])
    assert np.sum(abs(waits - 1) < 1) / np.sum(abs(waits - 10) < 1) == approx(2.5, abs=0.25)
    x = np.linspace(-5, 5, 1001)
    heights = lesson["two_humps"](x)
    assert heights.max() < 2.1 and heights.mean() / 2.1 == approx(1 / 4, abs=0.01)
    assert np.average(x, weights=heights) == approx(2 / 3, abs=1e-4)


def test_walks_and_the_gambler(lesson):
    assert lesson["places"][:, -1].std() == approx(20, rel=0.25)
    exact = (1 - lesson["r"] ** 20) / (1 - lesson["r"] ** 40)
    assert exact in lesson["red"] and 0.5 in lesson["fair"]
    lesson.says(f"Only {exact:.0%}")
    lesson.says(f"or {18 / 37:.1%}")


def test_the_board_forgets_its_start(lesson):
    matrix = lesson["matrix"]
    early, other, late = (solutions.shares_after(matrix, *at) for at in [(0, 10), (6, 10), (0, 50)])
    assert early == approx(other, abs=0.002) and late @ matrix == approx(late)
    assert list(np.argsort(-late)[:2]) == [3, 8]
    assert np.bincount(lesson["visits"]) / 50_000 == approx(late, abs=0.005)


def test_the_rule_balances_and_leaving_out_repeats_starves_the_peaks(lesson):
    x, shares, matrix = exact_walker(2)
    traffic = shares[:, None] * matrix
    assert traffic == approx(traffic.T)
    moving = shares * (1 - np.diag(matrix))
    peak = abs(x - 2) < 0.3
    assert moving[peak].sum() / moving.sum() < 0.9 * shares[peak].sum()
    assert 100 < np.argmax(np.array(lesson["far"]) < 3) < 300


def test_correlated_samples(lesson):
    assert lesson.cell("in Estimate.mean(chain)").value.high < 0.5
    assert 0.95 in lesson.cell("in batch_means(chain, 10)").value
    assert steps_per_sample(3) == approx(20, rel=0.15) and 4 < math.sqrt(steps_per_sample(3)) < 5
    assert 3000 / lesson["effective"] == approx(20, rel=0.25)
    left, right = lesson["walkers"].values()
    assert max(left) < 0 < min(right)
    assert steps_per_sample(0.12) > 2000


def test_the_experiment(lesson):
    names = run_folded(lesson, "Typical error after 1,000 steps")
    assert {names["sizes"][at] for at in np.argsort(names["errors"])[:2]} == {5, 10}
    assert steps_per_sample(5) == approx(steps_per_sample(10), rel=0.4)
    for step, rate in [(5, 0.4), (10, 0.2)]:
        _, shares, matrix = exact_walker(step)
        assert 1 - shares @ np.diag(matrix) == approx(rate, abs=0.03)


def test_the_coin(lesson):
    p = (np.arange(10_000) + 0.5) / 10_000
    heights = p**7 * (1 - p) ** 3
    assert np.average(p, weights=heights) == approx(8 / 12)
    assert np.average(p > 0.5, weights=heights) == approx(227 / 256)
    assert "| no |" not in lesson.cell("227 / 256").value.text
    ends = p[np.searchsorted(np.cumsum(heights) / heights.sum(), [0.025, 0.975])]
    for name in ("coins", "survivors"):
        assert np.percentile(lesson[name], [2.5, 97.5]) == approx(ends, abs=0.015)


def test_the_grid_wins_in_two_dimensions_and_loses_in_ten(lesson):
    _, _, exact, on_grid, sampled = lesson["rows"][0]
    assert abs(float(on_grid) - float(exact)) < (sampled.high - sampled.value) / 10
    exact, on_grid, sampled = lesson["exact"], lesson["on_grid"], lesson["sampled"]
    lesson.says(f"it is {1 - on_grid / exact:.0%} out")
    lesson.says(f"margin of {(sampled.high - sampled.low) / 2 / exact:.0%}")
    assert exact in sampled and 1 / exact == approx(400, rel=0.01)


def test_the_league_agrees_with_importance_sampling(lesson):
    wins, samples = lesson["wins"], lesson["samples"]
    totals = wins.sum(axis=1)
    assert list(np.argsort(-totals)[:2]) == [7, 1] and totals[7] == totals[1] + 4 == 16
    noise = np.random.default_rng(1).normal(size=(30_000, 10))
    tries = samples.mean(axis=0) + 0.6 * noise
    weights = np.array([lesson["league_posterior"](each) for each in tries])
    weights *= np.exp((noise**2).sum(axis=1) / 2)
    strongest = np.average(tries.argmax(axis=1) == 7, weights=weights)
    assert strongest == approx(6 / 7, abs=0.025)
    assert lesson["strongest"].value == approx(strongest, abs=0.04)
    lesson.says(f"{1 / (1 + math.exp(-1)):.0%} for a lead of 1")


def test_the_bootstrap_needs_enough_data(lesson):
    lesson.says(f"the middle one in order, is {np.median(lesson['waits']):.0f}.")
    few, many = lesson["coverage"].values()
    assert 0.8 in few and many.low > 0.9


def test_the_secret_is_read_and_frequencies_alone_do_not_read_it(lesson):
    secret, english = cipher.secret(), cipher.english()
    message = lesson.cell("print(decipher(").printed.strip().splitlines()[-1][-len(secret) :]
    assert message.startswith("well done the first chain") and "andrei markov" in message
    common = ("".join(sorted(string.ascii_lowercase, key=text.count)) for text in (secret, english))
    assert cipher.share_right(secret.translate(str.maketrans(*common)), message) < 0.6
    lesson.says(rf"about ${math.factorial(26) / 1e26:.0f} \times 10^{{26}}$")


DOWNHILL = " or rng.random() < math.exp(new - height)"


@pytest.mark.parametrize("downhill", [DOWNHILL, ""])
def test_about_half_of_all_walkers_get_stuck_whether_or_not_they_go_downhill(downhill, rng):
    source = workbook.find("decipher").source()
    for old, new in [("range(12)", "range(1)"), (DOWNHILL, downhill)]:
        assert old in source
        source = source.replace(old, new)
    names, english = dict(vars(solutions)), cipher.english()
    exec(source, names)
    read = [
        cipher.share_right(names["decipher"](cipher.encipher(text, rng), english, rng), text) > 0.9
        for text in cipher.messages() * 10
    ]
    assert 0.25 < np.mean(read) < 0.8
