"""Pig: roll a die as often as you dare. A 1 loses the turn's points; the first to bank 100 wins."""

from typing import NamedTuple

from mcsim import CHANCE

BANK, ROLL, GOAL = 0, 1, 100


class Pig(NamedTuple):
    banked: tuple = (0, 0)
    held: int = 0  # This turn's points.
    turn: int = 0
    rolling: bool = True

    def player(self):
        return CHANCE if self.rolling else self.turn

    def legal_moves(self):
        return [1, 2, 3, 4, 5, 6] if self.rolling else [BANK, ROLL]

    def play(self, move):
        if self.rolling and move == 1:
            return Pig(self.banked, 0, 1 - self.turn, True)
        if self.rolling:
            return Pig(self.banked, self.held + move, self.turn, False)
        if move == ROLL:
            return Pig(self.banked, self.held, self.turn, True)
        first, second = self.banked
        banked = (first, second + self.held) if self.turn else (first + self.held, second)
        return Pig(banked, 0, 1 - self.turn, True)

    def is_over(self):
        return max(self.banked) >= GOAL

    def score(self, player):
        return 1 if self.banked[player] >= GOAL else 0
