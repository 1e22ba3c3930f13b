"""What a translation must keep of its English."""

import re
from collections import Counter

from markdown_it import MarkdownIt

CODE = re.compile(r"`[^`]+`|<code>.*?</code>")
KEPT = {
    "code": CODE,
    "formula": re.compile(r"\$\$.+?\$\$|\$[^$\n]+\$", re.DOTALL),
    "link": re.compile(r"(?<=\]\()[^)\s]+|<https?:[^>]+>"),
    "blank": re.compile(r"\{\d\}"),
}
NUMBER = re.compile(r"\d+(?:\.\d+)?")


def _apart(text):
    """The things to be kept, and the words that are left."""
    found = set()
    for kind, pattern in KEPT.items():
        # The words within a formula may be translated.
        found |= {(kind, re.sub(r"\\text\{.*?\}", "", each)) for each in pattern.findall(text)}
        text = pattern.sub("`x`" if kind == "code" else "$x$" if kind == "formula" else "x", text)
    return found, text


def _numbers(words):
    return set(NUMBER.findall(re.sub(r"(?<=\d),(?=\d{3})", "", words)))


def _layout(words):
    """The blocks that Markdown makes of `words`, and the emphasis that it fails to make."""
    page = MarkdownIt().enable("table").render(words)
    tags = Counter(re.findall(r"<(h\d|li|tr|td|blockquote|p)\b", page))
    return tags, page.count("*"), "<strong>" in page


def faults(english, chinese):
    (wanted, words), (found, characters) = _apart(english), _apart(chinese)
    said = [f"it lacks the {kind} {each}" for kind, each in sorted(wanted - found)]
    said += [
        f"it adds the {kind} {each}" for kind, each in found - wanted if kind in ("link", "blank")
    ]
    said += [
        f"it lacks the number {each}" for each in sorted(_numbers(words) - _numbers(characters))
    ]
    if _layout(words) != _layout(characters):
        said.append("its layout differs, or an emphasis does not render")
    if (
        sitting := re.match(r"## Sitting (\d+)", english)
    ) and f"## 课时 {sitting[1]}" not in chinese:
        said.append("the marker will not find this sitting")
    return said
