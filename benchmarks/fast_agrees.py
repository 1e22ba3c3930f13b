"""Compares many made-up games, compiled and plain: `python -m benchmarks.fast_agrees [GAMES]`.

The tests do the same for the first three seeds. Each game takes about five seconds to compile.
"""

import sys
import tempfile
from pathlib import Path

from tests.core.made_up_games import fuzz


def main() -> None:
    games, answered, tried = int(sys.argv[1]) if sys.argv[1:] else 100, 0, 0
    for seed in range(games):
        with tempfile.TemporaryDirectory() as folder:
            counts = fuzz(seed, Path(folder))
        answered, tried = answered + counts[0], tried + counts[1]
    print(f"{games} games, {tried} moves: {answered} equal answers, and errors for all the rest")


if __name__ == "__main__":
    main()
