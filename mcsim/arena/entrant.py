"""An entry as an agent. It runs in a process and a sandbox of its own, with a clock on every move.

The clock counts processor time, so neither a busy machine nor a suspend makes an entry late.
"""

import base64
import json
import math
import os
import reprlib
import sys
import tempfile
import time
from collections.abc import Sequence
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

GRACE_SECONDS = 0.25  # Added to a move's time, for an entry that looks at its clock seldom.
YARDSTICK_GRACE_SECONDS = 60.0  # A slow machine must not hand out wins that count for marks.
START_SECONDS = 10.0  # For running the file's own top level.
LOADING_SECONDS = 120.0  # For all the importing and compiling in one process.
# An entry that sleeps uses no processor time. So the wall clock also has a limit: this many
# seconds, plus so many times the processor time allowed.
PATIENCE_SECONDS, PATIENCE_FACTOR = 30.0, 10

NO_AGENT = "defines no agent(state, rng)"

_GLANCE_SECONDS = 0.1
_LONGEST_GLANCE = 1.0  # If one seems to take longer, the machine was suspended and nothing ran.


class Thought(NamedTuple):
    """How long an entry took over a move or its set-up: by the clock, and on a processor."""

    is_setup: bool
    seconds: float
    cpu_seconds: float


class _Clock:
    """The time spent on one activity: by the wall clock, and on a processor."""

    def __init__(self, allowed: float = math.inf) -> None:
        self.allowed, self.wall, self.cpu = allowed, 0.0, 0.0
        self.patience = PATIENCE_SECONDS + PATIENCE_FACTOR * allowed


