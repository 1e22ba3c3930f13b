"""What `@fast` costs and gains, by processor time: `python -m benchmarks.fast`. It takes a minute.

Each game is compiled with an empty cache. Then it is searched compiled and plain, by turns.
The last line is the price of checked arithmetic: Connect Four against itself without the checks.
"""

import os
import statistics
import sys
import tempfile
import time
from typing import Any
from unittest import mock

import numpy as np

from mcsim.connect4.rules import ConnectFour
from mcsim.core import jit
from mcsim.search.mcts import Tree
from tests.core.learners_games import Hex, Kalah, Othello

ROUNDS = 9


def seconds(state: Any, sims: int) -> float:
    """The time of one simulation of tree search."""
    tree, began = Tree(state), time.process_time()
    tree.grow(sims, np.random.default_rng(0))
    return (time.process_time() - began) / sims


def plain_seconds(state: Any, sims: int) -> float:
    with mock.patch.object(jit, "compiled", lambda search, _: search):
        return seconds(state, sims)


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def unchecked_connect_four() -> Any:
    """Connect Four under another name, compiled with no test for any error."""
    game: Any = type("Unchecked", (ConnectFour.__bases__[0],), {})
    for name, member in vars(ConnectFour).items():
        if name not in ("__dict__", "__doc__"):
            setattr(game, name, member)
    with mock.patch("mcsim.core.jit.python.checked.Code.fail_if"):
        seconds(game(), 1)
    return game()


def main() -> None:
    games = {ConnectFour: 100, Kalah: 100, Hex: 20, Othello: 15}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MCSIM_CACHE_DIR"] = folder
        for game, sims in games.items():
            if sys.argv[1:] and game.__name__ not in sys.argv:
                continue
            start, compiling = game(), seconds(game(), 1)
            gains = [plain_seconds(start, sims) / seconds(start, 20 * sims) for _ in range(ROUNDS)]
            print(
                f"{game.__name__}: compiles in {compiling:.1f} s, gain {spread(gains)}", flush=True
            )
        other = unchecked_connect_four()
        kept = [seconds(other, 50_000) / seconds(ConnectFour(), 50_000) for _ in range(2 * ROUNDS)]
        print(f"Connect Four keeps {spread(kept)} of its speed without checks")


if __name__ == "__main__":
    main()
