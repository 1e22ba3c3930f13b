"""Knucklebones: roll a die, and put it into one of your three columns of three.

It knocks every die of that face out of the opponent's column. A die counts its face once for each
die like it in its column. When a player's columns are full, the higher total wins.
"""

from typing import NamedTuple

from mcsim import CHANCE

EMPTY = (0, 0, 0)


def points(column):
    return sum(face * column.count(face) for face in column)


class Knucklebones(NamedTuple):
    columns: tuple = (EMPTY,) * 6  # Player 0's three, and then player 1's.
    turn: int = 0
    die: int = 0

    def player(self):
        return self.turn if self.die else CHANCE

    def legal_moves(self):
        if not self.die:
            return [1, 2, 3, 4, 5, 6]
        return [move for move in range(3) if 0 in self.columns[3 * self.turn + move]]

    def play(self, move):
        if not self.die:
            return Knucklebones(self.columns, self.turn, move)
        columns, mine, theirs = list(self.columns), 3 * self.turn + move, 3 - 3 * self.turn + move
        filled = list(columns[mine])
        filled[filled.index(0)] = self.die
        left = [face for face in columns[theirs] if face != self.die] + [0, 0, 0]
        columns[mine], columns[theirs] = tuple(filled), tuple(left[:3])
        return Knucklebones(tuple(columns), 1 - self.turn, 0)

    def is_over(self):
        last = 3 - 3 * self.turn
        return all(0 not in self.columns[last + at] for at in range(3))

    def score(self, player):
        totals = [sum(points(self.columns[3 * side + at]) for at in range(3)) for side in (0, 1)]
        if totals[0] == totals[1]:
            return 0.5
        return 1 if totals[player] > totals[1 - player] else 0
