"""Monte Carlo simulation and game AI: the package behind the course's notebooks."""

from mcsim.boards import play
from mcsim.catalog import agent, match
from mcsim.core.estimate import Estimate
from mcsim.core.game import CHANCE
from mcsim.einstein.rules import Einstein
from mcsim.formats import read_games, write_games
from mcsim.gomoku.rules import Gomoku
from mcsim.league import tournament
from mcsim.search.exact import solve
from mcsim.tictactoe.rules import TicTacToe

__all__ = [
    "CHANCE",
    "Einstein",
    "Estimate",
    "Gomoku",
    "TicTacToe",
    "agent",
    "match",
    "play",
    "read_games",
    "solve",
    "tournament",
    "write_games",
]
