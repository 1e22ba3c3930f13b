"""Chapter 3's prose, held to what its cells compute, and its explanations put to the test."""

import functools
import math
import re
from fractions import Fraction

import numpy as np
import pytest

from mcsim import Estimate, TicTacToe, agent, search, solve
from mcsim.core.recursion import watch
from mcsim.tictactoe import census, records
from mcsim.tictactoe.exercises import open_problem, solutions
from mcsim.tictactoe.toy import DoubleNim, Nim, Toy
from tests.lessons.folds import run_folded
from tests.lessons.running import Lesson

EMPTY = TicTacToe.start()


@pytest.fixture(scope="module")
def lesson():
    return Lesson("03")


def children(state):
    return [state.play(move) for move in state.legal_moves()]


def values(state):
    return [solutions.minimax(child) for child in children(state)]


def numbers(table):
    """The first number in each cell of a table, without its header and its first column."""
    rows = [line.split("|")[2:-1] for line in table.text.splitlines()[2:]]
    return [[float(cell.split()[0].replace(",", "")) for cell in row] for row in rows]


def winning_squares(state, player):
    """Where `player` could complete a line, whoever is to move."""
    turned = state._replace(placed=state.placed + (state.player() != player))
    return [move for move in state.legal_moves() if turned.after(move).winner == player]


def test_the_exercises_work(lesson):
    lesson.assert_exercises_work()


def test_counting_games(lesson):
    position, count_games = lesson["position"], lesson["count_games"]
    assert [count_games(child) for child in children(position)] == [2, 2, 1]
    assert solutions.count_x_wins(position) == 2
    lesson.says(f"There are {lesson.cell('count_games(empty)').value:,}.")
    lesson.says(f"= {math.factorial(9):,}$".replace(",", "{,}"))

    def orders(state):  # Each game stands for all the ways to fill the squares that it leaves.
        free = state.cells().count(".")
        return math.factorial(free) if state.is_over() else sum(map(orders, children(state)))

    assert orders(EMPTY.play(0).play(4).play(1)) == math.factorial(6)
    assert values(lesson["Nim"](7)) == values(Nim(7))


def test_minimax_by_hand_and_on_two_games(lesson):
    assert values(Toy()) == values(lesson["position"]) == [0, 0.5, 1]
    assert [values(child) for child in children(lesson["position"])] == [[0, 0.5], [1, 0.5], []]
    assert lesson.cell("solve(empty)").printed.split() == ["minimax:", "0.5", "solve:", "0.5"]
    blame = lesson.cell("value {minimax(board)")
    assert list(blame.names["boards"].values()) == list(lesson["steps"].values())
    assert [title.split()[-1] for title in blame.names["boards"]] == ["0.5", *["1"] * 6]
    lesson.says(", ".join(map(EMPTY.name, [4, 1, 0, 8, 6, 2, 3])))
    assert lesson.cell("range(1, 17)").value == [4, 8, 12, 16]
    assert lesson["minimax_agent"](lesson["position"], None) == 8
    assert values(Nim(13)) == [1, 0, 0]
    assert solutions.minimax(DoubleNim(4)) == 1  # So the first question to explore is a new one.


def test_the_worked_alpha_beta_search(lesson):
    calls = watch(solutions.alphabeta, lesson["game"]).calls
    assert [(*c.arguments.values(), [b.value for b in c.calls], c.value) for c in calls] == [
        (0, 1, [1, 0.5, 0.5], 0.5),
        (0.5, 1, [0], 0),
        (0.5, 1, [1, 0.5], 0.5),
    ]
    assert values(lesson["game"])[2] == 0


