"""The file from which a tournament resumes: its settings, then a line for each finished game.

Lines are only ever added, so a crash can spoil no more than the last of them.
"""

import json
import os
from pathlib import Path
from typing import Any

from mcsim.core import files

JOURNAL = "progress.jsonl"
FORMAT, VERSION = "mcsim-tournament", 1

Key = tuple[str, int]
"""A pairing's fingerprint, and a game's number within it."""


class Journal:
    """The journal at `path`. `settings` is None until one has been begun there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.settings: dict[str, Any] | None = None
        self.games: dict[Key, tuple[int, dict[str, Any]]] = {}  # Each with its line's number.
        self._sound = 0  # How many of the file's bytes are whole lines.
        if path.exists():
            self._read()

    def begin(self, settings: dict[str, Any]) -> None:
        """Start the file, or take it up again; a ValueError if its games had other settings."""
        if self.settings is None or not self.games:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            header = {"format": FORMAT, "version": VERSION, **settings}
            files.write_text(self.path, json.dumps(header) + "\n")
            self.settings = header
            return
        for name, value in settings.items():
            if (old := self.settings.get(name, value)) != value:
                what = "other rules" if name == "rules" else f"{name} {old}, not {value}"
                raise ValueError(
                    f"{self.path.parent} holds a tournament with {what}; to start afresh, choose "
                    "another folder for the results"
                )
        os.truncate(self.path, self._sound)

    def add(self, key: Key, game: dict[str, Any]) -> None:
        """Put a finished game safely on the disk."""
        line = json.dumps({"pairing": key[0], "number": key[1], **game}, ensure_ascii=False)
        with open(self.path, "ab") as file:
            file.write(line.encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def _read(self) -> None:
        with open(self.path, "rb") as file:
            for number, line in enumerate(file, 1):
                if number > 1 and not line.endswith(b"\n"):
                    break  # Cut short by a crash; that game is played again.
                try:
                    if line.strip():
                        self._take(json.loads(line), number, whole=line.endswith(b"\n"))
                except (ValueError, RecursionError) as error:
                    why = "it is not JSON" if type(error) is not ValueError else error
                    raise ValueError(f"{self.path}, line {number}: {why}") from None
                self._sound += len(line)

    def _take(self, content: Any, line: int, whole: bool) -> None:
        content = content if isinstance(content, dict) else {}
        if self.settings is None:
            if content.get("format") != FORMAT:
                raise ValueError(f'this is no tournament\'s file: it lacks "format": "{FORMAT}"')
            if content.get("version") != VERSION:
                raise ValueError(
                    f"the format's version is {content.get('version')!r}, and this mcsim reads "
                    f"version {VERSION}; a newer file needs a newer mcsim"
                )
            if not isinstance(content.get("seed"), int):
                raise ValueError('"seed" must be there, as a whole number')
            self.settings = {"openings": 0} | content if whole else None
        elif isinstance(content.get("pairing"), str) and isinstance(content.get("number"), int):
            self.games[content["pairing"], content["number"]] = line, content
        else:
            raise ValueError('a game needs "pairing" and "number"; delete the line to replay it')
