"""Chapter 6's open problem: Dots and Boxes, from its rules alone."""

from typing import Any

import numpy as np

from mcsim.connect4.exercises.solutions import Boxes
from mcsim.exercises.checks import Wrong, quoted, returned, several
from mcsim.exercises.workbook import Exercise

_METHODS = ("player", "legal_moves", "play", "is_over", "score")


def _compare(found: Any, right: Boxes, moves: list[int]) -> None:
    def expect(question: str, answer: Any, wanted: Any, advice: str) -> None:
        if answer != wanted:
            place = f"After the moves {moves}" if moves else "At the start"
            raise Wrong(f"{place}, `{question}` gave {quoted(answer)} and not {wanted}. {advice}")

    expect("is_over()", bool(found.is_over()), right.is_over(), "All 12 lines get drawn.")
    if right.is_over():
        for player in (0, 1):
            advice = f"The players have {right.boxes[0]} and {right.boxes[1]} boxes."
            expect(f"score({player})", found.score(player), right.score(player), advice)
        return
    lines = sorted(several(found.legal_moves()))
    expect("legal_moves()", lines, right.legal_moves(), "Any line not yet drawn may be.")
    advice = "Player 0 begins, and the turn passes unless the new line has finished a box."
    expect("player()", found.player(), right.player(), advice)


def _test(answer: Any) -> None:
    if missing := [name for name in _METHODS if not hasattr(answer, name)]:
        raise Wrong(f"A game is a class with five methods, and this lacks {', '.join(missing)}.")
    rng = np.random.default_rng(1)
    for _ in range(150):
        moves = rng.permutation(12).tolist()
        game = [(answer(), Boxes())]
        _compare(*game[0], [])
        for count, move in enumerate(moves, 1):
            found, right = game[-1]
            game.append((returned(found.play(move)), right.play(move)))
            _compare(*game[-1], moves[:count])
            try:
                _compare(found, right, moves[: count - 1])
            except Wrong:
                raise Wrong("`play` changed the old position. It must return a new one.") from None
        # A tally that all the positions share shows when an old position is played again.
        found, right = game[-2]
        _compare(found.play(moves[-1]), right.play(moves[-1]), moves)


EXERCISE = Exercise(
    Boxes,
    _test,
    [
        "What must a position remember? The lines alone do not say who has won which box.",
        "List each box as the numbers of its four sides, as you listed the lines of four.",
        "One line can finish two boxes at once. The mover gets both, and one more move.",
    ],
    "Every search in the course can now play your game. So who wins, and with which first moves?",
)
