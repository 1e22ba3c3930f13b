"""Translating a message at the moment when it is shown.

The package writes all its messages in English. An f-string's entry in the catalogue has numbered
blanks, as in "{0} is thinking…", so it fits the message whatever values have been put there.
"""

import functools
import re
from typing import NamedTuple

from mcsim.language.catalogues import ENGLISH, LANGUAGES, translations

BLANK = re.compile(r"\{(\d)\}")
LONGEST = 2000  # Anything longer is somebody's data, and no message of ours.

_BEFORE, _AFTER = r"(?s)(?:(.*[.?!])\s+)?", r"(?:(?<=[.?!])\s+(.*))?"  # Other sentences.
_VALUE = r"([^\n]*?)"
_PROSE = re.compile(r"[A-Za-z]{2,} [a-z]{2,}")
_CODE = re.compile(r"`[^`]*`")
_CHINESE = re.compile("[\u4e00-\u9fff]")
_SPACED_BLANK = re.compile(rf"((?<={_CHINESE.pattern}) |)\{{(\d)\}}( (?={_CHINESE.pattern})|)")
_language = ENGLISH


class Entry(NamedTuple):
    """The `words` that stand round an entry's blanks, and its translation."""

    words: list[str]
    translation: str


def set_language(language: str) -> None:
    """Show checks, hints and new boards in "zh", which is Chinese, or in "en" again."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(f"the languages are {' and '.join(LANGUAGES)}, and not {language!r}")
    _language = language


def translated(text: str, language: str = "") -> str:
    """`text` in `language`, or in the one that has been set. What has no entry stays English."""
    language = language or _language
    return text if language == ENGLISH or len(text) > LONGEST else _translated(text, language)


def looked_up(english: str, language: str = "") -> str:
    """The translation of one whole entry, with its blanks left open; or else `english` itself."""
    language = language or _language
    return english if language == ENGLISH else _messages(language).get(english, english)


@functools.lru_cache(maxsize=4096)
def _translated(text: str, language: str) -> str:
    """Replace the longest entry that fits, and then what stands before, after and inside it."""
    for words, translation in _entries(language):
        if words[-1] not in text or not all(each in text for each in words):
            continue
        if found := re.fullmatch(_BEFORE + _VALUE.join(map(re.escape, words)) + _AFTER, text):
            before, *values, after = [
                _translated(part, language) if part else "" for part in found.groups()
            ]
            # A few words such as "{0} to {1}" also fit Python's own errors, which stay whole.
            is_sentence = words[0][:1].isupper() or words[-1].endswith((".", "?", "!"))
            if is_sentence or not _PROSE.search(_CODE.sub("", "\n".join(values))):
                return _joined(_joined(before, _filled(translation, values)), after)
    return text


def _filled(translation: str, values: list[str]) -> str:
    """A blank has spaces round it for the sake of Latin letters. Chinese words need none."""

    def value_for(blank: re.Match[str]) -> str:
        before, value, after = blank[1], values[int(blank[2])], blank[3]
        before = "" if _CHINESE.match(value[:1]) else before
        after = "" if _CHINESE.match(value[-1:]) else after
        return before + value + after

    return _SPACED_BLANK.sub(value_for, translation)


def _joined(first: str, second: str) -> str:
    """Chinese punctuation brings its own space."""
    return f"{first} {second}" if first and second and first[-1].isascii() else first + second


def _messages(language: str) -> dict[str, str]:
    return translations(language, "messages/*")


@functools.cache
def _entries(language: str) -> list[Entry]:
    pairs = _messages(language).items()
    entries = [
        Entry(BLANK.split(english)[::2], other) for english, other in pairs if other != english
    ]
    return sorted(entries, key=lambda entry: -sum(map(len, entry.words)))
