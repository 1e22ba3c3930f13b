"""Qwixx for two: roll two white and four coloured dice, and cross off numbers from left to right.

Two rows run from 2 to 12, and two from 12 to 2. The roller, and then the opponent, may cross off
the white sum in any row. The roller may then cross off a white die plus a coloured one, in that
colour's row. A roller who has crossed off nothing takes a penalty. A row's last number needs five
crosses before it, counts twice, and locks the row at once. Two locked rows or four penalties end
the game.

The move 12 * row + place crosses off a number. A row's places run from 1 to 11.
"""

from typing import NamedTuple

from mcsim import CHANCE

PASS, LAST, PENALTY = -1, 11, 5
OWN_WHITE, OTHERS_WHITE, COLOUR = range(3)  # The steps of a round.
BLANK, UNROLLED = (0, 0, 0, 0), (0, 0, 0, 0, 0, 0)


def changed(sheets, player, row, number):
    sheet = list(sheets[player])
    sheet[row] = number
    return (sheets[0], tuple(sheet)) if player else (tuple(sheet), sheets[1])


class Qwixx(NamedTuple):
    reached: tuple = (BLANK, BLANK)  # For each player and row, the place of the last cross,
    crosses: tuple = (BLANK, BLANK)  # and the number of crosses.
    penalties: tuple = (0, 0)
    dice: tuple = UNROLLED  # The white ones, and then one for each row.
    step: int = OWN_WHITE
    has_crossed: bool = False  # Whether the roller has, in this round.
    turn: int = 0

    def player(self):
        return self.turn if self.dice[5] else CHANCE

    def is_locked(self, row):
        return LAST in (self.reached[0][row], self.reached[1][row])

    def legal_moves(self):
        if not self.dice[5]:
            return [1, 2, 3, 4, 5, 6]
        moves = [PASS]
        for row in range(4):
            totals = [self.dice[0] + self.dice[1]]
            if self.step == COLOUR:
                totals = [self.dice[white] + self.dice[2 + row] for white in range(2)]
            for total in totals:
                place = total - 1 if row < 2 else 13 - total
                is_free = place > self.reached[self.turn][row] and not self.is_locked(row)
                is_earned = place < LAST or self.crosses[self.turn][row] >= 5
                if is_free and is_earned and 12 * row + place not in moves:
                    moves.append(12 * row + place)
        return moves

    def play(self, move):
        if not self.dice[5]:
            dice = list(self.dice)
            dice[dice.index(0)] = move
            return self._replace(dice=tuple(dice))
        reached, crosses, turn = self.reached, self.crosses, self.turn
        if move != PASS:
            row, place = move // 12, move % 12
            reached = changed(reached, turn, row, place)
            crosses = changed(crosses, turn, row, crosses[turn][row] + (2 if place == LAST else 1))
        has_crossed = self.has_crossed or (move != PASS and self.step != OTHERS_WHITE)
        if self.step != COLOUR:
            step = self.step + 1
            return Qwixx(reached, crosses, self.penalties, self.dice, step, has_crossed, 1 - turn)
        penalties = list(self.penalties)
        if not has_crossed:
            penalties[turn] += 1
        return Qwixx(reached, crosses, tuple(penalties), UNROLLED, OWN_WHITE, False, 1 - turn)

    def is_over(self):
        return 4 in self.penalties or sum(self.is_locked(row) for row in range(4)) >= 2

    def points(self, player):
        earned = sum(count * (count + 1) // 2 for count in self.crosses[player])
        return earned - PENALTY * self.penalties[player]

    def score(self, player):
        mine, theirs = self.points(player), self.points(1 - player)
        if mine == theirs:
            return 0.5
        return 1 if mine > theirs else 0
