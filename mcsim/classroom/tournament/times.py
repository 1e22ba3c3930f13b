"""The time that each move took, kept so that a disputed time-out can be settled."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mcsim.arena.entrant import Thought
from mcsim.arena.games import Played
from mcsim.classroom import spreadsheet
from mcsim.core.record import Record


class MoveTime(NamedTuple):
    """How long `player` took over move `number`, by the clock and on a processor.

    Moves count from 1, with the rolls among them, and 0 is a set-up. The number after a game's
    last is the move at which it was forfeited.
    """

    number: int
    player: int
    seconds: float
    cpu_seconds: float


class Timed(NamedTuple):
    """A game with the times of its moves, in order."""

    record: Record
    times: list[MoveTime]


def with_times(played: Played, thoughts: Sequence[Sequence[Thought]]) -> Timed:
    """The game, with each player's `thoughts` matched to its moves."""
    record, times = played.record, []
    for player in (0, 1):
        turns = [number for number, mover in enumerate(played.movers, 1) if mover == player]
        numbers = iter([*turns, len(record.moves) + 1])
        for is_setup, seconds, cpu in thoughts[player]:
            number = 0 if is_setup else next(numbers)
            times.append(MoveTime(number, player, round(seconds, 3), round(cpu, 2)))
    return Timed(record, sorted(times))


def from_object(times: Any, record: Record) -> list[MoveTime]:
    """The times in a line of the journal, checked."""

    def is_sound(row: Any) -> bool:
        if not (isinstance(row, list) and len(row) == 4):
            return False
        number, player, *spans = row
        return (
            (type(number), type(player)) == (int, int)
            and 0 <= number <= len(record.moves) + 1
            and player in (0, 1)
            and all(isinstance(each, int | float) and 0 <= each < math.inf for each in spans)
        )

    if not (isinstance(times, list) and all(map(is_sound, times))):
        raise ValueError('"times" must be a list of [move number, player, seconds, CPU seconds]')
    return [MoveTime(*row) for row in times]


def to_csv(records: Sequence[Record], times: Sequence[Sequence[MoveTime]]) -> str:
    """The text of move-times.csv."""

    def rows() -> Iterator[Sequence[object]]:
        yield "game", "entry", "opponent", "number", "move", "seconds", "cpu_seconds"
        for game, (record, each) in enumerate(zip(records, times, strict=True), 1):
            names = ["(set-up)", *record.moves, "(forfeit)"]
            for number, player, *spans in each:
                sides = record.players[player], record.players[1 - player]
                yield game, *sides, number, names[number], *spans

    return spreadsheet.to_csv(rows())
