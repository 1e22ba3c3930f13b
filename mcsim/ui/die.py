"""The picture of a die."""

from mcsim.ui.scene import Scene

_DIAGONAL, _OTHER, _SIDES = [(-1, 1), (1, -1)], [(-1, -1), (1, 1)], [(-1, 0), (1, 0)]


def draw_die(scene: Scene, face: int, x: float, y: float, size: float, colour: str) -> None:
    """A die centred on (x, y) that shows `face`, or nothing for 0."""
    scene.box(x - size / 2, y - size / 2, size, size, size / 5, fill="paper", stroke=colour)
    pips = [(0, 0)] * (face % 2) + (_DIAGONAL + _OTHER + _SIDES)[: face - face % 2]
    for across, down in pips:
        scene.circle(x + across * size / 4, y + down * size / 4, size / 11, fill=colour)
