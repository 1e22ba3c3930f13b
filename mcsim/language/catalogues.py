"""The PO files, which pair pieces of English with their translations."""

import functools
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh": "中文"}
FOLDER = Path(__file__).resolve().parent


@functools.cache
def translations(language: str, files: str) -> dict[str, str]:
    """The finished entries of the catalogues that `files` names, as "01_pi" or "messages/*" do."""
    from babel.messages.pofile import read_po  # Here, since English needs none of it.

    found = {}
    for path in sorted((FOLDER / language).glob(f"{files}.po")):
        with path.open(encoding="utf-8-sig") as file:
            for entry in read_po(file, abort_invalid=True):
                # A fuzzy entry holds the translation of an earlier wording.
                if entry.id and entry.string and not entry.fuzzy:
                    found[str(entry.id)] = str(entry.string)
    return found
