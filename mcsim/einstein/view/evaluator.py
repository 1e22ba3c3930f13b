"""The paper's evaluation, term by term, on a position that can be edited."""

import ipywidgets

from mcsim.einstein import evaluation
from mcsim.einstein.rules import SIDES, Einstein
from mcsim.einstein.view.board import COLOURS, Frame, arrow, paint_pieces, paint_squares
from mcsim.ui import live
from mcsim.ui.scene import Scene

_FRAME = Frame(24, 34, 74)
_TRAY_Y, _TRAY_PITCH = 470, 31
_COLUMNS = {"Piece": 470, "P": 545, "D": 600, "V": 655, "P × V": 725, "P × prey": 815}
_HELP = "Click a piece and then a square to move it, or the tray to take it off."


def value_map() -> Scene:
    """V for a Red piece on each square."""
    title = "A Red piece's value doubles as it nears E1"
    scene, frame = Scene(440, 400, title), Frame(56, 36, 68)
    scene.text((220, 14), title, 18, bold=True)
    paint_squares(scene, frame)
    for square in range(25):
        value = evaluation.value(*divmod(square, 5))
        frame.tile(scene, square, fill="red", opacity=0.6 * value / 16)
        scene.text(frame.centre(square), f"{value:g}", 21)
    return scene


class Evaluator(live.Live):
    """Edit `state` by clicking or as text, and see each piece's terms and the total."""

    def __init__(self, state: Einstein) -> None:
        super().__init__()
        self.state = state
        self._held: tuple[int, int] | None = None
        self._notice = ""
        self.lam = live.slider("λ", [0, 0.17, 0.25, 0.5, 0.75, 1, 1.5, 2], evaluation.LAMBDA)
        self.text = ipywidgets.Text(
            self._as_text(),
            description="Position",
            continuous_update=False,
            layout={"width": "480px", "max_width": "96%"},
        )
        self.text.observe(self._typed, "value")
        self.show(self.lam, self.text)

    def clicked(self, x: float, y: float) -> None:
        held, self._held, self._notice = self._held, None, ""
        armies = [self.state.pieces(side) for side in (0, 1)]
        column, row = (
            (at - edge) // _FRAME.pitch for at, edge in ((x, _FRAME.left), (y, _FRAME.top))
        )
        slot = int((x - _FRAME.left) // _TRAY_PITCH)
        if 0 <= column < 5 and 0 <= row < 5:
            square = int(5 * row + column)
            found = [(s, n) for s in (0, 1) for n, at in armies[s].items() if at == square]
            if held is None or [held] == found:
                self._held = found[0] if found and held is None else None
                return
            for side, number in found:
                del armies[side][number]
            armies[held[0]][held[1]] = square
        elif abs(y - _TRAY_Y) < 22 and 0 <= slot < 12:
            if held is None or held[1] not in armies[held[0]]:
                side, place = divmod(slot, 6)
                self._held = None if place + 1 in armies[side] else (side, place + 1)
                return
            del armies[held[0]][held[1]]
        try:
            self.state = Einstein.from_pieces(armies[0], armies[1])
            self.text.value = self._as_text()
        except ValueError as error:
            self._notice = f"Not changed: {error}."

    def draw(self) -> live.Frame:
        state, lam, terms = self.state, self.lam.value, evaluation.terms(self.state)
        total = evaluation.evaluate(state, lam)
        leader = f"{SIDES[total < 0]} stands better" if round(total, 2) else "the sides are level"
        title = f"The total is {total:+z.2f}: {leader}"
        scene = Scene(864, 496, title)
        scene.text((_FRAME.centre(2)[0], 14), title, 18, bold=True)
        paint_squares(scene, _FRAME)
        if self._held and (square := state.pieces(self._held[0]).get(self._held[1])) is not None:
            _FRAME.tile(scene, square, fill="gold")
        paint_pieces(scene, state, _FRAME)
        self._draw_tray(scene)
        for name, column in _COLUMNS.items():
            scene.text((column, 14), name, 16, bold=True)
        for row, term in enumerate(terms):
            (x, y), colour = _FRAME.centre(term.square), COLOURS[term.side]
            if term.prey is not None:
                arrow(scene, _FRAME, (term.square, term.prey), "ink", 2.5)
            scene.box(x - 18, y + 18, 36, 18, 7, fill="paper", stroke=colour, width=1)
            scene.text((x, y + 27), f"{term.chance * term.value:.2f}", 13)
            cells = (
                f"{SIDES[term.side]} {term.number}",
                f"{round(6 * term.chance)}/6",
                str(term.distance),
                f"{term.value:g}",
                f"{term.chance * term.value:.2f}",
                f"{term.chance * term.prey_value:.2f}" if term.prey is not None else "",
            )
            for x, cell in zip(_COLUMNS.values(), cells, strict=True):
                scene.text((x, 42 + 25 * row), cell, 16, colour)
        sums = {
            "attack of Red": evaluation.attack(state, 0),
            "attack of Blue": evaluation.attack(state, 1),
            f"{lam:g} × threat to Blue": lam * evaluation.threat_to(state, 1),
            f"{lam:g} × threat to Red": -lam * evaluation.threat_to(state, 0),
            "total": total,
        }
        for row, (name, amount) in enumerate(sums.items()):
            y, bold = 62 + 25 * len(terms) + 26 * row, name == "total"
            scene.text((700, y), name, 17, bold=bold, anchor="end")
            scene.text((780, y), f"{amount:+z.2f}", 17, bold=bold, anchor="end")
        return scene, self._notice or _HELP

    def _draw_tray(self, scene: Scene) -> None:
        scene.text(
            (_FRAME.left, _TRAY_Y - 32), "Tray of captured pieces", 14, "soft", anchor="start"
        )
        scene.box(_FRAME.left - 2, _TRAY_Y - 20, 12 * _TRAY_PITCH + 4, 40, 8, fill="tile")
        for slot in range(12):
            (side, place), x = divmod(slot, 6), _FRAME.left + (slot + 0.5) * _TRAY_PITCH
            if place + 1 not in self.state.pieces(side):
                ring = "gold" if self._held == (side, place + 1) else None
                corner = (13, 4)[side]
                scene.box(
                    x - 13, _TRAY_Y - 13, 26, 26, corner, fill=COLOURS[side], stroke=ring, width=5
                )
                scene.text((x, _TRAY_Y), str(place + 1), 16, "paper", bold=True)

    def _as_text(self) -> str:
        return self.state.to_text().partition(" |")[0]

    def _typed(self, _: object) -> None:
        try:
            self.state, self._notice, self._held = Einstein.from_text(self.text.value), "", None
        except ValueError as error:
            self._notice = f"Not changed: {error}."
