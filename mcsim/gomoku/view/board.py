"""Gomoku's side of the play panel."""

from mcsim.core.game import Agent
from mcsim.gomoku.linear import Linear
from mcsim.gomoku.rules import Gomoku
from mcsim.gomoku.view.learner import Learner
from mcsim.gomoku.view.stones import Frame, paint, ring, stone
from mcsim.panel.board import Board, Grid, Marks, Offer, Touch, budgets
from mcsim.ui.scene import Scene

_MARGIN = 22
_MOST_ESTIMATES = 6
_EXAMPLE = "h8 g7 h7 h6 f8 g8 g9 i7 h10 i11 h9 h11 i9 f9 e7 d6"
_FOULS = {
    "double-three": "it would make two open threes at once",
    "double-four": "it would make two fours at once",
    "overline": "it would make six or more in a row",
}


def _frame(state: Gomoku, width: float) -> Frame:
    return Frame(_MARGIN, 0, (width - _MARGIN) / state.size, state.size)


class GomokuBoard(Board):
    """Gomoku and renju in the play panel."""

    title, sides, extension = "Gomoku", ("Black", "White"), ".sgf"
    has_dice = False
    simulations = (1000, 10_000, 100_000)

    def companion_for(self, agent: Agent) -> Learner | None:
        # A subclass, or a player without reflexes, has reasons that `explain` does not know.
        if self.is_shipped and type(agent) is Linear and agent.reflexes:
            return Learner(agent)
        return None

    def specialists(self, start: Gomoku) -> list[Offer]:
        zero = budgets("Zero (a network)", "zero:sims", "simulations", 100, 400, 10_000)
        return [Offer("Linear (learns)", {"": "linear"}), zero]

    def rules(self, state: Gomoku) -> str:
        name = "Renju" if state.rule_name() == "renju" else f"{state.rule_name().title()} gomoku"
        return f"{name}, {state.size} × {state.size}"

    def is_opening(self, state: Gomoku) -> bool:
        return not state.placed

    def example(self, start: Gomoku) -> list[tuple[Gomoku, int]]:
        """Random stones look like no game at all, so this is an opening, moved to the centre."""
        state, steps, shift = start, [], start.size // 2 - 7
        for name in _EXAMPLE.split():
            row, column = (each + shift for each in divmod(Gomoku.start().parse(name), 15))
            move = row * start.size + column
            if not 0 <= column < start.size or move not in state.legal_moves():
                break
            steps.append((state, move))
            state = state.play(move)
        return steps

    def picture_width(self, state: Gomoku) -> float:
        return 28 * state.size + _MARGIN

    def draw(self, state: Gomoku, marks: Marks, width: float) -> Scene:
        scene = Scene(width, width, self.describe(state))
        frame, cells = _frame(state, width), state.cells()
        paint(scene, state, frame)
        if marks.last is not None and not state.losing_foul():
            scene.circle(
                *frame.centre(marks.last),
                0.16 * frame.pitch,
                fill="crimson",
                stroke="white",
                width=1,
            )
        for number, point in enumerate(marks.line):
            side = (state.player() + number) % 2
            stone(scene, frame, point, side, opacity=0.62)
            ink = ("white", "black")[side]
            scene.text(frame.centre(point), str(number + 1), 0.5 * frame.pitch, ink, bold=True)
        best = sorted(marks.estimates, key=lambda move: -marks.estimates[move])[:_MOST_ESTIMATES]
        crossed = state.fouls() if best and state.player() == 0 else {}
        free = [m for m in best if cells[m] == "." and m not in marks.line]
        for move in (m for m in free if state.name(m) not in crossed):
            (x, y), pitch = frame.centre(move), frame.pitch
            scene.box(x - 0.48 * pitch, y - 0.3 * pitch, 0.96 * pitch, 0.6 * pitch, 4, fill="green")
            scene.text(
                (x, y), f"{100 * marks.estimates[move]:.0f}", 0.46 * pitch, "paper", bold=True
            )
        for ringed in (*marks.rings, marks.best):
            if ringed is not None:
                ring(scene, frame, ringed, "blue")
        if marks.held is not None:
            x, y = frame.centre(marks.held)  # The lines show past a fingertip.
            scene.line([(_MARGIN, y), (width, y)], stroke="blue", width=2.5)
            scene.line([(x, 0), (x, width - _MARGIN)], stroke="blue", width=2.5)
            stone(scene, frame, marks.held, state.player(), opacity=0.7)
        return scene

    def grid(self, state: Gomoku, marks: Marks, width: float) -> Grid:
        fouls = state.fouls() if state.player() == 0 else {}
        labels = []
        for point, cell in enumerate(state.cells()):
            name, what = state.name(point), {"X": "black", "O": "white", ".": "empty"}[cell]
            labels.append(
                f"{name}, forbidden, {fouls[name]}" if name in fouls else f"{name}, {what}"
            )
        return Grid(_frame(state, width), labels)

    def touch(self, state: Gomoku, square: int, held: int | None, finger: bool) -> Touch:
        name = state.name(square)
        if state.cells()[square] != ".":
            raise ValueError(f"{name} is taken. Choose an empty point.")
        if state.player() == 0 and (foul := state.fouls().get(name)):
            raise ValueError(f"{name} is forbidden to Black: {_FOULS[foul]} ({foul}).")
        if finger and square != held:
            return Touch(held=square, advice=f"Tap {name} again to play there.")
        return Touch(square)

    def result(self, state: Gomoku) -> str:
        foul = state.losing_foul()
        return f"White wins by Black's {foul[1]}." if foul else super().result(state)
