"""The MCTS stepper: the real search on any game, drawn beside the board."""

from functools import partial
from typing import Any

import numpy as np

from mcsim.core.abilities import move_name
from mcsim.core.arguments import whole
from mcsim.core.game import CHANCE, Game, searchable, unwrapped
from mcsim.core.registry import board_for
from mcsim.language.messages import translated
from mcsim.panel.wording import said
from mcsim.search.mcts import ROOT
from mcsim.search.stepwise import STEPS, Stepwise
from mcsim.ui import live
from mcsim.ui.die import draw_die
from mcsim.ui.scene import Point, Scene

_ROW, _ROWS, _HEIGHT = 104, 5, 530
_FACES = [1, 2, 3, 4, 5, 6]


class TreeSearch(live.Live):
    """MCTS from a position of any game, a step at a time. It opens after `sims` simulations."""

    def __init__(self, state: Game, sims: int = 0, seed: int | None = 1) -> None:
        super().__init__()
        if searchable(state).is_over():
            raise ValueError("that game is over; start from a position with a move to make")
        self._start, self._seed, self._board = state, seed, board_for(state)
        self._reset()
        self._simulate(whole(sims, "sims", 0))
        self.show(
            self.play_button(pause_ms=900),
            self.button("Step", self.advance, "step-forward"),
            *(self.button(f"+{n:,}", partial(self._simulate, n)) for n in (1, 10, 100, 1000)),
            self.button("Reset", self._reset, "undo"),
        )

    def advance(self) -> bool:
        self.search.step()
        return True

    def draw(self) -> live.Frame:
        search, narrow = self.search, self.screen.narrow
        title = f"Simulations so far: {search.tree.visits():,}"
        # The tree goes beside the board, or on a phone above it and next to the buttons.
        tree, top = self._tree(*((336, 6) if narrow else (594, 9))), _HEIGHT if narrow else 0
        width, height = (tree.width, _HEIGHT + 410) if narrow else (864, _HEIGHT)
        scene = Scene(width, height, f"The search tree. {title}")
        scene.inset(tree, scene.width - tree.width / 2, _HEIGHT / 2, max(tree.width, _HEIGHT))
        scene.text((4, top + 18), title, 16, bold=True, anchor="start")
        ended = search.done in STEPS[2:] and search.played
        where = "End of the playout" if ended else "Position at the lit node"
        scene.text((4, top + 48), where, 16, "soft", anchor="start")
        scene.inset(self._board.picture(unwrapped(search.state)), 126, top + 190, 250)
        key = ["In a node: total score, over visits.", "Dots: more nodes lie beneath."]
        if any(state.player() == CHANCE for state in self._positions()):
            key.append("Dashed: chance moves next.")
        for line, words in enumerate(key):
            scene.text((4, top + 342 + 24 * line), words, 15, "soft", anchor="start")
        return scene, said(self._caption())

    def _positions(self) -> list[Any]:
        """The position at each node of the present path."""
        states = [self._start]
        for node in self.search.path()[1:]:
            states.append(states[-1].play(int(self.search.tree.nodes[node]["move"])))
        return states

    def _tree(self, width: int, most: int) -> Scene:
        """The steps, the root and, row by row, up to `most` children of the node on the path."""
        scene, tree, path = Scene(width, _HEIGHT), self.search.tree, self.search.path()
        for place, step in enumerate(STEPS):
            now, tab = step == self.search.done, width / 4
            scene.box(tab * place + 2, 2, tab - 4, 32, 8, fill="ink" if now else "tile")
            scene.text((tab * (place + 0.5), 18), step, 16, "paper" if now else "soft", now)
        pitch = width / min(most, max(6, len(self._start.legal_moves())))
        x, y = width / 2, 68
        self._draw_node(scene, ROOT, self._start, (x, y), pitch)
        for node, state in zip(path[: _ROWS - 1], self._positions(), strict=False):
            children, stem, bar = tree.children(node), x, y + 50
            ranked = sorted(children.items(), key=lambda c: (c[1] not in path, -tree.visits(c[1])))
            shown, y = sorted(ranked[: round(width / pitch)]), y + _ROW
            left = min(max(stem - pitch * len(shown) / 2, 0), width - pitch * len(shown))
            for place, (move, child) in sorted(enumerate(shown), key=lambda c: c[1][1] in path):
                across, lit = left + pitch * (place + 0.5), child in path
                corners = [(stem, bar - 24), (stem, bar), (across, bar), (across, bar + 7)]
                scene.line(corners, stroke="gold" if lit else "rule", width=4 if lit else 1.5)
                if state.player() == CHANCE and list(state.legal_moves()) == _FACES:
                    draw_die(scene, move, across, y - 37, 20, "ink")
                else:
                    scene.text((across, y - 36), move_name(state, move)[: int(pitch / 8)], 15)
                self._draw_node(scene, child, state.play(move), (across, y), pitch)
                x = across if lit else x
            if shown:
                owner, hidden = int(tree.nodes[shown[0][1]]["owner"]), len(children) - len(shown)
                words = f"for {self._board.sides[owner]}" + (f" ({hidden} more)" if hidden else "")
                gap, anchor = (-8, "end") if stem > width / 2 else (8, "start")
                colour = self._board.colours[owner]
                scene.text((stem + gap, bar - 11), words, 15, colour, True, anchor)
        return scene

    def _draw_node(self, scene: Scene, node: int, state: Game, at: Point, pitch: float) -> None:
        (x, y), counts, half = at, self.search.tree.nodes[node], min(0.46 * pitch, 36)
        lit = bool(self.search.done) and node in self.search.path()
        rolls = not state.is_over() and state.player() == CHANCE
        box = (x - half, y - 23, 2 * half, 46, 14 if rolls else 3)
        if lit and node == self.search.node:
            scene.box(*box, stroke="gold", width=7)
        colour = self._board.colours[counts["owner"]]
        scene.box(*box, fill="glow" if lit else "paper", stroke=colour, dashed=rolls, width=1.6)
        total = counts["total"]
        scene.text((x, y - 11), f"{round(total, 1 if total < 100 else 0):g}", 16, bold=True)
        scene.line([(x - 14, y), (x + 14, y)], stroke="soft", width=1)
        scene.text((x, y + 11), str(counts["visits"]), 16, bold=True)
        if not lit and self.search.tree.children(node):
            scene.text((x, y + 25), "…", 16, "soft")

    def _caption(self) -> str:
        search, states, names = self.search, self._positions(), []
        for node, state in zip(search.path()[1:], states, strict=False):
            name = move_name(state, int(search.tree.nodes[node]["move"]))
            names.append(translated(f"roll {name}") if state.player() == CHANCE else name)
        way, end = " → ".join(names) or "the root", unwrapped(search.state)
        if not search.done:
            return "The tree is only its root. Press Step."
        if search.done == "select":
            why = "The game is over there." if end.is_over() else "Something there is untried."
            words = f"Select: walk down as far as {way}. {why}"
        elif search.done == "expand":
            words = f"Expand: add a node for {names[-1]}."
            words = words if search.added else "Expand: the game is over, so nothing is added."
        elif search.done == "simulate":
            words = f"Simulate: random moves to the end ({search.played} of them). "
            words += self._board.result(end)
        else:
            first, second = self._board.sides
            words = (
                f"Back up: each lit node gains a visit, and {end.score(0):g} if it is for {first} "
                f"or {end.score(1):g} if it is for {second}."
            )
            if len(names) > 1:
                visits = search.tree.visits(search.path()[1])
                words += (
                    f" The lit {names[0]} has {visits:,} visits and its children {visits - 1:,}, "
                    "because its first playout began at the node itself, before it had a child."
                )
        return words + (" The path goes on below the picture." if len(states) > _ROWS else "")

    def _simulate(self, sims: int) -> None:
        self.search.simulate(sims)

    def _reset(self) -> None:
        self.search = Stepwise(self._start, np.random.default_rng(self._seed))
