"""The files that marking leaves: grades, flags, what was passed over, and a page a student."""

from collections import Counter
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from statistics import mode

import jinja2
from markdown_it import MarkdownIt

from mcsim.classroom.downloads import Item
from mcsim.classroom.marking.copies import MAY_BE_CHANCE, likeness
from mcsim.classroom.marking.papers import NOT_A_NOTEBOOK, Row
from mcsim.classroom.spreadsheet import to_csv
from mcsim.core import files
from mcsim.exercises.workbook import CORRECT, UNTOUCHED, WRONG
from mcsim.language.catalogues import ENGLISH
from mcsim.language.messages import looked_up, translated
from mcsim.records import archives

OUTPUTS = ("grades.csv", "flags.csv", "passed-over.csv", "feedback")

Flag = tuple[Row, str, str, str]
"""A student, a file, an exercise, and the evidence that its answer was copied."""


def write_reports(
    header: list[str], rows: list[Row], flags: list[Flag], left: list[Item], out: Path
) -> Path | None:
    """Write OUTPUTS in `out`. Returns the folder to which earlier ones were moved, if any."""
    earlier = None
    if there := [out / name for name in OUTPUTS if (out / name).exists()]:
        earlier = files.unused(out / "earlier")  # The teacher may have written in them.
        earlier.mkdir()
        for path in there:
            path.rename(earlier / path.name)
    (out / "feedback").mkdir()
    pages, template, usual = {}, _template(), _language(rows, ENGLISH)
    for row in rows:
        path = files.unused(out / "feedback" / f"{archives.safe_name(row.name[:60])}.html")
        page = _feedback(template, row, _language([row], usual))
        files.write_bytes(path, page.encode(errors="replace"))
        pages[row] = f"feedback/{path.name}"
    files.write_text(out / "grades.csv", to_csv(_grades(header, pages, flags)))
    # An answer that many share is the more likely to be the natural one.
    counts = Counter(name for _, _, name, _ in flags)
    titles = ("student", "file", "exercise", "evidence", "students flagged for it")
    listed = [(row.name, file, name, why, counts[name]) for row, file, name, why in flags]
    files.write_text(out / "flags.csv", to_csv([titles, *listed]))
    reasons = [(str(file), file.problem) for file in left]
    files.write_text(out / "passed-over.csv", to_csv([("file", "why"), *reasons]))
    return earlier


def find_flags(rows: list[Row]) -> list[Flag]:
    """The answers that are like the shipped solution, the strongest evidence first."""
    found = [
        (row, str(file), name, evidence)
        for row in rows
        for paper, file in row.papers.items()
        for name in paper.marks
        if (evidence := likeness(paper, name))
    ]
    return sorted(found, key=lambda flag: MAY_BE_CHANCE in flag[3])


def _grades(header: list[str], pages: dict[Row, str], flags: list[Flag]) -> Iterator[list[object]]:
    asked = {paper.chapter: paper.exercises for row in pages for paper in row.papers}
    chapters = sorted(asked, key=lambda chapter: chapter.name)
    columns = [(chapter, name) for chapter in chapters for name in asked[chapter]]
    titles = [
        f"{str(each).replace('chapter ', 'ch')} {name}" if len(asked) > 1 else name
        for each, name in columns
    ]
    yield [*header, *titles, "total", "out of", "flags", "notes", "files", "feedback"]
    for row, page in pages.items():
        marks = {(p.chapter, name): mark for p in row.papers for name, mark in p.marks.items()}
        points = {key: int(mark.outcome == CORRECT) for key, mark in marks.items()}
        theirs = {paper.chapter for paper in row.papers}
        waiting = [f"{paper.chapter} is not marked yet" for paper in row.papers if not paper.marks]
        notes = [
            row.note,
            *waiting,
            *(f"no notebook of {each}" for each in chapters if each not in theirs),
        ]
        notes += [f"{file.parts[-1]}: {file.problem}" for file in _unmarked(row)]
        notes += [
            f"{name}: {mark.outcome}"
            for (_, name), mark in marks.items()
            if mark.outcome not in (CORRECT, WRONG, UNTOUCHED)
        ]
        notes += [
            f"errors in {paper.chapter}'s cells: {len(paper.problems)}"
            for paper in row.papers
            if paper.problems and paper.total < paper.attempts
        ]
        yield [
            *row.cells,
            *(points.get(column, "") for column in columns),
            "" if waiting else sum(points.values()),
            len(columns),
            ", ".join(name for whose, _, name, _ in flags if whose is row),
            " | ".join(filter(None, notes)),
            " | ".join(dict.fromkeys(map(str, row.papers.values()))),
            page,
        ]


def _unmarked(row: Row) -> list[Item]:
    """The files that a student may have meant to be marked, and that were not."""
    others = [file for file in row.files if file.problem]
    return [file for file in others if not row.papers or file.problem != NOT_A_NOTEBOOK]


def _language(rows: list[Row], otherwise: str) -> str:
    """The commonest language of these students' notebooks, if they have any."""
    return mode([paper.language for row in rows for paper in row.papers] or [otherwise])


def _feedback(template: jinja2.Template, row: Row, language: str) -> str:
    return template.render(
        student=row,
        unmarked=_unmarked(row),
        language=language,
        _=lambda words, *values: looked_up(words, language).format(*values),
        translated=lambda message: translated(str(message), language),
    )


def _template() -> jinja2.Template:
    # A message quotes what the student's code made, which must stay text.
    markdown = MarkdownIt("zero").enable(["backticks", "emphasis", "entity", "escape"])
    pages = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters["markdown"] = markdown.renderInline
    return pages.from_string((resources.files(__package__) / "feedback.html").read_text("utf-8"))
