"""Text from other people's files and programs: walking through it, and making it fit to show."""

import re
from collections.abc import Iterator

_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)


def unfenced(text: str) -> str:
    """`text` without the ``` marks that come along when it is copied from a chat or a README."""
    return _FENCE.sub("", text) if "```" in text else text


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
