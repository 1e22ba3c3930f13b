"""A folder or zip of hand-ins as a tree, with the zips in it opened."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from mcsim.arena.entries import shown_name
from mcsim.core.text import printable
from mcsim.records import archives

MOST_NESTED = 4
MOST_IN_INNER_ZIP = 200_000_000
MOST_UNPACKED = 4_000_000_000
_LEAST_COUNTED = 100_000  # For each file, so that there is a limit to small ones too.

CLUTTER = "it is hidden, or left behind by a program"


@dataclass(eq=False)
class Item:
    """A file; or a folder or zip, with the items `inside` it; or something with a `problem`.

    `parts` are the names of the folders and zips that it lies in, and then its own.
    """

    parts: tuple[str, ...]
    path: Path
    problem: str = ""
    inside: "list[Item] | None" = None

    def __str__(self) -> str:
        return "/".join(self.parts)

    def files(self) -> Iterator["Item"]:
        """This item if nothing is inside it, and otherwise the files of all that is."""
        if self.inside is None:
            yield self
        for item in self.inside or ():
            yield from item.files()


class Opener:
    """Walks through folders and zips, which it unpacks in `scratch`. It leaves out `ignored`."""

    def __init__(self, scratch: Path, ignored: Collection[Path] = ()) -> None:
        self.scratch, self.ignored = scratch, {path.resolve() for path in ignored}
        self._room, self._zips = MOST_UNPACKED, 0

    def open(self, path: Path, parts: tuple[str, ...] = (), nested: int = 0) -> Item:
        """What is at `path`. A ValueError or OSError if `path` itself cannot be read."""
        if path.is_dir():
            return Item(parts, path, inside=self._folder(path, parts, nested))
        if not path.is_file():
            raise ValueError("it is not an ordinary file")
        if path.suffix.lower() == ".zip":
            return Item(parts, path, inside=self._zip(path, parts, nested))
        if path.suffix.lower() in (".rar", ".7z", ".tar", ".gz", ".tgz"):
            raise ValueError("only zips are opened, so unpack it first")
        return Item(parts or (shown_name(path.name),), path)

    def _folder(self, folder: Path, parts: tuple[str, ...], nested: int) -> list[Item]:
        items = []
        for path in sorted(each for each in folder.iterdir() if each.resolve() not in self.ignored):
            here = (*parts, shown_name(path.name))
            try:
                if archives.is_clutter(PurePath(path.name)):
                    raise ValueError(CLUTTER)
                if path.is_symlink() and path.is_dir():
                    raise ValueError("it is a link to a folder")
                items.append(self.open(path, here, nested))
            except (ValueError, OSError) as error:
                why = getattr(error, "strerror", None) or str(error)
                items.append(Item(here, path, printable(why)))
        return items

    def _zip(self, path: Path, parts: tuple[str, ...], nested: int) -> list[Item]:
        if nested >= MOST_NESTED:
            raise ValueError(f"it lies inside {MOST_NESTED} other zips")
        if self._room <= 0:
            raise ValueError(f"the zips before it unpacked to {MOST_UNPACKED / 1e9:g} GB")
        self._zips += 1
        folder = self.scratch / f"zip-{self._zips}"
        most = MOST_IN_INNER_ZIP if nested else archives.MOST_BYTES
        written, left = archives.unpack(path, folder, most, keep_clutter=True)
        self._room -= sum(max(each.stat().st_size, _LEAST_COUNTED) for each in written)
        refused = [Item((*parts, printable(name)), path, why) for name, why in left]
        return self._folder(folder, parts, nested + 1) + refused
