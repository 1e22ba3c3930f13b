"""Chapter 4: every number that its prose quotes, and every explanation that it gives."""

import math
from fractions import Fraction

import numpy as np
import pytest

from benchmarks.einstein_tree import Judged
from mcsim import CHANCE, Einstein, Estimate, solve
from mcsim.einstein import evaluation, experiment, view
from mcsim.einstein.bandit import Bandit
from mcsim.einstein.exercises import formulas, open_problem, solutions, workbook
from mcsim.einstein.exercises import search as worked
from mcsim.einstein.known_rolls import KnownRolls
from mcsim.search.mcts import Tree
from mcsim.search.playouts import playout
from mcsim.tictactoe.toy import Nim
from tests.lessons.folds import run_folded
from tests.lessons.running import Lesson

STEPS = [worked.select_with_dice, worked.expand, playout, worked.back_up]


@pytest.fixture(scope="module")
def lesson():
    return Lesson("04")


def quoted(score):
    return f"{score.value:.2f} (95% interval {score.low:.2f} to {score.high:.2f}, n = {score.n:,})"


def favourite(node):
    return node.state.name(worked.most_visited(node))


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_the_readers_own_pieces_are_what_plays(lesson, monkeypatch, rng):
    called = set()

    def watched(name):
        def function(*arguments):
            called.add(name)
            return workbook.find(name).solution(*arguments)

        return function

    pieces = {"select", "select_with_dice", "expand", "back_up", "search", "most_visited", "judge"}
    monkeypatch.setattr(workbook, "_passed", {name: watched(name) for name in pieces})
    names = lesson.cells[0].names | {"play": lambda *_: None}
    for words in (
        "steps = [select, expand, playout",
        "def my_mcts",
        "def guided_playout",
        "def my_judged_mcts",
    ):
        exec(lesson.cell(words).source, names)
    names["my_mcts"](names["corners"], rng)
    names["my_judged_mcts"](names["trap"], rng)
    assert called == pieces


def test_the_worked_bounds(lesson):
    a, b, child = (formulas.upper_bound(*arm, 12, 1) for arm in ((6, 10), (1, 2), (0, 1)))
    lesson.says(f"0.6 + {a - 0.6:.2f} = {a:.2f}$ and B gets $0.5 + {b - 0.5:.2f} = {b:.2f}")
    lesson.says(f"their bounds are {a:.2f} and {child:.2f}")
    assert worked.choose_arm([6, 1], [10, 2], 1) == 1
    assert lesson.cell("root.untried").printed == "0 0.0 {} [1, 2, 3, 5, 6, 7]\n"


def test_some_curiosity_earns_most(lesson, rng):
    pay = lesson["pay"]
    assert max(pay[0].high, pay[100].high) < pay[0.5].low and pay[0.5].value > 0.57
    shares = {0: [], 100: []}
    for c in [0, 100] * 20:
        bandit = Bandit([0.45, 0.6, 0.3])
        for _ in range(500):
            bandit.pull(worked.choose_arm(bandit.wins, bandit.pulls, c), rng)
        shares[c].append(bandit.pulls[1] / 500)
    assert min(shares[0]) == 1 / 500 and np.allclose(shares[100], 1 / 3, atol=0.03)


def test_the_tree_learns_the_block_that_playouts_miss(lesson, rng):
    corners, first = lesson["corners"], lesson.cell("flat_scores(corners").names
    assert {corners.name(m) for m in sorted(first["flat"], key=first["flat"].get)[-2:]} == {
        "c3",
        "a1",
    }
    assert first["truth"] == {1: 0.5, 2: 0, 3: 0.5, 5: 0.5, 6: 0, 7: 0.5}
    stepper = view.TreeSearch(corners, sims=6, seed=2)
    tree = stepper.search.tree
    assert [tree.visits(node) for node in tree.children().values()] == [1] * 6
    stepper.search.simulate(1012)
    visits = {move: tree.visits(node) for move, node in tree.children().items()}
    assert set(sorted(visits, key=visits.get)[:2]) == {2, 6} and visits[2] + visits[6] < 150
    root = worked.search(corners, 3000, STEPS, rng)
    assert (favourite(root.children[2]), favourite(root.children[6])) == ("a1", "c3")
    for node in root.children.values():
        assert node.visits == 1 + sum(child.visits for child in node.children.values())


