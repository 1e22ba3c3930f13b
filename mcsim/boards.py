"""`play`: the play panel for a game, put together from the catalogue and the game's view."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mcsim import catalog, formats
from mcsim.core.arguments import whole
from mcsim.core.files import FilePath
from mcsim.core.game import Agent, Game

if TYPE_CHECKING:
    from mcsim.ui.board import Board
    from mcsim.ui.panel import Panel


def play(
    game: str | Game = "tictactoe",
    first: str | Agent = "person",
    second: str | Agent = "expert",
    *,
    agents: Mapping[str, Agent] | None = None,
    seed: int | None = None,
    records: FilePath | bool = True,
) -> "Panel":
    """A board to play on in a notebook.

    `game` is a game's name or a position to start from. `first` and `second` are players 0 and 1:
    each is "person", an agent's name or your own function. `agents` adds more of your own to the
    board's menus. `records` is a folder in which to write every game down, False for none, or
    True for the game's own habit: only EinStein's board keeps records unasked.
    """
    from mcsim.ui.host import Host, Services
    from mcsim.ui.menu import Menu
    from mcsim.ui.panel import Panel

    opening = catalog.opening(game)
    board = _board(game.strip().lower() if isinstance(game, str) else catalog.game_name(game))
    services = Services(opening, catalog.agent, formats.parse_games, formats.encode_games)
    adopt = board.companion.adopt if board.companion else catalog.agent
    menu = Menu(board.offers, agents or {}, lambda spec: adopt(catalog.agent(spec)))
    seed = None if seed is None else whole(seed, "seed", 0)
    folder = board.records_folder if records is True else records or None
    return Panel(Host(board, services, menu, [first, second], seed, folder))


def _board(name: str) -> "Board":
    from mcsim.einstein.view.board import EinsteinBoard
    from mcsim.gomoku.view.board import GomokuBoard
    from mcsim.tictactoe.view.board import TicTacToeBoard

    return {"tictactoe": TicTacToeBoard, "einstein": EinsteinBoard}.get(name, GomokuBoard)()
