"""A student's check of one entry: it is read and loaded as in a tournament, and plays two games."""

import os
import tempfile
from pathlib import Path

from mcsim.arena.entries import Entry, shown_name
from mcsim.classroom.downloads import Item, Opener
from mcsim.classroom.tournament import pairings
from mcsim.classroom.tournament.intake import describe, examine, read_yardstick
from mcsim.classroom.tournament.journal import Key
from mcsim.classroom.tournament.league import terms_for
from mcsim.classroom.tournament.times import Timed
from mcsim.classroom.tournament.uploads import read_uploads
from mcsim.core.files import FilePath
from mcsim.core.game import Game

_RESULTS = {1.0: "won", 0.0: "lost"}


def try_entry(game: str | Game, path: FilePath, seconds: float) -> tuple[bool, list[str]]:
    """Whether the entry at `path` is ready to be handed in, and the lines of a report on it."""
    place = Path(os.path.abspath(os.path.expanduser(path)))
    if not place.exists():
        raise ValueError(f"there is no file or folder {path}")
    terms = terms_for(game, seconds, place.parent)._replace(seed=1)
    try:
        (entry,) = examine([_read_alone(place)], terms)
    except ValueError as why:
        return False, [f"Not taken: {shown_name(place.name)}: {why}"]
    lines = [f"Taken as {describe(entry)}"]
    if entry.problem:
        if not entry.digest and ("ModuleNotFound" in entry.problem or "FileNot" in entry.problem):
            lines.append("If it needs other files of yours, put them all in a folder or a zip.")
        return False, lines
    played: list[tuple[Key, Timed]] = []
    pair = entry, read_yardstick("random")
    pairings.play(terms, {"": pair}, [("", 0), ("", 1)], played.append)
    for (_, seat), (record, times) in played:
        own = [each for each in times if each.player == seat]
        result = _RESULTS.get(record.score(seat), "drew")
        if record.verdict:
            result = f"FORFEITED, since it {record.verdict.reason}"
        if any(each.number == 0 for each in own):
            result += "; it was asked for its set-up"
        slowest = max((each.cpu_seconds for each in own), default=0)
        lines.append(
            f"As player {seat} against random: {result}. "
            f"Its slowest move took {slowest:.2f} s of {seconds:g} s."
        )
    return not any(game.record.verdict for _, game in played), lines


def _read_alone(place: Path) -> Entry:
    """The entry without the files beside it, which will not be there on the teacher's machine."""
    if place.name.startswith("."):
        raise ValueError("its name begins with a dot, which hides it")
    with tempfile.TemporaryDirectory(prefix="mcsim-entries-") as scratch:
        item = Opener(Path(scratch)).open(place, (shown_name(place.name),))
        entries, left = read_uploads(Item((), place.parent, inside=[item]))
    if len(entries) == 1:
        return entries[0]
    if not entries:
        raise ValueError(left[0][1])
    raise ValueError("it holds more than one agent; just one, called agent.py, is to play")
