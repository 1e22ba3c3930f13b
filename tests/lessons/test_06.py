"""Chapter 6's prose, held to what its cells compute."""

import numpy as np
import pytest

from mcsim import Estimate, solve
from mcsim.connect4.exercises.solutions import Boxes
from mcsim.connect4.rules import ConnectFour
from mcsim.core.game import random_game
from tests.lessons.folds import run_folded
from tests.lessons.running import Lesson


@pytest.fixture(scope="module")
def lesson():
    return Lesson("06")


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_the_lines(lesson):
    through = lesson["through"]
    lesson.says(f"A corner lies on {through[0]} lines")
    lesson.says(f"the two squares in the middle on {max(through)}.")
    lesson.says(f"builds {len(lesson['LINES'])} small texts")
    lesson.says(f"our 0.14 gives {lesson['first_moves'][3]:.3f}")


def test_the_rare_bug_needs_late_games(lesson):
    assert lesson.cell("not agree(Hasty()").printed.startswith("0 of 300")
    sound, hasty = lesson.cell("def late_game").printed.splitlines()
    assert ": 0 of" in sound and ": 0 of" not in hasty
    rng = np.random.default_rng(1)
    games = (list(random_game(ConnectFour(), rng)) for _ in range(10_000))
    rate = Estimate.frequency([len(game) == 43 and game[-1].score(0) != 0.5 for game in games])
    assert 0 < rate.low < 1 / 1000 < rate.high


def test_the_loss_is_seen_at_depth_four(lesson):
    rows = lesson.cell("careless").names["rows"]
    assert [careless == "1.00" for *_, careless in rows] == [False] * 3 + [True] * 2
    assert rows[0][1] == 3 and {rows[1][1], rows[2][1]} <= {1, 4}
    assert rows[2][1] == 1 and rows[2][2] == rows[2][3]
    *_, yours, packaged = lesson.cell("packaged =").printed.splitlines()
    assert yours.split()[-1] == packaged.split()[-1]


def test_the_order_of_moves(lesson):
    whole, edges, left, centre = (counts[5] for counts in lesson["counts"].values())
    lesson.says(f"the whole tree has {whole:,} positions")
    lesson.says(
        f"{left:,}, from the middle outwards {centre:,}, and from the edges inwards {edges:,}"
    )
    assert round(edges / centre) == 9
    earlier = sum(lesson["counts"]["Centre first"][depth] for depth in range(1, 5))
    lesson.says(f"together took {earlier} positions, and depth 5 alone {centre:,}")


def test_chapter_fours_search_plays_a_game_with_only_the_five_methods(lesson):
    assert not hasattr(lesson["TextFour"], "after")
    result = lesson.cell("def hurried_mcts").value
    assert result.score.low > 0.5 and len(result.records) < 100 and not result.forfeits


def test_the_learned_threats(lesson):
    worth = dict(zip(lesson["names"], lesson["worths"], strict=True))
    lesson.says(f"anything else, {worth['my threats now']}, since")
    lesson.says(f"costs only {-float(worth['their threats now'])}, since")


def test_the_ladder(lesson):
    rows = lesson.cell("Challenger").names["rows"]
    assert [row[3] for row in rows] == [*["stronger"] * 3, "undecided", "stronger"]
    assert all(score.n <= 30 for *_, score, verdict in rows if verdict == "stronger")
    assert rows[3][2].high - rows[3][2].low > 0.4


def test_how_late_a_test_must_begin(lesson):
    names = run_folded(lesson, "caught = []")
    caught = dict(zip(names["lengths"], names["caught"], strict=True))
    assert max(share for length, share in caught.items() if length <= 35) < 0.01
    full = sum(len(game) == 41 for game in names["games"])
    lesson.says(f"Only {full} of the 300 games last 41 moves, and {caught[41]:.0%} of those")


def test_who_wins_dots_and_boxes():
    values = [solve(Boxes().play(line)) for line in range(12)]
    assert values == [0.5 if line in (3, 5, 6, 8) else 1 for line in range(12)]


def test_the_courses_game_is_not_saved_as_the_readers(lesson):
    assert "Nothing is saved yet" in lesson.cell("save_game(TextFour").printed
