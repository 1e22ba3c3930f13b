import pytest

from mcsim import TicTacToe, agent, solve
from mcsim.search.playouts import playout
from mcsim.tictactoe import census
from mcsim.tictactoe.exercises import solutions, workbook
from tests.exercising import assert_accepted, assert_explained, own_rng, pasted

right = pasted(solutions)


def total(state, worth):
    if state.is_over():
        return worth(state)
    return sum(total(state.play(move), worth) for move in state.legal_moves())


def nodes(state):
    return 1 + sum(nodes(state.play(move)) for move in state.legal_moves())


def only_wins(state, rng):
    return max(state.legal_moves(), key=lambda move: state.play(move).winner == state.player())


def unchecked_rows(moves):
    state = TicTacToe.start()
    for move in moves:
        state = state.play(move)


def never_forgets():
    seen = set()

    def count(state):
        if state in seen:
            return 0
        seen.add(state)
        return 1 + sum(count(state.play(move)) for move in state.legal_moves())

    return count


def endless_playouts(state):
    limits = census.playout_limits(state)
    return max(limits, key=limits.get)


def chance_of_a_win(state):
    return float(sum(p for end, p in census.endings(state).items() if end.score(0) == 1))


def counts_all_it_has_seen():
    seen = set()

    def count(state):
        seen.add(state)
        for move in state.legal_moves():
            count(state.play(move))
        return len(seen)

    return count


def blind_to_diagonals(moves):
    rows = right.mended_rows(moves)
    mine = set(moves[: len(rows)][::-2])
    return rows + rows[-1:] if {2, 4, 6} <= mine else rows


@pytest.mark.parametrize(
    ("number", "answer", "words"),
    [
        (1, lambda s: total(s, lambda end: 1), "every game"),
        (1, lambda s: total(s, lambda end: end.score(0)), "draw"),
        (1, lambda s: total(s, lambda end: end.score(1) == 1), "O's wins"),
        (2, lambda s: max(s.legal_moves(), key=lambda m: solve(s.play(m))), "O wants the lowest"),
        (1, lambda s: total(s, lambda end: end.score(0) > 0), "draws as well"),
        (2, solve, "Return one of the moves"),
        (2, lambda s: agent("minimax")(s, own_rng()), "ready-made"),
        (2, lambda s: min(census.best_moves(s)), "ready-made"),
        (2, endless_playouts, "end of the game"),
        (2, lambda s: right.win_or_block(s, own_rng()), "is better"),
        (3, never_forgets(), "new, empty set"),
        (4, lambda s, rng: agent("expert")(s, rng), "ready-made"),
        (5, lambda s: chance_of_a_win(s) - solve(s), "draw"),
        (7, blind_to_diagonals, "no more rows"),
        (3, nodes, "each way"),
        (3, lambda s: total(s, lambda end: 1), "counts games"),
        (3, lambda s: right.count_positions(s) - 1, "start from"),
        (4, only_wins, "opponent can win"),
        (5, lambda s: -right.playout_bias(s), "reversed"),
        (5, lambda s: right.playout_bias(s) + solve(s), "Subtract `solve"),
        (5, lambda s: 2 * right.playout_bias(s), "rewards"),
        (6, census.textbook_score, "drawn"),
        (6, lambda a, b: 2 * census.plain_score(a, b) - 1, "as they were"),
        (7, lambda moves: [[0] * 10] * 9, "no more rows"),
        (7, lambda moves: right.mended_rows(moves)[:-1], "last move"),
        (7, lambda moves: right.mended_rows(moves)[:3], "until it is over"),
        (3, counts_all_it_has_seen(), "new, empty set"),
        (7, unchecked_rows, "is_over"),
    ],
)
def test_known_mistakes_get_their_own_advice(number, answer, words):
    assert_explained(workbook, number, answer, words)


@pytest.mark.parametrize("constant", [0, 0.148, 0.5, 1, 4])
def test_no_constant_passes(constant):
    for exercise in workbook.exercises:
        assert workbook.judge(exercise.name, lambda *_: constant).outcome == "not yet right"


def test_other_correct_methods_pass():
    rng = own_rng()
    assert_accepted(
        workbook,
        2,
        lambda s: next(m for m in s.legal_moves() if solve(s.play(m)) == solve(s)),
    )
    assert_accepted(
        workbook, 5, lambda s: sum(playout(s, rng) for _ in range(10_000)) / 10_000 - solve(s)
    )


def test_the_figures_quoted_in_the_morals():
    empty = TicTacToe.start()
    assert right.count_x_wins(empty) == 131_184 and right.count_positions(empty) == 5478
    assert round(right.playout_bias(empty), 3) == 0.148
    assert len(census.blind_spots(right.mended_score).certain) == 54
