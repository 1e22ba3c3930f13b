"""Marking a whole class, so that an interrupted run can go on where it stopped."""

import asyncio
import hashlib
import json
from pathlib import Path

from mcsim.arena.progress import progress_bar
from mcsim.classroom.marking.chapters import Chapter
from mcsim.classroom.marking.marker import Mark, Marker, Paper
from mcsim.classroom.marking.papers import Row
from mcsim.core import files

_PACKAGE = Path(__file__).resolve().parents[2]


def mark_papers(
    papers: list[Paper], seconds: float, workers: int, scratch: Path, hidden: list[Path], kept: Path
) -> None:
    """Give each paper its marks. They are `kept` in a folder, and taken from there next time."""
    kept.mkdir(exist_ok=True)
    course = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_PACKAGE.rglob("*.py")))))

    async def mark(paper: Paper, turn: asyncio.Semaphore) -> None:
        async with turn:
            saved = kept / f"{_fingerprint(paper, seconds, course.hexdigest())}.json"
            if saved.exists():
                marks, problems = json.loads(saved.read_bytes())
                paper.problems = dict(problems)
                paper.marks = {name: Mark(*mark) for name, mark in marks.items()}
            else:
                await Marker(paper, seconds, scratch, [scratch, *hidden]).mark()
                files.write_text(saved, json.dumps([paper.marks, list(paper.problems.items())]))
            bar.update()

    async def mark_all() -> None:
        turn = asyncio.Semaphore(workers)
        await asyncio.gather(*(mark(paper, turn) for paper in papers))

    # Windows' usual loop cannot wait for a kernel's sockets.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with progress_bar(len(papers), True, unit="notebook") as bar, runner:
        runner.run(mark_all())


def _fingerprint(paper: Paper, *settings: object) -> str:
    """Changes with anything that the marks depend on."""
    used = paper.files | ({"": paper.chapter.file} if paper.chapter.file else {})
    beside = {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in used.items()}
    facts = [paper.chapter.module, paper.exercises, paper.cells, beside, *settings]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def keep_those_that_count(rows: list[Row]) -> None:
    """Leave each student the best paper of each chapter. The others' files are told why."""
    begun = {
        paper.chapter for row in rows for paper in row.papers if paper.attempts or not paper.marks
    }
    for row in rows:
        best: dict[Chapter, Paper] = {}
        # One that has not been marked yet comes first, since it may be the best.
        for paper in sorted(row.papers, key=lambda p: (bool(p.marks), -p.total, -p.attempts)):
            file = row.papers[paper]
            if begun and paper.chapter not in begun:  # As when the whole course is zipped and sent.
                file.problem = f"nobody has begun {paper.chapter}"
            elif (other := best.setdefault(paper.chapter, paper)) is not paper and not other.marks:
                file.problem = f"{row.papers[other]} is not marked yet"
            elif other is not paper:
                counts = f"{row.papers[other]} counts with {other.total}"
                file.problem = f"it has {paper.total} correct, and {counts}"
        row.papers = {paper: row.papers[paper] for paper in row.papers if paper in best.values()}
        for file in row.papers.values():
            file.problem = ""
