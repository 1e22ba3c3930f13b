"""What several commands share."""

import argparse
import sys
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeAlias

from mcsim.core import files
from mcsim.core.text import printable

Commands: TypeAlias = "argparse._SubParsersAction[Any]"

claims = ExitStack()
"""The files that the running command has claimed. `main` lets them go when it ends."""


def tell(message: str) -> None:
    """Print one line on standard error."""
    print("mcsim:", printable(message), file=sys.stderr)


def add_run_options(command: argparse.ArgumentParser) -> None:
    """The seed, and where the games are played."""
    command.add_argument("--seed", type=int, help="the same seed gives the same games")
    where = command.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, default=1, help="games at a time (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")


def claim(path: Path) -> None:
    """Keep `path` for this command until it ends; an OSError if another run is writing to it."""
    claims.enter_context(files.locked(path))


def output(name: str, load: Callable[[Path], Any], holds: str) -> Path:
    """The file to save in, checked before the work and not after. It may replace only its like."""
    path = Path(name).expanduser()
    claim(path)
    if path.exists() and path.stat().st_size:
        try:
            with warnings.catch_warnings(action="ignore"):
                load(path)
        except ValueError:
            raise ValueError(
                f"{path} is already there and does not hold {holds}; choose another name"
            ) from None
        tell(f"{path} will be replaced when this has finished")
    return path
