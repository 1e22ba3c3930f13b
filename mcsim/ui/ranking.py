"""A chart of several results with their intervals."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from mcsim.core.estimate import Estimate
from mcsim.ui.charts import chart, new_figure
from mcsim.ui.colours import COLOUR


@chart
def ranking(scores: Mapping[str, Estimate], title: str, measure: str = "Score") -> Figure:
    """A row for each score from 0 to 1, in the order given, with a dashed line at a half."""
    figure, axes = new_figure(height=1.3 + 0.45 * len(scores))
    for row, score in enumerate(scores.values()):
        axes.plot([score.low, score.high], [row, row], color=COLOUR["blue"], lw=5, alpha=0.35)
        axes.plot(score.value, row, "o", color=COLOUR["blue"], ms=9)
        axes.text(1.04, row, f"{score.value:.2f} (n = {score.n:,})", va="center")
    axes.axvline(0.5, color=COLOUR["soft"], lw=1.2, ls="--")
    axes.set_yticks(range(len(scores)), list(scores), parse_math=False)  # A $ in a name is a $.
    axes.set(xlim=(-0.02, 1.02), ylim=(len(scores) - 0.5, -0.5))
    axes.set_title(title, parse_math=False)
    axes.set_xlabel(f"{measure}, with its 95% interval")
    return figure
