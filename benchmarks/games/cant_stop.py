"""Can't Stop: roll four dice, pair them, and climb the columns of the two sums while you dare.

A turn has three runners, so it climbs at most three columns. If a roll lets none of them move, the
turn's gains are lost; stopping keeps them. Whoever has topped three columns wins.

The move 13 * a + b climbs the columns a and b, and b is 0 if only one is climbed.
"""

from typing import NamedTuple

from mcsim import CHANCE

HEIGHTS = (0, 0, 3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3)  # Of the columns 2 to 12.
GROUND, UNROLLED = (0,) * 13, (0, 0, 0, 0)
STOP, ROLL, RUNNERS = 0, 1, 3


class CantStop(NamedTuple):
    camps: tuple = (GROUND, GROUND)  # The height that each player has kept in each column.
    runners: tuple = GROUND  # The height of the runner in each column, or 0.
    dice: tuple = UNROLLED  # In rising order, with 0 for a die that is still to be rolled.
    has_climbed: bool = False  # If so, the player is to stop or to roll again.
    turn: int = 0

    def player(self):
        return self.turn if self.has_climbed or self.dice[0] else CHANCE

    def can_climb(self, runners, column):
        best = max(runners[column], self.camps[0][column], self.camps[1][column])
        has_runner = runners[column] > 0 or len(runners) - runners.count(0) < RUNNERS
        return best < HEIGHTS[column] and has_runner

    def climbed(self, runners, column):
        runners = list(runners)
        runners[column] = max(runners[column], self.camps[self.turn][column]) + 1
        return runners

    def climbs(self):
        """Both sums of a pairing must be used if they can be."""
        moves, runners = set(), list(self.runners)
        for partner in range(1, 4):
            one = self.dice[0] + self.dice[partner]
            other = sum(self.dice) - one
            for first, second in [(one, other), (other, one)]:
                if not self.can_climb(runners, first):
                    continue
                if self.can_climb(self.climbed(runners, first), second):
                    moves.add(13 * min(first, second) + max(first, second))
                else:
                    moves.add(13 * first)
        return sorted(moves)

    def legal_moves(self):
        if self.has_climbed:
            return [STOP, ROLL]
        return self.climbs() if self.dice[0] else [1, 2, 3, 4, 5, 6]

    def play(self, move):
        if self.has_climbed and move == ROLL:
            return self._replace(has_climbed=False)
        if self.has_climbed:
            kept = tuple([max(self.camps[self.turn][at], self.runners[at]) for at in range(13)])
            camps = (self.camps[0], kept) if self.turn else (kept, self.camps[1])
            return CantStop(camps, GROUND, UNROLLED, False, 1 - self.turn)
        if self.dice[0]:
            runners = self.climbed(list(self.runners), move // 13)
            if move % 13:
                runners = self.climbed(runners, move % 13)
            return CantStop(self.camps, tuple(runners), UNROLLED, True, self.turn)
        dice = list(self.dice)
        dice[0] = move
        rolled = self._replace(dice=tuple(sorted(dice)))
        if rolled.dice[0] and not rolled.climbs():
            return CantStop(self.camps, GROUND, UNROLLED, False, 1 - self.turn)
        return rolled

    def has_won(self, player):
        return sum(self.camps[player][at] == HEIGHTS[at] for at in range(2, 13)) >= 3

    def is_over(self):
        return self.has_won(1 - self.turn)

    def score(self, player):
        return 1 if self.has_won(player) else 0
