"""Text from other people's files and programs: walking through it, and making it fit to show."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)
_TITLE = re.compile(r'(?:[^{\uff5b"\n]*+\n)*+')
_STRING_OR_WIDE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\uff01-\uff5e\u3000\xa0])')


def unfenced(text: str) -> str:
    """`text` without the ``` marks that come along when it is copied from a chat or a README."""
    return _FENCE.sub("", text) if "```" in text else text


def parse_json(text: str, source: str) -> Any:
    """The JSON in `text`, which may have a title above it and full-width punctuation."""
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            return json.loads(_tidied_json(text))
    except json.JSONDecodeError as error:
        found = printable(error.doc[error.pos : error.pos + 20].partition("\n")[0])
        detail = f"{error.msg}: {found!r}" if found else "it ends too soon"
        raise ValueError(f"{source}, line {error.lineno}: not valid JSON ({detail})") from None
    except (RecursionError, ValueError):
        raise ValueError(f"{source}: the JSON is nested too deeply or has a huge number") from None


def _tidied_json(text: str) -> str:
    def narrow(found: re.Match[str]) -> str:
        return unicodedata.normalize("NFKC", found[0]) if found[1] else found[0]

    # The title's line ends stay, so that a message counts lines as the file does.
    body = _TITLE.sub(lambda title: "\n" * title[0].count("\n"), text, count=1)
    return _STRING_OR_WIDE.sub(narrow, unfenced(body))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not empty, each with its number, without holding them all at once."""
    number, counted = 1, 0
    for line in re.finditer(r"[^\r\n]+", text):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        yield number, line[0]


def printable(text: str, longest: int | None = None) -> str:
    """`text` on one line, cut to length, without the control characters that a terminal obeys."""
    cut = longest is not None and len(text) > longest
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:longest])
    return shown.strip() + "..." * cut
