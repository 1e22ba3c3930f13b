"""Text from other people's files and programs, made fit to show."""


def printable(text: str, longest: int | None = None) -> str:
    """`text` on one line, cut to length, without the control characters that a terminal obeys."""
    cut = longest is not None and len(text) > longest
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:longest])
    return shown.strip() + "..." * cut