def test_the_work_that_pruning_and_a_table_save(lesson):
    printed = lesson.cell("centre = empty").printed.replace(",", "")
    ours, packaged, whole = map(int, re.findall(r"\d+", printed))
    assert ours == packaged and round(whole / ours) == 10
    board, pile = numbers(lesson.cell("Nodes visited").value)
    assert board[1] == board[2] and pile[1] == pile[2]
    lesson.says(f"minimax's {whole:,} nodes")
    lesson.says(f"{board[1]:,.0f} nodes of tic-tac-toe, about {board[1] / whole:.0%} of them")
    lesson.says(f"about {pile[1] / pile[0]:.0%} of Nim's")
    assert lesson.cell("alphabeta(state) == search").value is True

    good, bad = (0.75, 0.75), (0.5, 0.5)
    assert census.count_nodes(solutions.alphabeta, Toy.from_scores((good, bad))) == 6
    assert census.count_nodes(solutions.alphabeta, Toy.from_scores((bad, good))) == 7

    lesson.says(f"Only {lesson['count_games_quickly'].cache_info().currsize:,}.")
    lesson.says(f"in {len(census.unfinished_positions()):,} of those")
    (_, forms), (_, games) = numbers(lesson.cell("def standard_form").value)
    lesson.says(f"there are {forms:.0f} positions and {games:,.0f} *games*")
    assert games > 3**9


def test_random_games(lesson):
    x, o, draw = map(lesson["exact_chance"], (1, 0, 0.5))
    assert (x, o, draw) == (Fraction(737, 1260), Fraction(121, 420), Fraction(8, 63))
    assert round(1 / draw) == 8 and round(x / o) == 2
    assert lesson.cell("def exact_chance").value.text.count("yes") == 3

    limits = {move: float(limit) for move, limit in census.playout_limits(EMPTY).items()}
    lesson.says(f"at {limits[4]:.2f}, then the corners, at {limits[0]:.2f}")
    lesson.says(f"the edges, at {limits[1]:.2f}")
    spread = np.std(lesson["scores"])
    lesson.says(f"about {1.96 * spread / 500**0.5:.2f}, and with 100,000 about 0.003")
    assert round(1.96 * spread / 100_000**0.5, 3) == 0.003
    rng = np.random.default_rng(1)
    ours = solutions.flat_scores(EMPTY, solutions.playout, 500, rng)
    packaged = agent("flat:playouts=100000").analyse(EMPTY, rng)
    assert all(abs(ours[m] - limits[m]) < 0.08 for m in limits)
    assert all(abs(packaged[m] - limits[m]) < 0.006 for m in limits)
    assert lesson["flat_agent"](TicTacToe.from_text("XX./.O./..."), rng) == 2


def test_larger_games(lesson):
    (columns,) = numbers(lesson.cell("flat_scores(ConnectFour()").value)
    margin = 1.96 * 0.5 / 400**0.5
    lesson.says(f"margin of about {margin:.2f}")
    assert columns[3] - max(columns[0], columns[6]) > margin * 2**0.5
    assert round(math.perm(16, 7) / search.run_minimax(EMPTY).visited, -2) == 100


def test_the_duel(lesson):
    random, _, flat = lesson["against"].values()
    assert all(result.wins == 0 for result in lesson["against"].values())
    assert flat.score.low > 2 * random.score.high
    rates, (certain, possible) = lesson["rates"], map(len, lesson["spots"])
    assert rates[1].low > rates[10].high and rates[10].low > rates[1000].high
    assert {round(rates[n].value, 2) for n in (300, 1000)} == {0.03}
    lesson.says(f"in {certain} positions it is a blunder, and in {possible - certain} more")
    lesson.says(f"those {certain} to all {possible}")


def test_why_the_corners_fool_playouts(lesson):
    trap = lesson["trap"]
    limits = census.playout_limits(trap)
    assert limits[2] == limits[6] > limits[1] and census.best_moves(trap) == {1, 3, 5, 7}
    corner = trap.play(2)
    assert winning_squares(corner, 1) == [6] and len(winning_squares(corner.play(6), 0)) == 2
    assert census.best_moves(corner) == {6} and len(corner.legal_moves()) == 5
    edge = trap.play(1).play(7)  # X has blocked, and now threatens a line.
    assert solve(edge) == 0.5 and census.best_moves(edge) == set(winning_squares(edge, 0)) == {6}


