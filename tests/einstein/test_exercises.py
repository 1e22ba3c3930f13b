import math

import numpy as np
import pytest

from mcsim.einstein import exercises as right
from tests.exercising import assert_accepted, assert_explained


def random_win(state):
    rolls = [state.play(face) for face in range(1, 7)]
    return np.mean([np.mean([r.play(m).is_over() for m in r.legal_moves()]) for r in rolls])


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (1, lambda face, alive: {min(alive, key=lambda n: abs(n - face))}, "whatever the gaps"),
        (1, lambda face, alive: alive, "no other may move"),
        (2, lambda w, n, total, c: w / n, "bonus"),
        (2, lambda w, n, total, c: w / n + c * math.log(total) / n, "square root is missing"),
        (2, lambda w, n, total, c: w / n + math.sqrt(c * math.log(total) / n), "outside"),
        (2, lambda w, n, total, c: w / n + c * math.sqrt(math.log10(total) / n), "natural"),
        (2, lambda w, n, total, c: w / n + c * math.sqrt(math.log(n) / total), "swapped"),
        (2, lambda w, n, total, c: w / n + c * math.sqrt(math.log(total) / n), "math.inf"),
        (3, lambda owners, s: [abs(s - at % 2) for at in range(len(owners))], "do not alternate"),
        (3, lambda owners, s: [s * (1 - 2 * owner) for owner in owners], "changes sign"),
        (2, lambda w, n, total, c: right.upper_bound(w, n, total, c) if w else math.inf, "no wins"),
        (
            4,
            lambda s: (
                sum(
                    s.play(f).play(m).is_over()
                    for f in range(1, 7)
                    for m in s.play(f).legal_moves()
                )
                / 6
            ),
            "each face once",
        ),
        (3, lambda owners, s: [s] * len(owners), "Blue owns"),
        (4, lambda state: math.ceil(right.wins_this_turn(state)), "does not choose the roll"),
        (4, random_win, "random move"),
        (5, lambda piece, alive: 1 / 6, "also answers"),
        (5, lambda piece, alive: 1 / len(alive), "not equally likely"),
        (5, lambda piece, alive: (7 - len(alive)) / 6, "unbroken"),
        (6, lambda p: p * (1 - p) / (p - 0.5) ** 2, "1.96"),
        (6, lambda p: 0.98 / (p - 0.5), "square root"),
    ],
)
def test_known_mistakes_get_their_own_advice(number, answer, words):
    assert_explained(right.workbook, number, answer, words)


def test_other_correct_methods_pass():
    assert_accepted(right.workbook, 1, lambda face, alive: sorted(right.movable(face, alive)))
    assert_accepted(
        right.workbook,
        5,
        lambda n, alive: np.mean([n in right.movable(f, alive) for f in range(1, 7)]),
    )
    assert_accepted(right.workbook, 6, lambda p: (0.98 / (p - 0.5)) ** 2)
    assert 40 < right.games_to_show(0.645) < 50
