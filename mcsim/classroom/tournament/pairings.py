"""Playing pairings: two entries meet in pairs of games, as in a match."""

import hashlib
import itertools
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import NamedTuple

from mcsim.arena import bench
from mcsim.arena.entrant import Entrant
from mcsim.arena.entries import Entry
from mcsim.arena.games import play_in_pair
from mcsim.arena.pools import run_all
from mcsim.classroom.tournament.journal import Key
from mcsim.classroom.tournament.times import Timed, with_times
from mcsim.core.game import Opening

# An entry's process stays up for so many games. Starting it takes longer than a short game.
BATCH = 10

Pair = tuple[Entry, Entry]
"""The first has the first seat in the even games."""


class Terms(NamedTuple):
    """What holds for every game: how it begins, the seed, and the time for a move."""

    opening: Opening
    seed: int
    seconds: float
    run: str = ""  # Tells this run's processes from those of another on the same workers.
    random_moves: int = 0
    hidden: tuple[str, ...] = ()  # The hand-ins and the results.

    def entrant(self, entry: Entry) -> Entrant:
        """`entry` as an agent on these terms."""
        return Entrant(entry, self.seconds, self.hidden)


class Batch(NamedTuple):
    """Some of the games of one pairing."""

    terms: Terms
    entries: Pair
    pairing: str
    numbers: list[int]


def fingerprint(pair: Pair) -> str:
    """Changes when either entry or a file that it uses does, so no saved game is out of date."""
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
    terms = batch.terms
    # Seeds go by names and not by places in the list, so a late entry changes no other pairing.
    names = [zlib.crc32(entry.name.encode()) for entry in batch.entries]
    for number in batch.numbers:
        for agent in agents:
            agent.thoughts.clear()
        pair, swapped = (*names, number // 2), number % 2 == 1
        played = play_in_pair(terms.opening, agents, terms.seed, pair, swapped, terms.random_moves)
        seated = agents[::-1] if swapped else agents
        yield (batch.pairing, number), with_times(played, [agent.thoughts for agent in seated])


def _play_batch(batch: Batch) -> Iterator[tuple[Key, Timed]]:
    first, second = map(batch.terms.entrant, batch.entries)
    try:
        yield from _games(batch, (first, second))
    finally:
        first.dismiss()
        second.dismiss()


def _play_on_worker(batch: Batch) -> Iterator[tuple[Key, Timed]]:
    one, other = batch.entries
    with _from_bench(one, batch.terms) as first, _from_bench(other, batch.terms) as second:
        yield from _games(batch, (first, second))


@contextmanager
def _from_bench(entry: Entry, terms: Terms) -> Iterator[Entrant]:
    """`entry` as an agent for one game, with the process that it last had if that is up."""
    who = terms.run, entry.name
    entrant = bench.take(who) or terms.entrant(entry)
    try:
        yield entrant
    except BaseException:
        entrant.dismiss()
        raise
    entrant.games += 1
    if entrant.games == BATCH:
        entrant.dismiss()
    else:
        bench.put(who, entrant)
