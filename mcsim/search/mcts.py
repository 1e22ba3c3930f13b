"""Monte Carlo tree search: select, expand, simulate, back up.

The tree is an array with one node for each simulation at most. A node keeps the score of its
`owner`, the player who moved into it, so whoever chooses among children takes the highest and
nothing changes sign. A roll of the die leaves the owner as it was.
"""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcsim.core import jit
from mcsim.core.arguments import generator, positive, probability, whole
from mcsim.core.game import CHANCE, Game, Rng, roll, searchable, unwrapped
from mcsim.core.roots import root_of_log
from mcsim.core.slices import in_slices
from mcsim.search.playouts import playout, random_index

Nodes = NDArray[Any]
Evaluator = Callable[[Any, Rng], float]
"""Player 0's likely score, from 0 to 1, in an unfinished position. `playout` is one."""

ROOT, NONE = 0, 2**32 - 1  # A link that cannot be negative is quicker to follow.
MOST_SIMS = 10_000_000  # Their nodes take 640 MB.
CACHE_HOLDS = 30_000  # Roughly how many nodes the processor can keep close at hand.
NODE = np.dtype(
    [
        ("move", np.int64),  # The move that leads here.
        ("visits", np.int64),
        ("total", np.float64),  # The owner's scores over those visits, added up.
        # The next two are stored because they are read far more often than they change.
        ("average", np.float64),  # total / visits
        ("exploration", np.float64),  # 1 / sqrt(visits), the node's part of the exploration bonus
        ("owner", np.int32),
        ("parent", np.uint32),
        ("child", np.uint32),  # The newest child; the others follow through "sibling".
        ("sibling", np.uint32),
        ("untried", np.uint32),  # Legal moves without a child yet; NONE until first counted.
        ("turn", np.uint32),  # Where in the list of legal moves the newest child's move stands.
    ]
)


@jit.helper
def select(nodes: Nodes, state: Game, c: float, rng: Rng) -> tuple[int, Game]:
    """Walk down from the root to a node that has an untried move or ends the game."""
    node = ROOT
    while nodes[node]["untried"] == 0:
        if state.player() == CHANCE:
            node = random_child(nodes, node, rng)
        else:
            node = highest_bound(nodes, node, c)
        state = state.after(int(nodes[node]["move"]))
    return node, state


@jit.helper
def highest_bound(nodes: Nodes, node: int, c: float) -> int:
    """The child with the highest upper confidence bound: its average plus an exploration bonus."""
    best, highest = NONE, -math.inf
    weight = c * root_of_log(nodes[node]["visits"])
    child = nodes[node]["child"]
    while child != NONE:
        bound = nodes[child]["average"] + weight * nodes[child]["exploration"]
        if bound > highest:
            best, highest = child, bound
        child = nodes[child]["sibling"]
    return best


@jit.helper
def random_child(nodes: Nodes, node: int, rng: Rng) -> int:
    """Any one of the children, all equally likely: a roll of the die."""
    count, child = 0, nodes[node]["child"]
    while child != NONE:
        count, child = count + 1, nodes[child]["sibling"]
    child = nodes[node]["child"]
    for _ in range(random_index(count, rng)):
        child = nodes[child]["sibling"]
    return child


@jit.helper
def expand(nodes: Nodes, node: int, new: int, state: Game, rng: Rng) -> Game:
    """Make `new` a child of `node`, for one of its untried moves; return the position there."""
    parent, child, moves = nodes[node], nodes[new], state.legal_moves()
    if parent["untried"] == NONE:
        # Going round from a random start needs no list of the moves that have been tried.
        parent["untried"], parent["turn"] = len(moves), random_index(len(moves), rng)
    parent["untried"] -= 1
    parent["turn"] = parent["turn"] + 1 if parent["turn"] + 1 < len(moves) else 0
    move = moves[parent["turn"]]
    child["move"], child["visits"], child["total"] = move, 0, 0.0
    child["owner"] = parent["owner"] if state.player() == CHANCE else state.player()
    child["parent"], child["sibling"] = node, parent["child"]
    child["child"], child["untried"], child["turn"] = NONE, NONE, 0
    parent["child"] = new
    return state.after(move)


@jit.helper
def back_up(nodes: Nodes, node: int, score: float) -> None:
    """Count a game in which player 0 got `score`, in `node` and all the nodes above it."""
    while node != NONE:
        here = nodes[node]
        here["visits"] += 1
        here["total"] += score if here["owner"] == 0 else 1 - score
        share = 1.0 / here["visits"]
        here["average"], here["exploration"] = here["total"] * share, math.sqrt(share)
        node = here["parent"]


