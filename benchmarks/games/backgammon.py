"""Backgammon, with no doubling cube and no gammons. Whoever bears off all 15 checkers wins.

Each side counts the points from its own end: checkers enter from 25, the bar, and leave at 0. A
move plays one die, as 7 * point + die. Unlike the full rules, these let a player use one die in a
way that leaves the other with no move.
"""

from typing import NamedTuple

from mcsim import CHANCE

OFF, BAR, CHECKERS, PASS = 0, 25, 15, -1
START = tuple({6: 5, 8: 3, 13: 5, 24: 2}.get(point, 0) for point in range(BAR + 1))
NO_DICE = (0, 0, 0, 0)


class Backgammon(NamedTuple):
    counts: tuple = (START, START)  # For each side, its checkers on each point.
    dice: tuple = NO_DICE  # Those still to be played, and 0 for the others.
    is_rolling: bool = True
    turn: int = 0

    def player(self):
        return CHANCE if self.is_rolling else self.turn

    def can_move(self, point, die, rearmost):
        mine, theirs, to = self.counts[self.turn], self.counts[1 - self.turn], point - die
        if mine[point] == 0 or (rearmost == BAR and point != BAR):
            return False
        if to > OFF:
            return theirs[BAR - to] < 2
        return rearmost <= 6 and (to == OFF or point == rearmost)

    def legal_moves(self):
        if self.is_rolling:
            return [1, 2, 3, 4, 5, 6]
        rearmost = max([point for point in range(BAR + 1) if self.counts[self.turn][point]])
        moves = []
        for die in range(1, 7):
            if die in self.dice:
                for point in range(1, rearmost + 1):
                    if self.can_move(point, die, rearmost):
                        moves.append(7 * point + die)
        return moves or [PASS]

    def play(self, move):
        if self.is_rolling and not self.dice[0]:
            return Backgammon(self.counts, (move, 0, 0, 0), True, self.turn)
        if self.is_rolling:
            double = move if move == self.dice[0] else 0
            return Backgammon(self.counts, (self.dice[0], move, double, double), False, self.turn)
        if move == PASS:
            return Backgammon(self.counts, NO_DICE, True, 1 - self.turn)
        mine, theirs = list(self.counts[self.turn]), list(self.counts[1 - self.turn])
        point, die, dice = move // 7, move % 7, list(self.dice)
        to = max(point - die, OFF)
        mine[point] -= 1
        mine[to] += 1
        if to > OFF and theirs[BAR - to]:
            theirs[BAR - to] = 0
            theirs[BAR] += 1
        dice[dice.index(die)] = 0
        counts = (tuple(theirs), tuple(mine)) if self.turn else (tuple(mine), tuple(theirs))
        if any(dice):
            return Backgammon(counts, tuple(dice), False, self.turn)
        return Backgammon(counts, NO_DICE, True, 1 - self.turn)

    def is_over(self):
        return CHECKERS in (self.counts[0][OFF], self.counts[1][OFF])

    def score(self, player):
        return 1 if self.counts[player][OFF] == CHECKERS else 0
