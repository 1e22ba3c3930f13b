"""Estimating pi from random points in a square."""

import math

import numpy as np
from numpy.typing import NDArray

from mcsim.core.arguments import generator, whole
from mcsim.core.estimate import Estimate
from mcsim.core.game import Rng

SPREAD = math.sqrt(math.pi * (4 - math.pi))
"""The standard deviation of an estimate from one point; from n points it is SPREAD / sqrt(n)."""

_BATCH = 1 << 16


def drop_points(n: int, rng: Rng) -> NDArray[np.float64]:
    """`n` rows (x, y), uniform in the square from -1 to 1."""
    return generator(rng).uniform(-1, 1, size=(whole(n, "n"), 2))


def in_circle(points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """A mask of the points that lie in the circle of radius 1."""
    return points[:, 0] ** 2 + points[:, 1] ** 2 <= 1


def estimate_pi(n: int, rng: Rng) -> Estimate:
    """Pi from `n` points. They are dropped in batches, so memory does not grow with `n`."""
    batches = (min(_BATCH, n - done) for done in range(0, whole(n, "n"), _BATCH))
    hits = sum(int(np.count_nonzero(in_circle(drop_points(size, rng)))) for size in batches)
    return Estimate.proportion(hits, n).times(4)
