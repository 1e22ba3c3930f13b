"""My agent for the class tournament. The name of this file is its name in the standings.

Run this file to try the agent:  python FILE.py [GAME [OPPONENT]]
Compare it with an older copy:   mcsim match GAME FILE.py OLD.py --openings 4 --stop-early
Check it before handing it in:   mcsim check-entry GAME FILE.py

`agent` is given a position and must return one of `state.legal_moves()`. It may use:

    state.player()        who is to move: 0, 1, or CHANCE when a die is to be rolled
    state.legal_moves()   a list of whole numbers; state.name(move) gives one's name
    state.play(move)      the position after a move; `state` itself never changes
    state.is_over()       whether the game has ended
    state.score(player)   of a finished game: 1 for a win, 0.5 for a draw, 0 for a loss
    board(state)          what stands on each square; see below
    rng                   a NumPy generator, for every random choice

An error, an illegal move or using more than SECONDS of processor time on a move loses that game.
"""

import os
import sys
from typing import Any

from mcsim import Einstein, Gomoku, TicTacToe, match
from mcsim.core.game import Game, Rng

SECONDS = float(os.environ.get("MCSIM_SECONDS", 1))  # The tournament sets this to its own limit.


def agent(state: Game, rng: Rng) -> int:
    """The move that leads to the best-looking position. Ties are broken at random."""
    me = state.player()
    moves = rng.permutation(state.legal_moves()).tolist()
    return max(moves, key=lambda move: evaluate(state.play(move), me, rng))


def evaluate(state: Game, me: int, rng: Rng) -> float:
    """The score that player `me` can expect from `state`, between 0 and 1."""
    if state.is_over():
        return state.score(me)
    # Start here: every unfinished game looks the same to this agent. It could average some random
    # playouts, look at the opponent's replies, or weigh features of the position.
    return 0.5


def board(state: Any) -> list[list[str]]:
    """The rows of the board from the top, so that board(state)[row][column] is one square.

    An empty square is ".". Keep the part for your game, and delete the rest.
    """
    if isinstance(state, TicTacToe | Gomoku):  # Renju's positions are Gomoku's too.
        # "X" is player 0 (Black) and "O" is player 1 (White). A move is row * size + column.
        cells, size = state.cells(), state.size
        return [list(cells[row * size : (row + 1) * size]) for row in range(size)]
    if isinstance(state, Einstein):
        # "R3" is piece 3 of player 0 (Red), who runs to the bottom right; "B3" is player 1's.
        # A square is row * 5 + column. state.face() is the roll, and state.route(move) gives the
        # squares that a move leaves and lands on. After your move, the die is to be rolled.
        rows = [["."] * 5 for _ in range(5)]
        for player, letter in enumerate("RB"):
            for number, square in state.pieces(player).items():
                rows[square // 5][square % 5] = f"{letter}{number}"
        return rows
    # Connect Four: "X" is player 0 and "O" is player 1. A move is a column, from 0 to 6.
    return state.squares()


def choose_setup(state: Einstein, player: int, rng: Rng) -> list[int] | None:
    """EinStein only: your pieces' numbers row by row from your corner, as in [6, 2, 4, 1, 5, 3].

    None takes a random set-up. `state` is only a stand-in, and does not show your opponent's;
    state.with_setup(player, numbers) gives it with yours.
    """
    return None


if __name__ == "__main__":  # The tournament does not run this part.
    game = sys.argv[1] if len(sys.argv) > 1 else "tictactoe"
    opponent = sys.argv[2] if len(sys.argv) > 2 else "random"
    agent.choose_setup = choose_setup  # type: ignore[attr-defined]  # Where `match` looks for it.
    result = match(game, agent, opponent, games=100, seed=1)
    print(result)
    print("The last game ended like this:")
    for row in board(result.records[-1].final):
        print(*(f"{square:2}" for square in row))
