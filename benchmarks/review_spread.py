"""Do two reviews of one game agree? `python -m benchmarks.review_spread`.

Gomoku has no exact values, so each game is reviewed twice, the second time for longer. The second
review's chances should lie in the first one's ranges, and it should see a loss in each move that
the first calls a mistake. The searches are given the processor's clock in place of the wall's.
"""

import argparse
import time

from benchmarks.connect4_review import share
from mcsim import match, review
from mcsim.arena.judging import LEAST_MISTAKE, USUAL_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--longer", type=float, default=3, help="times as long")
    options = parser.parse_args()
    time.perf_counter = time.process_time
    ranges = inside = named = upheld = 0
    for record in match("gomoku", "linear", "deep:depth=2", options.games, 1).records:
        short, long = (
            review(record, USUAL_SECONDS * x, progress=False) for x in (1, options.longer)
        )
        for (low, high), chance in zip(short.ranges, long.chances, strict=True):
            ranges, inside = ranges + (low < high), inside + (low < high and low <= chance <= high)
        losses = {each.number for each in long.losses() if each.lost >= LEAST_MISTAKE}
        named += len(short.mistakes)
        upheld += sum(each.number in losses for each in short.mistakes)
        print(f"in range {inside} of {ranges}; mistakes upheld {share(upheld, named)}", flush=True)


if __name__ == "__main__":
    main()
