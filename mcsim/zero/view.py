"""Chapter 7's figures and widgets."""

from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.figure import Figure

from mcsim.arena.matches import match
from mcsim.core.abilities import move_name
from mcsim.core.estimate import Estimate
from mcsim.core.game import random_game
from mcsim.core.registry import board_for
from mcsim.panel.board import Marks, has_move
from mcsim.panel.gallery import gallery
from mcsim.panel.setup import play
from mcsim.ui import live
from mcsim.ui.charts import chart, narrow, new_figure
from mcsim.ui.colours import COLOUR
from mcsim.ui.ranking import ranking
from mcsim.ui.scene import Scene
from mcsim.ui.seeds import seeds
from mcsim.zero.agent import Zero, opinion
from mcsim.zero.line.architecture import LineArchitecture
from mcsim.zero.network import Network
from mcsim.zero.training import Trainer

__all__ = [
    "Learning",
    "Policy",
    "chain",
    "curves",
    "gallery",
    "layers",
    "overfitting",
    "paths",
    "ranking",
    "seeds",
]

Curves = Mapping[str, Mapping[int, Estimate]]

_BOARD, _TOP, _ROW = 380, 34, 34
_FIRST_RUNG, _RUNG_GAMES, _RUNG_SIMS = 32, 20, 50


def layers() -> Scene:
    """The lesson's network, with a few units standing for each layer."""
    scene = Scene(760, 300, "One hidden layer feeds both the policy and the value")
    scene.text((380, 14), scene.description, 17, bold=True)
    inputs = [(150, 85 + 45 * row) for row in range(4)]
    hidden = [(370, 62 + 36 * row) for row in range(6)]
    policy, value = [(590, 70 + 40 * row) for row in range(3)], [(590, 225)]
    for left, right, colour in (
        (inputs, hidden, "rule"),
        (hidden, policy, "blue"),
        (hidden, value, "orange"),
    ):
        for line in ((one, other) for one in left for other in right):
            scene.line(line, stroke=colour, width=1.2, opacity=0.7)
    for x, y in (*inputs, *hidden, *policy, *value):
        scene.circle(x, y, 13, fill="tile", stroke="ink", width=1.5)
    for at, name in (((255, 62), "W, b"), ((485, 48), "P"), ((485, 255), "v")):
        scene.text(at, name, 19, bold=True, typewriter=True)
    scene.text((150, 282), "18 inputs, x", 17)
    scene.text((370, 282), "64 hidden units", 17)
    scene.text((615, 110), "policy: 9 moves", 17, "blue", anchor="start")
    scene.text((615, 225), "value: 1 score", 17, "orange", anchor="start")
    return scene


def chain(net: Mapping[str, float], example: tuple[float, float]) -> Scene:
    """A network of one unit, with its numbers going forwards and their errors coming back."""
    (x, score), w, b, v = example, net["w"], net["b"], net["v"]
    s = w * x + b
    h = max(s, 0)
    d_z = 1 / (1 + np.exp(-v * h)) - score
    loss = np.logaddexp(0, v * h) - score * v * h
    boxes = [("x", x, None), ("s", s, d_z * v * (s > 0)), ("h", h, d_z * v), ("z", v * h, d_z)]
    links = [("w * x + b", f"× {w:g}"), ("max(s, 0)", f"× {int(s > 0)}"), ("v * h", f"× {v:g}")]
    scene = Scene(820, 215, "Numbers go forwards, and their errors come back")
    scene.text((410, 14), scene.description, 17, bold=True)
    for at, (name, number, error) in enumerate([*boxes, ("loss", loss, None)]):
        middle = 62 + 174 * at
        scene.box(middle - 58, 78, 116, 40, 8, fill="tile", stroke="blue", width=2)
        scene.text((middle, 98), f"{name} = {number:.3g}", 17)
        if error is not None:
            scene.box(middle - 58, 135, 116, 40, 8, fill="tile", stroke="orange", width=2)
            scene.text((middle, 155), f"d_{name} = {error:.2f}", 17)
    for at, (rule, factor) in enumerate([*links, ("surprise", "value − score")]):
        middle = 149 + 174 * at
        scene.text((middle, 60), rule, 16, "blue")
        _arrow(scene, middle - 24, middle + 24, 98, "blue")
        if at > 0:
            scene.text((middle, 193), factor, 16, "orange")
            _arrow(scene, middle + 24, middle - 24, 155, "orange")
    return scene


