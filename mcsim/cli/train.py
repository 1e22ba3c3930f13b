"""The command that learns weights: `train`."""

import argparse
from pathlib import Path
from pkgutil import resolve_name

from mcsim.arena.progress import progress_bar
from mcsim.cli import zero
from mcsim.cli.common import Commands, output, tell
from mcsim.core import files, registry
from mcsim.core.arguments import whole

_TRAINABLE = {name: game.training for name, game in registry.GAMES.items() if game.training}


def add_commands(commands: Commands) -> None:
    """Enter these commands and their options."""
    train = commands.add_parser("train", help="learn weights from nothing, by self-play")
    train.add_argument(
        "game", help=f"{', '.join(_TRAINABLE)}; with --zero, any game with squares, or my_game.py"
    )
    train.add_argument("--games", type=int, help="default: as many as the shipped weights had")
    train.add_argument("--seed", type=int, default=1, help="default: 1, as for the shipped weights")
    train.add_argument("--out", metavar="FILE", help="default: GAME-weights.npz or .json, here")
    zero.add_options(train)
    train.set_defaults(run=_train)


def _train(options: argparse.Namespace) -> int:
    if options.zero:
        return zero.train(options)
    for option in zero.OPTIONS:
        if getattr(options, option) is not None:
            raise ValueError(f"--{option} is only for training with --zero")
    if ".py" in options.game:
        raise ValueError("a game of your own is learned by AlphaZero, so add --zero")
    training = resolve_name(registry.look_up(_TRAINABLE, options.game, "game to train"))
    games = whole(training.games if options.games is None else options.games, "--games")
    if Path(training.file).exists() and not options.out:
        raise ValueError(f"{training.file} is already there; to replace it, name it with --out")
    out = output(options.out or training.file, training.load, f"weights for {options.game}")
    print(f"Learning from {games:,} games of self-play.", flush=True)
    done, weights = 0, None
    try:
        with progress_bar(games, True) as bar:
            for done, weights in training.stages(games, options.seed):  # noqa: B007 (used below)
                bar.update(done - bar.n)
    except BaseException:
        if done:
            training.save(weights, spare := files.unused(out))
            tell(f"the weights after {done:,} games are in {spare}")
        raise
    training.save(weights, out)
    print(f"Saved {out}")
    return 0
