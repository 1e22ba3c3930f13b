"""Each case is a worked solution with one piece of its text changed, as a reader might write it."""

import random

import numpy as np
import pytest

from mcsim.einstein.exercises import search as worked
from mcsim.einstein.exercises import workbook
from mcsim.search.mcts import Tree
from tests.exercising import assert_accepted, assert_explained

BOUND = "upper_bound(child.total, child.visits, visits, c)"
ROLL = "children[rng.integers(len(children))]"
GAIN = "score if node.owner == 0 else 1 - score"
OWNER = "owner=node.state.player()"
POP = "node.untried.pop(rng.integers(len(node.untried)))"
VISITS = "root.children[move].visits"


def changed(name, old, new):
    source, names = workbook.find(name).source(), {"np": np, "random": random, "Tree": Tree}
    assert source.count(old) == 1
    names |= vars(worked) | {"__name__": "__main__"}
    exec(source.replace(old, new), names)
    return names[name]


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("choose_arm", "total, c))", "total, 0))", "higher bound"),
        ("choose_arm", "total, c))", "total, 1))", "higher bound"),
        ("choose_arm", "sum(pulls)", "len(pulls)", "higher bound"),
        ("choose_arm", "return max", "return 0.5 + max", "place in the lists"),
        ("select", BOUND, "child.total / child.visits", "never explores"),
        ("select", "visits, c)", "visits, 1)", "highest"),
        ("select", "= node.visits,", "= root.visits,", "not of the root"),
        ("select", "= max(", "= [max, min][node.state.player()](", "Player 1"),
        ("select", "node.children and not", "not", "Stop there too"),
        ("select", " and not node.untried", "", "untried move"),
        ("select", "node = max(", "child = max(", "never leaves"),
        ("select_with_dice", f"node = {ROLL}", f"child = {ROLL}", "never leaves"),
        ("select", "while", "if", "stops early"),
        ("select", "[root]", "[]", "begin with the root"),
        ("select", "return path", "return node", "list of nodes"),
        ("select", "path.append(node)", "path = [root, node]", "child of the one before"),
        ("select", "path.append(node)", "path.append(node); node.visits += 1", "only looks"),
        ("expand", POP, "node.untried[0]", "out of `node.untried`"),
        ("expand", POP, "node.untried.pop()", "never picked"),
        ("expand", "node.children[move] = child", "pass", "into `node.children`"),
        ("expand", "node.state.play(move)", "node.state", "*after*"),
        ("expand", OWNER, "1 - node.owner", "twice running"),
        ("expand", OWNER, "node.state.play(move).player()", "whoever made the move"),
        ("expand", OWNER, "1 - node.state.play(move).player()", "twice running"),
        ("expand", "return child", "return move", "new `Node`"),
        ("expand", "return child", "child.visits = 1; return child", "counting"),
        ("back_up", "in path", "in path[1:]", "first and the last"),
        ("back_up", "node.visits += 1", "pass", "one visit"),
        ("back_up", "total +=", "total =", "Do not replace"),
        ("back_up", GAIN, "score", "owner"),
        ("back_up", "1 - score", "-score", "changes sign"),
        ("back_up", GAIN, "(score := 1 - score)", "need not alternate"),
        ("back_up", "node.owner", "node.state.player()", "owner"),
        ("back_up", GAIN, "node.owner != score", "owner"),
        ("search", "if path[-1].untried", "if True", "cannot be expanded"),
        ("search", "if path[-1].untried", "if False", "expand before"),
        ("search", "expand(path[-1]", "expand(root", "last node"),
        ("search", "path.append(expand(path[-1], rng))", "expand(path[-1], rng)", "the new one"),
        ("search", "path[-1].state", "state", "last node"),
        ("search", "path[-1].state", "path[-1]", "`state`"),
        ("search", "root, c, rng", "root, 1.0, rng", "Pass `c`"),
        ("search", "select(root,", "select(Node(state, 0),", "root once"),
        ("search", "(path, score)", "(path[:-1], score)", "whole path"),
        ("search", "(path, score)", "(path, 1 - score)", "just as"),
        ("search", "        back_up(", "    back_up(", "inside the loop"),
        ("search", "range(sims)", "range(sims - 1)", "backed up 24"),
        ("search", "return root", "return path", "Return the root"),
        ("search", "return root", "Tree(state).grow(sims, rng)", "ready-made"),
        ("most_visited", VISITS, f"root.children[move].total / {VISITS}", "visits alone"),
        ("most_visited", VISITS, "root.children[move].total", "visits alone"),
        ("most_visited", VISITS, "move", "visits alone"),
        ("most_visited", "return max", "return root.children[1] or max", "its key"),
        ("select_with_dice", "== CHANCE", "== 7", "Nobody chooses"),
        ("select_with_dice", ROLL, "children[0]", "Nobody chooses"),
        ("select_with_dice", ROLL, "children[rng.integers(2)]", "Nobody chooses"),
        ("select_with_dice", "rng.integers", "np.random.default_rng(1).integers", "Nobody"),
        ("select_with_dice", ROLL, "node.children[rng.integers(1, 7)]", "any die"),
        ("select_with_dice", f"node = {ROLL}", "break", "stops early"),
        ("select_with_dice", "== CHANCE", "!= 7", "highest"),
        ("select_with_dice", "node.state.player()", "root.state.player()", "highest"),
    ],
)
def test_known_mistakes_get_their_own_advice(name, old, new, words):
    assert_explained(workbook, name, changed(name, old, new), words)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("choose_arm", "range(len(pulls))", "np.random.default_rng().permutation(len(pulls))"),
        ("select", "= node.visits,", "= sum(n.visits for n in node.children.values()),"),
        ("select", "max(children,", "max(reversed(children),"),
        ("select", "node.children and", "not node.state.is_over() and"),
        ("expand", POP, "rng.choice(node.untried); node.untried.remove(move)"),
        ("back_up", GAIN, "[score, 1 - score][node.owner]"),
        ("back_up", "in path", "in reversed(path)"),
        ("search", "path[-1].untried", "not path[-1].state.is_over()"),
        ("search", "for _ in range(sims)", "while root.visits < sims"),
        ("most_visited", f"lambda move: {VISITS}", f"lambda move: ({VISITS}, move)"),
        ("select_with_dice", ROLL, "random.choice(children)"),
        ("select_with_dice", ROLL, "node.children[rng.choice(node.state.legal_moves())]"),
        ("select_with_dice", ROLL, "min(children, key=lambda child: child.visits)"),
    ],
)
def test_other_correct_methods_pass(name, old, new):
    assert_accepted(workbook, name, changed(name, old, new))