def test_why_playouts_say_little_about_nim(lesson):
    rows = numbers(lesson.cell("toy.Nim(14)").value)
    assert [row[1] for row in rows] == [0, 1, 0] and all(abs(row[0] - 0.5) < 0.05 for row in rows)
    for left in (12, 8):
        assert all(sorted(values(reply)) == [0, 0, 1] for reply in children(Nim(left, 1)))
    assert all(values(reply).count(1) == 1 for reply in children(Nim(4, 1)))


def test_the_bug_hunts(lesson):
    assert lesson.cell("def textbook_agent").value.score.low > 0.7
    assert re.findall(r"\d+", lesson.cell("blind_spots(textbook_score)").printed)[-2:] == [
        "70",
        "106",
    ]
    points = {(result, moves): paid for result, moves, paid in lesson["payments"]}
    assert (points["O wins", 5], points["Draw", 6], points["O loses", 6]) == (5, 3, -4)
    mended = len(census.blind_spots(solutions.mended_score).certain)
    lesson.says(f"leaves {mended} positions, fewer than the 70")

    moves = [0, 3, 1, 4, 2, 5, 6, 7, 8]
    assert lesson["recorded_rows"](moves)[:-4] == solutions.mended_rows(moves)


def test_the_saved_rows_read_back(lesson, tmp_path):
    records.write_rows(lesson["training"], tmp_path / "rows.csv")
    assert (records.read_rows(tmp_path / "rows.csv") == lesson["training"]).all()


def test_more_playouts_make_the_trap_worse(lesson, rng):
    def corners(playouts, tries):
        player = agent(f"flat:playouts={playouts}")
        return Estimate.frequency([player(lesson["trap"], rng) in (2, 6) for _ in range(tries)])

    assert corners(10, 200).high < 0.8 and corners(10_000, 20).value == 1


def test_how_the_work_grows_in_nim(lesson):
    names = run_folded(lesson, "def with_table")
    plain, pruned, kept = names["work"].values()  # The piles are two matches apart.
    lesson.says(f"minimax's work by {(plain[-1] / plain[-3]) ** 0.25:.2f}")
    lesson.says(f"alpha-beta's by about {(pruned[-1] / pruned[-3]) ** 0.25:.1f}")
    assert set(np.diff(kept[1:])) == {2 * 6}
    assert census.count_nodes(names["with_table"], Nim(4)) == kept[0]  # A full table is no help.
    plain_class = lesson["Nim"]
    assert census.count_nodes(names["with_table"], plain_class(8)) == plain[2] > kept[2]


def test_minimax_may_pass_over_a_quick_win(lesson):
    state = TicTacToe.from_text("XO./OX./...")
    chosen = state.play(lesson["minimax_agent"](state, None))
    assert state.play(8).is_over() and not chosen.is_over() and solve(chosen) == 1


def test_setting_traps(lesson, rng):
    @functools.cache
    def wins_as_o(state, pick, allowed):
        if state.is_over():
            return state.score(1) == 1
        if state.player() == 0:
            pick_here, moves = np.mean, state.legal_moves()
        else:
            pick_here, moves = pick, allowed(state)
        return pick_here([wins_as_o(state.play(move), pick, allowed) for move in moves])

    lesson.says(f"in only {wins_as_o(EMPTY, np.mean, census.best_moves):.0%} of the games")
    lesson.says(f"As O it can win {wins_as_o(EMPTY, max, TicTacToe.legal_moves):.1%}")
    choose = functools.cache(lambda state: solutions.trickster(state, rng))
    as_x, as_o = (open_problem.win_chance(choose, player) for player in (0, 1))
    assert as_o == pytest.approx(wins_as_o(EMPTY, max, census.best_moves))
    lesson.says(f"wins {as_x:.1%} as X and {as_o:.1%} as O")
    lesson.says("{:.0%} of its games as X and {:.0%} as O".format(*open_problem.WANTED))
    assert choose(EMPTY) in (0, 2, 6, 8)
