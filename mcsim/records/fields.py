"""A position's fields as one row of numbers, for a game that offers a network nothing better."""

import functools
import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Self, TypeVar

import numpy as np

from mcsim.core.contents import attributes

ADD_OBSERVE = (
    "Add a method observe(self, player) that returns an array of numbers, always of one shape"
)
NUMBER, SIZE = "number", "size"
TALLIES = {number: f"count of {number}" for number in range(16)}  # See `Fields.with_tallies`.
LONGEST_TALLIED = 6
DEEPEST = 10  # Objects that lie deeper inside a field than this probably hold one another.

T = TypeVar("T")
Place = tuple[str, ...]
"""A field's name, and then the index or key at each step inside it, as text."""


Column = tuple[Place, str | int, float]
"""A place, a kind (NUMBER, SIZE, a digit's number, a tally or a `repr`), and what to divide by."""


class Fields:
    """Turns positions into rows with these `columns`."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = tuple(columns)
        self._index = {(place, kind): at for at, (place, kind, _) in enumerate(columns)}
        self._cells = functools.lru_cache(maxsize=10_000, typed=True)(self._cells_of_item)
        self._latest: dict[str, tuple[Any, np.ndarray]] = {}  # Each field's value, and its part.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.columns,)  # A cache cannot be pickled.

    @classmethod
    def found_in(cls, states: Sequence[Any]) -> Self:
        """With a column for whatever these positions hold."""
        # What one place of a field has held, such as a queen, any of its places may come to hold.
        places: dict[str, dict[Place, None]] = defaultdict(dict)
        largest: dict[str, dict[str | int, float]] = defaultdict(dict)
        for place, kind, amount in dict.fromkeys(fact for each in states for fact in _facts(each)):
            field = place[0]
            places[field][place] = None
            largest[field][kind] = max(largest[field].get(kind, 0), abs(amount))
        return cls(
            [
                (place, kind, amount or 1)
                for field in places
                for place in places[field]
                for kind, amount in largest[field].items()
            ]
        )

    def with_tallies(self, states: Sequence[Any]) -> Self:
        """With a column for how many of each number a short tuple of small numbers holds.

        Such a tuple may be a hand of dice. A field that is one number counts as a tuple of one.
        """
        tuples: dict[Place, set[Place]] = defaultdict(set)
        held: dict[str, set[float]] = defaultdict(set)
        for place, kind, amount in dict.fromkeys(fact for each in states for fact in _facts(each)):
            if kind == SIZE:
                tuples[_tallied_at(place)].add(place)
                held[place[0]].add(amount)
        tallies = [
            (place, TALLIES[int(number)], 1)
            for place, items in tuples.items()
            if len(items) <= LONGEST_TALLIED and held[place[0]] <= TALLIES.keys()
            for number in sorted(held[place[0]])
        ]
        return type(self)([*self.columns, *tallies])

    def row(self, state: Any) -> np.ndarray:
        """The number for each column. What has no column is left out."""
        row = np.zeros(len(self.columns))
        for name, value in attributes(state).items():
            # A move leaves most fields as they were, and tuples and numbers cannot change.
            latest = self._latest.get(name)
            if not (latest and latest[0] is value and isinstance(value, tuple | int)):
                latest = self._latest[name] = value, self._part(name, value)
            row += latest[1]
        return row

    def observe(self, state: Any, player: int) -> np.ndarray:
        """The row and then `sides`, or a ValueError if the row would leave something out."""
        for place, kind, _ in _facts(state):
            # A digit higher than any that was seen still shows in the size.
            if (place, kind) not in self._index and not isinstance(kind, int):
                raise ValueError(
                    f"{type(state).__name__}.{place[0]} holds something that it never did in "
                    f"random play. {ADD_OBSERVE}"
                )
        return np.append(self.row(state), sides(state, player))

    def _part(self, name: str, value: Any) -> np.ndarray:
        """A row with only one field's columns filled."""
        row = np.zeros(len(self.columns))
        cells = row.data  # Python writes to a memoryview several times as fast as to an array.
        for column, amount in _gather_at((name,), value, self._cells):
            cells[column] += amount  # type: ignore[call-overload]
        return row

    def _cells_of_item(self, place: Place, key: str | None, value: Any) -> list[tuple[int, float]]:
        """The columns that one number or letter fills, each with its amount."""
        facts = _facts_of_item(place, key, value)
        here = facts[0][0]
        if value in TALLIES and (here, NUMBER) in self._index:
            facts = [*facts, (_tallied_at(here), TALLIES[value], 1)]
        return [
            (column, amount / self.columns[column][2])
            for where, kind, amount in facts
            if (column := self._index.get((where, kind))) is not None
        ]


def sides(state: Any, player: int) -> list[bool]:
    """Whether the observer is player 0, and whether the observer is to move."""
    return [player == 0, not state.is_over() and state.player() == player]


Fact = tuple[Place, str | int, float]
"""A thing that is true of a position: where in it, what kind of thing, and how much of it."""


def _facts(state: Any) -> list[Fact]:
    fields = attributes(state).items()
    return [fact for name, value in fields for fact in _gather_at((name,), value, _facts_of_item)]


def _tallied_at(place: Place) -> Place:
    """The tuple that holds `place`, or `place` itself if it is a whole field."""
    return place[:-1] or place


def _gather_at(place: Place, value: Any, of_item: Callable[..., list[T]]) -> list[T]:
    """What `of_item` gives for each number, letter or other single item in `value`, in one list."""
    if type(value) is int:  # This and a tuple are the usual cases, and are told apart quickly.
        return of_item(place, None, value)
    found: list[T] = []
    items = enumerate(value) if type(value) is tuple else _items_in(place, value)
    if items is None:
        return of_item(place, None, _plain(value))
    for key, item in items:
        if type(item) in (int, bool) or (type(item) is str and len(item) == 1):
            found += of_item(place, repr(key), item)
        else:
            found += _gather_at((*place, repr(key)), item, of_item)
    return found


def _items_in(place: Place, value: Any) -> Iterable[tuple[Any, Any]] | None:
    """Each key in `value` with its item, or None if `value` is a single item itself."""
    value = _plain(value)
    if isinstance(value, set | frozenset):
        return dict.fromkeys(sorted(value, key=repr), True).items()
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, Sequence) and not (isinstance(value, str) and len(value) <= 1):
        return enumerate(value)
    if value is None or isinstance(value, str | numbers.Real | Enum):
        return None
    if len(place) < DEEPEST and attributes(value):
        return attributes(value).items()
    raise ValueError(f"{place[0]} holds a {type(value).__name__}. {ADD_OBSERVE}")


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


@functools.lru_cache(maxsize=10_000, typed=True)
def _facts_of_item(place: Place, key: str | None, value: Any) -> list[Fact]:
    place = place if key is None else (*place, key)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return [(place, repr(value), 1)]
    if not math.isfinite(value):
        raise ValueError(f"{place[0]} holds {value}, which is no use to a network. {ADD_OBSERVE}")
    # The first fact tells a 0 from an item that is not there.
    facts: list[Fact] = [(place, NUMBER, 1), (place, SIZE, float(value))]
    if isinstance(value, int):  # Its binary digits, since it may be a bitboard.
        facts += [(place, at, 1) for at in range(value.bit_length()) if abs(value) >> at & 1]
    return facts
