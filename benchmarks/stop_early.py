"""How often does a match that stops early name a false winner, or miss the true score?

    python -m benchmarks.stop_early [MATCHES]

Each simulated match has at most 2,000 games, and is looked at after every pair. "usual" stops as
soon as the interval of an ordinary match leaves a half behind, for comparison.
"""

import sys

import numpy as np

from mcsim import Estimate
from mcsim.arena.betting import Bets, anytime_score

PAIRS = 1000
# The true score, the share of games that are drawn, and whether a pair's games always end alike.
CASES = [
    (0.5, 0.0, False),
    (0.5, 0.0, True),
    (0.5, 0.8, False),
    (0.55, 0.0, False),
    (0.6, 0.0, False),
    (0.75, 0.0, False),
]


def pair_scores(score: float, drawn: float, alike: bool, rng: np.random.Generator) -> list[float]:
    """The mean score in each of PAIRS pairs of games."""
    chances = [1 - score - drawn / 2, drawn, score - drawn / 2]
    return rng.choice([0, 0.5, 1], (PAIRS, 1 if alike else 2), p=chances).mean(axis=1).tolist()


def stop_early(scores: list[float]) -> Estimate:
    """The result of a match with `stop_early`, whose `n` counts pairs."""
    bets = Bets()
    for count, score in enumerate(scores, 1):
        bets.add(score)
        if bets.is_decided():
            return anytime_score(scores[:count])
    return anytime_score(scores)


def usual(scores: list[float]) -> bool:
    """Whether the ordinary interval ever leaves a half behind, looked at every 20 games."""
    return any(0.5 not in Estimate.mean_score(scores[:n]) for n in range(10, PAIRS + 1, 10))


def main() -> None:
    matches, rng = int(sys.argv[1]) if len(sys.argv) > 1 else 1000, np.random.default_rng(1)
    for score, drawn, alike in CASES:
        runs = [pair_scores(score, drawn, alike, rng) for _ in range(matches)]
        results = [stop_early(scores) for scores in runs]
        print(f"True score {score}, {drawn:.0%} draws{', pairs end alike' if alike else ''}")
        print("  names a winner:      ", Estimate.frequency([0.5 not in each for each in results]))
        print("  holds the true score:", Estimate.frequency([score in each for each in results]))
        print(f"  median games:         {2 * np.median([each.n for each in results]):,.0f}")
        if score == 0.5:
            print("  usual names a winner:", Estimate.frequency([usual(each) for each in runs]))


if __name__ == "__main__":
    main()
