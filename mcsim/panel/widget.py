"""The play panel: the widget that joins a host to the browser."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from mcsim.core.record import Record
from mcsim.language import documents
from mcsim.language.messages import looked_up
from mcsim.panel.companion import Companion
from mcsim.panel.host import Host, in_words
from mcsim.panel.report import report, still
from mcsim.panel.wording import in_language, said
from mcsim.ui.colours import stylesheet
from mcsim.ui.scene import Scene
from mcsim.ui.scripts import script
from mcsim.ui.still import display_with_still

WEB = Path(__file__).parent / "web"


class Panel(anywidget.AnyWidget):
    """A board with its controls. `state` and `record` give the game that is on it."""

    _esm = script(*sorted(WEB.glob("*.js")))
    _css = stylesheet(WEB / "panel.css")
    shown = traitlets.Dict().tag(sync=True)
    games = traitlets.List(traitlets.Unicode()).tag(sync=True)  # Long, and seldom changed.
    scroll_to = traitlets.Bool(False).tag(sync=True)  # Set it, and the page scrolls to the board.

    def __init__(self, host: Host) -> None:
        self._host = host
        self._esm = documents.javascript(self._esm, looked_up)
        super().__init__()
        # A game that cannot be shown at all fails here, in its cell.
        self.shown = in_language(report(host))
        host.on_change = self._show
        self.on_msg(self._receive)
        host.command("start")

    @property
    def state(self) -> Any:
        """The latest position."""
        with self._host.lock:
            return self._host.referee.now.state

    @property
    def record(self) -> Record:
        """The game so far."""
        with self._host.lock:
            return self._host.referee.record()

    @property
    def companion(self) -> Any:
        """In gomoku, the learner that is seated or was seated last, with its `weights`."""
        seated = [seat for seat in self._host.referee.seats if isinstance(seat, Companion)]
        latest = self._host.menu.companion
        return latest if latest in seated or not seated else seated[0]

    def close(self) -> None:
        # Python closes widgets as it exits, and drawing then may wait for ever on a new thread.
        self._host.on_change = lambda: None
        self._host.close()
        super().close()

    def _show(self) -> None:
        self.games = [*map(said, self._host.library.titles)] if self._host.library else []
        try:
            self.shown = in_language(report(self._host))
        except Exception as error:  # A learner's game may raise anything.
            notice = said(f"The position cannot be shown. {in_words(error)}")
            self.shown = {**self.shown, "notice": notice, "aboutFile": False, "canUndo": True}

    def _receive(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        """Do what the browser asks, and always answer, so that it knows that Python is there."""
        try:
            self._obey(message["name"], message, buffers)
        finally:
            self.send({})

    def _obey(self, name: str, message: dict[str, Any], buffers: list[Any]) -> None:
        if name == "save":
            self._save(message["ticket"], message.get("label"), message.get("side", 0))
        elif name == "leave":
            self._host.close()
        elif name in ("load", "import"):
            self._host.command(**message, data=b"".join(buffers))
        else:
            self._host.command(**message)
        if name == "reconnected":  # A change may have been lost on the way.
            self.send_state(["shown", "games"])

    def _save(self, ticket: float, label: str | None, side: int) -> None:
        try:
            file, content = self._host.saved(label, side)
        except Exception as error:  # A learner's game may raise anything.
            self.shown = {
                **self.shown,
                "notice": said(f"Not saved. {in_words(error)}"),
                "aboutFile": True,
            }
        else:
            self.send({"ticket": ticket, "file": file}, [content])

    def _ipython_display_(self) -> None:
        display_with_still(self, self._still)

    def _still(self) -> Scene:
        with self._host.lock:
            return still(self._host)
