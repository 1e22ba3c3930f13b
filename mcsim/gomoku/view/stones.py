"""Drawing a gomoku board, whole or in part."""

from collections.abc import Mapping
from typing import NamedTuple

from mcsim.gomoku.rules import COLUMNS, Gomoku
from mcsim.ui.scene import Point, Scene


class Frame(NamedTuple):
    """Where a board lies in a scene: the top left of its first point's square, and the spacing."""

    left: float
    top: float
    pitch: float
    size: int

    def centre(self, point: int) -> Point:
        """Where the lines cross."""
        row, column = divmod(point, self.size)
        return self.left + (column + 0.5) * self.pitch, self.top + (row + 0.5) * self.pitch


def paint(scene: Scene, state: Gomoku, frame: Frame, fouls: bool = True) -> None:
    """The lines and stones, any winning row, and crosses on the points forbidden to Black."""
    size, pitch = state.size, frame.pitch
    side, small = size * pitch, min(15, 0.55 * pitch)
    scene.box(frame.left, frame.top, side, side, 6, fill="wood")
    for step in range(size):
        for first, last in (
            (step, step + size * (size - 1)),
            (step * size, step * size + size - 1),
        ):
            scene.line(
                [frame.centre(first), frame.centre(last)], stroke="black", width=0.8, opacity=0.55
            )
        x, y = frame.centre(step * (size + 1))
        scene.text((x, frame.top + side + 0.75 * small), COLUMNS[step], small, "soft")
        scene.text((frame.left - 3, y), str(size - step), small, "soft", anchor="end")
    for point, cell in enumerate(state.cells()):
        if cell != ".":
            stone(scene, frame, point, "XO".index(cell))
    if row := state.winning_line():
        scene.line([frame.centre(row[0]), frame.centre(row[-1])], stroke="crimson", width=pitch / 6)
    forbidden = (
        [state.parse(name) for name in state.fouls()] if fouls and state.player() == 0 else []
    )
    if foul := state.losing_foul():
        forbidden = [foul[0]]
    for point in forbidden:
        (x, y), reach = frame.centre(point), 0.24 * pitch
        for tilt in (reach, -reach):
            scene.line(
                [(x - reach, y - tilt), (x + reach, y + tilt)], stroke="crimson", width=pitch / 8
            )


def stone(scene: Scene, frame: Frame, point: int, side: int, opacity: float = 1) -> None:
    """One stone."""
    colour, radius = ("black", "white")[side], 0.44 * frame.pitch
    scene.circle(
        *frame.centre(point), radius, fill=colour, stroke="black", width=1, opacity=opacity
    )


def ring(scene: Scene, frame: Frame, point: int, colour: str) -> None:
    """A ring that picks a point out."""
    scene.circle(*frame.centre(point), 0.5 * frame.pitch, stroke=colour, width=frame.pitch / 8)


def gallery(boards: Mapping[str, Gomoku], rings: Mapping[str, list[str]] | None = None) -> Scene:
    """Boards side by side under their titles. `rings` names points to pick out, by title."""
    largest = max(state.size for state in boards.values())
    width, top = min(864 / len(boards), 28 * largest + 36), 30 if any(boards) else 2
    words = "; ".join(f"{title} {state.to_text()}".strip() for title, state in boards.items())
    scene = Scene(width * len(boards), top + width - 14, words)
    for place, (title, state) in enumerate(boards.items()):
        frame = Frame(place * width + 24, top, (width - 36) / state.size, state.size)
        scene.text((place * width + width / 2 + 6, 14), title, 16, bold=True)
        paint(scene, state, frame)
        for name in (rings or {}).get(title, []):
            ring(scene, frame, state.parse(name), "blue")
    return scene
