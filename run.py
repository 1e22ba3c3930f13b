"""Set the course up in .venv if that is needed, then run one command.

python run.py lab       open the first notebook in JupyterLab; add --language zh for Chinese
python run.py test      run the tests on every core, and list the slowest
python run.py book      build the course as a web site, in site/
python run.py bundle    make a folder from which the course installs with no network
python run.py refresh   re-run and tidy the notebooks (for authors)
python run.py translations   list the English that has no Chinese yet (for authors)
"""

import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Every core. A file stays on one worker, since its tests share one run of a lesson or a server.
PARALLEL = ["-n", "auto", "--dist", "loadfile"]
COMMANDS = {
    "lab": ("requirements.txt", ["-m", "mcsim", "lab", "notebooks"]),
    "test": ("requirements-dev.txt", ["-m", "pytest", *PARALLEL, "--durations=15"]),
    "book": ("requirements-book.txt", ["-m", "book"]),
    "bundle": ("requirements-bundle.txt", ["-m", "tools.bundle"]),
    "refresh": ("requirements.txt", ["tools/refresh_notebooks.py"]),
    "translations": ("requirements.txt", ["-m", "tools.translations"]),
}


def this_platform() -> str:
    """The system and the processor that this Python is for, as `bundle --platform` names them."""
    if sys.platform == "darwin":  # One Python for macOS serves both kinds of processor.
        return f"macosx_{platform.machine()}"
    return sysconfig.get_platform().replace("-", "_")


def check_python(system: str, version: str) -> None:
    """Stop with the reason if the course cannot be installed on this Python, such as "3.12"."""
    if system == "macosx_x86_64" and int(version.split(".")[1]) > 13:
        sys.exit(
            f"On an Intel Mac the course needs Python 3.11, 3.12 or 3.13, and not {version}: "
            "Numba, which compiles the players, has no release for later ones. Install Python "
            "3.13 from python.org, and use the command python3.13 in place of python."
        )
    made_for = ROOT / "wheels" / "made-for.txt"  # Only a bundle has it.
    if made_for.exists() and made_for.read_text().split() != [system, version]:
        theirs, needed = made_for.read_text().split()
        sys.exit(
            f"This folder was made for Python {needed} on {theirs}, and this is Python {version} "
            f"on {system}. Use that Python, or make the folder again with: "
            f"python run.py bundle --platform {system} --python {version}"
        )


def install(requirements: str) -> None:
    """Make .venv and install into it, unless the same lists were installed there before."""
    sources = [*ROOT.glob("pyproject.toml"), *sorted(ROOT.glob("requirements*.txt"))]
    wanted = os.fsencode(ROOT) + b"".join(path.read_bytes() for path in sources)
    stamp = VENV / f"installed-{requirements}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    pip = [str(PYTHON), "-m", "pip"]
    usable = PYTHON.exists() and not subprocess.call([*pip, "-V"], stdout=subprocess.DEVNULL)
    if not usable:
        check_python(this_platform(), sysconfig.get_python_version())
    print("Installing the course into .venv. The first time takes a few minutes.", flush=True)
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    # An Intel Mac has wheels only for older releases of some packages, and may have no compiler.
    if subprocess.call([*pip, "install", "--prefer-binary", "-r", requirements], cwd=ROOT):
        sys.exit("The installation failed; pip gives the reason above. Run this again to retry.")
    stamp.write_bytes(wanted)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not words or words[0] not in COMMANDS:
        print(__doc__, file=sys.stderr)
        return 0 if words in (["-h"], ["--help"]) else 2
    requirements, command = COMMANDS[words[0]]
    if not (ROOT / requirements).exists():
        sys.exit(f"`{words[0]}` needs the course's repository. This folder has no {requirements}.")
    install(requirements)
    child = subprocess.Popen([str(PYTHON), *command, *words[1:]], cwd=ROOT)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue  # The child gets Ctrl-C too, and JupyterLab asks before it stops.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
