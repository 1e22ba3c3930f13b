"""Finds a short forced win in a game that is too large to search to its end.

It asks whether either player can force a win in one move, then in two, and so on. This is called
iterative deepening. A win that it finds is a proof; finding none proves nothing.
"""

import math
from typing import Any

import numpy as np

from mcsim.core.game import CHANCE, Game, searchable
from mcsim.search.metering import Metered, Outcome, table_for
from mcsim.search.perfect import Meter, Table, must_stop

FURTHEST = 40  # Moves and rolls.
COMPILED, PLAIN = 20_000_000, 300_000  # How many positions it may visit in all.


def wins_within(
    state: Game, winner: int, horizon: int, table: Table, killers: Any, depth: int, meter: Meter
) -> bool:
    """Whether `winner` can force a win in `horizon` moves, whatever the opponent and the dice do.

    `table` holds, for a position, whether it was won and the horizon of that search. `killers`
    holds, for each depth, the place in the list of moves of the last move that settled a position.
    """
    if must_stop(meter, depth):
        return False
    if state.is_over():
        return state.score(0) == 1 - winner
    if horizon == 0:
        return False
    if horizon > 1:  # The positions at the very edge are too many, and too quick, to remember.
        was_won, searched = table.get(state, (0.0, 0.0))
        if searched <= horizon if was_won else searched >= horizon:
            return was_won > 0
    # The winner needs one move that wins, and anyone else one move that does not lose.
    moves, is_winner = state.legal_moves(), state.player() == winner
    # A win on the spot spares the deep search. A literal 1 in the call would crash cached code.
    one = min(horizon, 1)
    if is_winner and horizon > 1 and wins_within(state, winner, one, table, killers, depth, meter):
        return True
    won, first = not is_winner, killers[depth]
    for tried in range(len(moves)):
        place = (first + tried) % len(moves)
        child = state.after(moves[place])
        won = wins_within(child, winner, horizon - 1, table, killers, depth + 1, meter)
        if won == is_winner or meter["stop"]:
            killers[depth] = place
            break
    if horizon > 1 and not meter["stop"]:
        table[state] = (1.0 if won else 0.0, float(horizon))
    return won


class _StoppedError(Exception):
    """The search is out of positions or of time."""


class ForcedWin:
    """The search for a forced win from `state`, which can be taken up again where it stopped."""

    def __init__(self, state: Game) -> None:
        self._state = state = searchable(state)
        self._tables = table_for(state), table_for(state)
        self._killers = np.zeros((2, FURTHEST + 1), np.int64)
        self._search = Metered(wins_within, state)
        self._allowance = PLAIN if self._search.is_plain else COMPILED
        self._questions = [(moves, side) for moves in range(1, FURTHEST + 1) for side in (0, 1)]
        self._visits, self._deadline = 0, math.inf
        self._metered(state, 0, 0)  # This compiles it, before any clock starts.

    @property
    def is_spent(self) -> bool:
        """Whether it has looked as far as it ever will."""
        return self._allowance <= 0 or not self._questions

    def winner(self, visits: int = COMPILED, deadline: float = math.inf) -> int | None:
        """The player who can force a win, if so many more `visits` to positions find one."""
        self._visits, self._deadline = visits, deadline
        try:
            while self._questions:
                horizon, side = self._questions[0]
                if self._wins(self._state, side, horizon):
                    return side
                del self._questions[0]
        except _StoppedError:
            pass
        return None

    def line(self, deadline: float = math.inf) -> tuple[int, ...]:
        """The quickest win against the longest defence. It is () if no win is found in time.

        No one line shows a win that goes through a roll of the die, so that is () as well.
        """
        if (side := self.winner(deadline=deadline)) is None:
            return ()
        state, line = self._state, []
        try:
            for left in reversed(range(self._questions[0][0])):
                if state.player() == CHANCE:
                    return ()
                moves = state.legal_moves()
                if state.player() == side:
                    good = (m for m in moves if self._wins(state.after(m), side, left))
                else:  # The longest defence is one that does not lose any sooner.
                    good = (m for m in moves if not self._wins(state.after(m), side, left - 1))
                line.append(int(next(good)))
                state = state.after(line[-1])
        except _StoppedError:
            return ()
        return tuple(line)

    def _wins(self, state: Game, side: int, horizon: int) -> bool:
        if horizon < 0:
            return False
        won, visited, stop = self._metered(state, side, horizon)
        self._allowance, self._visits = self._allowance - visited, self._visits - visited
        if stop:
            raise _StoppedError
        return bool(won)

    def _metered(self, state: Game, side: int, horizon: int) -> Outcome:
        arguments = side, horizon, self._tables[side], self._killers[side]
        visits = min(self._visits, self._allowance)
        return self._search.run(state, arguments, visits, self._deadline)
