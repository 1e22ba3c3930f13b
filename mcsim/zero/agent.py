"""The agent `zero`, and the two things that a network can do: judge a position, and search it."""

import functools
import math
import os
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from mcsim.core.arguments import generator, positive, whole
from mcsim.core.game import CHANCE, Decision, Game, Rng, searchable, unwrapped
from mcsim.core.slices import in_slices
from mcsim.search.agents import Searcher, any_best
from mcsim.zero import expectimax
from mcsim.zero.files import HOW_TO_TRAIN, load_network, shipped_for
from mcsim.zero.network import Network
from mcsim.zero.puct import (
    MOST_SIMS,
    ROOT,
    UNPROVEN,
    Tree,
    average,
    new_tree,
    rank,
    seen_by,
    simulate,
)

C, USUAL_SIMS = 0.7, 400


class Found(NamedTuple):
    """The visits that a search gave to each move that it tried, and the mover's average there."""

    visits: dict[int, int]
    averages: dict[int, float]


def opinion(network: Network, state: Any) -> tuple[dict[int, float], float]:
    """The network's prior for each legal move, and the score that it expects for the mover.

    A network for dice has no priors. It gives all the weight to the move with the best afterstate.
    """
    tree = _search(network, state, 0, C, math.inf, False, np.random.default_rng(0))
    priors = dict.fromkeys(_children(tree).values(), 0.0)
    if network.sight.dice:
        priors[int(tree.move[expectimax.best_child(tree, ROOT)])] = 1.0
    else:
        for child, move in _children(tree).items():
            priors[move] += float(tree.prior[child])
    return priors, _average(tree, ROOT)


def puct(
    network: Network, state: Any, sims: int, rng: Rng, c: float = C, seconds: float = math.inf
) -> Found:
    """Search `state` with `sims` simulations, or as many as fit into `seconds`, and no proofs."""
    sims, c = whole(sims, "sims", 1, MOST_SIMS), positive(c, "c")
    tree = _search(network, state, sims, c, seconds, False, generator(rng))
    tried = _tried(tree)
    return Found(
        {move: int(tree.visits[child]) for move, child in tried.items()},
        {move: _average(tree, child) for move, child in tried.items()},
    )


def _search(
    network: Network, state: Any, sims: int, c: float, seconds: float, prove: bool, rng: Rng
) -> Tree:
    root, state = searchable(state), unwrapped(state)
    if state.is_over() or state.player() == CHANCE:
        raise ValueError("a network needs a position in which a player has a move to make")
    if not network.knows(state):
        raise ValueError(
            f"this network has learned {network.sight.game}, not {type(state).__name__}. "
            + HOW_TO_TRAIN
        )
    search = expectimax.simulate if network.sight.dice else simulate
    run = network.compiled(search, state)
    is_plain = run is search
    tree, judge = new_tree(sims + 1, is_plain), network.judge(state, is_plain)
    run(root, tree, judge, 1, c, prove, rng)  # This visits the root, and compiles off the clock.
    for total in accumulate(in_slices(sims, seconds, is_plain)):
        if not run(root, tree, judge, total if network.sight.dice else total + 1, c, prove, rng):
            break
    return tree


def _children(tree: Tree) -> dict[int, int]:
    """The move of each child of the root."""
    return {child: int(tree.move[child]) for child in range(tree.first[ROOT], tree.last[ROOT])}


def _tried(tree: Tree) -> dict[int, int]:
    """The child for each move that has been tried at the root."""
    children = _children(tree).items()
    return dict(sorted((move, child) for child, move in children if tree.visits[child]))


def _average(tree: Tree, node: int) -> float:
    """As the player at the root sees it. Only a proven score is exactly 0 or 1."""
    score = float(seen_by(tree.mover[ROOT], average(tree, node)))
    return min(max(score, 1e-9), 1 - 1e-9) if tree.proven[node] == UNPROVEN else score


@dataclass(frozen=True)
class Zero(Searcher):
    """AlphaZero's search: the move most visited in `sims` simulations, or in `seconds`.

    Given both, it stops at whichever comes first; given neither, after 400 simulations. `weights`
    is a Network, the path of a file, or None for the shipped network of gomoku or Connect Four.
    Unless `prove` is 0, wins, draws and losses that the tree has proved count before its averages.
    In a game with dice it searches by expectimax, and judges every move however few `sims` are.
    """

    sims: int | None = None
    weights: Network | str | None = None
    seconds: float | None = None
    c: float = C
    prove: int = 1

    worth: ClassVar[int] = 20  # A review trusts an estimate as it would a score in so many games.

    def __post_init__(self) -> None:
        if self.seconds is not None:
            positive(self.seconds, "seconds")
        elif self.sims is None:
            object.__setattr__(self, "sims", USUAL_SIMS)  # The class is frozen.
        if self.sims is not None:
            whole(self.sims, "sims", 1, MOST_SIMS)
        positive(self.c, "c")
        if self.prove not in (0, 1):
            raise ValueError(f"prove must be 0 or 1, not {self.prove!r}")
        # Read now: a bad file is reported at once, and other processes need not find the file.
        _ = self._network

    @functools.cached_property
    def _network(self) -> Network | None:
        if isinstance(self.weights, str | os.PathLike):
            return load_network(self.weights)
        if not isinstance(self.weights, Network | None):
            raise ValueError(
                f"weights must be a Network or the path of a file, not {self.weights!r}"
            )
        return self.weights

    @property
    def label(self) -> str:
        """The text from which `agent` makes this player again, unless it holds its own network."""
        if isinstance(self.weights, Network):
            return f"zero after {self.weights.games:,} games"
        return super().label

    def for_seconds(self, seconds: float) -> Self:
        """The same player, with only the clock as its budget."""
        return replace(self, sims=None, weights=self._network, seconds=seconds)

    def _search(self, state: Game, rng: Rng) -> Decision:
        network = self._network or shipped_for(unwrapped(state))
        sims, prove = self.sims or MOST_SIMS, bool(self.prove)
        tree = _search(network, state, sims, float(self.c), self.seconds or math.inf, prove, rng)
        tried = _tried(tree)
        ranks = {move: rank(tree, ROOT, child, prove) for move, child in tried.items()}
        averages = {move: _average(tree, child) for move, child in tried.items()}
        return Decision(any_best(averages if network.sight.dice else ranks, rng), averages)

    def _rehearse(self, state: Game, rng: Rng) -> None:
        opinion(self._network or shipped_for(unwrapped(state)), state)
