"""A widget that steps through a recursive search, by watching the real function run."""

from collections.abc import Callable, Iterator

from mcsim.core.game import Game
from mcsim.core.recursion import Call, watch
from mcsim.ui.gametree import Branch, Look, Progress, draw_tree, signed, unfold
from mcsim.ui.live import Frame, Live, slider


def replay(root: Branch, call: Call, look: Look) -> Iterator[Progress]:
    """The progress after each step of the search whose calls are `call`, beginning before it."""
    now = Progress(caption="Press Step to follow the search one call at a time.")

    def snapshot(caption: str) -> Progress:
        return Progress(
            dict(now.values), list(now.path), set(now.skipped), dict(now.bounds), caption
        )

    def visit(branch: Branch, call: Call) -> Iterator[Progress]:
        now.path.append(branch)
        way = ", ".join(step.move for step in now.path[1:])
        where = f"After {way}" if way else "At the top"
        if branch.children:
            mover = look.sides[branch.state.player()]
            given = " and ".join(f"{name} = {signed(v)}" for name, v in call.arguments.items())
            yield snapshot(
                f"{where}, {mover} is to move{f', with {given}' if given else ''}. "
                "The search asks what each move is worth."
            )
        waiting = list(branch.children)
        for below in call.calls:
            child = next((each for each in waiting if each.state == below.state), None)
            if child is None:
                raise ValueError("the search must call itself at most once for each legal move")
            waiting.remove(child)
            yield from visit(child, below)
        now.values[branch] = call.value
        now.skipped.update(each for child in waiting for each in child.walk())
        low, high = _known(branch, now.skipped)
        now.bounds[branch] = "" if low == high else "≥" if call.value == low else "≤"
        yield snapshot(f"{where}, {_finding(branch, call, waiting, look)}")
        now.path.pop()

    yield snapshot(now.caption)
    yield from visit(root, call)


def _known(branch: Branch, skipped: set[Branch]) -> tuple[float, float]:
    """The lowest and highest reward that the leaves seen so far leave possible."""
    if branch in skipped:
        return -1, 1
    if not branch.children:
        return (2 * branch.state.score(0) - 1,) * 2
    lows, highs = zip(*(_known(child, skipped) for child in branch.children), strict=True)
    choose = min if branch.state.player() else max
    return choose(lows), choose(highs)


def _finding(branch: Branch, call: Call, skipped: list[Branch], look: Look) -> str:
    if not branch.children:
        return f"the game is over, and {look.sides[0]}'s reward is {signed(call.value)}."
    player = branch.state.player()
    if skipped:
        return (
            f"{look.sides[player]} can get {signed(call.value)}. Nothing better for "
            f"{look.sides[player]} could change the choices above, so the search cuts "
            f"{' and '.join(child.move for child in skipped)}."
        )
    options = ", ".join(signed(below.value) for below in call.calls)
    return (
        f"the moves came back as {options}. {look.sides[player]} takes the "
        f"{('highest', 'lowest')[player]}: {signed(call.value)}."
    )


class Stepper(Live):
    """Runs the function `search(state)` itself, and plays back the calls that it made."""

    def __init__(self, search: Callable[..., float], state: Game, look: Look, step: int) -> None:
        super().__init__()
        self._root, self._look = unfold(state), look
        call = watch(search, state)
        self.steps = list(replay(self._root, call, look))
        self._name = search.__name__
        places = range(len(self.steps))
        self.place = slider("Go to", places, places[step])
        self.show(
            self.play_button(pause_ms=1100),
            self.button("Step", lambda: self._go(self.place.value + 1), "step-forward"),
            self.button("Back", lambda: self._go(self.place.value - 1), "step-backward"),
            self.button("Reset", lambda: self._go(0), "undo"),
            self.place,
        )

    def advance(self) -> bool:
        self._go((self.place.value + 1) % len(self.steps))
        return bool(self.place.value < len(self.steps) - 1)

    def draw(self) -> Frame:
        progress = self.steps[self.place.value]
        seen, nodes = len({*progress.values, *progress.path}), len(list(self._root.walk()))
        title = f"{self._name} has visited {seen} of the {nodes} nodes"
        return draw_tree(self._root, self._look, title, progress), progress.caption

    def _go(self, place: int) -> None:
        self.place.value = min(max(place, 0), len(self.steps) - 1)
