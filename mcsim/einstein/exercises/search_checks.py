"""The exercises in which the reader writes tree search, each step checked on its own."""

import itertools
from typing import Any

import numpy as np

from mcsim.core.game import Rng, searchable
from mcsim.einstein.bandit import Bandit
from mcsim.einstein.exercises import search as worked
from mcsim.einstein.exercises import select_checks
from mcsim.einstein.exercises.race import Race, random_game
from mcsim.einstein.exercises.search import Node
from mcsim.exercises.checks import Wrong, number, returned
from mcsim.exercises.mistakes import compare
from mcsim.exercises.workbook import Exercise
from mcsim.search.mcts import Tree


def _test_expand(answer: Any) -> None:
    rng = np.random.default_rng(0)
    for turn, owner in ((0, 1), (1, 0), (1, 1), (0, 0)):
        node = Node(Race(9, turn), owner)
        for tried in (1, 2, 3):
            child = returned(answer(node, rng))
            if not hasattr(child, "untried") or child is node:
                raise Wrong("Return the new `Node`, so that the search can go on from it.")
            moves = [move for move, each in node.children.items() if each is child]
            if not moves:
                raise Wrong("Put the new node into `node.children`, with its move as the key.")
            if len(node.children) != tried or sorted([*node.children, *node.untried]) != [1, 2, 3]:
                raise Wrong("Add just one child, and take its move out of `node.untried`.")
            if child.state != node.state.play(moves[0]):
                raise Wrong("The child's position is the one *after* its move.")
            if child.owner != turn:
                raise Wrong(
                    "The owner is whoever made the move, so ask `node.state` who is to move. "
                    "Players need not take turns: in this game one may move twice running."
                )
            if child.visits or child.total or node.visits:
                raise Wrong("Leave the counting to `back_up`.")
    # A fair choice leaves out one of the three moves about once in 10**15 checks.
    firsts = {9 - answer(Node(Race(9), 0), rng).state.left for _ in range(90)}
    if missing := {1, 2, 3} - firsts:
        raise Wrong(
            f"From the untried moves [1, 2, 3] it never picked {min(missing)} first, in 90 tries. "
            "Let `rng` pick any of them: `rng.choice(node.untried)`."
        )


def _test_back_up(answer: Any) -> None:
    for owners, score in itertools.product(([0, 0, 1, 0], [1, 1, 0, 0, 1]), (1.0, 0.0, 0.5, 0.25)):
        # Who is to move at a node tells nothing of who moved into it.
        path = [Node(Race(9, at % 2), owner) for at, owner in enumerate(owners)]
        for node in path:
            node.visits, node.total = 7, 3.0
        answer(list(path), score)
        gains = [round(node.total - 3, 9) for node in path]
        if any(node.visits != 8 for node in path):
            raise Wrong("Every node of the path gains one visit, the first and the last included.")
        if gains != [1 - score if owner else score for owner in owners]:
            advice = "A node gains its `owner`'s score: player 1's is 1 minus player 0's."
            if score == 0.25:  # Wins, losses and draws have passed by now.
                advice = "A score can be any number from 0 to 1. Add it as it is, or 1 minus it."
            elif max(gains) < -1:
                advice = "Add to `total`. Do not replace it."
            elif min(gains) < 0:
                advice = "Player 1's score is 1 minus player 0's. Nothing changes sign."
            elif all(a != b for a, b in itertools.pairwise(gains)):
                advice = "The levels need not alternate. Ask each node's `owner`."
            raise Wrong(f"With owners {owners} and score {score}, the gains were {gains}. {advice}")


class _Watched:
    """The four steps, which complain if they are called out of turn or with the wrong things."""

    def __init__(self, c: float) -> None:
        self.c, self.backed_up = c, 0
        self.path: list[Node] = []
        self.added = False
        self.score: float | None = None

    def select(self, root: Node, c: float, rng: Rng) -> list[Node]:
        if self.path and self.path[-1].state.is_over():
            raise Wrong("Back up in every simulation, even one that ends at a finished game.")
        if self.path:
            raise Wrong("Each simulation ends with `back_up`, so that belongs inside the loop.")
        if root.visits != self.backed_up:
            raise Wrong("Make the root once, before the loop, and select from it every time.")
        if c != self.c:
            raise Wrong("Pass `c` on to `select`.")
        self.path, self.added, self.score = worked.select(root, c, rng), False, None
        return list(self.path)

    def expand(self, node: Node, rng: Rng) -> Node:
        if self.added or [node] != self.path[-1:]:
            raise Wrong("Expand once in a simulation, at the last node of the selected path.")
        if not node.untried:
            raise Wrong("A finished game cannot be expanded. Ask whether there is an untried move.")
        self.path, self.added = [*self.path, worked.expand(node, rng)], True
        return self.path[-1]

    def simulate(self, state: Any, rng: Rng) -> float:
        if not self.path or (self.path[-1].untried and not self.added):
            raise Wrong("Select and expand before you simulate.")
        if state != self.path[-1].state:
            raise Wrong("Simulate from the `state` of the path's last node: the new one, if any.")
        self.score = random_game(state, rng)
        return self.score

    def back_up(self, path: list[Node], score: float) -> None:
        if not self.path or list(path) != self.path:
            raise Wrong("Back up once along the whole path, with the new node added to its end.")
        end = path[-1].state
        if self.score is None and not end.is_over():
            raise Wrong("Get the score from the `simulate` in `steps`, so that it can be swapped.")
        if score != (end.score(0) if end.is_over() else self.score):
            raise Wrong("Give `back_up` the score just as `simulate` returned it.")
        worked.back_up(path, score)
        self.path, self.backed_up = [], self.backed_up + 1


