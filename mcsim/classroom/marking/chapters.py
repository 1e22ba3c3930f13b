"""The chapters that can be marked, and which of them a notebook answers."""

import functools
import importlib.util
import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mcsim.classroom.lab import notebook_folder
from mcsim.exercises.workbook import Workbook
from mcsim.language import documents
from mcsim.language.notebooks import from_catalogue
from mcsim.records.reading import decode, read_bytes

MOST_CODE = 500_000
"""Characters in all of a notebook's code cells. A lesson has about 13,000."""

_IMPORTS_CHECK = re.compile(r"^from +(\S+) +import +(?:\([^)]*|.*)(?:\bcheck\b|\*)", re.MULTILINE)
_SITTING = re.compile(r"^#+ +(?:Sitting|课时) +(\d+)", re.MULTILINE)


class Cell(NamedTuple):
    """A code cell. Its `number` counts text cells too, and `sitting` is 0 above the first one."""

    number: int
    sitting: int
    code: str
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Chapter:
    """A lesson, or a teacher's `file`, with the sitting of each of its `exercises`."""

    name: str
    module: str
    workbook: Workbook
    exercises: dict[str, int]
    lesson: list[Cell] = field(default_factory=list)
    file: Path | None = None

    def __str__(self) -> str:
        return self.name if self.file else f"chapter {self.name}"

    @property
    def source(self) -> str:
        """The teacher's file, or the course's module."""
        return str(self.file or self.module)

    def lesson_in(self, language: str) -> list[Cell]:
        """The lesson's cells, with their comments as a copy in `language` has them."""
        convert = from_catalogue(language, f"{self.name:0>2}_*")
        return [cell._replace(code=documents.python(cell.code, convert)) for cell in self.lesson]

    def tagged(self, tag: str) -> list[str]:
        """The code of the lesson's cells that have this tag."""
        return [cell.code for cell in self.lesson if tag in cell.tags]


def read_cells(path: Path) -> list[Cell]:
    """The code of a notebook, and nothing of its outputs. A ValueError if the file is damaged."""
    text, cells, sitting = decode(read_bytes(path), "it"), [], 0
    try:
        for number, cell in enumerate(json.loads(text)["cells"], 1):
            source = "".join(cell["source"]).replace("\r\n", "\n").strip("\n")
            if cell["cell_type"] == "code":
                tags = tuple(cell.get("metadata", {}).get("tags", ()))
                cells.append(Cell(number, sitting, source.encode(errors="replace").decode(), tags))
            elif heading := _SITTING.search(source):
                sitting = int(heading[1])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is empty or damaged, or was not saved as a notebook") from None
    if sum(len(cell.code) for cell in cells) > MOST_CODE:
        raise ValueError(f"it holds more than {MOST_CODE:,} characters of code")
    return cells


@functools.cache
def course() -> list[Chapter]:
    """The lessons as they are shipped."""
    chapters = []
    for path in sorted(notebook_folder().glob("[0-9][0-9]_*.ipynb")):
        cells = read_cells(path)
        (module,) = (name for cell in cells for name in _IMPORTS_CHECK.findall(cell.code))
        exercises = {
            re.findall(r"^check\((\w+)\)", cell.code, re.MULTILINE)[-1]: cell.sitting
            for cell in cells
            if "exercise" in cell.tags
        }
        workbook = importlib.import_module(module).workbook
        chapters.append(Chapter(str(int(path.name[:2])), module, workbook, exercises, cells))
    return chapters


def teachers(file: Path) -> Chapter:
    """The exercises of the `workbook` that a teacher's Python file makes."""
    name = file.stem
    spec = importlib.util.spec_from_file_location(name, file)
    if not (spec and spec.loader and name.isidentifier()) or name in sys.stdlib_module_names:
        raise ValueError(f"students must import {file}, so give it a name like my_exercises.py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise ValueError(f"{file} cannot be run: {type(error).__name__}: {error}") from None
    if not isinstance(workbook := getattr(module, "workbook", None), Workbook):
        raise ValueError(f"{file} must have a line like `workbook = Workbook(Exercise(...))`")
    exercises = {exercise.name: 0 for exercise in workbook.exercises}
    return Chapter(name, name, workbook, exercises, file=file.resolve())


def answered(cells: list[Cell], chapters: list[Chapter]) -> list[Chapter]:
    """The chapters whose `check` a notebook imports; or else the one it defines most names of."""
    code = "\n".join(cell.code for cell in cells)
    modules = dict.fromkeys(_IMPORTS_CHECK.findall(code))
    if imported := [each for module in modules for each in chapters if each.module == module]:
        return imported
    defined = set(re.findall(r"^(?:def|class) +(\w+)", code, re.MULTILINE))
    likeliest = max(chapters, key=lambda chapter: len(defined & set(chapter.exercises)))
    if not defined & set(likeliest.exercises):
        raise ValueError("it has none of the course's exercises")
    return [likeliest]
