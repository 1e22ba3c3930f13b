"""`mcsim mark`, from the files that were handed in to what it prints."""

import html
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from mcsim.classroom.downloads import CLUTTER, Item, Opener
from mcsim.classroom.marking import chapters, grading, reports
from mcsim.classroom.marking.classlist import ClassList
from mcsim.classroom.marking.marker import Paper
from mcsim.classroom.marking.papers import NOT_A_NOTEBOOK, Row, choose, rows_of
from mcsim.core import files
from mcsim.core.text import printable
from mcsim.exercises.workbook import CORRECT, UNTOUCHED
from mcsim.language.messages import translated

_MOST_LISTED = 10
_KEPT = ".marked"


def mark(
    source: Path,
    out: Path | None,
    class_list: Path | None,
    exercises: Path | None,
    only: list[str],
    seconds: float,
    workers: int,
) -> int:
    """Mark a class into the folder `out`, or one notebook on the screen. Returns the status."""
    if not source.exists():
        raise ValueError(f"there is no such folder, zip or notebook as {source}")
    on_screen = source.suffix == ".ipynb" and not (out or class_list)
    out = out or Path("marks")
    if not on_screen and (source.resolve() == out.resolve() or out.is_file()):
        raise ValueError(f"--out must name a folder for the marks alone, and {out} is not one")
    listed = ClassList(class_list) if class_list else None
    chosen = choose(chapters.course() + ([chapters.teachers(exercises)] if exercises else []), only)
    with ExitStack() as until_done:
        temporary = tempfile.TemporaryDirectory(prefix="mcsim-", ignore_cleanup_errors=True)
        scratch, interrupted = Path(until_done.enter_context(temporary)), False
        marks_before = [path.parent for path in source.glob("*/passed-over.csv")]
        try:
            download = Opener(scratch, [out, *marks_before]).open(source)
        except ValueError as error:
            raise ValueError(f"cannot mark {source}: {error}") from None
        rows, strays = rows_of(download, chosen, listed)
        if not (papers := [paper for row in rows + strays for paper in row.papers]):
            reasons = [f"; {file}: {file.problem}" for file in download.files()]
            raise ValueError(f"{source} holds no notebook to mark{''.join(reasons[:3])}")
        for chapter, names in {paper.chapter: paper.exercises for paper in papers}.items():
            if absent := [name for name in chosen[chapter] if name not in names]:
                print(f"Left out of {chapter}, since no notebook has them: {', '.join(absent)}")
        if not on_screen:
            out.mkdir(parents=True, exist_ok=True)
            until_done.enter_context(files.locked(out / "grades.csv"))
        hidden = [path.resolve() for path in (source, out, class_list) if path]
        try:
            kept = (scratch if on_screen else out) / _KEPT
            grading.mark_papers(papers, seconds, workers, scratch, hidden, kept)
        except KeyboardInterrupt:
            interrupted = True
        if source.suffix == ".ipynb":
            for paper in (paper for paper in papers if paper.marks):
                _show(paper)
        if not on_screen:
            _report(listed.header if listed else ["student"], rows, strays, download, out)
    if interrupted:
        done = sum(bool(paper.marks) for paper in papers)
        print(
            f"Interrupted with {done} of {len(papers)} marked. The same command goes on from here."
        )
    return 130 if interrupted else 0


def _show(paper: Paper) -> None:
    say = partial(translated, language=paper.language)
    print(say(f"{paper.chapter}: {paper.total} of {len(paper.marks)} correct").capitalize())
    for name, (outcome, message, _) in paper.marks.items():
        advice = "" if outcome in (CORRECT, UNTOUCHED) else html.unescape(say(message))
        print(f"  {name}: {say(outcome)}.", printable(advice))
    for number, problem in paper.problems.items():
        print(say(f"Cell {number} {printable(problem)}"))


def _report(
    header: list[str], rows: list[Row], strays: list[Row], download: Item, out: Path
) -> None:
    grading.keep_those_that_count(rows)
    for stray in strays:
        (file,) = stray.files
        marks = [
            f"it has {each.total} correct in {each.chapter}" for each in stray.papers if each.marks
        ]
        file.problem = "; ".join(filter(None, [*stray.cells, *marks, file.problem]))
    unplaced, flags = [stray.files[0] for stray in strays], reports.find_flags(rows)
    helpers = {path for row in rows for paper in row.papers for path in paper.files.values()}
    unused = (
        file for file in download.files() if file.path not in helpers or file.path.suffix != ".py"
    )
    left = sorted(
        (file for file in unused if file.problem),
        key=lambda file: (
            file not in unplaced,
            file.problem == CLUTTER,
            file.problem == NOT_A_NOTEBOOK,
        ),
    )
    earlier = reports.write_reports(header, rows, flags, left, out)
    notable = [file for file in left if file.problem not in (CLUTTER, NOT_A_NOTEBOOK)]
    for file in notable[: len(unplaced) + _MOST_LISTED]:
        print(printable(f"Passed over {file}: {file.problem}"))
    if unmarked := [row.name for row in rows if not row.papers]:
        print(printable(f"Nothing could be marked for: {', '.join(unmarked)}"))
    if shared := dict.fromkeys(row.name.rpartition("/")[0] for row in rows if "/" in row.name):
        print(f"Split into rows, as they may be several students': {', '.join(shared)}")
    print(f"Students: {len(rows)}, in {out / 'grades.csv'} and {out / 'feedback'}")
    print(f"Answers to look at: {len(flags)}, in {out / 'flags.csv'}")
    print(f"Files passed over: {len(left)}, in {out / 'passed-over.csv'}")
    if earlier:
        print(f"The marks that were there before are now in {earlier}")
