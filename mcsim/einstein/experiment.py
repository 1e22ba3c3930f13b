"""The paper's experiment: its hybrid against flat Monte Carlo at the same budget."""

import json
from concurrent.futures import Executor
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from mcsim.arena.matches import run_match
from mcsim.core.estimate import Estimate
from mcsim.core.files import write_text
from mcsim.einstein.hybrid import Hybrid
from mcsim.einstein.rules import Einstein
from mcsim.search.agents import Flat

STORED = Path(__file__).with_name("experiment.json")
PAPER_WINS, PAPER_TIME = 0.645, 0.735


class Trial(NamedTuple):
    """The hybrid's share of wins, and its thinking time over its opponent's."""

    playouts: int
    wins: Estimate
    time: float
    seed: int

    @property
    def command(self) -> str:
        """The command that plays the same games again."""
        agents = f"hybrid:playouts={self.playouts} flat:playouts={self.playouts}"
        return f"mcsim match einstein {agents} --games {self.wins.n} --seed {self.seed}"


def run_trial(playouts: int, games: int, seed: int, executor: Executor | None = None) -> Trial:
    """Play the experiment at one budget."""
    result = run_match(Einstein.start, (Hybrid(playouts), Flat(playouts)), games, seed, executor)
    return Trial(playouts, result.score, result.seconds[0] / result.seconds[1], seed)


def store(trials: list[Trial]) -> None:
    """Keep `trials` with the package, for the lesson to show."""
    rows = [t._asdict() | {"wins": asdict(t.wins), "command": t.command} for t in trials]
    write_text(STORED, json.dumps(rows, indent=2) + "\n")


def stored() -> list[Trial]:
    """The large run that comes with the package."""
    rows = json.loads(STORED.read_text(encoding="utf-8"))
    return [Trial(r["playouts"], Estimate(**r["wins"]), r["time"], r["seed"]) for r in rows]
