"""Marking one notebook, by running it as its student may have done."""

import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mcsim.classroom.marking.chapters import Cell, Chapter
from mcsim.classroom.marking.kernel import Kernel, started
from mcsim.exercises.workbook import CORRECT, UNTOUCHED
from mcsim.language.notebooks import language_of
from mcsim.ui.tables import literal

TURNS = 30
"""A notebook is given up when it has taken this many times the limit for one cell."""

STOPPED, BROKEN, MISSING = "stopped", "error in its cell", "missing"


class Mark(NamedTuple):
    """How an exercise went. The `message` is Markdown, and `code` is the cell with the answer."""

    outcome: str
    message: str
    code: str = ""


@dataclass(eq=False)
class Paper:
    """A notebook's `cells`, the `files` beside it, and its `marks` for one chapter's `exercises`.

    `problems` says what went wrong in each cell that failed, by its number.
    """

    chapter: Chapter
    exercises: list[str]
    cells: list[Cell]
    files: dict[str, Path] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)

    @property
    def language(self) -> str:
        """The language of the notebook, in which its student gets their feedback."""
        return language_of("\n".join(cell.code for cell in self.cells))

    @property
    def total(self) -> int:
        """How many answers are correct."""
        return sum(mark.outcome == CORRECT for mark in self.marks.values())

    @property
    def attempts(self) -> int:
        """How many exercises have been begun."""
        return sum(mark.outcome not in (UNTOUCHED, MISSING) for mark in self.marks.values())


class Marker:
    """Marks one paper, with `seconds` for a cell, in a folder of `scratch`."""

    def __init__(self, paper: Paper, seconds: float, scratch: Path, hidden: list[Path]) -> None:
        self.paper, self.seconds, self.scratch, self.hidden = paper, seconds, scratch, hidden
        self.marks: dict[str, Mark] = {}
        self.problems: dict[int, str] = {}
        self.told: set[str] = set()  # An earlier run has said why these fail.
        self.given = {cell.code: cell for cell in paper.chapter.lesson_in(paper.language)}
        self.spent = 0.0

    async def mark(self) -> None:
        """Fill in the paper's marks and problems."""
        for cells in self._ways_to_run():
            # The end of a run checks each last answer, in a cell that has no number.
            ending = [f"get_ipython().recorder.judge_last({name!r})" for name in self._open()]
            set_up = [Cell(0, 0, code) for code in self.paper.chapter.tagged("setup")]
            cells = [*set_up, *cells, *(Cell(0, 0, code) for code in ending)]
            while fatal := await self._run(cells):
                cells = [cell for cell in cells if cell != fatal]
            self.told = set(self.marks)
        self.paper.problems = self.problems
        self.paper.marks = {name: self._final(name) for name in self.paper.exercises}

    def _ways_to_run(self) -> Iterator[list[Cell]]:
        """The whole notebook, and then the other ways that may yet make an answer pass."""
        skippable = [code for code, cell in self.given.items() if "skippable" in cell.tags]
        quick = [cell for cell in self.paper.cells if cell.code not in skippable]
        yield quick
        for sitting in sorted({cell.sitting for cell in quick} - {0}):
            cells = [cell for cell in quick if cell.sitting in (0, sitting)]
            tidy = [cell for cell in cells if not self._is_scratch(cell)]
            for way in [cells] if tidy == cells else [cells, tidy]:
                if any(self._is_open_work(cell) for cell in way if cell.sitting):
                    yield way
        early = [each for each in quick if "NameError" in self.problems.get(each.number, "")]
        lacking = any("NameError" in mark.message for mark in self.marks.values())
        if lacking or (early and any(map(self._is_open_work, quick))):
            yield [
                *self.paper.cells,
                *early,
            ]  # The name may come from a skipped cell, or from below.

    def _open(self) -> list[str]:
        """The exercises that have not passed."""
        passed = {name for name, mark in self.marks.items() if mark.outcome == CORRECT}
        return [name for name in self.paper.exercises if name not in passed]

    def _is_open_work(self, cell: Cell) -> bool:
        """Whether a cell differs from the lesson's, and names an exercise that may yet pass."""
        return cell.code not in self.given and _names_one(cell, self._open())

    def _is_scratch(self, cell: Cell) -> bool:
        """Whether a cell of a sitting differs from the lesson's, and names no exercise."""
        is_answer = _names_one(cell, self.paper.chapter.exercises)
        return bool(cell.sitting) and cell.code not in self.given and not is_answer

    async def _run(self, cells: list[Cell]) -> Cell | None:
        """Run `cells` in a new kernel and folder. Returns the one that cost the kernel, if any."""
        if self._is_done():
            return None
        with tempfile.TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True) as folder:
            (home := Path(folder, "home")).mkdir()
            for name, path in self.paper.files.items():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, home / name)
            async with started(self.paper.chapter.source, home, self.hidden) as kernel:
                for cell in cells:
                    if self._is_done():
                        break
                    await self._run_cell(kernel, cell)
                    if not kernel.alive:
                        return cell
        return None

    async def _run_cell(self, kernel: Kernel, cell: Cell) -> None:
        kernel.spent = 0
        problem = await kernel.run(cell.code, self.seconds)
        self.spent += kernel.spent
        if problem and cell.number:
            self.problems.setdefault(cell.number, problem)
        for name, outcome, message, code in kernel.verdicts():
            is_news = outcome == CORRECT or (outcome != UNTOUCHED and name not in self.told)
            if name in self._open() and is_news:
                self.marks[name] = Mark(outcome, message or f"Your code {literal(problem)}.", code)

    def _is_done(self) -> bool:
        return not self._open() or self.spent > TURNS * self.seconds

    def _final(self, name: str) -> Mark:
        if name in self.marks:
            return self.marks[name]
        begins = re.compile(rf"^(def|class) +{name}\b", re.MULTILINE)
        theirs = [cell for cell in self.paper.cells if begins.search(cell.code)]
        for cell in (
            cell for cell in theirs if cell.number in self.problems and cell.code not in self.given
        ):
            return Mark(
                BROKEN, f"Cell {cell.number} {literal(self.problems[cell.number])}", cell.code
            )
        if self.spent > TURNS * self.seconds:
            return Mark(STOPPED, "The notebook had used up its time before this exercise.")
        if theirs:
            return Mark(UNTOUCHED, "The notebook has no finished answer of your own.")
        return Mark(MISSING, f"No code cell defines `{name}`.")


def _names_one(cell: Cell, exercises: Collection[str]) -> bool:
    return any(word in exercises for word in re.findall(r"\w+", cell.code))
