import pytest

from mcsim.connect4.exercises import workbook
from mcsim.connect4.exercises.samples import FULL_BOARDS, after
from mcsim.connect4.rules import ConnectFour, has_four
from tests.exercising import assert_accepted, assert_explained, edited

FULL_IS_DRAWN = 'if self.winner == -1 or "." not in self.cells:'
MISTAKES = [
    ("drop", "[5, 4, 3, 2, 1, 0]", "range(6)", "lowest empty"),
    ("drop", "+ mark +", '+ "X" +', "passed in"),
    ("drop", "square + 1 :", "square :", "42 characters"),
    ("drop", "raise ValueError(", "return (", "full column"),
    ("lines_of_four", ", (1, -1)]", "]", "missing"),
    ("lines_of_four", "0 <= column", "column", "no line of four"),
    ("lines_of_four", "(1, -1)]", "(1, -1), (0, -1)]", "twice"),
    ("TextFour", ' or "." not in self.cells', "", "full board"),
    ("TextFour", "if self.winner == -1:", FULL_IS_DRAWN, "winner gets 1"),
    ("TextFour", ' if self.cells[column] == "."', "", "has room"),
    ("TextFour", "else 0\n", "else -1\n", "loser 0"),
    ("agree", "sorted(second.legal_moves())", "second.legal_moves()", "another order"),
    ("agree", "first.player() != second.player() or ", "", "who is to move"),
    ("agree", "rng.integers(len(moves))", "0", "at random"),
    ("agree", "return first.score(0)", "return True or first.score(0)", "scores"),
    ("evaluate", "1 / (1 + math.exp(-lead))", "lead", "That is the lead"),
    ("evaluate", "(-lead)", "(lead)", "O's score"),
    ("look_ahead", "alpha >= beta", "False", "will do"),
    ("look_ahead", "pick(values,", "pick(reversed(values),", "keep the first"),
    ("look_ahead", "else min", "else max", "O the lowest"),
    ("look_ahead", "order(state)", "state.legal_moves()", "order(state)"),
    ("centre_first", "abs(column - 3)", "column - 3", "Begin with column 3"),
    ("centre_first", "state.legal_moves()", "range(7)", "each legal move"),
    ("deepen", "mine > 0 or depth == 1", "True", "keep the move before"),
    ("deepen", "mine > 0 or depth == 1", "mine > 0 or not best", "Column 0"),
    ("drop", "[5, 4, 3, 2, 1, 0]", "[5, 4, 3, 2, 1]", "has room"),
    ("threats", "square >= 35", "square > 35", "IndexError"),
    ("deepen", " or depth == 1", "", "even depth 1"),
    ("deepen", "value if state.player() == 0 else 1 - value", "value", "O is to move"),
    ("deepen", " or time_is_up()", "", "too long"),
    ("to_bits", "5 - row", "row", "count up"),
    ("to_bits", "|=", "=", "join"),
    ("has_four", "(1, 7, 8, 6)", "(1, 7, 8)", "step of 6"),
    ("has_four", "(2 * step)", "step", "only three"),
    ("BitFour", "column + 5", "column + 6", "has room"),
    ("BitFour", "1 if has_four(noughts)", "0 if has_four(noughts)", "winner is the mover"),
    ("threats", "square + 7", "square - 7", "7 further on"),
    ("threats", "== 3", ">= 2", "should be"),
]
VARIANTS = [
    ("lines_of_four", "for n in range(4)", "for n in (3, 2, 1, 0)"),
    ("agree", "moves[rng.integers(len(moves))]", "rng.choice(moves)"),
    ("look_ahead", "return values[best], best", "return [values[best], best]"),
    ("centre_first", "state.legal_moves()", "state.legal_moves()[::-1]"),
]


@pytest.mark.parametrize(("name", "old", "new", "words"), MISTAKES)
def test_a_mistake_is_explained(name, old, new, words):
    assert_explained(workbook, name, edited(workbook, name, old, new), words)


@pytest.mark.parametrize(("name", "old", "new"), VARIANTS)
def test_another_right_answer_passes(name, old, new):
    assert_accepted(workbook, name, edited(workbook, name, old, new))


@pytest.mark.parametrize("exercise", workbook.exercises, ids=lambda each: each.name)
def test_a_constant_fails(exercise):
    for constant in (0.5, True):
        assert workbook.judge(exercise.name, lambda *_, c=constant: c).outcome == "not yet right"


def test_the_ready_made_game_is_refused():
    assert_explained(workbook, "TextFour", ConnectFour, "ready-made")
    assert_explained(workbook, "has_four", lambda discs: has_four(discs), "ready-made")


def test_the_full_boards_end_as_described():
    assert [(len(game), after(game).winner) for game in FULL_BOARDS] == [(42, -1), (42, 1)]
