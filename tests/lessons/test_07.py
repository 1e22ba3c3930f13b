"""Chapter 7's prose, held to what its cells compute.

Training rounds differently on each kind of processor, so there the lesson's seed is another sample.
A claim about training must hold for any seed. `python -m benchmarks.zero_lesson` tries many.
"""

import numpy as np
import pytest

from mcsim import Gomoku, match
from mcsim.zero.agent import Zero, opinion
from mcsim.zero.exercises import workbook
from tests.exercising import edited
from tests.lessons.running import Lesson


@pytest.fixture(scope="module")
def lesson():
    return Lesson("07")


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_the_worked_examples(lesson):
    policy = lesson["softmax"](np.array([2.0, 1, 0]), np.ones(3, bool))
    lesson.says("the probabilities {:.2f}, {:.2f} and {:.2f}".format(*policy))
    lesson.says(f"each of {int(lesson.cell('def new_network').printed.split()[0]):,} weights")
    bonuses = [lesson["puct_score"](lesson["Node"](p, 0), 16, 1) - 0.5 for p in (0.5, 0.01)]
    assert bonuses == pytest.approx([2, 0.04])


def test_the_measured_slopes_are_the_gradient(lesson):
    slopes = lesson.cell("def measured_slopes").value
    assert (slopes[[1, 3, 5, 7], 0] < 0).all() and (slopes[[2, 6], 0] > 0).all()
    assert not slopes[:, -1].any()
    assert all(float(gap) < 1e-8 for *_, gap in lesson.cell("Largest gap").names["rows"])


def test_the_imitator_overfits(lesson):
    seen, others = lesson.cell("def imitator").names["curves"].values()
    assert seen[20_000].value < others[20_000].value
    assert others[20_000].high < others[0].low


def test_search_overrules_and_improves_a_policy(lesson):
    corners = [shares[[2, 6]].sum() for shares in lesson["found"].values()]
    assert corners[0] > 0.8 and corners[-1] < 0.05
    assert max(lesson["found"]["3,000 simulations"]) > 0.8
    rates = lesson["rates"]
    assert rates[5].value < 0.6 * rates[0].value and rates[10].value < 0.5 * rates[0].value
    assert rates[60].value < 0.06


def test_the_readers_loop_learns(lesson):
    policy, search = lesson["curves"].values()
    assert 0.3 < policy[0].value < 0.55 and 0.05 < policy[500].value < 0.16
    assert search[500].value < search[0].value < policy[500].value


def test_the_readers_loop_runs_on_connect_four(lesson, rng):
    before, *_, after = lesson["train"](lesson["ConnectFour"](), 7, 2, rng)
    assert after["P"].shape == (7, 64) and not np.array_equal(before["W"], after["W"])


def test_the_package_searches_as_the_reader_does(lesson):
    for _, *counts in (row for row in lesson["visits"] if row[0] in (2, 6)):
        assert max(counts) < 15  # Of 100, for a corner.
    # With the one detail changed, the counts are the same.
    score = "puct_score(children[move], visits, c)"
    average = "abs((node.owner != state.player()) - node.total / visits)"
    simulate = edited(
        workbook, "simulate", score, f"{score} + (children[move].visits == 0) * ({average} - 0.5)"
    )
    trap, root = lesson["trap"], lesson["Node"](1, 1)
    for _ in range(1 + 100):
        simulate(root, trap, lambda state: opinion(lesson["network"], state), 0.7)
    for move, _, packaged in lesson["visits"]:
        assert abs(root.children[move].visits - packaged) <= 1


def test_the_package_learns_tic_tac_toe(lesson):
    assert lesson.cell('"alphabeta"').value.draws >= 380


def in_time(lesson):
    """The lesson's network, and then the older ones that it suggests for a slow learner."""
    lesson.says("trainer.run(games=1024)")
    yield lesson["networks"][-1]
    for _ in range(3):
        yield lesson["trainer"].run(games=1024, progress=False)


def test_the_network_learns_to_block_a_three(lesson):
    def blocks(network):
        priors, _ = opinion(network, lesson["three"])
        return lesson["three"].name(max(priors, key=priors.get)) in ("b4", "f4")

    assert any(map(blocks, in_time(lesson)))


def test_a_minute_of_gomoku(lesson):
    assert np.mean([score.value for score in lesson["ladder"].values()]) > 0.6

    def wins(network):
        result = match(Gomoku.start(8), Zero(400, network), "uct:sims=10000", games=20, seed=1)
        return result.score.value > 0.5

    lesson.says("If yours does, give it more games")
    assert lesson.cell("uct:sims=10000").value.score.value > 0.5 or any(map(wins, in_time(lesson)))


def test_the_ablations_in_play(lesson):
    both, policy, value, neither = lesson["scores"].values()
    assert 0.5 in both and 0.5 > policy.value > max(value.value, neither.value) + 0.1


def test_the_ablations_in_training(lesson):
    whole, no_search, *tied, no_variety = map(np.array, lesson["runs"].values())
    assert no_search.mean() == pytest.approx(0.4, abs=0.12) and whole.mean() < 0.06
    assert no_search.min() > 2 * whole.max()
    assert all(abs(runs.mean() - whole.mean()) < 0.025 for runs in tied)
    assert no_variety.mean() > whole.mean()
