"""Chapter 5's widgets: the features on a board, and training as it runs."""

from dataclasses import replace

import anywidget
import ipywidgets
import numpy as np
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mcsim.core.arguments import whole
from mcsim.core.estimate import Estimate
from mcsim.gomoku import learning
from mcsim.gomoku.features import FEATURES, NAMES, feature_marks, features
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.rules import Gomoku
from mcsim.gomoku.training import Trainer
from mcsim.gomoku.view import yardstick
from mcsim.gomoku.view.figures import weight_bars
from mcsim.gomoku.view.stones import Frame, paint, ring
from mcsim.gomoku.weights import Weights
from mcsim.language.messages import translated
from mcsim.panel.setup import play
from mcsim.search.agents import Random
from mcsim.ui import live
from mcsim.ui.charts import chart, new_figure
from mcsim.ui.colours import COLOUR
from mcsim.ui.scene import Scene

_ROW, _LIST_TOP = 26, 44


class Features(live.Live):
    """A position with its 16 counts. The chosen feature is drawn, and a click adds a stone."""

    def __init__(self, state: Gomoku, feature: str = "my_open_twos") -> None:
        super().__init__()
        if feature not in NAMES:
            raise ValueError(f"unknown feature {feature!r}; they are {', '.join(NAMES)}")
        self.states = [state]
        self._frame = Frame(26, 34, 420 / state.size, state.size)
        self.feature = ipywidgets.Dropdown(options=NAMES, value=feature, description="Feature")
        self.show(self.feature, self.button("Undo", self._undo, "undo"))

    def clicked(self, x: float, y: float) -> None:
        frame, state = self._frame, self.states[-1]
        column, row = (x - frame.left) // frame.pitch, (y - frame.top) // frame.pitch
        place = round((y - _LIST_TOP) / _ROW)
        if 0 <= column < state.size and 0 <= row < state.size:
            if (point := int(row * state.size + column)) in state.legal_moves():
                self.states.append(state.play(point))
        elif x > 500 and 0 <= place < len(NAMES):
            self.feature.value = NAMES[place]

    def draw(self) -> live.Frame:
        state, chosen, frame = self.states[-1], self.feature.value, self._frame
        counts, marks = features(state), feature_marks(state)[chosen]
        mover = ("Black", "White")[state.player()]
        title = f"{mover} to move: {chosen} = {counts[NAMES.index(chosen)]:g}"
        scene = Scene(864, 476, title)
        scene.text((236, 14), title, 18, bold=True)
        paint(scene, state, frame)
        for point in marks.stones:
            ring(scene, frame, point, "blue")
        for point in marks.points:
            scene.circle(*frame.centre(point), 0.24 * frame.pitch, fill="blue")
        scene.text((520, 14), "Feature", 17, bold=True, anchor="start")
        scene.text((780, 14), "Count", 17, bold=True, anchor="end")
        for place, (name, count) in enumerate(zip(NAMES, counts, strict=True)):
            y = _LIST_TOP + _ROW * place
            if name == chosen:
                scene.box(510, y - 13, 280, 26, 6, fill="glow")
            scene.text((520, y), name, 17, bold=name == chosen, anchor="start")
            scene.text((780, y), f"{count:g}", 17, "ink" if count else "soft", anchor="end")
        return scene, f"{chosen}: {FEATURES[NAMES.index(chosen)].description}"

    def _undo(self) -> None:
        self.states = self.states[:-1] or self.states


_RECIPES = {
    "Plain LMS": learning.PLAIN,
    "Scaled": learning.SCALED,
    "Scaled, exploring": learning.EXPLORING,
    "Final result as target": replace(learning.EXPLORING, trace=1.0),
    "Refined": learning.REFINED,
    "Weak teacher": learning.REFINED,
    "Swamping feature": learning.SWAMPED,
}
_WINDOW = 15  # Pairs of test games in each point of the curve.


class _SaveButton(anywidget.AnyWidget):
    """Downloads `text` under the name `file`. The browser holds both, so it needs no kernel."""

    _esm = """
    function render({ model, el }) {
      const button = el.appendChild(document.createElement("button"));
      button.className = "jupyter-widgets jupyter-button widget-button";
      button.textContent = model.get("description");
      button.onclick = () => {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([model.get("text")]));
        link.download = model.get("file");
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      };
    }
    export default { render };
    """
    description = traitlets.Unicode("Save weights").tag(sync=True)
    file = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)


def _draw_stored_runs(axes: Axes) -> None:
    curve, runs = yardstick.stored_curve(), len(yardstick.stored_runs())
    games, value, high = np.array([(g, e.value, e.high) for g, e in curve]).T
    label = f"Refined: mean of\n{runs} stored runs"
    axes.errorbar(games, value, high - value, fmt="s--", color=COLOUR["orange"], label=label)


