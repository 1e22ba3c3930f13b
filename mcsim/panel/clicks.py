"""What a click means in any game, worked out from how each legal move changes the squares."""

from collections import defaultdict
from typing import Any

EMPTY, MARKS = ".", ("X", "O")

Clicks = tuple[int, ...]
"""One square, or the square that a piece leaves and the square that it lands on."""


def cells(state: Any) -> tuple[list[str], int]:
    """The squares in reading order, and the number of columns. "" pads a row that is short."""
    rows = [[str(cell).strip() or EMPTY for cell in row] for row in state.squares()]
    columns = max([1, *map(len, rows)])
    return [cell for row in rows or [[]] for cell in row + [""] * (columns - len(row))], columns


def moves_by_clicks(state: Any) -> dict[Clicks, int]:
    """The legal moves that clicks can tell apart."""
    found: dict[Clicks, list[int]] = defaultdict(list)
    removals: dict[int, list[int]] = {}
    before, columns = cells(state)
    for move in dict.fromkeys(map(int, state.legal_moves())):
        after, width = cells(state.play(move))
        if (len(after), width) != (len(before), columns):
            continue
        changed = [at for at, cell in enumerate(after) if cell != before[at]]
        if all(after[at] in (EMPTY, "") for at in changed):
            removals[move] = changed
        elif clicks := _clicks(before, after, changed, MARKS[state.player()]):
            found[clicks].append(move)
        elif all(before[at].isdecimal() and after[at].isdecimal() for at in changed):
            for at in changed:  # In Kalah, a click is on the pit that the seeds are taken from.
                if int(after[at]) < int(before[at]):
                    found[(at,)].append(move)
    # In Nim or Chomp, a click takes away that square and as few others as the rules allow.
    for square in {square for taken in removals.values() for square in taken}:
        sizes = {move: len(taken) for move, taken in removals.items() if square in taken}
        least = min(sizes.values())
        found[(square,)] += [move for move, size in sizes.items() if size == least]
    return {clicks: moves[0] for clicks, moves in found.items() if len(moves) == 1}


def _clicks(before: list[str], after: list[str], changed: list[int], mark: str) -> Clicks:
    """The clicks for a move that puts a piece on one square, or none for any other move."""
    left = [at for at in changed if after[at] in (EMPTY, "")]
    # A piece lands on an empty square, and may turn others over; or it lands on one that it takes.
    landed = [at for at in changed if before[at] == EMPTY]
    landed = landed or [at for at in changed if at not in left]
    if len(landed) != 1:
        return ()
    # Of the pieces that have gone, one may have moved there and the rest been captured.
    moved = [at for at in left if before[at] == after[landed[0]]]
    if not moved and after[landed[0]] != mark:  # It was promoted on the way.
        moved = [at for at in left if before[at] == mark] or left
    return (*moved, *landed) if len(moved) <= 1 else ()


def drops(state: Any) -> dict[int, int]:
    """If pieces fall to the foot of a column, as in Connect Four, the move for each column."""
    squares, columns = cells(state)
    lowest = {at % columns: at for at, cell in enumerate(squares) if cell == EMPTY}
    placed = {
        clicks[0]: move
        for clicks, move in moves_by_clicks(state).items()
        if len(clicks) == 1 and squares[clicks[0]] == EMPTY
    }
    if set(placed) != set(lowest.values()) or len(placed) == squares.count(EMPTY):
        return {}
    return {at % columns: move for at, move in placed.items()}
