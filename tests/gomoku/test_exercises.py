from types import SimpleNamespace

import numpy as np
import pytest

from mcsim import match
from mcsim.gomoku.exercises import workbook
from mcsim.tictactoe.records import training_rows
from tests.exercising import assert_accepted, assert_explained, edited

# The solutions as a learner would paste them in, since the course's own are refused.
right = SimpleNamespace(**{e.name: edited(workbook, e.name, "", "") for e in workbook.exercises})


def completions(line):
    filled = (
        f".{line[:at]}X{line[at + 1 :]}.".replace("O", ".") for at, c in enumerate(line) if c == "."
    )
    return sum(".XXXXX." in each for each in filled)


def stepped(times):
    return lambda first, second, cells, moves, rate: right.network_step(
        first, second, cells, moves, rate * times
    )


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (1, lambda w, x: (w * x).mean(), "their sum"),
        (1, lambda w, x: w.sum() * x.sum(), "its own feature"),
        (2, lambda x, y: y.mean() / x.mean(), "ratio of averages"),
        (2, lambda x, y: (y / x).mean(), "average of ratios"),
        (2, lambda x, y: np.polyfit(x, y, 1)[0], "intercept"),
        (3, lambda values, result: [result] * len(values), "waits for the end"),
        (3, lambda values, result: [-v for v in values[1:]] + [result], "no sign changes"),
        (3, lambda values, result: result, "several things"),
        (4, lambda x: 1 / (x @ x), "in one step"),
        (4, lambda x: 2 / np.linalg.norm(x), "squared length"),
        (4, lambda x: 2 / x.sum() ** 2, "Square each"),
        (5, lambda w, xs: np.abs(w).argmax(), "largest weight"),
        (5, lambda w, xs: xs.std(axis=0).argmax(), "weight is tiny"),
        (5, lambda w, xs: np.abs(w * xs).mean(axis=0).argmax(), "decides nothing"),
        (6, completions, "open four"),
        (6, lambda line: line.count("XXXX"), "gap anywhere"),
        (6, lambda line: min(1, completions(line)), "holds two"),
        (7, stepped(-1), "uphill"),
        (7, stepped(2), "by `rate`"),
        (5, lambda w, xs: np.abs(w * xs).std(axis=0).argmax(), "sign"),
        (7, stepped(20), "Divide"),
        (1, lambda w, x: abs(w @ x), "should be"),
        (1, lambda w, x: round(w @ x), "should be"),
        (2, lambda x, y: 0.21, "should be"),
        (2, lambda x, y: (x @ y) / (x @ x) * len(y) / (y @ y), "best_weight"),
        (3, lambda values, result: values[1:], "one target for each"),
        (4, lambda x: 2 / x.max() ** 2, "highest_rate"),
        (5, lambda w, xs: np.ptp(w * xs, axis=0).argmax(), "widest range"),
        (5, lambda w, xs: np.abs(w * (xs - xs.mean(axis=0))).mean(axis=0).argmax(), "squares"),
        (5, lambda w, xs: (w * xs.std(axis=0)).argmax(), "negative weight"),
        (5, lambda w, xs: (w * xs.std(axis=0)).argmin(), "should be"),
        (5, lambda w, xs: (np.abs(w) * xs.var(axis=0)).argmax(), "should be"),
        (5, lambda w, xs: 0, "should be"),
        (6, lambda line: min(2, right.count_fours(line)), "should be"),
        (7, lambda a, b, cells, moves, rate: right.network_step(a, b, cells, moves, 0.5), "not r"),
    ],
)
def test_known_mistakes_get_their_own_advice(number, answer, words):
    assert_explained(workbook, number, answer, words)


def test_other_correct_methods_pass():
    def by_search(x, results):
        return min(np.linspace(-1, 1, 2001), key=lambda w: np.mean((results - w * x) ** 2))

    assert_accepted(workbook, 2, by_search)
    assert_accepted(workbook, 5, lambda w, xs: (w**2 * xs.var(axis=0)).argmax())


def test_the_syllabus_lines_hold_two_fours():
    assert [right.count_fours(line) for line in ("X.XXX.X", "XX.XX.XX", "XXX.X.XXX")] == [2] * 3


@pytest.mark.parametrize("exercise", workbook.exercises, ids=lambda each: each.name)
def test_each_solution_passes_as_it_is_shown(exercise):
    names = {"np": np}
    exec(exercise.source(), names)
    assert_accepted(workbook, exercise.name, names[exercise.name])


def test_the_network_is_held_back_by_having_no_bias_input():
    teacher = "flat:playouts=30"
    rows = training_rows(match("tictactoe", teacher, teacher, games=500, seed=3).records)

    def strength(bias):
        rng = np.random.default_rng(3)
        cells = np.column_stack([rows[:, :9], np.full(len(rows), bias)])
        first, second = rng.normal(0, 0.3, (10, 64)), rng.normal(0, 0.1, (64, 9))
        for batch in rng.integers(len(rows), size=(6000, 64)):
            first, second = right.network_step(first, second, cells[batch], rows[batch, 9], 0.5)

        def network(state, rng):
            mine = "XO"[state.player()]
            seen = [0 if cell == "." else 1 if cell == mine else -1 for cell in state.cells()]
            scores = np.tanh([*seen, bias] @ first) @ second
            return max(state.legal_moves(), key=lambda move: scores[move])

        return match("tictactoe", network, "random", 400, seed=1).score

    assert strength(0).high < 0.85 and strength(1).value > 0.9