def test_the_two_searches_agree(lesson):
    rows = lesson.cell("Tree(corners)").names["rows"]
    edges, corners = ([row for row in rows if row[5] == exact] for exact in ("0.50", "0.00"))
    for column in (1, 2):
        assert len(edges) == 4 and sum(row[column] for row in edges) > 4500
        assert all(abs(float(row[column + 2]) - 0.5) < 0.06 for row in edges)
        assert all(float(row[column + 2]) > 0.2 for row in corners)


def test_the_tree_beats_flat_monte_carlo_without_dice(lesson):
    assert lesson.cell("blind_spots =").printed == "0 blunders in 70 positions\n"
    flat, tree = lesson["flat_rates"], lesson["tree_rates"]
    assert 0.03 in flat[300] and tree[30].high < 70 / 4520
    assert all(tree[n].high < flat[n].low for n in flat)
    assert (tree[300].value, tree[300].n) == (0, 4520)
    result = lesson.cell("match(ConnectFour()").value
    assert result.score.low > 0.65
    lesson.says(f"wins {result.wins} games and loses {result.losses}")
    lesson.says(quoted(result.score))


def test_the_trap_and_its_cure(lesson, rng):
    trap, names = lesson["trap"], lesson.cell("flat_scores(trap").names
    d4 = trap.parse("R4,D4")
    assert max(names["flat"], key=names["flat"].get) == d4 and names["truth"][d4] == 0
    assert trap.name(max(names["truth"], key=names["truth"].get)) == "R4,C4"
    few, many = lesson.cell("for sims in [100,").names["rows"]
    assert max(few[1:]) > few[2] and max(many[1:]) == many[2]  # The moves are D5, C4 and D4.
    rolls = worked.search(trap, 5000, STEPS, rng).children[d4].children.values()
    assert [(len(roll.children), favourite(roll)) for roll in rolls] == [(3, "B6,D4")] * 6


def test_what_goes_wrong_without_a_case_for_the_die(lesson, rng):
    def flipping(path, score):
        for depth, node in enumerate(path):
            node.visits += 1
            node.total += score if depth % 2 else 1 - score

    trap = lesson["trap"]
    root = worked.search(trap, 3000, [*STEPS[:3], flipping], rng)
    rolls = root.children[trap.parse("R4,D4")].children.values()
    assert favourite(root) == "R4,D4" and "B6,D4" not in map(favourite, rolls)
    state = Einstein.from_text("R:C3-1;A4-6 B:B3-3")
    faces = worked.search(state, 600, [worked.select, *STEPS[1:]], rng).children.values()
    assert max(face.visits for face in faces) > 200 and state.player() == CHANCE


def test_why_the_tree_gains_so_little(lesson):
    assert 0.5 in lesson.cell('match("einstein", experiment.equal_uct').value.score
    by_c = experiment.study("c")
    assert by_c.pop(0.25).high < 0.5 and all(0.51 < s.value < 0.54 for s in by_c.values())
    assert sum(score.low > 0.5 for score in by_c.values()) == 3
    die, known = lesson["depths"].values()
    assert die.high < known.low
    lesson.says(f"about {die.value:.1f} moves")
    lesson.says(f"reaches about {known.value:.0f}.")
    die, known = experiment.study("budget"), experiment.study("known rolls")
    assert max(score.value for score in die.values()) < 0.55 and die[300] == by_c[1]
    assert known[30].high < known[300].low and known[300].high < known[3000].low
    lesson.says("{:.0%} to {:.0%} and then {:.0%}".format(*(s.value for s in known.values())))


def test_known_rolls_is_the_same_game_with_a_fair_die(rng):
    faces = []
    for _ in range(300):
        state = KnownRolls.start(rng)
        while not state.is_over():
            faces.append(state.rolled.face())
            move = rng.choice(state.legal_moves())
            moved, state = state.rolled.play(move), state.play(move)
            assert state.rolled == (moved if moved.is_over() else moved.play(state.rolled.face()))
    assert np.allclose(np.bincount(faces)[1:] / len(faces), 1 / 6, atol=0.03)


def test_the_endgames(lesson):
    names = lesson.cell("[name, expectimax(state)").names
    _, exact, at_random = zip(*names["rows"], strict=True)
    assert exact == (Fraction(25, 36), Fraction(1097, 1296), 1)
    assert np.allclose([solve(state) for state in names["endgames"].values()], np.float64(exact))
    assert np.allclose([each.value for each in at_random], [0.312, 0.498, 0.340], atol=0.04)
    close = [sims for sims, found in lesson["searched"].items() if abs(found - 25 / 36) < 0.01]
    assert close == [1_200_000]
    with pytest.raises(ValueError):
        solve(lesson["start"])