class Training(live.Live):
    """Self-play from zero weights, with the weights and the strength drawn as it goes.

    After every few training games it plays two test games against weights set by hand. The weights
    on show can be downloaded, or played on a board that opens below.
    """

    children: tuple[ipywidgets.Widget, ...]

    def __init__(self, games: int = 0, seed: int = 1) -> None:
        super().__init__()
        self.seed, self._earlier = whole(seed, "seed", 0), list[list[tuple[int, float]]]()
        # Translated here, since changing the options later would start the training again.
        recipes = [(translated(name), name) for name in _RECIPES]
        self.recipe = ipywidgets.Dropdown(options=recipes, value="Refined")
        self._save = _SaveButton()
        self._restart()
        while self.trainer.games < whole(games, "games", 0):
            self._round(None)
        self.recipe.observe(lambda _: self._locked_restart(), "value")
        self.show(
            self.play_button(),
            self.button("New seed", self._next_seed, "refresh"),
            self.button("Reset", self._restart, "undo"),
            self.recipe,
            self.button("Try it on a board", self._open_board, "th"),
            self._save,
        )

    def advance(self) -> bool:
        self._round(0.3)  # A short round lets Pause through.
        return not self.trainer.diverged

    def draw(self) -> live.Frame:
        trainer = self.trainer
        with self._save.hold_sync():
            self._save.file = f"gomoku-weights-seed{self.seed}-{trainer.games}games.json"
            self._save.text = trainer.weights.to_text()
        caption = f"Seed {self.seed}. Training games so far: {trainer.games:,}."
        if trainer.diverged:
            caption += " The weights have diverged, so training has stopped."
        elif self.tests:
            caption += f" Score in the latest test games: {self._curve()[-1][1]}."
        return self._figure(), caption

    def _open_board(self) -> None:
        """Put a new board below, on which the reader plays the present weights."""
        for earlier in self.children[2:]:
            earlier.close()
        whose = f"Seed {self.seed} after {self.trainer.games:,} games plays White."
        board = play("gomoku", "person", Linear(self.trainer.weights))
        board.scroll_to = True
        self.children = (*self.children[:2], ipywidgets.Label(translated(whose)), board)

    def _round(self, seconds: float | None) -> None:
        if not self.trainer.diverged:
            weights, seed = self.trainer.run(4, seconds), 10_000 * self.seed + len(self.tests)
            self.tests.append((self.trainer.games, yardstick.against_simple(weights, 2, seed)))

    def _curve(self) -> list[tuple[int, Estimate]]:
        points = []
        for at, (games, _) in enumerate(self.tests):
            pairs = Estimate.mean_score([score for _, score in self.tests[: at + 1][-_WINDOW:]])
            points.append((games, Estimate(pairs.value, pairs.low, pairs.high, 2 * pairs.n)))
        return points

    @chart
    def _figure(self) -> Figure:
        figure, (bars, strength) = new_figure(2, 4.8)
        weight_bars(bars, {"this run": self.trainer.weights, "trained": Weights.shipped()})
        bars.set_title("The weights")
        bars.legend(loc="upper left", handlelength=1, borderaxespad=0)
        _draw_stored_runs(strength)
        for run in self._earlier:
            strength.plot(*zip(*run, strict=True), color=COLOUR["soft"], lw=1)
        if curve := self._curve():
            games, value, low, high = np.array([(g, e.value, e.low, e.high) for g, e in curve]).T
            strength.fill_between(games, low, high, color=COLOUR["blue"], alpha=0.15, lw=0)
            strength.plot(
                games, value, "-o", color=COLOUR["blue"], markevery=[-1], label="this run"
            )
        strength.axhline(0.5, color=COLOUR["ink"], lw=1.2, ls="--")
        strength.set(
            xlabel="Training games", ylabel="Score, with its 95% interval", ylim=(-0.02, 1)
        )
        strength.set_xlim(0, max(250, strength.get_xlim()[1]))
        strength.set_title("Against the simple weights")
        strength.legend(loc="lower right")
        return figure

    def _restart(self) -> None:
        teacher = Random() if self.recipe.value == "Weak teacher" else None
        self.trainer = Trainer(_RECIPES[self.recipe.value], self.seed, opponent=teacher)
        self.tests: list[tuple[int, float]] = []

    def _locked_restart(self) -> None:
        with self._turn:
            self._earlier = []
            self._restart()

    def _next_seed(self) -> None:
        if self.tests:
            self._earlier.append([(games, score.value) for games, score in self._curve()])
        self.seed += 1
        self._restart()
