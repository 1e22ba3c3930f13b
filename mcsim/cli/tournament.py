"""The commands for a class's contest: `tournament`, `starter` and `check-entry`."""

import argparse
from importlib import resources
from pathlib import Path

from mcsim.arena.pools import executor_for
from mcsim.classroom.tournament import intake, league, trial
from mcsim.cli.common import Commands, add_run_options, tell
from mcsim.cli.games import GAME_HELP, add_openings, game_of
from mcsim.core import files
from mcsim.core.arguments import whole
from mcsim.core.owngame import game_named

_SECONDS_HELP = "of processor time for a move (default: 1)"
_SANDBOX = "Each entry is kept to its own files. That stops a slip, but not a determined attacker."


def add_commands(commands: Commands) -> None:
    """Enter these commands and their options."""
    tournament = commands.add_parser(
        "tournament",
        help="play the agents in a folder against one another, or against yardsticks",
        epilog=f"{_SANDBOX} Run the same command again to resume.",
    )
    tournament.add_argument("game", help=GAME_HELP)
    tournament.add_argument("dir", help="a folder of entries, or a learning platform's zip")
    tournament.add_argument("--games", type=int, default=10, help="for a pairing (default: 10)")
    tournament.add_argument("--seconds", type=float, default=1.0, help=_SECONDS_HELP)
    add_openings(tournament)
    mode = tournament.add_mutually_exclusive_group()
    mode.add_argument(
        "--swiss", type=int, metavar="ROUNDS", help="play Swiss rounds, not a round robin"
    )
    mode.add_argument(
        "--yardstick",
        action="append",
        default=[],
        metavar="AGENT",
        help="entries meet only this agent or file; give it once for each yardstick",
    )
    tournament.add_argument(
        "--check", action="store_true", help="list what would be taken, and play nothing"
    )
    add_run_options(tournament)
    tournament.add_argument(
        "--out",
        metavar="DIR",
        help="for the results (default: DIR/results, or NAME-results beside a zip)",
    )
    tournament.set_defaults(run=_tournament)

    starter = commands.add_parser("starter", help="write a file from which to build an agent")
    starter.add_argument("file", nargs="?", default="my_agent.py", help="default: %(default)s")
    starter.set_defaults(run=_starter)

    check = commands.add_parser(
        "check-entry", help="try your entry as a tournament will take it", epilog=_SANDBOX
    )
    check.add_argument("game", help=GAME_HELP)
    check.add_argument("entry", help="the .py file, folder or zip that you will hand in")
    check.add_argument("--seconds", type=float, default=1.0, help=_SECONDS_HELP)
    check.set_defaults(run=_check_entry)


def _tournament(options: argparse.Namespace) -> int:
    given = Path(options.dir).expanduser()
    usual = given.with_name(f"{given.stem}-results") if given.is_file() else given / "results"
    out = Path(options.out or usual).expanduser()
    game, workers = game_of(options), whole(options.workers, "--workers")
    # Every entry has a process already, so workers need no pool of processes as well.
    with executor_for(scheduler=options.scheduler) as cluster:
        if options.check:
            terms = league.terms_for(game, options.seconds, given, out)
            print(intake.take_in(given, terms, options.yardstick, out, cluster, workers))
            return 0
        try:
            result = league.tournament(
                game,
                options.dir,
                options.games,
                options.seed,
                cluster,
                seconds=options.seconds,
                out=out,
                workers=workers,
                swiss=options.swiss,
                yardsticks=options.yardstick,
                openings=options.openings,
            )
        except KeyboardInterrupt:
            tell(f"interrupted; finished games are in {out}, and the same command resumes")
            return 130
    print(f"\n{result}")
    print(f"Saved in {out}. The page for the class is results.html, and the table standings.csv.")
    return 0


def _check_entry(options: argparse.Namespace) -> int:
    is_ready, report = trial.try_entry(game_named(options.game), options.entry, options.seconds)
    print(*report, "It is ready to hand in." if is_ready else "It is not ready.", sep="\n")
    return 0 if is_ready else 1


def _starter(options: argparse.Namespace) -> int:
    path = Path(options.file).expanduser()
    if path.suffix != ".py":
        raise ValueError(f"an entry is a Python file, so {path} must end in .py")
    if path.exists():
        raise ValueError(f"{path} is already there; choose another name")
    files.write_text(
        path, resources.files("mcsim.classroom").joinpath("starter.py").read_text("utf-8")
    )
    print(f"Wrote {path}. Edit it, and run it with Python to try your agent.")
    return 0
