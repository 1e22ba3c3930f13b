"""Reading what students hand in: a .py file, or a folder or zip that has files of its own."""

import hashlib
import os
import posixpath
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mcsim.core import registry
from mcsim.core.text import printable
from mcsim.records import archives, reading

MOST_BYTES, MOST_FILES = 50_000_000, 1000  # In a folder or zip, which is copied for each process.

DEFINES_AGENT = re.compile(r"^(?:def +agent\b|agent *(?::[^=\n]+)?=)", re.MULTILINE)
_IMPORTS_AGENT = re.compile(r"^from +(?!mcsim\b)\S+ +import .*\bagent\b", re.MULTILINE)
_CODING = re.compile(rb"(?:#.*\n)?[ \t]*#.*?coding[:=][ \t]*([-\w.]+)")  # As PEP 263 has it.
_PYTHON = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)  # Notepad adds .txt, and Windows hides it.
_ADVICE = {
    ".ipynb": "it is a notebook; the agent must be copied into a .py file",
    ".rar": "only zips are unpacked; unpack it into a folder",
    ".7z": "only zips are unpacked; unpack it into a folder",
}

Files = dict[str, bytes]
"""The content of each file of an entry, by its path within the entry."""


class Entry(NamedTuple):
    """An entry's name and main code, and the `problem` that keeps it from playing, if any.

    One with `files` runs in a copy of them, and `main` is its agent's file among them. One without
    runs where it lies, at `path`.
    """

    name: str
    path: str
    source: str
    problem: str = ""
    files: Files | None = None
    main: str = ""
    digest: str = ""  # Of the files.
    is_yardstick: bool = False


def read_entry(path: Path, alone: bool = False) -> Entry:
    """The entry at `path`, or a ValueError that says why it is none.

    A file that is read `alone` is cut off from the files that lie beside it.
    """
    if path.is_dir():
        return _packed(path, path.name, _folder_files(path))
    if not path.is_file():
        raise ValueError("it is not an ordinary file")
    if path.suffix.lower() == ".zip":
        return _packed(path, path.stem, _zip_files(path))
    if not _PYTHON.search(path.name):
        raise ValueError(_ADVICE.get(path.suffix.lower(), "it is no .py file, folder or zip"))
    stem = _PYTHON.sub("", path.name)
    try:
        data = reading.read_bytes(path)
        entry = Entry(shown_name(stem), str(path), _source(data, path.name))
    except (ValueError, OSError) as error:
        return Entry(shown_name(stem), str(path), "", f"could not be read: {error}")
    return entry._replace(files={f"{stem}.py": data}, main=f"{stem}.py") if alone else entry


def read_yardstick(text: str, folder: Path) -> Entry:
    """The yardstick that `text` names: a shipped agent, or else an entry here or in `folder`."""
    if text.partition(":")[0].strip().lower() in registry.AGENTS:
        registry.agent(text)  # It refuses a wrong option.
        source = f"import mcsim\nagent = mcsim.agent({text!r})\n"
        return Entry(printable(text), os.path.abspath("yardstick"), source, is_yardstick=True)
    for path in (folder / Path(text).expanduser(), Path(text)):
        if text and path.exists():
            try:
                return read_entry(Path(os.path.abspath(path)))._replace(is_yardstick=True)
            except ValueError as why:
                raise ValueError(f"{text} cannot be a yardstick: {why}") from None
    raise ValueError(
        f"the yardstick {text!r} is no file or folder, and none of {', '.join(registry.AGENTS)}"
    )


def shown_name(name: str) -> str:
    """A file's name as its maker saw it, fit to print."""
    try:
        # A zip file from Chinese Windows unpacks with its names in their own encoding.
        name = reading.decode(os.fsencode(name), "its name")
    except ValueError:
        name = os.fsencode(name).decode(errors="replace")
    # macOS stores an accent apart from its letter.
    return printable(unicodedata.normalize("NFC", name)) or "?"


def _source(data: bytes, name: str) -> str:
    declared = _CODING.match(data)
    return reading.decode(data, shown_name(name), declared[1].decode() if declared else "")


def _packed(path: Path, name: str, files: Files) -> Entry:
    zips = [each for each in files if each.lower().endswith(".zip")]
    if path.is_dir() and len(zips) == 1 and not any(map(_PYTHON.search, files)):
        files = _zip_files(path / zips[0])  # A learning platform puts each upload in a folder.
    for each in list(files):
        if (proper := _PYTHON.sub(".py", each)) not in files:
            files[proper] = files.pop(each)
    main = _main_file(files)
    # Leaving out the folders that are round it all, a zip and its unpacked copy are the same entry.
    around = posixpath.commonpath([posixpath.dirname(each) for each in files])
    cut = len(around) + 1 if around else 0
    files, main = {each[cut:]: files[each] for each in sorted(files)}, main[cut:]
    digest = hashlib.sha256()
    for each, data in files.items():
        digest.update(os.fsencode(each) + hashlib.sha256(data).digest())
    source = _source(files[main], main)
    return Entry(shown_name(name), str(path), source, "", files, main, digest.hexdigest())


def _main_file(files: Files) -> str:
    """The file that has the agent: of those nearest the top, agent.py or else the only one."""
    found: dict[tuple[int, int], list[str]] = {}
    for name in (name for name in files if name.endswith(".py")):
        path, source = PurePosixPath(name), _source(files[name], name)
        defines = DEFINES_AGENT.search(source)
        if defines or _IMPORTS_AGENT.search(source):
            preference = 0 if path.name.lower() == "agent.py" else 1 if defines else 2
            found.setdefault((len(path.parts), preference), []).append(name)
    if not found:
        notebook = any(name.lower().endswith(".ipynb") for name in files)
        advice = "; an agent in a notebook must be copied into one" if notebook else ""
        raise ValueError(f"it holds no .py file that defines agent(state, rng){advice}")
    first, *others = sorted(found[min(found)])
    if others:
        both = f"{shown_name(first)} and {shown_name(others[0])}"
        raise ValueError(f"{both} both define an agent; just one, called agent.py, is to play")
    return first


def _zip_files(path: Path) -> Files:
    with tempfile.TemporaryDirectory(prefix="mcsim-zip-") as folder:
        for name, why in archives.unpack(path, Path(folder), MOST_BYTES).left:
            raise ValueError(f"{name} cannot be unpacked from it, since {why}")
        return _folder_files(Path(folder))


def _folder_files(folder: Path) -> Files:
    files: Files = {}
    size = 0
    for path in _walk(folder):
        size += path.stat().st_size
        if size > MOST_BYTES or len(files) == MOST_FILES:
            raise ValueError(f"it holds more than {MOST_BYTES // 10**6} MB or {MOST_FILES:,} files")
        files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if archives.is_clutter(path.relative_to(folder)):
            continue
        if path.is_symlink():
            raise ValueError(f"{shown_name(path.name)} in it is a link; put a copy in its place")
        if path.is_dir():
            yield from _walk(path)
        elif path.is_file():
            yield path