def paths(W: Sequence[Sequence[float]], errors: Sequence[float]) -> Scene:
    """A layer of three inputs and two outputs, with the middle input's two paths picked out."""
    scene = Scene(700, 250, "A nudge to x[1] reaches the loss by two paths")
    scene.text((350, 14), scene.description, 17, bold=True)
    inputs, outputs, end = [(70, 70), (70, 145), (70, 220)], [(380, 95), (380, 195)], (630, 145)
    for row, output, error in zip(W, outputs, errors, strict=True):
        for start in inputs:
            scene.line([start, output], stroke="rule", width=1.2)
        scene.line([inputs[1], output, end], stroke="orange", width=3)
        y = 145 + 0.5 * (output[1] - 145)
        for x, words in ((225, f"weight {row[1]:g}"), (505, f"error {error:g}")):
            scene.box(x - 45, y - 13, 90, 26, 8, fill="paper")
            scene.text((x, y), words, 17, "orange")
    names = ["x[0]", "x[1]", "x[2]", "out[0]", "out[1]", "loss"]
    for name, (x, y) in zip(names, [*inputs, *outputs, end], strict=True):
        scene.box(x - 42, y - 20, 84, 40, 8, fill="tile", stroke="blue", width=2)
        scene.text((x, y), name, 17)
    return scene


def _arrow(scene: Scene, tail: float, tip: float, y: float, colour: str) -> None:
    barb = tip + (tail - tip) / 5
    scene.line([(tail, y), (tip, y)], stroke=colour, width=2)
    scene.line([(barb, y - 6), (tip, y), (barb, y + 6)], stroke=colour, width=2)


@chart
def curves(blunders: Curves, title: str, unit: str) -> Figure:
    """Shares of blunders as training goes on, for up to three players."""
    figure, axes = new_figure()
    _plot(axes, blunders, 100)
    axes.set(xlabel=unit, ylabel="Blunders, % of positions", title=title, ylim=(0, None))
    axes.legend(title="with 95% intervals")
    return figure


@chart
def overfitting(losses: Curves, blunders: Curves) -> Figure:
    """The loss and the share of blunders on a training set and a test set, step by step."""
    figure, (left, right) = new_figure(columns=2)
    _plot(left, losses, 1)
    _plot(right, blunders, 100)
    left.set(xlabel="Steps", ylabel="Mean loss", title="The test loss turns back up")
    right.set(xlabel="Steps", ylabel="Blunders, % of positions", title="It learns by heart")
    right.legend(title="with 95% intervals")
    for axes in (left, right):
        axes.locator_params("x", nbins=4)
    return figure


def _plot(axes: Any, lines: Curves, scale: float) -> None:
    pens = [("blue", "o-"), ("orange", "s--"), ("green", "^:")]
    for (name, line), (colour, marks) in zip(lines.items(), pens, strict=False):
        value, low, high = scale * np.array([(e.value, e.low, e.high) for e in line.values()]).T
        axes.fill_between(list(line), low, high, color=COLOUR[colour], alpha=0.2, lw=0)
        label = f"{name} (n = {next(iter(line.values())).n:,})"
        axes.plot(list(line), value, marks, color=COLOUR[colour], label=label)


class Policy(live.Live):
    """The policy of each of several networks in one position, to which a click adds a move."""

    def __init__(self, networks: Sequence[Network], state: Any) -> None:
        super().__init__()
        self.networks, self.states, self._board = list(networks), [state], board_for(state)
        self.age = live.slider("Games of self-play", self._ages(), len(networks) - 1)
        self.show(*self._controls())

    def clicked(self, x: float, y: float) -> None:
        state = self.states[-1]
        for move, (across, down) in self._places(state).items():
            if max(abs(x - across), abs(y - down)) < self._frame(state).pitch / 2:
                self.states.append(state.play(move))

    def draw(self) -> live.Frame:
        state, network = self.states[-1], self.networks[self.age.value]
        title = f"The policy after {network.games:,} games"
        left, top = (0, _TOP + _BOARD + 20) if narrow.get() else (_BOARD + 40, 0)
        scene = Scene(left + 400, max(_TOP + _BOARD, top + self._side_height()), title)
        scene.text((_BOARD / 2, 14), title, 18, bold=True)
        picture = self._board.draw(state, Marks(), _BOARD)
        middle = _BOARD / 2, _TOP + picture.height / 2
        scene.inset(picture, *middle, max(picture.width, picture.height))
        priors, value = opinion(network, state) if has_move(state) else ({}, 0.0)
        for move, place in self._places(state).items():
            radius = 0.36 * self._frame(state).pitch * priors[move] ** 0.5
            scene.circle(*place, radius, fill="blue")
        self._side(scene, left, top, priors)
        if not priors:
            return scene, f"{self._board.result(state)} Press Undo to go back."
        mover = self._board.sides[state.player()]
        return scene, (
            f"{mover} is to move, and the network expects a score of {value:.2f}. A blue dot's "
            "area is its move's probability. Click to make a move."
        )

    def _controls(self) -> list[Any]:
        return [self.age, self.button("Undo", self._undo, "undo")]

    def _side_height(self) -> float:
        return _TOP + 6 * _ROW

    def _side(self, scene: Scene, left: float, top: float, priors: dict[int, float]) -> None:
        """What stands beside the board: here, the likeliest moves."""
        scene.text((left + 200, top + 14), "Its six favourite moves", 18, bold=True)
        for row, move in enumerate(sorted(priors, key=lambda move: -priors[move])[:6]):
            y, length = top + _TOP + (row + 0.5) * _ROW, 280 * priors[move]
            scene.text((left + 40, y), move_name(self.states[-1], move), 17, anchor="end")
            scene.box(left + 50, y - 10, length, 20, 3, fill="blue")
            scene.text((left + 58 + length, y), f"{priors[move]:.0%}", 17, anchor="start")

    def _ages(self) -> list[tuple[str, int]]:
        return [(f"{network.games:,}", at) for at, network in enumerate(self.networks)]

    def _frame(self, state: Any) -> Any:
        return self._board.grid(state, Marks(), _BOARD).frame

    def _places(self, state: Any) -> dict[int, tuple[float, float]]:
        """The middle of the square that each legal move belongs to."""
        sight, frame, places = LineArchitecture(type(state).__name__), self._frame(state), {}
        pieces = sight.board(state)
        for move in state.legal_moves() if has_move(state) else []:
            x, y = frame.centre(sight.square_of(state, pieces, move))
            places[move] = x, y + _TOP
        return places

    def _undo(self) -> None:
        self.states = self.states[:-1] or self.states


