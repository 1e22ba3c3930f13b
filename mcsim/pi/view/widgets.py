"""Chapter 1's widgets: the rain of points, and a whole class's intervals."""

import math

import ipywidgets
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from mcsim.core.arguments import whole
from mcsim.core.estimate import Estimate
from mcsim.pi.pasted import read_estimates
from mcsim.pi.sampling import drop_points, estimate_pi, in_circle
from mcsim.pi.view.figures import intervals, mark_pi, running_share, scatter
from mcsim.ui.charts import chart, narrow, new_figure, plain_numbers
from mcsim.ui.colours import COLOUR
from mcsim.ui.live import Frame, Live, counts, slider
from mcsim.ui.scene import Scene

MOST_DROPS = 100_000
MOST_ESTIMATES = 1000


class Rain(Live):
    """Points fall on the square, beside the running estimate. It opens with `drops` fallen."""

    def __init__(self, drops: int = 300, seed: int | None = 1) -> None:
        super().__init__()
        self._rng = np.random.default_rng(seed)
        self.points = np.empty((0, 2))
        self._drop(whole(drops, "drops", 0, MOST_DROPS))
        self.rate = slider("Drops a step", counts(1, 10, 100, 1000), 100)
        self.show(
            self.play_button(),
            self.button("Step", self.advance, "step-forward"),
            self.button("Reset", self._dry, "undo"),
            self.rate,
        )

    def advance(self) -> bool:
        self._drop(min(self.rate.value, MOST_DROPS - len(self.points)))
        return len(self.points) < MOST_DROPS

    def draw(self) -> Frame:
        n, hits = len(self.points), int(in_circle(self.points).sum())
        caption = "The square is dry. Press Play or Step."
        if n:
            caption = (
                f"{hits:,} of {n:,} drops are inside: 4 × {hits:,} / {n:,} = {4 * hits / n:.4f}."
            )
        if n == MOST_DROPS:
            caption += " The square is full; press Reset for a new shower."
        return _rain(self.points), caption

    def _drop(self, more: int) -> None:
        if more:
            self.points = np.vstack([self.points, drop_points(more, self._rng)])

    def _dry(self) -> None:
        self.points = np.empty((0, 2))


@chart
def _rain(points: NDArray[np.float64]) -> Figure:
    figure, (square, trace) = new_figure(2, 4.2)
    # A fixed layout keeps the axes still from frame to frame, and halves the time to draw one.
    if not narrow.get():
        figure.set_layout_engine("none")
        square.set_position((0.04, 0.14, 0.42, 0.75))
        trace.set_position((0.55, 0.14, 0.41, 0.75))
    scatter(square, points)
    n, inside = len(points), in_circle(points)
    square.set_title(f"{inside.sum():,} inside, {n - inside.sum():,} outside")
    trace.set_title(f"The estimate is {4 * inside.mean():.4f}" if n else "No estimate yet")
    if n:
        so_far, shares = running_share(inside)
        trace.plot(so_far, 4 * shares, "-o", color=COLOUR["blue"], markevery=[-1])
    mark_pi(trace)
    trace.set(xscale="log", xlim=(1, max(1000, 2 * n)), ylim=(1.9, 4.1))
    trace.set(xlabel="Drops so far", ylabel="4 × share inside")
    trace.minorticks_off()
    plain_numbers(trace.xaxis)
    return figure


class ClassResults(Live):
    """A box for everyone's estimates, each from `points` points, and their intervals below it.

    Without `text`, the box opens with thirty simulated estimates.
    """

    def __init__(self, points: int = 1000, text: str | None = None) -> None:
        super().__init__()
        whole(points, "points")
        if text is None:
            rng = np.random.default_rng(4)
            seats = (f"Seat {at}: {estimate_pi(points, rng).value:.3f}" for at in range(1, 31))
            text = "\n".join(["Simulated class (paste over it)", *seats])
        style = {"description_width": "initial"}
        self.text = ipywidgets.Textarea(
            text, description="Estimates", rows=5, style=style, layout={"width": "440px"}
        )
        self.points = ipywidgets.IntText(points, description="Points each", style=style)
        self.text.layout.max_width = "98%"
        self.show(self.text, self.points)

    def draw(self) -> Frame:
        try:
            n, (values, names, title) = (
                whole(self.points.value, "points"),
                read_estimates(self.text.value),
            )
            if len(values) > MOST_ESTIMATES:
                raise ValueError(f"at most {MOST_ESTIMATES:,} estimates can be drawn")
        except ValueError as error:
            return Scene(864, 1, "No intervals to show"), f"Nothing to draw yet: {error}."
        hits = [round(value / 4 * n) for value in values]
        estimates = [Estimate.proportion(count, n).times(4) for count in hits]
        missed = [
            f"{name} (no. {at})" if name else f"no. {at}"
            for at, (name, estimate) in enumerate(zip(names, estimates, strict=True), 1)
            if math.pi not in estimate
        ]
        together = Estimate.proportion(sum(hits), n * len(hits)).times(4)
        lines = [
            f"Missed: {', '.join(missed) or 'nobody'}. "
            f"On average {0.05 * len(hits):.1f} of {len(hits)} would.",
            f"All the points together: {together}.",
        ]
        if any(
            abs(4 * count / n - value) > 0.0051 for count, value in zip(hits, values, strict=True)
        ):
            lines.append(f"Some of these cannot come from {n:,} points. Check “Points each”.")
        if title:
            lines.append(f"Taken as a title: “{title}”")
        return intervals(estimates, "Place in the list", together), "\n".join(lines)
