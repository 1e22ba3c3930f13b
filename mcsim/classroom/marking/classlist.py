"""The teacher's class list, and whom on it a file fits."""

import csv
import io
import itertools
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from mcsim.classroom.handins import Student
from mcsim.records.reading import read_text

# Headings, as `_key` leaves them.
_PART_OF_NAME = re.compile(r"(first|given|fore|last|sur|family)names?|姓氏?|名字?")
_NAME = re.compile(r"(student|full|sortable)?(name|姓名)|student|学生(姓名)?")
_ID = re.compile(
    r"(sis)?(student|user|login|id)?(id|number|username)|student(no|code)|login|identifier"
    r"|email(address)?|学号|用户名|账号|标识符?|(电子)?邮[箱件](地址)?|email地址"
)
_PLATFORMS_ID = {"id": "Canvas", "identifier": "Moodle", "标识符": "Moodle", "标识": "Moodle"}
_NO_STUDENT = {"total", "合计", "总计", "pointspossible", "manualposting"}  # The last two: Canvas.
_WORD = re.compile(r"\d+|[\u3400-\u9fff]+|[^\W\d_\u3400-\u9fff]+")


class ClassList:
    """The `header` and the `rows` of a CSV file, and what each row's student is called: `names`."""

    def __init__(self, path: Path) -> None:
        self.header, rows = _table(path)
        self.rows, self.names = list[list[str]](), list[str]()
        self._fitting: dict[str, set[int]] = defaultdict(set)
        headings = list(map(_key, self.header))
        if "name" in headings and sum(bool(_PART_OF_NAME.fullmatch(h)) for h in headings) == 1:
            headings[headings.index("name")] = "firstname"  # As in "Name, Surname".
        for row in rows:
            self._add(headings, row + [""] * (len(headings) - len(row)))
        if not self.rows:
            raise ValueError(f"{path} has no student below its headings")

    def _add(self, headings: list[str], row: list[str]) -> None:
        cells = [(each, cell.strip()) for each, cell in zip(headings, row, strict=True)]
        names = [cell for heading, cell in cells if _NAME.fullmatch(heading)]
        names.append(" ".join(cell for each, cell in cells if _PART_OF_NAME.fullmatch(each)))
        ids = {heading: cell for heading, cell in cells if cell and _ID.fullmatch(heading)}
        keys = {key for name in names for key in _in_any_order(name)}
        for heading, cell in ids.items():
            if re.fullmatch(r"\d[.,]\d+E\+\d+", cell):
                raise ValueError(
                    f"a spreadsheet has shortened a number on the class list to {cell}; "
                    "format that column as text, fill it in again and save it"
                )
            keys.add(_key(cell.partition("@")[0]))
            if platform := _PLATFORMS_ID.get(heading):  # As in "Participant 101".
                keys.add(platform + _key(re.sub(r"^\D+(?=\d+$)", "", cell)))
        if any(keys) and not keys & _NO_STUDENT:
            for key in keys - {""}:
                self._fitting[key].add(len(self.rows))
            self.rows.append(row)
            name, number = (next(filter(_key, each), "") for each in (names, ids.values()))
            self.names.append(str(Student(name, number)))

    def fits(self, student: Student, path: tuple[str, ...]) -> set[int]:
        """The rows of those whom a platform's student, or else a file's path, names."""
        if student.platform == "Blackboard":
            found = [self._rows(_key(student.id))]
        elif student.platform:
            # Moodle may put a group's name and a hyphen in front.
            parts = student.name.split("-")
            names = (self._rows(*_in_any_order("-".join(parts[at:]))) for at in range(len(parts)))
            found = [next(filter(None, names), set())]
            found += [self._rows(student.platform + _key(student.id))] if student.id else []
        else:
            found = [rows for part in path for rows in self._named_in(part)]
        found = [rows for rows in found if rows]
        return set.intersection(*found) or set.union(*found) if found else set()

    def _rows(self, *keys: str) -> set[int]:
        return set().union(*(self._fitting.get(key, ()) for key in keys))

    def _named_in(self, name: str) -> list[set[int]]:
        """The rows for each run of words in `name` that is on the list, and is in no longer run."""
        words, found = _words(name.removesuffix(".ipynb").removesuffix(".zip")), {}
        for start, end in itertools.combinations(range(len(words) + 1), 2):
            text = " ".join(words[start:end])
            # Beside other words, a small number is a chapter's or a copy's.
            is_small = text.isdecimal() and len(text) < 3 and len(words) > 1
            if not is_small and (rows := self._rows(_key(text))):
                found[start, end] = rows
        return [
            rows for (a, b), rows in found.items() if sum(c <= a and b <= d for c, d in found) == 1
        ]


def _table(path: Path) -> tuple[list[str], list[list[str]]]:
    """The row that has most of the known headings, and the rows below it."""
    if path.suffix.lower() in (".xlsx", ".ods", ".numbers"):
        raise ValueError(f"{path} is a workbook; save it as CSV, and give that file")

    def known(row: list[str]) -> int:
        return sum(
            any(each.fullmatch(_key(cell)) for each in (_PART_OF_NAME, _NAME, _ID)) for cell in row
        )

    def fitness(table: list[list[str]]) -> tuple[int, int]:
        return known(table[0]), len(table[0]) - max(map(len, table))

    text = read_text(path)
    try:
        tables = [list(csv.reader(io.StringIO(text), delimiter=each)) for each in ",;\t"]
    except csv.Error as error:
        raise ValueError(f"{path} is not a CSV file: {error}") from None
    starts = (table[at:] for table in tables for at in range(min(20, len(table))))
    header, *rows = max(starts, key=fitness, default=[[]])
    if not known(header):
        raise ValueError(f"{path} needs a row of headings such as Name, Student number or 学号")
    width = max(map(len, [header, *rows]))
    return header + [""] * (width - len(header)), [row for row in rows if row != header]


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return _WORD.findall("".join(each for each in letters if not unicodedata.combining(each)))


def _key(text: str) -> str:
    """`text` without capitals, accents, punctuation, or the zeros that a spreadsheet drops."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_words(text))).lstrip("0")


def _in_any_order(name: str) -> set[str]:
    """A name's keys with the family name first or last."""
    words = _words(name)
    return {_key(" ".join(words[at:] + words[:at])) for at in range(len(words))}
