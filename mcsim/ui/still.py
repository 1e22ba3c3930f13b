"""A widget's still picture, which takes its place in a saved notebook once the kernel has gone."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.display import display

from mcsim.core.pictures import with_alt_text

_ONE_OR_THE_OTHER = (Path(__file__).parent / "web" / "still.css").read_text(encoding="utf-8")


def display_with_still(widget: Any, draw: Callable[[], Any]) -> None:
    """Show `widget`, and after it the picture that `draw` returns. Only one is visible at a time.

    They cannot share an output: JupyterLab would always choose the widget, even a dead one.
    """
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({"application/vnd.jupyter.widget-view+json": view}, raw=True)
    if "VOILA_REQUEST_URL" in os.environ:
        return  # A demonstration is never saved, and its visitor is waiting.
    if "google.colab" in sys.modules:
        return  # Colab has no way to hide one of the two, and would show the board twice.
    picture = draw()
    data, details = with_alt_text(picture)
    style = f"<style>{_ONE_OR_THE_OTHER}</style>"
    data["text/html"] = f'<div class="mcsim-still">{style}{data["text/html"]}</div>'
    display({**data, "text/plain": repr(picture)}, metadata=details, raw=True)
