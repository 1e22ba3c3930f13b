"""Time 20,000 MCTS simulations from the empty 15 x 15 board, ours and OpenSpiel's C++ in turn."""

import statistics
import time

import numpy as np
import pyspiel

from benchmarks.spiel import mcts_bot
from mcsim import Gomoku
from mcsim.search.agents import UCT

SIMS, ROUNDS = 20_000, 7


def main() -> None:
    game, ours, start = pyspiel.load_game("gomoku"), UCT(SIMS), Gomoku.start()
    ours.warm_up(start)
    ratios = []
    for seed in range(ROUNDS):
        theirs = mcts_bot(game, SIMS, seed)
        began = time.process_time()
        ours(start, np.random.default_rng(seed))
        between = time.process_time()
        theirs.step(game.new_initial_state())
        we, they = between - began, time.process_time() - between
        ratios.append(they / we)
        print(
            f"ours {SIMS / we:,.0f} a second, OpenSpiel {SIMS / they:,.0f}: {they / we:.1f} times"
        )
    print(f"median {statistics.median(ratios):.1f}, from {min(ratios):.1f} to {max(ratios):.1f}")


if __name__ == "__main__":
    main()
