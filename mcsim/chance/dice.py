"""Sums of dice, thrown and exact."""

from collections import Counter
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from mcsim.core.arguments import generator, whole
from mcsim.core.game import Rng


def throw_sums(dice: int, throws: int, rng: Rng) -> NDArray[np.int64]:
    """The sum of `dice` dice in each of `throws` throws."""
    sums = np.zeros(whole(throws, "throws"), np.int64)
    for _ in range(whole(dice, "dice")):
        sums += generator(rng).integers(1, 7, size=throws)
    return sums


def sum_chances(dice: int) -> dict[int, Fraction]:
    """The exact probability of each sum of `dice` dice."""
    ways = Counter({0: 1})
    for _ in range(whole(dice, "dice")):
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + face: count for face in range(1, 7)})
    return {total: Fraction(ways[total], 6**dice) for total in sorted(ways)}
