"""Measure the learning curves that chapter 5's training widget shows, and store them."""

import json

from mcsim.core.files import write_text
from mcsim.gomoku.view import yardstick

SEEDS = range(21, 29)


def main() -> None:
    rows = []
    for seed in SEEDS:
        scores = [round(score, 4) for score in yardstick.measure(seed)]
        rows.append(f'  "{seed}": {json.dumps(scores)}')
        print(rows[-1], flush=True)
    write_text(yardstick.STORED, "{\n" + ",\n".join(rows) + "\n}\n")
    for games, score in yardstick.stored_curve():
        print(f"after {games} games: {score}")


if __name__ == "__main__":
    main()
