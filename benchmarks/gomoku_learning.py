"""Train `linear` from zero weights on several seeds, and play each result against two rivals.

The rivals are `uct:sims=10000` and plain LMS, which is given the same seed and the same allowance.
"""

import argparse
import time

from mcsim import agent, match
from mcsim.core.game import Agent
from mcsim.gomoku.learning import PLAIN, REFINED
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.training import Trainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13, 14, 15])
    parser.add_argument("--training-games", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=30, help="the most for one training")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    options = parser.parse_args()
    Trainer().run(1)  # Compiling is not training.
    for seed in options.seeds:
        trainer, plain, began = Trainer(REFINED, seed), Trainer(PLAIN, seed), time.perf_counter()
        trainer.run(options.training_games, options.seconds)
        print(f"seed {seed}: {trainer.games} games in {time.perf_counter() - began:.1f} s")
        plain.run(options.training_games, options.seconds)
        fate = "diverged in game" if plain.diverged else "stopped after game"
        rivals: dict[str, Agent] = {
            "uct:sims=10000": agent("uct:sims=10000"),
            f"plain LMS ({fate} {plain.games})": Linear(plain.weights),
        }
        for name, rival in rivals.items():
            result = match("gomoku", Linear(trainer.weights), rival, options.games, seed)
            print(f"  against {name}: {result.score}", flush=True)


if __name__ == "__main__":
    main()
