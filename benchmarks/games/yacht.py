"""Yacht, the parent of Yahtzee: roll five dice up to three times, and score them in a free box.

The moves 0 to 11 fill a box. Move 12 + n rolls again the dice that n's binary digits name. When all
the boxes are full, the higher total wins.
"""

from typing import NamedTuple

from mcsim import CHANCE

FULL_HOUSE, FOUR_OF_A_KIND, LITTLE_STRAIGHT, BIG_STRAIGHT, CHOICE, YACHT, BOXES = range(6, 13)
UNROLLED = (0, 0, 0, 0, 0)


def points(dice, box):
    """The dice are in rising order, so three or more of a kind include the middle one."""
    alike = dice.count(dice[2])
    if box < FULL_HOUSE:
        return (box + 1) * dice.count(box + 1)
    if box == FULL_HOUSE:
        return sum(dice) if alike == 3 and dice[0] == dice[1] and dice[3] == dice[4] else 0
    if box == FOUR_OF_A_KIND:
        return 4 * dice[2] if alike >= 4 else 0
    if box == LITTLE_STRAIGHT:
        return 30 if dice == (1, 2, 3, 4, 5) else 0
    if box == BIG_STRAIGHT:
        return 30 if dice == (2, 3, 4, 5, 6) else 0
    if box == YACHT:
        return 50 if alike == 5 else 0
    return sum(dice)


class Yacht(NamedTuple):
    dice: tuple = UNROLLED  # In rising order, with 0 for a die that is still to be rolled.
    rerolls: int = 2
    filled: tuple = (False,) * (2 * BOXES)  # Player 0's boxes, and then player 1's.
    lead: int = 0  # Player 0's.
    turn: int = 0

    def player(self):
        return self.turn if self.dice[0] else CHANCE

    def legal_moves(self):
        if not self.dice[0]:
            return [1, 2, 3, 4, 5, 6]
        moves = [box for box in range(BOXES) if not self.filled[BOXES * self.turn + box]]
        if self.rerolls:
            moves += [BOXES + chosen for chosen in range(1, 32)]
        return moves

    def play(self, move):
        dice = list(self.dice)
        if not dice[0]:
            dice[0] = move
            return Yacht(tuple(sorted(dice)), self.rerolls, self.filled, self.lead, self.turn)
        if move >= BOXES:
            kept = [0 if (move - BOXES) >> at & 1 else dice[at] for at in range(5)]
            return Yacht(tuple(sorted(kept)), self.rerolls - 1, self.filled, self.lead, self.turn)
        filled, won = list(self.filled), points(self.dice, move)
        filled[BOXES * self.turn + move] = True
        lead = self.lead - won if self.turn else self.lead + won
        return Yacht(UNROLLED, 2, tuple(filled), lead, 1 - self.turn)

    def is_over(self):
        return all(self.filled)

    def score(self, player):
        if self.lead == 0:
            return 0.5
        return 1 if (self.lead > 0) == (player == 0) else 0
