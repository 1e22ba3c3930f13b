"""The installation check, and a widget that shows what a mask does."""

import platform
from importlib import metadata

import numpy as np
from numpy.typing import ArrayLike
from packaging.requirements import Requirement

from mcsim.language.messages import translated
from mcsim.ui.live import Frame, Live, slider
from mcsim.ui.scene import Scene
from mcsim.ui.tables import Markdown, message


def installation() -> Markdown:
    """Whether every package that the course needs is here and new enough."""
    faults = []
    for needed in map(Requirement, metadata.requires("mcsim") or []):
        if needed.marker and not needed.marker.evaluate({"extra": ""}):
            continue
        try:
            found = metadata.version(needed.name)
        except metadata.PackageNotFoundError:
            found = ""
        if not (found and needed.specifier.contains(found, prereleases=True)):
            wanted = f"{needed.name}{needed.specifier}"
            fault = f'`pip install "{wanted}"` (you have {found})'
            faults.append(
                translated(fault if found else f'`pip install "{wanted}"` (you have none)')
            )
    version = platform.python_version()
    verdict = f"**All is in place.** Python {version} has every package that the course needs."
    if faults:
        verdict = f"**Something is missing.** Run {', '.join(faults)}, then restart."
    return message("> " + verdict)


class MaskExplorer(Live):
    """A few dice rolls, with the mask that two sliders make of them."""

    def __init__(self, rolls: ArrayLike) -> None:
        super().__init__()
        self._rolls = np.asarray(rolls).ravel()
        if not 1 <= self._rolls.size <= 12:
            raise ValueError(f"pass 1 to 12 rolls, not {self._rolls.size}")
        self.least = slider("At least", range(1, 7), 3)
        self.most = slider("At most", range(1, 7), 5)
        self.show(self.least, self.most)

    def draw(self) -> Frame:
        least, most, rolls = self.least.value, self.most.value, self._rolls
        both = (rolls >= least) & (rolls <= most)
        masks = {f"rolls >= {least}": rolls >= least, f"rolls <= {most}": rolls <= most}
        caption = (
            f"((rolls >= {least}) & (rolls <= {most})).mean() is {both.sum()} / {both.size}"
            f" = {both.mean():.2f}"
        )
        scene = Scene(864, 200, caption)
        for row, (name, values) in enumerate({"rolls": rolls, **masks, "both, by &": both}.items()):
            y = 28 + 48 * row
            scene.text((112, y), name, 18, bold=row in (0, 3), anchor="end")
            for column, value in enumerate(values):
                x, lit = 154 + 61 * column, row > 0 and bool(value)
                scene.box(x - 28, y - 20, 56, 40, 6, fill="blue" if lit else "tile")
                colour = "paper" if lit else "soft" if row else "ink"
                scene.text((x, y), str(value), 16 if row else 22, colour, bold=lit or not row)
        return scene, caption
