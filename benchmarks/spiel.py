"""An EinStein game kept in step in mcsim and in OpenSpiel, whose top left side is our Red."""

from typing import Any

import numpy as np
import pyspiel

from mcsim import Einstein

GAME = pyspiel.load_game("einstein_wurfelt_nicht")
_STEPS = {"right": 1, "down": 5, "diag": 6, "left": 1, "up": 5}


def mcts_bot(game: Any, sims: int, seed: int) -> Any:
    """OpenSpiel's C++ MCTS: one random playout a simulation, its usual constant, no solver."""
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, playouts, 2.0, sims, 10_000, False, seed, False)


class Twins:
    """`ours` and `theirs`, from two random set-ups. In OpenSpiel the bottom right side starts."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.theirs = GAME.new_initial_state()
        for rank in rng.integers(720, size=2):
            self.theirs.apply_action_with_legality_check(int(rank))
        self.ours = Einstein.from_pieces(*self.their_pieces(), to_move="B")

    def their_pieces(self) -> tuple[dict[int, int], dict[int, int]]:
        """The squares of Red's pieces and of Blue's, read from OpenSpiel's picture."""
        cells = list(enumerate(str(self.theirs).replace("|", " ").split()))
        red, blue = ({int(cell[1]): at for at, cell in cells if cell[0] == mark} for mark in "bw")
        return red, blue

    def their_moves(self) -> dict[str, int]:
        """OpenSpiel's legal actions, under our names for them."""
        actions = self.theirs.legal_actions()
        if self.theirs.is_chance_node():
            return {str(action + 1): action for action in actions}
        side, moves = self.theirs.current_player(), {}
        for action in actions:
            piece, direction = self.theirs.action_to_string(action).rstrip("*").split("-")
            to = self.their_pieces()[side][int(piece[1])] + _STEPS[direction] * (1 - 2 * side)
            moves[f"{'RB'[side]}{piece[1]},{'ABCDE'[to % 5]}{5 - to // 5}"] = action
        return moves

    def play(self, name: str) -> None:
        """Make the same roll or move in both."""
        self.theirs.apply_action_with_legality_check(self.their_moves()[name])
        self.ours = self.ours.play(self.ours.parse(name))
