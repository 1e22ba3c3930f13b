"""Monte Carlo simulation and game AI: the package behind the course's notebooks."""

import mcsim.core.shadowing  # noqa: F401 (it must come before any other import)
from mcsim import catalog  # noqa: F401 (it enters the games and agents)
from mcsim.arena.matches import match
from mcsim.arena.review import review
from mcsim.arena.rl import env
from mcsim.connect4.rules import ConnectFour
from mcsim.core.estimate import Estimate
from mcsim.core.game import CHANCE
from mcsim.core.jit import fast
from mcsim.core.registry import agent
from mcsim.einstein.rules import Einstein
from mcsim.gomoku.rules import Gomoku
from mcsim.language.messages import set_language
from mcsim.panel.setup import play
from mcsim.records.formats import read_games, write_games
from mcsim.search.exact import solve
from mcsim.tictactoe import census
from mcsim.tictactoe.rules import TicTacToe
from mcsim.ui.tables import compare, listing, table

__all__ = [
    "CHANCE",
    "ConnectFour",
    "Einstein",
    "Estimate",
    "Gomoku",
    "TicTacToe",
    "agent",
    "census",
    "compare",
    "env",
    "fast",
    "listing",
    "match",
    "play",
    "read_games",
    "review",
    "set_language",
    "solve",
    "table",
    "tournament",
    "write_games",
]


def __getattr__(name: str) -> object:
    """`tournament` is loaded when it is first asked for, since only a teacher needs it."""
    if name != "tournament":
        raise AttributeError(f"module 'mcsim' has no attribute {name!r}")
    from mcsim.classroom.tournament.league import tournament

    return tournament
