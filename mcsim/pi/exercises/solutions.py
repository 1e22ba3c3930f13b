"""The worked solutions, written to be pasted into the lesson."""

import math
from typing import Any

import numpy as np

from mcsim.core.estimate import Estimate


def area_under_parabola(n: int, rng: np.random.Generator) -> float:
    x, y = rng.uniform(0, 1, size=(2, n))
    return float((y <= x**2).mean())  # The square has area 1, so the share is the area.


def ball_volume(n: int, rng: np.random.Generator) -> float:
    x, y, z = rng.uniform(-1, 1, size=(3, n))
    return 8 * float((x**2 + y**2 + z**2 <= 1).mean())  # The cube has volume 8.


def standard_error(hits: int, n: int) -> float:
    share = hits / n
    return 4 * math.sqrt(share * (1 - share) / n)


def points_needed(margin: float) -> int:
    return math.ceil((1.96 * 1.642 / margin) ** 2)


def pixel_limit(radius: int) -> float:
    steps = range(-radius, radius + 1)
    hits = sum(x**2 + y**2 <= radius**2 for x in steps for y in steps)
    return 4 * hits / len(steps) ** 2


def mended_pi(n: int, rng: np.random.Generator) -> float:
    x, y = rng.uniform(-250, 250, size=(2, n))  # Round to pixels only for drawing.
    return 4 * float((x**2 + y**2 <= 250**2).mean())


def integrate(f: Any, a: float, b: float, n: int, rng: np.random.Generator) -> Estimate:
    heights = f(rng.uniform(a, b, size=n))
    return Estimate.mean(heights).times(b - a)


def stratified_integral(f: Any, a: float, b: float, n: int, rng: np.random.Generator) -> float:
    width = (b - a) / n
    x = a + width * (np.arange(n) + rng.random(n))
    return float(width * f(x).sum())
