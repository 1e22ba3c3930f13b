"""A match against the 8 x 8 model of junxiaosong/AlphaZero_Gomoku, run from a copy of that project.

The model plays through that project's own board, search and NumPy network, with the settings of its
`human_play.py`: 400 simulations and c_puct = 5. Two results are cached, which changes no move.
"""

import functools
import importlib
import pickle
import sys
from pathlib import Path
from typing import Any

import numpy as np

from mcsim import Gomoku
from mcsim.arena.scoring import Sample, Tally, tally
from mcsim.core.game import Agent, Rng

SIZE, SIMS, C_PUCT = 8, 400, 5


class _OnlyArrays(pickle.Unpickler):
    """The weights are a pickle, which could otherwise run any code."""

    def find_class(self, module: str, name: str) -> Any:
        return {
            ("numpy.core.multiarray", "_reconstruct"): np.empty(0).__reduce__()[0],
            ("numpy", "ndarray"): np.ndarray,
            ("numpy", "dtype"): np.dtype,
        }[module, name]


@functools.cache
def _load(folder: Path) -> tuple[Any, Any, Any]:
    """That project's classes for a board and a player, and its network."""
    sys.path.insert(0, str(folder))
    names = ("game", "mcts_alphaZero", "policy_value_net_numpy")
    modules: list[Any] = [importlib.import_module(name) for name in names]
    game, search, net = modules
    net.get_im2col_indices = functools.cache(net.get_im2col_indices)
    with open(folder / "best_policy_8_8_5.model", "rb") as file:
        weights = _OnlyArrays(file, encoding="bytes").load()
    return game.Board, search.MCTSPlayer, net.PolicyValueNetNumpy(SIZE, SIZE, weights)


def _game(ours: Agent, seat: int, folder: Path, opening: list[int], rng: Rng) -> float:
    """Our score in one game. Both programs keep a board, and must agree on how it ends."""
    new_board, new_player, network = _load(folder)
    known: dict[Any, Any] = {}

    def judge(board: Any) -> Any:
        key = frozenset(board.states.items()), board.last_move
        if key not in known:
            priors, value = network.policy_value_fn(board)
            known[key] = list(priors), value
        return known[key]

    theirs = new_player(judge, c_puct=C_PUCT, n_playout=SIMS)
    state, board = Gomoku.start(SIZE), new_board(width=SIZE, height=SIZE, n_in_row=5)
    board.init_board()
    while not state.is_over():
        if state.placed < len(opening):
            move = opening[state.placed]
        else:
            move = ours(state, rng) if state.player() == seat else int(theirs.get_action(board))
        state = state.play(move)
        board.do_move(move)
    assert board.game_end() == (True, {1: 1, 0: 2, 0.5: -1}[state.score(0)])
    return state.score(seat)


def play(ours: Agent, folder: Path, games: int, seed: int) -> Tally:
    """Pairs of games with the colours swapped, each pair from two stones placed at random."""
    rng, pairs = np.random.default_rng(seed), []
    np.random.seed(seed)  # noqa: NPY002 (that project breaks ties with it)
    for _ in range(games // 2):
        opening = rng.choice(SIZE * SIZE, 2, replace=False).tolist()
        pairs.append((_game(ours, 0, folder, opening, rng), _game(ours, 1, folder, opening, rng)))
    return tally([Sample(*pair) for pair in pairs])
