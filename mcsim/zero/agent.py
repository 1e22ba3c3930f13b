"""The agent `zero`, and the two things that a network can do: judge a position, and search it."""

import math
import os
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mcsim.core.arguments import generator, positive, whole
from mcsim.core.game import CHANCE, Decision, Game, Rng, searchable, unwrapped
from mcsim.core.slices import in_slices
from mcsim.search.agents import Searcher, any_best
from mcsim.zero.files import load_network, shipped_network
from mcsim.zero.grid import shape_of
from mcsim.zero.judges import board_of, judge_for
from mcsim.zero.network import Network
from mcsim.zero.puct import MOST_SIMS, ROOT, Tree, new_tree, simulate

C = 0.7


class Found(NamedTuple):
    """The visits that a search gave to each move that it tried, and the mover's average there."""

    visits: dict[int, int]
    averages: dict[int, float]


def opinion(network: Network, state: Any) -> tuple[dict[int, float], float]:
    """The network's prior for each legal move, and the score that it expects for the mover."""
    tree = _grown(network, state, 0, C, math.inf, np.random.default_rng(0))
    edges = tree.edges[: tree.nodes[ROOT]["last"]]
    priors = dict(zip(edges["move"].tolist(), edges["prior"].tolist(), strict=True))
    return priors, float(tree.nodes[ROOT]["total"])


def puct(
    network: Network, state: Any, sims: int, rng: Rng, c: float = C, seconds: float = math.inf
) -> Found:
    """Search `state` with `sims` simulations, or with as many as fit into `seconds`."""
    sims, c = whole(sims, "sims", 1, MOST_SIMS), positive(c, "c")
    tree = _grown(network, state, sims, c, seconds, generator(rng))
    nodes = tree.nodes[: tree.used[0]]
    children = sorted(nodes[nodes["parent"] == ROOT][["move", "visits", "total"]].tolist())
    return Found(
        {move: visits for move, visits, _ in children if visits},
        {move: total / visits for move, visits, total in children if visits},
    )


def _grown(network: Network, state: Any, sims: int, c: float, seconds: float, rng: Rng) -> Tree:
    root, state = searchable(state), unwrapped(state)
    if state.is_over() or state.player() == CHANCE:
        raise ValueError("a network needs a position in which a player has a move to make")
    if network.sight.game not in [kind.__name__ for kind in type(state).__mro__]:
        raise ValueError(
            f"this network has learned {network.sight.game}, not {type(state).__name__}. Train one "
            "with `mcsim train GAME --zero` or a Trainer, and give it as zero:weights=FILE"
        )
    run, judge = judge_for(simulate, network, state)
    tree = new_tree(board_of(network.sight, state, shape_of(state)), sims)
    run(root, tree, judge, 1, c, rng)  # This makes the root, and compiles before the clock starts.
    for more in in_slices(sims, seconds, is_plain=run is simulate):
        if not run(root, tree, judge, more, c, rng):
            break
    return tree


@dataclass(frozen=True)
class Zero(Searcher):
    """AlphaZero's search: the move most visited in `sims` simulations, or in `seconds`.

    Given both, it stops at whichever comes first; given neither, after 400 simulations. `weights`
    is a Network, the path of a file, or None for the shipped network, which plays gomoku.
    """

    sims: int | None = None
    weights: Network | str | None = None
    seconds: float | None = None
    c: float = C

    def __post_init__(self) -> None:
        if self.seconds is not None:
            positive(self.seconds, "seconds")
        elif self.sims is None:
            object.__setattr__(self, "sims", 400)
        if self.sims is not None:
            whole(self.sims, "sims", 1, MOST_SIMS)
        positive(self.c, "c")
        network = shipped_network() if self.weights is None else self.weights
        if isinstance(network, str | os.PathLike):
            # Read now: a bad file is reported at once, and other processes need not find the file.
            network = load_network(network)
        if not isinstance(network, Network):
            raise ValueError(f"weights must be a Network or the path of a file, not {network!r}")
        object.__setattr__(self, "_network", network)

    @property
    def label(self) -> str:
        """The text from which `agent` makes this player again, unless it holds its own network."""
        if isinstance(self.weights, Network):
            return f"zero after {self.weights.games:,} games"
        return super().label

    def _search(self, state: Game, rng: Rng) -> Decision:
        sims, seconds = self.sims or MOST_SIMS, self.seconds or math.inf
        visits, averages = puct(vars(self)["_network"], state, sims, rng, self.c, seconds)
        ranks = {move: (visits[move], averages[move]) for move in visits}
        return Decision(any_best(ranks, rng), averages)

    def _rehearse(self, state: Game, rng: Rng) -> None:
        opinion(vars(self)["_network"], state)
