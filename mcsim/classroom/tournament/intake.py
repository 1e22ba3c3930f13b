"""Before any game: which of the hand-ins will play, which will not, and why."""

import itertools
import os
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mcsim.arena.entrant import NO_AGENT
from mcsim.arena.entries import Entry, digest, read_entry, shown_name
from mcsim.arena.pools import run_all
from mcsim.classroom.downloads import Opener
from mcsim.classroom.tournament.pairings import Terms
from mcsim.classroom.tournament.uploads import Left, read_uploads
from mcsim.core import registry
from mcsim.core.files import FilePath
from mcsim.core.record import Forfeit
from mcsim.core.text import printable


class Intake(NamedTuple):
    """The `entries` in order of name, the `yardsticks`, and each file `left` out, with why."""

    entries: list[Entry]
    yardsticks: list[Entry]
    left: Left

    def __str__(self) -> str:
        lines = [f"Taken: {len(self.entries)}", *(f"  {describe(each)}" for each in self.entries)]
        if self.yardsticks:
            lines += ["Yardsticks:", *(f"  {each.name}" for each in self.yardsticks)]
        if self.left:
            lines += [f"Not taken: {len(self.left)}", *(f"  {n}: {why}" for n, why in self.left)]
        return "\n".join(lines)


def describe(entry: Entry) -> str:
    """A line that says where `entry` comes from, and what is wrong with it."""
    line, count = f"{entry.name}: {entry.origin}", len(entry.files)
    if entry.helpers:
        line += f" (with {', '.join(shown_name(path.name) for path in entry.helpers)})"
    elif entry.digest:
        line += f" ({shown_name(entry.main)}{f', one of {count} files' if count > 1 else ''})"
    return f"{line}; WILL FORFEIT: {printable(entry.problem)}" if entry.problem else line


def take_in(
    folder: FilePath,
    terms: Terms,
    yardsticks: Sequence[str] = (),
    out: FilePath | None = None,
    executor: Executor | None = None,
    workers: int = 1,
) -> Intake:
    """All that is in a folder or zip, but for `out`, tried out where the games will be played."""
    place = Path(folder).expanduser()
    if not (place.is_dir() or (place.is_file() and place.suffix.lower() == ".zip")):
        raise ValueError(
            f"there is no folder {place}; name the folder or zip that holds the entries"
        )
    texts = [yardsticks] if isinstance(yardsticks, str) else yardsticks
    sources = {str(text): _yardstick_path(str(text), place) for text in texts}
    measures = [read_yardstick(text, path) for text, path in sources.items()]
    ignored = [Path(each).expanduser() for each in (out, *sources.values()) if each]
    with tempfile.TemporaryDirectory(prefix="mcsim-entries-") as scratch:
        found, left = read_uploads(Opener(Path(scratch), ignored).open(place.resolve()), measures)
    entries: list[Entry] = []
    for entry in examine([*found, *measures], terms, executor, workers):
        if entry.is_yardstick and entry.problem:
            raise ValueError(f"the yardstick {entry.name} {entry.problem}")
        if entry.problem.endswith(NO_AGENT):  # Any other broken entry does play, and forfeits.
            is_packed = entry.digest and not entry.helpers
            left.append((entry.name if is_packed else entry.origin, f"it {NO_AGENT}"))
        else:
            entries.append(entry)
    for one, other in itertools.pairwise(entries):
        if one.name == other.name:
            raise ValueError(
                f"{one.origin} and {other.origin} would both be called {one.name}; rename or "
                "remove one"
            )
    return Intake([each for each in entries if not each.is_yardstick], measures, sorted(left))


def read_yardstick(text: str, path: Path | None = None) -> Entry:
    """The entry at `path` as a yardstick, or else the shipped agent that `text` names."""
    if path is not None:
        try:
            return read_entry(path)._replace(is_yardstick=True)
        except ValueError as why:
            raise ValueError(f"{text} cannot be a yardstick: {why}") from None
    registry.agent(text)  # It refuses a wrong option.
    # An option that names a file, such as weights, makes that file a part of the yardstick.
    named = {key: Path(value).expanduser() for key, value in registry.settings_in(text).items()}
    used = {key: path.read_bytes() for key, path in named.items() if path.is_file()}
    source = f"import mcsim\nagent = mcsim.agent({text!r})\n"
    return Entry(printable(text), printable(text), source, {}, "", digest(used), is_yardstick=True)


def examine(
    entries: list[Entry], terms: Terms, executor: Executor | None = None, workers: int = 1
) -> list[Entry]:
    """The entries by name, each with its `problem` if it cannot be imported."""
    problems: dict[int, str] = {}
    tasks = [(number, entry, terms) for number, entry in enumerate(entries)]
    run_all(_try_to_load, tasks, problems.update, executor, workers)
    examined = [entry._replace(problem=problems[number]) for number, entry in enumerate(entries)]
    return sorted(examined, key=lambda entry: (entry.name, entry.origin))


def _yardstick_path(text: str, folder: Path) -> Path | None:
    """Where the yardstick is: in `folder`, or else here. None for a shipped agent."""
    if registry.is_agent_name(text):
        return None
    for path in (folder / Path(text).expanduser(), Path(text)):
        if text and path.exists():
            return Path(os.path.abspath(path))
    raise ValueError(
        f"the yardstick {text!r} is no file or folder, and none of {', '.join(registry.AGENTS)}"
    )


def _try_to_load(task: tuple[int, Entry, Terms]) -> Iterator[dict[int, str]]:
    number, entry, terms = task
    entrant, problem = terms.entrant(entry), ""
    try:
        entrant.load(terms.opening(np.random.default_rng(0)))
    except Forfeit as why:
        problem = str(why)
    finally:
        entrant.dismiss()
    yield {number: problem}
