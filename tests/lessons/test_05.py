"""Chapter 5's prose, held to what its cells compute, and its explanations put to the test."""

import math
import re
from collections import defaultdict

import nbformat
import numpy as np
import pytest

from mcsim import Estimate, match
from mcsim.gomoku import learning, mystery
from mcsim.gomoku.features import NAMES
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.training import Trainer
from mcsim.gomoku.view import yardstick
from mcsim.search.agents import Random
from tests.lessons.running import Lesson, lesson_path

FOURS = [NAMES.index("my_fours"), NAMES.index("their_fours")]


@pytest.fixture(scope="module")
def lesson():
    return Lesson("05")


def best(runs, method):
    """The mean of a method's runs at its best rate."""
    means = (Estimate.mean(each) for (name, _), each in runs.items() if name == method)
    return min(means, key=lambda mean: mean.value)


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_the_worked_examples(lesson):
    x = lesson["line_features"](lesson["stretches"](lesson["small"], 3))
    lesson.says(f"the features are `{x}`")
    lesson.says(f"times 3 = {np.dot([0.1, 0.5, -0.1, -0.2, 0], x):.1f}$")
    assert lesson["targets"]([0.2, 0.5, -0.1], -1) == [0.5, -0.1, -1]
    learn = lesson["learn"]
    (w,) = learn(np.array([0.1]), [np.array([3])], 1, 0.05)
    lesson.says(f"grows by {w - 0.1:.3f}, and the error falls to {1 - 3 * w:.3f}")
    lesson.says(f"`{learn(np.zeros(2), np.array([[1, 0], [1, 2]]), 1, 0.1).round(2).tolist()}`")
    assert 1 - 10 * learn(np.zeros(1), [np.array([10])], 1, 0.1) == -9
    lines = ["..XXXX..", "X.XXX.X", "XXXX.X"]
    assert list(map(lesson["yours"]("count_fours"), lines)) == [1, 2, 0]


def test_td_wins_the_walk_when_both_are_tuned(lesson):
    marks = lesson["marks"]
    td, monte_carlo = best(marks, "TD(0)"), best(marks, "Monte Carlo")
    lesson.says(f"is {td.value:.2f} from the truth")
    lesson.says(f"the plain average, is {monte_carlo.value:.2f}.")
    assert td.high < monte_carlo.low and monte_carlo == Estimate.mean(marks["Monte Carlo", None])
    assert Estimate.mean(marks["Monte Carlo", 0.01]).high < Estimate.mean(marks["TD(0)", 0.01]).low


def test_td_loses_its_lead_from_a_wrong_table(lesson):
    names = dict(lesson.cell("def learn_table").names)
    exec(lesson.cell("def learn_table").source.replace("[0.0] * 7", "[-1.0] * 7"), names)
    for rate in (0.05, 0.08, 0.1, 0.15, None):
        tables = [names["learn_table"](lesson["targets"], rate, 100, seed) for seed in range(50)]
        td = Estimate.mean([lesson["distance"](table) for table in tables])
        assert td.high > best(lesson["marks"], "Monte Carlo").low


def test_first_visits_narrow_the_lead(lesson):
    def first_visits(rng):
        walks = [lesson["random_walk"](rng) for _ in range(100)]
        return {s: np.mean([result for seen, result in walks if s in seen]) for s in range(1, 6)}

    errors = [lesson["distance"](first_visits(np.random.default_rng(seed))) for seed in range(50)]
    lesson.says(f"to {np.mean(errors):.2f} for Monte Carlo")


def test_q_learning_learns_from_random_games(lesson):
    none, _, more = (row[2] for row in lesson["rows"])
    lesson.says(f"from {none.value:.0%} to {more.value:.1%}")
    assert more.high < lesson["blunders"]["By hand"].low


def test_the_table_learns_only_last_moves_in_gomoku(lesson):
    learned = [pair for pair, value in lesson["Q"].items() if value]
    assert len(learned) > 35 and all(state.play(move).is_over() for state, move in learned)
    low, high = re.search(r"interval (\S+) to (\S+),", lesson.cell("Entries:").printed).groups()
    assert float(low) < 0.5 < float(high)
    assert math.comb(81, 3) * math.comb(78, 3) // 10**9 == 6
    lesson.says("over six thousand million ways")


