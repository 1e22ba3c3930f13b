"""Reading a class's estimates of pi, as pasted from a chat, a list or a spreadsheet."""

import re
import unicodedata
from typing import NamedTuple

# An estimate is at most 4, so "3,148" can only have a decimal comma.
_DECIMAL = re.compile(r"(?<![\d.])-?(?:\d*\.\d+|(?<!,)[234],\d+(?![.\d]))(?:[eE][+-]?\d+)?")
_WHOLE_AT_END = re.compile(r"(?<![\w./#])-?\d+(?=[^\w!]*$)")
_PADDING = " \t,;:=|\"'-、"
_LONGEST_LINE = 5000


class Pasted(NamedTuple):
    """Estimates, the name given with each ("" for none), and any opening lines taken as a title."""

    values: list[float]
    names: list[str]
    title: str


def read_estimates(text: str) -> Pasted:
    """The estimates in `text`, each perhaps after a name. A ValueError names a line in doubt."""
    plain = unicodedata.normalize("NFKC", text).lstrip("\ufeff")
    lines = enumerate(re.sub(r"(?<=\d)。(?=\d)", ".", plain).splitlines(), 1)
    values, names, title = list[float](), list[str](), ""
    for number, line in (each for each in lines if each[1].strip(_PADDING)):
        try:
            found = _read_line(line)
            # "Class 3" at the top is a heading, where further down it is a name and an estimate.
            if not values and not _DECIMAL.search(line) and re.search(r"[^\W\d]", line):
                raise ValueError("a heading")
        except ValueError as error:
            # A heading may hold a year or a room number, but not a decimal.
            if not values and re.search(r"[^\W\d]", line) and not _DECIMAL.search(line[:200]):
                title = f"{title} / {line.strip(_PADDING)}".lstrip(" /")[:160]
                continue
            raise ValueError(f"line {number}, {line.strip()[:40]!r}: {error}") from None
        names += [name for name, _ in found]
        values += [value for _, value in found]
    if not values:
        raise ValueError("there is no estimate here; put one on each line, such as 3.148")
    return Pasted(values, names, title)


def _read_line(line: str) -> list[tuple[str, float]]:
    if len(line) > _LONGEST_LINE:
        raise ValueError("this line is too long; put one estimate on each line")
    line = line.partition("(95% interval")[0]  # An Estimate, pasted as a notebook printed it.
    numbers = list(_DECIMAL.finditer(line)) or list(_WHOLE_AT_END.finditer(line))
    if not numbers:
        raise ValueError("there is no estimate on this line")
    found, end = [], 0
    for number in numbers:
        name, text, end = line[end : number.start()], number[0], number.end()
        if text.startswith("-") and name[-1:].isalnum():  # A dash after a name is no minus sign.
            text = text[1:]
        value, name = float(text.replace(",", ".")), name.strip(_PADDING)
        if not 0 <= value <= 4:
            raise ValueError(f"{text} cannot be 4 times a share, which lies between 0 and 4")
        if len(numbers) > 1 and name.isdigit():
            raise ValueError(f"is {name} a name or an estimate? Write an estimate as 3.0, not 3")
        found.append((name, value))
    rest = line[end:].strip(_PADDING + ".。")
    if len(found) == 1 and not found[0][0] and re.search(r"[^\W\d]", rest):
        return [(rest, found[0][1])]  # The name comes second.
    if re.search(r"\d", rest):
        raise ValueError(f"what is {rest!r}? Give only a name and an estimate")
    return found
