"""The program in which one entry runs.

Requests come as pickles, one to a line. Messages go back as JSON, so that nothing an entry makes is
ever unpickled outside its sandbox.
"""

import base64
import io
import json
import math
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
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np

from mcsim.arena import sandbox
from mcsim.core import registry

_LOADERS = ("importlib._bootstrap", "numba.", "llvmlite.", "mcsim.core.jit")
_GLANCE_SECONDS = 0.02
_PRINTED_AT_ONCE = 4000  # Letters, so that no line of JSON is too long to be heard.


class _Messages(io.TextIOBase):
    """The pipe back. Whatever is printed to it goes as a message too."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, threading.RLock()
        self._activity = ""  # "loading" or "thinking"; or "" between requests.

    def send(self, **message: Any) -> None:
        with self._lock:
            self._pipe.write(json.dumps({**message, "cpu": time.process_time()}).encode() + b"\n")
            self._pipe.flush()

    def write(self, text: str) -> int:
        for start in range(0, len(text), _PRINTED_AT_ONCE):
            self.send(printed=text[start : start + _PRINTED_AT_ONCE])
        return len(text)

    def begin(self, activity: str) -> None:
        with self._lock:
            self._activity = activity
            self.send(activity=activity)

    def finish(self, reply: dict[str, Any]) -> None:
        with self._lock:
            self._activity = ""
            self.send(reply=reply)

    def watch(self) -> None:
        """Say when the entry begins and ends importing or compiling, which is not thinking."""
        while True:
            with self._lock:
                if self._activity and self._activity != (activity := _activity()):
                    self.begin(activity)
            time.sleep(_GLANCE_SECONDS)


def main() -> None:
    """Load the entry in the first request, and answer each request after that."""
    # The entry's own print and input must not reach the pipes.
    incoming, messages = os.fdopen(os.dup(0), "rb"), _Messages(os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    threading.Thread(target=messages.watch, daemon=True).start()
    messages.send(pid=os.getpid())
    abilities: dict[str, Any] = {}
    path = ""
    while True:
        longest, request = pickle.loads(base64.b64decode(requests.get()))
        _end_after(longest)
        messages.begin("thinking")
        try:
            if not path:
                path = request["path"]
                if request.pop("may_print"):
                    sys.stdout = sys.stderr = messages
                abilities = _load(**request)
                reply = {"arranges": "set-up" in abilities} if abilities else {}
            else:
                about, arguments, seed = request
                _seed_the_rest(seed)
                answer = abilities[about](*arguments, np.random.default_rng(seed))
                reply = _move(answer) if about == "move" else _setup(answer)
        except BaseException as error:
            messages.finish({"failed": _describe(error, path)})
        else:
            messages.finish(reply)
        _end_after(math.inf)


def _listen(incoming: IO[bytes], requests: queue.Queue[bytes]) -> None:
    for line in incoming:
        requests.put(line)
    # The program that started this one has gone, and the entry may be in an endless loop.
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _end_after(cpu_seconds: float) -> None:
    """Set a timer that needs no Python, so even a stuck entry ends if its starter was killed."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds if cpu_seconds < 1e6 else 0)


def _activity() -> str:
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    while frame is not None:
        if str(frame.f_globals.get("__name__")).startswith(_LOADERS):
            return "loading"
        frame = frame.f_back
    return "thinking"


def _load(
    home: str | None, path: str, source: str, hidden: Sequence[str], game: tuple[bytes, list[str]]
) -> dict[str, Any]:
    """The entry's functions, by what they choose. Only a shipped agent has no `home` to stay in."""
    folder = os.path.dirname(path)
    rules = _import_game(*game, own=os.listdir(folder))
    if home is not None:
        sandbox.enter(Path(home), rules, hidden)
        sys.addaudithook(_refuse_fork)
        os.chdir(folder)
        sys.path.insert(0, folder)
    module = sys.modules["entry"] = ModuleType("entry")
    module.__file__, sys.argv = path, [path]
    _seed_the_rest(0)
    exec(compile(source, path, "exec"), vars(module))
    agent = getattr(module, "agent", None)
    if not callable(agent) or agent is registry.agent:  # As after `from mcsim import agent`.
        return {}
    setup = getattr(module, "choose_setup", None) or getattr(agent, "choose_setup", None)
    return {"move": agent} if setup is None else {"move": agent, "set-up": setup}


def _import_game(position: bytes, folders: list[str], own: list[str]) -> list[str]:
    """Import what a pickled `position` needs from `folders`, and return those modules' files."""
    path, before = sys.path, set(sys.modules)
    sys.path = [*path, *folders]
    game = type(pickle.loads(position)).__module__
    sys.path = path
    added = {name: sys.modules[name] for name in sys.modules.keys() - before}
    for name in added:
        if name != game and f"{name}.py" in own:  # The entry has another helper of the same name.
            del sys.modules[name]
    return [file for module in added.values() if (file := getattr(module, "__file__", None))]


def _refuse_fork(event: str, _: object) -> None:
    if event == "os.fork":
        raise PermissionError("an entry has one process, so that all its time is counted")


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
