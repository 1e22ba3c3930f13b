"""Marking a solved lesson, against its Run All: `python benchmarks/marking.py [NOTEBOOK ...]`.

Both run on one core, in the same run. Marking is the whole command, and is timed twice: before
anything has been compiled, and with the cache of compiled code that a first Run All has left.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from mcsim.classroom.lab import notebook_folder
from mcsim.classroom.marking.chapters import course


def solve(lesson: Path, folder: Path) -> Path:
    """Save a copy of a lesson with the shown solutions pasted in."""
    chapter, notebook = course()[int(lesson.name[:2])], nbformat.read(lesson, as_version=4)
    outlines = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]
    for cell, name in zip(outlines, chapter.exercises, strict=True):
        loans = [line for line in cell.source.splitlines() if "yours(" in line]
        cell.source = "\n".join([*loans, chapter.workbook.find(name).source(), f"check({name})"])
    nbformat.write(notebook, folder / lesson.name)
    return folder / lesson.name


def run_all(path: Path) -> float:
    began, place = time.perf_counter(), {"metadata": {"path": str(path.parent)}}
    NotebookClient(nbformat.read(path, as_version=4), timeout=None, resources=place).execute()
    return time.perf_counter() - began


def mark(path: Path) -> float:
    began, command = time.perf_counter(), [sys.executable, "-m", "mcsim", "mark", str(path)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    _, _, correct, _, asked, *_ = said.split()
    if correct != asked:
        raise SystemExit(f"a solved notebook lost marks:\n{said}")
    return time.perf_counter() - began


def main(lessons: list[Path]) -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| Notebook | Run All | Marking | Ratio | Ratio with nothing compiled |")
    print("|:--|--:|--:|--:|--:|")
    for lesson in lessons:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["MCSIM_CACHE_DIR"] = str(Path(folder, "cache"))
            path = solve(lesson, Path(folder))
            cold = mark(path) / run_all(path)
            running, marking = run_all(path), mark(path)
        shown = f"{running:.0f} s | {marking:.1f} s | {marking / running:.2f} | {cold:.2f}"
        print(f"| {lesson.stem} | {shown} |", flush=True)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sorted(notebook_folder().glob("0[3-9]_*.ipynb")))
