"""Playing pairings: two entries meet in pairs of games, as in a match."""

import hashlib
import itertools
import json
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import NamedTuple

from mcsim.arena.entrant import Entrant
from mcsim.arena.entries import Entry
from mcsim.arena.games import play_in_pair
from mcsim.arena.pools import run_all
from mcsim.classroom.tournament.journal import Key
from mcsim.classroom.tournament.times import Timed, with_times
from mcsim.core.game import Opening

# An entry's process stays up for so many games. Starting it takes longer than a short game.
BATCH = 10
# On an executor's worker, it waits so long for its next game.
IDLE_SECONDS = 2.0

Pair = tuple[Entry, Entry]
"""The first has the first seat in the even games."""


class Terms(NamedTuple):
    """What holds for every game: how it begins, the seed, and the time for a move."""

    opening: Opening
    seed: int
    seconds: float
    run: str = ""  # Tells this run's processes from those of another on the same workers.


class Batch(NamedTuple):
    """Some of the games of one pairing."""

    terms: Terms
    entries: Pair
    pairing: str
    numbers: list[int]


def fingerprint(pair: Pair) -> str:
    """Changes when either entry does, so that saved games never stand for other code."""
    facts = [
        [entry.name, entry.source, bool(entry.problem)]
        + ([entry.digest] if entry.digest else [])
        + (["yardstick"] if entry.is_yardstick else [])
        for entry in pair
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def play(
    terms: Terms,
    pairs: dict[str, Pair],
    wanted: Iterable[Key],
    keep: Callable[[tuple[Key, Timed]], None],
    executor: Executor | None = None,
    workers: int = 1,
) -> None:
    """Play the `wanted` games of `pairs`, which go by fingerprint, and hand each to `keep`."""
    # An executor returns a task's games together, so there each game is a task.
    work, size = (_play_batch, BATCH) if executor is None else (_play_on_worker, 1)
    batches = (
        Batch(terms, pairs[pairing], pairing, [number for _, number in keys])
        for (pairing, _), keys in itertools.groupby(wanted, lambda key: (key[0], key[1] // size))
    )
    run_all(work, batches, keep, executor, workers)


def _games(batch: Batch, agents: tuple[Entrant, Entrant]) -> Iterator[tuple[Key, Timed]]:
    # Seeds go by names and not by places in the list, so a late entry changes no other pairing.
    names = [zlib.crc32(entry.name.encode()) for entry in batch.entries]
    for number in batch.numbers:
        for agent in agents:
            agent.thoughts.clear()
        pair, swapped = (*names, number // 2), number % 2 == 1
        played = play_in_pair(batch.terms.opening, agents, batch.terms.seed, pair, swapped)
        seated = agents[::-1] if swapped else agents
        yield (batch.pairing, number), with_times(played, [agent.thoughts for agent in seated])


def _play_batch(batch: Batch) -> Iterator[tuple[Key, Timed]]:
    first, second = (Entrant(entry, batch.terms.seconds) for entry in batch.entries)
    try:
        yield from _games(batch, (first, second))
    finally:
        first.dismiss()
        second.dismiss()


def _play_on_worker(batch: Batch) -> Iterator[tuple[Key, Timed]]:
    one, other = batch.entries
    with _BENCH.lend(one, batch.terms) as first, _BENCH.lend(other, batch.terms) as second:
        yield from _games(batch, (first, second))


class _Bench:
    """The entries' processes that wait on this worker between one game and the next."""

    def __init__(self) -> None:
        self._waiting: dict[threading.Timer, tuple[tuple[str, str], Entrant, int]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def lend(self, entry: Entry, terms: Terms) -> Iterator[Entrant]:
        """`entry` as an agent for one game, with the process that it last had if that is up."""
        who, entrant, games = (terms.run, entry.name), Entrant(entry, terms.seconds), 0
        with self._lock:
            if timers := [timer for timer, each in self._waiting.items() if each[0] == who]:
                _, entrant, games = self._waiting.pop(timers[0])
                timers[0].cancel()
        try:
            yield entrant
        except BaseException:
            entrant.dismiss()
            raise
        if games + 1 == BATCH:
            entrant.dismiss()
            return
        timer = threading.Timer(IDLE_SECONDS, lambda: self._send_home(timer))
        timer.daemon = False  # So a worker that is closing waits for the entry's files to go.
        with self._lock:
            self._waiting[timer] = who, entrant, games + 1
        timer.start()

    def _send_home(self, timer: threading.Timer) -> None:
        with self._lock:
            waiting = self._waiting.pop(timer, None)
        if waiting:
            waiting[1].dismiss()


_BENCH = _Bench()
