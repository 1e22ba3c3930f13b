"""The `mcsim` command. A mistake gets one line on standard error and exit status 2."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from importlib.metadata import version
from typing import NoReturn

from mcsim.cli import games, lessons, mark, tournament, train
from mcsim.cli.common import claims, tell


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(words: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may not fit the terminal.
    try:
        parser = _parser()
        options, rest = parser.parse_known_args(words)
        if "for_jupyter" in options and not options.copy_only:
            options.for_jupyter = rest
        elif rest:
            parser.error(f"unknown option {' '.join(rest)}")
        with claims, warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            return int(options.run(options))
    except BrokenPipeError:
        return 0
    except (ValueError, OSError, BrokenExecutor) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}"
        tell(message)
        return 2
    except KeyboardInterrupt:
        tell("interrupted")
        return 130


def pbrain() -> int:
    """`mcsim gomocup` as a program of its own, since managers pass an engine no arguments."""
    return main(["gomocup"])


def _parser() -> _Parser:
    parser = _Parser(prog="mcsim", description="A course in Monte Carlo simulation and game AI.")
    parser.add_argument("--version", action="version", version=f"mcsim {version('mcsim')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (lessons, games, mark, tournament, train):
        group.add_commands(commands)
    return parser
