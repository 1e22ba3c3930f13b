"""Saving a file so that nothing is ever half-written."""

import itertools
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_IWUSR

FilePath = str | os.PathLike[str]


def writable(path: FilePath) -> Path:
    """The file that `path` names, or an OSError that says why nothing can be saved there."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if not target.parent.is_dir():
        raise FileNotFoundError(
            f"cannot save {path}: there is no such folder as {Path(path).parent}"
        )
    if target.is_dir():
        raise IsADirectoryError(f"cannot save {path}: it is a folder")
    if target.exists() and not target.is_file():
        raise OSError(f"cannot save {path}: it is not an ordinary file")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & S_IWUSR):
        raise PermissionError(f"cannot save {path}: it is read-only")
    try:
        probe = _draft(target)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise type(error)(f"cannot save {path}: {error.strerror}") from None
    return target


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """Within this block, anyone else who asks for `path` in the same way gets an OSError.

    The system lifts the lock when its process dies, so a crash leaves nothing to clear up.
    """
    import filelock  # It is slow to import, and only commands need it.

    target = writable(path)
    marker = target.with_name(f".{target.name}.lock")
    try:
        lock = filelock.FileLock(marker).acquire(blocking=False)
    except filelock.Timeout:
        raise OSError(
            f"another run is writing to {path}; wait for it to end, or choose another name"
        ) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes the marker only as the lock is lifted.
                marker.unlink()


def unused(path: Path) -> Path:
    """`path`, or if that is taken a name like it that is not."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], names) if not name.exists())


def write_text(path: FilePath, text: str) -> None:
    """Save `text` as UTF-8, in the way of `write_bytes`."""
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, data: bytes) -> None:
    """Save `data`. If anything goes wrong, a file already at `path` stays whole."""
    target = writable(path)
    draft = _draft(target)
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _draft(target: Path) -> Path:
    return target.with_name(f".mcsim-{secrets.token_hex(6)}.part")
