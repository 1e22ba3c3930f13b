import pytest

from mcsim.zero.exercises import workbook
from tests.exercising import assert_accepted, assert_explained, edited

MISTAKES = [
    ("softmax", "odds / odds.sum()", "odds", "add up to 1"),
    ("softmax", "odds / odds.sum()", "np.exp(logits) / np.exp(logits).sum()", "illegal move"),
    ("softmax", " - logits[legal].max()", "", "too large"),
    ("softmax", "logits[legal].max()", "logits.max()", "highest *legal*"),
    ("softmax", "np.zeros(len(logits))", "np.zeros_like(logits)", "whole numbers"),
    ("loss", "for_policy + for_value", "for_policy - for_value", "minus sign too"),
    ("alphazero", "memory[rng.integers(len(memory))]", "rng.choice(memory)", "draw its place"),
    ("forward", ' + net["b"]', "", "Add the biases"),
    ("forward", 'np.maximum(net["W"] @ x + net["b"], 0)', 'net["W"] @ x + net["b"]', "negative"),
    ("forward", "np.exp(-(", "np.exp((", "minus sign"),
    ("loss", "[legal]", "", "logarithm of 0"),
    ("loss", "for_policy + for_value", "for_policy", "Add the value's"),
    ("loss", "for_policy + for_value", "2.9", "should be"),
    ("gradient", " * (hidden > 0)", "", "passes no error back"),
    ("gradient", ' + d_value * net["v"]', "", "value's error too"),
    ("gradient", "value - score", "score - value", "sign"),
    ("gradient", "np.outer(d_sums, x)", "np.outer(x, d_sums)", "shape"),
    ("step", "- rate", "+ rate", "uphill"),
    ("step", "rate *", "0.05 *", "passed in"),
    ("puct_score", "child.prior * ", "", "prior"),
    ("puct_score", "else 0.5", "else math.inf", "no infinite"),
    ("simulate", "value if state.player() == 0 else 1 - value", "value", "mover's"),
    ("simulate", "score if node.owner == 0 else 1 - score", "score", "owner's score"),
    (
        "simulate",
        "Node(policy[move], state.player())",
        "Node(policy[move], 1 - node.owner)",
        "owner",
    ),
    ("simulate", "if state.is_over()", "if False", "true score"),
    ("simulate", "max(children", "min(children", "highest"),
    ("play_game", "rng.choice(len(shares), p=shares)", "shares.argmax()", "Draw each move"),
    ("play_game", "state.score(seen.player())", "state.score(0)", "who was to move"),
    ("play_game", "inputs(seen)", "inputs(state)", "before the move"),
    ("alphazero", "[-1000:]", "", "Forget"),
    ("alphazero", "memory + self_play(net)", "self_play(net)", "whole memory"),
    ("alphazero", "net = step(", "step(", "newest network"),
]
VARIANTS = [
    ("softmax", "logits[legal].max()", "max(logits[legal])"),
    ("simulate", "for node in path", "for node in reversed(path)"),
    ("alphazero", "rng.integers(len(memory))", "int(rng.random() * len(memory))"),
]


@pytest.mark.parametrize(("name", "old", "new", "words"), MISTAKES)
def test_a_mistake_is_explained(name, old, new, words):
    assert_explained(workbook, name, edited(workbook, name, old, new), words)


def test_pythons_own_max_is_explained():
    def forward(net, x, legal):
        return max(net["W"] @ x, 0)

    assert_explained(workbook, "forward", forward, "np.maximum")


@pytest.mark.parametrize(("name", "old", "new"), VARIANTS)
def test_another_right_answer_passes(name, old, new):
    assert_accepted(workbook, name, edited(workbook, name, old, new))


@pytest.mark.parametrize("exercise", workbook.exercises, ids=lambda each: each.name)
def test_a_constant_fails(exercise):
    assert workbook.judge(exercise.name, lambda *_: 0.5).outcome == "not yet right"
