"""The frame that every lesson widget shares: controls above a picture that follows them."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from mcsim.language import documents
from mcsim.language.messages import looked_up, translated
from mcsim.ui.charts import Image, narrow
from mcsim.ui.colours import stylesheet
from mcsim.ui.scene import Scene
from mcsim.ui.scripts import script
from mcsim.ui.still import display_with_still

WEB = Path(__file__).parent / "web"

Frame = tuple[Image | Scene, str]
"""A picture and its caption."""


class Screen(anywidget.AnyWidget):
    """Shows a picture and a caption. While `playing`, the browser asks for frame after frame.

    The browser asks only once it has shown the last frame, so frames never pile up on a slow
    line, and an animation stops by itself when its cell is run again or its page is closed.
    """

    _esm = script(WEB / "screen.js")
    _css = stylesheet(WEB / "screen.css")
    frame = traitlets.Dict().tag(sync=True)
    playing = traitlets.Bool(False).tag(sync=True)
    narrow = traitlets.Bool(False).tag(sync=True)
    pause_ms = traitlets.Int(60).tag(sync=True)

    def __init__(self) -> None:
        self._esm = documents.javascript(self._esm, looked_up)
        super().__init__()


class Live(ipywidgets.VBox):
    """A lesson widget. A subclass keeps its own state, makes its controls, and defines `draw`."""

    def __init__(self) -> None:
        super().__init__()
        self.screen = Screen()
        self.screen.on_msg(self._receive)
        self.screen.observe(lambda _: self._act(lambda: None), "narrow")
        self._play = ipywidgets.Button(description="Play", icon="play", button_style="primary")
        self._play.on_click(lambda _: self.set_playing(not self.screen.playing))
        self._turn = threading.RLock()  # JupyterLab delivers clicks on a thread of their own.
        self._busy = False
        self._count = 0
        self.add_class("mcsim-live")

    def draw(self) -> Frame:
        """The picture and caption for the widget's present state."""
        raise NotImplementedError

    def advance(self) -> bool:
        """Move an animation on by one frame, and say whether there are more."""
        return False

    def clicked(self, x: float, y: float) -> None:
        """Answer a click at a point of the scene. Most widgets ignore it."""

    def show(self, *controls: ipywidgets.Widget) -> None:
        """Lay out `controls` above the picture, and redraw whenever the value of one changes."""
        for control in controls:
            _translate(control)
            if control.has_trait("value"):
                control.observe(lambda _: self._act(lambda: None), "value")
        row = ipywidgets.HBox(controls, layout={"flex_flow": "row wrap", "align_items": "center"})
        self.children = (row, self.screen)
        self._act(lambda: None)

    def button(self, label: str, action: Callable[[], object], icon: str = "") -> Any:
        """A button that stops any animation, calls `action` and redraws."""

        def clicked(_: object) -> None:
            self.set_playing(False)
            self._act(action)

        button = ipywidgets.Button(description=label, icon=icon)
        button.on_click(clicked)
        return button

    def play_button(self, pause_ms: int = 60) -> Any:
        """The button that plays and pauses, with `pause_ms` between frames."""
        self.screen.pause_ms = pause_ms
        return self._play

    def set_playing(self, playing: bool) -> None:
        """Start or stop the animation."""
        self.screen.playing = playing
        self._play.description = translated("Pause" if playing else "Play")
        self._play.icon = "pause" if playing else "play"

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if "click" not in message:
            self._act(self._next_frame)
        elif type(self).clicked is not Live.clicked:
            self._act(lambda: self.clicked(*message["click"]))

    def _next_frame(self) -> None:
        if self.screen.playing and not self.advance():
            self.set_playing(False)

    def _act(self, action: Callable[[], object]) -> None:
        with self._turn:
            if self._busy:  # An action has set a control; one redraw at its end is enough.
                return
            self._busy, usual = True, narrow.set(self.screen.narrow)
            try:
                action()
                self.picture, self.caption = self.draw()
            finally:
                self._busy = False
                narrow.reset(usual)
            self._count += 1
            markup, caption = self.picture.markup(), translated(self.caption)
            self.screen.frame = {"picture": markup, "caption": caption, "count": self._count}

    def _ipython_display_(self) -> None:
        display_with_still(self, lambda: self.picture)


def _translate(control: Any) -> None:
    """Put a control's label and the names of its options into the reader's language."""
    if control.has_trait("description"):
        control.description = translated(control.description)
    if control.has_trait("options"):
        pairs = [each if type(each) is tuple else (str(each), each) for each in control.options]
        if (shown := [(translated(name), value) for name, value in pairs]) != pairs:
            control.options, control.index = shown, control.index


def slider(label: str, options: Any, value: Any) -> Any:
    """A slider over `options`, which are values or (text, value) pairs."""
    return ipywidgets.SelectionSlider(
        description=label,
        options=options,
        value=value,
        style={"description_width": "initial"},
        layout={"width": "350px", "max_width": "96%", "margin": "2px 8px"},
    )


def counts(*values: int) -> list[tuple[str, int]]:
    """Slider options for large whole numbers."""
    return [(f"{value:,}", value) for value in values]
