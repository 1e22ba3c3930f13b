"""What a learner is handed: the notebooks, and the manual that they link to."""

import html
import json
import posixpath
import re
from pathlib import Path

from markdown_it import MarkdownIt

from mcsim.language import documents
from mcsim.language.catalogues import ENGLISH
from mcsim.language.messages import looked_up
from mcsim.language.notebooks import from_catalogue, translate

MANUAL = "manual"
WEB_PAGES = ("glossary", "project")
# JupyterLab shows Markdown as a page only when a link leads to it. Any phone shows a web page.
_WEB_PAGE = """<!DOCTYPE html>
<html lang="{language}">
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


def files(course: Path, student: bool, language: str = ENGLISH) -> dict[str, str]:
    """The text of each file to hand out, by its name. `course` holds notebooks/ and docs/.

    A `student` gets the notebooks as they were before they were run, and two web pages.
    """
    lessons = sorted(course.glob("notebooks/[0-9][0-9]_*.ipynb"))
    places = {f"notebooks/{path.name}": path.name for path in lessons}
    places |= {f"docs/{path.name}": f"{MANUAL}/{path.name}" for path in course.glob("docs/*.md")}
    copies = {}
    for source, place in places.items():
        text = (course / source).read_text(encoding="utf-8")
        if source.endswith(".md"):
            text = documents.markdown(text, from_catalogue(language, Path(source).stem))
            copies[place] = relinked(text, source, places)
        else:
            copies[place] = _notebook(text, source, places, student, language)
    if student:
        for page in WEB_PAGES:
            copies[f"{page}.html"] = web_page(copies[f"{MANUAL}/{page}.md"], language)
    return copies


def _notebook(text: str, source: str, places: dict[str, str], student: bool, language: str) -> str:
    notebook = json.loads(text)
    translate(notebook, language, Path(source).stem)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = relinked("".join(cell["source"]), source, places).splitlines(True)
        elif student and cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def web_page(markdown: str, language: str = ENGLISH) -> str:
    """A page of the manual as HTML.

    JupyterLab refuses to follow a link from a web page to a file, so each link names its file.
    """

    def replacement(found: re.Match[str]) -> str:
        code, words, path, _ = found.groups()
        file = posixpath.normpath(f"{MANUAL}/{path}")
        return found[0] if code else looked_up("{0} (see `{1}`)", language).format(words, file)

    title = markdown.partition("\n")[0].removeprefix("# ")
    body = MarkdownIt().enable("table").render(_CODE_OR_LINK.sub(replacement, markdown))
    return _WEB_PAGE.format(title=html.escape(title), body=body, language=language)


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