class Entrant:
    """An entry as an agent. Whatever goes wrong in it is a Forfeit. It notes its `thoughts`.

    It has `seconds` for a move, and cannot read what is `hidden`. Without `seconds` it plays
    outside a contest: it has no limits of time, and what it prints is shown.
    """

    def __init__(self, entry: Entry, seconds: float = math.inf, hidden: Sequence[str] = ()) -> None:
        self.label, self._entry, self._seconds, self._hidden = entry.name, entry, seconds, hidden
        self.thoughts: list[Thought] = []
        self.games = 0  # For whoever gives it a fresh process now and then.
        self._child: Child | None = None
        self._process: psutil.Process | None = None
        self._to_undo = ExitStack()
        self._game: type | None = None
        self._arranges = False
        self._clocks = {"loading": _Clock(), "thinking": _Clock()}

    def __call__(self, state: Game, rng: Rng) -> int:
        move = self._think("move", (state,), rng)
        if why := refusal(state, move):
            raise Forfeit(f"chose the illegal move {move}: {why.partition(';')[0]}")
        return move

    def choose_setup(self, state: Any, player: int, rng: Rng) -> list[int] | None:
        """What the entry's own `choose_setup` gives, checked; None if it has none."""
        if self._entry.problem:
            return None  # It forfeits at its first move.
        self.load(state)
        setup = self._think("set-up", (state, player), rng) if self._arranges else None
        if setup is not None:
            try:
                state.with_setup(player, setup)
            except ValueError as why:
                raise Forfeit(f"chose the set-up {reprlib.repr(setup)}, but {why}") from None
        return setup

    def load(self, state: Game) -> Child:
        """The entry's process for the game of `state`, started afresh if it has none."""
        entry, is_timed = self._entry, self._seconds < math.inf
        if entry.problem:
            raise Forfeit(entry.problem)
        if self._child is not None and type(state) is self._game:
            return self._child
        self.dismiss()
        home = self._copy()
        command = [sys.executable, "-P", "-B", "-m", "mcsim.arena.entry_process"]
        child = self._child = Child(command, environment=self._environment())
        self._to_undo.callback(child.end)
        self._game = type(state)
        self._clocks["loading"] = _Clock(LOADING_SECONDS if is_timed else math.inf)
        request = {
            "home": home if entry.files else None,
            "path": os.path.join(home, entry.main or "agent.py"),
            "source": entry.source,
            "hidden": self._hidden,
            # A game of one's own may come from any folder that we import from.
            "game": (cloudpickle.dumps(state), [os.path.abspath(each) for each in sys.path]),
            "may_print": not is_timed,
        }
        late = f"was still running after {START_SECONDS:g} s"
        try:
            ready = self._ask(child, request, START_SECONDS if is_timed else math.inf, late)
            if "arranges" not in ready:
                raise Forfeit(NO_AGENT)
        except Forfeit as why:
            self.dismiss()
            raise Forfeit(f"failed to import: {why}") from None
        self._arranges = ready["arranges"]
        return child

    def dismiss(self) -> None:
        """End the entry's process, and delete its copy of the entry's files."""
        self._child = self._process = None
        self._to_undo.close()

    def _copy(self) -> str:
        """A new folder that holds the entry's files and no one else's."""
        scratch = tempfile.TemporaryDirectory(prefix="mcsim-entry-", ignore_cleanup_errors=True)
        folder = Path(self._to_undo.enter_context(scratch))
        for name, data in self._entry.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return str(folder)

    def _think(self, about: str, arguments: tuple[Any, ...], rng: Rng) -> Any:
        child, request = self.load(arguments[0]), (about, arguments, int(rng.integers(2**63)))
        grace = YARDSTICK_GRACE_SECONDS if self._entry.is_yardstick else GRACE_SECONDS
        late = f"took more than {self._seconds:g} s over a {about}"
        try:
            return self._ask(child, request, self._seconds + grace, late).get("answer")
        finally:
            clock = self._clocks["thinking"]
            self.thoughts.append(Thought(about == "set-up", clock.wall, clock.cpu))

    def _ask(self, child: Child, request: Any, seconds: float, late: str) -> dict[str, Any]:
        self._clocks["thinking"] = _Clock(seconds)
        longest = seconds + LOADING_SECONDS + START_SECONDS
        child.say(base64.b64encode(cloudpickle.dumps((longest, request))).decode())
        try:
            reply = self._await(child, late)
        except BaseException as error:  # After Interrupt too, since the answer is still to come.
            self.dismiss()
            if isinstance(error, EOFError):
                raise Forfeit(str(error)) from None
            if isinstance(error, ValueError | KeyError | TypeError):
                raise Forfeit("wrote into the tournament's own pipe") from None
            raise
        if "failed" in reply:
            raise Forfeit(reply["failed"])
        return reply

    def _await(self, child: Child, late: str) -> dict[str, Any]:
        """The reply. On the way, messages give the activity and the processor time so far."""
        activity, counted = "thinking" if self._process else "loading", None
        while True:
            clock, began = self._clocks[activity], time.monotonic()
            # An entry that is stuck sends no message, so the system is asked as well.
            used, message = self._cpu_seconds(), {}
            with suppress(TimeoutError):
                message = json.loads(child.hear(began + _GLANCE_SECONDS))
                used = message["cpu"]
            clock.wall += min(time.monotonic() - began, _LONGEST_GLANCE)
            if counted is not None and used > counted:
                clock.cpu, counted = clock.cpu + used - counted, used
            elif counted is None and message:  # The time between requests is not counted.
                counted = used
            if clock.cpu > clock.allowed:
                slow = f"spent more than {LOADING_SECONDS:g} s importing and compiling"
                raise Forfeit(slow if activity == "loading" else late)
            if clock.wall > clock.patience:
                raise Forfeit(f"gave no answer in {clock.patience:.0f} s, and was mostly idle")
            if "pid" in message:  # On Windows the process that we start may be a launcher.
                with suppress(psutil.Error):
                    self._process = psutil.Process(message["pid"])
            elif "printed" in message:
                print(message["printed"], end="")
            elif "reply" in message:
                return message["reply"]
            activity = message.get("activity", activity)

    def _cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            if self._process is not None:
                used = self._process.cpu_times()
                return used.user + used.system
        return 0.0

    def _environment(self) -> dict[str, str]:
        # The process runs in another folder, and must find this very mcsim from there.
        root = Path(__file__).resolve().parents[2]
        paths = [] if root.name == "site-packages" else [str(root)]
        paths += map(os.path.abspath, filter(None, os.getenv("PYTHONPATH", "").split(os.pathsep)))
        # Threads that spin while they wait would use up the entry's processor time.
        threads = (f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"))
        return {
            **os.environ,
            **dict.fromkeys(threads, "1"),
            **({"MCSIM_SECONDS": str(self._seconds)} if self._seconds < math.inf else {}),
            "PYTHONPATH": os.pathsep.join(paths),
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "agg",
        }
