"""Reviews the game on a board in the background, so that the board can show it as it grows."""

import threading
import time
from collections.abc import Callable, Sequence

from mcsim.arena.judging import Step, backwards
from mcsim.arena.ratings import has_expert, is_network
from mcsim.arena.review import Review
from mcsim.core.game import Agent
from mcsim.core.record import Record
from mcsim.core.slices import CalledOff, stopped_by

_SECONDS_BETWEEN_REPORTS = 0.2


class Reviewer:
    """`review` holds what has been found so far. `on_change` is called from another thread.

    A network in one of the `seats` does the judging, unless the game has an expert of its own.
    """

    def __init__(
        self,
        record: Record,
        seats: Sequence[Agent | None],
        on_change: Callable[[Exception | None], None],
    ) -> None:
        self.network = None if has_expert(record.start) else next(filter(is_network, seats), None)
        self.review, self.running = Review(record, ()), True
        self._on_change, self._stop = on_change, threading.Event()
        threading.Thread(target=self._work, daemon=True).start()

    def is_about(self, record: Record) -> bool:
        """Whether `record` is the game under review, whoever is said to have played it."""
        return record.start is self.review.record.start and record.moves == self.review.record.moves

    def stop(self) -> None:
        """Keep what has been found, and look no further."""
        self.running = False
        self._stop.set()

    def _work(self) -> None:
        steps: tuple[Step, ...] = ()
        trouble, reported = None, 0.0
        try:
            with stopped_by(self._stop):
                for step in backwards(self.review.record, agent=self.network):
                    steps = (step, *steps)
                    self.review = Review(self.review.record, steps)
                    if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                        self._on_change(None)
                        reported = time.monotonic()
        except CalledOff:
            pass
        except Exception as error:  # A learner's game may raise anything.
            trouble = error
        self.running = False
        self._on_change(trouble)
