"""Keeping a student's code in a folder of its own, by Python's audit hooks.

This stops a slip, on every system alike. It does not stop someone who sets out to get round it:
docs/marking.md says what they can still do.
"""

import os
import site
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NoReturn

from mcsim.core.files import FilePath
from mcsim.core.folders import cache_folder

LARGEST_FILE = 200_000_000
"""Bytes. An endless loop that writes to a file must not fill the disk."""

_PACKAGE = Path(__file__).resolve().parents[1]
_SYSTEM = ("/usr", "/lib", "/etc", "/proc", "/sys", "/dev", "/nix", "/System", "/Library")
_HOMES = ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_LISTS = {"os.listdir", "os.scandir"}
# For each event that changes files, the places of the paths among its arguments.
_CHANGES = {
    **dict.fromkeys(["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.utime"], (0,)),
    **dict.fromkeys(["os.chmod", "os.chown", "os.chflags", "shutil.rmtree"], (0,)),
    **dict.fromkeys(["os.rename", "os.link", "_winapi.CopyFile2"], (0, 1)),
    "os.symlink": (1,),
    "sqlite3.connect": (0,),
}
_STARTS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn"}
_STARTS |= {"os.startfile", "_winapi.CreateProcess"}


def enter(home: Path, readable: Iterable[FilePath] = (), hidden: Iterable[FilePath] = ()) -> None:
    """From now on this process writes only in `home`, and starts no other program.

    It reads only `home`, what is `readable`, and Python's and the system's own files, less what is
    `hidden`. Where one of these lies inside another, the inner one decides.
    """
    may_read = dict.fromkeys(map(_real, [*_pythons_own(), *readable]), True)
    may_read |= dict.fromkeys(map(_real, hidden), False)
    home, nowhere = _real(home), _real(os.devnull)
    may_read[home] = may_read[nowhere] = True

    def allow(path: Any, writes: bool) -> None:
        if isinstance(path, int):  # A file that is open already.
            return
        real = _real(path or ".")
        if writes and not (real.is_relative_to(home) or real == nowhere):
            raise PermissionError(f"{path} lies outside your own folder, so it cannot be changed")
        if not next((may_read[p] for p in (real, *real.parents) if p in may_read), False):
            raise PermissionError(f"{path} lies outside your own folder, so it cannot be read")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            allow(arguments[0], writes=bool(arguments[2] & _WRITING))
        elif event in _LISTS:
            allow(arguments[0], writes=False)
        elif event in _CHANGES:
            for place in _CHANGES[event]:
                allow(arguments[place], writes=True)
        elif event in _STARTS:
            _refuse_program()

    os.environ["MCSIM_CACHE_DIR"] = str(cache_folder())  # The teacher's is read, and never written.
    os.environ.update(dict.fromkeys(_HOMES, str(home)))
    tempfile.tempdir, sys.dont_write_bytecode = None, True
    os.chdir(home)
    if sys.platform != "win32":
        import _posixsubprocess
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
        # multiprocessing starts a fresh Python with this, and raises no audit event for it.
        _posixsubprocess.fork_exec = _refuse_program
    sys.addaudithook(audit)


def _pythons_own() -> list[FilePath]:
    """Where Python, its libraries, the system and the course's compiled code are."""
    python = [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
    system = [os.environ["SYSTEMROOT"]] if sys.platform == "win32" else _SYSTEM
    # A checkout is on the path too, and a teacher may keep anything in that.
    libraries = [each for each in sys.path if _real(each) not in (_PACKAGE.parent, _real("."))]
    return [*python, *system, *libraries, _PACKAGE, cache_folder()]


def _real(path: Any) -> Path:
    return Path(os.path.realpath(os.fsdecode(path)))


def _refuse_program(*_: object) -> NoReturn:
    raise PermissionError("code that has been handed in may not start another program")
