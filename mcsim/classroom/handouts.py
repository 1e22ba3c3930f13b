"""What a learner is handed: the notebooks, and the manual as web pages that they link to."""

import html
import itertools
import json
import posixpath
import re
from pathlib import Path

from markdown_it import MarkdownIt

MANUAL = "manual"
BESIDE_THE_NOTEBOOKS = ("glossary", "project")
# JupyterLab opens Markdown as source, but shows a web page, and so does any phone.
_WEB_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ max-width: 52em; margin: auto; padding: 1em; font: 16px/1.5 system-ui, sans-serif; }}
html {{ background: white; color: black; }}
pre, table {{ display: block; overflow-x: auto; border-collapse: collapse; }}
th, td {{ padding: 0.3em 0.5em; border-bottom: 1px solid #ccc; vertical-align: top; }}
</style>
{body}</html>
"""
# Code is matched too, so that `table[i](x)` in it is not taken for a link.
_CODE_OR_LINK = re.compile(r"(`+).+?\1|\[([^\]]+)\]\((?!\w+:)([\w./-]+)(#[^)\s]*)?\)", re.DOTALL)


def files(course: Path, student: bool) -> dict[str, str]:
    """The text of each file to hand out, by its name. `course` holds notebooks/ and docs/.

    A `student` gets the notebooks as they were before they were run.
    """
    lessons = sorted(course.glob("notebooks/[0-9][0-9]_*.ipynb"))
    places = {f"notebooks/{path.name}": path.name for path in lessons}
    for path in sorted(course.glob("docs/*.md")):
        folder = "" if path.stem in BESIDE_THE_NOTEBOOKS else f"{MANUAL}/"
        places[f"docs/{path.name}"] = f"{folder}{path.stem}.html"
    copies = {}
    for source, place in places.items():
        text = (course / source).read_text(encoding="utf-8")
        if source.endswith(".md"):
            copies[place] = web_page(relinked(text, source, places))
        else:
            copies[place] = _notebook(text, source, places, student)
    return copies


def _notebook(text: str, source: str, places: dict[str, str], student: bool) -> str:
    notebook = json.loads(text)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = relinked("".join(cell["source"]), source, places).splitlines(True)
        elif student and cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def web_page(markdown: str) -> str:
    """A page of the manual as HTML. Its headings have the anchors that GitHub gives them."""
    reader = MarkdownIt().enable("table")
    tokens = reader.parse(markdown)
    for opening, words in itertools.pairwise(tokens):
        if opening.type == "heading_open":
            opening.attrSet("id", re.sub(r"[^\w -]", "", words.content.lower()).replace(" ", "-"))
    title = markdown.partition("\n")[0].removeprefix("# ")
    body = reader.renderer.render(tokens, reader.options, {})
    return _WEB_PAGE.format(title=html.escape(title), body=body)


def relinked(markdown: str, source: str, places: dict[str, str]) -> str:
    """The text of `source`, with each link led to the copy that `places` names.

    A link to a file that is not handed out becomes plain words.
    """

    def replacement(found: re.Match[str]) -> str:
        code, words, path, anchor = found.groups("")
        if code:
            return found[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(source), path))
        if target not in places:
            return words
        here = posixpath.dirname(f"/{places[source]}")
        return f"[{words}]({posixpath.relpath(f'/{places[target]}', here)}{anchor})"

    return _CODE_OR_LINK.sub(replacement, markdown)