@jit.helper
def leaf_score(state: Game, evaluate: Evaluator | None, rng: Rng) -> float:
    """Player 0's score from a leaf of the tree: by `evaluate`, or if there is none a playout."""
    if evaluate is None:
        return playout(state, rng)
    else:  # The compiler drops this branch, and can only do so if it is one.
        score = state.score(0) if state.is_over() else evaluate(unwrapped(state), rng)
        probability(score, "what evaluate returns")
        return score


def simulate(
    root: Game, nodes: Nodes, size: int, sims: int, c: float, evaluate: Evaluator | None, rng: Rng
) -> int:
    """Run `sims` simulations on a tree of `size` nodes, and return its new size."""
    for _ in range(sims):
        node, state = select(nodes, root, c, rng)
        if not state.is_over():
            state = expand(nodes, node, size, state, rng)
            node, size = size, size + 1
        back_up(nodes, node, leaf_score(state, evaluate, rng))
    return size


def _next_to_choose(state: Game) -> int:
    """The player who moves once the dice have been rolled."""
    if state.player() == CHANCE:
        dice = np.random.default_rng(0)  # One face again and again might lead to rolls for ever.
        while state.player() == CHANCE and not state.is_over():
            state = state.after(roll(state, dice))
    return state.player()


class Tree:
    """A search tree that can be grown further at any time.

    `c` is the weight of exploration. `evaluate(state, rng)` judges each new leaf in place of a
    random playout; the search then runs as plain Python.
    """

    def __init__(self, state: Game, c: float = 1.0, evaluate: Evaluator | None = None) -> None:
        self.state, self.c, self.evaluate = searchable(state), positive(c, "c"), evaluate
        # The root's score is the mover's. Before a roll, that is whoever the die is rolled for.
        owner = 1 if _next_to_choose(self.state) == 1 else 0
        self.nodes: Nodes = np.array([(-1, 0, 0, 0, 0, owner, NONE, NONE, NONE, NONE, 0)], NODE)
        self.size = 1

    def prepare(self, rng: Rng) -> None:
        """Compile the search, so that no clock need be running while that happens."""
        self._fastest()(self.state, self.nodes, self.size, 0, self.c, self.evaluate, rng)

    def _fastest(self) -> Callable[..., int]:
        return jit.compiled(simulate, self.state) if self.evaluate is None else simulate

    def grow(self, sims: int, rng: Rng, seconds: float = math.inf) -> None:
        """Run `sims` more simulations, or those that fit into `seconds`. It may renumber nodes."""
        sims, rng = (
            whole(sims, "sims", 1, MOST_SIMS if seconds == math.inf else None),
            generator(rng),
        )
        if seconds < math.inf:
            self.prepare(rng)
        run = self._fastest()
        deadline, moving = time.perf_counter() + seconds, 0.0
        for more in in_slices(min(sims, MOST_SIMS), seconds, is_plain=run is simulate):
            if self.size + more > len(self.nodes):
                began = time.perf_counter()
                if self.size > CACHE_HOLDS and began + 3 * moving > deadline:
                    return  # A large tree takes a while to move, longer each time, and it is late.
                self._make_room(self.size // 2 + more)
                moving = time.perf_counter() - began
            self.size = run(self.state, self.nodes, self.size, more, self.c, self.evaluate, rng)

    def _make_room(self, more: int) -> None:
        old, self.nodes = self.nodes[: self.size], np.zeros(self.size + more, NODE)
        if self.size < CACHE_HOLDS:
            self.nodes[: self.size] = old
            return
        # `highest_bound` reads siblings one after another, which is fastest if they are neighbours.
        order = np.append(ROOT, 1 + np.argsort(old["parent"][1:], kind="stable"))
        new = np.take(old, order, out=self.nodes[: self.size], mode="clip")
        renumbered = np.full(self.size + 1, NONE, np.uint32)
        renumbered[order] = np.arange(self.size)
        for link in ("parent", "child", "sibling"):
            new[link] = renumbered.take(new[link], mode="clip")  # NONE gets the last entry.

    def children(self, node: int = ROOT) -> dict[int, int]:
        """The child of `node` for each move that has been tried there."""
        found, child = {}, int(self.nodes[node]["child"])
        while child != NONE:
            found[int(self.nodes[child]["move"])] = child
            child = int(self.nodes[child]["sibling"])
        return dict(sorted(found.items()))

    def visits(self, node: int = ROOT) -> int:
        """How many simulations have passed through `node`."""
        return int(self.nodes[node]["visits"])

    def average(self, node: int = ROOT) -> float:
        """The average score of the node's owner in those simulations."""
        return float(self.nodes[node]["total"]) / self.visits(node)
