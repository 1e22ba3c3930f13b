"""Train AlphaZero on games in plain Python, with default settings, and play it against tree search.

Each network gets so many seconds of processor time, the survey of its game included. Both players
then get 100 simulations a move. Only for that match is the game marked `@fast`, which changes no
search and saves hours.
"""

import argparse
import time
from pathlib import Path
from typing import Any

from mcsim import fast, match
from mcsim.core.owngame import game_named
from mcsim.zero.agent import Zero
from mcsim.zero.network import Network
from mcsim.zero.training import Trainer

GAMES = sorted(str(path) for path in Path(__file__).with_name("games").glob("[a-z]*.py"))
SIMS = 100


def trained(start: Any, seconds: float, seed: int) -> Network:
    """The network after `seconds` of processor time, so that other work changes little."""
    deadline = time.process_time() + seconds
    trainer = Trainer(start, seed=seed)
    while (left := deadline - time.process_time()) > 0:
        trainer.run(seconds=left, progress=False)
    return trainer.network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=GAMES, help="default: those in games/")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--games", type=int, default=100, help="in each match")
    options = parser.parse_args()
    for file in options.files:
        start: Any = game_named(file)
        networks = {seed: trained(start, options.seconds, seed) for seed in options.seeds}
        fast(type(start))
        for seed, network in networks.items():
            ours, rival = Zero(SIMS, network), f"uct:sims={SIMS}"
            got = match(start, ours, rival, options.games, seed, progress=False)
            print(
                f"{network.sight.game}, seed {seed}, {network.games:,} games: "
                f"{got.wins}-{got.draws}-{got.losses}, {got.score}",
                flush=True,
            )


if __name__ == "__main__":
    main()
