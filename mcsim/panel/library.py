"""A file of games that has been loaded onto a board."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mcsim.core.record import Record
from mcsim.panel.board import Board
from mcsim.panel.wording import sentence, verbatim
from mcsim.records.formats import decode_games, encode_games, extension_of

# The readers' messages that would mean nothing to someone who has only pressed Load.
_PLAINER = {
    r"not valid JSON.*": "the file is damaged or incomplete here",
    r"unknown file extension.*choose from": "games are kept in files whose names end in",
    r": (?!.*: ).*\bstart=.*|: it starts from .*": ": it is a game that this board cannot set up",
}


def not_loaded(reason: str, file: str) -> str:
    """The notice for a file that was refused."""
    for pattern, words in _PLAINER.items():
        reason = re.sub(pattern, words, reason)
    return f"The file was not loaded, and nothing has changed. {sentence(reason, file)}"


@contextmanager
def repairs(file: str) -> Iterator[list[str]]:
    """A list that is filled, when the block ends, with sentences on what a reader warned of."""
    said: list[str] = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield said
    said += [sentence(str(each.message), file) for each in caught[:2]]
    if caught[2:]:
        said.append(f"Further warnings: {len(caught) - 2}.")


class Library:
    """The `records` in a file that `board` can show, or a ValueError if there are none."""

    def __init__(self, board: Board, file: str, data: bytes) -> None:
        self._board, self._file, self._data = board, file, data
        every = decode_games(data, file, board.start)
        self.records = [record for record in every if type(record.start) is type(board.start)]
        self.others = len(every) - len(self.records)
        self.opened = 1
        if not self.records:
            raise ValueError(f"{file} holds no game of {board.title}")
        self.titles = [self._title(*each) for each in enumerate(self.records, 1)]

    def open(self, number: int) -> Record:
        """The game with that number, counting from 1."""
        if number not in range(1, len(self.records) + 1):
            raise ValueError(f"The file has games 1 to {len(self.records)}.")
        self.opened = number
        return self.records[number - 1]

    def remarks(self, players: list[str]) -> str:
        """What to know about the open game, on a board where these `players` are seated."""
        board, record, notes = self._board, self.records[self.opened - 1], []
        if (rules := board.rules(record.start)) != (own := board.rules(board.start)):
            notes.append(
                f"Its rules differ from this board's: {rules}. New game goes back to {own}."
            )
        if not record.is_decided():
            notes.append(f"If you play on, it is {players[0]} against {players[1]}.")
        return " ".join(notes)

    def saved(self) -> tuple[str, bytes]:
        """A name and the content for the open game. A file of one game comes back unchanged."""
        if len(self.records) + self.others == 1:
            return self._file, self._data
        name = f"{Path(self._file).stem}-{self.opened}{extension_of(self._data, self._file)}"
        return name, encode_games([self.records[self.opened - 1]], name)

    def _title(self, number: int, record: Record) -> str:
        first, second = (verbatim(name) or "unnamed" for name in record.players)
        result = "unfinished"
        if record.is_decided():
            score = record.score(0)
            result = "drawn" if score == 0.5 else f"{self._board.sides[score < 0.5]} won"
        return f"{number}. {first} against {second}: {result}"
