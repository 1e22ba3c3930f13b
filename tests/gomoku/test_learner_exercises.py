"""The checks of the four pieces of the reader's learner."""

import numpy as np
import pytest

from mcsim import Gomoku, TicTacToe
from mcsim.gomoku import learning
from mcsim.gomoku.exercises import learner, playing, workbook
from mcsim.gomoku.features import stretches
from mcsim.gomoku.weights import Weights
from tests.exercising import assert_accepted, assert_explained


def edited(name, old, new):
    """The worked solution with one slip, or one harmless change, typed into it."""
    source, names = workbook.find(name).source(), {"np": np}
    assert old in source
    exec(source.replace(old, new), names)
    return names[name]


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("line_features", " if other not in line", "", "both marks"),
        ("line_features", "[*counts, 1]", "counts", "1 at the end"),
        ("line_features", "[*counts, 1]", "[1, 1, 3, 0, 1]", "should be"),
        ("line_features", "len(lines[0])", "3", "length 5 need 9"),
        ("line_features", "range(1, length)", "range(length)", "need 5"),
        ("line_features", '("X", "O"), ("O", "X")', '"OX", "XO"', "X come first"),
        ("learn", "reversed(positions)", "positions", "backwards"),
        ("learn", "target = w @ x", "pass", "Only the last"),
        ("learn", "target = w @ x", "target = -(w @ x)", "no sign changes"),
        ("learn", "target = w @ x", "return w", "inside the loop"),
        ("learn", "target - w @ x", "w @ x - target", "uphill"),
        ("learn", "w + rate", "w + 0.03", "`rate` that is passed"),
        ("learn", ") * x", ")", "whole array"),
        ("learn", "w = w +", "w +=", "changed `w`"),
        ("learn", "w = w +", "new = w +", "not changed"),
        ("learn", "rate=0.03", "rate=0.3", "Keep"),
        ("choose", "-(w @", "(w @", "worst move"),
        ("choose", "features(after)", "features(state)", "*after*"),
        ("choose", "100 * ", "", "wins at once"),
        ("choose", "score(state.player())", "score(0)", "wins at once"),
        ("choose", "score(state.player())", "score(after.player())", "wins at once"),
        ("choose", "100 * (2 * after.score(state.player()) - 1)", "100", "wins at once"),
        ("choose", "(2 * after.score(state.player()) - 1)", "after.score(state.player())", "draw"),
        ("choose", "rng.shuffle(moves)", "pass", "Ties"),
        ("choose", "rng.random() < explore", "False", "with chance `explore`"),
        ("choose", "rng.random() < explore", "explore > 0", "with chance `explore`"),
        ("choose", "< explore", "> explore", "below `explore`"),
        ("choose", "< explore", "< min(explore, 0.1)", "explore=0.6"),
        ("choose", "max(moves, key=worth)", "max(map(worth, moves))", "legal moves"),
        ("self_play", "in [0, 1]", "in [0]", "twice"),
        ("self_play", "2 * state.score(player) - 1", "state.score(player)", "minus 1"),
        ("self_play", "score(player)", "score(0)", "its own"),
        ("self_play", "w = learn", "learn", "whatever `learn` returns"),
        ("self_play", "seen[player]", "seen[0] + seen[1]", "one player's list"),
        ("self_play", "append(features(state))", "append(features(start))", "one player's list"),
        ("self_play", "features, rng))", "features, rng, 0))", "exploring"),
        ("self_play", "choose(state, w, features, rng)", "state.legal_moves()[0]", "with `choose`"),
        ("self_play", "range(games)", "range(30)", "Asked for 7"),
        ("self_play", "return history", "return w", "after each game"),
    ],
)
def test_a_slip_gets_its_own_advice(name, old, new, words):
    assert_explained(workbook, name, edited(name, old, new), words)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("line_features", "[*counts, 1]", "np.array([*counts, 1.0])"),
        ("learn", "w @ x", "sum(a * b for a, b in zip(w, x))"),
        ("choose", "moves[0]", "rng.choice(moves)"),
        ("choose", "rng.random() < explore", "rng.integers(1000) < 1000 * explore"),
        ("choose", "100 *", "1e6 *"),
        ("self_play", "in [0, 1]", "in rng.permutation(2)"),
        ("self_play", "seen[player]", "np.array(seen[player])"),
        ("self_play", "return history", "return np.array(history)"),
    ],
)
def test_other_right_answers_pass(name, old, new):
    assert_accepted(workbook, name, edited(name, old, new))


def test_the_packages_learner_may_not_do_the_work():
    def borrowed(w, positions, result, rate=0.03):
        ready = learning.Learner(learning.Method(rate), Weights.zero())
        ready.w, ready.divisors = w, 1
        ready.learn(positions, result)
        return ready.w

    assert_explained(workbook, "learn", borrowed, "ready-made")


def test_stretches_are_every_line_as_the_mover_sees_it():
    lines = stretches(TicTacToe.from_text("XX./.O./..."), 3)
    assert sorted(lines) == sorted(["OO.", ".X.", "...", "O..", "OX.", "...", "OX.", ".X."])
    assert len(stretches(Gomoku.start(), 5)) == 2 * 15 * 11 + 2 * 11 * 11
    with pytest.raises(ValueError, match="length"):
        stretches(TicTacToe.start(), 4)


def test_the_worked_pieces_learn_together(rng):
    def features(state):
        return np.array(learner.line_features(stretches(state, 3))) / 3

    w = playing.self_play(TicTacToe.start(), features, playing.choose, learner.learn, 200, rng)[-1]
    assert w[1] > 0 > w[3]
