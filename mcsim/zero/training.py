"""The AlphaZero loop: play a round of games, learn from the latest examples, and play again."""

import json
import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache, partial
from typing import Any, Self

import numpy as np
from threadpoolctl import ThreadpoolController

from mcsim.arena.matches import check_plan, settle_seed
from mcsim.arena.pools import run_all
from mcsim.arena.progress import progress_bar
from mcsim.core import registry
from mcsim.core.abilities import as_text
from mcsim.core.arguments import positive, whole
from mcsim.core.files import FilePath
from mcsim.core.game import searchable
from mcsim.core.record import Record
from mcsim.core.slices import checkpoint
from mcsim.zero import files
from mcsim.zero.examples import Examples, Played
from mcsim.zero.line.architecture import LineArchitecture
from mcsim.zero.method import MOST_EXAMPLES, Adam, Method
from mcsim.zero.network import Architecture, Network, architecture_for, as_weights, random_weights
from mcsim.zero.progress import Reporter
from mcsim.zero.selfplay import as_record, self_play

GAMES_IN_A_TASK, MEMORY_BYTES = 4, 40_000_000
PLAYING, LEARNING, SHOWING = range(3)  # Each use of the seed has its own random numbers.
COUNTS = ("seed", "games", "examples", "seconds", "loss")


