"""The widget that draws a whole class's intervals, and says what it made of each pasted line."""

import html
import math
import statistics
from typing import Any

import ipywidgets
import numpy as np

from mcsim.core.arguments import whole
from mcsim.core.estimate import Estimate
from mcsim.language.messages import translated
from mcsim.pi.pasted import MOST_POINTS, RULE, Line, read_estimates
from mcsim.pi.sampling import SPREAD, estimate_pi
from mcsim.pi.view.figures import intervals
from mcsim.ui.live import Frame, Live
from mcsim.ui.scene import Scene

MOST_ESTIMATES = 1000
_MOST_NAMED = 12
_SIMULATED = "Simulated"
"""How the name of each made-up estimate begins. The picture counts such names."""

_typed: dict[str | int | None, Any] = {}
"""What was last typed over each opening text or number of points. A cell that is run again makes a
new widget, which looks here first."""


class ClassResults(Live):
    """A box for everyone's estimates, each from `points` points, and their intervals below it.

    Without `text`, the box opens with thirty simulated estimates. What is typed into it is kept
    until the kernel is restarted.
    """

    def __init__(self, points: int = 1000, text: str | None = None) -> None:
        super().__init__()
        whole(points, "points", 1, MOST_POINTS)
        style = {"description_width": "initial"}
        self.text = ipywidgets.Textarea(
            _typed.get(text) or (_simulated_class(points) if text is None else text),
            description="Estimates",
            rows=5,
            style=style,
            layout={"width": "440px", "max_width": "98%"},
        )
        self.points = ipywidgets.IntText(
            _typed.get(points, points), description="Points each", style=style
        )
        self.text.observe(lambda change: _typed.update({text: change.new}), "value")
        self.points.observe(lambda change: _typed.update({points: change.new}), "value")
        self.report = ipywidgets.HTML(layout={"max_width": "864px"})
        self.show(self.text, self.points)
        self.children = (*self.children, self.report)  # type: ignore[assignment]

    def draw(self) -> Frame:
        self.report.value = ""
        try:
            usual = whole(self.points.value, "points", 1, MOST_POINTS)
            lines = read_estimates(self.text.value)
            taken = [
                (line, _estimate(line.value, line.points or usual)) for line in lines if line.value
            ]
            if len(taken) > MOST_ESTIMATES:
                raise ValueError(f"at most {MOST_ESTIMATES:,} estimates can be drawn")
            warnings = _suspicious(taken)
            self.report.value = _report(lines, usual, warnings)
            if not taken:
                raise ValueError("no line holds an estimate")
        except ValueError as error:
            return Scene(864, 1, "No intervals to show"), f"Nothing to draw yet: {error}."
        estimates = [estimate for _, estimate in taken]
        missed = [
            translated(f"{line.name} (no. {at})" if line.name else f"no. {at}")
            for at, (line, estimate) in enumerate(taken, 1)
            if math.pi not in estimate
        ]
        points = sum(estimate.n for estimate in estimates)
        together = _estimate(sum(each.value * each.n for each in estimates) / points, points)
        usually = f"On average {0.05 * len(taken):.1f} of {len(taken)} would."
        sentences = [
            f"Missed: {_some(missed)}. {usually}" if missed else f"Missed: nobody. {usually}",
            f"All the points together: {together}.",
            f"Lines taken: {len(taken)}. Left out: {len(lines) - len(taken)}.",
        ]
        if warnings:
            sentences[-1] += f" Taken, but check below: line {_some(list(map(str, warnings)))}."
        figure = intervals(estimates, "Place in the list", together, _label(taken))
        return figure, "\n".join(sentences)


def _label(taken: list[tuple[Line, Estimate]]) -> str:
    """A warning for the picture itself, which is all that a saved or reloaded notebook may show."""
    simulated = sum(line.name.startswith(translated(_SIMULATED)) for line, _ in taken)
    if simulated == len(taken):
        return "A simulated class, not yours"
    return f"Still simulated: {simulated} of the estimates" if simulated else ""


def _simulated_class(points: int) -> str:
    rng = np.random.default_rng(4)
    name = translated(_SIMULATED)
    seats = (f"{name} {at}: {estimate_pi(points, rng).value:.3f}" for at in range(1, 31))
    return "\n".join([translated("Paste your class over these lines"), *seats])


def _estimate(value: float, points: int) -> Estimate:
    return Estimate.proportion(round(value / 4 * points), points).times(4)


def _suspicious(taken: list[tuple[Line, Estimate]]) -> dict[int, str]:
    """By line number, a warning for each estimate that its number of points cannot explain."""
    warnings = {}
    middle = statistics.median_low([estimate.value for _, estimate in taken] or [0])
    fewest = min((estimate.n for _, estimate in taken), default=1)
    for line, estimate in taken:
        if abs(estimate.value - (line.value or 0)) > 0.0051:  # More than rounding to two places.
            warnings[line.number] = f"it cannot come from {estimate.n:,} points"
        elif abs(estimate.value - middle) > 5 * SPREAD / math.sqrt(fewest):
            warnings[line.number] = "it is too far from the others to be luck"
    return warnings


def _report(lines: list[Line], usual: int, warnings: dict[int, str]) -> str:
    """An HTML table of every line and what became of it."""
    rows, place = [], 0
    for line in lines:
        if line.value:
            place += 1
            points = line.points or usual
            fate = f"No. {place}: {line.value} from {points:,} points"
            if warning := warnings.get(line.number):
                fate = f"No. {place}: {line.value} from {points:,} points, but {warning}"
        else:
            fate = f"Left out: {line.note}"
        weight = "normal" if line.value and line.number not in warnings else "bold"
        shown = line.text if len(line.text) <= 100 else line.text[:97] + "..."
        # Each dollar sign stands alone, or the notebook would typeset the text between two.
        cells = (html.escape(cell).replace("$", "<i>$</i>") for cell in (shown, translated(fate)))
        rows.append(
            f'<tr style="font-weight:{weight};vertical-align:top"><td>{line.number}</td>'
            + "".join(f'<td style="padding-left:1em">{cell}</td>' for cell in cells)
            + "</tr>"
        )
    return (
        f'<div style="line-height:1.4">{translated(RULE)}<div tabindex="0" style="max-height:16em;'
        f'overflow:auto;margin-top:0.5em"><table>{"".join(rows)}</table></div></div>'
    )


def _some(names: list[str]) -> str:
    named, more = ", ".join(names[:_MOST_NAMED]), len(names) - _MOST_NAMED
    return f"{named} and {more} more" if more > 0 else named
