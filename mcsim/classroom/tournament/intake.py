"""Before any game: which of a folder's contents will play, which will not, and why."""

import itertools
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from mcsim.arena.entrant import NO_AGENT, Entrant
from mcsim.arena.entries import (
    DEFINES_AGENT,
    Entry,
    read_entry,
    read_yardstick,
    shown_name,
)
from mcsim.arena.pools import run_all
from mcsim.core.files import FilePath
from mcsim.core.record import Forfeit
from mcsim.core.text import printable
from mcsim.records.archives import is_clutter

_HELPER = "it is a helper, which the .py files beside it may use"


class Intake(NamedTuple):
    """The `entries` in order of name, the `yardsticks`, and each file `left` out, with why."""

    entries: list[Entry]
    yardsticks: list[Entry]
    left: list[tuple[str, str]]

    def __str__(self) -> str:
        lines = [f"Taken: {len(self.entries)}", *(f"  {describe(each)}" for each in self.entries)]
        if self.yardsticks:
            lines += ["Yardsticks:", *(f"  {each.name}" for each in self.yardsticks)]
        if self.left:
            lines += [f"Not taken: {len(self.left)}", *(f"  {n}: {why}" for n, why in self.left)]
        return "\n".join(lines)


def describe(entry: Entry) -> str:
    """A line that says where `entry` comes from, and what is wrong with it."""
    line = f"{entry.name}: {shown_name(Path(entry.path).name)}"
    if entry.digest:
        count = len(entry.files or ())
        line += f" ({shown_name(entry.main)}{f', one of {count} files' if count > 1 else ''})"
    return f"{line}; WILL FORFEIT: {printable(entry.problem)}" if entry.problem else line


def take_in(
    folder: FilePath,
    seconds: float,
    yardsticks: Sequence[str] = (),
    out: FilePath | None = None,
    executor: Executor | None = None,
    workers: int = 1,
) -> Intake:
    """All that is in `folder`, but for `out`, tried out where the games will be played."""
    place = Path(folder).expanduser()
    if not place.is_dir():
        raise ValueError(f"there is no folder {place}; name the folder that holds the entries")
    place = place.resolve()
    texts = [yardsticks] if isinstance(yardsticks, str) else yardsticks
    measures = [read_yardstick(str(text), place) for text in dict.fromkeys(texts)]
    known = {Path(each.path) for each in measures} | {Path(out or place).expanduser().resolve()}
    found, left = _read_all([path for path in sorted(place.iterdir()) if path not in known])
    loose = [entry for entry in [*found, *measures] if entry.files is None]
    entries: list[Entry] = []
    for entry in examine([*found, *measures], seconds, executor, workers):
        if entry.is_yardstick and entry.problem:
            raise ValueError(f"the yardstick {entry.name} {entry.problem}")
        if why := _why_no_entry(entry, loose, entries):
            left.append((shown_name(Path(entry.path).name), why))
        else:
            entries.append(entry)
    for one, other in itertools.pairwise(entries):
        if one.name == other.name:
            origins = (shown_name(Path(each.path).name) for each in (one, other))
            raise ValueError(
                f"{' and '.join(origins)} would both be called {one.name}; rename or remove one"
            )
    return Intake([each for each in entries if not each.is_yardstick], measures, sorted(left))


def check_name(path: Path) -> None:
    """A ValueError if the name of `path` says that it is no entry."""
    if path.name.startswith(("_", ".")):
        raise ValueError(f"its name begins with {path.name[0]}, as only a helper's may")


def examine(
    entries: list[Entry], seconds: float, executor: Executor | None = None, workers: int = 1
) -> list[Entry]:
    """The entries by name, each with its `problem` if it cannot be imported."""
    problems: dict[int, str] = {}
    tasks = [(number, entry, seconds) for number, entry in enumerate(entries)]
    run_all(_try_to_load, tasks, problems.update, executor, workers)
    examined = [entry._replace(problem=problems[number]) for number, entry in enumerate(entries)]
    return sorted(examined, key=lambda entry: (entry.name, entry.path))


def _try_to_load(task: tuple[int, Entry, float]) -> Iterator[dict[int, str]]:
    number, entry, seconds = task
    entrant, problem = Entrant(entry, seconds), ""
    try:
        entrant.load()
    except Forfeit as why:
        problem = str(why)
    finally:
        entrant.dismiss()
    yield {number: problem}


def _read_all(paths: list[Path]) -> tuple[list[Entry], list[tuple[str, str]]]:
    entries, left = [], []
    for path in (path for path in paths if not is_clutter(Path(path.name))):
        try:
            check_name(path)
            entries.append(read_entry(path))
        except ValueError as why:
            left.append((shown_name(path.name), printable(str(why))))
        except OSError as error:
            left.append((shown_name(path.name), f"it could not be read: {error.strerror}"))
    return entries, left


def _why_no_entry(entry: Entry, loose: list[Entry], taken: list[Entry]) -> str:
    """Why `entry` is not to play, or "". A broken entry does play, and forfeits."""
    if entry.is_yardstick:
        return ""
    if entry.digest and taken and (taken[-1].name, taken[-1].digest) == (entry.name, entry.digest):
        return f"it is a copy of {shown_name(Path(taken[-1].path).name)}"
    imports = re.compile(rf"^\s*(?:from|import)\s[^#\n]*\b{re.escape(entry.name)}\b", re.MULTILINE)
    if any(imports.search(other.source) for other in loose if other.path != entry.path):
        is_package = "__init__.py" in (entry.files or ())
        if is_package or (entry.problem and not DEFINES_AGENT.search(entry.source)):
            return _HELPER
    return f"it {NO_AGENT}" if entry.problem.endswith(NO_AGENT) else ""
