"""Self-play for a game with dice, by temporal-difference learning as in TD-Gammon.

The network has no policy. It learns player 0's value of every position, and so of the afterstates,
which lie between a move and the next roll. The best move is the one with the best afterstate.
"""

import math
from typing import Any

from mcsim.core import jit
from mcsim.core.game import CHANCE, Game, Rng
from mcsim.search.playouts import random_index
from mcsim.zero.examples import Array, Examples, Played
from mcsim.zero.expectimax import best_child, grow
from mcsim.zero.judge import read, value_of
from mcsim.zero.method import Settings
from mcsim.zero.puct import ROOT, Tree, average, clear

HALFWAY_GAMES = 300


def lambda_for(game: int, last: float) -> float:
    """It falls from 1 towards `last`, because a young network's values say less than a score."""
    return last + (1 - last) * HALFWAY_GAMES / (HALFWAY_GAMES + game)


@jit.helper
def note_example(state: Game, judge: Any, examples: Examples, row: int) -> None:
    """Make an example of `state`, as yet with no estimate of its value."""
    read(judge, state)
    examples.inputs[row] = judge.inputs
    examples.players[row], examples.scores[row] = 0, math.nan
    examples.legal[row, 0] = examples.visits[row, 0] = 1  # One choice teaches a policy nothing.


@jit.helper
def lambda_returns(estimates: Array, last: float, td_lambda: float) -> None:
    """Turn the estimates of successive positions into targets. `last` is the value after them.

    TD(lambda) mixes each estimate with the target of the next position. That has less of the dice's
    luck in it than the score. An afterstate has no estimate, and takes that target as it is.
    """
    later = last
    for row in range(len(estimates) - 1, -1, -1):
        if not math.isnan(estimates[row]):
            later = td_lambda * later + (1 - td_lambda) * estimates[row]
        estimates[row] = later


def play_game(
    state: Game, tree: Tree, judge: Any, played: Played, settings: Settings, opening: int, rng: Rng
) -> tuple[int, int, int, float]:
    """Fill `played`; return how many moves, visits and examples it holds, and player 0's score."""
    scores, visits = played.examples.scores, played.visits
    place = tries = row = settled = 0  # The rows before `settled` have their targets.
    while not state.is_over() and place < len(played.moves):
        moves = state.legal_moves()
        move = int(moves[random_index(len(moves), rng)])
        if place >= opening:
            note_example(state, judge, played.examples, row)
            row += 1
        if place >= opening and state.player() != CHANCE:
            clear(tree)
            grow(state, tree, judge, settings.sims, settings.c, settings.prove)
            best, value = tree.move[best_child(tree, ROOT)], average(tree, ROOT)
            visits[tries, 0], visits[tries, 1], visits[tries, 2] = place, best, 1
            scores[row - 1], tries = value, tries + 1
            if rng.random() >= settings.noise:
                move = best
            if move != best:  # What follows a trial says nothing of the positions before it.
                lambda_returns(scores[settled:row], value, settings.td_lambda)
                settled = row
        played.moves[place], place = move, place + 1
        state = state.after(move)
    # Rolls make a game long. One that is cut short is no draw, so the network's value stands in.
    score = float(state.score(0)) if state.is_over() else value_of(judge, state)
    lambda_returns(scores[settled:row], score, settings.td_lambda)
    return place, tries, row, score
