"""Training rows: nine cells from the mover's side (1 mine, -1 theirs, 0 empty), then a move."""

import os
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mcsim.core.files import FilePath, read_text, write_text
from mcsim.core.record import Record
from mcsim.tictactoe.rules import MARKS, TicTacToe

COLUMNS = ("a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1", "move")

_WHOLE = re.compile(r"[+-]?\d{1,9}(\.0*)?")


def training_rows(records: Iterable[Record]) -> NDArray[np.int64]:
    """One row for every move of every game."""
    rows = []
    for record in records:
        state = record.start
        if not isinstance(state, TicTacToe) or state.size != 3:
            raise ValueError("training rows are made from games of 3 x 3 tic-tac-toe only")
        for name in record.moves:
            mine, move = MARKS[state.player()], state.parse(name)
            rows.append([(cell == mine) * 2 - 1 if cell != "." else 0 for cell in state.cells()])
            rows[-1].append(move)
            state = state.play(move)
    return np.array(rows, np.int64).reshape(-1, 10)


def write_rows(rows: ArrayLike, path: FilePath) -> None:
    """Save rows as CSV under a line of column names. Nothing is saved unless all are legal."""
    lines = [",".join(COLUMNS)]
    for number, row in enumerate(np.atleast_2d(rows).tolist(), 1):
        lines.append(",".join(map(str, _checked([str(cell) for cell in row], f"row {number}"))))
    write_text(path, "\n".join(lines) + "\n")


def read_rows(path: FilePath) -> NDArray[np.int64]:
    """The rows in a CSV file. A ValueError names the first line that is not a legal move."""
    text = unicodedata.normalize("NFKC", read_text(path)).replace("\u2212", "-")
    rows: list[list[int]] = []
    order = list(range(10))
    known: dict[tuple[str, ...], list[int]] = {}  # Legal rows are few, and come again and again.
    for number, line in enumerate(text.split("\n"), 1):
        cells = [cell for cell in re.split(r"[\s,;|、\"']+", line.lower()) if cell]
        if sorted(cells) == sorted(COLUMNS):
            order = [cells.index(name) for name in COLUMNS]
            known.clear()
        elif cells and (rows or 2 * sum(bool(_WHOLE.fullmatch(c)) for c in cells) > len(cells)):
            if tuple(cells) not in known:
                ordered = [cells[at] for at in order] if len(cells) == 10 else cells
                known[tuple(cells)] = _checked(ordered, f"{os.fspath(path)}, line {number}")
            rows.append(known[tuple(cells)])
    if not rows:
        raise ValueError(f"{os.fspath(path)} holds no rows of ten whole numbers")
    return np.array(rows, np.int64)


def _checked(cells: list[str], where: str) -> list[int]:
    try:
        if strange := [cell for cell in cells if not _WHOLE.fullmatch(cell)]:
            raise ValueError(f"{strange[0][:20]!r} is not a whole number")
        row = [int(float(cell)) for cell in cells]
        if len(row) != 10 or not set(row[:9]) <= {1, -1, 0}:
            raise ValueError("a row is nine cells, each 1, -1 or 0, and then a move from 0 to 8")
        marks = ".XO" if sum(row[:9]) == 0 else ".OX"
        if sum(row[:9]) not in (0, -1):
            raise ValueError(
                "the mover (1) must have as many marks as the other (-1), or one fewer"
            )
        board = "".join(marks[cell] for cell in row[:9])
        TicTacToe.from_text(f"{board[:3]}/{board[3:6]}/{board[6:]}").play(row[9])
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None
    return row
