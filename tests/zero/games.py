"""Small games for `zero`, with each kind of field, move and source of inputs."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mcsim import CHANCE, fast


@fast
class Odds(NamedTuple):
    """A race with a die, whose fields hold every kind of value that can be compiled."""

    steps: tuple = (0, 0)
    history: str = ""
    rolling: bool = False
    last: int | None = None
    mood: str = "é"
    share: float = 0.5
    trail: tuple = ((0, "a"), (-5, "b"), (1, "a"), (2, "a"), (3, "b"))
    turn: int = 0

    def player(self):
        return CHANCE if self.rolling else self.turn

    def legal_moves(self):
        return [0, 0, 3] if self.rolling else [-1, 700]

    def play(self, move):
        if move == -1:
            return self._replace(rolling=True, mood="?")
        far = 1 if move == 700 else move
        steps = (self.steps[0] + far * (1 - self.turn), self.steps[1] + far * self.turn)
        history = (self.history + "ab"[far % 2])[:3]
        return Odds(steps, history, False, far, "!", self.share / 2, self.trail, 1 - self.turn)

    def is_over(self):
        return max(self.steps) >= 6

    def score(self, player):
        return float(self.steps[player] >= 6)


class Heap(NamedTuple):
    """Take one to three; whoever takes the last wins. So leave a multiple of four."""

    left: int = 21
    turn: int = 0

    def player(self):
        return self.turn

    def legal_moves(self):
        return [take for take in (1, 2, 3) if take <= self.left]

    def play(self, move):
        return type(self)(self.left - move, 1 - self.turn)

    def is_over(self):
        return self.left == 0

    def score(self, player):
        return float(player != self.turn)


class SeenHeap(Heap):
    def observe(self, player):
        return [100 * (self.left == count) for count in range(22)]


class Endless(Heap):
    def play(self, move):
        return Endless(self.left % 5 + 3, 1 - self.turn)


class Bet(NamedTuple):
    """Each player twice picks a die, and wins a point or loses one. The third die is the best."""

    lead: int = 0  # Player 0's.
    round: int = 0
    turn: int = 0
    die: int = -1

    def player(self):
        return self.turn if self.die < 0 else CHANCE

    def legal_moves(self):
        return [0, 1, 2] if self.die < 0 else [[-1, -1, 1], [-1, -1, -1], [-1, 1, 1]][self.die]

    def play(self, move):
        if self.die < 0:
            return self._replace(die=move)
        return type(self)(self.lead + (-move if self.turn else move), self.round + 1, 1 - self.turn)

    def is_over(self):
        return self.round == 4

    def score(self, player):
        lead = -self.lead if player else self.lead
        return 0.5 if lead == 0 else float(lead > 0)


class SeenBet(Bet):
    def observe(self, player):
        return [-self.lead if player else self.lead, self.round, self.die]


class Dealt(Heap):
    """Chance picks the size of the heap, and does no more."""

    def player(self):
        return CHANCE if self.left == 21 else self.turn


@fast
class Lamps(NamedTuple):
    """Light any lamp, and perhaps the next one too. Whoever lights the last wins."""

    lit: tuple = (False,) * 7
    last: str = ""
    turn: int = 0

    def player(self):
        return self.turn

    def legal_moves(self):
        return [move for move in range(14) if not self.lit[move // 2]]

    def play(self, move):
        lit = [self.lit[at] or move // 2 <= at <= (move + 1) // 2 for at in range(7)]
        return Lamps(tuple(lit), "ab"[move % 2], 1 - self.turn)

    def is_over(self):
        return all(self.lit)

    def score(self, player):
        return float(player != self.turn)

    def observe(self, player):
        """It needs NumPy, and bools that are really bools."""
        return np.append(~np.array(self.lit), [self.last == "a", player])


class Marathon(Bet):
    def is_over(self):
        return self.round == 600


@fast
class Race(NamedTuple):
    """Take one step, or roll for more. Each side has a field, and the turn is a bool."""

    white: int = 0
    black: int = 0
    rolling: bool = False
    is_black: bool = False

    def player(self):
        return CHANCE if self.rolling else int(self.is_black)

    def legal_moves(self):
        return [0, 2, 3] if self.rolling else [1, 9]

    def play(self, move):
        if move == 9:
            return self._replace(rolling=True)
        if self.is_black:
            return Race(self.white, self.black + move, False, False)
        return Race(self.white + move, self.black, False, True)

    def is_over(self):
        return max(self.white, self.black) >= 7

    def score(self, player):
        return float((self.black if player else self.white) >= 7)

    def twin(self):
        return Race(self.black, self.white, self.rolling, not self.is_black)


@dataclass(frozen=True)
class Duel:
    """A tug of war with a coin. It is no tuple, and the turn is a letter."""

    lead: int = 0
    stake: int = 0
    side: str = "X"

    def player(self):
        return CHANCE if self.stake else "XO".index(self.side)

    def legal_moves(self):
        return [-1, 1] if self.stake else [1, 2]

    def play(self, move):
        if not self.stake:
            return replace(self, stake=move)
        won = move * self.stake if self.side == "X" else -move * self.stake
        return Duel(self.lead + won, 0, self.twin().side)

    def is_over(self):
        return abs(self.lead) >= 4

    def score(self, player):
        return float((self.lead < 0) == player)

    def twin(self):
        return Duel(-self.lead, self.stake, "O" if self.side == "X" else "X")
