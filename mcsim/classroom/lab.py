"""Handing the notebooks to a learner, and opening them in JupyterLab."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from mcsim.classroom import handouts
from mcsim.core.files import write_text
from mcsim.language import catalogues
from mcsim.language.catalogues import ENGLISH
from mcsim.language.notebooks import language_of

FIRST = "00_start_here.ipynb"
PYTHON = (sys.executable, "-P")  # With -P, no file in the current folder can replace a module.


class Copied(NamedTuple):
    """The files that were written, and those left alone because they have been changed."""

    new: list[Path]
    kept: list[Path]


def notebook_folder() -> Path:
    """Where the notebooks are: in the installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if (folder / FIRST).is_file():
            return folder
    raise FileNotFoundError(f"this installation has no {FIRST}; install mcsim again")


def place_for(folder: Path, language: str | None) -> tuple[Path, str]:
    """Where the notebooks belong, and their language. With none given, it is that of `folder`.

    A folder that holds the course in one language gets the other in a folder within it.
    """
    lessons = [path for path in sorted(folder.glob("[0-9][0-9]_*.ipynb")) if path.is_file()]
    names = {path.name for path in notebook_folder().iterdir()}
    found = [language_of(path.read_text("latin-1")) for path in lessons if path.name in names]
    language = language or (found[0] if found else ENGLISH)
    return (folder / language if found and language not in found else folder), language


def copy_notebooks(target: Path, student: bool = False, language: str = ENGLISH) -> Copied:
    """Copy each notebook and each page of the manual that `target` lacks.

    A file that is already there is never touched. A `student` gets no outputs.
    """
    if target.exists() and not target.is_dir():
        raise ValueError(f"{target} is a file; name a folder for the notebooks")
    copied = Copied([], [])
    if target.resolve() == notebook_folder():
        return copied  # These are the originals, and their links lead to docs/.
    for name, text in handouts.files(notebook_folder().parent, student, language).items():
        copy = target / name
        if not os.path.lexists(copy):
            copy.parent.mkdir(parents=True, exist_ok=True)
            write_text(copy, text)
            copied.new.append(copy)
        elif not copy.is_file() or copy.read_bytes() != text.encode():
            copied.kept.append(copy)
    return copied


def name_clashes(folder: Path) -> list[Path]:
    """The Python files in `folder` that have the name of a standard or installed module."""
    elsewhere = [place for place in sys.path if Path(place).resolve() != folder.resolve()]
    return [
        path
        for path in sorted(folder.glob("*.py"))
        if path.stem in sys.stdlib_module_names or PathFinder.find_spec(path.stem, elsewhere)
    ]


def open_lab(folder: Path, options: Sequence[str], language: str = ENGLISH) -> int:
    """Run JupyterLab in `folder`, opened on the first notebook, and return its exit status.

    Meanwhile the players are compiled in the background.
    """
    # The package allows version 7 for Colab, whose own pages can show it.
    if (widgets := metadata.version("ipywidgets")).startswith("7."):
        raise ValueError(
            f"JupyterLab cannot show the sliders of ipywidgets {widgets}. "
            'Run pip install "ipywidgets>=8.1" "ipykernel>=7.4", and then this again'
        )
    command = [
        *(*PYTHON, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST}",
        *options,
    ]
    if language != ENGLISH:  # The overrides.json there chooses the language of the menus.
        command.append(f"--LabApp.app_settings_dir={catalogues.FOLDER / language}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # As in a container, where there is no other user.
    # A fault in compiling shows itself in the notebook that meets it, so this can be silent.
    compiler, quiet = (*PYTHON, "-m", "mcsim.classroom.precompile"), subprocess.DEVNULL
    subprocess.Popen([*compiler, str(os.getpid())], stdin=quiet, stdout=quiet, stderr=quiet)
    return hand_over(command)


def hand_over(command: Sequence[str]) -> int:
    """Run a Python server until it is stopped, in this process where the system allows."""
    # So that `!mcsim` and `!pip` in a cell mean this environment, which may not be activated.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path}
    if os.name == "posix":
        sys.stdout.flush()
        os.execve(sys.executable, list(command), environment)
    lab = subprocess.Popen(command, env=environment)
    while lab.returncode is None:
        # The server gets Ctrl-C too, and takes a moment to shut its kernels down.
        with contextlib.suppress(KeyboardInterrupt):
            lab.wait()
    return lab.returncode
