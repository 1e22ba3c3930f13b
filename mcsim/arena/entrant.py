"""An entry as an agent, with a clock on every move.

An entry runs in a process of its own so that its mistakes cost only its own games. That is no
sandbox: it can do whatever the person who runs the tournament can.
"""

import base64
import json
import os
import reprlib
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
import psutil

from mcsim.arena.child import Child
from mcsim.arena.entries import Entry
from mcsim.arena.games import refusal
from mcsim.core.game import Game, Rng
from mcsim.core.record import Forfeit

GRACE_SECONDS = 0.25  # Added to a move's time, for the pipes and for a busy machine.
YARDSTICK_GRACE_SECONDS = 60.0  # A busy machine must not hand out wins that count for marks.
START_SECONDS = 10.0  # For running the file's own top level.
LOADING_SECONDS = 120.0  # For all the importing and compiling in one process.

NO_AGENT = "defines no agent(state, rng)"


class Thought(NamedTuple):
    """How long an entry took over a move or its set-up: by the clock, and on a processor."""

    is_setup: bool
    seconds: float
    cpu_seconds: float


class Entrant:
    """An entry as an agent. Whatever goes wrong in it is a Forfeit. It notes its `thoughts`."""

    def __init__(self, entry: Entry, seconds: float) -> None:
        self.label, self._entry, self._seconds = entry.name, entry, seconds
        self.thoughts: list[Thought] = []
        self._child: Child | None = None
        self._process: psutil.Process | None = None
        self._to_undo = ExitStack()
        self._loading, self._allowance, self._arranges = True, LOADING_SECONDS, False
        self._thinking = self._thinking_cpu = self._cpu = 0.0

    def __call__(self, state: Game, rng: Rng) -> int:
        move = self._think("move", (state,), rng)
        if why := refusal(state, move):
            raise Forfeit(f"chose the illegal move {move}: {why.partition(';')[0]}")
        return move

    def choose_setup(self, state: Any, player: int, rng: Rng) -> list[int] | None:
        """What the entry's own `choose_setup` gives, checked; None if it has none."""
        if self._entry.problem:
            return None  # It forfeits at its first move.
        self.load()
        setup = self._think("set-up", (state, player), rng) if self._arranges else None
        if setup is not None:
            try:
                state.with_setup(player, setup)
            except ValueError as why:
                raise Forfeit(f"chose the set-up {reprlib.repr(setup)}, but {why}") from None
        return setup

    def load(self) -> Child:
        """The entry's process, started afresh if it has none."""
        entry = self._entry
        if entry.problem:
            raise Forfeit(entry.problem)
        if self._child is None:
            path = self._copy() if entry.files else Path(entry.path)
            # A worker on another machine may not have the folder of an entry that is one file.
            folder = path.parent if path.parent.is_dir() else None
            command = [sys.executable, "-P", "-B", "-m", "mcsim.arena.entry_process"]
            self._child = Child(command, folder, self._environment())
            self._to_undo.callback(self._child.end)
            self._loading, self._allowance = True, LOADING_SECONDS
            # A game of one's own may come from any folder that we import from.
            folders = [os.path.abspath(each) for each in sys.path]
            request = str(path), entry.source, folders, bool(entry.files)
            late = f"was still running after {START_SECONDS:g} s"
            try:
                ready = self._ask(self._child, request, START_SECONDS, late)
                if "pid" not in ready:
                    raise Forfeit(NO_AGENT)
            except Forfeit as why:
                self.dismiss()
                raise Forfeit(f"failed to import: {why}") from None
            self._arranges = ready["arranges"]
            with suppress(psutil.Error):  # On Windows the process that we start may be a launcher.
                self._process = psutil.Process(ready["pid"])
        return self._child

    def dismiss(self) -> None:
        """End the entry's process, and delete its copy of the entry's files."""
        self._child = self._process = None
        self._to_undo.close()

    def _copy(self) -> Path:
        """The entry's main file, in a new folder that holds its files and no one else's."""
        scratch = tempfile.TemporaryDirectory(prefix="mcsim-entry-", ignore_cleanup_errors=True)
        folder = Path(self._to_undo.enter_context(scratch))
        for name, data in (self._entry.files or {}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder / self._entry.main

    def _think(self, about: str, arguments: tuple[Any, ...], rng: Rng) -> Any:
        child, request = self.load(), (about, arguments, int(rng.integers(2**63)))
        grace = YARDSTICK_GRACE_SECONDS if self._entry.is_yardstick else GRACE_SECONDS
        late = f"took more than {self._seconds:g} s over a {about}"
        try:
            return self._ask(child, request, self._seconds + grace, late).get("answer")
        finally:
            self.thoughts.append(Thought(about == "set-up", self._thinking, self._thinking_cpu))

    def _ask(self, child: Child, request: Any, seconds: float, late: str) -> dict[str, Any]:
        longest = seconds + LOADING_SECONDS + START_SECONDS
        line = base64.b64encode(cloudpickle.dumps((longest, request))).decode()
        self._thinking = self._thinking_cpu = 0.0
        self._cpu_since_last_asked()
        child.say(line)
        try:
            reply = self._await(child, seconds)
        except (TimeoutError, EOFError, ValueError) as error:
            self.dismiss()
            if isinstance(error, TimeoutError):
                slow = f"spent more than {LOADING_SECONDS:g} s importing and compiling"
                raise Forfeit(slow if self._loading else late) from None
            garbled = "wrote into the tournament's own pipe"
            raise Forfeit(str(error) if isinstance(error, EOFError) else garbled) from None
        if "failed" in reply:
            raise Forfeit(reply["failed"])
        return reply

    def _await(self, child: Child, seconds: float) -> dict[str, Any]:
        """The reply. The clock stands still while the process says that it is loading."""
        while True:
            began = time.perf_counter()
            left = self._allowance if self._loading else seconds - self._thinking
            try:
                reply = json.loads(child.hear(time.monotonic() + left))
            finally:
                passed, cpu = time.perf_counter() - began, self._cpu_since_last_asked()
                if self._loading:
                    self._allowance -= passed
                else:
                    self._thinking += passed
                    self._thinking_cpu += cpu
            if not isinstance(reply, dict):
                raise ValueError(reply)
            if "loading" not in reply:
                return reply
            self._loading = bool(reply["loading"])

    def _cpu_since_last_asked(self) -> float:
        """Processor time by the system's account, which a stuck entry need not be asked for."""
        before = self._cpu
        with suppress(psutil.Error):
            used = self._process.cpu_times() if self._process else None
            self._cpu = used.user + used.system if used else before
        return self._cpu - before

    def _environment(self) -> dict[str, str]:
        # The process runs in another folder, and must find this very mcsim from there.
        root = Path(__file__).resolve().parents[2]
        paths = [] if root.name == "site-packages" else [str(root)]
        paths += map(os.path.abspath, filter(None, os.getenv("PYTHONPATH", "").split(os.pathsep)))
        return {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(paths),
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "agg",
            "OMP_NUM_THREADS": "1",
            "MCSIM_SECONDS": str(self._seconds),
        }