def _test_search(answer: Any) -> None:
    for race, sims, c in ((Race(9), 25, 1.0), (Race(4, turn=1), 60, 0.5)):
        state, watched = searchable(race), _Watched(c)  # So that `playout` runs on it too.
        steps = [watched.select, watched.expand, watched.simulate, watched.back_up]
        root = returned(answer(state, sims, steps, np.random.default_rng(0), c))
        if watched.backed_up != sims:
            raise Wrong(
                f"Asked for {sims} simulations, you backed up {watched.backed_up}. Use the four "
                "functions in `steps`, and back up every time, even from a finished game."
            )
        if getattr(root, "state", None) != state or root.visits != sims:
            raise Wrong("Return the root node.")


def _test_most_visited(answer: Any) -> None:
    def tree(counts: dict[int, tuple[int, int]]) -> Node:
        root = Node(Race(9), 0)
        for move, (total, visits) in counts.items():
            child = root.children[move] = Node(root.state.play(move), 0)
            child.total, child.visits = total, visits
        root.visits, root.untried = 72, []
        return root

    def chosen(counts: dict[int, tuple[int, int]]) -> int:
        move = returned(answer(tree(counts)))
        if hasattr(move, "untried"):
            raise Wrong("That is the child. Return its move, which is its key in `root.children`.")
        return int(number(move))

    def best(counts: dict[int, tuple[int, int]]) -> int:
        return worked.most_visited(tree(counts))

    mistakes = {
        "That is the best average, which may rest on two games. Go by the visits alone.": (
            lambda counts: max(counts, key=lambda move: counts[move][0] / counts[move][1])
        ),
        "That is the highest total. Go by the visits alone.": (
            lambda counts: max(counts, key=lambda move: counts[move][0])
        ),
        "That is the highest move. Give `max` a `key` that goes by the visits alone.": (
            lambda counts: max(counts)
        ),
        "That is the child's place in a list. Return its move, its key in `root.children`.": (
            lambda counts: list(counts).index(best(counts))
        ),
        "That is the number of visits. Return the move that has them.": lambda counts: 40,
    }
    orders = itertools.permutations([(20, 40), (22, 30), (2, 2)])
    cases = [(dict(zip((3, 1, 2), order, strict=True)),) for order in orders]
    compare(
        chosen,
        best,
        cases,
        mistakes,
        lambda counts: f"With (total, visits) of `{counts}` by move, it",
    )


EXERCISES = (
    Exercise(
        worked.choose_arm,
        select_checks.test_arm,
        [
            "The arms are `range(len(pulls))`, and all their pulls together are `sum(pulls)`.",
            "Make a list of the bounds. Then `bounds.index(max(bounds))` is where the highest is.",
        ],
        "A tree search makes this same choice in every node that it passes.",
        ready_made=[Bandit.bounds],
    ),
    Exercise(
        worked.select,
        select_checks.test_select,
        [
            "An empty list or dictionary counts as false, so go on "
            "`while node.children and not node.untried`.",
            "A child's bound is `upper_bound(child.total, child.visits, node.visits, c)`.",
            "`max(node.children.values(), key=lambda child: ...)` gives the best child itself.",
        ],
        "There is no minimum and no change of sign, since each child keeps the chooser's score.",
        ready_made=[worked.select_with_dice],
    ),
    Exercise(
        worked.expand,
        _test_expand,
        [
            "`rng.choice(node.untried)` picks a move, and `node.untried.remove(move)` drops it.",
            "The child is `Node(position, owner)`. Its owner is to move in `node.state`.",
        ],
        "One node for each simulation: the tree grows only where the search keeps going.",
    ),
    Exercise(
        worked.back_up,
        _test_back_up,
        [
            "Loop over the path. Each node needs only its own `owner`, and not its depth.",
            "`score` is player 0's, and the two players' scores add up to 1.",
        ],
        "Flipping the score at every level works only while players alternate. Owners always work.",
    ),
    Exercise(
        worked.search,
        _test_search,
        [
            "The last node of the path is `path[-1]`. Expand it only if it has an `untried` move.",
            "Append the new node to the path. Then `simulate(path[-1].state, rng)` fits any case.",
        ],
        "That is all of Monte Carlo tree search, and not a line of it knows which game it plays.",
        ready_made=[Tree.grow],
    ),
    Exercise(
        worked.most_visited,
        _test_most_visited,
        [
            "Looping over the dictionary `root.children` gives the moves.",
            "Use `max` with a `key` that looks up each move's child and gives its `visits`.",
        ],
        "A move gathers visits only by looking good for a long time.",
    ),
    Exercise(
        worked.select_with_dice,
        select_checks.test_dice,
        [
            'Start from your `select`, or from `solution("select")`, and add an `if` in the loop.',
            "With `children = list(node.children.values())`, a roll is "
            "`children[rng.integers(len(children))]`.",
        ],
        "The faces get equal shares of the visits, so the node above them averages over the die.",
    ),
)
