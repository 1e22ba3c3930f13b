"""`Fields.row` in machine code, for a compiled game."""

import ast
import functools
from typing import NamedTuple

import numpy as np

from mcsim.core import jit
from mcsim.core.game import Game
from mcsim.core.jit.fields import LETTER, NOTHING, WHOLE, list_leaves
from mcsim.records.fields import NUMBER, SIZE, TALLIES, Column
from mcsim.zero.examples import Array

IGNORED, POSITION = 0, 1  # The places of what has no column, and of the whole position.
# A place's kinds of column are numbered: the 64 binary digits, then these, and then the letters.
KINDS = (NUMBER, SIZE, "None", "False", "True", *TALLIES.values())
IS_NUMBER, HAS_SIZE, IS_NONE, IS_FALSE, IS_TRUE, FIRST_TALLY = range(64, 70)
TALLY_COUNT = len(TALLIES)
FIRST_LETTER = FIRST_TALLY + TALLY_COUNT
NO_COLUMN = -1


class Tables(NamedTuple):
    """The columns of `records.fields`, laid out for compiled code to look up."""

    inside: Array  # The place of each item inside each place.
    tallied: Array  # The place at which each place's number is tallied.
    columns: Array  # For each place and kind.
    scales: Array
    letters: Array  # The codes of the letters that have columns, in order.


@jit.helper
def read_fields(state: Game, tables: Tables, leaves: Array, row: Array) -> None:
    """Fill `row`. `leaves` is room for the numbers and letters that `state` holds."""
    inside, tallied, columns, scales, letters = tables
    row[:] = 0
    for at in range(list_leaves(state, POSITION, inside, leaves, 0)):
        leaf = leaves[at]
        here, whole = columns[leaf["place"]], leaf["whole"]
        if leaf["kind"] == NOTHING:
            put(row, here[IS_NONE], 1.0)
        elif leaf["kind"] == LETTER:
            put(row, here[FIRST_LETTER + index_in(letters, whole)], 1.0)
        else:
            put(row, here[IS_NUMBER], 1.0)
            put(row, here[HAS_SIZE], leaf["real"] / scales[here[HAS_SIZE]])
            if leaf["kind"] == WHOLE and 0 <= whole <= 1:  # A bool is compiled to a number.
                put(row, here[IS_FALSE + whole], 1.0)
            number = leaf["real"]
            if 0 <= number < TALLY_COUNT and number == int(number):
                put(row, columns[tallied[leaf["place"]], FIRST_TALLY + int(number)], 1.0)
            digits, digit = abs(whole), 0
            while digits > 0:
                put(row, here[digit], float(digits & 1))
                digits, digit = digits >> 1, digit + 1


@jit.helper
def put(row: Array, column: int, amount: float) -> None:
    """Add to one number, if there is such a column."""
    if column != NO_COLUMN:
        row[column] += amount


@jit.helper
def index_in(numbers: Array, number: int) -> int:
    """Where `number` stands among the sorted `numbers`; their count if it is not there."""
    low, high = 0, len(numbers)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if numbers[middle] < number else (low, middle)
    return low if low < len(numbers) and numbers[low] == number else len(numbers)


@functools.lru_cache(maxsize=8)
def tables_for(columns: tuple[Column, ...], fields: tuple[str, ...]) -> Tables:
    """The tables for positions that have these `fields`, in this order."""
    paths = [(fields.index(field), *map(int, keys)) for (field, *keys), _, _ in columns]
    prefixes = dict.fromkeys(path[:length] for path in paths for length in range(len(path) + 1))
    places = {path: number for number, path in enumerate(prefixes, POSITION)}
    inside = np.full((len(places) + 1, max(map(max, paths), default=0) + 1), IGNORED, np.int64)
    tallied = np.full(len(inside), IGNORED, np.int64)
    for path in list(places)[1:]:
        tallied[places[path]] = places[path[:-1] or path]
        inside[places[path[:-1]], path[-1]] = places[path]
    texts = {kind for _, kind, _ in columns if isinstance(kind, str) and kind not in KINDS}
    codes = {text: ord(letter) if (letter := ast.literal_eval(text)) else -1 for text in texts}
    kinds = [*range(64), *KINDS, *sorted(codes, key=codes.__getitem__)]
    found = np.full((len(inside), len(kinds) + 1), NO_COLUMN, np.int32)
    for number, (path, (_, kind, _)) in enumerate(zip(paths, columns, strict=True)):
        found[places[path], kinds.index(kind)] = number
    scales = np.array([scale for _, _, scale in columns], float)
    return Tables(inside, tallied, found, scales, np.array(sorted(codes.values()), np.int64))
