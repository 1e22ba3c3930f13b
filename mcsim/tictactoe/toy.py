"""A toy game, small enough to search by eye."""

from typing import Any, NamedTuple, Self

LETTERS = "ABCDEFGH"


class Toy(NamedTuple):
    """A game given as nested tuples: X picks a branch, then O, and a number is X's reward."""

    tree: Any = ((1, -1, 1), (0, 1, 0), (1, 1))
    path: tuple[int, ...] = ()

    def player(self) -> int:
        """Who is to move."""
        return len(self.path) % 2

    def legal_moves(self) -> list[int]:
        """The places of the branches."""
        return [] if self.is_over() else list(range(len(self.tree)))

    def play(self, move: int) -> Self:
        """The position down one branch."""
        if move not in self.legal_moves():
            raise ValueError(f"there is no branch {move!r}; the moves are {self.legal_moves()}")
        return self._replace(tree=self.tree[move], path=(*self.path, move))

    def after(self, move: int) -> Self:
        """The same as `play`; a toy has no need of speed."""
        return self.play(move)

    def is_over(self) -> bool:
        """Whether this is a leaf."""
        return not isinstance(self.tree, tuple | list)

    def score(self, player: int) -> float:
        """The leaf's reward, turned into a score from 0 to 1."""
        return (1 + self.tree) / 2 if player == 0 else (1 - self.tree) / 2

    def name(self, move: int) -> str:
        """A letter for a first move, and that letter with numbers for later ones."""
        first, *later = (*self.path, move)
        return LETTERS[first] + "".join(str(step + 1) for step in later)
