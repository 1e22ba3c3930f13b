"""A drawing of simple shapes. It becomes SVG in a live widget, and PNG in a saved notebook.

Lengths are pixels, with y running down. Colours are names from `colours`.
"""

import html
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mcsim.core.pictures import Bundle, with_alt_text

Point = tuple[float, float]


class Pen(NamedTuple):
    """How a shape is filled and outlined."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 2
    opacity: float = 1
    dashed: bool = False


class Scene:
    """Shapes in the order drawn, and a `description` for those who cannot see them."""

    def __init__(self, width: float, height: float, description: str = "") -> None:
        self.width, self.height, self.description = width, height, description
        self._shapes: list[tuple[str, Any, Pen]] = []

    def box(self, x: float, y: float, w: float, h: float, radius: float = 0, **pen: Any) -> None:
        """A rectangle with its top left corner at (x, y)."""
        self._shapes.append(("box", (x, y, w, h, radius), Pen(**pen)))

    def circle(self, x: float, y: float, radius: float, **pen: Any) -> None:
        """A circle around (x, y)."""
        self._shapes.append(("circle", (x, y, radius), Pen(**pen)))

    def line(self, points: Sequence[Point], **pen: Any) -> None:
        """Straight lines through `points`; with a fill, a polygon."""
        self._shapes.append(("line", list(points), Pen(**pen)))

    def text(
        self,
        at: Point,
        words: str,
        size: float = 16,
        colour: str = "ink",
        bold: bool = False,
        anchor: str = "middle",
        typewriter: bool = False,
    ) -> None:
        """One line of text with its "start", "middle" or "end" at the point."""
        self._shapes.append(("text", (*at, words, size, bold, anchor, typewriter), Pen(colour)))

    def inset(self, other: "Scene", x: float, y: float, size: float) -> None:
        """All of `other`, scaled to fit a square of side `size` that is centred on (x, y)."""
        scale = size / max(other.width, other.height)
        left, top = x - scale * other.width / 2, y - scale * other.height / 2
        for kind, where, pen in other._shapes:
            if kind == "line":
                moved: Any = [(left + scale * across, top + scale * down) for across, down in where]
            else:
                # After a shape's place come its lengths, and for text its words and style.
                rest = [n if isinstance(n, str | bool) else scale * n for n in where[2:]]
                moved = (left + scale * where[0], top + scale * where[1], *rest)
            self._shapes.append((kind, moved, pen._replace(width=scale * pen.width)))

    def reworded(self, convert: Callable[[str], str]) -> "Scene":
        """A copy in which `convert` has changed each line of text, and the description."""
        scene = Scene(self.width, self.height, convert(self.description))
        scene._shapes = [
            (kind, (*where[:2], convert(where[2]), *where[3:]) if kind == "text" else where, pen)
            for kind, where, pen in self._shapes
        ]
        return scene

    def markup(self) -> str:
        """The drawing as SVG, in the colours of the page's theme."""
        shapes = "".join(_svg(*shape) for shape in self._shapes)
        return (
            f'<svg viewBox="0 0 {self.width:g} {self.height:g}" width="{self.width:g}" role="img" '
            f'aria-label="{html.escape(self.description)}" stroke-linecap="round" '
            f'stroke-linejoin="round">{shapes}</svg>'
        )

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        from mcsim.ui.painting import painted

        return painted(self.width, self.height, self.description, self._shapes)._repr_png_()

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return with_alt_text(self)

    def __repr__(self) -> str:
        return f"<Figure: {self.description}>"


def _svg(kind: str, where: Any, pen: Pen) -> str:
    style = f"fill:var(--mc-{pen.fill})" if pen.fill else "fill:none"
    if pen.stroke:
        style += f";stroke:var(--mc-{pen.stroke});stroke-width:{pen.width:.3g}"
    if pen.dashed:
        style += f";stroke-dasharray:{2 * pen.width:.3g} {3 * pen.width:.3g}"
    if pen.opacity != 1:
        style += f";opacity:{pen.opacity:.2f}"
    if kind == "box":
        place = 'rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}"'
        return f'<{place.format(*where)} style="{style}"/>'
    if kind == "circle":
        x, y, radius = where
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" style="{style}"/>'
    if kind == "line":
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in where)
        return f'<polyline points="{points}" style="{style}"/>'
    x, y, words, size, bold, anchor, typewriter = where
    if typewriter:
        style += ";font-family:monospace;white-space:pre"
    style += f";font-size:{size:.3g}px;font-weight:{700 if bold else 400};text-anchor:{anchor}"
    return f'<text x="{x:.1f}" y="{y:.1f}" dy="0.35em" style="{style}">{html.escape(words)}</text>'
