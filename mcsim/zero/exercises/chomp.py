"""The game that stands in for the reader's own, if chapter 6 has not saved one."""

from typing import NamedTuple


class Chomp(NamedTuple):
    """Bite a bar of chocolate of 3 by 5 squares. Whoever eats square 0, the poisoned one, loses.

    A bite takes a square, and all those that are no nearer to the top edge or the left edge.
    """

    rows: tuple[int, ...] = (5, 5, 5)  # How many squares each row has left.
    turn: int = 0

    def player(self) -> int:
        return self.turn

    def legal_moves(self) -> list[int]:
        """The squares that are left, from the far corner back to the poisoned one."""
        return [at for at in reversed(range(15)) if at % 5 < self.rows[at // 5]]

    def play(self, move: int) -> "Chomp":
        if move not in self.legal_moves():
            raise ValueError(f"there is no square {move!r} to bite")
        row, column = divmod(move, 5)
        bitten = tuple(min(left, column) for left in self.rows[row:])
        return Chomp(self.rows[:row] + bitten, 1 - self.turn)

    def is_over(self) -> bool:
        return not any(self.rows)

    def score(self, player: int) -> float:
        return float(player == self.turn)

    def squares(self) -> list[str]:
        rows = ["■" * left + "." * (5 - left) for left in self.rows]
        return [rows[0].replace("■", "☠", 1), *rows[1:]]
