"""Whole games, written plainly, with nothing added but `@fast`."""

from typing import NamedTuple

from benchmarks.games import kalah, othello
from mcsim import CHANCE, fast

Kalah, Othello = fast(kalah.Kalah), fast(othello.Othello)

SIDE = 7
NEIGHBOURS = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]


def connected(board, player):
    mark = "XO"[player]
    stack = [(0, i) if player == 0 else (i, 0) for i in range(SIDE)]
    stack = [(r, c) for r, c in stack if board[r * SIDE + c] == mark]
    seen = set(stack)
    while stack:
        r, c = stack.pop()
        if (r if player == 0 else c) == SIDE - 1:
            return True
        for dr, dc in NEIGHBOURS:
            p = (r + dr, c + dc)
            if (
                0 <= p[0] < SIDE
                and 0 <= p[1] < SIDE
                and p not in seen
                and board[p[0] * SIDE + p[1]] == mark
            ):
                seen.add(p)
                stack.append(p)
    return False


@fast
class Hex(NamedTuple):
    """Hex 7 x 7. X joins top to bottom, O joins left to right."""

    board: str = "." * (SIDE * SIDE)
    turn: int = 0

    def player(self):
        return self.turn

    def legal_moves(self):
        if self.is_over():
            return []
        return [i for i, mark in enumerate(self.board) if mark == "."]

    def play(self, move):
        if move not in self.legal_moves():
            raise ValueError("illegal move")
        return Hex(self.board[:move] + "XO"[self.turn] + self.board[move + 1 :], 1 - self.turn)

    def is_over(self):
        return connected(self.board, 1 - self.turn)

    def score(self, player):
        return 1 if connected(self.board, player) else 0


OTHER = {"W": "B", "B": "W"}
FORWARD = {"W": -1, "B": 1}


@fast
class Breakthrough(NamedTuple):
    """Pawns on 5 x 5 step forward and capture aslant. The first to reach the far side wins."""

    grid: tuple = (("B",) * 5, (None,) * 5, (None,) * 5, (None,) * 5, ("W",) * 5)
    to_move: str = "W"
    winner: str = None

    def player(self):
        return 0 if self.to_move == "W" else 1

    def pawns(self, colour):
        return [(r, c) for r in range(5) for c in range(5) if self.grid[r][c] == colour]

    def legal_moves(self):
        moves = []
        if self.winner is not None:
            return moves
        for r, c in self.pawns(self.to_move):
            for way, dc in enumerate([-1, 0, 1]):
                nr, nc = r + FORWARD[self.to_move], c + dc
                if not (0 <= nr < 5 and 0 <= nc < 5):
                    continue
                target = self.grid[nr][nc]
                if target is None or (dc != 0 and target == OTHER[self.to_move]):
                    moves.append((r * 5 + c) * 3 + way)
        return sorted(moves)

    def play(self, move):
        square, way = divmod(move, 3)
        r, c = divmod(square, 5)
        grid = [list(row) for row in self.grid]
        nr = r + FORWARD[self.to_move]
        grid[nr][c + way - 1], grid[r][c] = grid[r][c], None
        winner = self.to_move if nr in (0, 4) else None
        return Breakthrough(tuple(map(tuple, grid)), OTHER[self.to_move], winner)

    def is_over(self):
        return self.winner is not None or not self.legal_moves()

    def score(self, player):
        winner = self.winner or OTHER[self.to_move]
        return 1 if "WB".index(winner) == player else 0


@fast
class Tricks(NamedTuple):
    """Open cards. The higher card takes the trick, and a die says what the trick is worth."""

    hands: tuple = ((1, 4, 6, 7), (2, 3, 5, 8))
    table: tuple = ()
    points: tuple = (0, 0)
    turn: int = 0

    def player(self):
        return CHANCE if len(self.table) == 2 else self.turn

    def legal_moves(self):
        if self.player() == CHANCE:
            return [1, 1, 2, 3]
        return list(self.hands[self.turn])

    def play(self, move):
        if self.player() == CHANCE:
            taker, card = max(self.table, key=lambda played: played[1])
            points = list(self.points)
            points[taker] += move * (1.5 if card < 5 else 1)
            return self._replace(table=(), points=tuple(points), turn=taker)
        hands = list(self.hands)
        hands[self.turn] = tuple(card for card in hands[self.turn] if card != move)
        return Tricks(tuple(hands), self.table + ((self.turn, move),), self.points, 1 - self.turn)  # noqa: RUF005

    def is_over(self):
        return not any(self.hands) and not self.table

    def score(self, player):
        mine, theirs = self.points[player], self.points[1 - player]
        return 0.5 if mine == theirs else float(mine > theirs)
