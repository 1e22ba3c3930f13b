import math

import numpy as np
import pytest

from mcsim import Estimate


def exact_coverage(n, p):
    return sum(
        math.comb(n, hits) * p**hits * (1 - p) ** (n - hits)
        for hits in range(n + 1)
        if p in Estimate.proportion(hits, n)
    )


@pytest.mark.parametrize("n", [10, 50, 400])
def test_proportion_covers_95_percent_on_average_and_never_much_less(n):
    coverages = [exact_coverage(n, p) for p in np.linspace(0.0004, 0.9996, 150)]
    assert 0.945 < np.mean(coverages) < 0.97
    assert min(coverages) > 0.91


@pytest.mark.parametrize("expected_hits", [0.17, 0.5, 1.5])
def test_proportion_covers_rare_events(expected_hits):
    assert exact_coverage(500, expected_hits / 500) > 0.93


@pytest.mark.parametrize("n", [2, 3, 5, 6, 12, 200])
def test_mean_covers_95_percent(n, rng):
    covered = [3 in Estimate.mean(row) for row in rng.normal(3, 2, size=(10_000, n))]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.009)


@pytest.mark.parametrize("n", [5, 50, 500])
@pytest.mark.parametrize("chances", [(0.3, 0.4, 0.3), (0.02, 0.03, 0.95), (0.03, 0.97, 0)])
def test_mean_score_covers_even_lopsided_results(n, chances, rng):
    truth = np.dot(chances, (0, 0.5, 1))
    samples = rng.choice([0, 0.5, 1], p=chances, size=(3000, n))
    assert np.mean([truth in Estimate.mean_score(row) for row in samples]) > 0.935


def test_mean_score_is_no_wider_than_it_need_be(rng):
    scores = rng.choice([0, 0.5, 1], size=5000)
    bounded, plain = Estimate.mean_score(scores), Estimate.mean(scores)
    assert (bounded.low, bounded.high) == pytest.approx((plain.low, plain.high), abs=1e-4)


def test_text_shows_the_digits_that_the_interval_justifies():
    assert repr(Estimate.proportion(7850, 10_000).times(4)) == (
        "3.140 (95% interval 3.107 to 3.172, n = 10,000)"
    )
    assert Estimate(1, 0, 3, 5).times(-1) == Estimate(-1, -3, 0, 5)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Estimate.proportion(0, 0), "1 or more"),
        (lambda: Estimate.proportion(5, 4), "from 0 to 4"),
        (lambda: Estimate.proportion(1, 2.5), "whole number"),
        (lambda: Estimate.mean([1]), "2 or more"),
        (lambda: Estimate.mean([1, math.nan]), "finite"),
        (lambda: Estimate.frequency([0, 2]), "True or False"),
        (lambda: Estimate.mean_score([2]), "between 0 and 1"),
    ],
)
def test_bad_samples_are_refused(make, words):
    with pytest.raises(ValueError, match=words):
        make()
