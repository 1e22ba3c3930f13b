"""Chapter 5's charts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mcsim.gomoku.features import NAMES
from mcsim.gomoku.weights import Weights
from mcsim.ui.charts import chart, new_figure
from mcsim.ui.colours import COLOUR

_PENS = (("blue", "", "-"), ("orange", "///", "--"), ("green", "...", ":"), ("purple", "xx", "-."))


def weight_bars(axes: Any, sets: Mapping[str, Weights]) -> None:
    """Up to four sets of scaled weights as horizontal bars."""
    rows, thick = np.arange(len(NAMES)), 0.8 / len(sets)
    for place, ((name, each), (colour, hatch, _)) in enumerate(
        zip(sets.items(), _PENS, strict=False)
    ):
        at = rows - 0.4 + (place + 0.5) * thick
        style = {"color": COLOUR[colour], "hatch": hatch, "edgecolor": "white", "lw": 0}
        axes.barh(at, each.scaled(), thick, label=name, **style)
    reach = max(1.0, 1.05 * max(np.abs(each.scaled()).max() for each in sets.values()))
    axes.axvline(0, color=COLOUR["soft"], lw=0.8)
    axes.set_yticks(rows, NAMES)
    axes.set(
        xlim=(-reach, reach), ylim=(len(NAMES) - 0.4, -0.6), xlabel="Weight of the scaled feature"
    )


@chart
def weights(sets: Mapping[str, Weights], title: str) -> Figure:
    """Sets of weights, feature by feature."""
    figure, axes = new_figure(height=4.4 + 0.4 * len(sets))
    weight_bars(axes, sets)
    axes.set_title(title)
    axes.legend(loc="upper left")
    return figure


@chart
def valley(error: Callable[[float], float], path: Sequence[float]) -> Figure:
    """The error for each value of one weight, and the steps that went down it."""
    figure, axes = new_figure(height=3.8)
    span = 0.25 * (max(path) - min(path))
    tried = np.linspace(min(path) - span, max(path) + 3 * span, 200)
    axes.plot(tried, [error(w) for w in tried], color=COLOUR["blue"], label="mean squared error")
    axes.plot(
        path, [error(w) for w in path], "o", color=COLOUR["orange"], ms=8, label="steps downhill"
    )
    axes.annotate("start", (path[0], error(path[0])), (10, 4), textcoords="offset points")
    axes.set(xlabel="The weight, w", ylabel="Mean squared error")
    axes.set_title("The error is a bowl with one lowest point")
    axes.legend(loc="upper center")
    return figure


@chart
def runaway(
    errors: Mapping[str, Sequence[float]],
    title: str = "Errors that should stay below 2 grow without limit",
) -> Figure:
    """The size of the error at each learning step, for up to four ways of learning."""
    figure, axes = new_figure()
    for (name, found), (colour, _, dashes) in zip(errors.items(), _PENS, strict=False):
        sizes = np.clip(np.abs(found), 1e-2, None)
        axes.semilogy(np.arange(1, len(found) + 1), sizes, dashes, color=COLOUR[colour], label=name)
    axes.set(xlabel="Learning steps", ylabel="Size of the error", ylim=(1e-2, 1e12))
    axes.set_title(title)
    axes.legend(loc="upper right")
    return figure
