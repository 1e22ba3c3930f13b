"""The strongest EinStein player: expectimax, a few turns deep, on the learned network."""

import math
import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mcsim.core import jit
from mcsim.core.arguments import positive
from mcsim.core.bits import members
from mcsim.core.game import Decision, Rng
from mcsim.core.slices import checkpoint
from mcsim.einstein.army import advance, all_moves, living
from mcsim.einstein.network import HIDDEN, Weights, load_weights, shipped_weights, win_chance
from mcsim.einstein.rules import Einstein
from mcsim.search.agents import Searcher, any_best

USUAL_LEAVES = 70_000  # Without a time, the search stops before a depth would need more.
MOST_LEAVES = 3_000_000  # With one, this keeps each compiled call short enough to call off.
DEEPEST = 40


def look_ahead(
    state: Einstein, depth: int, weights: Weights, hidden: Weights, leaves: NDArray[np.int64]
) -> float:
    """The chance of the side about to roll, after `depth` more turns of best play."""
    mine, theirs = (state.blue, state.red) if state.turn else (state.red, state.blue)
    # A piece's moves are the same whichever face names it, so each is searched only once.
    # `total` takes a piece's best for its own face, and the better of two for the faces between.
    total, before, previous = 0.0, 0.0, -1
    for place in members(living(mine)):
        best = 0.0
        for move in members(all_moves(mine) & 0xFF << 8 * place):
            moved, left, won = advance(mine, theirs, move)
            if won:
                best = 1.0
            elif depth == 1:
                leaves[0] += 1
                best = max(best, 1 - win_chance(weights, hidden, left, moved))
            else:
                child = Einstein(left, moved, 0, 0, state.winner)
                best = max(best, 1 - look_ahead(child, depth - 1, weights, hidden, leaves))
            if best == 1:
                break
        total += best + (place - previous - 1) * max(best, before)
        before, previous = best, place
    return (total + (5 - previous) * before) / 6


@dataclass(frozen=True)
class Expert(Searcher):
    """Searches deeper and deeper until its `seconds`, or with none its usual effort, run out.

    `weights` is the path of a file from `mcsim train einstein`, in place of the shipped ones.
    """

    seconds: float | None = None
    weights: str | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None:
            positive(self.seconds, "seconds")
        network = shipped_weights() if self.weights is None else load_weights(self.weights)
        object.__setattr__(self, "_network", network)

    def _search(self, state: Einstein, rng: Rng) -> Decision:
        run, hidden = jit.compiled(look_ahead, state), np.empty(HIDDEN, np.float32)
        network: Weights = vars(self)["_network"]
        children = {move: state.after(move) for move in state.legal_moves()}
        scores = {move: 1.0 for move, child in children.items() if child.is_over()}
        wins, last_leaves = dict(scores), len(children)
        deadline = time.perf_counter() + (self.seconds or math.inf)
        for depth in range(1, DEEPEST):
            began, leaves = time.perf_counter(), np.zeros(1, np.int64)
            for move in children.keys() - wins.keys():
                checkpoint()
                scores[move] = 1 - run(children[move], depth, network, hidden, leaves)
            growth, last_leaves = leaves[0] / last_leaves, leaves[0]
            now, most = time.perf_counter(), MOST_LEAVES if self.seconds else USUAL_LEAVES
            # With no leaves left, every line has been played out and the scores are exact.
            if not 0 < leaves[0] * growth <= most or now + 1.5 * growth * (now - began) > deadline:
                break
        return Decision(any_best(wins or scores, rng), dict(sorted(scores.items())))

    def _rehearse(self, state: Einstein, rng: Rng) -> None:
        hidden, leaves = np.empty(HIDDEN, np.float32), np.zeros(1, np.int64)
        jit.compiled(look_ahead, state)(state, 1, vars(self)["_network"], hidden, leaves)
