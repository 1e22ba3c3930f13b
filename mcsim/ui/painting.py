"""Paints a scene's shapes with Matplotlib, which a live board does without."""

from collections.abc import Iterable
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, PathPatch
from matplotlib.path import Path

from mcsim.ui.charts import DPI, chart, font_for
from mcsim.ui.colours import COLOUR


@chart
def painted(width: float, height: float, description: str, shapes: Iterable[Any]) -> Figure:
    """The shapes of a scene as an image."""
    figure = Figure(figsize=(width / DPI, height / DPI), label=description)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for order, shape in enumerate(shapes):
        _paint(axes, *shape).set_zorder(order)
    return figure


def _paint(axes: Any, kind: str, where: Any, pen: Any) -> Any:
    points = 72 / DPI
    if kind == "text":
        x, y, words, size, bold, anchor, typewriter = where
        words = "".join(letter if font_for(letter) else "?" for letter in words)
        return axes.text(
            x,
            y + 0.35 * size,
            words,
            color=COLOUR[pen.fill or "ink"],
            # DejaVu Sans runs wider than a browser's type.
            fontsize=(1 if typewriter else 0.92) * size * points,
            fontweight="bold" if bold else "normal",
            fontfamily="DejaVu Sans Mono" if typewriter else "DejaVu Sans",
            ha={"start": "left", "middle": "center", "end": "right"}[anchor],
            parse_math=False,
        )
    style: dict[str, Any] = {
        "facecolor": COLOUR[pen.fill] if pen.fill else "none",
        "edgecolor": COLOUR[pen.stroke] if pen.stroke else "none",
        "linewidth": pen.width * points,
        "linestyle": (0, (2, 3)) if pen.dashed else "solid",
        "alpha": pen.opacity,
        "capstyle": "round",
        "joinstyle": "round",
    }
    if kind == "box":
        x, y, w, h, radius = where
        corners = f"round,pad=0,rounding_size={radius}"
        return axes.add_artist(FancyBboxPatch((x, y), w, h, boxstyle=corners, **style))
    if kind == "circle":
        return axes.add_artist(Circle(where[:2], where[2], **style))
    return axes.add_artist(PathPatch(Path(where), **style))
