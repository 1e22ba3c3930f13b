"""A row of slot machines, and the upper confidence bound for choosing among them."""

import math
from collections.abc import Sequence

from mcsim.core.arguments import probability
from mcsim.core.game import Rng


class Bandit:
    """Each arm pays 1 with its own hidden chance. `pulls` and `wins` count what has been seen."""

    def __init__(self, chances: Sequence[float]) -> None:
        if not 2 <= len(chances) <= 6:
            raise ValueError(f"a bandit has 2 to 6 arms, not {len(chances)}")
        for chance in chances:
            probability(chance, "an arm's chance")
        self.chances = list(chances)
        self.pulls, self.wins = [0] * len(chances), [0] * len(chances)

    def pull(self, arm: int, rng: Rng) -> bool:
        """Try one arm, and say whether it paid."""
        paid = rng.random() < self.chances[arm]
        self.pulls[arm] += 1
        self.wins[arm] += paid
        return paid

    def averages(self) -> list[float]:
        """What each arm has paid on average; 0 if it is untried."""
        return [wins / (pulls or 1) for wins, pulls in zip(self.wins, self.pulls, strict=True)]

    def bounds(self, c: float) -> list[float]:
        """Each arm's average plus its bonus, which is infinite if it is untried."""
        return [
            average + c * math.sqrt(math.log(sum(self.pulls)) / pulls) if pulls else math.inf
            for average, pulls in zip(self.averages(), self.pulls, strict=True)
        ]
