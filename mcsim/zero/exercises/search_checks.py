"""The exercises in which the reader builds PUCT."""

import math
from typing import Any

from mcsim.exercises.checks import Wrong, number
from mcsim.exercises.mistakes import compare
from mcsim.exercises.workbook import Exercise
from mcsim.zero.agent import puct
from mcsim.zero.exercises import solutions
from mcsim.zero.exercises.row import Row, judge
from mcsim.zero.exercises.solutions import Node


def _test_puct_score(answer: Any) -> None:
    def child(total: float, visits: int, prior: float) -> Node:
        node = Node(prior, 0)
        node.total, node.visits = total, visits
        return node

    def average(node: Node) -> float:
        return solutions.puct_score(node, 0, 0)

    def bonus(node: Node, every: int, c: float) -> float:
        return solutions.puct_score(node, every, c) - average(node)

    mistakes = {
        "Multiply the bonus by `c`.": lambda n, every, c: average(n) + bonus(n, every, 1),
        "Multiply the bonus by the prior.": (
            lambda n, every, c: average(n) + bonus(n, every, c) / n.prior
        ),
        "Only the parent's visits are under the root.": (
            lambda n, every, c: average(n) + bonus(n, every, c) * math.sqrt(1 + n.visits)
        ),
        "That is the bonus alone. Add the average.": bonus,
        "Divide the total by the visits, to get the average.": (
            lambda n, every, c: (n.total if n.visits else 0.5) + bonus(n, every, c)
        ),
        "The average of a child with no visits counts as 0.5, and not 0.": (
            lambda n, every, c: (average(n) if n.visits else 0) + bonus(n, every, c)
        ),
        "Here an untried move gets no infinite score. Its average counts as 0.5.": (
            lambda n, every, c: average(n) + bonus(n, every, c) if n.visits else math.inf
        ),
        "A child with no visits gets its bonus too.": (
            lambda n, every, c: average(n) + bonus(n, every, c) if n.visits else 0.5
        ),
        "A child that has only lost has an average of 0. Ask whether it has `visits`.": (
            lambda n, every, c: (average(n) or 0.5) + bonus(n, every, c)
        ),
    }
    cases = [
        (child(2, 3, 0.6), 9, 1),
        (child(1, 5, 0.2), 30, 2.5),
        (child(0, 0, 0.3), 4, 1),
        (child(0, 2, 0.4), 7, 0.7),
    ]
    compare(
        lambda *case: number(answer(*case)),
        solutions.puct_score,
        cases,
        mistakes,
        lambda n, every, c: (
            f"With a total of {n.total} in {n.visits} visits, a prior of {n.prior}, "
            f"{every} visits to the parent and c = {c}, your function"
        ),
    )


def _compare_trees(found: Node, right: Node, moves: list[int]) -> None:
    """Raise Wrong at the first difference below the two nodes that `moves` lead to."""
    where = f"The node reached by the moves {moves}" if moves else "The root"
    if found.visits != right.visits:
        raise Wrong(
            f"{where} has {found.visits} visits, and should have {right.visits}. Every node of the "
            "path gains one visit, the first and the last included."
        )
    if set(found.children) != set(right.children):
        raise Wrong(
            f"{where} has children for the moves {sorted(map(int, found.children))}, and not "
            f"{list(right.children)}. Play each move that you select, and at the end of the path "
            "add a child for each legal move of the position that you have reached."
        )
    for move, child in right.children.items():
        if not hasattr(found.children[move], "prior"):  # The lesson has a `Node` of its own.
            raise Wrong("Each child should be a `Node`.")
        if not math.isclose(found.children[move].prior, child.prior):
            raise Wrong("A child's prior is `policy[move]`.")
        if found.children[move].owner != child.owner:
            raise Wrong("A child's owner is the player to move in its parent's position.")
    visits = {move: found.children[move].visits for move in right.children}
    due = {move: child.visits for move, child in right.children.items()}
    if visits != due and sum(visits.values()) == sum(due.values()):
        raise Wrong(
            f"{where} has shared its visits among the moves as {visits}, and not {due}. Go to the "
            "child with the highest `puct_score(child, node.visits, c)`."
        )
    for move, child in right.children.items():
        _compare_trees(found.children[move], child, [*moves, move])
    if not math.isclose(found.total, right.total):
        raise Wrong(
            f"{where} has a total of {found.total:.3f}, and should have {right.total:.3f}. The "
            "value from `judge` is the mover's: turn it into player 0's, and give each node its "
            "owner's score."
        )


def _test_simulate(answer: Any) -> None:
    for start, c in ((Row(), 1.0), (Row(turn=1), 3.0)):
        found, right = Node(1, start.turn), Node(1, start.turn)
        for done in range(1, 61):
            answer(found, start, judge, c)
            solutions.simulate(right, start, judge, c)
            try:
                _compare_trees(found, right, [])
            except Wrong as fault:
                when = f"With c = {c:g}, the tree goes wrong in simulation {done}."
                raise Wrong(f"{when} {fault}") from None


EXERCISES = (
    Exercise(
        solutions.puct_score,
        _test_puct_score,
        [
            "The average is `child.total / child.visits`, or 0.5 if there are no visits.",
            "The bonus is `c * child.prior * math.sqrt(parent_visits) / (1 + child.visits)`.",
        ],
        "A move with a tiny prior may now wait a long time, which lets the search go deep.",
    ),
    Exercise(
        solutions.simulate,
        _test_simulate,
        [
            "Walk `while node.children:`. Take the move with the highest `puct_score`, play it in "
            "`state`, and add its child to `path`.",
            "After `policy, value = judge(state)`, each legal move gets the child "
            "`Node(policy[move], state.player())`. Player 0's score is `value` if player 0 is to "
            "move, and otherwise `1 - value`.",
        ],
        "Not one random game is played. The network's value has taken the playout's place.",
        ready_made=[puct],
    ),
)
