"""Does chapter 5's learner beat weights that were set by hand, on a 9 x 9 board?

Each seed trains the lesson's self-play loop once, and the result plays a match against each
baseline. Training runs differ, so the seed is the sample behind the interval.
"""

import argparse
import functools

import numpy as np

from mcsim import Estimate, Gomoku, match
from mcsim.core.game import Agent
from mcsim.gomoku.exercises.learner import learn
from mcsim.gomoku.exercises.playing import choose, self_play
from mcsim.gomoku.features import SCALES, Vector, features

START = Gomoku.start(size=9)
MINE = np.array([1, 2, 3, 4, 8, 16, 4])
BASELINES = {
    "simple": np.array([1] * 7 + [-1] * 7 + [0, 0]),
    "careful": np.r_[MINE, -MINE / 2, 1, 0],
}


def scaled(state: Gomoku) -> Vector:
    return features(state) / SCALES


def player_with(w: Vector) -> Agent:
    return lambda state, rng: choose(state, w, scaled, rng, explore=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--first-seed", type=int, default=2, help="the lesson's own seed is 1")
    parser.add_argument("--rate", type=float, default=0.06)
    parser.add_argument("--training-games", type=int, nargs="+", default=[50])
    parser.add_argument("--games", type=int, default=10, help="in each match")
    parser.add_argument("--baselines", nargs="+", choices=BASELINES, default=list(BASELINES))
    options = parser.parse_args()
    rule = functools.partial(learn, rate=options.rate)
    scores: dict[tuple[int, str], list[float]] = {}
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        rng = np.random.default_rng(seed)
        history = self_play(START, scaled, choose, rule, max(options.training_games), rng)
        for games in options.training_games:
            for name in options.baselines:
                players = player_with(history[games - 1]), player_with(BASELINES[name])
                result = match(START, *players, options.games, seed, progress=False, openings=2)
                scores.setdefault((games, name), []).append(result.score.value)
    for (games, name), each in scores.items():
        print(f"after {games} games, against the {name} weights: {Estimate.mean(each)}", each)


if __name__ == "__main__":
    main()
