"""The settings of training, and the rule by which slopes change weights."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, get_type_hints

import numpy as np

from mcsim.core.arguments import positive, probability, whole
from mcsim.zero.examples import TINY, Array

WARM_UP_STEPS, STEADY_STEPS = 200, 2000
MOST_EXAMPLES = 1_000_000
# These hold unless the architecture says otherwise.
USUAL = {"noise": 0.25, "result": 0.5, "td_lambda": 0.0, "window": 0.5}


@dataclass(frozen=True)
class Method:
    """How to learn. Change a field to see what that part is for.

    A field that is None gets the value that suits the network, from its architecture's `usual`.
    """

    sims: int | None = None  # For each move of self-play.
    c: float = 0.7  # The weight of the priors in PUCT.
    noise: float | None = None  # The random share of the root's priors; with dice, of the moves.
    opening: float | None = None  # A game begins with random moves, for up to this share of it.
    sampled: int = 4  # This many moves are then drawn by their visits; later ones are the best.
    result: float | None = None  # The result's share in the value's target. Searches give the rest.
    td_lambda: float | None = None  # With dice, the lambda of TD(lambda) falls from 1 to this.
    rate: float | None = None  # The highest learning rate.
    reuse: float | None = None  # How often each example is learned from, on average.
    batch: int | None = None  # The examples in one step.
    memory: int | None = None  # The most examples that are kept. None keeps 40 MB of them.
    round: int = 16  # The games between two spells of learning. It grows to 8 times this.
    decay: float = 0.03  # Weight decay: each step shrinks the weights by this share of the rate.
    prove: bool = False  # Whether self-play passes proven wins and losses up its tree.
    window: float | None = None  # Only the latest examples are learned from: this share of all.

    def __post_init__(self) -> None:
        limits = {"sims": 10_000, "batch": 10_000, "memory": MOST_EXAMPLES, "round": None}
        for name, value in self._given().items():
            if name in limits:
                whole(value, name, 1, limits[name])
            if name in ("c", "rate", "reuse"):
                positive(value, name)
            if name in ("noise", "opening", "result", "td_lambda", "rate", "decay", "window"):
                probability(value, name)
        whole(self.sampled, "sampled", 0)

    def settings(self, usual: Mapping[str, float]) -> "Settings":
        """These fields, with the `usual` values in place of None."""
        chosen, kinds = {**USUAL, **usual, **self._given()}, get_type_hints(Settings)
        return Settings(*(kind(chosen[name]) for name, kind in kinds.items()))

    def _given(self) -> dict[str, Any]:
        """Every field but those that are left to the architecture."""
        items = vars(self).items()
        return {k: v for k, v in items if v is not None or getattr(Method, k) is not None}


class Settings(NamedTuple):
    """A `Method` with nothing left open, in a form that compiled code can take."""

    sims: int
    c: float
    noise: float
    opening: float
    sampled: int
    result: float
    td_lambda: float
    rate: float
    reuse: float
    batch: int
    memory: int
    round: int
    decay: float
    prove: bool
    window: float


class Adam(NamedTuple):
    """Gradient descent in which a weight moves by its recent slope over its slope's usual size."""

    numbers: Array  # All the weights in one row.
    momentum: Array  # Running averages of their slopes,
    spread: Array  # of the squares of those,
    smoothed: Array  # and of the weights themselves, which play better for it.
    steps: Array

    @classmethod
    def start(cls, numbers: Array) -> Self:
        """Before the first step."""
        return cls(numbers, 0 * numbers, 0 * numbers, numbers.copy(), np.array(0, np.int64))

    def after(self, slopes: tuple[Array, ...], rate: float, decay: float) -> Self:
        """After one more step. The rate climbs to `rate` at first, and then slowly falls."""
        # Without TINY, an unused weight's averages would become so small as to be slow.
        slope, steps = np.concatenate(slopes, axis=None) + TINY, int(self.steps) + 1
        rate *= min(steps / WARM_UP_STEPS, 1) / math.sqrt(1 + steps / STEADY_STEPS)
        momentum = 0.9 * self.momentum + 0.1 * slope
        spread = 0.99 * self.spread + 0.01 * slope**2
        numbers = self.numbers * (1 - rate * decay) - rate * momentum / (np.sqrt(spread) + 1e-8)
        smoothed = self.smoothed + max(4 / (4 + steps), 0.005) * (numbers - self.smoothed)
        return type(self)(numbers, momentum, spread, smoothed, np.array(steps, np.int64))
