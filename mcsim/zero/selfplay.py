"""Games that the search plays against itself, and the examples that they give."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from mcsim.core import jit
from mcsim.core.abilities import move_name
from mcsim.core.game import CHANCE, Game, Rng, searchable
from mcsim.core.record import Record, Verdict
from mcsim.core.slices import checkpoint
from mcsim.search.playouts import random_index
from mcsim.zero import td
from mcsim.zero.examples import Array, Examples, Played
from mcsim.zero.judge import AT_NODE, AT_ROOT, AT_START, advance, copy_board, read
from mcsim.zero.method import Settings
from mcsim.zero.network import Network
from mcsim.zero.puct import (
    NONE,
    ROOT,
    UNPROVEN,
    Tree,
    average,
    clear,
    grow,
    new_tree,
    rank,
    seen_by,
)

MOST_MOVES = 1000  # A game of self-play stops here. Without dice, it then counts as a draw.
MOST_KEPT = 50_000  # With more visits than this, an example's counts might not fit.


@jit.helper
def add_dirichlet_noise(tree: Tree, root: int, share: float, rng: Rng) -> None:
    """Mix noise into the root's priors, so that any move may get a trial."""
    first, count = tree.first[root], tree.last[root] - tree.first[root]
    noise = np.empty(count)
    for at in range(count):
        noise[at] = rng.standard_gamma(min(10 / count, 1.0))  # It favours about ten moves.
    noise *= share / noise.sum()
    for at in range(count):
        tree.prior[first + at] = (1 - share) * tree.prior[first + at] + noise[at]


@jit.helper
def counted_visits(tree: Tree, root: int, child: int, prove: bool) -> int:
    """The visits of a child that the policy is to learn from: none if it is proved to be worse."""
    if not prove or tree.visits[child] == 0:
        return tree.visits[child]
    if tree.proven[root] != UNPROVEN:
        return tree.visits[child] if tree.proven[child] == tree.proven[root] else 0
    return 0 if tree.proven[child] == seen_by(tree.mover[root], 0.0) else tree.visits[child]


@jit.helper
def note_example(
    tree: Tree, root: int, judge: Any, examples: Examples, row: int, prove: bool
) -> int:
    """Make an example of the search and the judge's inputs. Return the visits that it counts."""
    for at in range(len(judge.inputs)):
        examples.inputs[row, at] = judge.inputs[at]
    examples.players[row], examples.scores[row] = tree.mover[root], average(tree, root)
    examples.legal[row], examples.visits[row], counted = 0, 0, 0
    for child in range(tree.first[root], tree.last[root]):
        visits = counted_visits(tree, root, child, prove)
        examples.legal[row, tree.output[child]] += 1
        examples.visits[row, tree.output[child]] += visits
        counted += visits
    return counted


@jit.helper
def note_visits(tree: Tree, root: int, visits: Array, tries: int, place: int) -> int:
    """Add a row to `visits` for each move that was tried, and return the new number of rows."""
    for child in range(tree.first[root], tree.last[root]):
        if tree.visits[child] > 0 and tries < len(visits):
            visits[tries, 0], visits[tries, 1] = place, tree.move[child]
            visits[tries, 2], tries = tree.visits[child], tries + 1
    return tries


@jit.helper
def pick(tree: Tree, root: int, ticket: int, prove: bool) -> int:
    """The child that has the visit numbered `ticket`, or if that is NONE the best child."""
    best, highest = NONE, -math.inf
    for child in range(tree.first[root], tree.last[root]):
        if ticket != NONE and (ticket := ticket - counted_visits(tree, root, child, prove)) < 0:
            return child
        if tree.visits[child] > 0 and rank(tree, root, child, prove) > highest:
            best, highest = child, rank(tree, root, child, prove)
    return best


def play_game(
    state: Game, tree: Tree, judge: Any, played: Played, settings: Settings, opening: int, rng: Rng
) -> tuple[int, int, int, float]:
    """Fill `played`; return how many moves, visits and examples it holds, and player 0's score."""
    c, prove = settings.c, settings.prove
    place = tries = row = choices = 0
    root = NONE  # The node of `state`. What earlier searches found below it is kept.
    copy_board(judge, AT_START, AT_ROOT)
    while not state.is_over() and place < len(played.moves):
        if state.player() == CHANCE or place < opening:
            moves = state.legal_moves()
            at = random_index(len(moves), rng)
            move, child = int(moves[at]), NONE if root == NONE else tree.first[root] + at
        else:
            if root == NONE or tree.size[0] > len(tree.move) // 2 or tree.visits[root] > MOST_KEPT:
                root = ROOT
                clear(tree)
                grow(state, tree, root, judge, 1, c, prove, rng)
            add_dirichlet_noise(tree, root, settings.noise, rng)
            grow(state, tree, root, judge, settings.sims, c, prove, rng)
            copy_board(judge, AT_ROOT, AT_NODE)
            read(judge, state)
            counted = note_example(tree, root, judge, played.examples, row, prove)
            tries = note_visits(tree, root, played.visits, tries, place)
            ticket = random_index(counted, rng) if choices < settings.sampled else NONE
            child = pick(tree, root, ticket, prove)
            move, row, choices = tree.move[child], row + (counted > 0), choices + (counted > 0)
        played.moves[place], place = move, place + 1
        root = child if child != NONE and tree.visits[child] > 0 else NONE
        copy_board(judge, AT_ROOT, AT_NODE)
        state = advance(judge, state, move, root, root == NONE)
        copy_board(judge, AT_NODE, AT_ROOT)
    return place, tries, row, float(state.score(0)) if state.is_over() else 0.5


def self_play(
    start: Any,
    network: Network,
    settings: Settings,
    seed: tuple[int, int],
    numbers: Iterable[int],
    moves: int = MOST_MOVES,
) -> Iterator[tuple[int, Played]]:
    """The games with these numbers. Each has its own generator, so workers change nothing."""
    play = td.play_game if network.sight.dice else play_game
    state, run = searchable(start), network.compiled(play, start)
    is_plain = run is play
    tree, judge = new_tree(4 * settings.sims, is_plain), network.judge(start, is_plain)
    found = network.no_examples(moves, start)
    flat = found._replace(inputs=found.inputs.reshape(moves, -1))
    visits = np.empty((moves * 1024, 3), np.int64)
    room = Played(np.empty(moves, np.int64), visits, flat)
    longest_opening = math.ceil(settings.opening * network.sight.game_length(start))
    for number in numbers:
        checkpoint()
        rng = np.random.default_rng([*seed, number])
        opening = random_index(longest_opening + 1, rng)
        now = settings._replace(td_lambda=td.lambda_for(number, settings.td_lambda))
        length, tries, rows, score = run(state, tree, judge, room, now, opening, rng)
        examples = Examples(*(each[:rows].copy() for each in found))
        targets = settings.result * score + (1 - settings.result) * examples.scores
        examples.scores[:] = np.where(examples.players == 0, targets, 1 - targets)
        yield number, Played(room.moves[:length].copy(), visits[:tries].copy(), examples)


def as_record(start: Any, played: Played) -> Record:
    """A game of self-play as a `Record` with its visit counts."""
    state, names, visits = start, [], [dict[int, int]() for _ in played.moves]
    for move in played.moves.tolist():
        names.append(move_name(state, move))
        state = state.play(move)
    for place, move, count in sorted(played.visits.tolist()):
        visits[place][move] = count
    verdict = None if state.is_over() else Verdict(0.5, f"stopped after {MOST_MOVES:,} moves")
    return Record(start, names, state, ("zero", "zero"), verdict, visits)
