"""A panel's report in the reader's language."""

import re
from typing import Any

from mcsim.language.messages import translated

# Pictures, the names of moves, and what the browser sends back to say what was chosen.
_KEPT = {"picture", "graph", "colours", "buttons", "moves", "faces", "menu", "chosen", "controls"}
# No entry of a catalogue fits characters from one of Unicode's private planes.
_HIDE = {code: 0xF0000 + code for code in range(128)}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}
_SIDE_BESIDE_CHINESE = re.compile(r"(?<=[一-鿿])(?=[XO](?![A-Za-z]))|(?<=[XO01])(?=[一-鿿])")


def verbatim(text: str) -> str:
    """A user's own words, such as a file's name, in a form that `said` shows unchanged."""
    return text.translate(_HIDE)


def keeping(text: str, file: str) -> str:
    """`text`, with the name of `file` made `verbatim` where it first stands as a word."""
    return re.sub(rf"(?<!\S){re.escape(file)}(?!\w)", lambda _: verbatim(file), text, count=1)


def said(text: str) -> str:
    """`text` in the reader's language, but for the parts that are `verbatim`."""
    if (words := translated(text)) != text:
        words = _SIDE_BESIDE_CHINESE.sub(" ", words)  # 红方 needs no spaces round it, and X does.
    return words.translate(_SHOW)


def sentence(words: str, file: str) -> str:
    """A reader's message about `file`, with the full stop of the language that it is shown in."""
    english = keeping(words, file).rstrip(".")
    words = translated(english)
    return words if english.endswith("?") else words + ("." if words == english else "。")


def in_language(shown: dict[str, Any]) -> dict[str, Any]:
    """The report with its words translated. Its `names` are the labels of menus and controls."""
    return _said(shown) | {"names": {name: said(words) for name, words in shown["names"].items()}}


def _said(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: each if key in _KEPT else _said(each) for key, each in part.items()}
    if isinstance(part, list | tuple):
        return type(part)(map(_said, part))
    return said(part) if isinstance(part, str) else part
