"""Every file that was handed in, with zips opened and notebooks read."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from mcsim.classroom.marking.chapters import Chapter, chapters_of
from mcsim.classroom.marking.statements import Code, read_code
from mcsim.core.text import printable
from mcsim.records import archives

MOST_NESTED = 4
MOST_IN_INNER_ZIP = 200_000_000
MOST_UNPACKED = 4_000_000_000
_LEAST_COUNTED = 100_000  # For each file, so that there is a limit to small ones too.

CLUTTER = "it is hidden, or left behind by a program"
NOT_A_NOTEBOOK = "it is not a notebook"


@dataclass(eq=False)
class File:
    """A notebook with its `code` and `chapters`, or something else with its `problem`.

    `parts` are the folders and zips that it lies in, and then its own name.
    """

    parts: tuple[str, ...]
    path: Path | None
    problem: str = ""
    code: Code | None = None
    chapters: list[Chapter] = field(default_factory=list)

    def __str__(self) -> str:
        return "/".join(self.parts)


class Gatherer:
    """Walks through folders and zips, which it unpacks in `scratch`. It leaves `out` alone."""

    def __init__(self, scratch: Path, out: Path) -> None:
        self.scratch, self.out = scratch, out.resolve()
        self._room, self._zips = MOST_UNPACKED, 0

    def gather(self, path: Path, parts: tuple[str, ...] = (), nested: int = 0) -> Iterator[File]:
        """What is at or under `path`. A ValueError or OSError if `path` itself cannot be read."""
        if path.is_dir():
            yield from self._folder(path, parts, nested)
        elif not path.is_file():
            raise ValueError("it is not an ordinary file")
        elif path.suffix.lower() == ".zip":
            yield from self._zip(path, parts, nested)
        elif ".ipynb" in path.name.lower() and path.suffix.lower() in (".ipynb", ".txt", ".json"):
            code = read_code(path)
            if not (chapters := chapters_of(code)):
                raise ValueError("it has none of the course's exercises")
            yield File(parts or (_name(path),), path, code=code, chapters=chapters)
        elif path.suffix.lower() in (".rar", ".7z", ".tar", ".gz", ".tgz"):
            raise ValueError("only zips are opened, so unpack it first")
        else:
            raise ValueError(NOT_A_NOTEBOOK)

    def _folder(self, folder: Path, parts: tuple[str, ...], nested: int) -> Iterator[File]:
        inside = sorted(folder.iterdir())
        if parts and not inside:
            yield File((*parts, ""), None, "it is empty")
        for path in inside:
            here = (*parts, _name(path))
            if path.resolve() == self.out or os.path.exists(path / "passed-over.csv"):
                continue  # Marks are not handed in.
            if archives.is_clutter(PurePath(path.name)):
                yield File(here, None, CLUTTER)
            elif path.is_symlink() and path.is_dir():
                yield File((*here, ""), None, "it is a link to a folder")
            else:
                try:
                    yield from self.gather(path, here, nested)
                except (ValueError, OSError) as error:
                    why = getattr(error, "strerror", None) or str(error)
                    yield File(here, path, printable(why))

    def _zip(self, path: Path, parts: tuple[str, ...], nested: int) -> Iterator[File]:
        if nested >= MOST_NESTED:
            raise ValueError(f"it lies inside {MOST_NESTED} other zips")
        if self._room <= 0:
            raise ValueError(f"the zips before it unpacked to {MOST_UNPACKED / 1e9:g} GB")
        self._zips += 1
        folder = self.scratch / f"zip-{self._zips}"
        most = MOST_IN_INNER_ZIP if nested else archives.MOST_BYTES
        written, left = archives.unpack(path, folder, most, keep_clutter=True)
        self._room -= sum(max(each.stat().st_size, _LEAST_COUNTED) for each in written)
        for name, why in left:
            inside = () if ".." in name.split("/") else printable(name).split("/")
            yield File((*parts, *(inside or [printable(name)])), None, why)
        yield from self._folder(folder, parts, nested + 1)


def _name(path: Path) -> str:
    """A file's name, fit to show. `unzip` leaves a name from a Chinese Windows in GBK."""
    name = path.name
    if any("\udc80" <= letter <= "\udcff" for letter in name):
        name = os.fsencode(name).decode("gb18030", "replace")
    return printable(unicodedata.normalize("NFC", name))
