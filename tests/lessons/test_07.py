"""Chapter 7's prose, held to what its cells compute.

Training rounds differently on each kind of processor, so there the lesson's seed is another sample.
A claim about training must hold for any seed. `python -m benchmarks.zero_lesson` tries many.
"""

import inspect
import re

import numpy as np
import pytest

from mcsim import Gomoku, match
from mcsim.zero.agent import Zero, opinion
from mcsim.zero.exercises import workbook
from tests.exercising import edited
from tests.lessons.folds import folded_code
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


def test_the_measured_slope(lesson):
    cell = lesson.cell("def loss_after")
    worked = lesson["gradient"](cell.names["net"], cell.names["example"])["P"][1, 0]
    assert worked < -0.01 and f"Slope: {worked:.3f}" in cell.printed


def test_the_chain_rule_by_pencil(lesson):
    before, after = map(float, re.findall(r"is (\S+)", lesson.cell("def tiny_loss").printed))
    lesson.says(f"rises by {after - before:.5f}, which is {(after - before) / 0.0021:.1f} times")
    slopes = lesson["tiny_gradient"](lesson["tiny"], lesson["lost"])
    lesson.says(f"={slopes['w']:.2f}$")
    lesson.says(f"`d_z * h`, which is {slopes['v']:.1f}.")
    lesson.says(f"\\times6={lesson['d_W'][1, 2]:.0f}$")
    lesson.says(f"\\times2={lesson['d_x'][1]:.0f}$")


def test_every_gradient_check_agrees(lesson):
    tables = "".join(str(cell.value) for cell in lesson.cells if "gradient_check(" in cell.source)
    counts = re.findall(r"([\d,]+) of ([\d,]+)", tables)
    assert len(counts) == 3 + 2 + 4 and all(agree == every for agree, every in counts)
    lesson.says(f"took {2 * sum(int(n.replace(',', '')) for n, _ in counts[-4:]):,} forward")


def test_a_network_of_zeros_has_no_slope(lesson):
    zeros = {name: 0 * weights for name, weights in lesson["net"].items()}
    slopes = lesson["gradient"](zeros, lesson["example"])
    assert not any(each.any() for each in slopes.values())


def test_the_imitator_overfits(lesson):
    training, test = ([each.value for each in line.values()] for line in lesson["losses"].values())
    assert training[-1] < training[2] and min(test) < min(test[0], test[-1]) - 0.15
    training, test = (line[15_000].value for line in lesson["blundered"].values())
    assert training < 0.02 and 0.17 < test < 0.33


def test_the_experiment(lesson):
    names = dict(lesson.cell("def mistakes").names)
    names["plt"].close("all")
    exec(folded_code("07"), names)
    small, large = (line.get_ydata() for line in names["plt"].gca().lines)
    names["plt"].close("all")
    assert large[-1] < 0.1 < large[0] and (small > large - 0.03).all()


def test_search_overrules_and_improves_a_policy(lesson):
    corners = [shares[[2, 6]].sum() for shares in lesson["found"].values()]
    assert corners[0] > 0.8 and corners[-1] < 0.05
    assert max(lesson["found"]["3,000 simulations"]) > 0.8
    rates = lesson["rates"]
    assert rates[10].value < 0.5 * rates[0].value
    assert rates[60].value < 0.06


def test_the_readers_loop_learns(lesson):
    policy, search = lesson["curves"].values()
    assert 0.3 < policy[0].value < 0.55 and 0.05 < policy[500].value < 0.16
    assert 0.1 < search[0].value < 0.2 and 0.02 < search[500].value < 0.08
    assert search[500].high < search[0].low and search[500].value < policy[500].value


def test_the_three_tools(lesson):
    assert lesson.cell("row[at : at + 3]").value.sum() == 2
    spreads = np.array(list(lesson["spreads"].values()))
    assert spreads[:-1] / spreads[1:] == pytest.approx(2, rel=0.15)
    assert lesson["plain"][1] == pytest.approx(1 / 3, abs=0.03) and max(abs(lesson["adam"])) < 0.1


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
    def wins(network):
        result = match(Gomoku.start(8), Zero(200, network), "uct:sims=5000", games=20, seed=1)
        return result.score.value > 0.5

    lesson.says("If yours does, give it more games")
    assert lesson.cell("uct:sims=5000").value.score.value > 0.5 or any(map(wins, in_time(lesson)))


def test_the_ablations_in_play(lesson):
    control, no_value, no_policy = lesson["scores"].values()
    assert abs(control.value - 0.5) < 0.15 and no_policy.value < min(no_value.value - 0.1, 0.15)


def test_the_ablations_in_training(lesson):
    whole, no_search, no_noise, no_variety = map(np.array, lesson["runs"].values())
    assert no_search.mean() == pytest.approx(0.4, abs=0.12) and whole.mean() < 0.06
    assert abs(no_noise.mean() - whole.mean()) < 0.025
    assert whole.mean() < no_variety.mean() < no_search.mean()


def test_the_stand_in_game_is_learned(lesson):
    before, after = lesson["progress"].values()
    assert after.value > max(before.value + 0.1, 0.55)


def test_a_saved_game_takes_the_place_of_the_stand_in(lesson, tmp_path, monkeypatch):
    (tmp_path / "my_game.py").write_text(
        "from typing import NamedTuple\n" + inspect.getsource(lesson["Chomp"]).replace("Ch", "St")
    )
    monkeypatch.chdir(tmp_path)
    cell = lesson.cell("load_game(")
    exec(cell.source, names := dict(cell.names))
    assert "Trainer of Stomp" in repr(names["learner"])