class Trainer:
    """Learns `game`, a name or a first position, from nothing. `run` goes on where it stopped.

    A seed and a number of games settle the network, however the run is divided or spread.
    """

    def __init__(self, game: Any, method: Method | None = None, seed: int | None = None) -> None:
        if not isinstance(method, Method | None):
            raise ValueError(f"method must be a Method, such as Method(sims=100), not {method!r}")
        start = _start_of(game)
        self._begin(start, architecture_for(start), method or Method(), settle_seed(seed))

    def _begin(self, start: Any, sight: Architecture, method: Method, seed: int) -> None:
        self.start, self.sight, self.method, self.seed = start, sight, method, seed
        self.games, self.examples, self.seconds = 0, 0, 0.0
        self.loss = 0.0  # The mean in the latest round.
        self._adam = Adam.start(random_weights(sight, np.random.default_rng(seed)))
        bytes_each = sum(column.nbytes for column in self.network.no_examples(1, start))
        memory = min(MEMORY_BYTES // bytes_each, MOST_EXAMPLES)
        self.settings = method.settings({**sight.usual(start), "memory": memory})
        self._memory = self.network.no_examples(self.settings.memory, start)
        self._is_warm = False

    def __repr__(self) -> str:
        return f"<Trainer of {self.sight.game} after {self.games:,} games, with {self.sight}>"

    @property
    def network(self) -> Network:
        """The network as it is now. Further training leaves it unchanged."""
        return Network(self.sight, as_weights(self._adam.smoothed, self.sight), self.games)

    def run(
        self,
        games: int | None = None,
        seconds: float | None = None,
        executor: Executor | None = None,
        *,
        progress: bool = True,
        report: bool | None = None,
        after_round: Callable[[], object] = lambda: None,
    ) -> Network:
        """Train for `games` more games or `seconds` more seconds, whichever comes first.

        A run of more than two seconds shows a progress bar unless `progress` is false. With
        `report`, which is the default for a run of `seconds` with a bar, it prints its scores in
        short matches. Those, compiling and `after_round` are not counted in the time.
        """
        if games is None and seconds is None:
            raise ValueError("say how long to train, as in run(games=1000) or run(seconds=60)")
        last = math.inf if games is None else self.games + whole(games, "games")
        limit = math.inf if seconds is None else self.seconds + positive(seconds, "seconds")
        check_plan(2, executor)
        self.warm_up()
        is_told = (progress and seconds is not None) if report is None else report
        # On a busy machine, NumPy's threads wait for one another and take many times as long.
        with _libraries().limit(limits=1), progress_bar(games or 0, progress) as bar:
            reporter = Reporter(self.start, self.network, bar.write) if is_told else None
            while self.games < last and self.seconds < limit:
                began, before, size = time.perf_counter(), self.games, self._round()
                deadline = began + limit - self.seconds
                numbers = range(before, int(min(last, (before // size + 1) * size)))
                try:
                    if self._learn(deadline):  # An earlier run may have left some to do.
                        self._play(numbers, executor, deadline)
                        self._learn(deadline)
                finally:
                    self.seconds += time.perf_counter() - began
                clock = "" if seconds is None else f", {self.seconds:.0f} of {limit:.0f} s"
                bar.set_postfix_str(f"loss {self.loss:.2f}{clock}", refresh=False)
                bar.update(self.games - before)
                after_round()
                if reporter:
                    reporter.report(self.network, self.games >= last or self.seconds >= limit)
        return self.network

    def records(self, games: int) -> list[Record]:
        """New games of self-play by the present network, with their visit counts."""
        numbers = range(self.games, self.games + whole(games, "games"))
        found = self_play(self.start, self.network, self.settings, (self.seed, SHOWING), numbers)
        return [as_record(self.start, played) for _, played in found]

    def save(self, path: FilePath) -> None:
        """Save a checkpoint, from which `load` goes on exactly as this trainer would."""
        training = {name: getattr(self, name) for name in COUNTS}
        training |= {"start": as_text(self.start), "method": self.settings._asdict()}
        memory = {name: each[: self.examples] for name, each in self._memory._asdict().items()}
        more = {"training": json.dumps(training), **self._adam._asdict(), **memory}
        files.save_network(self.network, path, more)

    @classmethod
    def load(cls, path: FilePath, game: Any) -> Self:
        """The trainer that `save` left in `path`. A file holds no code, so it needs the game."""
        arrays, start = files.read_arrays(path), _start_of(game)
        network, name = files.network_in(arrays, path), os.fspath(path)
        if "training" not in arrays:
            raise ValueError(f"{name} holds only a network; training goes on from a checkpoint")
        try:
            training = json.loads(str(arrays["training"]))
            method, began = Method(**training["method"]), training["start"]
            seed, games, examples = (whole(training[each], each, 0) for each in COUNTS[:3])
            seconds, loss = (float(training[each]) for each in COUNTS[3:])
        except (KeyError, TypeError, ValueError):
            raise files.damaged(path) from None
        if began != as_text(start) or not network.knows(start):
            raise ValueError(f"{name} is a checkpoint of another game, which starts from {began}")
        if "boards" in arrays:  # Version 1's name for them.
            arrays["inputs"] = arrays["boards"]
        self = cls.__new__(cls)
        self._begin(start, network.sight, method, seed)  # Its architecture is not chosen anew.
        self.games, self.examples, self.seconds, self.loss = games, examples, seconds, loss
        rooms = self._adam._asdict() | {
            name: each[:examples] for name, each in self._memory._asdict().items()
        }
        for name, room in rooms.items():
            stored = arrays.get(name, np.empty(0, bool))
            if (stored.shape, stored.dtype) != (room.shape, room.dtype):
                raise files.damaged(path)
            room[...] = stored
        # Compiled code looks up rows by these numbers without a check.
        kinds = self.sight.kinds() if isinstance(self.sight, LineArchitecture) else math.inf
        if self._memory.inputs.max() >= kinds or self._memory.players.max() > 1:
            raise files.damaged(path)
        return self

    def warm_up(self) -> None:
        """Compile self-play and learning, so that no clock counts it."""
        if not self._is_warm:
            brief = self.settings._replace(sims=1, opening=0.0)
            for _, played in self_play(self.start, self.network, brief, (0, 0), [0], moves=1):
                if len(played.examples.scores):
                    self.sight.gradient(self.network.weights, played.examples, 0)
            self._is_warm = True

    def _round(self) -> int:
        """The games in a round. It grows as the network settles, so more workers can share it."""
        doublings = min((self.games // (128 * self.settings.round)).bit_length(), 3)
        return self.settings.round * 2**doublings

    def _play(self, numbers: range, executor: Executor | None, deadline: float) -> None:
        work = partial(self_play, self.start, self.network, self.settings, (self.seed, PLAYING))
        if executor is None:
            for _, played in work(numbers):
                self._remember(played.examples)
                if time.perf_counter() >= deadline:
                    break
        else:
            found: list[tuple[int, Played]] = []
            tasks = [
                numbers[at : at + GAMES_IN_A_TASK] for at in range(0, len(numbers), GAMES_IN_A_TASK)
            ]
            run_all(work, tasks, found.append, executor)
            for _, played in sorted(found):
                self._remember(played.examples)

    def _remember(self, examples: Examples) -> None:
        """Put one game's examples in the place of the oldest."""
        rows = (self.examples + np.arange(len(examples.scores))) % self.settings.memory
        for column, new in zip(self._memory, examples, strict=True):
            column[rows] = new
        self.games, self.examples = self.games + 1, self.examples + len(rows)

    def _learn(self, deadline: float) -> bool:
        """At a round's end, take the steps that its examples have earned. False if out of time."""
        settings, losses = self.settings, []
        room, size = settings.memory, settings.batch
        # Early games are soon out of date, so only the latest examples are used.
        recent = min(room, max(int(settings.window * self.examples), min(self.examples, 1000)))
        due = 0 if self.games % self._round() else int(settings.reuse * self.examples / size)
        for step in range(int(self._adam.steps), due):
            checkpoint()
            if time.perf_counter() >= deadline:
                return False
            ages = np.random.default_rng([self.seed, LEARNING, step]).integers(recent, size=size)
            rows = (self.examples - 1 - ages) % room
            batch = Examples(*(column.take(rows, axis=0) for column in self._memory))
            weights = as_weights(self._adam.numbers, self.sight)
            loss, slopes = self.sight.gradient(weights, batch, step)
            self._adam = self._adam.after(slopes, settings.rate, settings.decay)
            losses.append(loss)
        self.loss = float(np.mean(losses)) if losses else self.loss
        return True


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _start_of(game: Any) -> Any:
    start = registry.opening(game)(np.random.default_rng(0))
    searchable(start)  # Self-play is a search, and must not see hidden cards.
    return start
