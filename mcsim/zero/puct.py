"""Tree search with a network: its policy steers the selection, and its value replaces the playout.

A node is a number, and the tree has an array for each thing that is known of a node. All scores in
it are player 0's.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from mcsim.core import jit
from mcsim.core.game import CHANCE, Game, Rng
from mcsim.zero.judge import AT_NODE, AT_ROOT, advance, copy_board, output_for, value_of

ROOT, NONE, UNPROVEN = 0, -1, -1.0
MOST_SIMS, MOST_NODES = 1_000_000, 16_000_000


class Tree(NamedTuple):
    """Room for a search. All but the first four arrays are filled in at a node's first visit."""

    move: Any  # The move that leads to the node,
    output: Any  # the network's output for that move,
    prior: Any  # and its probability.
    visits: Any
    total: Any  # The scores of those visits, added up.
    proven: Any  # The score under best play, or UNPROVEN.
    mover: Any  # Who is to move there.
    parent: Any
    first: Any  # Its children are the nodes from `first` up to `last`.
    last: Any
    size: Any  # One number: how many nodes are in use.


def new_tree(sims: int, is_plain: bool) -> Tree:
    """Room for so many simulations. What a search leaves untouched takes up no real memory."""
    nodes = min(100_000 + 1024 * sims, MOST_NODES)
    kinds = np.int64, np.int32, np.float32, np.int32, float, float, np.int8, *3 * [np.int32]
    arrays = [*(np.empty(nodes, kind) for kind in kinds), np.zeros(1, np.int64)]
    # Python reads single numbers from a memoryview several times as fast as from an array.
    tree = Tree(*(array.data if is_plain else array for array in arrays))
    clear(tree)
    return tree


@jit.helper
def clear(tree: Tree) -> None:
    """Leave only a root that has never been visited."""
    tree.size[0], tree.visits[ROOT] = 1, 0


@jit.helper
def seen_by(player: int, score: float) -> float:
    """Player 0's score as `player` sees it, and the other way round."""
    return score if player == 0 else 1 - score


@jit.helper
def average(tree: Tree, node: int) -> float:
    """The proven score of a visited node, or else the average of its visits."""
    proven = tree.proven[node]
    return tree.total[node] / tree.visits[node] if proven == UNPROVEN else proven


@jit.helper
def check_count(moves: int) -> None:
    """Refuse a position with so many moves that a tree might have no room for them."""
    if moves > 10_000:
        raise ValueError("zero takes at most 10,000 legal moves in a position")


@jit.helper
def expand(tree: Tree, node: int, state: Game, judge: Any, rng: Rng) -> float:
    """Give `node` a child for each move, with its prior, and return the network's value.

    The result is NaN if the tree is full.
    """
    moves, player, first = state.legal_moves(), state.player(), tree.size[0]
    last = first + len(moves)
    check_count(len(moves))
    if last > len(tree.move):
        return math.nan
    tree.mover[node], tree.first[node], tree.last[node], tree.size[0] = player, first, last, last
    for at, move in enumerate(moves):
        tree.move[first + at], tree.visits[first + at] = move, 0
    if player == CHANCE:
        for child in range(first, last):
            tree.prior[child] = rng.random()  # See `choose_roll`.
        return 0.5
    value, highest, total = value_of(judge, state), -math.inf, 0.0
    for child in range(first, last):
        tree.output[child] = output_for(judge, state, tree.move[child])
        highest = max(highest, judge.logits[tree.output[child]])
    for child in range(first, last):  # The softmax.
        tree.prior[child] = math.exp(np.float32(judge.logits[tree.output[child]] - highest))
        total += tree.prior[child]
    for child in range(first, last):
        tree.prior[child] *= 1 / total
    return seen_by(player, value)


