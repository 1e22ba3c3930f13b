"""Making the Chinese copy of a notebook, or of a page of the manual."""

import re
from typing import Any

from mcsim.language import documents
from mcsim.language.catalogues import ENGLISH, LANGUAGES, translations
from mcsim.language.documents import Convert
from mcsim.language.messages import looked_up, translated

_CHOICE = re.compile(rf"set_language\(\W+({'|'.join(LANGUAGES)})\W")
_FIRST_IMPORT = re.compile(r"^(?=from mcsim)", re.MULTILINE)


def from_catalogue(language: str, name: str) -> Convert:
    """Looks a piece up in the catalogue `name`. One that has changed since is not found there."""
    known = {} if language == ENGLISH else translations(language, name)
    return lambda english: known.get(english, english)


def convert_cells(notebook: dict[str, Any], convert: Convert) -> None:
    """Convert the title, prose and comments of a notebook that was read from JSON."""
    if "title" in notebook["metadata"]:
        notebook["metadata"]["title"] = convert(notebook["metadata"]["title"])
    for cell in notebook["cells"]:
        kind = documents.python if cell["cell_type"] == "code" else documents.markdown
        cell["source"] = kind("".join(cell["source"]), convert)


def translate(notebook: dict[str, Any], language: str, name: str) -> None:
    """Put a notebook into `language`, from the catalogue `name`.

    Its first cell of code then sets that language, so that it holds wherever the notebook is run.
    """
    if language == ENGLISH:
        return
    convert_cells(notebook, from_catalogue(language, name))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for cell in code[:1]:
        lines = f'import mcsim; mcsim.set_language("{language}")\n'
        cell["source"] = _FIRST_IMPORT.sub(lines, cell["source"], count=1)
    for output in (output for cell in code for output in cell["outputs"]):
        if saved := "".join(output.get("data", {}).get("text/markdown", "")):
            output["data"]["text/markdown"] = _saved_output(saved, language)
        elif "text" in output:  # The package prints a few messages, each on a line of its own.
            printed = "".join(output["text"]).split("\n")
            output["text"] = "\n".join(translated(line, language) for line in printed)


def _saved_output(text: str, language: str) -> str:
    """The workbook's replies are in italics or are quotations. Else only a fold has our words."""

    def convert(piece: str) -> str:
        if italics := re.fullmatch(r"\*([^*]+)\*", piece):
            return f"*{translated(italics[1], language)}*"
        return (translated if text.startswith(">") else looked_up)(piece, language)

    return documents.markdown(text, convert)


def language_of(code: str) -> str:
    """The language that a notebook sets. It may be given as code, or as the text of its file."""
    return [ENGLISH, *_CHOICE.findall(code)][-1]
