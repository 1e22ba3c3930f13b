"""A match: pairs of games with the seats swapped, and the same opening and dice in both."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from mcsim.core.arguments import whole
from mcsim.core.estimate import Estimate
from mcsim.core.game import CHANCE, Agent, Game, Rng, agent_name, move_name, roll, warm_up
from mcsim.core.record import Record

Opening = Callable[[Rng], Game]

_BATCHES = 64  # Enough to keep workers evenly busy and the progress bar moving.
PROGRESS_AFTER_SECONDS = 2.0


@dataclass(frozen=True, repr=False)
class MatchResult:
    """How the first-named agent fared. `seconds` is each agent's total thinking time."""

    names: tuple[str, str]
    wins: int
    draws: int
    losses: int
    score: Estimate
    seconds: tuple[float, float] = field(compare=False)
    seed: int
    records: list[Record] = field(compare=False)

    def __repr__(self) -> str:
        return (
            f"{self.names[0]} against {self.names[1]}: "
            f"won {self.wins:,}, drew {self.draws:,}, lost {self.losses:,}\n"
            f"score {self.score}"
        )


class Played(NamedTuple):
    """A finished game, and the thinking time of players 0 and 1."""

    record: Record
    seconds: tuple[float, float]


def play_game(start: Game, agents: tuple[Agent, Agent], dice: Rng, rngs: list[Rng]) -> Played:
    """One game, with `agents[p]` as player p drawing on `rngs[p]`. No agent sees `dice`."""
    state, names, seconds = start, [], [0.0, 0.0]
    players = agent_name(agents[0]), agent_name(agents[1])
    while not state.is_over():
        player = state.player()
        if player == CHANCE:
            move = roll(state, dice)
        else:
            began = time.perf_counter()
            move = agents[player](state, rngs[player])
            seconds[player] += time.perf_counter() - began
            if not isinstance(move, int | np.integer) or move not in state.legal_moves():
                _check_refused(state, move, players[player])
        names.append(move_name(state, move))
        state = state.play(int(move))
    return Played(Record(start, names, state, players), (seconds[0], seconds[1]))


def _check_refused(state: Game, move: Any, who: str) -> None:
    """Raise for a move outside `legal_moves`, with the game's own reason if it gives one."""
    reason = f"the legal moves are {state.legal_moves()}"
    try:
        state.play(move)
    except ValueError as error:
        reason = str(error)
    except (TypeError, LookupError):
        pass
    raise ValueError(f"{who} chose the illegal move {move!r}: {reason}")


def run_match(
    opening: Opening,
    agents: tuple[Agent, Agent],
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> MatchResult:
    """Play `games` games. Each pair has its own seed, so the executor cannot change the result."""
    from tqdm.auto import tqdm

    if whole(games, "games") % 2:
        raise ValueError(f"games must be even, since seats are swapped in pairs, not {games}")
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise ValueError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    seed = int(np.random.default_rng().integers(2**32)) if seed is None else whole(seed, "seed", 0)
    pairs = range(games // 2)
    if executor is None:
        played = _play_pairs(opening, agents, seed, pairs)
    else:
        played = _farm_out(executor, opening, agents, seed, pairs)
    records, scores, seconds = [], [], np.zeros(2)
    quiet = not progress or sys.stderr is None
    with tqdm(
        total=games, unit="game", delay=PROGRESS_AFTER_SECONDS, leave=False, disable=quiet
    ) as bar:
        for home, away in played:
            records += [home.record, away.record]
            scores.append((home.record.final.score(0), away.record.final.score(1)))
            seconds += np.add(home.seconds, away.seconds[::-1])
            bar.update(2)
    table = np.array(scores, dtype=float)
    return MatchResult(
        names=records[0].players,
        wins=int((table > 0.5).sum()),
        draws=int((table == 0.5).sum()),
        losses=int((table < 0.5).sum()),
        # The two games of a pair are not independent, so the pair is the sample.
        score=replace(Estimate.mean_score(table.mean(axis=1)), n=table.size),
        seconds=(float(seconds[0]), float(seconds[1])),
        seed=seed,
        records=records,
    )


def _play_pairs(
    opening: Opening, agents: tuple[Agent, Agent], seed: int, pairs: range
) -> Iterator[tuple[Played, Played]]:
    for pair in pairs:
        seeds = np.random.SeedSequence(seed, spawn_key=(pair,)).spawn(6)
        set_up, *thinking = (np.random.default_rng(each) for each in seeds[1:])
        start = opening(set_up)
        if pair == pairs.start:
            for agent in agents:
                warm_up(agent, start)
        yield (
            play_game(start, agents, np.random.default_rng(seeds[0]), thinking[:2]),
            play_game(start, agents[::-1], np.random.default_rng(seeds[0]), thinking[2:]),
        )


def _farm_out(
    executor: Executor, opening: Opening, agents: tuple[Agent, Agent], seed: int, pairs: range
) -> Iterator[tuple[Played, Played]]:
    # Plain pickle cannot carry what a notebook defines to another process, or back.
    task = cloudpickle.dumps((opening, agents, seed))
    step = -(-len(pairs) // _BATCHES)
    futures = [executor.submit(_play_batch, task, pairs[at : at + step]) for at in pairs[::step]]
    try:
        for future in futures:
            yield from cloudpickle.loads(future.result())
    finally:
        for future in futures:
            future.cancel()


def _play_batch(task: bytes, pairs: range) -> bytes:
    opening, agents, seed = cloudpickle.loads(task)
    return cloudpickle.dumps(list(_play_pairs(opening, agents, seed, pairs)))
