"""The widget in which a Metropolis walker explores two humps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mcsim.core.game import Rng
from mcsim.ui.charts import narrow
from mcsim.ui.live import Frame, Live, counts, slider
from mcsim.ui.scene import Scene
from mcsim.walks.examples import nudge, two_humps
from mcsim.walks.exercises import solutions

MOST_STEPS = 100_000
EDGE = 6  # The picture runs from -6 to 6.
AREA = 3 * np.sqrt(np.pi)  # Under the two humps.
TRAIL = 200  # The steps that the trace shows.
TOP, AXIS, TRACE, BOTTOM = 34, 215, 275, 425  # Pixels down the picture.


class Walker(Live):
    """The histogram and the trace of a walker. `metropolis` may be the reader's own function."""

    def __init__(
        self, metropolis: Callable[..., Any] = solutions.metropolis, seed: int | None = 1
    ) -> None:
        super().__init__()
        self._metropolis, self._rng = metropolis, np.random.default_rng(seed)
        self._start = self._proposal = -2.0
        self._width = 0
        self.chain: list[float] = []
        self.size = slider("Step size", [(f"{x:g}", x) for x in (0.1, 0.3, 1, 2, 5, 15, 50)], 2)
        self.rate = slider("Steps a frame", counts(1, 10, 100, 1000), 10)
        self.size.observe(lambda _: self._act(self._restart), "value")
        self._walk(60)
        self.show(
            self.play_button(),
            self.button("Step", lambda: self._walk(1), "step-forward"),
            self.button("Reset", self._restart, "undo"),
            self.size,
            self.rate,
        )

    def advance(self) -> bool:
        self._walk(self.rate.value)
        return len(self.chain) < MOST_STEPS

    def clicked(self, x: float, y: float) -> None:
        self._start = float(np.clip((x - self._across(0)) / self._scale(), -EDGE, EDGE))
        self._restart()

    def draw(self) -> Frame:
        self._width = 350 if narrow.get() else 820
        scene = Scene(self._width, BOTTOM + 8, "A Metropolis walker on two humps, and its trace")
        self._draw_density(scene)
        self._draw_walker(scene)
        return scene, self._caption()

    def _restart(self) -> None:
        self.chain = []

    def _path(self) -> list[float]:
        return [self._start, *self.chain]

    def _walk(self, steps: int) -> None:
        def propose(x: float, rng: Rng) -> float:
            self._proposal = nudge(self.size.value)(x, rng)
            return self._proposal

        if steps := min(steps, MOST_STEPS - len(self.chain)):
            self.chain.extend(
                self._metropolis(two_humps, propose, self._path()[-1], steps, self._rng)
            )

    def _scale(self) -> float:
        return (self._width - 24) / (2 * EDGE)

    def _across(self, x: float) -> float:
        return self._width / 2 + self._scale() * min(max(x, -EDGE), EDGE)

    def _point(self, x: float, height: float) -> tuple[float, float]:
        return self._across(x), max(TOP, AXIS - 70 * height)

    def _draw_density(self, scene: Scene) -> None:
        visits, edges = np.histogram(self.chain, 48, (-EDGE, EDGE))
        width = edges[1] - edges[0]
        for left, count in zip(edges, visits, strict=False):
            if count:  # The bars have the same area as the curve.
                x, y = self._point(left, AREA * count / len(self.chain) / width)
                scene.box(x, y, width * self._scale() - 1, AXIS - y, fill="blue", opacity=0.45)
        curve = [self._point(x, two_humps(x)) for x in np.linspace(-EDGE, EDGE, 121)]
        scene.line(curve, stroke="orange", width=2.5)
        scene.text((12, 14), "The density, and the visits so far", 15, bold=True, anchor="start")
        for x in range(-EDGE, EDGE + 1, 2):
            scene.text((self._across(x), AXIS + 20), str(x).replace("-", "−"), 14, "soft")

    def _draw_walker(self, scene: Scene) -> None:
        path = self._path()[-TRAIL:]
        if self.chain:
            before, proposal = (self._point(x, two_humps(x)) for x in (path[-2], self._proposal))
            scene.line([before, proposal], stroke="ink", width=1.5, dashed=True)
            scene.circle(*proposal, 7, fill="paper", stroke="ink")
        scene.circle(*self._point(path[-1], two_humps(path[-1])), 8, fill="ink")
        words = f"The last {TRAIL} steps, newest at the top"
        scene.text((12, TRACE - 14), words, 15, bold=True, anchor="start")
        scene.box(12, TRACE, self._width - 24, BOTTOM - TRACE, fill="tile")
        down = np.linspace(TRACE, BOTTOM, TRAIL)
        trail = zip(map(self._across, reversed(path)), down, strict=False)
        scene.line(list(trail), stroke="blue", width=1.5)

    def _caption(self) -> str:
        if not self.chain:
            return (
                f"The walker (the solid dot) is at {self._start:z.2f}. Press Step or Play, "
                "or click the picture to start it somewhere else."
            )
        path = np.array(self._path())
        ratio = two_humps(self._proposal) / two_humps(path[-2])
        outcome = "It moves." if path[-1] != path[-2] else "It stays, and is counted again."
        full = " That is the limit; press Reset." if len(self.chain) == MOST_STEPS else ""
        step = f"Step {len(self.chain):,}: from {path[-2]:z.2f} it proposes {self._proposal:z.2f}."
        so_far = (
            f"It has accepted {np.mean(np.diff(path) != 0):.0%} of its proposals, and spent "
            f"{np.mean(path[1:] > 0):.0%} of its time on the right hump (exact: 67%)."
        )
        return f"{step} {_chance(ratio)} {outcome}\n{so_far}{full}"


def _chance(ratio: float) -> str:
    if ratio >= 1:
        return "That is uphill, so it must go."
    if ratio < 0.005:
        return "That is downhill, so it has almost no chance to go."
    return f"That is downhill, so it has a chance of {ratio:.2f} to go."
