"""The files that marking leaves: grades, flags, what was passed over, and a page a student."""

from collections import Counter
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt

from mcsim.classroom.marking.copies import MAY_BE_CHANCE
from mcsim.classroom.marking.files import NOT_A_NOTEBOOK, File
from mcsim.classroom.marking.grading import Results, Student
from mcsim.classroom.marking.marker import CORRECT, UNTOUCHED, WRONG
from mcsim.classroom.spreadsheet import to_csv
from mcsim.core import files
from mcsim.records import archives

OUTPUTS = ("grades.csv", "flags.csv", "passed-over.csv", "feedback")


def write_reports(results: Results, out: Path) -> Path | None:
    """Write OUTPUTS in `out`. Returns the folder to which earlier ones were moved, if any."""
    earlier = None
    if there := [out / name for name in OUTPUTS if (out / name).exists()]:
        earlier = files.unused(out / "earlier")  # The teacher may have written in them.
        earlier.mkdir()
        for path in there:
            path.rename(earlier / path.name)
    (out / "feedback").mkdir()
    pages, template = {}, _template()
    for student in results.students:
        path = files.unused(out / "feedback" / f"{archives.safe_name(student.name[:60])}.html")
        page = template.render(student=student, unmarked=_unmarked(student))
        files.write_bytes(path, page.encode(errors="replace"))
        pages[student.name] = f"feedback/{path.name}"
    files.write_text(out / "grades.csv", to_csv(_grades(results, pages)))
    header = ("student", "file", "exercise", "evidence", "students flagged for it")
    files.write_text(out / "flags.csv", to_csv([header, *flags(results)]))
    left = [(str(file), file.problem) for file in results.passed_over]
    files.write_text(out / "passed-over.csv", to_csv([("file", "why"), *left]))
    return earlier


def flags(results: Results) -> list[tuple[str, str, str, str, int]]:
    """The rows of flags.csv. An answer that many share is the more likely to be the natural one."""
    found = [
        (paper, exercise, mark.flag)
        for student in results.students
        for paper in student.papers
        for exercise, mark in paper.marks.items()
        if mark.flag
    ]
    counts = Counter((paper.chapter, exercise) for paper, exercise, _ in found)
    found.sort(key=lambda row: (row[2].startswith("cell"), MAY_BE_CHANCE in row[2]))
    return [
        (paper.student, str(paper.file), exercise, flag, counts[paper.chapter, exercise])
        for paper, exercise, flag in found
    ]


def _grades(results: Results, pages: dict[str, str]) -> Iterator[list[object]]:
    papers = [paper for student in results.students for paper in student.papers]
    chapters = sorted({paper.chapter for paper in papers}, key=lambda chapter: chapter.number)
    asked = {(paper.chapter, name) for paper in papers for name in paper.marks}
    columns = [
        (chapter, name)
        for chapter in chapters
        for name in dict.fromkeys(name for edition in chapter.editions for name in edition)
        if (chapter, name) in asked
    ]
    titles = [name if len(chapters) == 1 else f"ch{each.number} {name}" for each, name in columns]
    yield ["student", *titles, "total", "out of", "flags", "notes", "files", "feedback"]
    for student in results.students:
        marks = {(p.chapter, name): mark for p in student.papers for name, mark in p.marks.items()}
        points = {key: int(mark.outcome == CORRECT) for key, mark in marks.items()}
        theirs = [paper.chapter for paper in student.papers]
        notes = [f"no notebook of chapter {each.number}" for each in chapters if each not in theirs]
        notes += [f"{file.parts[-1] or file}: {file.problem}" for file in _unmarked(student)]
        notes += [
            f"{name}: {mark.outcome}"
            for (_, name), mark in marks.items()
            if mark.outcome not in (CORRECT, WRONG, UNTOUCHED)
        ]
        yield [
            student.name,
            *(points.get(column, "") for column in columns),
            sum(points.values()),
            len(points),
            ", ".join(name for (_, name), mark in marks.items() if mark.flag),
            " | ".join(notes),
            " | ".join(dict.fromkeys(str(paper.file) for paper in student.papers)),
            pages[student.name],
        ]


def _unmarked(student: Student) -> list[File]:
    """The files that a student may have meant to be marked, and that were not."""
    marked = [paper.file for paper in student.papers]
    others = [file for file in student.files if file not in marked]
    return [file for file in others if not marked or file.problem != NOT_A_NOTEBOOK]


def _template() -> jinja2.Template:
    # A message quotes what the student's code made, which must stay text.
    markdown = MarkdownIt("zero").enable(["backticks", "emphasis", "entity", "escape"])
    pages = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    pages.filters["markdown"] = markdown.renderInline
    return pages.from_string((resources.files(__package__) / "feedback.html").read_text("utf-8"))
