"""Lets an agent think in the background, so that the board goes on answering.

An agent thinks outside the board's lock, on a position that cannot change. If it has been asked
something else meanwhile, its answer is dropped.
"""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from mcsim.core.game import Decision, Rng, decide, warm_up
from mcsim.core.slices import CalledOff, stopped_by
from mcsim.panel.referee import Question

PATIENCE = 1.2  # Seconds. Loading a search that is already compiled takes less.


@dataclass
class Thinker:
    """Works on one `question` at a time. It holds `lock` whenever it calls back."""

    lock: AbstractContextManager[Any]
    rng: Rng
    on_answer: Callable[[Question, Decision, float], None]  # The last is the seconds it took.
    on_failure: Callable[[Question, BaseException], None]
    on_change: Callable[[], None]
    question: Question | None = None
    is_preparing: bool = False  # Whether the agent is slow to get ready.
    _stop: threading.Event = field(default_factory=threading.Event)

    def ask(self, question: Question | None, pace: float) -> None:
        """Call off the last question and begin on this one. The answer waits for `pace` seconds."""
        self._stop.set()
        self.question, self.is_preparing, self._stop = question, False, threading.Event()
        if question is not None:
            work = (question, self.rng.spawn(1)[0], self._stop, time.monotonic() + pace)
            threading.Thread(target=self._think, args=work, daemon=True).start()

    def _think(self, question: Question, rng: Rng, stop: threading.Event, due: float) -> None:
        try:
            with stopped_by(stop):
                self._warm_up(question)
                began = time.monotonic()
                decision = decide(question.agent, question.turn.state, rng)
            seconds = time.monotonic() - began
            stop.wait(max(0, due - time.monotonic()))
            with self.lock:
                if not stop.is_set():
                    self.on_answer(question, decision, seconds)
        except CalledOff:
            pass
        except (Exception, SystemExit) as error:  # A learner's agent may do anything.
            with self.lock:
                if not stop.is_set():
                    self.on_failure(question, error)

    def _warm_up(self, question: Question) -> None:
        """Have the agent get ready, and if that takes long, have the board say why it waits."""

        def note(is_slow: bool) -> None:
            with self.lock:
                if self.question is question and is_slow != self.is_preparing:
                    self.is_preparing = is_slow
                    self.on_change()

        (timer := threading.Timer(PATIENCE, note, [True])).start()
        try:
            warm_up(question.agent, question.turn.state)
        finally:
            timer.cancel()
            timer.join()
            note(False)
