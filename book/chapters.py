"""What a saved notebook needs in order to be read as a web page, where nothing can be run."""

import base64
import hashlib
import importlib
import io
import re
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell, new_output
from PIL import Image

from mcsim.exercises.workbook import Exercise, Workbook
from mcsim.language import documents
from mcsim.language.catalogues import ENGLISH, LANGUAGES
from mcsim.language.messages import translated

PICTURE = re.compile(r'<img width="(\d+)" (alt="[^"]*") src="data:image/png;base64,([^"]+)">')
SMALLEST = 0.75  # The share of its size below which a picture's labels cannot be read.
PHONE = 360  # The pixels across that a phone has for a picture.
FOLD = re.compile(r"\A<details><summary>.*?</summary>")


def adapt(notebook: Any, path: str, repository: str, site: Path, language: str = ENGLISH) -> None:
    """Change the notebook that was read from `path`. Its download and pictures go into `site`."""
    (site / path).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, site / path)
    say = partial(translated, language=language)
    fold = say("Predict, then open this")
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "exercise" in tags:
            exercise = _workbook(notebook).find(re.findall(r"\bcheck\(\"?(\w+)", cell.source)[-1])
            folds = documents.markdown(_help(exercise), say)
            cell.outputs = [new_output("display_data", {"text/markdown": folds})]
        for output in cell.get("outputs", []):
            for kind in {"text/html", "text/markdown"} & set(output.get("data", {})):
                text = PICTURE.sub(lambda found: _picture(found, site), output.data[kind])
                if "answer" in tags:
                    text = FOLD.sub(f"<details><summary>{fold}</summary>", text)
                output.data[kind] = text
    title, _, opening = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = opening
    ways = _ways_to_run(path, repository, language)
    notebook.cells.insert(0, new_markdown_cell(f"{title}\n\n{ways}"))


def _ways_to_run(path: str, repository: str, language: str) -> str:
    say, name = partial(translated, language=language), Path(path).name
    links = [f'<a href="{name}" download>{say("Download the notebook")}</a>']
    if repository:
        # Unlike lab/tree, doc/tree leaves room for a board on a phone.
        copy = path if language == ENGLISH else f"notebooks/{language}/{name}"
        address = f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=doc/tree/{copy}"
        links.append(f"[{say('Run it on Binder')}]({address})")
    other, side = ("zh", "../zh") if language == ENGLISH else (ENGLISH, "../..")
    page = path.replace(".ipynb", ".html")
    links.append(f'<a href="{side}/{page}" lang="{other}">{LANGUAGES[other]}</a>')
    advice = say(
        "On this page the cells have been run for you, and boards and sliders are pictures. "
        "To play, and to have your exercises checked, [run the notebook](../README.md)."
    )
    return f'<div class="ways-to-run">\n\n{advice}\n\n{" ".join(links)}\n\n</div>'


def _workbook(notebook: Any) -> Workbook:
    """The chapter's exercises, from the module that its set-up cell takes `check` from."""
    (code,) = [cell.source for cell in notebook.cells if "setup" in cell.metadata.get("tags", [])]
    (module,) = re.findall(r"^from (\S+\.exercises) import", code, re.MULTILINE)
    return importlib.import_module(module).workbook


def _help(exercise: Exercise) -> str:
    """What `hint` and `solution` would show, each piece folded."""
    pieces = {f"Hint {number}": hint for number, hint in enumerate(exercise.hints, 1)}
    pieces["Solution"] = f"```python\n{exercise.source()}```\n\n{exercise.moral}"
    return "\n\n".join(
        f"<details><summary>{title}</summary>\n\n{text}\n\n</details>"
        for title, text in pieces.items()
    )


def _picture(found: re.Match[str], site: Path) -> str:
    """The picture as a file of its own: it loads only when it is near, and a tap opens it."""
    width, alt, png = int(found[1]), found[2], base64.b64decode(found[3])
    name = f"_images/{hashlib.sha256(png).hexdigest()[:16]}.png"
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).write_bytes(png)
    across, down = Image.open(io.BytesIO(png)).size
    size = f'width="{width}" height="{round(width * down / across)}"'
    least = round(width * SMALLEST)
    image = f'<img {size} {alt} style="min-width: {least}px" loading="lazy" src="../{name}">'
    kind = "picture wide" if least > PHONE else "picture"
    return f'<div class="{kind}"><a href="../{name}">{image}</a></div>'
