"""The learner beside the gomoku board: it plays as `linear`, learns, and gives its reasons."""

from collections.abc import Mapping
from dataclasses import replace

from mcsim.core.game import Decision, Game, Rng
from mcsim.core.record import Record
from mcsim.gomoku.features import NAMES
from mcsim.gomoku.learning import learn_from
from mcsim.gomoku.linear import Linear, explain
from mcsim.gomoku.rules import Gomoku
from mcsim.gomoku.weights import Weights
from mcsim.language.messages import translated
from mcsim.panel.companion import Companion, Control
from mcsim.records.formats import decode_games
from mcsim.records.reading import decode
from mcsim.ui.scene import Scene

MOST_GAMES = 1000  # The board waits while it learns from a file, about a millisecond a game.

LEARN, EXPLAIN = "Learn from my games", "Explain each move"
RESET, SAVE, LOAD, STUDY = "Reset weights", "Save weights", "Load weights", "Learn from a file"


class Learner(Companion):
    """Plays as the `Linear` that it is given, but with `weights` that can change."""

    def __init__(self, player: Linear) -> None:
        self._player, self.label, self.weights = player, player.label, player.learned
        self._before: Weights | None = None  # What the weights were before they last changed.
        self._on = {LEARN: False, EXPLAIN: False}
        self._learned_from: set[int] = set()  # Games on the board, by number.

    def __call__(self, state: Game, rng: Rng) -> int:
        return replace(self._player, weights=self.weights)(state, rng)

    def decide(self, state: Game, rng: Rng) -> Decision:
        """The move and the estimates of `linear` with the present weights."""
        return replace(self._player, weights=self.weights).decide(state, rng)

    def warm_up(self, state: Game) -> None:
        """Compile the search."""
        self._player.warm_up(state)

    def controls(self) -> list[Control]:
        return [
            *(Control(label, "switch", on) for label, on in self._on.items()),
            Control(RESET, "button"),
            Control(SAVE, "save"),
            Control(LOAD, "load"),
            Control(STUDY, "load"),
        ]

    def press(self, label: str) -> str:
        if label == RESET:
            self._change(self._player.learned)
            self._learned_from.clear()
            return "The weights are as they were at the start."
        self._on[label] = not self._on[label]
        return ""

    def saved(self, label: str) -> tuple[str, bytes]:
        return "gomoku-weights.json", self.weights.to_text().encode()

    def load(self, label: str, file: str, data: bytes) -> str:
        if label == LOAD:
            self._change(Weights.from_text(decode(data, file), file))
            return f"Loaded the weights in {file}."
        records, weights = decode_games(data, file), self.weights
        if not 1 <= len(records) <= MOST_GAMES:
            raise ValueError(
                f"{file} has {len(records):,} games; the board learns from 1 to {MOST_GAMES:,}."
            )
        if not all(isinstance(record.start, Gomoku) for record in records):
            raise ValueError(f"{file} holds another game; the weights learn from gomoku or renju.")
        for record in records:
            weights = learn_from(weights, record)
        self._change(weights)
        return f"Learned from {file}. Games in it: {len(records):,}."

    def finished(self, record: Record, game: int) -> str:
        if not self._on[LEARN]:
            return ""
        if game in self._learned_from:
            return "The weights have already learned from this game, so they stay as they are."
        self._learned_from.add(game)
        self._change(learn_from(self.weights, record))
        return "The weights have learned from this game. The changes are shown below."

    def picture(self, before: Gomoku | None, move: int | None) -> Scene | None:
        blocks = []
        if self._on[EXPLAIN] and before is not None and move is not None:
            blocks.append(self._reasons(before, move))
        if self._before is not None:
            change = dict(zip(NAMES, self.weights.scaled() - self._before.scaled(), strict=True))
            moved = "The weights that changed most" if any(change.values()) else "No weight changed"
            blocks.append((moved, f"Games learned from: {self.weights.games:,}", change))
        return _bars(blocks) if blocks else None

    def _reasons(self, before: Gomoku, move: int) -> tuple[str, str, Mapping[str, float]]:
        name = before.name(move)
        if foul := before.play(move).losing_foul():
            return f"{name} is a foul", foul[1], {}
        why = explain(before, move, self.weights)
        reason = f"It {why.reason}." if why.reason else ""
        if why.rival is None:
            return f"{name}: what changed", reason, why.contributions
        title = f"{name} against the best other move, {before.name(why.rival)}"
        return title, reason or "Weight × difference, after the best reply", why.margins

    def _change(self, weights: Weights) -> None:
        self._before, self.weights = self.weights, weights


def _bars(blocks: list[tuple[str, str, Mapping[str, float]]]) -> Scene:
    """For each title and subtitle, the six largest of its amounts as bars."""
    blocks = [(translated(title), translated(note), amounts) for title, note, amounts in blocks]
    largest = [sorted(block[2].items(), key=lambda item: -abs(item[1]))[:6] for block in blocks]
    largest = [[item for item in items if item[1]] for items in largest]
    spoken = (
        f"{title}. {note} " + ", ".join(f"{name} {amount:+.3f}" for name, amount in items)
        for (title, note, _), items in zip(blocks, largest, strict=True)
    )
    scene, y = Scene(420, sum(56 + 24 * len(items) for items in largest), ". ".join(spoken)), 0
    for (title, note, _), items in zip(blocks, largest, strict=True):
        scene.text((2, y + 12), title, 17, bold=True, anchor="start")
        scene.text((2, y + 34), note, 15, "soft", anchor="start")
        y += 48
        for name, amount in items:
            length = 88 * amount / abs(items[0][1])
            scene.text((152, y + 12), name, 16, anchor="end")
            colour = "blue" if amount > 0 else "orange"
            scene.box(min(250, 250 + length), y + 3, abs(length), 18, fill=colour)
            scene.text((418, y + 12), f"{amount:+.4f}", 16, anchor="end")
            y += 24
        y += 8
    return scene
