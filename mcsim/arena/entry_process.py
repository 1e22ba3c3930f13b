"""The program in which one tournament entry runs.

Requests come as pickles, one to a line. Replies go back as JSON, so that nothing an entry makes is
ever unpickled by the tournament.
"""

import base64
import faulthandler
import json
import numbers
import os
import pickle
import queue
import random
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import IO, Any

import numpy as np

from mcsim.core import registry

_LOADERS = ("importlib._bootstrap", "numba.", "llvmlite.", "mcsim.core.jit")
_GLANCE_SECONDS = 0.02


def main() -> None:
    """Load the entry in the first request, and answer each request after that."""
    # The entry's own print and input must not reach the tournament's pipes.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: queue.Queue[bytes] = queue.Queue()
    lock = threading.Lock()

    def reply(**message: Any) -> None:
        with lock:
            outgoing.write(json.dumps(message).encode() + b"\n")
            outgoing.flush()

    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    threading.Thread(target=_report_loading, args=(reply,), daemon=True).start()
    abilities: dict[str, Any] = {}
    path, folders = "", list[str]()
    while True:
        longest, request = _unpickled(requests.get(), folders)
        # This timer needs no Python, so even a stuck entry ends if the tournament has been killed.
        faulthandler.dump_traceback_later(longest, exit=True, file=nowhere)
        try:
            if not path:
                path, _, folders, _ = request
                abilities = _load(*request)
                ready = {"pid": os.getpid(), "arranges": "set-up" in abilities}
                reply(**(ready if "move" in abilities else {}))
            else:
                about, arguments, seed = request
                _seed_the_rest(seed)
                answer = abilities[about](*arguments, np.random.default_rng(seed))
                reply(**(_move(answer) if about == "move" else _setup(answer)))
        except BaseException as error:
            reply(failed=_describe(error, path))
        faulthandler.cancel_dump_traceback_later()


def _listen(incoming: IO[bytes], requests: queue.Queue[bytes]) -> None:
    for line in incoming:
        requests.put(line)
    # The tournament has gone, and the entry may be in an endless loop.
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _report_loading(reply: Callable[..., None]) -> None:
    """Say when the entry begins and ends importing or compiling, which is not thinking time."""
    was_loading = True
    while True:
        frame, loading = sys._current_frames().get(threading.main_thread().ident or 0), False
        while frame is not None and not loading:
            loading = str(frame.f_globals.get("__name__")).startswith(_LOADERS)
            frame = frame.f_back
        if loading != was_loading:
            reply(loading=loading)
        was_loading = loading
        time.sleep(_GLANCE_SECONDS)


def _unpickled(line: bytes, folders: list[str]) -> Any:
    """A request. The class of its position may have to be imported from one of `folders`."""
    before = sys.path
    sys.path = [*before, *folders]
    try:
        return pickle.loads(base64.b64decode(line))
    finally:
        sys.path = before


def _load(path: str, source: str, folders: list[str], has_own_folder: bool) -> dict[str, Any]:
    """The entry's functions, by what they choose."""
    module = sys.modules["entry"] = ModuleType("entry")
    module.__file__, sys.argv = path, [path]
    if has_own_folder:
        sys.path.insert(0, os.path.dirname(path))
    else:  # Last, since a classmate's file may be random.py.
        sys.path += [os.path.dirname(path), *folders]
    _seed_the_rest(0)
    exec(compile(source, path, "exec"), vars(module))
    agent = getattr(module, "agent", None)
    if not callable(agent) or agent is registry.agent:  # As after `from mcsim import agent`.
        return {}
    setup = getattr(module, "choose_setup", None) or getattr(agent, "choose_setup", None)
    return {"move": agent} if setup is None else {"move": agent, "set-up": setup}


def _move(move: Any) -> dict[str, Any]:
    if _is_whole(move):
        return {"answer": int(move)}
    return {"failed": f"returned {reprlib.repr(move)}, which is not one of state.legal_moves()"}


def _setup(setup: Any) -> dict[str, Any]:
    if setup is None:
        return {"answer": None}
    is_list = isinstance(setup, list | tuple | range | np.ndarray) and len(setup) <= 1000
    if is_list and all(map(_is_whole, setup)):
        return {"answer": [int(number) for number in setup]}
    return {"failed": f"chose the set-up {reprlib.repr(setup)}, which is no list of whole numbers"}


def _is_whole(value: Any) -> bool:
    return isinstance(value, numbers.Integral) and not isinstance(value, bool)


def _seed_the_rest(seed: int) -> None:
    """Many a learner ignores `rng`, and the tournament should be repeatable all the same."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002


def _describe(error: BaseException, path: str) -> str:
    """The error, and the last line of the entry or of one of its helpers that led to it."""
    folder = os.path.dirname(path) + os.sep
    places = [(at.f_code.co_filename, line) for at, line in traceback.walk_tb(error.__traceback__)]
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, detail = [*places, (error.filename, error.lineno or 1)], error.msg
    # The folder may be a copy, whose name differs each time.
    detail = detail.replace(repr(folder)[1:-1], "").replace(folder, "")[:200]
    what = "exited" if isinstance(error, SystemExit) else f"raised {type(error).__name__}"
    if own := [(file, line) for file, line in places if file.startswith(folder)]:
        file, line = own[-1]
        what += f" on line {line}" + ("" if file == path else f" of {file.removeprefix(folder)}")
    return f"{what}: {detail}" if detail else what


if __name__ == "__main__":
    main()
