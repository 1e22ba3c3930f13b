"""The search for a game with dice: expectimax, on a tree that grows where it matters most.

In such a game two moves often differ by less than one roll's luck, so an average of a few sampled
rolls would rank them wrongly. Here a leaf gets all its children at once, and the network judges
each. A player's node is then worth its best child, and a roll's node the mean of its children.

The tree is that of `puct.py`. A node's visits count the positions judged at or below it.
"""

from typing import Any

from mcsim.core import jit
from mcsim.core.game import CHANCE, Game, Rng
from mcsim.zero.judge import advance, value_of
from mcsim.zero.puct import (
    NONE,
    ROOT,
    UNPROVEN,
    Tree,
    average,
    check_count,
    choose_child,
    proven_score,
    seen_by,
)


@jit.helper
def add_leaf(tree: Tree, node: int, state: Game, judge: Any) -> None:
    """Give `node` the network's value of `state`, or its score if the game is over."""
    tree.visits[node], tree.first[node], tree.last[node] = 1, NONE, NONE
    if state.is_over():
        tree.total[node] = tree.proven[node] = float(state.score(0))
    else:
        tree.total[node], tree.proven[node] = value_of(judge, state), UNPROVEN


@jit.helper
def expand(tree: Tree, node: int, state: Game, judge: Any) -> int:
    """Give a leaf its children, and return their number. A roll that is listed twice gets one."""
    moves, first, last = state.legal_moves(), tree.size[0], tree.size[0]
    for move in moves:
        if last == first or move != tree.move[last - 1]:
            tree.move[last], tree.parent[last], tree.prior[last] = move, node, 0
            add_leaf(tree, last, advance(judge, state, move, last, True), judge)
            last += 1
        tree.prior[last - 1] += 1 / len(moves)
    tree.mover[node], tree.first[node], tree.last[node] = state.player(), first, last
    tree.size[0] = last
    return last - first


@jit.helper
def choose_roll(tree: Tree, node: int) -> int:
    """The outcome that has had the fewest visits for its probability."""
    best = tree.first[node]
    for child in range(best + 1, tree.last[node]):
        if tree.prior[child] / tree.visits[child] > tree.prior[best] / tree.visits[best]:
            best = child
    return best


@jit.helper
def best_child(tree: Tree, node: int) -> int:
    """The child that is worth most to the player at `node`."""
    player, best = tree.mover[node], tree.first[node]
    for child in range(best + 1, tree.last[node]):
        if seen_by(player, average(tree, child)) > seen_by(player, average(tree, best)):
            best = child
    return best


@jit.helper
def expectimax(tree: Tree, node: int) -> float:
    """Player 0's value of a node, from the values of its children."""
    if tree.mover[node] != CHANCE:
        return average(tree, best_child(tree, node))
    total = weight = 0.0
    for child in range(tree.first[node], tree.last[node]):
        total += tree.prior[child] * average(tree, child)
        weight += tree.prior[child]
    return total / weight  # The probabilities are rounded, but a sure win must be exactly 1.


@jit.helper
def back_up(tree: Tree, node: int, visits: int, prove: bool) -> None:
    """Add `visits` to `node` and all the nodes above it, and work out their values again."""
    while node != NONE:
        is_open = tree.proven[node] == UNPROVEN
        value = expectimax(tree, node) if is_open else tree.proven[node]
        if prove and is_open and proven_score(tree, node) != UNPROVEN:
            tree.proven[node] = value
        tree.visits[node] += visits
        tree.total[node] = value * tree.visits[node]
        node = tree.parent[node]


@jit.subroutine
def grow(start: Game, tree: Tree, judge: Any, sims: int, c: float, prove: bool) -> bool:
    """Expand leaves while the root's visits stay within `sims`; the root's own moves always fit.

    Return False as soon as the root is proven or the tree is full.
    """
    if tree.visits[ROOT] == 0:
        check_count(len(start.legal_moves()))
        tree.parent[ROOT], tree.proven[ROOT] = NONE, UNPROVEN
        back_up(tree, ROOT, expand(tree, ROOT, start, judge), prove)
    while tree.visits[ROOT] < sims and tree.proven[ROOT] == UNPROVEN:
        node, state = ROOT, start
        while tree.first[node] != NONE and tree.proven[node] == UNPROVEN:
            is_roll = tree.mover[node] == CHANCE
            node = choose_roll(tree, node) if is_roll else choose_child(tree, node, c, prove)
            state = advance(judge, state, tree.move[node], node, False)
        visits = 1
        if tree.proven[node] == UNPROVEN:
            count = len(state.legal_moves())
            if tree.size[0] + count > len(tree.move):
                return False
            if tree.visits[ROOT] + count > sims:
                break
            visits = expand(tree, node, state, judge)
        back_up(tree, node, visits, prove)
    return tree.proven[ROOT] == UNPROVEN


def simulate(
    start: Game, tree: Tree, judge: Any, sims: int, c: float, prove: bool, rng: Rng
) -> bool:
    """`grow`, for Python to call as it does `puct.simulate`."""
    return grow(start, tree, judge, sims, c, prove)