def test_one_weight_reaches_the_bottom_of_the_bowl(lesson):
    names = lesson.cell("view.valley").names
    bottom = lesson["yours"]("best_weight")(names["x"], names["results"])
    assert names["path"][-1] == pytest.approx(bottom, abs=0.02)


def test_weights_set_by_hand_beat_the_first_learner(lesson):
    w = lesson["history"][-1]
    assert np.abs(w).argmax() == 1 and w[1] > -w[3] > 0
    zeros, early, late, by_hand = lesson["blunders"].values()
    lesson.says(f"the {zeros.n:,} unfinished")
    lesson.says(f"by hand, with {by_hand.value:.1%}.")
    lesson.says(f"blunder in {zeros.value:.0%} of positions.")
    lesson.says(f"that to {early.value:.1%}, and 300 to {late.value:.1%}.")
    assert by_hand.high < late.low and early.high < lesson["rows"][1][2].low


def test_raw_counts_diverge_and_scaled_ones_do_not(lesson):
    for rate in (0.1, 0.01, 0.001):
        assert np.abs(lesson["errors"](lesson["raw"], rate)).max() > 100
    assert np.abs(lesson["runs"]["scaled"]).max() < 2


def test_eight_more_learners_lie_between_the_baselines(lesson):
    names, scores = lesson.cell("learned = self_play").names, defaultdict(list)
    nine, player_with = lesson["nine"], lesson["player_with"]
    pieces = [names[name] for name in ("scaled", "choose", "rule")]
    for seed in range(2, 10):
        w = names["self_play"](nine, *pieces, 50, np.random.default_rng(seed))[-1]
        for name in ("simple", "careful"):
            players = player_with(w), player_with(lesson[name])
            scores[name].append(match(nine, *players, 10, seed, openings=2).score.value)
    simple, careful = map(Estimate.mean, scores.values())
    assert simple.low > 0.5 > careful.high
    lesson.says(f"score {simple.value:.2f} against the simple weights")
    lesson.says(f"(interval {simple.low:.2f} to {simple.high:.2f}), and only {careful.value:.2f}")
    lesson.says(f"careful ones ({careful.low:.2f} to {careful.high:.2f})")


def test_the_stored_runs_pass_the_simple_weights(lesson):
    curve = dict(yardstick.stored_curve())
    early, later = curve[5], curve[60]
    assert early.high < later.low and later.n == 8
    assert all(score.low > 0.5 for games, score in curve.items() if games >= 60)
    lesson.says(f"score {early.value:.2f} after 5 games")
    lesson.says(f"after 60, with {later.value:.2f} ({later.low:.2f} to {later.high:.2f})")
    assert yardstick.SIMPLE.scaled() == pytest.approx(lesson["simple"])


def test_the_baselines_against_search_and_the_trained_weights(lesson):
    simple, careful = lesson["scores"].values()
    assert simple.value > 0.5 > careful.value
    by_hand = lesson["player_with"](lesson["simple"])
    assert match(lesson["nine"], by_hand, "uct:sims=1000", 12, 1, openings=2).score.low > 0.5
    sizes = np.abs(lesson["my_weights"].scaled())
    assert [sizes[:7].argmax(), 7 + sizes[7:14].argmax()] == FOURS
    by_hand = lesson["Weights"](lesson["careful"] / lesson["SCALES"])
    players = [Linear(each, variety=0, reflexes=0) for each in (lesson["trained"], by_hand)]
    score = match("gomoku", *players, 60, 1, openings=2).score
    lesson.says(f"after {lesson['trained'].games:,} games, score {score.value:.2f} against")
    assert 0.5 in score


def test_tuning_turns_a_wide_margin_into_a_tie(lesson):
    tuned = lesson["tuned"]
    td, monte_carlo = (Estimate.mean(tuned[name, 0.03]) for name in ("TD", "Monte Carlo"))
    lesson.says(f"in {td.value:.1%} of positions and Monte Carlo in {monte_carlo.value:.1%},")
    assert td.high < monte_carlo.low
    td, monte_carlo = best(tuned, "TD"), best(tuned, "Monte Carlo")
    lesson.says(f"TD blunders in {td.value:.1%} and Monte Carlo in {monte_carlo.value:.1%},")
    for name, rule in lesson["rules"].items():
        assert np.mean(lesson["twelve_runs"](rule, 1)) > best(tuned, name).value
    assert td.high > monte_carlo.low and monte_carlo.high > td.low
    assert lesson["blunders"]["By hand"].value in td


