"""Matplotlib figures in the course's style, as finished images.

Nothing here touches pyplot, whose shared state is not safe while a widget draws from a thread.
"""

import functools
import io
import logging
import threading
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, ParamSpec

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter

from mcsim.core.pictures import Bundle, img_tag, with_alt_text
from mcsim.ui.colours import COLOUR

P = ParamSpec("P")

SHARPNESS = 1.5  # Image pixels for each pixel of the page.
DPI = 96

_STYLE: Any = {
    "font.family": "DejaVu Sans",
    "font.size": 12,
    "figure.facecolor": "white",
    "figure.titlesize": 14,
    "figure.titleweight": "bold",
    "axes.facecolor": "white",
    "axes.titlesize": 13,
    "axes.titleweight": "bold",
    "axes.titlepad": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": COLOUR["soft"],
    "axes.axisbelow": True,
    "axes.labelcolor": COLOUR["ink"],
    "text.color": COLOUR["ink"],
    "xtick.color": COLOUR["ink"],
    "ytick.color": COLOUR["ink"],
    "grid.color": COLOUR["tile"],
    "legend.frameon": False,
    "lines.linewidth": 2,
    "svg.fonttype": "none",  # Text stays text, for the browser to draw.
}
# Matplotlib brings the first. The others have Chinese, and come with Linux, Windows and macOS.
_FONTS = ("DejaVu Sans", "Noto Sans CJK SC", "WenQuanYi Zen Hei", "Microsoft YaHei", "Heiti TC")
# Some of those have only one weight, and Matplotlib would remark on that in the notebook.
logging.getLogger(font_manager.__name__).addFilter(lambda note: "font weight" not in str(note.msg))

narrow = ContextVar("narrow", default=False)
"""Set while a widget draws for a phone, where panels go above one another."""

_drawing = threading.RLock()


def font_for(words: str) -> str | None:
    """A font on this computer that can draw all of `words`, if there is one."""
    return next((font for font in _FONTS if set(map(ord, words)) <= _letters(font)), None)


@functools.cache
def _letters(font: str) -> frozenset[int]:
    if font not in font_manager.get_font_names():
        return frozenset()
    return frozenset(font_manager.get_font(font_manager.findfont(font)).get_charmap())


@dataclass(frozen=True, repr=False)
class Image:
    """A picture that shows in a notebook, with the words that stand in for it."""

    png: bytes
    width: int
    description: str
    svg: bytes = b""  # Only if the picture has letters for which this computer has no font.

    def markup(self) -> str:
        """The picture as HTML."""
        if self.svg:
            return img_tag(self.svg, self.width, self.description, "svg+xml")
        return img_tag(self.png, self.width, self.description)

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        formats, details = with_alt_text(self)
        return formats | {"text/html": self.markup()}, details

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        return self.png, {"width": self.width, "alt": self.description}

    def __repr__(self) -> str:
        return f"<Figure: {self.description}>"


def chart(draw: Callable[P, Figure]) -> Callable[P, Image]:
    """Turn a function that builds a figure into one that returns it as an image, in our style."""

    @functools.wraps(draw)
    def styled(*args: P.args, **kwargs: P.kwargs) -> Image:
        with _drawing, matplotlib.rc_context(_STYLE):
            figure = draw(*args, **kwargs)
            png, svg = _saved(figure)
        titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes)]
        words = "; ".join(" ".join(title.split()) for title in titles if title)
        return Image(png, round(figure.get_figwidth() * DPI), str(figure.get_label()) or words, svg)

    return styled


def _saved(figure: Figure) -> tuple[bytes, bytes]:
    """The figure as PNG, and as SVG too if no font here has some letter. The reader's may."""
    png, svg = io.BytesIO(), io.BytesIO()
    is_complete = True
    for text in figure.findobj(Text):
        needed = {font_for(letter) for letter in text.get_text() if letter != "\n"}
        text.set_fontfamily([*text.get_fontfamily(), *(font for font in _FONTS if font in needed)])
        is_complete = is_complete and None not in needed
    save_png = functools.partial(
        figure.savefig, png, format="png", dpi=DPI * SHARPNESS, metadata={"Software": None}
    )
    if is_complete:
        save_png()
    else:
        with warnings.catch_warnings(action="ignore"):  # There is one for each missing letter.
            save_png()
            for text in figure.findobj(Text):
                text.set_fontfamily("sans-serif")
            figure.savefig(svg, format="svg")
    return png.getvalue(), svg.getvalue()


def new_figure(columns: int = 1, height: float = 4.0, **layout: Any) -> tuple[Figure, Any]:
    """A figure as wide as a notebook's page, and its axes."""
    if narrow.get():
        figure = Figure(figsize=(4.6, height * columns), layout="constrained")
        return figure, figure.subplots(columns, 1, **layout)
    figure = Figure(figsize=(9, height), layout="constrained")
    return figure, figure.subplots(1, columns, **layout)


def plain_numbers(axis: Any) -> None:
    """Label a logarithmic axis with 1,000 and 0.01 instead of powers of ten."""
    axis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:,.8f}".rstrip("0").rstrip(".")))
    axis.set_minor_formatter(FuncFormatter(lambda x, _: ""))
