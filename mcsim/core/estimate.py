"""A simulated number together with its 95% interval and its sample size."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mcsim.core.arguments import whole

Z = NormalDist().inv_cdf(0.975)

# After only 1, 2 or 3 hits Wilson's lower end is too high. These are the Poisson means that give
# so many hits 5% of the time (the repair proposed by Brown, Cai and DasGupta).
_FEW_HITS = {0: 0.0, 1: 0.0513, 2: 0.3554, 3: 0.8177}


@dataclass(frozen=True, repr=False)
class Estimate:
    """`value` from `n` samples, with a 95% interval from `low` to `high`.

    `x in estimate` asks whether the interval holds x.
    """

    value: float
    low: float
    high: float
    n: int

    @classmethod
    def proportion(cls, hits: int, n: int) -> Self:
        """The chance of an event that happened `hits` times in `n` trials (Wilson's interval)."""
        n = whole(n, "n")
        hits = whole(hits, "hits", 0, n)
        return cls(hits / n, _lower_end(hits, n), 1 - _lower_end(n - hits, n), n)

    @classmethod
    def frequency(cls, happened: ArrayLike) -> Self:
        """The chance of an event, from an array that is True for the trials where it happened."""
        values = _samples(happened, 1)
        if not np.isin(values, (0, 1)).all():
            raise ValueError("a frequency needs True or False for each trial; see Estimate.mean")
        return cls.proportion(int(values.sum()), values.size)

    @classmethod
    def mean(cls, samples: ArrayLike) -> Self:
        """The expected value behind independent `samples` (Student's interval)."""
        values = _samples(samples, 2)
        mean, n = float(values.mean()), values.size
        margin = _student(n - 1) * float(values.std(ddof=1)) / math.sqrt(n)
        return cls(mean, mean - margin, mean + margin, n)

    @classmethod
    def mean_score(cls, scores: ArrayLike, weights: ArrayLike | None = None) -> Self:
        """The expected value behind independent `scores` that lie between 0 and 1.

        The interval is worked out as if about two more wins and two more losses had been seen
        (Agresti and Coull's method), so ten wins out of ten do not pass for certainty. A score
        with more of the `weights` has more say in the value, but is still a single sample.
        """
        values = _samples(scores, 1)
        if values.min() < 0 or values.max() > 1:
            raise ValueError("scores must lie between 0 and 1; see Estimate.mean")
        given = np.ones(values.size) if weights is None else _samples(weights, 1)
        if given.size != values.size or given.min() <= 0:
            raise ValueError("weights must hold a number above 0 for each score")
        # Uneven weights are worth fewer samples. These add up to Kish's effective sample size.
        worth = given * given.sum() / (given**2).sum()
        extra, count = Z**2 / 2, float(worth.sum()) + Z**2
        centre = (float((worth * values).sum()) + extra) / count
        variance = (float((worth * values**2).sum()) + extra) / count - centre**2
        margin, mean = Z * math.sqrt(variance / count), float(np.average(values, weights=given))
        low, high = min(mean, centre - margin), max(mean, centre + margin)
        return cls(mean, max(0.0, low), min(1.0, high), values.size)

    def times(self, factor: float) -> Self:
        """The estimate of `factor` times the same quantity."""
        low, high = sorted((self.low * factor, self.high * factor))
        return type(self)(self.value * factor, low, high, self.n)

    def __contains__(self, exact: float) -> bool:
        return bool(self.low <= exact <= self.high)

    def rounded(self) -> tuple[str, str, str]:
        """The value and the interval's ends, to the digits that the interval justifies."""
        margin = (self.high - self.low) / 2
        digits = max(0, 1 - math.floor(math.log10(min(margin, 10)))) if margin > 0 else 3
        value, low, high = (f"{x:z,.{digits}f}" for x in (self.value, self.low, self.high))
        return value, low, high

    def __repr__(self) -> str:
        value, low, high = self.rounded()
        return f"{value} (95% interval {low} to {high}, n = {self.n:,})"


def _samples(samples: ArrayLike, least: int) -> NDArray[np.float64]:
    values = np.asarray(samples, dtype=float).ravel()
    if values.size < least:
        raise ValueError(f"this estimate needs {least} or more samples, not {values.size}")
    if not np.isfinite(values).all():
        raise ValueError("samples must be finite numbers, and these hold nan or infinity")
    return values


def _lower_end(hits: int, n: int) -> float:
    wilson = (hits + Z**2 / 2 - Z * math.sqrt(hits * (n - hits) / n + Z**2 / 4)) / (n + Z**2)
    return max(0.0, min(wilson, _FEW_HITS.get(hits, math.inf) / n))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: tabulated up to 4 degrees of freedom, then a series."""
    if freedom <= 4:
        return (12.7062, 4.3027, 3.1824, 2.7764)[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
