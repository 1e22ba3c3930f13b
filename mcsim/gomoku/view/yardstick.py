"""How training is measured: by games against simple weights that were set by hand.

One run is too noisy to show a trend, and many take minutes. So the scores of several runs are
stored beside this file. `python -m benchmarks.gomoku_curves` measures them again.
"""

import json
from pathlib import Path

from mcsim.arena.matches import run_match
from mcsim.core.estimate import Estimate
from mcsim.gomoku.features import SCALES
from mcsim.gomoku.learning import REFINED
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.rules import Gomoku
from mcsim.gomoku.training import Trainer
from mcsim.gomoku.weights import Weights

SIMPLE = Weights(tuple(([1] * 7 + [-1] * 7 + [0, 0]) / SCALES))
STORED = Path(__file__).with_name("curves.json")
CHECKPOINTS = (5, 15, 30, 60, 120, 240)
TEST_GAMES = 12


def against_simple(weights: Weights, games: int, seed: int) -> float:
    """The score of `weights` against SIMPLE. Neither side has reflexes, so the weights decide."""
    first, second = (Linear(each, variety=0, reflexes=0) for each in (weights, SIMPLE))
    result = run_match([Gomoku.start()], (first, second), games, seed, progress=False, openings=2)
    return result.score.value


def measure(seed: int, checkpoints: tuple[int, ...] = CHECKPOINTS) -> list[float]:
    """Train from zero with the refined recipe, and return the score at each checkpoint."""
    trainer, scores = Trainer(REFINED, seed), []
    for games in checkpoints:
        weights = trainer.run(games - trainer.games)
        scores.append(against_simple(weights, TEST_GAMES, 10_000 * seed + games))
    return scores


def stored_runs() -> dict[int, list[float]]:
    """What `measure` returned for each stored seed."""
    return {int(seed): scores for seed, scores in json.loads(STORED.read_bytes()).items()}


def stored_curve() -> list[tuple[int, Estimate]]:
    """The mean score of the stored runs at each checkpoint. The run is the sample."""
    columns = zip(*stored_runs().values(), strict=True)
    return list(zip(CHECKPOINTS, map(Estimate.mean, columns), strict=True))
