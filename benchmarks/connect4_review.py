"""Are the mistakes that a review names real? `python -m benchmarks.connect4_review POSITIONS.csv`.

The file is as for `connect4_solve`. In each position drawn, a weak player makes one move, and that
move is reviewed. A real mistake worsens the result of best play. A named one is false unless the
move that the review calls better has a better result than the one played. The searches are given
the processor's clock in place of the wall's, so other work does not matter.
"""

import argparse
import time

import numpy as np

from benchmarks.connect4_solve import read_sets
from mcsim import Estimate, agent, review
from mcsim.arena.review import USUAL_SECONDS
from mcsim.connect4.rules import ConnectFour
from mcsim.core.record import Record


class PlainConnectFour(ConnectFour):
    """The same rules. A subclass of a `@fast` class runs as plain Python."""


def share(hits: int, count: int) -> str:
    """So many of so many, with the interval."""
    return f"{hits}: {Estimate.proportion(hits, count)}" if count else "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions")
    parser.add_argument("--each", type=int, default=150, help="positions drawn from each set")
    parser.add_argument("--plain", action="store_true", help="do not compile the game")
    parser.add_argument("--player", default="uct:sims=20")
    parser.add_argument("--seconds", type=float, default=USUAL_SECONDS)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    time.perf_counter = time.process_time
    rng, player, cases = np.random.default_rng(options.seed), agent(options.player), []
    for known in read_sets(options.positions).values():
        for index in rng.choice(len(known), options.each, replace=False):
            state, scores = known[index]
            cases.append((state, scores, player(state, rng)))
    kind = PlainConnectFour if options.plain else ConnectFour
    named = false = real = found = 0
    for state, scores, move in cases:
        record = Record.replay(kind(*state), [state.name(move)])
        real += scores[move] < max(scores.values())
        for mistake in review(record, options.seconds, progress=False).mistakes:
            is_true = scores[state.parse(mistake.better)] > scores[move]
            named, false, found = named + 1, false + (not is_true), found + is_true
    print("| Moves | Named mistakes that are false | Real mistakes found |\n|--:|:--|:--|")
    print(f"| {len(cases)} | {share(false, named)} | {share(found, real)} |")


if __name__ == "__main__":
    main()
