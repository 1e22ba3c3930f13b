"""Reading a class's estimates of pi, as pasted from a chat, a list or a spreadsheet."""

import csv
import re
from typing import NamedTuple

from mcsim.core.text import tidy

RULE = (
    "A line counts if it holds exactly one decimal number from 2 to 4, such as 3.148, outside "
    "brackets. “n = 10,000” gives the points for its line or, on a line alone, for the whole list. "
    "So does a column headed “Points”, for each line under it."
)
MOST_POINTS = 10**12
_LONGEST_TEXT = 200_000
_LONGEST_LINE = 5000

_DECIMAL = re.compile(
    r"""(?<!\d) (?<!\d\.) (?<!(?<!\w)-)         # Not the tail of a longer or a negative number.
    (?: \d\.\d++ | (?<!,)\d,\d++(?!,\d) )       # A comma among other commas parts columns.
    (?:e[+-]?00?)?
    (?! [a-z\d] | [.:]\d | \ ?% | \ [ap]\.?m\b )  # Not a date, a percentage or a time.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|(?:±|\+/?-|exercise|section|question|练习|习题) ?\d+[.,]\d+",
    re.IGNORECASE,
)
_POINTS = re.compile(
    r"(?<![a-z])n ?= ?(?P<count>\d{1,3}(?:[,._ ']\d{3})+(?!\d)|[\da-z.^*+-]*)"
    r"|(?<![\d.,])(?P<before>\d{1,3}(?:,\d{3})+|\d+) (?:points|drops)\b",
    re.IGNORECASE,
)
_ONLY_POINTS = re.compile(r"n ?= ?[\d,._ 'e]+", re.IGNORECASE)
_POINTS_HEADING = re.compile(
    r"((number|no\.?) of )?(points|drops|samples|trials)( (used|each))?( \(n\))?|n|点数",
    re.IGNORECASE,
)
_ROUND_WITH_COMMA = re.compile(r"\d,\d(00)?")
_PADDING = " \t,;:=|\"'-、."


class Line(NamedTuple):
    """A pasted line, and the estimate taken from it, or a `note` that says why none was."""

    number: int
    text: str
    value: float | None = None
    points: int | None = None
    name: str = ""
    note: str = ""


class _Heading(NamedTuple):
    """How a table's `columns` are separated, and the `place` of the one that holds the points."""

    separator: str
    columns: int
    place: int


def read_estimates(text: str) -> list[Line]:
    """What RULE makes of each line of `text` that is not empty."""
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"the list may have at most {_LONGEST_TEXT:,} characters")
    rows = [(at, row) for at, row in enumerate(tidy(text).splitlines(), 1) if row.strip(_PADDING)]
    uses_points = any("." in found[0] for _, row in rows for found in _candidates(row))
    lines, heading = [], None
    for at, row in rows:
        if len(row) > _LONGEST_LINE:
            lines.append(Line(at, row.strip(), note="the line is too long"))
        elif new := _read_heading(row):
            heading = new
            note = f"headings; column {new.place + 1} gives the points"
            lines.append(Line(at, row.strip(), note=note))
        elif heading:
            lines.append(_read_row(at, row, heading))
        else:
            lines.append(_read_line(at, row.strip(), uses_points))
    stated = {line.points for line in lines if line.value is None and line.points}
    shared = next(iter(stated)) if len(stated) == 1 else None
    for at, line in enumerate(lines):
        if line.value is not None:
            above = lines[at - 1]
            # A chat may put the sender on a line of its own.
            sender = f"under “{above.text[:40]}”" if at and above.value is None else ""
            lines[at] = line._replace(points=line.points or shared, name=line.name or sender)
        elif line.points:
            used = f"no estimate; n = {line.points:,} is used for the whole list"
            unused = f"no estimate; n = {line.points:,} is not used, as other lines differ"
            lines[at] = line._replace(note=used if shared else unused)
    return lines


def _cells(row: str, separator: str) -> list[str]:
    row = row.strip() if separator == " " else row
    cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _read_heading(row: str) -> _Heading | None:
    """The columns that `row` names, if it holds no estimate and just one of them is for points."""
    separator = next((each for each in "\t;|," if each in row), " ")
    cells = _cells(row, separator)
    places = [at for at, cell in enumerate(cells) if _POINTS_HEADING.fullmatch(cell)]
    # Spaces alone also part the words of a chat, such as "good points".
    is_table = separator != " " or "estimate" in map(str.lower, cells)
    if len(places) == 1 and is_table and not _candidates(row):
        return _Heading(separator, len(cells), places[0])
    return None


def _read_row(number: int, row: str, heading: _Heading) -> Line:
    """A line under a heading. An empty or missing cell states no number of points."""
    text, cells = row.strip(), _cells(row, heading.separator)
    if any(cells[heading.columns :]):
        return Line(number, text, note="it has more columns than the headings")
    if len(cells) <= heading.place:
        return _read_line(number, text)
    count = re.sub(r"[.,]00?$", "", cells.pop(heading.place))  # A spreadsheet may write 500.0.
    if count and _count(count) is None:
        return Line(number, text, note="its column of points holds no whole number")
    line = _read_line(number, "\t".join([*cells, count and f"n = {count}"]).strip())
    return line._replace(text=text, points=line.points if line.value else None)


def _read_line(number: int, text: str, uses_points: bool = False) -> Line:
    def left_out(why: str) -> Line:
        return Line(number, text, note=why)

    counts = {_count(found["before"] or found["count"]) for found in _POINTS.finditer(text)}
    if None in counts or len(counts) > 1:
        return left_out("its number of points is unclear; write it like n = 10,000")
    points, candidates = counts.pop() if counts else None, _candidates(text)
    if not candidates:
        why = "no decimal from 2 to 4 outside brackets" if re.search(r"\d", text) else "no number"
        if _ONLY_POINTS.fullmatch(text.strip(_PADDING)):
            return Line(number, text, points=points)
        if points:
            why = "no estimate; only a line that is just “n = ...” sets the whole list's points"
        return left_out(why)
    if len(candidates) > 1:
        return left_out("several numbers could be the estimate; put one on each line")
    (found,) = candidates
    if uses_points and _ROUND_WITH_COMMA.fullmatch(found[0]):
        return left_out(f"is the comma in {found[0]} a decimal point? Other lines use a point")
    before, after = text[: found.start()].strip(_PADDING), text[found.end() :].strip(_PADDING)
    name = before or ("" if re.search(r"\d", after) else after)
    return Line(number, text, _value(found), points, name[:40])


def _without_asides(text: str) -> str:
    """`text` with spaces in place of its numbers of points, brackets, margins and the like."""
    for pattern in (_POINTS, _ASIDE):
        text = pattern.sub(lambda found: " " * len(found[0]), text[:_LONGEST_LINE])
    return text


def _candidates(text: str) -> list[re.Match[str]]:
    return [found for found in _DECIMAL.finditer(_without_asides(text)) if 2 <= _value(found) <= 4]


def _value(found: re.Match[str]) -> float:
    return float(found[0].replace(",", "."))


def _count(text: str) -> int | None:
    """The number of points that `text` states, or None if it states none."""
    if not re.fullmatch(r"\d{1,3}([,._ ']\d{3}){1,4}|\d{1,13}(e\d)?", text := text.rstrip(".")):
        return None
    count = int(float(re.sub(r"[,._ ']", "", text)))
    return count if 1 <= count <= MOST_POINTS else None
