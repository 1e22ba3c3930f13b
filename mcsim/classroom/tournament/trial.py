"""A student's check of one entry: it is read and loaded as in a tournament, and plays two games."""

import os
from pathlib import Path

from mcsim.arena.entries import read_entry, read_yardstick, shown_name
from mcsim.classroom.tournament import pairings
from mcsim.classroom.tournament.intake import check_name, describe, examine
from mcsim.classroom.tournament.journal import Key
from mcsim.classroom.tournament.times import Timed
from mcsim.core import registry
from mcsim.core.arguments import positive
from mcsim.core.files import FilePath

_RESULTS = {1.0: "won", 0.0: "lost"}


def try_entry(game: str, path: FilePath, seconds: float) -> tuple[bool, list[str]]:
    """Whether the entry at `path` is ready to be handed in, and the lines of a report on it."""
    terms = pairings.Terms(registry.opening(game), 1, positive(seconds, "seconds"))
    place = Path(os.path.abspath(os.path.expanduser(path)))
    if not place.exists():
        raise ValueError(f"there is no file or folder {path}")
    try:
        check_name(place)
        # The files beside it here will not be beside it on the teacher's machine.
        (entry,) = examine([read_entry(place, alone=True)], seconds)
    except ValueError as why:
        return False, [f"Not taken: {shown_name(place.name)}: {why}"]
    lines = [f"Taken as {describe(entry)}"]
    if entry.problem:
        if not entry.digest and ("ModuleNotFound" in entry.problem or "FileNot" in entry.problem):
            lines.append("If it needs other files of yours, put them all in a folder or a zip.")
        return False, lines
    played: list[tuple[Key, Timed]] = []
    pair = entry, read_yardstick("random", place)
    pairings.play(terms, {"": pair}, [("", 0), ("", 1)], played.append)
    for (_, seat), (record, times) in played:
        own = [each for each in times if each.player == seat]
        result = _RESULTS.get(record.score(seat), "drew")
        if record.verdict:
            result = f"FORFEITED, since it {record.verdict.reason}"
        if any(each.number == 0 for each in own):
            result += "; it was asked for its set-up"
        slowest = max((each.seconds for each in own), default=0)
        lines.append(
            f"As player {seat} against random: {result}. "
            f"Its slowest move took {slowest:.2f} s of {seconds:g} s."
        )
    return not any(game.record.verdict for _, game in played), lines
