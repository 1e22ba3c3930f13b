"""How many of Pascal Pons's test positions does `solve` solve, and is it ever wrong?

`python -m benchmarks.connect4_solve POSITIONS.csv`. The file has the columns `set`, `moves` (the
columns played, from 1) and `outcomes` (for each column W, D or L for the mover, or a dot if full).
"""

import argparse
import csv
import time
from collections import defaultdict

import numpy as np

from mcsim import Estimate, solve
from mcsim.connect4.rules import ConnectFour
from mcsim.search.exact import TooLargeError

SCORES = {"W": 1.0, "D": 0.5, "L": 0.0}
Known = tuple[ConnectFour, dict[int, float]]  # A position, and the mover's score after each move.


def read_sets(path: str) -> dict[str, list[Known]]:
    """The positions of each set in the file."""
    sets = defaultdict(list)
    with open(path, encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            state = ConnectFour()
            for name in row["moves"]:
                state = state.play(state.parse(name))
            scores = {move: SCORES[x] for move, x in enumerate(row["outcomes"]) if x in SCORES}
            sets[row["set"]].append((state, scores))
    return sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions")
    parser.add_argument("--each", type=int, default=25, help="positions drawn from each set")
    parser.add_argument("--sets", nargs="*", help="default: all")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("| Set | Solved | Share | Wrong | Processor seconds each |\n|:--|--:|:--|--:|--:|")
    for name, known in read_sets(options.positions).items():
        if options.sets and name not in options.sets:
            continue
        rng, solved, wrong, began = np.random.default_rng(options.seed), 0, 0, time.process_time()
        for index in rng.choice(len(known), options.each, replace=False):
            state, scores = known[index]
            try:
                value = solve(state)
            except TooLargeError:
                continue
            solved += 1
            wrong += abs(state.player() - value) != max(scores.values())
        share = Estimate.proportion(solved, options.each)
        each = (time.process_time() - began) / options.each
        print(f"| `{name}` | {solved} | {share} | {wrong} | {each:.2f} |", flush=True)


if __name__ == "__main__":
    main()
