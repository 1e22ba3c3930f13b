"""`mcsim demo`: notebooks served by Voila as pages without code, with a kernel for each page."""

import json
import socket
import sys
from pathlib import Path

from mcsim.classroom.lab import PYTHON, notebook_folder
from mcsim.core.files import write_text
from mcsim.core.folders import cache_folder
from mcsim.language.catalogues import ENGLISH
from mcsim.language.notebooks import translate

CAN_FORK = sys.platform == "linux"  # Windows cannot, and on macOS it is not safe.
VISITORS = 40 if CAN_FORK else 20  # Either way, under 4 GB of memory.


def voila_command(
    port: int, classroom: bool, visitors: int = VISITORS, language: str = ENGLISH
) -> list[str]:
    """The command that serves the pages: to this computer alone, unless it is for a `classroom`."""
    with socket.socket() as probe:
        if sys.platform != "win32":  # As the server does, so that a restart finds the port free.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError as error:
            raise ValueError(f"cannot use port {port} ({error.strerror}); try --port") from None
    return [
        *(*PYTHON, "-m", "mcsim.classroom.demo", str(_pages_in(language))),
        f"--Voila.ip={'0.0.0.0' if classroom else '127.0.0.1'}",
        f"--port={port}",
        f"--Kernels.visitors={visitors}",
        f"--Demonstrations.language={language}",
    ]


def _pages_in(language: str) -> Path:
    """The folder of the demonstrations. Translated ones are made afresh each time."""
    originals, folder = notebook_folder() / "demos", cache_folder() / f"demos-{language}"
    if language == ENGLISH:
        return originals
    folder.mkdir(parents=True, exist_ok=True)
    for path in originals.glob("*.ipynb"):
        translate(notebook := json.loads(path.read_bytes()), language, "demos")
        write_text(folder / path.name, json.dumps(notebook))
    return folder


def addresses(port: int, classroom: bool) -> str:
    """Where the pages can be found, in words."""
    text = f"The demonstrations are at http://127.0.0.1:{port}/ (Ctrl-C stops them)."
    if classroom:
        text += (
            f"\nAnyone on your network can open http://{socket.gethostname()}:{port}/, or the same "
            "with this computer's IP address. There is no password."
        )
    return text
