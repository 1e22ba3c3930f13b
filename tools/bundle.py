"""Make a folder from which the course installs and runs with no network."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import run


def _linux(processor: str) -> tuple[str, list[str]]:
    # A wheel for an older C library works too, but pip must be told of each.
    older = [f"manylinux_2_{minor}_{processor}" for minor in range(28, 4, -1)]
    return f"{processor}-manylinux_2_28", [*older, f"manylinux2014_{processor}"]


# What uv calls each platform, and the tags of the wheels that run on it.
PLATFORMS = {
    "win_amd64": ("x86_64-pc-windows-msvc", ["win_amd64"]),
    "macosx_arm64": ("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "macosx_x86_64": ("x86_64-apple-darwin", ["macosx_13_0_x86_64"]),
    "linux_x86_64": _linux("x86_64"),
    "linux_aarch64": _linux("aarch64"),
}
README = """\
A course on Monte Carlo simulation and game AI, for Python {python} on {platform}.
It needs no network. Copy this folder to the computer, and in the copy run

    python run.py lab

The first run installs the course into .venv, which takes a few minutes. JupyterLab then opens
the lessons, which are kept in the folder notebooks with the manual.

中文版请运行 python run.py lab --language zh
"""
OFFLINE = "--no-index\n--find-links wheels\n"


def bundle(course: Path, out: Path, platform: str, python: str) -> None:
    """Make the folder `out` from the repository `course`. If a step fails, there is no `out`."""
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch, "bundle").resolve()
        wheels, pins = folder / "wheels", folder / "requirements.txt"
        _tool(course, "hatchling", "build", "--target", "wheel", "--directory", str(wheels))
        (ours,) = wheels.iterdir()

        versions = _versions(course, platform, python)
        pins.write_text(versions)
        tags = [f"--platform={tag}" for tag in PLATFORMS[platform][1]]
        target = [*tags, f"--python-version={python}", "--only-binary=:all:", "--no-deps"]
        print(f"Downloading {len(versions.splitlines())} packages.", flush=True)
        _tool(course, "pip", "download", *target, "-r", str(pins), "--dest", str(wheels))

        pins.write_text(f"{OFFLINE}{versions}./wheels/{ours.name}\n")
        (wheels / "made-for.txt").write_text(f"{platform} {python}\n")
        (folder / "README.txt").write_text(README.format(platform=platform, python=python), "utf-8")
        for name in ("run.py", "LICENSE"):
            shutil.copy(course / name, folder)
        folder.rename(out)


def _versions(course: Path, platform: str, python: str) -> str:
    """A line `name==version` for each package that the course needs there.

    pip cannot say: it follows the conditions of the computer that it runs on, and so would leave
    out what only Windows needs.
    """
    target = ["--python-platform", PLATFORMS[platform][0], "--python-version", python]
    options = ["--python", sys.executable, "--only-binary=:all:", "--no-emit-package=mcsim"]
    if mirror := _mirror():
        options += ["--default-index", mirror]
    plain = ["--no-header", "--no-annotate", "--color=never"]
    return _tool(course, "uv", "pip", "compile", "requirements.txt", *target, *options, *plain)


def _mirror() -> str:
    """The index that pip has been set to use, if any, since uv does not read pip's settings."""
    asked = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    setting = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
    return os.environ.get("PIP_INDEX_URL", setting)


def _tool(course: Path, name: str, *words: str) -> str:
    """Run a Python tool in the repository, and return what it prints."""
    command = [sys.executable, "-m", name, *words]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}\nNo folder was made; {name} gives the reason above.")
    return done.stdout


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser("python run.py bundle", description=__doc__)
    parser.add_argument(
        "--platform",
        choices=PLATFORMS,
        default=run.this_platform(),
        required=run.this_platform() not in PLATFORMS,
        help="the computers that it is for (default: %(default)s)",
    )
    parser.add_argument(
        "--python",
        default=sysconfig.get_python_version(),
        help="the version of Python on them (default: %(default)s)",
    )
    parser.add_argument("--out", type=Path, help="a new folder (default: one in dist/)")
    options = parser.parse_args(words)
    platform, python = options.platform, options.python
    if not re.fullmatch(r"3\.(1[1-9]|[2-9][0-9])", python):
        parser.error(f"--python takes two numbers, 3.11 or later, and not {python}")
    run.check_python(platform, python)
    out = (options.out or Path("dist", f"mcsim-{platform}-py{python}")).expanduser().absolute()
    if out.exists():
        sys.exit(f"{out} is already there. Move it away, or name another folder with --out.")
    bundle(run.ROOT, out, platform, python)
    print(f"Made {out}, for Python {python} on {platform}.")
    print("Copy it to each computer, and there run: python run.py lab")


if __name__ == "__main__":
    main(sys.argv[1:])
