"""The commands that open the course: `lab` and `demo`."""

import argparse
from pathlib import Path

from mcsim import demos
from mcsim.classroom import lab
from mcsim.classroom.demo import VISITORS, addresses, voila_command
from mcsim.classroom.handouts import MANUAL
from mcsim.cli.common import Commands, tell
from mcsim.core.arguments import whole
from mcsim.language.catalogues import ENGLISH, LANGUAGES


def add_commands(commands: Commands) -> None:
    """Enter these commands and their options."""
    lab = commands.add_parser(
        "lab",
        help="copy the notebooks to a folder and open JupyterLab",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    lab.add_argument("dir", nargs="?", default="mcsim-course", help="default: %(default)s")
    lab.add_argument("--copy-only", action="store_true", help="stop after copying")
    lab.add_argument(
        "--student",
        action="store_true",
        help="leave out the outputs, and add the glossary and the project's assignment",
    )
    lab.add_argument(
        "--language", choices=LANGUAGES, help="zh for Chinese (default: that of DIR, or else en)"
    )
    lab.set_defaults(run=_lab, for_jupyter=[])

    demo = commands.add_parser("demo", help="serve the demonstrations as pages without code")
    demo.add_argument("--port", type=int, default=8866, help="default: %(default)s")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument(
        "--classroom",
        action="store_true",
        help="serve everyone on this computer's networks, with no password, and not only itself",
    )
    demo.add_argument(
        "--visitors", type=int, default=VISITORS, help="the most open pages (default: %(default)s)"
    )
    demo.add_argument("--language", choices=LANGUAGES, default=ENGLISH, help="zh for Chinese")
    demo.set_defaults(run=_demo)


def _lab(options: argparse.Namespace) -> int:
    folder, language = lab.place_for(Path(options.dir).expanduser(), options.language)
    copied = lab.copy_notebooks(folder, options.student, language)
    manual = folder / MANUAL  # Its many pages are reported as one.
    new, kept = (
        dict.fromkeys(manual if path.parent == manual else path for path in paths)
        for paths in copied
    )
    if new or options.copy_only:
        pages = [path.name for path in new if path.suffix != ".ipynb"]
        print(f"Notebooks copied to {folder}: {len(new) - len(pages)}")
        if pages:
            print(f"Beside them: {', '.join(pages)}")
    for path in kept:
        print(f"Kept your {path.name}. For a fresh copy, rename it and run this again.")
    for path in lab.name_clashes(folder):
        tell(f"warning: rename {path}. A notebook may mistake it for the module {path.stem}.")
    return 0 if options.copy_only else lab.open_lab(folder, options.for_jupyter, language)


def _demo(options: argparse.Namespace) -> int:
    port = whole(options.port, "--port", 1, 65535)
    visitors = whole(options.visitors, "--visitors")
    command = voila_command(port, options.classroom, visitors, options.language)
    print("Compiling the players. The first time takes a few minutes.", flush=True)
    demos.prepare_all()
    print(addresses(port, options.classroom), flush=True)
    return lab.hand_over([*command, *["--no-browser"] * options.no_browser])