@jit.helper
def choose_child(tree: Tree, node: int, c: float, prove: bool) -> int:
    """The child with the highest PUCT score. An untried move counts as the node's own average."""
    player, weight = tree.mover[node], c * math.sqrt(tree.visits[node])
    usual = seen_by(player, tree.total[node] / tree.visits[node])
    best, highest = NONE, -math.inf
    for child in range(tree.first[node], tree.last[node]):
        visits = tree.visits[child]
        if visits == 0:
            score = usual + weight * tree.prior[child]
        elif prove and tree.proven[child] == seen_by(player, 0.0):
            score = -1.0  # There is nothing more to learn about a proven loss.
        else:
            bonus = weight * tree.prior[child] / (1 + visits)
            score = seen_by(player, average(tree, child)) + bonus
        if score > highest:
            best, highest = child, score
    return best


@jit.helper
def choose_roll(tree: Tree, node: int) -> int:
    """The outcomes of chance take turns, in a random order. That is less noisy than rolling."""
    best = tree.first[node]
    for child in range(best + 1, tree.last[node]):
        if tree.visits[child] + tree.prior[child] < tree.visits[best] + tree.prior[best]:
            best = child
    return best


@jit.helper
def proven_score(tree: Tree, node: int) -> float:
    """A node is proven once one move is a proven win, or all its children are proven."""
    player, best, total, unproven = tree.mover[node], 0.0, 0.0, 0
    for child in range(tree.first[node], tree.last[node]):
        if tree.visits[child] == 0 or tree.proven[child] == UNPROVEN:
            unproven += 1
        else:
            best, total = max(best, seen_by(player, tree.proven[child])), total + tree.proven[child]
    if player == CHANCE:
        return UNPROVEN if unproven else total / (tree.last[node] - tree.first[node])
    return UNPROVEN if unproven and best < 1 else seen_by(player, best)


@jit.helper
def back_up(tree: Tree, node: int, score: float, prove: bool) -> None:
    """Count `score` in `node` and all the nodes above it, and pass on any proof."""
    while node != NONE:
        tree.visits[node] += 1
        tree.total[node] += score
        prove = prove and tree.proven[node] != UNPROVEN
        node = tree.parent[node]
        if prove and node != NONE:
            tree.proven[node] = proven_score(tree, node)


@jit.subroutine
def grow(
    start: Game, tree: Tree, root: int, judge: Any, sims: int, c: float, prove: bool, rng: Rng
) -> bool:
    """Run `sims` simulations. Return False as soon as the root is proven or the tree is full."""
    tree.parent[root] = NONE
    for _ in range(sims):
        if tree.visits[root] > 0 and tree.proven[root] != UNPROVEN:
            return False
        copy_board(judge, AT_ROOT, AT_NODE)
        node, state, score = root, start, 0.0
        while True:
            if tree.visits[node] == 0:
                tree.total[node] = 0.0
                tree.proven[node] = float(state.score(0)) if state.is_over() else UNPROVEN
            if tree.proven[node] != UNPROVEN:
                score = tree.proven[node]
                break
            if tree.visits[node] == 0:
                score = expand(tree, node, state, judge, rng)
                if math.isnan(score):
                    return False
                if tree.mover[node] != CHANCE:
                    break  # At a roll, the network must first see how it falls.
            if tree.mover[node] == CHANCE:
                child = choose_roll(tree, node)
            else:
                child = choose_child(tree, node, c, prove)
            state = advance(judge, state, tree.move[child], child, tree.visits[child] == 0)
            tree.parent[child], node = node, child
        back_up(tree, node, score, prove)
    return True


def simulate(
    start: Game, tree: Tree, judge: Any, sims: int, c: float, prove: bool, rng: Rng
) -> bool:
    """`grow` until ROOT has `sims` visits, for Python to call."""
    return grow(start, tree, ROOT, judge, sims - tree.visits[ROOT], c, prove, rng)


@jit.helper
def rank(tree: Tree, node: int, child: int, prove: bool) -> float:
    """How good a visited child is to play: by its visits, then its average. Proofs go first."""
    score = seen_by(tree.mover[node], average(tree, child))
    if prove and tree.proven[child] != UNPROVEN:
        if tree.proven[child] == tree.proven[node]:
            return 4 * MOST_NODES + tree.visits[child]
        if score == 0:
            return tree.visits[child] - 4 * MOST_NODES
    return tree.visits[child] + score / 2