class Learning(Policy):
    """Self-play from nothing, with the policy in `state` and a ladder drawn as it goes.

    Whenever the number of games has doubled, the network plays a match against its self of then.
    """

    children: tuple[ipywidgets.Widget, ...]

    def __init__(self, start: Any, state: Any, seed: int = 1) -> None:
        self.trainer = Trainer(start, seed=seed)
        self.trainer.warm_up()
        self.ladder: list[tuple[Network, Estimate]] = []
        super().__init__([self.trainer.network], state)

    def advance(self) -> bool:
        rung = self.ladder[-1][0] if self.ladder else self.networks[0]
        due = max(2 * rung.games, _FIRST_RUNG)
        network = self.trainer.run(due - self.trainer.games, seconds=0.5, progress=False)
        self.networks = [self.networks[0], *(each for each, _ in self.ladder), network]
        if network.games == due:
            self.ladder.append((network, self._score(network, rung)))
        self.age.options = self._ages()
        self.age.value = len(self.networks) - 1
        return True

    def _score(self, network: Network, earlier: Network) -> Estimate:
        rng, starts = np.random.default_rng(network.games), []
        for _ in range(_RUNG_GAMES // 2):
            starts.append(list(random_game(self.trainer.start, rng))[2])
        players = Zero(_RUNG_SIMS, network), Zero(_RUNG_SIMS, earlier)
        return match(starts, *players, _RUNG_GAMES, network.games, progress=False).score

    def _controls(self) -> list[Any]:
        board = self.button("Try it on a board", self._open_board, "th")
        return [self.play_button(), *super()._controls(), board]

    def _side_height(self) -> float:
        return _TOP + (len(self.ladder) + 3) * _ROW

    def _side(self, scene: Scene, left: float, top: float, priors: dict[int, float]) -> None:
        scene.text((left + 200, top + 14), "Against its earlier self", 18, bold=True)
        bottom, zero, full = top + _TOP + max(len(self.ladder), 1) * _ROW, left + 170, 210
        for score in (0, 0.5, 1):
            x = zero + full * score
            scene.line([(x, top + _TOP), (x, bottom)], stroke="rule", dashed=score == 0.5)
            scene.text((x, bottom + 14), f"{score:g}", 16, "soft")
        words = f"Score in {_RUNG_GAMES} games, with its 95% interval"
        scene.text((left + 200, bottom + 42), words, 16, "soft")
        for row, (network, got) in enumerate(self.ladder):
            y, earlier = top + _TOP + (row + 0.5) * _ROW, self.networks[row].games
            scene.text((zero - 14, y), f"{network.games:,} against {earlier:,}", 15, anchor="end")
            ends = [(zero + full * got.low, y), (zero + full * got.high, y)]
            scene.line(ends, stroke="blue", width=6, opacity=0.35)
            scene.circle(zero + full * got.value, y, 6, fill="blue")

    def _open_board(self) -> None:
        """Put a new board below, on which the reader plays the network that is on show."""
        for earlier in self.children[2:]:
            earlier.close()
        opponent = Zero(400, self.networks[self.age.value])
        board = play(self.trainer.start, "person", opponent)
        board.scroll_to = True
        self.children = (*self.children[:2], board)
