"""The check of `agree`, which is given pairs of tiny games that differ in one way each."""

from typing import Any

import numpy as np

from mcsim.exercises.checks import Wrong, returned


class _Faulty:
    """A game of three to seven moves. Its `fault` names a way in which it differs from the usual.

    Each move that is played in it, or in a later position, is added to `played`.
    """

    def __init__(self, fault: str, played: list[int], left: int = 7, turn: int = 0) -> None:
        self.fault, self.played, self.left, self.turn = fault, played, left, turn

    def _has(self, fault: str) -> bool:
        """The first position is the same in every version."""
        return self.fault == fault and self.left < 7

    def player(self) -> int:
        other = self._has("player") or (self._has("afterwards") and self.is_over())
        return 1 - self.turn if other else self.turn

    def legal_moves(self) -> list[int]:
        moves = [take for take in (1, 2, 3) if take <= self.left]
        if self._has("more moves") or (self._has("afterwards") and self.is_over()):
            return [*moves, 9]
        if self._has("other moves") and moves:
            return [*moves[:-1], 9]
        return moves[::-1] if self.fault == "order" else moves

    def play(self, move: int) -> "_Faulty":
        if self.is_over():
            raise Wrong("It plays on in a game that is over. Stop as soon as either game is.")
        if move not in self.legal_moves():
            raise Wrong(
                "It plays a move that one of the two games does not allow. First compare the legal "
                "moves themselves, and then play one of them in both games."
            )
        self.played.append(int(move))
        if len(self.played) > 1000:
            raise Wrong("Your game never ends. Keep the new position: `first = first.play(move)`.")
        extra = self.fault == "rare" and (self.left, move) == (7, 2)
        turn = self.turn if extra else 1 - self.turn
        return _Faulty(self.fault, self.played, self.left - int(move), turn)

    def is_over(self) -> bool:
        return self.left <= 0 or self._has("end")

    def score(self, player: int) -> float:
        if not self.is_over():
            raise Wrong(
                "It asks for the score of a game that is not over. One game may end while the "
                "other goes on, so compare `is_over()` first."
            )
        return 0.5 if self._has(f"score {player}") else float(player != self.turn)


def test_agree(answer: Any) -> None:
    """Raise Wrong unless `answer` finds every real difference, and nothing else."""
    rng = np.random.default_rng(1)

    def verdict(first: str, second: str) -> bool:
        games = _Faulty(first, []), _Faulty(second, [])
        same = bool(returned(answer(*games, rng)))
        if first == second and not same and games[0].played != games[1].played:
            raise Wrong("Pick one move, and play that same move in both games.")
        return same

    def verdicts(fault: str) -> set[bool]:
        return {verdict(*pair) for pair in [("", fault), (fault, "")] for _ in range(40)}

    for harmless, advice in {
        "": "Two copies of one game should agree, and it said that they differ.",
        "order": "The same moves in another order are no fault. Compare them `sorted`.",
        "afterwards": "Once a game is over, ask it only for its scores. Its legal moves and its "
        "player mean nothing then, and two right versions may differ on them.",
    }.items():
        if False in verdicts(harmless):
            raise Wrong(advice)
    both = "Compare the scores of both players."
    for fault, advice in {
        "player": "It passed two games that differ on who is to move.",
        "more moves": "It passed two games that differ on the legal moves.",
        "other moves": "It passed two games that differ on the legal moves, "
        "though each has as many.",
        "end": "It passed two games that differ on when the game is over.",
        "score 0": f"It passed two games that differ on player 0's score. {both}",
        "score 1": f"It passed two games that differ on player 1's score. {both}",
    }.items():
        if True in verdicts(fault):
            raise Wrong(advice)
    # Only one of the three first moves leads to this fault, so random games sometimes meet it.
    if verdicts("rare") != {True, False}:
        raise Wrong("It would miss a fault that only some moves lead to. Pick each move at random.")
