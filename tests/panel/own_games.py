"""Games as a learner would write them, one for each way in which a move changes the squares."""

from dataclasses import dataclass
from typing import NamedTuple

from mcsim import CHANCE


class Grid:
    """A board as one string in reading order. It cannot be hashed, and `play` checks nothing."""

    __hash__ = None

    def __init__(self, cells=None, turn=0):
        self.cells, self.turn = cells or self.first, turn

    def player(self):
        return self.turn

    def is_over(self):
        return not self.legal_moves()

    def score(self, player):
        return float(player != self.turn)

    def squares(self):
        return [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]

    def changed(self, changes):
        cells = "".join(changes.get(at, cell) for at, cell in enumerate(self.cells))
        return type(self)(cells, 1 - self.turn)


class Drop(Grid):
    first, width = "." * 42, 7

    def legal_moves(self):
        return [column for column in range(7) if self.cells[column] == "."]

    def play(self, move):
        lowest = max(at for at in range(move, 42, 7) if self.cells[at] == ".")
        return self.changed({lowest: "XO"[self.turn]})

    def evaluate(self):
        return 0.5 + (self.cells[3::7].count("X") - self.cells[3::7].count("O")) / 20


class Flip(Grid):
    """Othello along rows. Move 99 passes."""

    first, width = ".XO..OX.", 4

    def turned(self, at):
        mine, theirs = "XO"[self.turn], "OX"[self.turn]
        row = range(at // 4 * 4, at // 4 * 4 + 4)
        steps = [step for step in (-1, 1) if at + 2 * step in row and self.cells[at] == "."]
        return [
            at + s for s in steps if self.cells[at + s] + self.cells[at + 2 * s] == theirs + mine
        ]

    def legal_moves(self):
        if moves := [at for at in range(len(self.cells)) if self.turned(at)]:
            return moves
        return [99] if any(map(self.changed({}).turned, range(len(self.cells)))) else []

    def play(self, move):
        taken = [] if move == 99 else [move, *self.turned(move)]
        return self.changed(dict.fromkeys(taken, "XO"[self.turn]))

    def name(self, move):
        return "pass" if move == 99 else str(move)


class Pawns(Grid):
    """A pawn steps ahead, or takes on a diagonal. On the last row it becomes a queen."""

    first, width = "OOOO" + "." * 8 + "XXXX", 4

    def legal_moves(self):
        ahead, moves = (-4, 4)[self.turn], []
        for at in (at for at, cell in enumerate(self.cells) if cell == "XO"[self.turn]):
            for side in (-1, 0, 1):
                to, wanted = at + ahead + side, "OX"[self.turn] if side else "."
                if 0 <= at % 4 + side < 4 and self.cells[to] == wanted:
                    moves.append(16 * at + to)
        return [] if "Q" in self.cells else moves

    def play(self, move):
        at, to = divmod(move, 16)
        return self.changed({at: ".", to: "XO"[self.turn] if 4 <= to < 12 else "Q"})


class Wild(Grid):
    """Either player may put either mark on a square."""

    first, width = "....", 2

    def legal_moves(self):
        return [move for move in range(8) if self.cells[move // 2] == "."]

    def play(self, move):
        return self.changed({move // 2: "XO"[move % 2]})


class Chomp(Grid):
    first, width = "#" * 6, 3

    def legal_moves(self):
        return [at for at, cell in enumerate(self.cells) if cell == "#"]

    def play(self, move):
        return self.changed({at: "." for at in range(move, 6) if at % 3 >= move % 3})


class Sow(Grid):
    """The seeds of one pit go one each into the pits on its right. Only two pits may be sown."""

    first, width = "2100", 4

    def legal_moves(self):
        return [at for at in (0, 1) if self.cells[at] != "0"]

    def play(self, move):
        reached = range(move + 1, move + 1 + int(self.cells[move]))
        return self.changed({move: "0"} | {at: str(int(self.cells[at]) + 1) for at in reached})


class Pig(NamedTuple):
    """Pig to 20 with two four-sided dice, rolled one after the other. Any 1 ends the turn."""

    banked: tuple = (0, 0)
    turn: int = 0
    held: int = 0
    due: int = 0

    def player(self):
        return CHANCE if self.due else self.turn

    def legal_moves(self):
        return [1, 2, 3, 4] if self.due else [0, 1] if self.held else [0]

    def play(self, move):
        if self.due:
            lost = Pig(self.banked, 1 - self.turn)
            return lost if move == 1 else self._replace(held=self.held + move, due=self.due - 1)
        if move == 0:
            return self._replace(due=2)
        banked = [points + self.held * (s == self.turn) for s, points in enumerate(self.banked)]
        return Pig(tuple(banked), 1 - self.turn)

    def is_over(self):
        return max(self.banked) >= 20

    def score(self, player):
        return float(self.banked[player] >= 20)

    def name(self, move):
        return str(move) if self.due else ("roll", "hold")[move]

    def __str__(self):
        return f"Banked   {self.banked[0]:2} : {self.banked[1]:2}\nAt stake {self.held:2}"


@dataclass
class Marked:
    """A game whose every word is markup."""

    left: int = 2

    def player(self):
        return self.left % 2

    def legal_moves(self):
        return [0]

    def play(self, move):
        return Marked(self.left - 1)

    def is_over(self):
        return self.left == 0

    def score(self, player):
        return 0.5

    def name(self, move):
        return "<b>go</b>"

    def squares(self):
        return [["<i>", "$x$"], [7]]