def test_the_evaluation_in_the_cell_is_the_packages(lesson, rng):
    position, evaluate = lesson["position"], lesson["evaluate"]
    attack, threat = lesson["attack_and_threat"](position, 0)
    assert math.isclose(attack, 2 / 6 * 4 + 3 / 6 * 2) and math.isclose(threat, 2 + 2 / 3)
    lesson.says(f"= {attack:.2f}.")
    lesson.says(f"come to {threat:.2f}")
    lesson.says(f"${evaluate(position):.2f}$ becomes {formulas.judge(position, rng):.2f}")
    assert evaluate(Einstein.from_text("R:C3-2;B4-6 B:D2-1;C4-4;E3-5")) > evaluate(position)
    for _ in range(10):
        state = Einstein.start(rng)
        while not state.is_over():
            assert evaluate(state) == pytest.approx(evaluation.evaluate(state))
            assert evaluate(state) == pytest.approx(evaluation.quick_evaluate(state))
            state = state.play(rng.choice(state.legal_moves()))
    wins = lesson["wins"]
    assert 0.5 in wins[0.17] and max(wins[1].high, wins[2].high) < 0.5


def test_the_hybrid_and_the_papers_experiment(lesson):
    d5, c4, d4 = lesson.cell("ours = Estimate").names["rows"]
    assert all(c4[1].low > row[1].high + 0.2 for row in (d5, d4))
    assert all(float(c4[2]) > float(row[2]) + 0.2 for row in (d5, d4))
    first, second = lesson["large"]
    wins = first.wins
    lesson.says(f"{wins.value:.1%} of its games (95% interval {wins.low:.1%} to {wins.high:.1%}")
    assert wins.high < 0.645 and second.wins.value in wins and first.time < 0.735
    assert wins.value in Estimate.proportion(129, 200)


def test_the_evaluation_at_the_leaves(lesson):
    tree, alone, both, hybrid = lesson["scores"].values()
    assert abs(tree.value - 0.5) < 0.03 and abs(alone.value - 0.5) < 0.03
    assert max(tree.high, alone.high) < both.low and hybrid.low < both.high
    lesson.says(f"they score {both.value:.2f}")
    lesson.says(f"hybrid's {hybrid.value:.2f}")
    # The player of the stored match grows the very tree that `judge` gives.
    state = lesson["start"].play(3)
    trees = Tree(Judged(state)), Tree(state, evaluate=formulas.judge)
    for each in trees:
        each.grow(300, np.random.default_rng(1))
    assert trees[0].nodes["visits"][:301].tolist() == trees[1].nodes["visits"][:301].tolist()


def test_the_three_claims(lesson):
    overrated, lost = lesson["overrated"], lesson["lost"]
    assert overrated["Flat Monte Carlo"].low > 0
    assert max(lost["The hybrid"].high, lost["Tree search"].high) < lost["Flat Monte Carlo"].low
    danger, (runs, captures) = lesson["danger"], lesson["choices"].values()
    assert (danger.name(runs), danger.name(captures)) == ("R5,D2", "R2,B4")
    assert solve(danger.play(runs)) < 0.5 < solve(danger.play(captures))
    assert lesson.cell('match("einstein", attacker').value.score.high < 0.5
    attacker, no_threats = lesson["attacker"], lesson["hybrid"].Greedy(0)
    assert lesson["match"]("einstein", attacker, no_threats, games=400, seed=1).score.high < 0.5


def test_the_readers_search_needs_only_the_five_methods(lesson, rng):
    assert not hasattr(Nim, "after")
    assert lesson["my_mcts"](Nim(6), rng) == 2


def test_how_regret_grows(lesson):
    curves = run_folded(lesson, "def regrets", ("range(60)", "range(20)"))["curves"]
    second_half = {c: curve[-1] / curve[999] - 1 for c, curve in curves.items()}
    assert second_half[0] > 0.9 and second_half[100] > 0.9 and second_half[0.5] < 0.4


def test_the_race(lesson):
    pieces, with_rules = {1: (2, 2), 2: (1, 0), 3: (0, 0)}, open_problem.turns_with_rules
    best, straight = solutions.turns_to_goal(pieces), with_rules(pieces, straight=True)
    assert solutions.turns_to_goal({1: (3, 3), 6: (2, 1)}) == pytest.approx(1 + 1 / 6 + 1 / 36)
    lesson.says("For `{1: (3, 3), 6: (2, 1)}` that is 1 + 1/6 + 1/36.")
    lesson.says(f"takes {straight:.1f} turns. Best play takes {best:.1f}")
    assert with_rules(pieces, captures=False) - best > (straight - best) / 2
