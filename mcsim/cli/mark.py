"""The command that marks notebooks: `mark`."""

import argparse
import os
from pathlib import Path

from mcsim.cli.common import Commands
from mcsim.core.arguments import positive, whole


def add_commands(commands: Commands) -> None:
    """Enter this command and its options."""
    mark = commands.add_parser(
        "mark",
        help="mark the exercises in a class's notebooks, or in your own",
        epilog="After Ctrl-C, run the same command again to go on.",
    )
    mark.add_argument("dir", help="a folder or a zip of what was handed in, or one notebook")
    mark.add_argument("--out", metavar="DIR", help="for the results (default: marks)")
    mark.add_argument("--class-list", metavar="FILE", help="a CSV file with a row for each student")
    mark.add_argument("--exercises", metavar="FILE", help="a .py file with exercises of your own")
    mark.add_argument(
        "--only", nargs="+", default=[], metavar="WHAT", help="the likes of 3, 3.2 and minimax"
    )
    mark.add_argument(
        "--seconds", type=float, default=30, help="of processor time for a cell (default: 30)"
    )
    mark.add_argument(
        "--workers",
        type=int,
        default=min(4, os.cpu_count() or 1),
        help="notebooks at a time (default: %(default)s)",
    )
    mark.set_defaults(run=_mark)


def _mark(options: argparse.Namespace) -> int:
    # Here, since it loads Jupyter, which no other command should wait for.
    from mcsim.classroom.marking.command import mark

    paths = (options.dir, options.out, options.class_list, options.exercises)
    source, out, class_list, exercises = (each and Path(each).expanduser() for each in paths)
    seconds, workers = positive(options.seconds, "--seconds"), whole(options.workers, "--workers")
    return mark(source, out, class_list, exercises, options.only, seconds, workers)
