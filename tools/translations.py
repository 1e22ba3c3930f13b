"""List the English that has no translation yet: `python run.py translations [--update]`.

With --update the catalogues are first brought in line with the English. A piece that has changed
keeps its old translation as a fuzzy one, which is a start for the translator and is never shown.
messages/words.po is left alone: it is for the single words and the phrases that this does not find.
"""

import argparse
import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from mcsim.classroom.marking.chapters import course
from mcsim.language import documents
from mcsim.language.catalogues import FOLDER, translations
from mcsim.language.notebooks import convert_cells

ROOT = Path(__file__).resolve().parent.parent
LANGUAGE = "zh"
CHAPTERS = ("start", "pi", "chance", "tictactoe", "einstein", "gomoku", "connect4", "zero", "walks")
# The files whose messages a learner is shown, by the catalogue that holds them.
SHOWN = {
    "messages/exercises": [
        "mcsim/exercises/*.py",
        "mcsim/classroom/downloads.py",
        "mcsim/classroom/marking/chapters.py",
        "mcsim/classroom/marking/feedback.html",
        "mcsim/classroom/marking/grading.py",
        "mcsim/classroom/marking/kernel.py",
        "mcsim/classroom/marking/marker.py",
        "mcsim/classroom/marking/papers.py",
    ],
    "messages/board": [
        "mcsim/panel/**/*.*",
        "mcsim/ui/live.py",
        "mcsim/ui/stepper.py",
        "mcsim/ui/web/*",
        "mcsim/classroom/demo/pages.py",
        "book/chapters.py",
        "book/conf.py",
    ],
    "messages/files": [
        "mcsim/records/formats.py",
        "mcsim/records/gamefile.py",
        "mcsim/records/jsontext.py",
        "mcsim/records/reading.py",
        "mcsim/contest/records/*.py",
        "mcsim/pi/pasted.py",
    ],
    **{
        f"messages/{name}": [f"mcsim/{name}/{part}" for part in ("exercises*/*", "view*/*")]
        + [f"mcsim/{name}/{part}.py" for part in ("exercises", "view")]
        for name in CHAPTERS
    },
}
# Figures keep their English, since Matplotlib cannot count on a Chinese font.
FIGURES = re.compile(r"figures\.py|\b(axes?|figure|scene|plot)\b.*\.\w+$|^(Scene|chart|image)$")
PROSE = re.compile(r"^[A-Z][a-z-]+\.?$|(^|[ (*\[])[A-Za-z]{2,}[,:]? | [A-Za-z]{2,}[.,:?!…)]*$")
NOT_PROSE = re.compile(r"^[\w.]+\(.*\)$|\bmc-|^mcsim|^[a-z]+:\S|\dpx")
# A value that is a sentence of its own, as in "Not saved. {reason}", divides an f-string in two.
OWN_SENTENCE = re.compile(r"(?<=[.?!]) ?\0(?:$| (?=[A-Z]))|^\0 (?=[A-Z][a-z]* )")

Pieces = dict[str, str]
"""Pieces of English, each with a note for the translator."""


def needed() -> dict[str, Pieces]:
    """What each catalogue should hold. A message that several packages show is in the first."""
    found = {path.stem: _in_notebooks([path]) for path in sorted(ROOT.glob("notebooks/0*.ipynb"))}
    found["demos"] = _in_notebooks(sorted(ROOT.glob("notebooks/demos/*.ipynb")))
    found["project"] = notes = Notes()
    documents.markdown((ROOT / "docs/project.md").read_text("utf-8"), notes.take)
    found["messages/solutions"] = notes = Notes()
    for exercise in (each for chapter in course() for each in chapter.workbook.exercises):
        documents.python(exercise.source(), notes.take)
    seen = set(notes)
    for name, patterns in SHOWN.items():
        paths = [path for each in patterns for path in sorted(ROOT.glob(each))]
        pieces = (
            each for path in paths if not FIGURES.search(path.name) for each in _in_file(path)
        )
        found[name] = {text: note for text, note in pieces if _is_prose(text) and text not in seen}
        seen |= set(found[name])
    return found


class Notes(Pieces):
    """Collects the pieces of a document."""

    def take(self, piece: str) -> str:
        self[piece] = ""
        return piece


def _in_notebooks(paths: list[Path]) -> Pieces:
    notes = Notes()
    for path in paths:
        convert_cells(json.loads(path.read_bytes()), notes.take)
    return notes


def _in_file(path: Path) -> Iterator[tuple[str, str]]:
    if path.suffix == ".py":
        for text, values in _strings(ast.parse(path.read_bytes())):
            yield text, ", ".join([path.relative_to(ROOT).as_posix(), *values])
    elif path.suffix == ".html":
        yield from (
            (text, path.name) for text in re.findall(r'_\("(.+?)"', path.read_text("utf-8"))
        )
    elif path.suffix == ".js":
        documents.javascript(path.read_text("utf-8"), (notes := Notes()).take)
        yield from ((text, path.name) for text in notes)


def _strings(node: ast.AST) -> Iterator[tuple[str, list[str]]]:
    """Each string below `node` but docstrings and figures' labels, with what fills its blanks."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and FIGURES.search(ast.unparse(node.func)):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value.strip(), []
    elif isinstance(node, ast.JoinedStr):
        inside = [part.value for part in node.values if isinstance(part, ast.FormattedValue)]
        whole = "".join(str(p.value) if isinstance(p, ast.Constant) else "\0" for p in node.values)
        values = [ast.unparse(value) for value in inside]
        for part in OWN_SENTENCE.split(whole):
            first, *rest = part.strip().split("\0")
            text = first + "".join(f"{{{at}}}{words}" for at, words in enumerate(rest))
            yield text, [f"{{{at}}} is {values.pop(0)}" for at in range(len(rest))]
            del values[:1]
        for value in inside:
            yield from _strings(value)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _is_prose(text: str) -> bool:
    return bool(PROSE.search(re.sub(r"`[^`]*`", "0", text))) and not NOT_PROSE.search(text)


def update(name: str, pieces: Pieces) -> None:
    """Make the catalogue `name` hold `pieces`, with the translations that there are."""
    path, template = FOLDER / LANGUAGE / f"{name}.po", Catalog(project="mcsim")
    for text, note in pieces.items():
        template.add(text, auto_comments=[note] if note else [])
    with path.open(encoding="utf-8-sig") as file:
        catalogue = read_po(file, abort_invalid=True)
    catalogue.update(template, update_creation_date=False)
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel takes any per cent sign for a format.
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)


def missing(catalogues: dict[str, Pieces]) -> Iterator[tuple[str, str]]:
    """Each piece that is shown in English for want of a translation, after its catalogue."""
    for name, pieces in catalogues.items():
        known = translations(LANGUAGE, re.sub(r"/.*", "/*", name))
        yield from ((name, piece) for piece in pieces if piece not in known)


def main() -> None:
    parser = argparse.ArgumentParser("python run.py translations", description=__doc__)
    parser.add_argument("--update", action="store_true", help="enter new English in the catalogues")
    options, catalogues = parser.parse_args(), needed()
    for name, pieces in catalogues.items() if options.update else ():
        update(name, pieces)
    for name, piece in (untranslated := list(missing(catalogues))):
        print(f"{LANGUAGE}/{name}.po: {piece}\n")
    print(f"Not translated: {len(untranslated)} of {sum(map(len, catalogues.values()))} pieces.")


if __name__ == "__main__":
    main()
