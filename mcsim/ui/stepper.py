"""A widget that steps through a recursive search, by watching the real function run."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from numbers import Real

from mcsim.core.abilities import as_text
from mcsim.core.game import Game
from mcsim.core.recursion import Call, watch
from mcsim.language.messages import looked_up, translated
from mcsim.ui.gametree import REWARDS, SCORES, Branch, Look, Progress, Scale, draw_tree, unfold
from mcsim.ui.live import Frame, Live, slider


def replay(root: Branch, call: Call, look: Look, scale: Scale) -> Iterator[Progress]:
    """The progress after each step of the search whose calls are `call`, beginning before it."""
    now = Progress(caption="Press Step to follow the search one call at a time.")

    def snapshot(caption: str) -> Progress:
        return Progress(
            dict(now.values), list(now.path), set(now.skipped), dict(now.bounds), caption
        )

    def visit(branch: Branch, call: Call) -> Iterator[Progress]:
        now.path.append(branch)
        now.skipped.difference_update(branch.walk())  # A search may come here a second time.
        way = ", ".join(step.move for step in now.path[1:])
        if branch.children:
            mover = look.sides[branch.state.player()]
            given = _and(
                f"{name} = {scale.written(float(value))}"
                for name, value in call.arguments.items()
                if isinstance(value, Real)
            )
            turn = f"{mover} is to move, with {given}." if given else f"{mover} is to move."
            yield snapshot(_placed(way, f"{turn} The search asks what each move is worth."))
        waiting = list(branch.children)
        for below in call.calls:
            child = _branch_for(below.state, [*waiting, *branch.children])
            waiting = [each for each in waiting if each is not child]
            yield from visit(child, below)
        now.values[branch] = call.value
        now.skipped.update(each for child in waiting for each in child.walk())
        low, high = _known(branch, now.skipped, scale)
        exact = low == high == call.value
        now.bounds[branch] = "" if exact else "≥" if call.value <= low else "≤"
        yield snapshot(_placed(way, _finding(branch, call, waiting, look, scale)))
        now.path.pop()

    if root.children and not call.calls:
        now.values[root] = call.value
        yield snapshot("This function never calls itself by name, so there are no steps to follow.")
        return
    yield snapshot(now.caption)
    yield from visit(root, call)


def _placed(way: str, words: str) -> str:
    """A caption that begins with the moves that lead to a node, in the reader's language."""
    if way:
        return looked_up("After {0}, {1}").format(way, translated(words))
    return looked_up("At the top, {0}").format(translated(words))


def _and(things: Iterable[str]) -> str:
    return f" {looked_up('and')} ".join(things)


def _branch_for(state: Game, branches: list[Branch]) -> Branch:
    for branch in branches:
        # Two objects of a plain class are never equal, even if they hold the same position.
        if as_text(branch.state) == as_text(state):
            return branch
    raise ValueError("the search must call itself only on the position after a legal move")


def _known(branch: Branch, skipped: set[Branch], scale: Scale) -> tuple[float, float]:
    """The lowest and highest value that the leaves seen so far leave possible."""
    if branch in skipped:
        return scale.loss, scale.win
    if not branch.children:
        return scale.of(branch.state), scale.of(branch.state)
    lows, highs = zip(*(_known(child, skipped, scale) for child in branch.children), strict=True)
    choose = min if branch.state.player() else max
    return choose(lows), choose(highs)


def _finding(branch: Branch, call: Call, skipped: list[Branch], look: Look, scale: Scale) -> str:
    if not branch.children:
        result = scale.written(scale.of(branch.state))
        return f"the game is over, and {look.sides[0]}'s {scale.word} is {result}."
    player, value = branch.state.player(), scale.written(call.value)
    mover = look.sides[player]
    if skipped:
        return (
            f"{mover} can get {value}. Nothing better for {mover} could change the choices above, "
            f"so the search cuts {_and(child.move for child in skipped)}."
        )
    values = [below.value for below in call.calls]
    options = f"the moves came back as {', '.join(map(scale.written, values))}."
    if call.value != (max, min)[player](values):
        return f"{options} The search returns {value}."
    choices = f"{mover} takes the highest: {value}.", f"{mover} takes the lowest: {value}."
    return f"{options} {choices[player]}"


def _scale_of(search: Callable[..., float], root: Branch) -> Scale:
    """Whether `search` answers in scores or in rewards, from what it says of finished games."""
    ends = [branch.state for branch in root.walk() if not branch.children]
    for scale in (SCORES, REWARDS):
        if all(search(end) == scale.of(end) for end in ends):
            return scale
    raise ValueError("for a finished game the search must return state.score(0), or 2 * that - 1")


class Stepper(Live):
    """Runs the function `search(state)` itself, and plays back the calls that it made."""

    def __init__(self, search: Callable[..., float], state: Game, look: Look, step: int) -> None:
        super().__init__()
        self._root, self._look = unfold(state), look
        self._scale = _scale_of(search, self._root)
        call = watch(inspect.unwrap(search), state)  # Without any cache, which would hide calls.
        self.steps = list(replay(self._root, call, look, self._scale))
        self._name = search.__name__
        places = range(len(self.steps))
        self.place = slider("Go to", places, places[min(step, places[-1])])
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
        return draw_tree(self._root, self._look, self._scale, title, progress), progress.caption

    def _go(self, place: int) -> None:
        self.place.value = min(max(place, 0), len(self.steps) - 1)