def test_the_experiment(lesson):
    saved = nbformat.read(lesson_path("05"), as_version=4).cells
    (fold,) = (cell.source for cell in saved if "One way, and what it finds" in cell.source)
    names = dict(lesson.cells[-1].names)
    exec(re.search(r"```python\n(.*?)```", fold, re.DOTALL)[1], names)
    names["plt"].close()
    found = names["found"]
    greedy, *exploring = found.values()
    assert all(Estimate.mean(each).high > Estimate.mean(greedy).low for each in exploring)
    assert all(Estimate.mean(each).low < Estimate.mean(greedy).high for each in exploring)
    assert np.median(greedy) < 0.02 and sum(share > 0.06 for share in greedy) == 2
    assert np.max(exploring) < 0.05


def test_a_weak_teacher_teaches_that_the_opponents_lines_are_good(lesson):
    assert "itself: 1.00 " in lesson.cell("taught itself").printed
    nine = lesson["nine"]
    weak = Trainer(learning.EXPLORING, 2, opponent=Random(), start=nine).run(30)
    own = Trainer(learning.EXPLORING, 2, start=nine).run(30)
    for each in (weak, lesson["taught"]["by a random mover"]):
        assert each.scaled()[7:14].sum() > 0 > own.scaled()[7:14].sum()
    assert match(nine, Linear(own, reflexes=0), Linear(weak, reflexes=0), 20, 1).score.low > 0.5
    assert match(nine, Linear(weak, reflexes=0), "random", 20, 1).score.value > 0.9


def test_the_loud_feature_swamps_the_rest(lesson):
    assert lesson.cell("Linear(loud").value.value == 0
    assert NAMES[lesson["yours"]("loudest")(lesson["loud"].vector(), lesson["raw"])] == "centre"


def test_the_weights_build_and_the_reflexes_block(lesson):
    plain, compiled, blocked = map(lesson["race"].name, lesson["chosen"].values())
    assert plain == compiled == "h6" and blocked in ("f11", "j11")


def test_the_students_match_settles_nothing(lesson):
    score = lesson.cell("Linear(student)").value
    assert 0.5 in score and score.high - score.low > 0.3


def test_the_fouls(lesson):
    renju = lesson["renju"]
    assert all(renju(black).fouls() == {"e5": kind} for kind, black in lesson["fouls"].items())
    verdicts = [renju(*case).fouls().get("e5") for case in lesson["cases"].values()]
    assert verdicts == ["double-three", None, None]
    assert renju(*lesson["cases"]["C"]).fouls()["f5"] == "overline"


def test_the_open_problems_discussion(lesson):
    def by_average(archive):
        results = defaultdict(list)
        for steps in archive:
            for step in steps:
                results[step.state, step.action].append(steps[-1].reward)
        return {s: max("abc", key=lambda a: np.mean(results.get((s, a), -1))) for s, _ in results}

    def by_q_learning(archive, rate=0.1, readings=1):
        Q = defaultdict(float)
        for steps in archive * readings:
            for state, action, reward, after in steps:
                target = reward if after is None else max(Q[after, a] for a in "abc")
                Q[state, action] += rate * (target - Q[state, action])
        return {s: max("abc", key=lambda a: Q[s, a]) for s, _ in list(Q)}

    def wins(plan):
        games = map(mystery.Game, range(100, 112))
        return np.mean([game.chance_to_win(plan(game.archive())) for game in games])

    assert wins(by_average) == pytest.approx(1 / 3, abs=0.04)
    lesson.says("wins about a third")
    once = wins(by_q_learning)
    lesson.says(f"one reading wins {once:.0%}.")
    assert wins(lambda archive: by_q_learning(archive, 0.02, 10)) == pytest.approx(once, abs=0.03)
    lesson.says(f"does it, and wins {wins(lesson['yours']('best_policy')):.0%}.")
    assert np.mean([steps[-1].reward == 1 for steps in lesson["archive"]]) == pytest.approx(
        0.2, abs=0.05
    )
