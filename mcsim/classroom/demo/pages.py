"""What the server answers: a demonstration, the menu, or a refusal."""

import asyncio
import html
import os
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from jupyter_server.services.kernels.handlers import KernelHandler
from nbconvert.filters import markdown2html
from tornado import web
from voila.handler import VoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from mcsim.language.messages import translated

MENU = "/voila/render/menu.ipynb"
WEB = Path(__file__).parent / "web"

_TEXT_PAGE = Template((WEB / "text.html").read_text(encoding="utf-8"))
_VISIT_SCRIPT = (WEB / "visit.js").read_text(encoding="utf-8")
# Pages are made a few at a time. If a whole class's were made together, all would come last.
_making = asyncio.Semaphore(os.cpu_count() or 1)
_RETRY_SECONDS = 20
_FULL = [
    "# Every place is taken",
    "Sorry: this computer is already running as many demonstrations as it has room for. A place "
    "comes free whenever someone closes a page, so close any others that you have open, or share a "
    f"neighbour's. This page tries again every {_RETRY_SECONDS} seconds.",
    f"[All demonstrations]({MENU})",
]


class Page(VoilaHandler):
    """A notebook as a page. One without code, such as the menu, needs no kernel."""

    visit: Any = None

    @web.authenticated
    async def get(self, name: str) -> None:
        folder = Path(self.contents_manager.root_dir)
        if name not in {path.name for path in folder.glob("*.ipynb")}:
            raise web.HTTPError(404)
        notebook = nbformat.read(folder / name, as_version=4)
        if all(cell.cell_type == "markdown" for cell in notebook.cells):
            text = "\n\n".join(cell.source for cell in notebook.cells)
            self._write_text(notebook.metadata.get("title", name), text)
        elif visit := self.kernel_manager.admit():
            self.visit = visit
            await self._run(name)
        else:
            self.set_status(503)
            self.set_header("Refresh", _RETRY_SECONDS)
            self._write_text(
                translated("Every place is taken"), "\n\n".join(map(translated, _FULL))
            )

    def on_connection_close(self) -> None:
        if self.visit:
            self.visit.left = True

    async def _run(self, name: str) -> None:
        visit, made = self.visit, False
        script = f'<script data-kernel="{visit.kernel_id}">{_VISIT_SCRIPT}</script>'
        try:
            async with _making:
                if visit.left:
                    return
                async for piece in self.get_generator(path=name):
                    self.write(piece.replace("</head>", script + "</head>"))
                    self.flush()
            made = True
        finally:
            visit.loading = False
            visit.hear()
            if visit.left or not made:
                await self.kernel_manager.end(visit.kernel_id)

    def _write_text(self, title: str, markdown: str) -> None:
        body, language = markdown2html(markdown), self.settings["language"]
        self.write(_TEXT_PAGE.substitute(title=html.escape(title), body=body, language=language))


class Goodbye(web.RequestHandler):
    """A page says that it is being left. Only that page knows its kernel's id."""

    async def post(self, kernel_id: str) -> None:
        await self.settings["kernel_manager"].end(kernel_id)
        self.set_status(204)


class Status(KernelHandler):
    """A page that has lost its line asks after its kernel. Only "dead" stops it trying again."""

    async def get(self, kernel_id: str) -> None:
        if kernel_id in self.settings["kernel_manager"].visits:
            await super().get(kernel_id)  # type: ignore[misc]
        else:
            self.write({"id": kernel_id, "name": "python3", "execution_state": "dead"})


class Socket(VoilaKernelWebsocketHandler):
    """A page's line to its kernel. While it answers pings, the visitor is still there."""

    visit: Any = None

    async def get(self, kernel_id: str) -> None:
        if kernel_id in self.kernel_manager.visits:
            await super().get(kernel_id)
        else:
            self.set_status(410)  # Gone.

    async def open(self, kernel_id: str) -> None:
        self.visit = self.kernel_manager.visits.get(kernel_id)
        if self.visit is None:  # It ended while the line was being opened.
            self.close()
            return
        self.visit.sockets.add(self)
        await super().open(kernel_id)

    def on_pong(self, data: bytes) -> None:
        self.visit.hear()

    def on_close(self) -> None:
        if self.visit:
            self.visit.sockets.discard(self)
            super().on_close()
