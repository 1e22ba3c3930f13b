"""The MCTS stepper: the real search, drawn beside the board."""

from functools import partial
from typing import NamedTuple

import numpy as np

from mcsim.core.arguments import whole
from mcsim.core.game import CHANCE
from mcsim.einstein.rules import SIDES, Einstein
from mcsim.einstein.view.board import COLOURS, Frame, paint_pieces, paint_squares, paint_turn
from mcsim.search.mcts import ROOT
from mcsim.search.stepwise import STEPS, Stepwise
from mcsim.ui import live
from mcsim.ui.die import draw_die
from mcsim.ui.scene import Scene


class _Drawn(NamedTuple):
    """A node of the tree with its place in the picture, and its parent's."""

    node: int
    state: Einstein
    name: str
    at: tuple[float, float]
    above: tuple[float, float] | None


_LEFT, _TOP, _ROW, _ROWS = 262, 84, 92, 5


class TreeSearch(live.Live):
    """MCTS from `state`, a step at a time. It opens after `sims` simulations."""

    def __init__(self, state: Einstein, sims: int = 0, seed: int | None = 1) -> None:
        super().__init__()
        if state.is_over():
            raise ValueError("that game is over; start from a position with a move to make")
        self._start, self._seed = state, seed
        self._reset()
        self.search.simulate(whole(sims, "sims", 0))
        self.show(
            self.play_button(pause_ms=900),
            self.button("Step", self.advance, "step-forward"),
            *(self.button(f"+{n:,}", partial(self._simulate, n)) for n in (1, 10, 100, 1000)),
            self.button("Reset", self._reset, "undo"),
        )

    def advance(self) -> bool:
        self.search.step()
        return True

    @property
    def _pitch(self) -> int:
        """The room for one node. The tree is six wide."""
        return 66 if self.screen.narrow else 100

    def draw(self) -> live.Frame:
        search, drawn = self.search, self._layout()
        title = f"Simulations so far: {search.tree.visits():,}"
        width, tab = _LEFT + 6 * self._pitch + 2, 1.5 * self._pitch
        scene = Scene(width, _TOP + (_ROWS - 1) * _ROW + 50, f"The search tree. {title}")
        scene.text((4, 18), title, 16, bold=True, anchor="start")
        for place, step in enumerate(STEPS):
            now, x = step == search.done, _LEFT + tab * place
            scene.box(x + 2, 2, tab - 4, 32, 8, fill="ink" if now else "tile")
            label, size = f"{place + 1}. {step}", min(17, tab / 7)
            scene.text((x + tab / 2, 18), label, size, "paper" if now else "soft", now)
        frame = Frame(22, 136, 45)
        ended = search.done in STEPS[2:] and search.played
        scene.text(
            (4, 72),
            "End of the playout" if ended else "Position at the lit node",
            16,
            "soft",
            anchor="start",
        )
        paint_turn(scene, search.state, (frame.left + 2, 110), 32)
        paint_squares(scene, frame)
        paint_pieces(scene, search.state, frame)
        scene.box(6, 404, 34, 24, 3, fill="paper", stroke="soft")
        scene.text((48, 416), "a player chooses next", 15, "soft", anchor="start")
        scene.box(6, 436, 34, 24, 12, fill="tile", stroke="soft", dashed=True, width=1.2)
        scene.text((48, 448), "the die is rolled next", 15, "soft", anchor="start")
        scene.text((4, 480), "In a node: wins / visits", 15, "soft", anchor="start")
        path = search.path() if search.done else []
        for each in drawn:
            if each.above:
                (x0, y0), (x, y), lit = each.above, each.at, each.node in path
                scene.line(
                    [(x0, y0 + 21), (x, y - 44)],
                    stroke="gold" if lit else "rule",
                    width=5 if lit else 1.5,
                )
        for each in drawn:
            self._draw_node(scene, each, path)
        scene = scene.stacked(_LEFT) if self.screen.narrow else scene
        return scene, self._caption(len(path) > _ROWS)

    def _layout(self) -> list[_Drawn]:
        """The root and, row by row, the children of the node on the present path."""
        tree, path, pitch = self.search.tree, self.search.path(), self._pitch
        drawn = [_Drawn(ROOT, self._start, "", (_LEFT + 3 * pitch, _TOP - 14), None)]
        parent: _Drawn | None = drawn[0]
        for row in range(1, _ROWS):
            if parent is None:
                break
            children = tree.children(parent.node)
            first = parent.at[0] - pitch * (len(children) - 1) / 2
            first = min(max(first, _LEFT + pitch / 2), _LEFT + pitch * (6.5 - len(children)))
            for place, (move, child) in enumerate(children.items()):
                at, state = (first + place * pitch, _TOP + row * _ROW), parent.state
                drawn.append(_Drawn(child, state.after(move), state.name(move), at, parent.at))
            parent = next((d for d in drawn if [d.node] == path[row : row + 1]), None)
        return drawn

    def _draw_node(self, scene: Scene, drawn: _Drawn, path: list[int]) -> None:
        node, (x, y) = self.search.tree.nodes[drawn.node], drawn.at
        owner, rolls = int(node["owner"]), drawn.state.player() == CHANCE
        fill = "glow" if drawn.node in path else "tile" if rolls else "paper"
        half = 0.46 * self._pitch
        corner = 0.45 * half if rolls else 3
        if [drawn.node] == path[-1:]:
            scene.box(x - half - 3, y - 25, 2 * half + 6, 50, corner + 3, fill="gold")
        scene.box(
            x - half,
            y - 21,
            2 * half,
            42,
            corner,
            fill=fill,
            stroke=COLOURS[owner],
            dashed=rolls,
            width=1.6,
        )
        whose = f"{SIDES[owner]} won" if drawn.state.is_over() else f"for {SIDES[owner]}"
        scene.text((x, y - 10), whose, min(13, 0.39 * half), COLOURS[owner], bold=True)
        counts = f"{node['total']:.0f} / {node['visits']}"
        scene.text((x, y + 8), counts, min(17, 3.05 * half / len(counts)), bold=True)
        if drawn.name.isdigit():
            draw_die(scene, int(drawn.name), x, y - 36, 22, "ink")
        elif drawn.name:
            scene.text((x, y - 35), drawn.name, 15)
        if drawn.node not in path and node["visits"] > 1 and not drawn.state.is_over():
            scene.text((x, y + 25), "…", 16, "soft")

    def _caption(self, deep: bool) -> str:
        search, state = self.search, self._start
        names = []
        for node in search.path()[1:]:
            move = int(search.tree.nodes[node]["move"])
            names.append(f"roll {move}" if state.player() == CHANCE else state.name(move))
            state = state.after(move)
        way, winner = " → ".join(names) or "the root", SIDES[1 - search.state.side()]
        captions = {
            "": "The tree is only its root. Press Step.",
            "select": f"Select: walk down by UCB and by the die, as far as {way}. "
            + ("The game is over there." if state.is_over() else "Something there is untried."),
            "expand": f"Expand: add a node for {names[-1]}."
            if search.added
            else "Expand: the game is over here, so there is nothing to add.",
            "simulate": f"Simulate: after {search.played} random rolls and moves, {winner} wins.",
            "back up": f"Back up: each lit node gains a visit, and those for {winner} gain a win.",
        }
        return captions[search.done] + " The path goes on below the picture." * deep

    def _simulate(self, sims: int) -> None:
        self.search.simulate(sims)

    def _reset(self) -> None:
        self.search = Stepwise(self._start, np.random.default_rng(self._seed))
